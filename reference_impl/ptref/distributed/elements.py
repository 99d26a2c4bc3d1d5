"""The elements of one chunk, read box by box, with its CRC checked on the way (DIST-VIEW)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

from ptref.container import payload
from ptref.container.directory import Entry
from ptref.errors import FormatError
from ptref.memory import PIECE, Memory
from ptref.source import Source
from ptref.values import views
from ptref.values.storage import Storage
from ptref.values.tensor import Tensor

_SHORT = 1 << 13  # Reading so many bytes in vain is cheaper than reading twice.


@dataclass(slots=True)
class Elements:
    """`view` says how they are laid out in its storage, which lies in `source` from `start` on."""

    view: Tensor
    source: Source
    start: int
    entry: Entry | None = None  # Has the CRC that is still to be checked.

    _checked: int = 0  # The CRC covers so many bytes. Reading in order extends it at no cost.
    _crc: int = 0

    @property
    def is_row_major(self) -> bool:
        return self.view.stride == views.contiguous_strides(self.view.shape)

    def transpose_to_storage_order(self) -> list[int]:
        """So that boxes in row-major order are read in order. Gives the dimensions' new order."""
        shape, stride = self.view.shape, self.view.stride
        axes = sorted(range(len(shape)), key=stride.__getitem__, reverse=True)
        shape, stride = (tuple(numbers[axis] for axis in axes) for numbers in (shape, stride))
        self.view = replace(self.view, shape=shape, stride=stride)
        return axes

    def read(self, box: tuple[slice, ...], into: NDArray[Any]) -> None:
        """`into` has the box's shape, and elements of the right size."""
        part = self.view[box]
        self._gather(part.offset, part.stride, into)
        if part.conj or part.neg:
            data = np.ascontiguousarray(into).reshape(-1).view(np.uint8)
            storage = Storage(Memory.holding(data), None, len(data))
            flat = replace(part, storage=storage, offset=0, shape=(into.size,), stride=(1,))
            into[...] = flat.numpy().view(into.dtype).reshape(into.shape)

    def finish(self) -> None:
        """Until this has passed, what was read may be damaged."""
        if self.entry and self.entry.crc:
            rest = self.entry.size - self._checked
            for piece in self.source.pieces(self.start + self._checked, rest):
                self._crc = zlib_ng.crc32(piece, self._crc)
            payload.check_crc(self.entry, self._crc, self.start)
        elif self.source.has_changed():
            raise FormatError("LAZY-SAME", "the file was changed after it was opened")

    def _gather(self, offset: int, stride: views.Numbers, into: NDArray[Any]) -> None:
        size = into.itemsize
        steps = tuple(step * size * (n > 1) for n, step in zip(into.shape, stride, strict=True))
        span = views.extent(into.shape, stride) * size
        dense = tuple(step * (n > 1) for n, step in zip(into.shape, into.strides, strict=True))
        if into.flags.c_contiguous and steps == dense:
            self._read(offset * size, into.reshape(-1).view(np.uint8).data)
        elif span <= max(2 * into.nbytes, _SHORT):
            self._read(offset * size, (data := np.empty(span, np.uint8)).data)
            into[...] = np.ndarray(into.shape, into.dtype, data, 0, steps)
        else:  # Such as some rows of a transpose, which are spread over all of its storage.
            axis = steps.index(max(steps))
            count = max(1, min(PIECE // steps[axis], into.shape[axis] // 2))
            count = count if steps[axis] < _SHORT else 1
            for at in range(0, into.shape[axis], count):
                layer = into[(slice(None),) * axis + (slice(at, at + count),)]
                self._gather(offset + at * stride[axis], stride, layer)

    def _read(self, position: int, buffer: memoryview) -> None:
        crc = self.source.read_into(self.start + position, buffer)
        if position == self._checked:
            self._crc = zlib_ng.crc32_combine(self._crc, crc, len(buffer))
            self._checked += len(buffer)
