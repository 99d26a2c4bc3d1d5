"""From the failures of a run to their causes. docs/causes.md says how, and how well."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ptconform.ops import table
from ptconform.run.causes import grouping, symptoms, traits
from ptconform.run.causes.evidence import Index
from ptconform.run.causes.grouping import Failure, Group
from ptconform.run.causes.naming import Cause, described, gravity
from ptconform.run.results import Result
from ptconform.verdict import Outcome

__all__ = ["Cause", "explained", "find"]


def find(results: Sequence[Result], failing: Collection[str]) -> list[Cause]:
    """The causes of the cases `failing`, the gravest first. `results` is the whole run."""
    causes = []
    for failures, passing in _sides(results, failing):
        groups = grouping.groups(failures, passing)
        leaking = [g for g in groups if any(each.result.retry for each in g.failures)]
        if len(leaking) > 1:  # What leaks shows in whichever files come next.
            joined = Group.joining(leaking, passing)
            groups = [joined, *(group for group in groups if group not in leaking)]
        causes += [described(group, passing) for group in groups]
    return sorted(causes, key=gravity)


def explained(results: Sequence[Result], reasons: Mapping[str, str]) -> list[Cause]:
    """One cause for each reason that a maintainer has given. `reasons` is by case id."""
    causes = []
    for failures, passing in _sides(results, reasons):
        by_reason: dict[str, list[Failure]] = defaultdict(list)
        for each in failures:
            by_reason[reasons[each.result.case.id]].append(each)
        for reason, alike in by_reason.items():
            causes.append(replace(described(Group.of(alike, passing), passing), title=reason))
    return sorted(causes, key=gravity)


def _sides(
    results: Sequence[Result], failing: Collection[str]
) -> list[tuple[list[Failure], Index]]:
    """The failures of the reader and those of the writer, each with the cases that it passes."""
    wanted, found = set(failing), []
    ordered = sorted(results, key=lambda result: result.case.id) if wanted else []
    for writes in (False, True):
        side = [result for result in ordered if table.OPS[result.case.op].writes == writes]
        if failures := [_failure(result) for result in side if result.case.id in wanted]:
            passed = (r.case for r in side if r.outcome is Outcome.PASS and r.case.id not in wanted)
            found.append((failures, Index([traits.profile(case).about() for case in passed])))
    return found


def _failure(result: Result) -> Failure:
    about = traits.profile(result.case).about(result.verdict.subject)
    return Failure(result, about, symptoms.symptom(result))
