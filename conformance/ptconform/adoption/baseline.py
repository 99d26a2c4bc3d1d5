"""Running the cases to find the claims, and the known failures that go with them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from ptconform.cases.demands import needs
from ptconform.catalog.features import all_features
from ptconform.ops.interface import Case
from ptconform.ops.table import OPS
from ptconform.run import gate, known_failures_update
from ptconform.run.gate import Gate, Graded
from ptconform.run.known_failures import RECORDABLE, KnownFailure, KnownFailures
from ptconform.run.results import Result, Run
from ptconform.verdict import Outcome, Standing

Runner = Callable[[Sequence[Case], str], Run]  # Takes the cases, and what they are run for.


class NotAdoptedError(Exception):
    """The implementation fails in a way that must not be recorded. `gate` has only those ways."""

    def __init__(self, advice: str, shown: Gate) -> None:
        super().__init__(advice)
        self.gate = shown


@dataclass(frozen=True)
class Baseline:
    run: Run  # Under the new claims.
    entries: dict[str, KnownFailure]


def check_health(run: Run, *, full: bool, strict: bool) -> None:
    """Raises NotAdoptedError for what no known failure can excuse."""
    decided = gate.decide(run, KnownFailures({}), (), full=full, strict=strict)
    if broken := [each for each in decided.graded if each.result.outcome is Outcome.PROTOCOL_ERROR]:
        advice = "a protocol error is the adapter's own fault, and cannot be recorded"
        raise NotAdoptedError(advice, replace(decided, graded=broken))
    if decided.problems:
        shown = {result.case.op for result in run.results if gate.upholds_claim(result)}
        failed = [e for e in decided.graded if e.fails_gate and e.result.case.op not in shown]
        simplest = sorted(failed, key=lambda each: len(needs(each.result.case)))[:1]
        if run.ended_early:
            simplest = [each for each in decided.graded if each.fails_gate][-1:]
        advice = "the adapter has to work before its failures can be recorded"
        raise NotAdoptedError(advice, replace(decided, graded=simplest))


def regressions(run: Run, known: KnownFailures, *, strict: bool) -> list[Graded]:
    graded = (gate.grade(result, run.claims, known, strict=strict) for result in run.results)
    return [e for e in graded if e.standing in (Standing.FAILED, Standing.CHANGED) and not e.newer]


def _may_change_with_claims(result: Result) -> bool:
    undecided = (Outcome.UNSUPPORTED, Outcome.SKIPPED, Outcome.INCONCLUSIVE)
    return OPS[result.case.op].claims_tighten_passes or result.outcome in undecided


def under_new_claims(
    first: Run,
    claims: frozenset[str],
    known: KnownFailures,
    cases: Mapping[str, Case],
    run_cases: Runner,
    *,
    strict: bool,
) -> Baseline:
    """`run_cases` runs under `claims`, which change how the cases of their ops are judged."""
    ops = {all_features()[name].op for name in claims - first.claims}
    undecided = [r.case for r in first.results if r.case.op in ops and _may_change_with_claims(r)]
    again = run_cases(undecided, "with the new claims")
    check_health(again, full=False, strict=strict)
    newest = {result.case.id: result for result in (*first.results, *again.results)}
    run = Run(list(newest.values()), claims)
    decided = gate.decide(run, known, cases, full=True, strict=strict)
    entries = known_failures_update.entries_after(known, decided, set(cases))

    # A fault that varies would turn tomorrow's gate red, so each new failure gets a second look.
    failed = {
        r.case.id: r for r in first.results if gate.is_failure(r, first.claims, strict=strict)
    }
    fresh = [
        name for name in newest if name not in known.entries and (name in entries or name in failed)
    ]
    second = run_cases([cases[name] for name in fresh], "to confirm their failures")
    check_health(second, full=False, strict=strict)
    for result in second.results:
        name = result.case.id
        entry = entries.get(name) or known_failures_update.unexplained(failed[name])
        seen = (*entry.outcomes, newest[name].outcome, result.outcome)
        outcomes = tuple(outcome for outcome in dict.fromkeys(seen) if outcome in RECORDABLE)
        entries[name] = replace(entry, outcomes=outcomes)
    return Baseline(run, entries)
