"""Putting a group of failures into words, and ranking it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ptconform.cases.demands import demands, needs
from ptconform.catalog.levels import all_levels
from ptconform.ops.interface import Case
from ptconform.quoting import brief
from ptconform.run.causes import evidence, traits
from ptconform.run.causes.evidence import Index
from ptconform.run.causes.grouping import Failure, Group
from ptconform.run.levels import belongs
from ptconform.verdict import MADE_THE_CALL, Outcome

MOST_CASES = "most cases, so the rule may mislead; suspect a step that all files share"

_SILENT = (Outcome.WRONG_VALUE, Outcome.BAD_OUTPUT)
# Wrong data harms most, since nobody notices it.
_BY_HARM = (
    *(*_SILENT, Outcome.CRASH, Outcome.TIMEOUT, Outcome.PROTOCOL_ERROR),
    *(Outcome.FALSE_REJECT, Outcome.UNSUPPORTED, Outcome.FALSE_ACCEPT, Outcome.WARNING),
)
_FEWEST_FOR_A_CONDITION = 3  # Any two cases have something in common by chance.
_LEAST_PRECISION = 0.5
_QUOTED = 100
_SMALL = 1024  # In bytes of tensor data.


@dataclass(frozen=True)
class Cause:
    title: str  # What is wrong, in one line.
    cases: tuple[str, ...]  # The simplest first.
    rule: str
    outcome: Outcome  # That of the simplest case.
    condition: str = ""  # What sets its cases apart from those that pass, if anything does.
    level: str = ""  # The lowest that has one of its cases.


def described(group: Group, passing: Index) -> Cause:
    failures = _simplest_first(group.failures)
    first, hint = failures[0], _hint(failures)
    rank = min(_level_rank(each.result.case) for each in failures)
    return Cause(
        title=_title(first, hint),
        cases=tuple(each.result.case.id for each in failures),
        rule=_rule(group, first, hint),
        outcome=first.result.outcome,
        condition="" if first.result.retry else _condition(group, passing),
        level=all_levels()[rank].name if rank < len(all_levels()) else "",
    )


def gravity(cause: Cause) -> tuple[object, ...]:
    """Common files before rare ones, and among those the worst harm first."""
    names = [level.name for level in all_levels()]
    rank = names.index(cause.level) if cause.level else len(names)
    is_mild = cause.outcome in (Outcome.FALSE_ACCEPT, Outcome.WARNING)
    return is_mild, rank, _harm(cause.outcome), -len(cause.cases), cause.cases


def _harm(outcome: Outcome) -> int:
    return _BY_HARM.index(outcome) if outcome in _BY_HARM else len(_BY_HARM)


def _level_rank(case: Case) -> int:
    levels = all_levels()
    held = (rank for rank, level in enumerate(levels) if belongs(case, level))
    return next(held, len(levels)) if case.expect == "accept" else len(levels)


def _simplest_first(failures: Sequence[Failure]) -> list[Failure]:
    """A small sound file that shows the usual symptom, from which a bug is easiest to see."""
    usual = _hint(failures)
    kinds = Counter(each.symptom.kind for each in failures)

    def complexity(failure: Failure) -> tuple[object, ...]:
        case = failure.result.case
        return (
            not failure.result.retry,
            case.expect != "accept",
            bool(usual) and failure.symptom.hint != usual,
            3 * kinds[failure.symptom.kind] < max(kinds.values()),
            demands(case).is_bulky,
            bool(getattr(case, "after", ())),  # Such a case has several files.
            demands(case).weight > _SMALL,
            bool(case.factors),  # Such a case has several conditions that do not matter.
            _level_rank(case),
            len(needs(case)),
            traits.SEVERAL_STORAGES in failure.traits,
            sum(not traits.is_label(trait) for trait in failure.traits) // 8,
            len(getattr(case, "value", "")) + demands(case).weight,
            case.id,
        )

    return sorted(failures, key=complexity)


def _hint(failures: Sequence[Failure]) -> str:
    """The mistake that gives the data of most cases that could show one. One match may be luck."""
    hints = Counter(each.symptom.hint for each in failures if each.symptom.hint)
    if not hints:
        return ""
    hint, count = hints.most_common(1)[0]
    shown = {(f.result.case.op, f.symptom.kind) for f in failures if f.symptom.hint == hint}
    able = sum((each.result.case.op, each.symptom.kind) in shown for each in failures)
    return hint if 2 * count > able else ""


def _title(first: Failure, hint: str) -> str:
    result, kind = first.result, first.symptom.kind
    if result.retry:
        is_sure = result.retry.fails_after
        title = "state leaks between files" + ("" if is_sure else ", or a fault comes and goes")
        title += f": {kind}"
    elif hint == MADE_THE_CALL:
        title = hint
    elif result.outcome in _SILENT:
        title = f"{hint}: " * bool(hint) + f"{kind}, and no error"
        if not hint and first.symptom.message:  # The kind alone would say too little.
            title += f": {brief(result.verdict.summary.removeprefix('file: '), _QUOTED)}"
    elif result.outcome in (Outcome.FALSE_ACCEPT, Outcome.TIMEOUT) or not result.verdict.detail:
        title = kind
    else:
        said = re.sub("^the adapter ", "it ", result.verdict.detail.removeprefix("refused: "))
        title = f"{kind}: {brief(' '.join(said.split()), _QUOTED)}"
    return title[0].upper() + title[1:]


def _rule(group: Group, first: Failure, hint: str) -> str:
    """The one that the judge names, or else the one whose cases fail most tellingly."""
    if first.symptom.rule and first.symptom.hint == hint:
        return first.symptom.rule
    # A combination cites the rule of each of its factors, whichever of them is at fault.
    cases = (each.result.case for each in group.failures)
    cited = {traits.RULE + rule for case in cases if not case.factors for rule in case.rules}
    telling = {trait: group.telling[trait] for trait in sorted(cited)}
    own = first.result.case.rules[0]
    strongest = max([traits.RULE + own, *telling], key=lambda trait: telling.get(trait, 0))
    return strongest.removeprefix(traits.RULE)


def _condition(group: Group, passing: Index) -> str:
    count = len(group.failures)
    if count < _FEWEST_FOR_A_CONDITION or not passing.count:
        return ""
    of_input = [trait for trait in group.shared if not traits.is_label(trait)]
    found = evidence.common_condition(of_input, count, passing)
    if not found.traits and found.precision > _LEAST_PRECISION:
        return MOST_CASES
    if found.precision < _LEAST_PRECISION:
        return ""
    rest = f"of such cases, {found.passes:,} pass" if found.passes else "no such case passes"
    return f"cases with {' and '.join(sorted(found.traits))}; {rest}"
