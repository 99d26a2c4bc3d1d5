"""Generated tensors and records of real sizes. Each shrinks to about the least that fails."""

import math

from hypothesis.strategies import DrawFn

from ptconform.catalog.dtypes import all_dtypes
from ptconform.properties import lines
from ptconform.properties.values import chance, pick, some

PINNED_POWERS = (12, 16, 20)  # 4 KiB, 64 KiB and 1 MiB.
MOST_READ = 5 << 20
MOST_SAVED = 9 << 17  # A request has 8 MiB, for the hex of a storage and of two views of it.

MOST_IN_BULK = 1 << 25
BULK_POWERS = (4, 12, 16, 20, *sorted((23, 24) * 8))  # The small ones are there to shrink to.
# The first few are there to shrink to. The last two are slow, and so are rare.
_POWERS = (0, 4, 8, 10, *sorted((*range(12, 21), 16, 17) * 3), 21, 22)
_STEPS = 64  # Between two powers.
_TAILS = (0, 1, 1, -1, 3, 7, 31)
_LENGTHS = (2, 3, 1, 5, 7, 16, 17, 32, 33, 64, 65, 128, 255, 257)  # Around the widths of tiles.
_SEEDS = 1000


def _byte_count(draw: DrawFn, most: int, power: int | None = None) -> int:
    """A power of two, or between two. Lowering the power keeps the rest, so it shrinks well."""
    if power is not None:
        return 1 << power
    least = 1 << pick(draw, [each for each in _POWERS if 1 << each <= most])
    step = pick(draw, range(_STEPS)) if chance(draw, 2) else 0
    return min(most, least + least * step // _STEPS)


def record_length(draw: DrawFn) -> int:
    return _byte_count(draw, MOST_SAVED) + pick(draw, _TAILS)


def _shape(draw: DrawFn, count: int) -> tuple[int, ...]:
    """Of so many elements, or a few percent more."""
    lengths: list[int] = []
    for _ in some(draw, 4):
        if math.prod(lengths) * (short := pick(draw, _LENGTHS)) <= max(16, count // 16):
            lengths.append(short)
    long = -(-count // math.prod(lengths))
    lengths.insert(len(lengths) - pick(draw, range(len(lengths) + 1)), long)
    return tuple(lengths)


def view(draw: DrawFn, dtype: str, most: int, power: int | None = None) -> tuple[str, str]:
    """A flat tensor of at most about so many bytes, and what follows it to make a view."""
    width = all_dtypes()[dtype].size
    count = max(1, _byte_count(draw, most, power) // width + pick(draw, _TAILS))
    made = lines.sliced(draw, _shape(draw, count), most // width)
    seed = pick(draw, range(_SEEDS))
    return f"noise({made.count}, dtype=torch.{dtype}{f', seed={seed}' * bool(seed)})", made.text


def tensor(draw: DrawFn, dtype: str) -> str:
    """One that a reader or a writer can be given beside small ones."""
    return "".join(view(draw, dtype, MOST_SAVED))
