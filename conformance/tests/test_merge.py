"""`ptconform merge`: only all the shards of one run can pass."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from few_cases import command, shrink_suite, write_reader

GLOBS = ("container/basic/size-[0-2]", "container/basic/one-record")
OWN = "write_records: [{id: own/one, rules: [PAD-ALIGN], why: Mine., calls: [{call: close}]}]"


@pytest.fixture(autouse=True)
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shrink_suite(monkeypatch, *GLOBS)


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    """The reports of two shards that pass."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.chdir(tmp_path_factory.mktemp("shards"))
        shrink_suite(monkeypatch, *GLOBS)
        assert [shard(1), shard(2)] == [0, 0]
        return [Path(f"shards/{index}.json").read_text() for index in (1, 2)]


@pytest.fixture
def shards(good):
    Path("shards").mkdir()
    for index, text in enumerate(good, 1):
        Path(f"shards/{index}.json").write_text(text)


def shard(index, *words, of=2):
    if not {"p.yaml", "--"} & set(words):
        write_reader(Path("reader.yaml"))
        words = ("reader.yaml", *words)
    return command("run", "--shard", f"{index}/{of}", "--json", f"shards/{index}.json", *words)[0]


def edit(index, change):
    report = json.loads(Path(f"shards/{index}.json").read_text())
    change(report)
    Path(f"shards/{index}.json").write_text(json.dumps(report))


def comparable(path):
    report = json.loads(Path(path).read_text())
    return report | {"cases": {case["id"]: case | {"seconds": 0} for case in report["cases"]}}


def test_the_merged_report_is_that_of_a_full_run(misbehaving):
    Path("own.yaml").write_text(OWN)
    Path("k.yaml").write_text("failures: [{case: own/one, outcome: timeout, reason: r}]")
    settings = {"command": misbehaving("spoils-a")[1:], "cases": "own.yaml"}
    Path("p.yaml").write_text(json.dumps(settings | {"known_failures": "k.yaml"}))
    assert max(shard(1, "p.yaml"), shard(2, "p.yaml")) == 1
    assert command("run", "p.yaml", "--json", "whole.json")[0] == 1
    files = ["--json", "merged.json", "--junit", "merged.xml", "--markdown", "merged.md"]
    status, text = command("merge", "shards", *files)
    assert (status, comparable("merged.json")) == (1, comparable("whole.json"))
    assert (
        ElementTree.parse("merged.xml").getroot().find("*/*[@name='own/one']/failure") is not None
    )
    for shown in (text, Path("merged.md").read_text()):
        assert "why       Mine." in shown
        assert "rerun     ptconform run p.yaml --only own/one" in shown


@pytest.mark.usefixtures("shards")
def test_all_shards_pass_and_so_does_what_they_were_merged_to():
    assert command("merge", "shards/2.json", "shards/1.json", "--json", "all.json")[0] == 0
    assert command("merge", "all.json")[0] == 0


@pytest.mark.usefixtures("shards")
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["shards/1.json"], "no report of shard 2/2"),
        (["shards", "shards/1.json"], "shard 1/2 is given twice"),
        (["shards/1.json", "shards/1.json"], "shard 1/2 is given twice"),
        (["nowhere"], "does not exist"),
        (["shards", "--json", "shards/1.json"], "uses that file already"),
        ([__file__], "expected a report"),
    ],
)
def test_a_missing_or_doubled_shard(words, message):
    status, text = command("merge", *words)
    assert (status, message in text) == (2, True)


@pytest.mark.usefixtures("shards")
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--strict"], "differ in the --strict"),
        (["--claim", "read.id"], "differ in the claims"),
        (["--known-failures", "k.yaml"], "differ in the known failures"),
        (["--only", "*/size-*"], "not a shard of a full run"),
        (["--", sys.executable, "-c", ""], "differ in the implementation"),
    ],
)
def test_a_shard_of_another_run(words, message):
    Path("k.yaml").write_text("failures: [{case: a/b, outcome: crash, reason: r}]")
    shard(2, *words)
    status, text = command("merge", "shards")
    assert (status, message in text) == (2, True)


@pytest.mark.usefixtures("shards")
def test_a_shard_of_another_commit(monkeypatch):
    monkeypatch.setenv("GITHUB_SHA", "another")
    shard(2)
    assert "differ in the commit" in command("merge", "shards")[1]


@pytest.mark.usefixtures("shards")
@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        (lambda r: r.update(suite="0.0.1"), 2, "made by ptconform 0.0.1"),
        (lambda r: r.update(shard=[2, 3]), 2, "number of shards"),
        (lambda r: r.update(shard=[0, 2]), 2, "no shard 0/2"),
        (lambda r: r.update(seed=0), 2, "of the properties"),
        (lambda r: r["cases"][0].update(rules=["NEW"]), 2, "names NEW"),
        (lambda r: r["cases"].pop(), 1, "each of the run's 4 cases once"),
        (lambda r: r["cases"].append(r["cases"][0]), 1, "each of the run's 4 cases once"),
        (lambda r: r["gate"].update(problems=["ended early"]), 1, "ended early"),
        # As from a bare command that has answered the op only in the other shard.
        (lambda r: [r.update(claims=[]), r["cases"][0].update(outcome="unsupported")], 1, "1 fail"),
    ],
)
def test_a_shard_that_is_not_right(change, status, message):
    edit(2, change)
    done = command("merge", "shards")
    assert (done[0], message in done[1]) == (status, True)


def test_shards_that_show_nothing_pass_alone_but_not_together(misbehaving):
    assert [shard(index, *misbehaving("supports-nothing")) for index in (1, 2)] == [0, 0]
    status, text = command("merge", "shards")
    assert (status, "nothing was shown" in text) == (1, True)
