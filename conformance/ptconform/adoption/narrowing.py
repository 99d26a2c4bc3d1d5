"""The narrowest kind of input that holds a fault, as far as the cases of a run show."""

from collections.abc import Sequence
from typing import NamedTuple

from ptconform.cases import kinds, listing
from ptconform.cases.demands import needs
from ptconform.catalog.features import core_of
from ptconform.run.results import Result
from ptconform.verdict import Outcome

_FEWEST_SPARED = 3  # So many passes have to show that the fault needs a further kind.
_CONTRAST = 5  # With that kind, cases have to fail so many times as often as without it.


class _Observation(NamedTuple):
    op: str
    kinds: frozenset[str]
    has_failed: bool


def kind_of(found: Result, results: Sequence[Result]) -> str | None:
    """One kind of the input, or several joined. None if only its whole op would do."""
    case = found.case
    # Failures of another outcome are other faults, and say nothing of this one.
    relevant = [_observation(r) for r in results if r.outcome in (Outcome.PASS, found.outcome)]
    of_op = [each for each in relevant if each.op == case.op]
    candidates = list(kinds.named_kinds(case))
    candidates += sorted(needs(case) - core_of([case.op]))
    if not candidates:
        return None
    chosen = [max(candidates, key=lambda kind: _suspicion(_split(of_op, kind)[0]))]
    left_out = _split(relevant, chosen[0])[0]
    for kind in (*candidates, case.op):
        narrower, spared = _split(left_out, kind)
        if _is_needed(narrower, spared):
            chosen.append(kind)
            left_out = narrower
    return kinds.JOINT.join(chosen)


def _suspicion(among: Sequence[_Observation]) -> tuple[float, int]:
    """The share that fails; of equals, the kind with the fewest cases is the narrowest."""
    return _failures(among) / (len(among) + 1), -len(among)


def _is_needed(narrower: Sequence[_Observation], spared: Sequence[_Observation]) -> bool:
    if len(spared) - _failures(spared) < _FEWEST_SPARED or not _failures(narrower):
        return False
    return _CONTRAST * _failures(spared) / len(spared) <= _failures(narrower) / len(narrower)


def _failures(among: Sequence[_Observation]) -> int:
    return sum(each.has_failed for each in among)


def _split(
    among: Sequence[_Observation], kind: str
) -> tuple[list[_Observation], list[_Observation]]:
    """Those of the kind, and the others."""
    return [e for e in among if kind in e.kinds], [e for e in among if kind not in e.kinds]


def _observation(result: Result) -> _Observation:
    """Working out the kinds of all cases would evaluate each script again, for each fault."""
    case = result.case
    named = listed.kinds if (listed := listing.looked_up(case)) else kinds.named_kinds(case)
    return _Observation(case.op, needs(case).union(named), result.outcome is not Outcome.PASS)
