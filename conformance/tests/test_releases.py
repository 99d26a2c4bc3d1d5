"""A profile whose claims and known failures follow the release that is installed."""

import json
from pathlib import Path

import pytest

from few_cases import command, shrink_suite
from ptconform.adapter import profile
from ptconform.errors import SetupError
from ptconform.pytest_plugin import conformance_tests
from ptconform.run import known_failures, known_failures_update, releases
from ptconform.run.known_failures import KnownFailure
from ptconform.verdict import Outcome

# Release 1 refuses float16 and misnames int8. Release 2 reads both.
ADAPTER = """\
import json, sys, ptref
is_old = open("installed").read() == "1"

def entry(name, t):
    if is_old and t.dtype == "float16":
        raise ValueError("no")
    name += "?" * (is_old and t.dtype == "int8")
    return {"name": name, "dtype": t.dtype, "shape": t.shape, "hex": t.numpy().tobytes().hex()}

for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = {"tensors": [entry(*each) for each in ptref.tensors(ptref.load(request["path"]))]}
    except Exception as error:
        reply = {"rejected": str(error)}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
"""
PROFILE = """\
command: ['{python}', adapter.py]
claims: tensors
known_failures: known.yaml
releases:
  - name: 2.10  # Mine.
    check: ['{python}', -S, -c, 'raise SystemExit(77 * (open("installed").read() != "2"))']
  - name: 1
"""
CORE = "tensor/basic/one-tensor"
INT8, HALF = "tensor/dtype/int8", "tensor/dtype/float16"
KNOWN = Path("known.yaml")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("adapter.py").write_text(ADAPTER)
    Path("p.yaml").write_text(PROFILE)
    KNOWN.write_text("")
    shrink_suite(monkeypatch, CORE, INT8, HALF)


def on(release, *words):
    Path("installed").write_text(release)
    return command(*words)


def installed(release, target=None):
    Path("installed").write_text(release)
    return releases.installed(target or profile.from_name("p.yaml"), known_failures.load(KNOWN))


@pytest.mark.slow
def test_adopting_one_release_leaves_the_other_as_it_is():
    for release in "12":
        assert on(release, "adopt", "p.yaml", "--examples", 0)[0] == 0
    (old, old_known), (new, new_known) = map(installed, "12")
    assert (old.claims, list(old_known.entries)) == ({"tensors"}, [INT8])
    assert new.claims == {"tensors", "tensors.dtype.float16", "tensors.dtype.int8"}
    assert (new.release, new_known.entries) == ("2.10", {})
    assert "# Mine." in Path("p.yaml").read_text()
    status, text = on("1", "run", "p.yaml")
    assert (status, text.partition(":")[0]) == (0, "p, release 1")


def test_a_fault_that_one_release_fixed_is_still_expected_of_the_other():
    KNOWN.write_text(f"failures: [{{case: {INT8}, outcome: wrong-value, reason: Mine.}}]\n")
    assert on("2", "run", "p.yaml")[0] == 1
    status, text = on("2", "run", "p.yaml", "--update-known-failures")
    assert (status, f"kept for 1 | case: {INT8}" in text) == (0, True)
    assert [installed(each)[1].entries for each in "12"] == [
        {INT8: KnownFailure((Outcome.WRONG_VALUE,), "Mine.")},
        {},
    ]


def row(outcome, releases=None):
    own = f"    releases: {json.dumps(releases.split())}\n" if releases else ""
    return f'  - case: {INT8}\n{own}    outcome: {outcome}\n    reason: "Mine."\n'


