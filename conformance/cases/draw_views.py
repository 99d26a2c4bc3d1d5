"""Writes checkpoint-drawn-views.yaml: python conformance/cases/draw_views.py

A copying kernel is chosen by a view's rank, lengths and strides together, in ways that no table of
factors foresees. So these views are drawn: a dense tensor is cut in some dimensions, and permuted.
Each case has its own seed, so a case that is added leaves the others as they are.
"""

import math
import random
import textwrap
from pathlib import Path
from typing import NamedTuple

from ptconform.files.atomic import replace_file

_FILE = Path(__file__).with_name("checkpoint-drawn-views.yaml")
_DTYPES = ("float32", "float16", "uint8", "int64")
_VIEWS_OF_A_CASE = 60
_RANKS = (2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5)
# Counts of channels, and lengths at and beside the widths of vectors and tiles.
_LENGTHS = (1, 2, 2, 2, 3, 3, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 64, 65, 67, 70, 130, 259)
_FEWEST_ELEMENTS, _MOST_ELEMENTS = (100, 1000, 8000), 16_000
_MOST_STORED = 24_000
_TRIES = 500
# What comes before a dimension's first element, its step, and what follows its last.
_CUTS = (*[(0, 1, 0)] * 9, (0, 1, 1), (0, 1, 1), (1, 1, 0), (2, 1, 3), (0, 2, 0))


class Domain(NamedTuple):
    ranks: tuple[int, ...]
    cuts: tuple[tuple[int, int, int], ...]


# A loader that refuses high ranks or repeated elements is still tested by the set without them.
_SETS = {"a": Domain((*_RANKS, 6, 7, 8, 9), (*_CUTS, (0, 0, 0))), "b": Domain(_RANKS, _CUTS)}

_HEAD = """\
# Written by draw_views.py. A tensor's name tells its shape, its strides and its offset.
since: 0.2.0

parts:
  - &why A kernel for some ranks, lengths and strides must not take a view that differs in one.
  - &value >-
    rows = $rows;
    {name: noise(n, dtype=torch.$dtype, seed=n).as_strided(*view) for name, n, view in rows}
  - &drawn
"""
_TAIL = """
tensors:
  - id: tensor/drawn/views-of-$dtype-$set
    for: *drawn
    rules: [VIEW-STRIDES]
    why: *why
    value: *value

write_value:
  - id: save/drawn/views-of-$dtype-$set
    for: *drawn
    rules: [SAVE-VALUE]
    why: *why
    value: *value
"""


class View(NamedTuple):
    stored: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int

    def row(self) -> str:
        shape, strides = ("x".join(map(str, each)) for each in (self.shape, self.strides))
        name = f"{shape}_by_{strides}_at_{self.offset}"
        return f'("{name}", {self.stored}, ({self.shape}, {self.strides}, {self.offset}))'


def _order(draw: random.Random, rank: int) -> list[int]:
    """As it is, transposed, with the channels first or last, or in any order."""
    *outer, row, column = axes = list(range(rank))
    usual = (axes, [*outer, column, row], [column, *outer, row], [*axes[1:], 0])
    return draw.choice([*usual, usual[1], *[draw.sample(axes, rank)] * 3])


def _view(draw: random.Random, rank: int, domain: Domain) -> View:
    shape = [draw.choice(_LENGTHS[: 8 if rank > 5 else None]) for _ in range(rank)]
    strides, offset, stored = [0] * rank, 0, 1
    for axis in reversed(range(rank)):
        before, step, after = draw.choice(domain.cuts)
        strides[axis], offset = step * stored, offset + before * stored
        stored *= before + (shape[axis] - 1) * step + 1 + after
    order = _order(draw, rank)
    return View(stored, tuple(shape[a] for a in order), tuple(strides[a] for a in order), offset)


def _fitting_view(draw: random.Random, domain: Domain) -> View:
    """Some ranks can hardly have some sizes, so both are drawn anew after a while."""
    while True:
        rank, fewest = draw.choice(domain.ranks), draw.choice(_FEWEST_ELEMENTS)
        most = min(8 * fewest, _MOST_ELEMENTS)
        for view in (_view(draw, rank, domain) for _ in range(_TRIES)):
            if fewest <= math.prod(view.shape) <= most and view.stored <= _MOST_STORED:
                return view


def _case(dtype: str, name: str) -> str:
    draw = random.Random(f"{dtype} {name}")
    # A request to a writer has room for only half as many of the widest.
    count = _VIEWS_OF_A_CASE // (2 if dtype == "int64" else 1)
    rows = ",\n".join(_fitting_view(draw, _SETS[name]).row() for _ in range(count))
    head = f"    - dtype: {dtype}\n      set: {name}\n      rows: >-\n"
    return head + textwrap.indent(f"[{rows}]\n", " " * 8)


def main() -> None:
    cases = "".join(_case(dtype, name) for name in _SETS for dtype in _DTYPES)
    replace_file(_FILE, (_HEAD + cases + _TAIL).encode())


if __name__ == "__main__":
    main()
