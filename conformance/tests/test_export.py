"""The export command, and the example that reads an export without Python."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess

import pytest

from ptconform import locations
from ptconform.cases.demands import needs
from ptconform.cases.loader import bundled_cases
from ptconform.errors import SetupError
from ptconform.files.sparse import SparseFile
from ptconform.publishing.export import ledger
from ptconform.publishing.export.export_index import INDEX, SCHEMA
from ptref import ArchiveReader

BAD, TWIN = "container/version/too-new", "container/version/new-name-10"
SPARSE, BULKY = "container/zip64/offset-100000000", "container/basic/records-2000"


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def exported(ptconform, tmp_path):
    def run(*arguments):
        done = ptconform("export", "out", *arguments)
        assert done.status == 0, done.text
        index = json.loads((tmp_path / "out" / INDEX).read_bytes())
        return index | {"cases": {case["id"]: case for case in index["cases"]}, "text": done.text}

    return run


def test_an_export_has_the_golden_files_and_their_twins(exported, tmp_path):
    index = exported("--only", BAD)
    assert {name: case.pop("only_as_twin", False) for name, case in index["cases"].items()} == {
        BAD: False,
        TWIN: True,
    }
    for name, case in index["cases"].items():
        golden = json.loads((locations.GOLDEN / f"{name}.json").read_bytes())
        assert case == golden | {"file": f"{name}.pt"}
        data = (tmp_path / "out" / case["file"]).read_bytes()
        assert hashlib.sha256(data).hexdigest() == case["sha256"]
    assert "VERSION-RANGE" in [rule["id"] for rule in index["rules"]]
    assert "read.check.version" in [feature["id"] for feature in index["features"]]
    schema = (tmp_path / "out" / index["$schema"]).read_bytes()
    assert schema == (locations.SPEC / "schemas" / "export.schema.json").read_bytes()


def test_filters_by_op_and_feature(exported):
    both = ("--only", "tensor/order/*", "--only", "container/version/too-*")
    assert {c["op"] for c in exported(*both, "--op", "tensors")["cases"].values()} == {"tensors"}
    cases = exported(*both, "--feature", "*.check.byteorder")["cases"].values()
    assert {"tensors.check.byteorder" in c["features"] for c in cases} == {True, False}
    for case in cases:
        assert ("tensors.check.byteorder" in case["features"]) != ("only_as_twin" in case)
    claims = ("--claim", "tensors.big-endian", "--claim", "tensors.dtype.int*")
    index = exported(*both, *claims, "--disclaim", "*.int8")
    needed = {
        name.removeprefix("tensors.") for c in index["cases"].values() for name in c["features"]
    }
    assert needed == {"tensors", "big-endian", "dtype.int16", "dtype.int32"}


def test_a_case_is_left_out_if_its_twin_is_not_claimed(exported):
    cases = bundled_cases()
    case = next(c for c in cases.values() if c.twin and needs(cases[c.twin]) - needs(c))
    lacking = min(needs(cases[case.twin]) - needs(case))
    index = exported("--only", case.id, "--only", "tensor/basic/one-tensor", "--disclaim", lacking)
    assert list(index["cases"]) == ["tensor/basic/one-tensor"]
    assert index["left_out"] == [{"id": case.id, "reason": "twin"}]


def test_large_files_come_on_request_and_go_again(exported, tmp_path):
    only = ("--only", TWIN, "--only", SPARSE, "--only", BULKY)
    index = exported(*only, "--large")
    with ArchiveReader(tmp_path / "out" / index["cases"][SPARSE]["file"]) as reader:
        assert reader.header_offset("a") == 2**32
    assert index["cases"][BULKY]["calls"]
    assert "0 files written, 0 removed" in exported(*only, "--large")["text"]

    index = exported(*only, "--extents")
    assert ("file" in index["cases"][SPARSE], "extents" in index["cases"][SPARSE]) == (False, True)
    index = exported(*only)
    assert {each["id"]: each["reason"] for each in index["left_out"]} == {
        SPARSE: "sparse",
        BULKY: "large",
    }
    assert [path.name for path in (tmp_path / "out" / "container").iterdir()] == ["version"]
    assert set(contents(tmp_path / "out")) == {
        *(INDEX, SCHEMA, ledger.LEDGER, ".gitattributes", f"{TWIN}.pt")
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("out --op tensor", "'tensor' is not one of"),
        ("out --feature tensors.view", "did you mean tensors.views?"),
        ("out --only tensor/basic --feature read.size", "none passes every filter"),
        (f"out --only {SPARSE}", "without --extents or --large"),
        (f"file/out --only {TWIN}", "is not a folder"),
    ],
)
def test_wrong_use(ptconform, tmp_path, arguments, message):
    (tmp_path / "file").touch()
    done = ptconform("export", *arguments.split())
    assert (done.status, message in done.text, os.listdir(tmp_path)) == (2, True, ["file"])


def update(folder, **texts):
    files = {f"d/{name}": SparseFile.of(text.encode()) for name, text in texts.items()}
    return ledger.update(folder, files, {"extra": SparseFile.of(b"ours")})


def test_only_unchanged_files_of_ours_are_replaced_or_removed(tmp_path):
    (tmp_path / "d").mkdir()
    for name in ("d/mine", "d/same", "extra"):
        (tmp_path / name).write_text("1")
    update(tmp_path, old="1", edited="1", replaced="1", same="1")
    (tmp_path / "d/edited").write_text("2")
    assert update(tmp_path, replaced="3") == ledger.Changes(1, 1, ["d/edited"])
    found = contents(tmp_path)
    del found[ledger.LEDGER]
    assert found == {"d/edited": b"2", "d/replaced": b"3"} | dict.fromkeys(
        ["d/mine", "d/same", "extra"], b"1"
    )


def moved_and_linked(path):
    path.symlink_to(path.rename(path.with_name("moved")))


@pytest.mark.parametrize(
    ("name", "act"),
    [
        ("d/new", lambda path: path.write_text("mine")),
        ("d/new", lambda path: path.mkdir()),
        ("d/new", lambda path: path.symlink_to("nowhere")),
        ("d/a", lambda path: path.write_text("9")),
        ("d/a", moved_and_linked),
        ("d", moved_and_linked),
        ("d", lambda path: shutil.rmtree(path) or path.touch()),
        (ledger.LEDGER, lambda path: path.write_text('{"files": []}')),
        (ledger.LEDGER, lambda path: path.write_bytes(b"\xff")),
        (ledger.LEDGER, lambda path: path.write_text(path.read_text().replace("d/", "d/../d/"))),
    ],
)
def test_nothing_changes_when_something_is_in_the_way(tmp_path, name, act):
    update(tmp_path, a="1", stale="1")
    act(tmp_path / name)
    before = contents(tmp_path)
    with pytest.raises(SetupError, match=f"{name}( is not|$|\n)"):
        update(tmp_path, first="2", a="2", new="2")
    assert contents(tmp_path) == before


def test_an_interrupted_export_is_cleared_up_by_the_next(tmp_path, monkeypatch):
    update(tmp_path, a="1", c="1")
    write = ledger.write

    def interrupted(path, content):
        if path.name == "c":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(ledger, "write", interrupted)
        with pytest.raises(KeyboardInterrupt):
            update(tmp_path, a="2", b="2", c="2")
    update(tmp_path, z="3")
    assert contents(tmp_path / "d") == {"z": b"3"}


def manual_commands():
    text = (locations.ROOT / "docs" / "export.md").read_text("utf-8")
    return [shlex.split(line, comments=True) for line in re.findall("(?m)^ptconform (.*)", text)]


def test_the_commands_of_the_manual(ptconform):
    few = ("--only", "tensor/view/row*", "--only", SPARSE)
    assert {ptconform(*words, *few).status for words in manual_commands()} == {0}


@pytest.mark.tools
def test_the_example_passes_a_sound_reader_and_fails_faulty_ones(ptconform, tmp_path):
    example = locations.ROOT / "examples" / "export.test.mjs"
    command = re.search(r"//   ptconform (.*)", example.read_text("utf-8"))[1]
    assert ptconform(*shlex.split(command, comments=True)).status == 0
    shutil.copytree(locations.ADAPTERS / "javascript", tmp_path / "conformance/adapters/javascript")
    (tmp_path / "examples").mkdir()

    def failures(old="", new=""):
        source = example.read_text("utf-8")
        assert old in source
        (tmp_path / "examples" / example.name).write_text(source.replace(old, new), "utf-8")
        node = ["node", "--test-reporter=tap", f"examples/{example.name}"]
        done = subprocess.run(node, cwd=tmp_path, capture_output=True, text=True, check=False)
        failed = set(re.findall(r"(?m)^not ok \d+ - (\S+)", done.stdout))
        assert done.returncode == bool(failed), done.stderr
        return failed, int(re.search(r"# pass (\d+)", done.stdout)[1])

    failed, passed = failures()
    assert (failed, passed > 500) == (set(), True)
    assert SPARSE in failures("reader.offset(name)", "reader.offset(name) >>> 0")[0]
    assert {BAD, TWIN} <= failures("new ArchiveReader(file)", "assert.fail()")[0]
    taken_for_bad = f'cases.get("{SPARSE}").expect = "reject"; const lacks'
    assert failures("const lacks", taken_for_bad)[0] == {SPARSE}
