import gc
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

MISBEHAVING = Path(__file__).parent / "faulty" / "misbehaving.py"
PLANTED = Path(__file__).parent / "faulty" / "planted.py"
WARM_START = Path(__file__).parent / "warm_start.py"
# Whether these are printed depends on how busy the machine is.
PROGRESS = re.compile(r"^\d+/\d+ (cases|properties)(, about .* left)?\n", re.MULTILINE)

gc.set_threshold(100_000)  # As the command does, for archives of 65,536 entries.


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, because many tests wait for a time-out or a process."""
    return (yield) + 1


@dataclass
class Finished:
    status: int
    text: str
    report: dict | None

    @property
    def outcomes(self):
        return {
            case["id"].removeprefix("container/"): case["outcome"] for case in self.report["cases"]
        }


@pytest.fixture(scope="session")
def warm_start(tmp_path_factory):
    output = tmp_path_factory.mktemp("warm") / "output"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, WARM_START], text=True, **pipes) as server:

        def start(words, folder):
            print(json.dumps([str(folder), str(output), *words]), file=server.stdin, flush=True)
            return int(server.stdout.readline()), output.read_text("utf-8")

        yield start


def cold_start(words, folder, env):
    done = subprocess.run(
        [sys.executable, "-m", "ptconform", *words],
        cwd=folder,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=400,
        check=False,
    )
    return done.returncode, done.stdout


@pytest.fixture
def ptconform(tmp_path, request):
    """Runs the real command in an empty folder. `run` also gets a JSON report."""

    def run(*arguments, env=None):
        report = tmp_path / "report.json"
        report.unlink(missing_ok=True)
        words = [str(argument) for argument in arguments]
        words[1:1] = ["--json", str(report)] if words[0] == "run" else []
        if env is None and sys.platform == "linux":
            status, text = request.getfixturevalue("warm_start")(words, tmp_path)
        else:
            status, text = cold_start(words, tmp_path, env)
        assert "Traceback" not in text.replace("log       Traceback", "")
        text = PROGRESS.sub("", text)
        return Finished(status, text, json.loads(report.read_bytes()) if report.exists() else None)

    return run


@pytest.fixture
def misbehaving():
    """The end of a command line that runs one of the adapters of faulty/misbehaving.py."""
    return lambda *words: ["--", sys.executable, str(MISBEHAVING), *map(str, words)]


@pytest.fixture
def planted():
    """The same for the faults of faulty/planted.py."""
    return lambda fault: ["--", sys.executable, str(PLANTED), fault]
