"""Which values of the factors set the failing combinations apart from those that pass."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations

from ptconform.run.gate import Gate
from ptconform.verdict import Outcome

Conditions = tuple[tuple[str, str], ...]  # Factors, each with a value.

_MOST_FACTORS = 3
_FEWEST_CASES = 3  # Any two cases have something in common by chance.


def in_words(factors: Mapping[str, str] | None) -> str:
    return ", ".join(f"{factor}={value}" for factor, value in (factors or {}).items())


def failing_conditions(gate: Gate) -> Iterator[str]:
    """One line for each set of values with which cases fail and none passes, the widest first."""
    graded = [each for each in gate.graded if each.result.case.factors]
    failing = [g for g in graded if g.fails_gate and g.result.outcome is not Outcome.PASS]
    for op in dict.fromkeys(each.result.case.op for each in failing):
        passing = (g.result.case for g in graded if g.result.outcome is Outcome.PASS)
        harmless = {part for case in passing if case.op == op for part in _parts(case.factors)}
        if not harmless:
            continue
        left = [_parts(g.result.case.factors) for g in failing if g.result.case.op == op]
        while counts := Counter(part for parts in left for part in parts if part not in harmless):
            widest = max(counts, key=lambda part: (counts[part], -len(part)))
            if counts[widest] < _FEWEST_CASES:
                break
            shared = in_words(dict(widest))
            yield f"{counts[widest]} failing cases of {op} have {shared}; no such case passes."
            left = [parts for parts in left if widest not in parts]


def _parts(factors: Mapping[str, str] | None) -> list[Conditions]:
    cells = list((factors or {}).items())
    return [part for count in range(_MOST_FACTORS) for part in combinations(cells, count + 1)]
