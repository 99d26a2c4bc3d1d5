"""A known failure excuses its own wrong data, and no other."""

import copy
import io
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import ptref
from few_cases import command, shrink_suite
from ptconform import __version__
from ptconform.adapter import profile
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.rules import all_rules
from ptconform.errors import SetupError
from ptconform.judging.hashes import outputs, replies
from ptconform.ops import table
from ptconform.run import gate, known_failures, known_failures_update, stability
from ptconform.run.known_failures import VARIES, KnownFailure, KnownFailures
from ptconform.run.results import Result, Run
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome, Verdict

CASES = bundled_cases()
LIST, ONE = "tensor/tree/list", "tensor/basic/one-tensor"
WRONG = (Outcome.WRONG_VALUE,)
FIRST, SECOND = "a" * 12, "b" * 12
LOADER = """
import json, os, sys
for line in sys.stdin:
    digits = open(sys.argv[1]).read()
    digits = {"pid": f"{os.getpid():08x}", "heap": os.environ.get("MALLOC_PERTURB_", "")}.get(digits, digits)
    tensor = {"name": "x", "dtype": "uint8", "shape": [1], "hex": digits.encode().hex()}
    print(json.dumps({"id": json.loads(line)["id"], "tensors": [tensor]}), flush=True)
"""  # noqa: E501


def hash_of(name, answer, **options):
    target = profile.from_function(answer).with_overrides((), (), None, **options)
    with open_session(target, Settings()) as session:
        verdict = session.attempt(CASES[name]).verdict
    assert verdict.outcome in ("wrong-value", "bad-output"), verdict
    return verdict.data


def listed(change, **options):
    tensors = copy.deepcopy(table.golden(CASES[LIST]).expectation["tensors"])
    tensors[0]["shape"] = [1, 2]
    change(tensors)
    return hash_of(LIST, lambda request: {"tensors": tensors}, **options)


def test_the_hash_is_the_same_in_every_release():
    assert listed(lambda tensors: None) == "106f7a8168ad"


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        (list.reverse, True),
        (lambda t: t[0].update(hex=t[0]["hex"].upper(), shape=[1.0, 2.0], took=0.1), True),
        (lambda t: t[2].update({"as": "float32"}), True),
        (lambda t: t[0].update(hex="00" * 8), False),
        (lambda t: t[0].update(shape=[2, 1]), False),
        (lambda t: t[2].update(hex="00" * 8), False),
        (lambda t: t[0].update(name="other"), False),
        (list.pop, False),
    ],
)
def test_the_hash_follows_the_wrong_tensors_alone(change, is_same):
    assert (listed(change) == listed(lambda tensors: None)) == is_same


def test_names_do_not_count_where_tensors_are_matched_by_content():
    changes = (lambda t: t[0].update(name="0x7f00"), lambda t: None)
    assert len({listed(change, by_content=True) for change in changes}) == 1


def test_of_calls_the_values_count_but_no_message_and_no_order_of_names():
    def calls(digits, names, why):
        given = {"get": {"value": digits}, "list": {"value": names}}
        return hash_of(
            "container/basic/one-record",
            lambda request: {
                "results": [given.get(c["call"], {"rejected": why}) for c in request["calls"]]
            },
        )

    assert (
        calls("ab", ["a", "b"], "x") == calls("AB", ["b", "a"], "y") != calls("00", ["a", "b"], "x")
    )


def test_a_graph_has_one_hash_whatever_its_labels_and_order():
    def graph(keys, label, nan, *, shares=True):
        tensor = {"type": "tensor", "dtype": "uint8", "shape": [1], "hex": "01", "storage": label}
        again = {"type": "ref", "id": label} if shares else tensor | {"storage": "another"}
        values = [tensor | {"id": label}, again]
        pairs = [[{"type": "str", "value": k}, v] for k, v in zip(keys, values, strict=True)]
        items = [{"type": "dict", "pairs": pairs}, {"type": "float", "bits": nan + "0" * 12}]
        return replies.digest(replies.canonical({"type": "list", "items": items}))

    assert graph("ab", 0, "7ff8") == graph("ba", "0x7f", "FFF8")
    assert graph("ab", 0, "7ff8") != graph("ab", 0, "7ff8", shares=False)


@pytest.mark.parametrize("op", ["write_value", "write_stream", "bulk_write"])
def test_of_a_saved_file_the_value_counts_but_not_its_folder(op, tmp_path):
    case = next(c for c in CASES.values() if c.op == op and c.expect == "accept")

    def saving(value, name):
        ptref.save(value, tmp_path / name)
        (tmp_path / name).rename(tmp_path / "out")
        return table.OPS[op].wrong_output(case, tmp_path / "out")

    assert saving({"a": 1}, "x.pt") == saving({"a": 1}, "y.pt") != saving({"a": 2}, "x.pt")


