"""Which traits set some failing cases apart from the cases that pass."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ptconform.run.causes.traits import Traits

_MOST_TRAITS = 3
_TRAIT_BITS = 7.0  # What it costs to name one, so that a coincidence does not pay.
_BEAM = 3


@dataclass(frozen=True)
class Condition:
    """Traits that some failing cases all have."""

    traits: Traits
    failures: int
    passes: int  # How many cases have them too, and pass.

    @property
    def precision(self) -> float:
        # One pass is granted, so that 2 failures of 2 weigh less than 19 of 20.
        return self.failures / (self.failures + self.passes + 1)

    @property
    def bits(self) -> float:
        """The length of saying which cases fail: the traits, then which of the cases with them."""
        whole = math.lgamma(self.failures + self.passes + 1)
        choices = whole - math.lgamma(self.failures + 1) - math.lgamma(self.passes + 1)
        return _TRAIT_BITS * len(self.traits) + choices / math.log(2)


class Index:
    """For each trait, the cases that have it, as the bits of an integer."""

    def __init__(self, cases: Sequence[Traits]) -> None:
        self.count = len(cases)
        self.all = (1 << len(cases)) - 1
        self._having: dict[str, int] = defaultdict(int)
        for number, traits in enumerate(cases):
            bit = 1 << number
            for trait in traits:
                self._having[trait] |= bit

    def having(self, traits: Iterable[str]) -> int:
        found = self.all
        for trait in traits:
            found &= self._having.get(trait, 0)
        return found

    def share(self, trait: str) -> float:
        return (self._having.get(trait, 0).bit_count() + 1) / (self.count + 2)


def common_condition(shared: Collection[str], failures: int, passing: Index) -> Condition:
    """Of the traits that all these failures have, the few that describe them most briefly."""
    best = Condition(frozenset(), failures, passing.count)
    ordered = sorted(shared)
    while ordered and len(best.traits) < _MOST_TRAITS:
        left = passing.having(best.traits)
        passes, trait = min(((left & passing.having([t])).bit_count(), t) for t in ordered)
        narrower = Condition(best.traits | {trait}, failures, passes)
        if narrower.bits >= best.bits:
            break
        best = narrower
    return best


def split(cases: Sequence[Traits], passing: Index) -> list[list[int]]:
    """The numbers of the cases, in sets that each have a condition. The surest takes its first."""
    if len(cases) == 1:
        return [[0]]
    failing, parts = Index(cases), []
    left = failing.all
    while left:
        numbers = _members(left)
        counts = Counter(trait for number in numbers for trait in cases[number])
        taken = left & failing.having(_surest(sorted(counts), left, failing, passing))
        parts.append(_members(taken))
        left &= ~taken
    return parts


def _members(bits: int) -> list[int]:
    return [number for number, bit in enumerate(reversed(f"{bits:b}")) if bit == "1"]


def _surest(traits: list[str], left: int, failing: Index, passing: Index) -> tuple[str, ...]:
    """A beam search for the condition with many failures and few passes."""
    sets = [(trait, failing.having([trait]), passing.having([trait])) for trait in traits]

    def worth(found: tuple[tuple[str, ...], int, int]) -> float:
        failures = found[1].bit_count()
        return failures**2 / (failures + found[2].bit_count() + 1) * 0.9 ** len(found[0])

    best: tuple[tuple[str, ...], int, int] = ((), left, passing.all)
    beam = [best]
    for _ in range(_MOST_TRAITS):
        narrower = [
            ((*chosen, trait), failed & fails, passed & passes)
            for chosen, failed, passed in beam
            for trait, fails, passes in sets
            if failed & fails and trait not in chosen
        ]
        beam = sorted(narrower, key=worth, reverse=True)[:_BEAM]
        best = max([best, *beam], key=worth)
    return best[0]
