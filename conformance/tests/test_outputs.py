"""No flag that names an output destroys a user's file."""

import json
import os
import subprocess
import sys

import pytest

from ptconform.cli.reporting import ReportFiles
from ptconform.errors import SetupError

KINDS = ("json", "junit", "markdown", "annotations")
CASE = "container/basic/one-record"
RUN = ("run", "--only", CASE)


def flags(**paths):
    return [word for kind, path in paths.items() for word in (f"--{kind}", path)]


def refuses(kind, path):
    try:
        ReportFiles(dict.fromkeys([*KINDS, "badge"]) | {kind: path}).check([])
    except SetupError as error:
        return "would be lost" in str(error)
    return False


@pytest.mark.slow
def test_only_an_earlier_report_of_that_kind_is_replaced(ptconform, misbehaving, tmp_path):
    failing = [*RUN, *flags(**{kind: kind for kind in KINDS}), *misbehaving("spoils-a")]
    assert [ptconform(*failing).status for _ in range(2)] == [1, 1]
    made, path = {kind: (tmp_path / kind).read_bytes() for kind in KINDS}, tmp_path / "file"
    for kind, report in made.items():
        for own in (report, b"\xef\xbb\xbf" + report.replace(b"\n", b"\r\n"), b"", b"\n"):
            path.write_bytes(own)
            assert not refuses(kind, path)
        others = [each for each in made.values() if each is not report]
        others += [b"command: ./adapter\n", b'{"format": 1}', b"PK\3\4\xff", b"\0" * 100]
        others += [b"# Notes\n" + report, report + b"\nMy notes.\n", report + b"<testsuite />"]
        for other in others:
            path.write_bytes(other)
            assert refuses(kind, path), other[:50]


@pytest.mark.parametrize("command", [RUN, ("properties",), ("merge", "shard.json")], ids=str)
def test_the_refusal_comes_before_any_work(command, ptconform, tmp_path):
    (tmp_path / "shard.json").write_text("{}")
    (tmp_path / "profile.yaml").write_text("command: ./adapter\n")
    done = ptconform(*command, "--junit", "profile.yaml")
    assert (done.status, len(done.text.splitlines())) == (2, 1)
    assert "profile.yaml is not an earlier report of --junit" in done.text
    assert (tmp_path / "profile.yaml").read_text() == "command: ./adapter\n"


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev/stdout")
def test_logs_are_added_to(tmp_path):
    summary, log = tmp_path / "summary", tmp_path / "log"
    summary.write_text("earlier")
    log.write_text("earlier\n")
    commands = [
        [*RUN, *flags(json="a.json", markdown=summary, junit="/dev/stdout")],
        ["matrix", "a.json", *flags(markdown=summary, html="/dev/stdout")],
    ]
    for words in commands:
        with log.open("ab") as output:
            environment = os.environ | {"GITHUB_STEP_SUMMARY": str(summary)}
            command = [sys.executable, "-m", "ptconform", *words]
            subprocess.run(command, cwd=tmp_path, env=environment, stdout=output, check=True)
    assert summary.read_text("utf-8").startswith("earlier\n\n### PASS")
    assert "<!-- ptconform matrix -->" in summary.read_text("utf-8")
    text = log.read_text("utf-8")
    places = [text.index(each) for each in ("earlier", "</testsuites>", "gate: PASS", "</html>")]
    assert places == sorted(places)


@pytest.mark.slow
def test_keep_replaces_only_its_own_copies(ptconform, misbehaving, tmp_path):
    def status():
        return ptconform(*RUN, "--keep", "kept", *misbehaving("spoils-a")).status

    copy = tmp_path / "kept" / CASE / "input.pt"
    assert status() == 1
    copy.with_name("notes.txt").write_text("mine")
    assert (status(), copy.stat().st_size) == (1, 857)
    assert len((tmp_path / "kept/.kept-by-ptconform").read_text().splitlines()) == 1
    original = copy.read_bytes()
    copy.write_bytes(b"edited")
    assert (status(), copy.read_bytes()) == (2, b"edited")
    copy.write_bytes(original)
    (tmp_path / "kept/.kept-by-ptconform").unlink()  # As release 0.1.0 left it.
    assert status() == 1
    (tmp_path / "kept/.kept-by-ptconform").unlink()
    copy.write_bytes(b"mine")
    assert (status(), copy.read_bytes()) == (2, b"mine")


def test_schemas_replace_only_schemas_and_remove_nothing(ptconform, tmp_path):
    words, out = ("golden", "--schemas", "--out", "out"), tmp_path / "out"
    out.mkdir()
    own = {"index.json": json.dumps({"cases": [{"files": ["a.pt"]}]}), "a.pt": "golden"}
    for name, text in (own | {"report.schema.json": "{}"}).items():
        (out / name).write_text(text)
    assert (ptconform(*words).status, len(os.listdir(out))) == (2, 3)
    (out / "report.schema.json").unlink()
    assert ptconform(*words).status == 0
    (out / "reply.schema.json").write_bytes((out / "profile.schema.json").read_bytes())
    assert "1 written" in ptconform(*words).text
    assert {name: (out / name).read_text() for name in own} == own