def test_a_writer_that_saves_something_else_gets_another_hash():
    case = next(c for c in CASES.values() if c.op == "write_value" and c.expect == "accept")

    def saving(value):
        return hash_of(case.id, lambda r: ptref.save(value, r["path"]) or {"written": True})

    assert saving({"a": 1}) == saving({"a": 1}) != saving({"a": 2})


def test_of_an_archive_the_records_count_but_no_time_and_no_id():
    def archive(payload, year):
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as made:
            for name, data in (("a", b"sound"), (".data/serialization_id", str(year))):
                made.writestr(zipfile.ZipInfo(f"{year}/{name}", (year, 1, 1, 0, 0, 0)), data)
        return outputs.records(io.BytesIO(stream.getvalue().replace(b"sound", payload)))

    assert archive(b"wrong", 2001) == archive(b"wrong", 2002) != archive(b"worse", 2001)


@pytest.fixture
def loader(tmp_path, monkeypatch):
    """Runs the command on a loader that gives the same wrong data for every file."""
    monkeypatch.chdir(tmp_path)
    shrink_suite(monkeypatch, LIST, ONE)

    def run(data, *flags):
        Path("data").write_text(data)
        adapter = [sys.executable, "-S", "-c", LOADER, str(tmp_path / "data")]
        return command("run", "--known-failures", "k.yaml", *flags, "--", *adapter)

    return run


def recorded(name=ONE):
    return known_failures.load(Path("k.yaml")).entries[name]


def test_other_wrong_data_fails_the_gate_until_it_is_recorded(loader):
    Path("k.yaml").write_text(f"failures: [{{case: {ONE}, outcome: wrong-value, reason: mine}}]")
    assert loader("1", "--only", ONE)[0] == loader("2", "--only", ONE)[0] == 0
    assert loader("1", "--only", ONE, "--update-known-failures")[0] == 0
    first = recorded()
    status, text = loader("2", "--only", ONE)
    assert (status, "the wrong data has changed" in text) == (1, True)
    assert "0 added, 1 changed" in loader("2", "--only", ONE, "--update-known-failures")[1]
    assert (recorded().reason, recorded().has_hash, recorded() != first) == ("mine", True, True)


def test_shards_tell_merge_of_changed_data(loader):
    loader("1", "--update-known-failures")
    for shard in "12":
        assert loader("2", "--shard", f"{shard}/2", "--json", f"{shard}.json")[0] == 1
    status, text = command("merge", "1.json", "2.json")
    assert (status, "the wrong data has changed" in text) == (1, True)


@pytest.mark.parametrize("data", ["pid", "heap"])
def test_data_that_varies_is_judged_by_its_outcome_alone(loader, data):
    assert loader(data, "--only", ONE, "--update-known-failures")[0] == 0
    assert recorded().data == VARIES
    assert loader("1", "--only", ONE, "--update-known-failures")[0] == 0
    assert recorded().data == VARIES


def test_what_may_be_stray_memory_gets_no_hash_however_steady_it_looks():
    past = "tensor/flatbuffer/bad-view-one-too-far"
    entries = {
        past: KnownFailure(WRONG, "r", data=FIRST),
        ONE: KnownFailure((*WRONG, Outcome.CRASH), "r"),
    }
    settled = stability.confirmed(entries, KnownFailures({}), CASES, None, Settings())
    assert [entry.data for entry in settled.values()] == [VARIES, VARIES]
    assert all_rules().keys() >= stability.PAST_THE_DATA


def rewritten(path, data, release=None, releases=()):
    """After a run in which these cases gave this wrong data, and the others passed."""
    known = known_failures.load(path).on_release(release, releases)
    results = [Result(CASES[n], Verdict(*WRONG, detail="d", data=d)) for n, d in data.items()]
    entries = {r.case.id: known_failures_update.unexplained(r) for r in results}
    entries |= {n: replace(e, data=data[n]) for n, e in known.entries.items() if n in data}
    after = known_failures_update.write(path, known, entries, results, full=True)
    return after, "\n".join(known_failures_update.summary(path, known, after, CASES))


def test_a_hash_holds_only_on_the_releases_that_gave_it(tmp_path):
    (path := tmp_path / "k").write_text(
        f"failures: [{{case: {ONE}, outcome: wrong-value, reason: r}}]"
    )
    for release, data, stated in (
        ("1.10", FIRST, {"1.10": FIRST}),
        ("2", SECOND, {"1.10": FIRST, "2": SECOND}),
        ("2", FIRST, FIRST),
    ):
        (row,) = rewritten(path, {ONE: data}, release, ("1.10", "2"))[0].rows
        assert (row.data, row.releases) == (stated, ())


