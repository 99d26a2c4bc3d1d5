"""Which items of a container people are shown: all that lead to a tensor, and some of the rest."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from ptconform.values.parts import PLAIN

Item = tuple[Any, Any]  # A key and a value.
# The lines that a value's items may take, once something above it was too large.
LineBudget = int | None
Shown = tuple[Item, LineBudget]

_PLAIN_ITEMS = 20
_MANY_VALUES = 1000
_LINES_OF_THE_ROOT, _LINES_OF_A_PART = 24, 6


class Abridger:
    """`leading` has the ids of the tensors, and of the containers that lead to them."""

    def __init__(self, leading: Collection[int], items_of: Callable[[Any], Iterable[Item]]) -> None:
        self._leading = leading
        self._items_of = items_of

    def shown(self, container: Any, lines: LineBudget, depth: int) -> Iterator[Shown]:
        if lines is None and self._are_many(self._others(container)):
            lines = _LINES_OF_A_PART if depth else _LINES_OF_THE_ROOT
        return self._of_few(container) if lines is None else self._of_many(container, lines)

    def _of_few(self, container: Any) -> Iterator[Shown]:
        plain = 0
        for item in self._items_of(container):
            plain += (is_plain := type(item[1]) in PLAIN)
            if plain <= _PLAIN_ITEMS or not is_plain:
                yield item, None

    def _of_many(self, container: Any, lines: int) -> Iterator[Shown]:
        """The first of the others get a line each, and share the lines that are left."""
        first = list(islice(self._others(container), min(lines, _PLAIN_ITEMS)))
        share = (lines - len(first)) // max(1, sum(type(each) not in PLAIN for each in first))
        items, left = self._items_of(container), len(first)
        for item in items if id(container) in self._leading else islice(items, left):
            if id(item[1]) in self._leading:
                yield item, None
            elif (left := left - 1) >= 0:
                yield item, min(share, _LINES_OF_A_PART)

    def _others(self, container: Any) -> Iterator[Any]:
        return (each for _, each in self._items_of(container) if id(each) not in self._leading)

    def _are_many(self, values: Iterator[Any]) -> bool:
        met = list(islice(values, _MANY_VALUES + 1))
        for each in met:  # It grows on the way.
            if len(met) > _MANY_VALUES:
                return True
            if type(each) not in PLAIN:
                met += islice(self._others(each), _MANY_VALUES)
        return False
