"""Which bytes of a storage a view takes: checking that they exist, and fetching only them."""

import math
import operator
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ptref.errors import FormatError
from ptref.limits import Limits, past_limit
from ptref.memory import Memory

# Sizes are multiplied together, at a cost that grows with the square of their number.
MOST_DIMENSIONS = 256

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
    shape, stride = naturals(shape, "size"), naturals(stride, "stride")
    if len(shape) != len(stride):
        message = f"a tensor has {len(shape)} sizes, but {len(stride)} strides"
        raise FormatError("VIEW-MALFORMED", message)
    count = int(0 not in shape)
    for length in shape:
        if (count := count * length) >= _INT64_LIMIT:
            raise FormatError("VIEW-MALFORMED", "a tensor has 2^63 elements or more")
    return offset, shape, stride


def extent(shape: Sequence[int], stride: Sequence[int]) -> int:
    """How many elements lie from a view's first to its last."""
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
    size, data = dtype.itemsize, None
    # A stride that is never stepped along may be any number.
    steps = [step * size if n > 1 else size for n, step in zip(shape, stride, strict=True)]
    if count := extent(shape, stride):
        data = memory.fetch(offset * size, (offset + count) * size, (size, shape, steps))
    try:
        return np.empty(shape, dtype) if data is None else np.ndarray(shape, dtype, data, 0, steps)
    except ValueError as error:
        raise FormatError("VIEW-ODD", f"numpy cannot hold this tensor: {error}") from None
