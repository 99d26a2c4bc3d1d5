"""Keeping known faults out of the properties, each by the narrowest kind of input that holds it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ptconform.adoption import narrowing
from ptconform.cases import kinds
from ptconform.cases.demands import needs
from ptconform.ops.interface import Case
from ptconform.properties.search import History, Search, search
from ptconform.properties.table import PROPERTIES
from ptconform.reports.progress import ShowProgress, over_properties
from ptconform.run.results import Result, Run
from ptconform.run.session import Session
from ptconform.verdict import Outcome

_ONLY_IF_CLAIMED = (Outcome.UNSUPPORTED, Outcome.FALSE_REJECT, Outcome.FALSE_ACCEPT)


def find(
    session: Session, settings: Search, baseline: Run, show: ShowProgress
) -> Iterator[tuple[Result, str | None]]:
    """Each failure with its kind, which is left out from then on, until every property passes.

    The kind is None, and the search ends, where only leaving out the whole op would do.
    """
    pending = [each for each in PROPERTIES.values() if session.answered_calls >= set(each.calls)]
    total = len(pending)
    passed: dict[str, Sequence[Case]] = {}  # With their inputs.
    history = History()
    while pending and not session.ended_early:
        advance = over_properties(len(passed), total, settings.examples, show)
        finding = search(pending[0], session, settings, advance, history)
        if not finding.failed:
            passed[pending.pop(0).id] = finding.inputs
            continue
        kind = narrowing.kind_of(finding.result, baseline.results)
        yield finding.result, kind
        if kind is None:
            return
        settings = replace(settings, excludes=settings.excludes | {kind})
        # Other inputs take the place of those that are left out, so their property runs again.
        for name, inputs in list(passed.items()):
            if any(kinds.is_any_of(each, frozenset([kind])) for each in inputs):
                del passed[name]
                pending.append(PROPERTIES[name])


def failed_before(result: Result, claims: frozenset[str], excludes: frozenset[str]) -> bool:
    """Whether the properties would have failed on this with the claims and exclusions of before."""
    case = result.case
    is_claimed = needs(case) <= claims or result.outcome not in _ONLY_IF_CLAIMED
    return is_claimed and not kinds.is_any_of(case, excludes)
