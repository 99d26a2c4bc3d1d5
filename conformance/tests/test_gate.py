"""Claims, twins and the gate."""

import os

import pytest

from few_cases import command, shrink_suite
from ptconform.adapter import profile
from ptconform.cases.demands import timeout_factor
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.features import core_of
from ptconform.ops.table import OPS
from ptconform.run import gate
from ptconform.run.known_failures import KnownFailure, KnownFailures
from ptconform.run.results import Result, Run
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome, Verdict

CASES = bundled_cases()
READER = core_of(["read_records"])
CORE, UNCLAIMED, BAD = (
    "container/basic/one-record",
    "container/filter/on-list",
    "container/version/too-new",
)


def decide(outcomes, known=(), *, claims=READER, full=False, strict=False, suite=None):
    results = [Result(CASES[name], Verdict(Outcome(outcome))) for name, outcome in outcomes.items()]
    entries = {
        name: KnownFailure(tuple(map(Outcome, listed.split())), "why")
        for name, listed in dict(known).items()
    }
    return gate.decide(
        Run(results, claims), KnownFailures(entries, suite), CASES, full=full, strict=strict
    )


@pytest.mark.parametrize("outcome", Outcome)
def test_which_outcomes_fail(outcome):
    harmless = outcome in ("pass", "skipped", "inconclusive", "warning")
    assert decide({CORE: outcome}).passed == harmless
    assert decide({UNCLAIMED: outcome}).passed == (harmless or outcome == "unsupported")
    assert decide({CORE: outcome}, strict=True).passed == (harmless and outcome != "warning")


@pytest.mark.parametrize(
    ("outcome", "listed", "standing"),
    [
        ("crash", "crash", "known"),
        ("unsupported", "unsupported", "known"),
        ("warning", "warning", "known"),
        ("crash", "wrong-value crash", "known"),
        ("pass", "wrong-value pass", "ok"),
        ("skipped", "crash", "ok"),
        ("pass", "crash", "fixed"),
        ("inconclusive", "false-accept", "fixed"),
        ("timeout", "crash", "changed"),
        ("protocol-error", "crash", "changed"),
    ],
)
def test_a_known_failure_excuses_only_its_outcome(outcome, listed, standing):
    decided = decide({CORE: outcome}, {CORE: listed})
    assert (decided.graded[0].standing, decided.passed) == (standing, standing in ("ok", "known"))


def test_an_entry_that_did_not_run_is_not_judged_but_must_name_a_case():
    assert decide({CORE: "pass"}, {BAD: "crash"}).passed
    (problem,) = decide({CORE: "pass"}, {BAD + "x": "crash"}).problems
    assert f"did you mean {BAD}" in problem


def test_a_full_run_needs_a_passed_accept_case_in_each_claimed_op():
    assert decide({CORE: "pass"}, full=True).passed
    assert not decide({CORE: "crash", BAD: "pass"}, {CORE: "crash"}, full=True).passed
    assert not decide(
        {CORE: "pass"}, claims=core_of(["read_records", "write_records"]), full=True
    ).passed
    assert not decide({CORE: "pass"}, claims=frozenset(), full=True).passed


@pytest.mark.parametrize(
    ("suite", "newer"), [("0.0.9", True), ("0.1", False), ("0.10.0", False), (None, False)]
)
def test_failures_in_newer_cases_are_marked(suite, newer):
    assert decide({CORE: "crash"}, suite=suite).graded[0].newer == newer


def test_the_reference_passes_a_sample_of_each_op(ptconform):
    light = [c for c in CASES.values() if not c.large and timeout_factor(c) == 1]
    sample = [case for op in OPS for case in [c for c in light if c.op == op][::40]]
    done = ptconform("run", "--strict", *(f"--only={case.id}" for case in sample))
    assert (done.status, set(done.outcomes.values())) == (0, {"pass"})


@pytest.mark.slow
def test_the_reference_passes_everything(ptconform):
    done = ptconform("run", "--strict")
    assert done.status == 0
    assert {name: outcome for name, outcome in done.outcomes.items() if outcome != "pass"} == {
        case.id.removeprefix("container/"): "skipped" for case in CASES.values() if case.large
    }


@pytest.mark.slow
def test_a_reader_of_the_core_alone_passes(ptconform, misbehaving):
    done = ptconform("run", *misbehaving("reads-core-only"))
    assert done.status == 0
    assert set(done.report["claims"]) == core_of(["read_records"])
    assert set(done.outcomes.values()) == {"pass", "unsupported", "skipped"}


@pytest.mark.slow
def test_refusing_everything_earns_nothing_and_cannot_be_recorded_away(ptconform, misbehaving):
    recording = ["--known-failures", "k.yaml", "--update-known-failures"]
    done = ptconform("run", *recording, *misbehaving("refuses-each-call"))
    assert done.status == 1
    assert all(f"{op} is claimed, but passed no case" in done.text for op in OPS)
    assert set(done.outcomes.values()) == {"false-reject", "unsupported", "inconclusive", "skipped"}


