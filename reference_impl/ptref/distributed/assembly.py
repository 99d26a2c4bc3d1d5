"""A whole tensor's bytes in row-major order, put together from its chunks (DIST-CHUNKS)."""

import itertools
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref.distributed.elements import Elements
from ptref.distributed.index import Chunk, WholeTensor
from ptref.distributed.items import Items, naming
from ptref.limits import MIB, past_limit
from ptref.memory import Bytes, Grid, Memory, in_pieces
from ptref.values import views
from ptref.values.views import Numbers

BAND = 4 * MIB  # So much of a tensor is put together at a time.
# A transposed chunk takes a read for each column of each band, so its bands are larger.
_BANDS_AT_ONCE = 8

Box = tuple[Numbers, Numbers]  # Its first element, and its end in each dimension.


class Assembly:
    """The payload of a tensor whose chunks are known to hold each element once."""

    def __init__(self, tensor: WholeTensor, items: Items) -> None:
        self.name, self.shape = tensor.name, tensor.shape
        self.element = np.dtype(f"V{tensor.dtype.size}")
        filled = (chunk for chunk in tensor.chunks if chunk.nbytes)
        self.chunks = sorted(filled, key=operator.attrgetter("offsets"))
        self.is_compressed = any(chunk.place and chunk.place.transforms for chunk in self.chunks)
        self._items = items

    def pieces(self, size: int) -> Iterator[memoryview]:
        """Band by band. A chunk is open from its first element to its last, and is read once."""
        waiting = self.chunks[::-1]
        opened: dict[Chunk, Elements] = {}

        def scale() -> int:
            return 1 if all(each.is_row_major for each in opened.values()) else _BANDS_AT_ONCE

        for first, end in _bands(self.shape, self.element.itemsize, scale):
            band = np.empty(tuple(map(operator.sub, end, first)), self.element)
            last = _last(end)
            for chunk in list(opened):
                self._pour(chunk, opened, (first, end), band)
            while waiting and waiting[-1].offsets <= last:
                if not opened:  # The earlier one is let go, with all that was decompressed.
                    scratch = self._items.folder.scratch()
                chunk = waiting.pop()
                opened[chunk] = self._items.elements(chunk, scratch)
                self._pour(chunk, opened, (first, end), band)
            yield from in_pieces(band.reshape(-1).view(np.uint8).data)

    def read_into(self, buffer: memoryview) -> None:
        for chunk in self.chunks:
            self.place(chunk, buffer)

    def place(self, chunk: Chunk, buffer: memoryview) -> None:
        """Put one chunk where it belongs among all the tensor's bytes."""
        whole = np.ndarray(self.shape, self.element, buffer)
        target = _part(whole, tuple(map(slice, chunk.offsets, chunk.ends)))
        elements = self._items.elements(chunk, self._items.folder.scratch())
        target = target.transpose(elements.transpose_to_storage_order())
        with naming(chunk):
            for first, end in _bands(target.shape, self.element.itemsize):
                box = tuple(map(slice, first, end))
                elements.read(box, _part(target, box))
            elements.finish()

    def _pour(
        self, chunk: Chunk, opened: dict[Chunk, Elements], box: Box, band: NDArray[Any]
    ) -> None:
        """Copy what the chunk has of the band, and close the chunk if that was its end."""
        ends = chunk.ends
        shared = tuple(map(max, box[0], chunk.offsets)), tuple(map(min, box[1], ends))
        with naming(chunk):
            if all(map(operator.lt, *shared)):
                target = _part(band, _slices(shared, box[0]))
                opened[chunk].read(_slices(shared, chunk.offsets), target)
            if _last(ends) <= _last(box[1]):
                opened.pop(chunk).finish()