@pytest.mark.parametrize(
    ("before", "found", "after"),
    [
        ([], "crash", [row("crash", "b")]),
        ([row("crash")], None, [row("crash", "a c")]),
        ([row("crash")], "timeout", [row("crash", "a c"), row("timeout", "b")]),
        ([row("crash", "a")], "crash", [row("crash", "a b")]),
        ([row("crash", "a")], "timeout", [row("crash", "a"), row("timeout", "b")]),
        ([row("crash", "a b")], None, [row("crash", "a")]),
        ([row("crash", "a"), row("timeout", "b")], None, [row("crash", "a")]),
        (
            [row("crash", "b"), row("crash", "c")],
            "timeout",
            [row("timeout", "b"), row("crash", "c")],
        ),
    ],
)
def test_an_update_changes_only_what_holds_on_its_release(before, found, after):
    head = "format: 1\nsuite: 0.1.0\nfailures:\n"
    KNOWN.write_text(head + "".join(before) + "# Mine too.\n")
    known = known_failures.load(KNOWN).on_release("b", ("a", "b", "c"))
    entries = {INT8: KnownFailure((Outcome(found),), "Mine.")} if found else {}
    assert known_failures_update.write(KNOWN, known, entries, [], full=False).entries == entries
    assert KNOWN.read_text().endswith("# Mine too.\n")
    Path("expected.yaml").write_text(head + "".join(after))
    assert known_failures.load(KNOWN).rows == known_failures.load(Path("expected.yaml")).rows


@pytest.mark.slow
def test_only_shards_of_one_release_merge():
    for release, shard in ("21", "22", "12"):
        on(release, "run", "p.yaml", "--shard", f"{shard}/2", "--json", f"{release}-{shard}.json")
    assert command("merge", "2-1.json", "2-2.json")[0] == 0
    status, text = command("merge", "2-1.json", "1-2.json")
    assert (status, "differ in the release (2.10, and 1)" in text) == (2, True)


def test_a_release_overrides_the_profile_and_a_flag_overrides_both():
    half, int8 = "tensors.dtype.float16", "tensors.dtype.int8"
    own = f"    claims: {half}\n    disclaims: {int8}\n"
    Path("p.yaml").write_text(
        f"{PROFILE}{own}disclaims: {half}\n".replace("tensors\n", f"{int8}\n")
    )
    flagged = profile.from_name("p.yaml").with_overrides([int8], [half], None)
    targets = [installed("2")[0], installed("1")[0], installed("1", flagged)[0]]
    assert [each.claims_given(set()) & {half, int8} for each in targets] == [{int8}, {half}, {int8}]


def test_pytest_expects_only_the_failures_of_the_release():
    KNOWN.write_text("failures:\n" + row("wrong-value", "1"))
    for release, expected in (("1", [INT8]), ("2", [])):
        Path("installed").write_text(release)
        (mark,) = conformance_tests("p.yaml", examples=0).pytestmark
        assert [each.id for each in mark.args[1] if each.marks] == expected


@pytest.mark.parametrize(
    ("more", "rows", "message"),
    [
        ("  - name: 0\n", "", r"p.yaml:7:5: releases\[1\]: expected the key check"),
        ("    check: a\n  - name: 1\n", "", "p.yaml:9:11: .* 1 is listed twice"),
        ("    check: a\n  - name: a b\n", "", "expected one word"),
        ("    claims: tensor\n", "", "p.yaml:8:13: .*did you mean tensors"),
        (
            "    check: ['{python}', -S, -c, raise SystemExit(77)]\n",
            "",
            "check of no release passes",
        ),
        ("", row("crash", "2.1"), r"known.yaml:3:15: .*of the profile \(2.10, 1\), got 2.1"),
        ("", row("crash", " "), "expected the name of a release"),
        ("", row("crash", "1") + row("crash"), "listed twice"),
        ("", row("crash") + row("crash", "1"), "listed twice"),
        ("", row("crash", "1") + row("crash", "2.10 1"), "listed twice"),
    ],
)
def test_a_mistake_is_named_with_its_place(more, rows, message):
    Path("p.yaml").write_text(PROFILE + more)
    KNOWN.write_text("failures:\n" + rows)
    with pytest.raises(SetupError, match=message):
        installed("1")
