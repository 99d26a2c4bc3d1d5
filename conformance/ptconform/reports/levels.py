"""The levels in words: which are met, and what blocks the next."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ptconform.quoting import brief, counted, listed, plain
from ptconform.reports.stored import StoredLevel
from ptconform.run.gate import Gate
from ptconform.run.levels import OP, LevelStatus
from ptconform.run.results import Result
from ptconform.verdict import Outcome

_LINES = 5
_REASONS = 3
_NAMED = 4
_REASON_LENGTH = 160
# Paths, quoted names and numbers, in which the messages of one refusal differ from file to file.
_PARTICULARS = re.compile(r"""\S*[/\\]\S*|'[^']*'|"[^"]*"|\d+""")
_FAULTS = {Outcome.CRASH: "crashes", Outcome.TIMEOUT: "hangs", Outcome.PROTOCOL_ERROR: "no reply"}


def lines(gate: Gate) -> list[str]:
    """At most six, each safe to print."""
    if not gate.levels or not any(result.case.op == OP for result in gate.results):
        return []
    if _is_no_loader(gate):
        return [f"levels: none applies; they rank loaders, and the op {OP} is not answered"]
    words: dict[str, list[str]] = {}
    for each in gate.levels:
        words.setdefault(_status_in_words(each), []).append(each.level.name)
    head = "levels: " + "; ".join(f"{', '.join(names)} {word}" for word, names in words.items())
    upcoming = next((each for each in gate.levels if not each.met), None)
    if upcoming is None:
        return [head]
    if not upcoming.is_missed and upcoming.is_partial:
        return [f"{head} (only a part of their cases ran)"]
    name = upcoming.level.name
    return [head, *(plain(f"  {name}: {line}") for line in islice(_blockers(upcoming), _LINES))]


def stored(gate: Gate) -> tuple[StoredLevel, ...]:
    is_loader = not _is_no_loader(gate)
    return tuple(
        StoredLevel(
            name=each.level.name,
            met=each.met,
            claimed=each.level.name in gate.claimed_levels,
            missed=each.is_missed and is_loader,
        )
        for each in gate.levels
    )


def highest(levels: Sequence[StoredLevel]) -> str:
    if met := [each.name for each in levels if each.met]:
        return met[-1]
    return f"below {levels[0].name}" if levels and levels[0].missed else "no level shown"


def _is_no_loader(gate: Gate) -> bool:
    """Such as a writer, or a reader of records."""
    results = (result for result in gate.results if result.case.op == OP)
    is_silent = all(r.outcome in (Outcome.UNSUPPORTED, Outcome.SKIPPED) for r in results)
    return is_silent and OP not in gate.claims


def _blockers(status: LevelStatus) -> Iterator[str]:
    """The gravest first."""
    if faulty := status.faulty:
        kinds = Counter(_FAULTS.get(each.outcome, "wrong or missing data") for each in faulty)
        told = ", ".join(f"{kind} in {counted(count, 'case')}" for kind, count in kinds.items())
        yield f"{told}, as in {faulty[0].case.id}"
    groups = _by_reason(status.refused)
    for group in groups[:_REASONS]:
        first, reason = group[0], brief(_reason(group[0]), _REASON_LENGTH)
        yield f"refuses {counted(len(group), 'file')}, as {first.case.id}: {reason}"
    if rest := [result for group in groups[_REASONS:] for result in group]:
        others = f"{counted(len(rest), 'more file')} for other reasons"
        yield f"refuses {others}, as {rest[0].case.id}"
    if status.passed_over:
        names = {name for result in status.passed_over for name in result.verdict.passed_over}
        yield f"passes over {listed(sorted(names - status.level.may_pass_over), _NAMED)}"
    elif status.skipped and not status.is_missed:
        reasons = Counter(result.verdict.detail for result in status.skipped)
        for reason, count in reasons.most_common(_REASONS):
            yield f"{counted(count, 'case')} did not run: {reason}"


def _status_in_words(status: LevelStatus) -> str:
    return "met" if status.met else "not met" if status.is_missed else "not shown"


def _reason(result: Result) -> str:
    """The loader's own words."""
    return " ".join(result.verdict.summary.removeprefix("load: refused: ").split()) or "no reason"


def _by_reason(refused: Sequence[Result]) -> list[list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in refused:
        groups.setdefault(_PARTICULARS.sub("", _reason(result)[:1000]), []).append(result)
    return sorted(groups.values(), key=len, reverse=True)
