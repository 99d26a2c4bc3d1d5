"""What a property is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

from ptconform.ops.interface import Case

Offered = frozenset[str]  # The calls that an adapter answers.
Generator = Callable[[DrawFn, Offered], Case]

# A generator leaves these two to the property.
UNNAMED: dict[str, Any] = {"id": "property/unnamed", "why": ""}


@dataclass(frozen=True)
class Property:
    id: str
    statement: str
    calls: tuple[str, ...]  # Without all of these, it does not apply.
    generator: Generator
    # Each pins one boundary and varies the rest, so that no seed can miss that boundary.
    boundaries: Sequence[Generator] = ()
    cost: int = 1  # An input is so slow that it counts as this many examples.

    def strategies(
        self, offered: Offered, examples: int
    ) -> list[tuple[st.SearchStrategy[Case], int]]:
        """Each strategy with its share of the examples. The boundaries get a third between them."""
        examples = max(1, examples // self.cost)
        share = max(1, examples // 3 // len(self.boundaries)) if self.boundaries else 0
        pinned = list(self.boundaries)[: examples - 1]
        shares = [
            (self.generator, examples - share * len(pinned)),
            *((each, share) for each in pinned),
        ]
        return [(_cases(generator, offered), count) for generator, count in shares]


@st.composite
def _cases(draw: DrawFn, generator: Generator, offered: Offered) -> Case:
    return generator(draw, offered)
