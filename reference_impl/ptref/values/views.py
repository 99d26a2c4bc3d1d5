"""Which bytes of a storage a view takes: checking that they exist, and fetching only them."""

import math
import operator
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ptref.errors import FormatError
from ptref.limits import Limits, past_limit
from ptref.values.memory import BLOCK, Memory

# Sizes are multiplied together, at a cost that grows with the square of their number.
MOST_DIMENSIONS = 256

_FEW_SHAPES = 256  # A model has thousands of tensors, and no more shapes than this.
_BYTES_PER_ELEMENT = 32  # Work on an element takes as long as reading so many.
_PART_MEMORY, _DIMENSION_MEMORY = 512, 64
_INT64_LIMIT = 1 << 63

Numbers = tuple[int, ...]


class View(Protocol):
    shape: tuple[int, ...]
    stride: tuple[int, ...]


def contiguous_strides(shape: Sequence[int]) -> Numbers:
    strides, step = [], 1
    for length in shape[::-1]:
        strides.append(step)
        step *= length or 1
    return tuple(strides[::-1])


def naturals(numbers: Any, what: str) -> tuple[int, ...]:
    if isinstance(numbers, (tuple, list)):
        if len(numbers) > MOST_DIMENSIONS:
            problem = f"a tensor has {len(numbers)} dimensions, past the limit of {MOST_DIMENSIONS}"
            raise past_limit("dimensions", problem)
        for number in numbers:
            if type(number) is not int or not 0 <= number < _INT64_LIMIT:
                break
        else:
            return tuple(numbers)
    raise FormatError("VIEW-MALFORMED", f"a tensor's {what} must be of integers from 0 to 2^63 - 1")


def checked(offset: Any, shape: Any, stride: Any) -> tuple[int, Numbers, Numbers]:
    if type(offset) is not int or not 0 <= offset < _INT64_LIMIT:
        naturals((offset,), "offset")
    shape, stride = _paired(naturals(shape, "size"), naturals(stride, "stride"))
    return offset, shape, stride


@lru_cache(maxsize=_FEW_SHAPES)
def _paired(shape: Numbers, stride: Numbers) -> tuple[Numbers, Numbers]:
    if len(shape) != len(stride):
        message = f"a tensor has {len(shape)} sizes, but {len(stride)} strides"
        raise FormatError("VIEW-MALFORMED", message)
    count = int(0 not in shape)
    for length in shape:
        if (count := count * length) >= _INT64_LIMIT:
            raise FormatError("VIEW-MALFORMED", "a tensor has 2^63 elements or more")
    return shape, stride


def extent(shape: Sequence[int], stride: Sequence[int]) -> int:
    """How many elements lie from a view's first to its last."""
    return _extent(tuple(shape), tuple(stride))


@lru_cache(maxsize=_FEW_SHAPES)
def _extent(shape: Numbers, stride: Numbers) -> int:
    return 0 if 0 in shape else 1 + sum(map(operator.mul, shape, stride)) - sum(stride)


def check_bounds(offset: int, shape: Sequence[int], stride: Sequence[int], available: int) -> None:
    needed = extent(shape, stride)
    if needed and offset + needed > available:  # An empty view is anywhere (VIEW-EMPTY).
        message = f"a view needs {offset + needed} elements, but its storage has {available}"
        raise FormatError("VIEW-BOUNDS", message)


def check_repeats(limits: Limits, *views: View) -> None:
    """Before work on every element, of which small strides can make any number out of a few."""
    count = sum(math.prod(max(length, 1) for length in view.shape) for view in views)
    spanned = sum(min(extent(view.shape, view.stride), math.prod(view.shape)) for view in views)
    limits.spend("repeats", max(0, count - 2 * spanned), "the elements that its views repeat")
    # Any number of tensors can share these.
    limits.spend_data(_BYTES_PER_ELEMENT * count, "the bytes that its tensors go through")


def check_parts(limits: Limits, count: int, rank: int) -> None:
    """Before making so many tensors out of one."""
    memory = count * (_PART_MEMORY + rank * _DIMENSION_MEMORY)
    limits.spend("memory", memory, "the bytes that its tensors' parts take in memory")


def fetch(
    memory: Memory, dtype: np.dtype[Any], offset: int, shape: Sequence[int], stride: Sequence[int]
) -> NDArray[Any]:
    """The view as an array that shares the memory (VIEW-OFFSET, VIEW-STRIDES)."""
    size = dtype.itemsize
    length, steps = _in_bytes(tuple(shape), tuple(stride), size)
    start, data = offset * size, None
    if length:
        runs = _runs(start, length, shape, steps, size) if length > BLOCK else None
        data = memory.fetch(start, start + length, runs)
    try:
        return np.empty(shape, dtype) if data is None else np.ndarray(shape, dtype, data, 0, steps)
    except ValueError as error:
        raise FormatError("VIEW-ODD", f"numpy cannot hold this tensor: {error}") from None


@lru_cache(maxsize=_FEW_SHAPES)
def _in_bytes(shape: Numbers, stride: Numbers, size: int) -> tuple[int, Numbers]:
    """The extent and the strides. A stride that is never stepped along may be any number."""
    steps = (step * size if n > 1 else size for n, step in zip(shape, stride, strict=True))
    return _extent(shape, stride) * size, tuple(steps)


def _runs(
    start: int, length: int, shape: Sequence[int], steps: Sequence[int], run: int
) -> tuple[NDArray[np.int64], int] | None:
    """The starts and the length of a view's runs, if whole blocks lie unused between them."""
    outer = []
    for step, count in sorted(zip(steps, shape, strict=True)):
        if count > 1 and step > run + BLOCK:
            outer.append((step, count))
        else:
            run += (count - 1) * step
    if not outer or math.prod(count for _, count in outer) * (run + BLOCK) >= length:
        return None
    starts = np.array([start], np.int64)
    for step, count in outer:
        starts = np.add.outer(np.arange(count) * step, starts).ravel()
    return np.sort(starts), run