GROUPED = f"""\
# Top.

---
format: 2
suite: {__version__}
causes:  # All of them.
  # The first.
  - reason: Goes.  # Soon.
    cases:
      - {{case: {LIST}, outcome: crash}}  # Its own.

  - reason: >
      Stays, # as it
      is spelt.
    cases:
      # About one.
      - {{case: {ONE}, outcome: wrong-value, data: {FIRST}}}  # Beside.
# Bottom.
"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_update_keeps_comments_spelling_encoding_and_line_ends(tmp_path, encoding):
    (path := tmp_path / "k").write_text(GROUPED, encoding, newline="\r\n")
    _, said = rewritten(path, {ONE: SECOND})
    gone = GROUPED[GROUPED.index("  - reason: Goes") : GROUPED.index("  - reason: >")]
    expected = GROUPED.replace(gone, "  # Soon.\n").replace(FIRST, SECOND)
    assert path.read_bytes() == expected.replace("\n", "\r\n").encode(encoding)
    assert "# Its own." in said
    assert "removed | reason: Goes." in said


@pytest.mark.parametrize(
    ("reason", "is_kept"), [("Mine (as in x)", True), ("Not explained yet. Old (as in x)", False)]
)
def test_the_suites_own_title_goes_when_the_failure_changes(tmp_path, reason, is_kept):
    entry = f"{{case: {ONE}, outcome: false-reject}}"
    text = f"format: 2\nsuite: {__version__}\ncauses: [{{reason: {reason}, cases: [{entry}]}}]\n"
    (path := tmp_path / "k").write_text(text)
    known = known_failures.load(path)
    results = [Result(CASES[ONE], Verdict(Outcome.CRASH, detail="the adapter exited"))]
    decided = gate.decide(Run(results, frozenset()), known, CASES, full=False, strict=False)
    entries = known_failures_update.entries_after(known, decided, CASES)
    written = known_failures_update.write(path, known, entries, results, full=False)
    new = f"Not explained yet. The adapter crashes: it exited (as in {ONE})"
    assert written.entries[ONE].reason == (reason if is_kept else new)


@pytest.mark.parametrize(("reason", "is_kept"), [("Mine.", True), ("Not explained yet. x", False)])
def test_a_new_failure_joins_its_cause(tmp_path, reason, is_kept):
    one, other = "tensor/view/every-second", "tensor/view/every-second-to-the-end"
    (path := tmp_path / "k").write_text(
        f"failures: [{{case: {one}, outcome: wrong-value, reason: {reason}}}]"
    )
    after, said = rewritten(path, {one: FIRST, other: FIRST})
    assert (other in said, "1 new cause" in said) == (is_kept, not is_kept)
    assert after.entries[one].reason == after.entries[other].reason
    assert (after.entries[one].reason == reason, reason in path.read_text()) == (is_kept, True)


def test_new_causes_with_one_title_stay_apart(tmp_path, monkeypatch):
    alike = [SimpleNamespace(title="Wrong values", cases=[name]) for name in (ONE, LIST)]
    monkeypatch.setattr(known_failures_update.causes, "find", lambda *_: alike)
    (path := tmp_path / "k").write_text("failures: [{case: gone, outcome: crash, reason: r}]")
    after, said = rewritten(path, {ONE: FIRST, LIST: FIRST})
    assert after.entries[ONE].reason != after.entries[LIST].reason
    assert "2 new causes" in said
    assert "no case has the id gone" in said


def test_an_update_keeps_apart_what_the_maintainer_has(tmp_path):
    one, other, new = (f"tensor/view/{n}" for n in ("every-second", "column", "column-slice"))
    (path := tmp_path / "k").write_text(
        f"causes: [{{reason: A., cases: [{{case: {one}, outcome: wrong-value}}]}},"
        f" {{reason: B., cases: [{{case: {other}, outcome: wrong-value}}]}}]"
    )
    after, _ = rewritten(path, dict.fromkeys((one, other, new), FIRST))
    assert [after.entries[name].reason for name in (one, other)] == ["A.", "B."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "causes: [{reason: r, cases: [{case: a, outcome: crash, data: vary}]}]",
            "expected varies",
        ),
        ("causes: [{cases: []}]", r"causes\[0\]: expected the key reason"),
        ("format: 2\nfailures: []", "unknown key .*causes"),
        ("format: 3", "needs a newer ptconform"),
    ],
)
def test_a_mistake_in_format_2_is_named(tmp_path, text, message):
    (tmp_path / "k").write_text(text)
    with pytest.raises(SetupError, match=message):
        known_failures.load(tmp_path / "k")
