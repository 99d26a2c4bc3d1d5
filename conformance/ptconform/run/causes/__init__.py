"""From the failures of a run to their causes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ptconform.run.results import Result


@dataclass(frozen=True)
class Cause:
    title: str  # What is wrong, in one line.
    cases: tuple[str, ...]  # The simplest first.
    rule: str


def find(results: Sequence[Result], failing: Collection[str]) -> list[Cause]:
    """The causes of the cases `failing`, the gravest first. `results` is the whole run."""
    wanted = set(failing)
    groups: dict[tuple[int, str], list[Result]] = {}
    for result in sorted(results, key=lambda each: len(each.case.needs())):
        if result.case.id in wanted:
            rule = result.verdict.rule or result.case.rules[0]
            groups.setdefault((-result.outcome.severity, rule), []).append(result)
    return [
        Cause(f"{group[0].outcome} under {rule}", tuple(each.case.id for each in group), rule)
        for (_, rule), group in sorted(groups.items())
    ]
