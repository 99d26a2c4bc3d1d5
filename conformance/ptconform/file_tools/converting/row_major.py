"""The elements of dense tensors in row-major order, piece by piece, in bounded memory.

A tensor that is its whole storage is copied as it is read. Any other needs its storage at random,
so a large storage is first copied to a temporary file, of which a window at a time is mapped.
"""

import contextlib
import itertools
import math
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptconform.catalog.dtypes import all_dtypes
from ptref import Memory, Storage, Tensor
from ptref.limits import MIB
from ptref.runtime.sources import writing_temporary_file
from ptref.values import views

_LARGEST_IN_MEMORY = 32 * MIB
_BLOCK = _WINDOW = 16 * MIB

_Window = Callable[[int, int], NDArray[np.uint8]]  # A storage's bytes, from a start to an end.


def pieces(tensors: Iterable[Tensor]) -> Iterator[bytes | memoryview]:
    """Little-endian. Neighbours that share a storage share one reading of it."""
    filled = (_without_ones(tensor) for tensor in tensors if math.prod(tensor.shape))
    for memory, neighbours in itertools.groupby(filled, lambda tensor: tensor.storage.memory):
        sharing = list(neighbours)
        if all(map(_is_its_memory, sharing)):
            for _ in sharing:
                yield from memory.pieces()
            continue
        with _random_access(memory) as window:
            for tensor in sharing:
                yield from _gathered(tensor, window)


def size_of(tensor: Tensor) -> int:
    return math.prod(tensor.shape) * all_dtypes()[tensor.dtype].size


def _is_its_memory(tensor: Tensor) -> bool:
    # A stored bool is true for any byte but 0.
    is_resolved = not (tensor.conj or tensor.neg or tensor.dtype == "bool")
    is_whole = size_of(tensor) == tensor.storage.memory.size
    is_row_major = tensor.stride == views.contiguous_strides(tensor.shape)
    return is_whole and is_row_major and is_resolved and sys.byteorder == "little"


def _without_ones(tensor: Tensor) -> Tensor:
    """A dimension of 1 may have any stride, and numpy takes only 64 dimensions."""
    axes = [axis for axis in zip(tensor.shape, tensor.stride, strict=True) if axis[0] != 1]
    shape, stride = zip(*axes or [(1, 1)], strict=True)
    return replace(tensor, shape=shape, stride=stride)


@contextlib.contextmanager
def _random_access(memory: Memory) -> Iterator[_Window]:
    if memory.payload is None or memory.size <= _LARGEST_IN_MEMORY:
        data = memory.peek()
        yield lambda start, end: data[start:end]
        return
    with tempfile.TemporaryFile() as copy:
        for piece in memory.pieces():
            with writing_temporary_file():
                copy.write(piece)
                copy.flush()
        yield lambda start, end: np.memmap(copy, np.uint8, "r", start, end - start)


def _gathered(tensor: Tensor, window: _Window) -> Iterator[memoryview]:
    """In blocks of whole rows, or of parts of a row that is too long."""
    element = all_dtypes()[tensor.dtype]
    if not (count := _BLOCK // size_of(tensor[0])):
        for row in tensor:
            yield from _gathered(row, window)
        return
    for start in range(0, tensor.shape[0], count):
        rows = tensor[start : start + count]
        _fill(block := np.empty(rows.shape, f"u{element.size}"), rows, window)
        units = block.reshape(-1).view(f"u{element.unit}")
        yield units.astype(f"<u{element.unit}", copy=False).view(np.uint8).data


def _fill(block: NDArray[Any], part: Tensor, window: _Window) -> None:
    """A part that spans more than a window is halved where it reaches farthest."""
    if (span := views.extent(part.shape, part.stride) * block.itemsize) <= _WINDOW:
        start = part.storage.start + part.offset * block.itemsize
        storage = Storage(Memory.holding(window(start, start + span)), None, span)
        block[...] = replace(part, storage=storage, offset=0).numpy().view(block.dtype)
        return
    axis = max(range(block.ndim), key=lambda axis: (part.shape[axis] - 1) * part.stride[axis])
    for half in (slice(part.shape[axis] // 2), slice(part.shape[axis] // 2, None)):
        index = (*[slice(None)] * axis, half)
        _fill(block[index], part[index], window)
