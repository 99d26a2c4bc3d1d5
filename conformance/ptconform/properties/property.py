"""What a property is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from hypothesis import strategies as st

from ptconform.ops.interface import Case

Offered = frozenset[str]  # The calls that an adapter answers.
# A generator leaves these two to the property.
UNNAMED: dict[str, Any] = {"id": "property/unnamed", "why": ""}


@dataclass(frozen=True)
class Property:
    id: str
    calls: tuple[str, ...]  # Without all of these, it does not apply.
    generator: Callable[..., Case]  # It takes a DrawFn, the offered calls, and a boundary's keys.
    # Each pins one boundary and varies the rest, so that no seed can miss that boundary.
    boundaries: Sequence[dict[str, Any]] = ()
    cost: int = 1  # An input is so slow that it counts as this many examples.
    awaits: str | None = None  # The opt-in feature that every input needs.

    @property
    def statement(self) -> str:
        return self.generator.__doc__ or ""

    def strategies(
        self, offered: Offered, examples: int
    ) -> list[tuple[st.SearchStrategy[Case], int]]:
        """Each strategy with its share of the examples. The boundaries get a third between them."""
        examples = max(1, examples // self.cost)
        share = max(1, examples // 3 // len(self.boundaries)) if self.boundaries else 0
        pinned = self.boundaries[: examples - 1]
        cases = st.composite(self.generator)
        rest = (cases(offered), examples - share * len(pinned))
        return [rest, *((cases(offered, **each), share) for each in pinned)]
