"""Whether a run is green."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ptconform.cases.demands import needs
from ptconform.errors import suggestion
from ptconform.ops.table import OPS
from ptconform.run import levels
from ptconform.run.known_failures import KnownFailure, KnownFailures
from ptconform.run.levels import LevelStatus
from ptconform.run.results import Result, Run
from ptconform.verdict import Outcome, Standing

_SUGGESTIONS = 5  # Each costs a comparison with every case id.
_TALLIES = {Outcome.PASS: "passed", Outcome.WARNING: "warned", Outcome.UNSUPPORTED: "unsupported"}


@dataclass(frozen=True)
class Graded:
    result: Result
    standing: Standing
    entry: KnownFailure | None = None
    newer: bool = False  # Whether it fails in a case that is newer than the known failures.

    @property
    def fails_gate(self) -> bool:
        return self.standing not in (Standing.OK, Standing.KNOWN)

    @property
    def is_new_failure(self) -> bool:
        """Whether it fails the gate by failing, and not by passing unexpectedly."""
        return self.standing in (Standing.FAILED, Standing.CHANGED)

    @property
    def tally(self) -> str:
        """Its column in a table of features."""
        if self.fails_gate:
            return "failed"
        if self.standing is Standing.KNOWN:
            return "known"
        return _TALLIES.get(self.result.outcome, "other")

    @property
    def remark(self) -> str:
        recorded = " or ".join(self.entry.outcomes) if self.entry else ""
        if self.standing is Standing.FIXED:
            return f"listed as a known {recorded}, but no longer fails; remove the entry"
        if self.entry and _has_other_data(self.result, self.entry):
            return (
                f"listed as a known {recorded}, but the wrong data has changed "
                f"(hash {self.entry.data}, now {self.result.verdict.data})"
            )
        if self.standing is Standing.CHANGED:
            return f"listed as a known {recorded}, but fails in another way"
        if self.newer:
            return f"this case is newer than the known failures: since {self.result.case.since}"
        return ""


@dataclass(frozen=True)
class Gate:
    graded: list[Graded]
    claims: frozenset[str]
    problems: list[str]  # Those of the run as a whole.
    full: bool
    strict: bool
    levels: Sequence[LevelStatus] = ()  # The properties show none.
    claimed_levels: frozenset[str] = frozenset()

    @property
    def passed(self) -> bool:
        return not self.problems and not any(each.fails_gate for each in self.graded)

    @property
    def results(self) -> list[Result]:
        return [each.result for each in self.graded]

    @property
    def new_failures(self) -> list[str]:
        return [each.result.case.id for each in self.graded if each.is_new_failure]

    @property
    def fixed(self) -> list[Graded]:
        return [each for each in self.graded if each.standing is Standing.FIXED]


def decide(
    run: Run,
    known: KnownFailures,
    all_ids: Collection[str],
    *,
    full: bool,
    strict: bool,
    ops: Collection[str] = OPS,
) -> Gate:
    """`ops` are those that a full run asks."""
    graded = [grade(result, run.claims, known, strict=strict) for result in run.results]
    problems = [f"the run ended early: {run.ended_early}"] if run.ended_early else []
    unknown = [name for name in known.entries if name not in all_ids]
    for number, name in enumerate(unknown):
        hint = suggestion(name, all_ids) if number < _SUGGESTIONS else ""
        problems.append(f"the known failure {name} names no case{hint}")
    if full and not run.ended_early:
        problems += missing_evidence(run, ops)
    return Gate(graded, run.claims, problems, full, strict)


def with_levels(gate: Gate, claimed: frozenset[str]) -> Gate:
    statuses = levels.assess(gate.results)
    unmet = levels.unmet_claims(statuses, claimed) if gate.full else []
    problems = gate.problems + [text for text in unmet if text not in gate.problems]
    return replace(gate, problems=problems, levels=statuses, claimed_levels=claimed)


def grade(result: Result, claims: frozenset[str], known: KnownFailures, *, strict: bool) -> Graded:
    entry = known.entries.get(result.case.id)
    failed = is_failure(result, claims, strict=strict)
    if entry is None:
        newer = failed and known.predates(result.case.since)
        return Graded(result, Standing.FAILED if failed else Standing.OK, newer=newer)
    if result.outcome is Outcome.SKIPPED or result.is_lacking:
        return Graded(result, Standing.OK, entry)
    if _has_other_data(result, entry):
        return Graded(result, Standing.CHANGED, entry)
    if result.outcome in entry.outcomes:
        passed = result.outcome is Outcome.PASS
        return Graded(result, Standing.OK if passed else Standing.KNOWN, entry)
    return Graded(result, Standing.CHANGED if failed else Standing.FIXED, entry)


def _has_other_data(result: Result, entry: KnownFailure) -> bool:
    is_listed = result.outcome in entry.outcomes
    return is_listed and entry.has_hash and result.verdict.data not in ("", entry.data)


def is_failure(result: Result, claims: frozenset[str], *, strict: bool) -> bool:
    if result.outcome is Outcome.UNSUPPORTED:
        return needs(result.case) <= claims and not result.verdict.is_excused
    if result.outcome is Outcome.WARNING:
        return strict
    return result.outcome.severity > Outcome.WARNING.severity


def is_evidence(result: Result) -> bool:
    """Whether it shows that the implementation does its job, which refusing does not."""
    return result.outcome is Outcome.PASS and result.case.expect == "accept"


def upholds_claim(result: Result) -> bool:
    """Where the system cannot measure an op, right answers are all that can be asked for."""
    return is_evidence(result) or (result.verdict.unmeasured and result.case.expect == "accept")


def missing_evidence(run: Run, ops: Collection[str] = OPS) -> list[str]:
    """An implementation that does nothing fails nothing, so passing takes more than that."""
    claimed_ops = [op for op in OPS if op in ops and op in run.claims]
    if not claimed_ops:
        return ["no op is claimed or answered, so nothing was shown"]
    shown = {result.case.op for result in run.results if upholds_claim(result)}
    return [
        f"{op} is claimed, but passed no case that must be accepted"
        for op in claimed_ops
        if op not in shown
    ]
