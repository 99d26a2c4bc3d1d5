"""`ptconform inspect`, and what all three commands on files have in common."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import ptref
from few_cases import command
from ptconform import locations
from ptconform.cli.inspect import inspect_command
from ptref import Tensor

COMMANDS = [["check", "a.pt"], ["inspect", "a.pt"], ["convert", "--drop", "a.pt", "b.pt"]]


def with_pickle(path, pickle):
    with ptref.ArchiveWriter(path) as archive:
        archive.put("data.pkl", pickle)


@pytest.mark.parametrize("legacy", [False, True])
def test_inspect_shows_the_tree_and_the_records_and_reads_no_data(tmp_path, legacy):
    weight, rows = Tensor.from_numpy(np.zeros((500, 500), "f4")), [1, "two"]
    value = {"layer": {"w": weight, "row": weight[7]}, "rows": rows, "again": rows, "n": 2**60}
    ptref.save(value, path := tmp_path / "a.pt", legacy=legacy)
    with ptref.ReadCounter(path) as counter:
        text = CliRunner().invoke(inspect_command, [str(path)]).output
    assert 0 < counter.bytes_read < 5000
    storage = "storage 0" if legacy else "data/0"
    assert f"    row: float32 [500] in {storage} offset 3500 stride [1]\n" in text
    assert "  rows: list #1\n    0: 1\n    1: 'two'\n  again: the list #1 again\n" in text
    (save,) = json.loads(CliRunner().invoke(inspect_command, ["--json", str(path)]).output)["saves"]
    assert (save["format"], save["version"]) == (("legacy", 1001) if legacy else ("zip", 3))
    assert save["id"] == (None if legacy else ptref.ArchiveReader(path).serialization_id)
    assert save["tensors"][0] == {"name": "layer.w", "dtype": "float32", "shape": [500, 500]}
    assert save["value"]["items"][3] == {"key": "n", "type": "int", "value": str(2**60)}
    (record,) = (each for each in save["records"] if each["name"] == storage)
    assert path.read_bytes()[record["offset"] :].startswith(bytes(record["size"]))


def test_inspect_shows_the_records_of_a_file_that_does_not_load(ptconform):
    done = ptconform("inspect", locations.GOLDEN / "tensor/script/bad-storage-missing.pt")
    assert (done.status, "constants.pkl" in done.text) == (1, True)
    assert "STORAGE-MISSING" in done.text


HARD_PICKLES = {
    "deep": b"\x80\x02" + b"]" * 50_000 + b"a" * 49_999 + b".",
    "deep tuples": b"\x80\x02N" + b"\x85" * 50_000 + b".",
    "deep calls": b"\x80\x02cm\nf\n" + b")R" * 20_000 + b".",
    "doubling": b"\x80\x02]q\x00" + b"h\x00\x86q\x00" * 80 + b".",
    "list in itself": b"\x80\x02]q\x00h\x00a.",
    "tuple in itself": b"\x80\x02]q\x00\x85q\x01h\x00h\x01a0.",
    "object in itself": b"\x80\x02cm\nC\n)\x81q\x00}h\x00h\x00sb.",
    "odd keys": b"\x80\x04}((K\x01\x91N\x8b\x00\x10\x00\x00" + b"\x01" * 4096 + b"Nu.",
    "escapes": b"\x80\x02}X\x07\x00\x00\x00\x1b[2J\xed\xa0\x80c\x1b[2J\n\x07\n)Rs.",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HARD_PICKLES)
def test_hard_values_get_an_answer_that_is_only_text(ptconform, tmp_path, name):
    with_pickle(tmp_path / "a.pt", HARD_PICKLES[name])
    for words in (*COMMANDS, ["inspect", "--json", "a.pt"], ["check", "b.pt"]):
        done = ptconform(*words)
        assert (done.status, "\x1b" in done.text, len(done.text) < 100_000) == (0, False, True)
    assert "weights_only yes" in done.text


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_a_bad_file_is_status_1_and_a_missing_one_2(ptconform, tmp_path, words):
    done = ptconform(*words)
    assert (done.status, "cannot read a.pt" in done.text) == (2, True)
    (tmp_path / "a.pt").write_text("version https://git-lfs.github.com/spec/v1")
    done = ptconform(*words)
    assert (done.status, "git lfs pull" in done.text) == (1, True)


def test_a_file_can_come_from_a_pipe_and_the_output_can_be_cut_short(tmp_path):
    ptref.save({str(n): np.ones(1) for n in range(2000)}, tmp_path / "a.pt")
    line = f"cat a.pt | {sys.executable} -m ptconform inspect - | head -1"
    done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, check=True)
    assert (done.stdout.split(), done.stderr) == ([b"format", b"ZIP", b"checkpoint"], b"")


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_each_limit_can_be_lowered_and_raised(ptconform, tmp_path, words):
    ptref.save({"w": np.zeros((1,) * 9)}, tmp_path / "a.pt")
    refused = ptconform(*words, "--limit", "opcodes=8")
    assert (refused.status, "past the limit opcodes=8;" in refused.text) == (1, True)
    assert "raise it with --limit" in refused.text
    assert ptconform(*words, "--no-limits", "--limit", "opcodes=8").status == 1
    assert ptconform(*words, "--limit", "opcodes = 1_000").status == 0


@pytest.mark.parametrize(
    ("figure", "cause"),
    [("opcode=8", "is none of the limits"), ("data=1e9", "a whole number"), ("data", "data=N")],
)
def test_a_wrong_limit_is_wrong_use(ptconform, figure, cause):
    done = ptconform("check", "--limit", figure, "a.pt")
    assert (done.status, cause in done.text) == (2, True)


TOKENS = [list(range(n, n + 300)) for n in range(100)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "data",
    [
        TOKENS,
        list(range(30_000)),
        [{"text": "a", "label": n} for n in range(3000)],
        {f"document {n}": row for n, row in enumerate(TOKENS)},
        np.arange(6**5).reshape((6,) * 5).tolist(),
    ],
    ids=["rows", "flat", "records", "by name", "deep"],
)
def test_many_plain_values_take_a_screenful_and_hide_no_tensor(ptconform, tmp_path, data):
    beside = data | {"w": np.ones(7)} if isinstance(data, dict) else [*data, np.ones(7)]
    for value in (data, beside, {"data": data, "epoch": 3, "model": {"w": np.ones(7)}}):
        ptref.save(value, tmp_path / "a.pt")
        text = ptconform("inspect", "a.pt").text
        assert len(text.splitlines()) <= 50
        assert ("float64 [7]" in text) == (value is not data)
    assert "epoch: 3" in text
    tree = json.loads(ptconform("inspect", "--json", "a.pt").text)["saves"][0]["value"]
    assert len(tree["items"][0]["items"]) == len(data)


def test_json_tells_a_limit_from_damage(ptconform, tmp_path):
    ptref.save([{}] * 10, tmp_path / "a.pt")
    with_pickle(tmp_path / "b.pt", b"\x80\x02")
    done = ptconform("check", "--json", "--limit", "opcodes=5", "a.pt", "b.pt")
    files = json.loads(done.text)["files"]
    assert [each["findings"][0]["limit"] for each in files] == ["opcodes", None]


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
def test_running_out_of_memory_is_said_plainly(tmp_path, monkeypatch, words):
    def hungry(*_):
        raise MemoryError

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ptconform.values.parts.children", hungry)
    monkeypatch.setattr("ptconform.file_tools.inspecting.outline.Outliner.node", hungry)
    ptref.save([1], "a.pt")
    status, text = command(*words)
    assert (status, "needs more memory" in text, os.listdir()) == (2, True, ["a.pt"])
