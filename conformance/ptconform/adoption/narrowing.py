"""The narrowest kind of input that holds a fault, as far as the cases of a run show."""

from collections.abc import Sequence

from ptconform.cases import kinds
from ptconform.catalog.features import core_of
from ptconform.ops.interface import Case
from ptconform.run.results import Result
from ptconform.verdict import Outcome

_FEWEST_SPARED = 3  # So many passes have to show that the fault needs a further kind.
_CONTRAST = 5  # With that kind, cases have to fail so many times as often as without it.


def kind_of(found: Result, results: Sequence[Result]) -> str | None:
    """One kind of the input, or several joined. None if only its whole op would do."""
    case = found.case
    # Failures of another outcome are other faults, and say nothing of this one.
    telling = [r for r in results if r.outcome in (Outcome.PASS, found.outcome)]
    of_op = [result for result in telling if result.case.op == case.op]
    candidates = [kind for kind in kinds.SUMMARIES if _is_of(case, kind)]
    candidates += sorted(case.needs() - core_of([case.op]))
    if not candidates:
        return None
    chosen = [max(candidates, key=lambda kind: _suspicion(_split(of_op, kind)[0]))]
    left_out = _split(telling, chosen[0])[0]
    for kind in (*candidates, case.op):
        narrower, spared = _split(left_out, kind)
        if _is_needed(narrower, spared):
            chosen.append(kind)
            left_out = narrower
    return kinds.JOINT.join(chosen)


def _suspicion(among: Sequence[Result]) -> tuple[float, int]:
    """The share that fails; of equals, the kind with the fewest cases is the narrowest."""
    return _failures(among) / (len(among) + 1), -len(among)


def _is_needed(narrower: Sequence[Result], spared: Sequence[Result]) -> bool:
    if len(spared) - _failures(spared) < _FEWEST_SPARED or not _failures(narrower):
        return False
    return _CONTRAST * _failures(spared) / len(spared) <= _failures(narrower) / len(narrower)


def _failures(results: Sequence[Result]) -> int:
    return sum(result.outcome is not Outcome.PASS for result in results)


def _split(results: Sequence[Result], kind: str) -> tuple[list[Result], list[Result]]:
    """Those of the kind, and the others."""
    within: list[Result] = []
    others: list[Result] = []
    for result in results:
        (within if _is_of(result.case, kind) else others).append(result)
    return within, others


def _is_of(case: Case, kind: str) -> bool:
    return kinds.is_any_of(case, frozenset([kind]))
