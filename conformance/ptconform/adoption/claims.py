"""Which features a run shows to work."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from ptconform.cases.demands import needs, waits_for_large
from ptconform.catalog.features import all_features, core_of
from ptconform.run.gate import is_evidence
from ptconform.run.results import Result
from ptconform.verdict import MADE_THE_CALL, Outcome

# Below all, since a claim with a few known failures still guards the cases that pass.
ENOUGH = Fraction(3, 4)

_UNDECIDED = (Outcome.SKIPPED, Outcome.INCONCLUSIVE)
_GOOD = (Outcome.PASS, Outcome.WARNING)


def proposed(
    results: Sequence[Result], held: frozenset[str], disclaimed: frozenset[str]
) -> frozenset[str]:
    """The held claims, and each feature that passes enough of the cases that claiming it brings."""
    ops = {r.case.op for r in results if is_evidence(r) and needs(r.case) <= core_of([r.case.op])}
    certain = held | (core_of(ops) - disclaimed)
    candidates = {name for name, feature in all_features().items() if feature.op in certain}
    candidates -= certain | disclaimed | _costly(results, certain) | passed_over(results)
    if any(result.verdict.cause == MADE_THE_CALL for result in results):
        candidates.discard("tensors.inert")  # One way to run code is enough.
    decided = [(needs(r.case), r) for r in results if r.outcome not in _UNDECIDED]
    # Refusing everything passes every case of a bad file, so it must take a good one if any exists.
    to_accept = {name for r in results if r.case.expect == "accept" for name in needs(r.case)}
    while candidates:
        allowed = certain | candidates
        decided = [(needs, result) for needs, result in decided if needs <= allowed]
        rates = _pass_rates(decided, to_accept)
        # Only the worst go, since they may be why the cases of another feature fail.
        worst = min(rates.get(name, 0) for name in candidates)
        if worst >= ENOUGH:
            break
        candidates = {name for name in candidates if rates.get(name, 0) > worst}
    return certain | candidates


def passed_over(results: Sequence[Result]) -> set[str]:
    """The features whose files load, but too seldom with their data: as tensors, or in a graph."""
    delivered = Counter(name for result in results for name in result.verdict.delivered)
    left_out = Counter(name for result in results for name in result.verdict.passed_over)
    graphs = [needs(r.case) for r in results if r.case.op == "read_value" and is_evidence(r)]
    seldom = {n for n in left_out if Fraction(delivered[n], delivered[n] + left_out[n]) < ENOUGH}
    return seldom.difference(*graphs)


def _costly(results: Sequence[Result], claims: frozenset[str]) -> set[str]:
    """Claims that would bring in files of gigabytes, which some loaders read into memory."""
    waiting = [result.case for result in results if waits_for_large(result.case, claims)]
    return {
        name
        for case in waiting
        for name in needs(case)
        if not waits_for_large(case, claims | {name})
    }


def _pass_rates(
    decided: list[tuple[frozenset[str], Result]], to_accept: set[str]
) -> dict[str, Fraction]:
    tried: Counter[str] = Counter()
    passed: Counter[str] = Counter()
    accepted: set[str] = set()
    for needed, result in decided:
        counted = needed - to_accept if result.verdict.by_refusal else needed
        tried.update(counted)
        if result.outcome in _GOOD:
            passed.update(counted)
            accepted |= needed if result.case.expect == "accept" else set()
    return {
        name: Fraction(passed[name], tried[name]) for name in tried.keys() - (to_accept - accepted)
    }
