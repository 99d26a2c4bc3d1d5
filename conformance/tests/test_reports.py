"""What a run prints and writes, and looking things up."""

import os
import re
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

FIRST = "container/basic/one-record"


def test_a_failure_has_the_rule_the_difference_and_a_command_that_reruns_it(
    ptconform, misbehaving, tmp_path
):
    done = ptconform(
        "run", "--only", "*/basic/*-record", "--keep", "kept", *misbehaving("spoils-a", "a b")
    )
    assert "   READ-GET  A reader MUST return" in done.text
    assert f"simplest  wrong-value  {FIRST}\n" in done.text
    assert "get 'a': expected 5 bytes, got 6" in done.text
    again = ptconform(*shlex.split(re.search("rerun +ptconform (.*)", done.text)[1]))
    assert again.outcomes == {"basic/one-record": "wrong-value"}
    assert (tmp_path / "kept" / FIRST / "input.pt").stat().st_size == 857


def test_the_json_report(ptconform):
    report = ptconform("run", "--only", "*/version/too-new").report
    (case,) = report["cases"]
    assert (case["op"], case["outcome"], case["rules"]) == (
        "read_records",
        "pass",
        ["VERSION-RANGE"],
    )
    assert case["features"] == ["read.check.version", "read_records"]
    assert (report["full"], report["gate"]["passed"]) == (False, True)
    assert report["features"]["read.check.version"]["passed"] == 1


def test_text_from_an_adapter_stays_text(ptconform, misbehaving, tmp_path):
    done = ptconform("run", "--only", FIRST, "--junit", "out/j.xml", *misbehaving("shouts"))
    failure = ElementTree.parse(tmp_path / "out" / "j.xml").find(".//failure")
    for text in (done.text, failure.text):
        assert r"\x1b]0;title\x07 ]]> <x> [red] \ud800" in text
        assert not re.search("[\x00-\x09\x0b-\x1f]|^ *::", text, re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("known", "failures", "skipped"),
    [
        ("", 1, 0),
        (f"failures: [{{case: {FIRST}, outcome: wrong-value, reason: r}}]", 0, 1),
        ("failures: [{case: gone, outcome: crash, reason: r}]", 2, 0),
    ],
)
def test_junit_fails_exactly_when_the_gate_does(
    ptconform, misbehaving, tmp_path, known, failures, skipped
):
    (tmp_path / "k.yaml").write_text(known)
    done = ptconform(
        "run",
        "--only",
        FIRST,
        "--known-failures",
        "k.yaml",
        "--junit",
        "j.xml",
        *misbehaving("spoils-a"),
    )
    suite = ElementTree.parse(tmp_path / "j.xml").find("testsuite")
    assert (suite.get("failures"), suite.get("skipped")) == (str(failures), str(skipped))
    assert done.status == min(failures, 1)


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_progress_is_a_bar_on_a_terminal():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "ptconform", "run", "--only", "*/padding/name-length-*"]
    shown = b""
    with subprocess.Popen(
        command, stdout=theirs, env=os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
    ):
        os.close(theirs)
        while b"gate: " not in shown:
            shown += os.read(ours, 65536)
    os.close(ours)
    assert "━".encode() in shown


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        ("list rules", 0, "PAD-ALIGN +writer +MUST"),
        ("list cases", 0, "version/too-new +read_records +reject +VERSION-RANGE"),
        ("list features", 0, "write.id +core"),
        ("explain pad-align", 0, "observed on"),
        ("explain ZIP-AMBIGUOUS", 0, r"are:\n +- flag bits.*\n +- "),
        ("explain NAME-STEM", 0, r"details +\| Path \| Folder \|\n +\|---"),
        ("explain container/version/too-new", 0, "twin +container/version/new-name-10"),
        ("explain read.filter", 0, "skip_debug"),
        ("explain PAD-ALING", 2, "did you mean PAD-ALIGN"),
        ("--help", 0, "golden"),
        ("frobnicate", 2, "No such command"),
    ],
)
def test_looking_things_up(ptconform, arguments, status, expected):
    done = ptconform(*arguments.split())
    assert done.status == status
    assert re.search(expected, done.text)
