"""The suite from a wheel, on a Windows Python under Wine. Wine's file locks and holes differ."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ptconform import locations

pytestmark = pytest.mark.wine

FILE = locations.GOLDEN / "tensor" / "basic" / "one-tensor.pt"
MISBEHAVING = Path(__file__).parent / "faulty" / "misbehaving.py"
ONE = "container/basic/one-record"
LOADER = """
    import ptref
    found = [(name, t.numpy()) for name, t in ptref.tensors(ptref.load(path))]
    return [tensor(name, a.dtype.name, a.shape, a.tobytes()) for name, a in found]
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    def __init__(self, python, environment):
        self.python, self.environment = python, environment

    def start(self, *words):
        """Wine's Python needs all three streams to be pipes."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = ["wine", self.python, *map(str, words)]
        return subprocess.Popen(command, env=self.environment, **pipes)

    def run(self, *words, data=b""):
        process = self.start(*words)
        text = process.communicate(data)[0].decode().replace("\r\n", "\n")
        return process.returncode, text

    def ptconform(self, *words, status=0, data=b""):
        found, text = self.run("-m", "ptconform", *words, data=data)
        assert found == status, text
        return text


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = tmp_path_factory.mktemp("windows")
    python, site = root / "python", root / "site"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"WINEPREFIX": str(root / "wine"), "WINEDEBUG": "-all"}
    environment["WINEDLLOVERRIDES"] = "mscoree,mshtml="

    def run(line, *paths):
        subprocess.run([*line.split(), *paths], env=environment, check=True)

    run("micromamba create -qy -c conda-forge --platform win-64 python=3.12 --prefix", python)
    (python / "DLLs" / "_wmi.pyd").unlink()  # It crashes Wine 8.
    shutil.rmtree(python / "lib")  # It would hide Lib.
    run("uv build -q --wheel --out-dir", root / "dist", locations.ROOT)
    platform = "--python-platform x86_64-pc-windows-msvc --python-version 3.12 --only-binary :all:"
    run(f"uv pip install -q {platform} --target", site, *(root / "dist").glob("*.whl"))
    run("wineboot -i")
    run("wine winecfg -v win10")
    environment["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"  # numpy needs the real C runtime.
    environment["WINEPATH"] = ";".join(map(windows_path, [python, python / "Library" / "bin"]))
    environment["PYTHONPATH"] = windows_path(site)
    # Or Wine's services would start with a test's first command, and hold on to its pipes.
    run("wineserver --wait")
    run("wineserver --persistent")
    run("wineboot")
    yield Windows(python / "python.exe", environment)
    run("wineserver --kill")  # That of this prefix alone.


@pytest.fixture
def windows(installed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return installed


def test_the_reference_passes(windows):
    windows.ptconform("run", "--strict", "--jobs", 2, "--json", "r.json")
    cases = json.loads(Path("r.json").read_bytes())["cases"]
    outcomes = {case["id"]: case["outcome"] for case in cases}
    assert outcomes["container/zip64/offset-ffffffff"] == "pass"
    assert {case["outcome"] for case in cases if case["op"] == "read_lazily"} == {"skipped"}
    assert "gate: PASS" in windows.ptconform("merge", "*.json")
    assert "| 模型 |" in windows.ptconform("matrix", "模型=r.json")


def test_the_golden_bytes_are_the_same(windows):
    assert "up to date" in windows.ptconform("golden", "--check")


def test_the_commands_on_files(windows):
    for name in ("a[1].pt", "模型.pt"):
        shutil.copy(FILE, name)
    files = json.loads(windows.ptconform("check", "--json", "*.pt"))["files"]
    assert [each["path"] for each in files] == ["a[1].pt", "模型.pt"]
    assert "ok" in windows.ptconform("check", "-", data=FILE.read_bytes())
    assert "float32" in windows.ptconform("inspect", "模型.pt")
    windows.ptconform("convert", "a[1].pt", "模型.pt")
    windows.ptconform("check", "模型.pt")


def test_saving_over_the_file_that_is_being_read(windows):
    shutil.copy(FILE, "a.pt")
    script = "import ptref; ptref.save({'again': ptref.load('a.pt')}, 'a.pt')"
    assert windows.run("-c", script) == (0, "")
    assert "again" in windows.ptconform("inspect", "a.pt")


def test_from_init_to_a_green_gate(windows):
    windows.ptconform("init", "--language", "python", "my loader")
    adapter = Path("my loader/adapter.py")
    adapter.write_text(re.sub(r"(?s)    # FILL IN.*END OF FILL IN", LOADER, adapter.read_text()))
    text = windows.ptconform("adopt", "my loader/profile.yaml", "--examples", 5, "--jobs", 2)
    assert 'The gate is now: ptconform run "my loader\\profile.yaml"' in text
    windows.ptconform("run", "my loader/profile.yaml", "--only", "tensor/view/*")
    assert not any(b"\r" in path.read_bytes() for path in Path().rglob("*.y*ml"))


def test_an_export_is_that_of_linux(windows):
    words = ["--large", "--only", "container/zip64/offset-ffffffff", "--only", "tensor/view/t*"]
    windows.ptconform("export", "windows", *words)
    subprocess.run([sys.executable, "-m", "ptconform", "export", "linux", *words], check=True)

    def ends(folder):
        found = {}
        for path in filter(Path.is_file, Path(folder).rglob("*")):
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - (1 << 20)))
                found[path.relative_to(folder)] = file.tell(), file.read()
        return found

    assert ends("windows") == ends("linux")
    assert max(start for start, _ in ends("windows").values()) > 1 << 31


def test_a_relative_command_and_a_glob_that_matches_files(windows):
    Path("p/bin").mkdir(parents=True)
    Path("p/bin/adapter.cmd").write_text("@python -m ptconform adapter reference\n")
    Path("p/profile.yaml").write_text("command: [./bin/adapter]")
    Path("container/basic").mkdir(parents=True)
    Path("container/basic/one-record.txt").touch()
    assert "1 pass" in windows.ptconform("run", "p/profile.yaml", "--only", "*/basic/one-rec*")


def test_cmd_runs_the_rerun_line(windows):
    script = "import sys; open('seen', 'a').write(repr(sys.argv[1:]) + chr(10))"
    words = ["a b", "a&b", "it's", 'say "a|b"', "", "c:\\a b\\"]
    text = windows.ptconform("run", "--only", ONE, "--", "python", "-c", script, *words, status=1)
    line = re.search(r"rerun +(.*)", text)[1]
    Path("again.cmd").write_text(f"@python -m {line}\n")
    windows.run("-c", "import os; os.system('again.cmd')")
    # Each of the two runs tries its failure again on a fresh adapter.
    assert Path("seen").read_text().splitlines() == [repr(words)] * 4


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def working_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (process / "cwd").readlink() == folder and b"python.exe" in (
                process / "cmdline"
            ).read_bytes():
                found.append(process.name)
    return found


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_a_run_that_is_ended(windows, tmp_path, name, jobs):
    """Wine turns SIGINT into Ctrl-C."""
    pids, scratch = tmp_path / "pids", tmp_path / "scratch"
    scratch.mkdir()
    words = ["run", "--jobs", jobs, "--timeout", 100, "--only", "container/basic/size-?", "--"]
    words += ["python", windows_path(MISBEHAVING), "hangs-with-children", "pids"]
    # Wine has a use of its own for TMPDIR, so it is set from within.
    script = f"import os, runpy; os.environ['TMPDIR'] = {windows_path(scratch)!r}; "
    with windows.start(
        "-c", script + "runpy.run_module('ptconform', run_name='__main__')", *words
    ) as runner:
        wait_for(lambda: pids.exists() and pids.read_text().endswith("\n"))
        assert len(working_in(tmp_path)) >= 5
        assert list(scratch.iterdir())
        runner.send_signal(getattr(signal, name))
        assert b"Traceback" not in runner.communicate(timeout=60)[0]
    assert runner.returncode == (130 if name == "SIGINT" else -9)
    wait_for(lambda: not working_in(tmp_path) and not list(scratch.iterdir()))
