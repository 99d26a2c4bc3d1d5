"""What differs on Windows and macOS, with the system faked. test_wine.py has a Windows Python."""

import errno
import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from few_cases import command, shrink_suite
from ptconform import locations, pytest_plugin, quoting
from ptconform.adapter import pipes
from ptconform.adapter.process_groups import windows_program
from ptconform.cli import streams, wildcards
from ptconform.files import holes
from ptconform.ops.read_lazily import meters

LAZY, RECORD = "lazy/same/small-file", "container/basic/one-record"
REFERENCE = [sys.executable, str(locations.ADAPTERS / "reference" / "adapter.py")]


@pytest.fixture
def on_macos(tmp_path, monkeypatch):
    """A suite of two ops, of which the system cannot measure one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(meters, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pipes, "CAN_POLL", False)  # Python leaves a broken poll out there.
    shrink_suite(monkeypatch, LAZY, RECORD)


def write_profile(program, claims="read_records read_lazily", **more):
    Path("p.yaml").write_text(json.dumps({"command": program, "claims": claims, **more}))


def outcomes(path):
    return {case["id"]: case["outcome"] for case in json.loads(Path(path).read_text())["cases"]}


@pytest.mark.usefixtures("on_macos")
def test_an_op_that_cannot_be_measured_is_skipped_and_the_gate_passes():
    write_profile(REFERENCE)
    for index in (1, 2):  # So one shard has nothing but that op.
        words = ["--strict", "--shard", f"{index}/2", "--json", f"s/{index}.json"]
        assert command("run", "p.yaml", *words)[0] == 0
    for words in (["run", "p.yaml", "--strict"], ["merge", "s"]):
        status, text = command(*words, "--json", "all.json")
        assert (status, outcomes("all.json")) == (0, {LAZY: "skipped", RECORD: "pass"})
        assert "1 answered rightly but skipped: this system does not count" in text


@pytest.mark.usefixtures("on_macos")
@pytest.mark.parametrize("claims", [["read_records"], ["read_records", "read_lazily"]])
def test_adopting_neither_makes_nor_drops_a_claim_that_cannot_be_measured(claims):
    write_profile(REFERENCE, claims)
    assert command("adopt", "p.yaml", "--examples", 0)[0] == 0
    adopted = yaml.safe_load(Path("p.yaml").read_text())["claims"]
    assert ("read_lazily" in adopted) == ("read_lazily" in claims)


@pytest.mark.usefixtures("on_macos")
def test_an_adapter_that_lacks_such_an_op_still_fails(misbehaving):
    entry = {"case": LAZY, "outcome": "unsupported", "reason": "r"}
    Path("k.yaml").write_text(json.dumps({"failures": [entry]}))
    write_profile(misbehaving("reads-core-only")[1:], known_failures="k.yaml")
    for words in (["run", "p.yaml", "--json", "1.json"], ["merge", "1.json"], ["adopt", "p.yaml"]):
        status, text = command(*words)
        assert (status, "read_lazily is claimed, but passed no case" in text) == (1, True)


@pytest.mark.usefixtures("on_macos")
def test_the_plugin_skips_such_an_op_and_passes_its_gate(request):
    write_profile(REFERENCE)
    test = pytest_plugin.conformance_tests("p.yaml", examples=0)
    plugin_request = SimpleNamespace(config=SimpleNamespace(add_cleanup=request.addfinalizer))
    test("gate", plugin_request)
    with pytest.raises(pytest.skip.Exception, match="does not count what a process reads"):
        test(LAZY, plugin_request)


def test_where_a_file_must_be_marked_as_sparse_no_writer_is_made_to_fill_gigabytes(
    tmp_path, monkeypatch
):
    marked = []
    monkeypatch.setattr(holes, "allow", marked.append)
    monkeypatch.setattr(holes, "bytes_on_disk", lambda file: 0 if file in marked else file.tell())
    reading, writing = "container/zip64/offset-ffffffff", "container/zip64/write-size-ffffffff"
    words = ["--only", reading, "--only", writing, "--jobs", 1, "--json", tmp_path / "r.json"]
    assert command("run", *words)[0] == 0
    assert outcomes(tmp_path / "r.json") == {reading: "pass", writing: "skipped"}
    assert "input.pt" in [Path(file.name).name for file in marked]


def test_a_path_that_is_too_long_for_windows_skips_its_case(tmp_path, monkeypatch):
    def touch(path):
        raise FileNotFoundError(errno.ENOENT, "No such file or directory")

    cases = shrink_suite(monkeypatch, "container/*")
    long = next(case.id for case in cases.values() if len(getattr(case, "file_name", "")) > 200)
    monkeypatch.setattr(Path, "touch", touch)
    words = ["--only", long, "--only", RECORD, "--jobs", 1, "--json", tmp_path / "r.json"]
    assert command("run", *words)[0] == 0
    assert outcomes(tmp_path / "r.json") == {long: "skipped", RECORD: "pass"}


@pytest.mark.parametrize(
    ("word", "for_cmd"),
    [
        (r"C:\work\profile.yaml", r"C:\work\profile.yaml"),
        ("my profile.yaml", '"my profile.yaml"'),
        ("a&b", '"a&b"'),
        ("it's", '"it\'s"'),
        ("", '""'),
        ("a b\\", r'"a b\\"'),
        ('say "a&b"', '"say ""a&b"""'),
        (r"a\"b", r'"a\\""b"'),
        ("a%PATH%b", '"a"^%"PATH"^%"b"'),
    ],
)
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, word, for_cmd):
    monkeypatch.setattr(quoting, "sys", SimpleNamespace(platform="win32"))
    assert quoting.shell_line(["run", word]) == f"run {for_cmd}"


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("./target/adapter", "profile/target/adapter.exe"),
        ("./target/adapter.exe", "profile/target/adapter.exe"),
        ("near", "profile/near.bat"),
        ("npm", "bin/npm.cmd"),
        ("python3.12", "bin/python3.12.exe"),
        ("./npm", "profile/npm"),
    ],
)
def test_a_program_is_found_as_cmd_would_from_the_profiles_folder(tmp_path, name, found):
    present = "profile/target/adapter.exe profile/near.bat bin/npm bin/npm.cmd bin/python3.12.exe"
    for path in map(tmp_path.joinpath, present.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    environment = {"PATH": f'nowhere;"{tmp_path / "bin"}"', "PATHEXT": ".EXE;.BAT;.CMD"}
    assert windows_program(name, tmp_path / "profile", environment) == str(tmp_path / found)


def test_on_windows_redirected_output_is_utf8(monkeypatch):
    file = io.BytesIO()
    original = io.TextIOWrapper(file, "cp1252")
    system = SimpleNamespace(platform="win32", stdout=original, stderr=original)
    monkeypatch.setattr(streams, "sys", system)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    streams.install()
    print("模型 ✓", file=system.stdout)
    assert file.getvalue().decode() == "模型 ✓\n"


def test_on_windows_only_lists_of_files_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NAME", "a1")
    for name in ("a1.pt", "a[1].pt"):
        Path(name).touch()
    assert wildcards.expanded(["check", "*.pt"]) == ["check", "a1.pt", "a[1].pt"]
    assert wildcards.expanded(["check", "a[1]*"]) == ["check", "a[1].pt"]
    for words in (["run", "--only", "*"], ["check", "a[1].pt", "$NAME.pt", "*.bin"], []):
        assert wildcards.expanded(words) == words
