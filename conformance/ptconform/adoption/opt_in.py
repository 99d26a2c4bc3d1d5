"""Trying the cases that wait for a claim, so that adoption can tell whether to make it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ptconform.adapter.profile import Target
from ptconform.cases.demands import awaited_claims
from ptconform.catalog.features import all_features
from ptconform.ops.interface import Case
from ptconform.run.health import BREAKDOWNS
from ptconform.run.results import Result
from ptconform.run.session import Session, Settings, open_session


def try_cases(
    target: Target, settings: Settings, cases: Mapping[str, Case], held: frozenset[str]
) -> list[Result]:
    """The results of those cases, each under the claim that it waits for."""
    awaited = {name for case in cases.values() for name in awaited_claims(case, held)}
    results = []
    for name in sorted(awaited - target.disclaims):
        if all_features()[name].op in held:
            waiting = [case for case in cases.values() if awaited_claims(case, held) == {name}]
            claiming = replace(target, claims=held | {name}, prepare=None)
            with open_session(claiming, settings) as session:
                results += _unless_it_breaks_down(session, waiting)
    return results


def _unless_it_breaks_down(session: Session, cases: Sequence[Case]) -> list[Result]:
    """One hang or crash settles it, since each further case could cost a time-out."""
    results = []
    for case in cases:
        result = session.attempt(case)
        if result is None or result.outcome in BREAKDOWNS:
            return []
        results.append(result)
    return results
