"""Reading only the blocks of a storage that a view touches, each once, on any thread (LAZY-VIEW).

The buffer of a large storage is address space, which costs memory only where it has been filled.
"""

import math
import mmap
import sys
import threading
from collections.abc import Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ptref.container.payload import Record
from ptref.errors import FormatError
from ptref.memory import Bytes, Grid, Memory, Payload
from ptref.runtime.parts import PartReader
from ptref.source import Stretch

BLOCK = 1 << 12

_READ_WHOLE = 1 << 16
_HUGE = 1 << 22
_MAP_NORESERVE = 0x4000 if sys.platform == "linux" else 0  # It may be larger than memory.

_Offsets = NDArray[np.int64]


class LazyMemory(Memory):
    __slots__ = ("_damage", "_filled", "_lock", "_parts")

    def __init__(self, size: int, payload: Payload | None = None, swap: int = 1) -> None:
        super().__init__(size, payload, swap)
        self._lock = threading.Lock()
        self._filled: NDArray[np.bool_] | None = None  # For each block.
        self._parts: PartReader | None = None
        self._damage: tuple[str, int | None] | None = None

    def fetch(self, start: int, end: int, grid: Grid | None = None) -> Bytes:
        with self._lock:
            payload = self.payload
            if not payload or self.size <= _READ_WHOLE or payload.is_compressed:
                return super().fetch(start, end)
            starts, length = _runs(start, end, grid)
            if self._data is None and length == self.size:
                return super().fetch(start, end)
            if self._data is None and not self._reserve():
                # Under a limit on address space. Read-only, since no other view would see a write.
                copy = self._read_part(payload, start, np.empty(end - start, np.uint8))
                copy.flags.writeable = False
                return copy
            return self._fill(payload, starts, length)[start:end]

    def _allocate(self) -> Bytes:
        """numpy would ask for huge pages, which a virtual machine can be slow to find."""
        pages = _mapped(self.size) if self.size >= _HUGE else None
        return super()._allocate() if pages is None else pages

    def _reserve(self) -> bool:
        if (pages := _mapped(self.size, _MAP_NORESERVE)) is None:
            return False
        self._data = pages
        self._filled = np.zeros(-(-self.size // BLOCK), np.bool_)
        return True

    def _fill(self, payload: Payload, starts: _Offsets, length: int) -> Bytes:
        data, filled = self._data, self._filled
        assert data is not None
        assert filled is not None
        self._check_undamaged()  # The damage may be in a block that was read earlier.
        for first, last in _missing(filled, starts // BLOCK, -(-(starts + length) // BLOCK)):
            self._read_part(payload, first * BLOCK, data[first * BLOCK : last * BLOCK])
            filled[first:last] = True
        if filled[0] and filled[-1] and filled.all():
            self.payload = self._filled = self._parts = None
        return data

    def _read_part(self, payload: Payload, start: int, into: Bytes) -> Bytes:
        self._check_undamaged()
        try:
            if isinstance(payload, Stretch):
                payload.source.read_into(payload.offset + start, into.data)
            elif isinstance(payload, Record):
                self._parts = self._parts or PartReader(payload.source, payload.entry)
                self._parts.read_into(start, into.data)
        except FormatError as error:
            self._note(payload, error)
            raise
        _check_unchanged(payload)
        return self._in_own_order(into)

    def _read_whole(self, payload: Payload) -> Bytes:
        try:
            data = super()._read_whole(payload)
        except FormatError as error:
            self._note(payload, error)
            raise
        _check_whole(payload)
        return data

    def _read_pieces(self, payload: Payload) -> Iterator[bytes | memoryview]:
        try:
            yield from super()._read_pieces(payload)
        except FormatError as error:
            self._note(payload, error)
            raise
        _check_whole(payload)

    def _note(self, payload: Payload, error: FormatError) -> None:
        _check_unchanged(payload)  # A changed file is the real cause of any other refusal.
        if error.rule == "ZIP-CRC-CHECK":  # A small part could not show that by itself.
            self._damage = (error.message, error.offset)

    def _check_undamaged(self) -> None:
        if self._damage:
            raise FormatError("ZIP-CRC-CHECK", *self._damage)


def _mapped(size: int, flags: int = 0) -> Bytes | None:
    """New pages, or None if the system has no room for them."""
    try:
        if sys.platform == "win32":
            space = mmap.mmap(-1, size)
        else:  # The default is shared, so that a forked worker's writes would show here.
            space = mmap.mmap(-1, size, mmap.MAP_PRIVATE | flags)
    except (OSError, OverflowError):
        return None
    return np.frombuffer(space, np.uint8)


def _check_whole(payload: Payload) -> None:
    """A CRC that matches shows a record to be as it was, whatever has happened to the file."""
    if not (isinstance(payload, Record) and payload.entry.crc):
        _check_unchanged(payload)


def _check_unchanged(payload: Payload) -> None:
    if cast(Record | Stretch, payload).source.has_changed():
        message = "the file was changed after it was opened; load it again, or with lazy=False"
        raise FormatError("LAZY-SAME", message)


def _runs(start: int, end: int, grid: Grid | None) -> tuple[_Offsets, int]:
    """The starts and the length of a view's runs: just one, unless whole blocks lie unused."""
    starts, outer = np.array([start], np.int64), []
    run, shape, steps = grid or (end - start, (), ())
    for step, count in sorted(zip(steps, shape, strict=True)):
        if count > 1 and step > run + BLOCK:
            outer.append((step, count))
        else:
            run += (count - 1) * step
    if math.prod(count for _, count in outer) * (run + BLOCK) >= end - start:
        return starts, end - start
    for step, count in outer:
        starts = np.add.outer(np.arange(count) * step, starts).ravel()
    return np.sort(starts), run


def _missing(
    filled: NDArray[np.bool_], firsts: _Offsets, lasts: _Offsets
) -> Iterator[tuple[int, int]]:
    """The stretches of unfilled blocks within these ranges, which are in order."""
    apart = np.flatnonzero(firsts[1:] > lasts[:-1])
    for first, last in zip(firsts[np.r_[0, apart + 1]], lasts[np.r_[apart, -1]], strict=True):
        edges = np.flatnonzero(np.diff(filled[first:last], prepend=True, append=True)) + first
        yield from zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True)
