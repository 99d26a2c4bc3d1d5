"""The elements of dense tensors in row-major order, piece by piece, in bounded memory.

A tensor that is its whole storage is copied as it is read. Any other needs its storage at random,
so a large storage is first copied to a temporary file, of which a window at a time is mapped.
"""

import contextlib
import itertools
import math
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref import Memory, Storage, Tensor
from ptref.limits import MIB
from ptref.runtime.sources import writing_temporary_file
from ptref.values import dtypes, views

_LARGEST_IN_MEMORY = 32 * MIB
_BLOCK = _WINDOW = 16 * MIB

_Window = Callable[[int, int], NDArray[np.uint8]]  # A storage's bytes, from a start to an end.


def pieces(tensors: Iterable[Tensor]) -> Iterator[bytes | memoryview]:
    """Little-endian. Neighbours that share a storage share one reading of it."""
    filled = (tensor for tensor in tensors if math.prod(tensor.shape))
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
    return math.prod(tensor.shape) * dtypes.BY_NAME[tensor.dtype].size


def _is_its_memory(tensor: Tensor) -> bool:
    shape, stride = _without_ones(tensor)
    is_whole = size_of(tensor) == tensor.storage.memory.size
    is_as_stored = sys.byteorder == "little" and not _needs_resolving(tensor)
    return is_whole and stride == views.contiguous_strides(shape) and is_as_stored


def _needs_resolving(tensor: Tensor) -> bool:
    """A stored bool is true for any byte but 0."""
    return tensor.conj or tensor.neg or tensor.dtype == "bool"


def _without_ones(tensor: Tensor) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The shape and strides. A dimension of 1 may have any stride, and numpy takes only 64."""
    axes = [axis for axis in zip(tensor.shape, tensor.stride, strict=True) if axis[0] != 1]
    shape, stride = zip(*axes or [(1, 1)], strict=True)
    return shape, stride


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
    element = dtypes.BY_NAME[tensor.dtype]
    size = element.size
    shape, stride = _without_ones(tensor)
    steps = [step * size for step in stride]
    first = tensor.storage.start + tensor.offset * size
    for start, block_shape in _blocks(first, shape, steps, _BLOCK // size):
        block = np.empty(block_shape, f"u{size}")
        _fill(block, start, steps[-block.ndim :], window)
        data = block.reshape(-1).view(np.uint8)
        if _needs_resolving(tensor):
            storage = Storage(Memory.holding(data), None, len(data))
            flat = replace(tensor, storage=storage, offset=0, shape=(block.size,), stride=(1,))
            data = flat.numpy().view(np.uint8)
        units = data.view(f"u{element.unit}")
        yield units.astype(f"<u{element.unit}", copy=False).view(np.uint8).data


def _blocks(
    start: int, shape: Sequence[int], steps: Sequence[int], most: int
) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The starts and shapes of consecutive parts, each of at most so many elements."""
    if rows := most // math.prod(shape[1:]):
        for row in range(0, shape[0], rows):
            yield start + row * steps[0], (min(rows, shape[0] - row), *shape[1:])
    else:
        for row in range(shape[0]):
            yield from _blocks(start + row * steps[0], shape[1:], steps[1:], most)


def _fill(block: NDArray[Any], start: int, steps: Sequence[int], window: _Window) -> None:
    """A part that spans more than a window is halved where it reaches farthest."""
    reaches = [(length - 1) * step for length, step in zip(block.shape, steps, strict=True)]
    if (span := sum(reaches) + block.itemsize) <= _WINDOW:
        block[...] = np.ndarray(block.shape, block.dtype, window(start, start + span), 0, steps)
        return
    axis = reaches.index(max(reaches))
    middle = block.shape[axis] // 2
    before, after = np.split(block, [middle], axis)
    _fill(before, start, steps, window)
    _fill(after, start + middle * steps[axis], steps, window)
