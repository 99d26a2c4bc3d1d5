"""Which levels a run meets. Neither claims nor known failures have a say in that."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ptconform.cases import kinds, loader
from ptconform.cases.demands import needs
from ptconform.catalog.features import with_core
from ptconform.catalog.levels import Level, all_levels, claimable
from ptconform.ops.interface import Case
from ptconform.run.results import Result
from ptconform.verdict import Outcome

OP = "tensors"
_LOADED = (Outcome.PASS, Outcome.WARNING)


@dataclass(frozen=True)
class LevelStatus:
    """A level, with all that keeps it from being met. Each list has the simplest case first."""

    level: Level
    faulty: list[Result]  # Wrong data, a crash or a hang.
    refused: list[Result]
    passed_over: list[Result]
    skipped: list[Result]
    is_partial: bool  # Whether some of its cases were not in the run.

    @property
    def is_missed(self) -> bool:
        """Whether the run shows that it is not met, and does not just lack evidence."""
        return bool(self.faulty or self.refused or self.passed_over)

    @property
    def met(self) -> bool:
        return not (self.is_missed or self.skipped or self.is_partial)


def assess(results: Sequence[Result]) -> list[LevelStatus]:
    """The lowest first. Only bundled cases count, so that a level means the same for everyone."""
    cases = _good_files()
    ran = [
        result
        for result in results
        if result.case.id in cases
        and not (cases[result.case.id].large and result.outcome is Outcome.SKIPPED)
    ]
    ran.sort(key=lambda result: _complexity(result.case))
    seen = {result.case.id for result in ran}
    unrun = [case for name, case in cases.items() if name not in seen and not case.large]
    statuses = []
    for level in all_levels():
        own = [result for result in ran if belongs(result.case, level)]
        lacking = (case for case in unrun if belongs(case, level))
        statuses.append(_status(level, own, is_partial=not own or any(lacking)))
    return statuses


def cases_of(names: Collection[str]) -> list[Case]:
    """Those that decide these levels."""
    named = [level for level in all_levels() if level.name in names]
    return [c for c in _good_files().values() if any(belongs(c, level) for level in named)]


def unmet_claims(statuses: Sequence[LevelStatus], claimed: Collection[str]) -> list[str]:
    """Problems for the gate of a full run."""
    return [
        f"the level {each.level.name} is claimed, but not met; no known failure excuses that"
        for each in statuses
        if each.level.name in claimed and not each.met
    ]


def may_refuse(case: Case, claim_patterns: frozenset[str]) -> bool:
    """Whether only a level claims one of its features, and that level leaves the case out."""
    for level in all_levels():
        if level.name in claim_patterns and _is_too_rare(case, level):
            others = map(claimable, claim_patterns - {level.name})
            return not needs(case) <= with_core({OP}.union(*others))
    return False


def _is_too_rare(case: Case, level: Level) -> bool:
    return case.id in level.rare or (case.op == OP and kinds.is_any_of(case, level.rare_kinds))


def _good_files() -> dict[str, Case]:
    cases = loader.bundled_cases().items()
    return {name: case for name, case in cases if case.op == OP and case.expect == "accept"}


def belongs(case: Case, level: Level) -> bool:
    return case.id not in level.rare and needs(case) <= level.features


def _status(level: Level, own: list[Result], *, is_partial: bool) -> LevelStatus:
    unloaded = [result for result in own if result.outcome not in (*_LOADED, Outcome.SKIPPED)]
    return LevelStatus(
        level,
        faulty=[result for result in unloaded if not _is_refusal(result)],
        refused=[result for result in unloaded if _is_refusal(result)],
        passed_over=[r for r in own if not level.may_pass_over.issuperset(r.verdict.passed_over)],
        skipped=[result for result in own if result.outcome is Outcome.SKIPPED],
        is_partial=is_partial,
    )


def _complexity(case: Case) -> tuple[object, ...]:
    return bool(case.factors), len(needs(case)), len(case.id), case.id


def _is_refusal(result: Result) -> bool:
    """An answer that lacks data is `unsupported` too, where its feature is not claimed."""
    is_unanswered = result.outcome is Outcome.UNSUPPORTED and not result.verdict.by_answer
    return is_unanswered or result.outcome is Outcome.FALSE_REJECT