class WholeMemory(Memory):
    """It reads the chunks that a view touches, each whole and once."""

    __slots__ = ("_boxes", "_lock", "_unread")

    def __init__(self, tensor: WholeTensor, items: Items) -> None:
        assembly = Assembly(tensor, items)
        super().__init__(math.prod(tensor.shape) * tensor.dtype.size, assembly)
        self._lock = items.folder.new_lock()
        self._boxes = np.array([(each.offsets, each.ends) for each in assembly.chunks], np.int64)
        self._unread = np.ones(len(assembly.chunks), np.bool_)

    def fetch(self, start: int, end: int, grid: Grid | None = None) -> Bytes:
        with self._lock:
            if isinstance(assembly := self.payload, Assembly) and start < end:
                if self._data is None:
                    self._data = self._reserve(assembly.name)
                for number in self._touched(assembly, start, end, grid):
                    assembly.place(assembly.chunks[number], self._data.data)
                    self._unread[number] = False
                if not self._unread.any():
                    self.payload = None
            return np.empty(0, np.uint8) if self._data is None else self._data[start:end]

    def _reserve(self, name: str) -> Bytes:
        try:
            return np.zeros(self.size, np.uint8)  # It costs memory only where it is filled.
        except MemoryError:
            problem = f"{name[:200]!r} has {self.size} bytes, more than memory holds"
            raise past_limit("memory", problem) from None

    def _touched(self, assembly: Assembly, start: int, end: int, grid: Grid | None) -> list[int]:
        touched = self._unread.copy()
        for axis, used in enumerate(_ranges(assembly, start, end, grid)):
            firsts, ends = self._boxes[:, 0, axis], self._boxes[:, 1, axis]
            from_here = np.maximum(firsts, used.start)
            touched &= from_here + (used.start - from_here) % used.step < ends.clip(max=used.stop)
        return [int(number) for number in np.flatnonzero(touched)]


def _ranges(assembly: Assembly, start: int, end: int, grid: Grid | None) -> list[range]:
    """For each dimension, the indices that a view uses, or more."""
    shape, size = assembly.shape, assembly.element.itemsize
    first, last = _element(start // size, shape), _element((end - 1) // size, shape)
    if grid and grid[0] == size and start % size == 0:
        moves = [(n, _element(step // size, shape)) for n, step in zip(*grid[1:], strict=True)]
        moves = [(n, move) for n, move in moves if n > 1]
        reached = [at + sum((n - 1) * move[d] for n, move in moves) for d, at in enumerate(first)]
        if tuple(reached) == last:  # No step runs over the end of a row, as no slice's does.
            steps = (math.gcd(*(move[d] for _, move in moves)) or 1 for d in range(len(shape)))
            return [range(a, b + 1, step) for a, b, step in zip(first, last, steps, strict=True)]
    ranges: list[range] = []
    for a, b, length in zip(first, last, shape, strict=True):
        ranges.append(range(a, b + 1) if all(len(r) == 1 for r in ranges) else range(length))
    return ranges


def _element(number: int, shape: Numbers) -> Numbers:
    strides = views.contiguous_strides(shape)
    return tuple(number // step % length for step, length in zip(strides, shape, strict=True))


def _bands(shape: Numbers, size: int, scale: Callable[[], int] = lambda: 1) -> Iterator[Box]:
    """Boxes of at most `scale()` times BAND bytes, which follow each other in row-major order."""
    if not shape:
        yield (), ()
    elif 0 not in shape:
        strides = views.contiguous_strides(shape)
        axis = next(axis for axis, step in enumerate(strides) if step * size <= BAND)
        count, inner = BAND // (strides[axis] * size), shape[axis + 1 :]
        for outer in itertools.product(*map(range, shape[:axis])):
            stop = 0
            while (start := stop) < shape[axis]:
                stop = min(start + count * scale(), shape[axis])
                yield (*outer, start, *(0 for _ in inner)), (*(n + 1 for n in outer), stop, *inner)


def _last(end: Numbers) -> Numbers:
    return tuple(each - 1 for each in end)


def _slices(box: Box, origin: Numbers) -> tuple[slice, ...]:
    return tuple(slice(a - at, b - at) for a, b, at in zip(*box, origin, strict=True))


def _part(array: NDArray[Any], slices: tuple[slice, ...]) -> NDArray[Any]:
    return array[slices] if slices else array  # With no index, numpy would copy a scalar out.