@pytest.mark.parametrize(
    ("way", "outcomes"),
    [("refuses", {"false-reject", "inconclusive"}), ("supports-nothing", {"unsupported"})],
)
def test_one_answer_for_a_whole_request_earns_nothing(ptconform, misbehaving, way, outcomes):
    done = ptconform("run", "--only", "container/version", *misbehaving(way))
    assert set(done.outcomes.values()) == outcomes | {"unsupported"}
    assert bool(done.report["claims"]) == (way == "refuses")


def test_answering_nothing_fails(monkeypatch, misbehaving):
    shrink_suite(monkeypatch, "*/basic/one-*", "container/version")
    status, text = command("run", *misbehaving("supports-no-call"))
    assert (status, "no op is claimed or answered" in text) == (1, True)


@pytest.mark.parametrize(("reply", "is_sent"), [("unsupported", False), ("rejected", True)])
def test_no_big_file_is_made_for_an_op_that_is_absent(reply, is_sent):
    sizes = []

    def answer(request):
        sizes.append(os.path.getsize(request["path"]))
        return {reply: "no"}

    with open_session(profile.from_function(answer), Settings()) as session:
        small, big = session.attempts([CASES[CORE], CASES["container/basic/records-2000"]])
    assert (max(sizes) > 2000 * 100, big.outcome) == (is_sent, small.outcome)


def test_a_twin_that_was_not_selected_still_decides(ptconform, misbehaving):
    assert ptconform("run", "--only", BAD).outcomes == {"version/too-new": "pass"}
    assert ptconform("run", "--only", BAD, *misbehaving("refuses")).outcomes == {
        "version/too-new": "inconclusive"
    }


def test_a_claim_turns_unsupported_into_a_failure(ptconform, misbehaving):
    arguments = ["--only", UNCLAIMED, *misbehaving("reads-core-only")]
    assert ptconform("run", *arguments).status == 0
    assert ptconform("run", "--claim", "read.filter", *arguments).status == 1


@pytest.mark.parametrize(
    ("status", "outcome", "gate_status"), [(0, "pass", 1), (77, "unsupported", 0), (1, None, 2)]
)
def test_a_check_says_whether_optional_features_are_there(
    ptconform, tmp_path, status, outcome, gate_status
):
    (tmp_path / "p.yaml").write_text(
        "command: ['{python}', -m, ptconform, adapter, reference]\n"
        "claims: read.*\nknown_failures: k.yaml\n"
        f"optional: {{check: [sh, -c, exit {status}], features: read.filter}}\n"
    )
    (tmp_path / "k.yaml").write_text(
        f"failures: [{{case: {UNCLAIMED}, outcome: crash, reason: x}}]"
    )
    done = ptconform("run", "p.yaml", "--only", CORE, "--only", UNCLAIMED)
    assert done.status == gate_status
    if outcome:
        assert done.outcomes == {"basic/one-record": "pass", "filter/on-list": outcome}
    else:
        assert "ended with status 1, not 0 or 77" in done.text


@pytest.mark.slow
def test_a_fault_that_fails_every_file_is_called_so(ptconform, misbehaving):
    done = ptconform("run", "--only", "tensor/basic", *misbehaving("refuses-each-call"))
    assert "plainest cases of tensors fail, so their rules may mislead" in done.text


@pytest.mark.slow
def test_a_fault_that_failed_every_file_is_not_called_so_once_it_is_fixed(ptconform, misbehaving):
    chosen = ("--only", "tensor/basic")
    words = ("run", *chosen, "--known-failures", "known.yaml")
    before = ptconform(*words, "--update-known-failures", *misbehaving("refuses-each-call"))
    assert "plainest cases" in ptconform("run", *chosen, *misbehaving("refuses-each-call")).text
    after = ptconform(*words)
    assert (before.status, after.status, "plainest cases" in after.text) == (0, 1, False)
    assert "run again with --update-known-failures" in after.text
    updated = ptconform(*words, "--update-known-failures").text
    assert (updated.count("removed | {case"), "more removed" in updated) == (10, True)


def test_wrong_data_fails_whatever_is_claimed(ptconform, misbehaving):
    done = ptconform("run", "--only", "*/foreign/gaps", *misbehaving("spoils-a"))
    assert (done.status, done.outcomes) == (1, {"foreign/gaps": "wrong-value"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "nothing"], "no case matches"),
        (["--only", "*/read-4-gib"], "no case ran"),
        (["--update-known-failures"], "needs --known-failures"),
        (["--known-failures", "absent.yaml"], "does not exist"),
        (["--claim", "read.filtre"], "did you mean read.filter"),
        (["--timeout", "nan"], "above 0"),
        (["--jobs", "0"], "--jobs"),
        (["--python", "no-such-python"], "no such program"),
        (["--junit", "report.json"], "uses that file already"),
        (["torsh"], "did you mean torch"),
        (["torch", "--", "true"], "expected one"),
        (["--"], "expected a command"),
    ],
)
def test_wrong_use_is_status_2(ptconform, arguments, message):
    done = ptconform("run", *arguments)
    assert (done.status, message in done.text) == (2, True)
