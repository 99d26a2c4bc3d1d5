"""Keeping known faults out of the properties, each by the narrowest kind of input that holds it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ptconform.adoption import narrowing
from ptconform.cases import kinds
from ptconform.properties.search import Finding, Search, search
from ptconform.properties.table import PROPERTIES
from ptconform.run.results import Result, Run
from ptconform.run.runner import Session
from ptconform.verdict import Outcome

_ONLY_IF_CLAIMED = (Outcome.UNSUPPORTED, Outcome.FALSE_REJECT, Outcome.FALSE_ACCEPT)


@dataclass(frozen=True)
class Exclusion:
    finding: Finding
    kind: str | None  # None where only leaving out the whole op would do.


def exclusions(
    session: Session, settings: Search, baseline: Run, on_property: Callable[[str], None]
) -> Iterator[Exclusion]:
    """Each is in force for the next. At the end, every property has passed with all of them."""

    # Leaving out a kind makes room for other inputs, so those that had passed run again.
    pending = list(PROPERTIES.values())
    passed = 0
    while passed < len(pending) and not session.ended_early:
        if session.answered_calls >= set(pending[0].calls):
            on_property(pending[0].id)
            finding = search(pending[0], session, settings)
            if finding.failed:
                kind = narrowing.kind_of(finding.result, baseline.results)
                yield Exclusion(finding, kind)
                if kind is None:
                    return
                settings, passed = replace(settings, excludes=settings.excludes | {kind}), 0
                continue
        pending.append(pending.pop(0))
        passed += 1


def failed_before(result: Result, claims: frozenset[str], excludes: frozenset[str]) -> bool:
    """Whether the properties would have failed on this with the claims and exclusions of before."""
    case = result.case
    is_claimed = case.needs() <= claims or result.outcome not in _ONLY_IF_CLAIMED
    return is_claimed and not kinds.is_any_of(case, excludes)
