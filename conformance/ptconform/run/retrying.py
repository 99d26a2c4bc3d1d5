"""Trying a failure again on a fresh adapter, and finding the earlier file that it depends on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ptconform.ops.interface import Case
from ptconform.run.results import Result, Retry, Run
from ptconform.run.session import Session
from ptconform.verdict import Outcome

# After these the adapter is started anew, or it was never asked.
_LEAVE_NO_STATE = (Outcome.SKIPPED, Outcome.TIMEOUT, Outcome.CRASH, Outcome.PROTOCOL_ERROR)
_SEARCHES = 3  # Each may cost as much as the run.
_NEAREST_FOR_A_TIMEOUT = 64  # A busy machine is the likelier reason.


def retried(run: Run, names: Iterable[str], session: Session) -> Run:
    """The run, with a `retry` for each of these cases that passes alone. Every outcome stands."""
    results = list(run.results)
    places = {result.case.id: place for place, result in enumerate(results)}
    searches = _SEARCHES
    for name in names:
        result = results[places[name]]
        alone = session.afresh([result.case])
        if alone is None or alone.outcome is not Outcome.PASS:
            continue
        culprit = None
        if searches:
            before = results[: places[name]]
            earlier = [r.case for r in before if r.outcome not in _LEAVE_NO_STATE]
            if result.outcome is Outcome.TIMEOUT:
                earlier = earlier[-_NEAREST_FOR_A_TIMEOUT:]
            culprit = _culprit(result, earlier, session)
            searches = 0 if culprit or len(earlier) > _NEAREST_FOR_A_TIMEOUT else searches - 1
        results[places[name]] = replace(result, retry=Retry(culprit.id if culprit else ""))
    return replace(run, results=results)


def _culprit(failure: Result, earlier: Sequence[Case], session: Session) -> Case | None:
    """It goes back in ever longer steps, and then halves the step that brings the failure back."""

    def fails_after(cases: Sequence[Case]) -> bool:
        again = session.afresh([*cases, failure.case])
        return again is not None and again.outcome is failure.outcome

    end, length = len(earlier), 1
    while end and not fails_after(earlier[max(end - length, 0) : end]):
        end, length = max(end - length, 0), 2 * length
    suspects = earlier[max(end - length, 0) : end]
    while len(suspects) > 1:
        half = len(suspects) // 2
        suspects = suspects[half:] if fails_after(suspects[half:]) else suspects[:half]
    # Once more, since the last half may be untried, and a fault may come and go by itself.
    return suspects[0] if suspects and fails_after(suspects) else None
