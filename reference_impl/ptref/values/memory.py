"""The bytes of a storage, read from the file when they are first needed, and only once.

Every view of a storage is a view of one buffer. The buffer of a large storage is address space
that costs memory only where it has been filled, block by block (LAZY-VIEW).
"""

import threading
from collections.abc import Iterable, Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ptref import pages
from ptref.container.copying import in_pieces
from ptref.errors import FormatError
from ptref.limits import past_limit

BLOCK = 1 << 12

_READ_WHOLE = 1 << 16
_HUGE = 1 << 22
_BYTE = np.dtype(np.uint8)

Bytes = NDArray[np.uint8]


class Payload(Protocol):
    """Where a storage's bytes are."""

    @property
    def divisible(self) -> bool:
        """Whether a part can be read without the rest."""

    def pieces(self, size: int) -> Iterator[bytes]:
        """All its `size` bytes, bit by bit."""

    def read_into(self, start: int, buffer: memoryview) -> None: ...


class Memory:
    """`size` bytes in the machine's byte order. The file has each `swap` of them reversed."""

    __slots__ = ("__weakref__", "_buffer", "_filled", "_lock", "_swap", "payload", "size")

    def __init__(self, size: int, payload: Payload | None = None, swap: int = 1) -> None:
        self.size = size
        self.payload = payload  # None once all is read, so that the file can close.
        self._swap = swap
        self._buffer: Bytes | None = None
        self._filled: NDArray[np.bool_] | None = None
        self._lock = threading.Lock()

    @classmethod
    def holding(cls, data: Bytes) -> "Memory":
        memory = cls(len(data))
        memory._buffer = data
        return memory

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, or another process, cannot share the open file."""
        return Memory.holding, (self.peek(),)

    def peek(self) -> Bytes:
        """All the bytes, without keeping any that are not kept already."""
        payload = self.payload
        if self._buffer is None and payload:
            return self._read_whole(payload)
        return self.fetch(0, self.size)

    def pieces(self) -> Iterable[bytes | memoryview]:
        """The same, bit by bit, so that a storage of any size can be copied in little memory."""
        payload = self.payload
        if self._buffer is not None or not payload:
            return in_pieces(
                (self.peek() if payload or self._buffer is None else self._buffer).data
            )
        pieces = payload.pieces(self.size)
        return pieces if self._swap == 1 else _swapped(pieces, self._swap)

    def fetch(
        self, start: int, end: int, runs: tuple[NDArray[np.int64], int] | None = None
    ) -> Bytes:
        """The bytes from `start` to `end`. Given the starts and the length of runs, only those."""
        with self._lock:
            payload = self.payload
            if payload and self._buffer is None:
                is_whole = self.size <= _READ_WHOLE or (start, end, runs) == (0, self.size, None)
                if is_whole or not payload.divisible:
                    self._buffer = self._read_whole(payload)
                    self.payload = None
                elif not self._reserve():
                    return self._private_copy(payload, start, end)
            if self.payload:
                self._fill(self.payload, *(runs or (np.array([start]), end - start)))
            assert self._buffer is not None
            return self._buffer if end - start == self.size else self._buffer[start:end]

    def _reserve(self) -> bool:
        if not (space := pages.mapped(self.size, sparse=True)):
            return False
        self._buffer = np.frombuffer(space, np.uint8)
        self._filled = np.zeros(-(-self.size // BLOCK), np.bool_)
        return True

    def _private_copy(self, payload: Payload, start: int, end: int) -> Bytes:
        """Under a limit on address space. Read-only, since no other view would see a write."""
        copy = self._read(payload, start, np.empty(end - start, np.uint8))
        copy.flags.writeable = False
        return copy

    def _fill(self, payload: Payload, starts: NDArray[np.int64], length: int) -> None:
        assert self._buffer is not None
        assert self._filled is not None
        for first, last in _missing(self._filled, starts // BLOCK, -(-(starts + length) // BLOCK)):
            try:
                self._read(payload, first * BLOCK, self._buffer[first * BLOCK : last * BLOCK])
            except FormatError as error:
                if error.rule == "ZIP-CRC-CHECK":  # The damage may be in a block read earlier.
                    self._filled[:] = False
                raise
            self._filled[first:last] = True
        if self._filled[0] and self._filled[-1] and self._filled.all():
            self.payload = self._filled = None

    def _read_whole(self, payload: Payload) -> Bytes:
        try:
            buffer = _allocated(self.size)
        except MemoryError:
            if payload.divisible:  # The bytes are really there.
                raise
            message = f"a record is said to inflate to {self.size} bytes, more than memory holds"
            raise past_limit("memory", message) from None
        return self._read(payload, 0, buffer)

    def _read(self, payload: Payload, start: int, into: Bytes) -> Bytes:
        payload.read_into(start, into.data)
        if self._swap > 1:
            into[: len(into) - len(into) % self._swap].view(f"u{self._swap}").byteswap(inplace=True)
        return into


def _allocated(size: int) -> Bytes:
    """numpy would ask for huge pages. A virtual machine can take twice as long to find those."""
    if size >= _HUGE and (space := pages.mapped(size)):
        return np.frombuffer(space, _BYTE)
    return np.empty(size, _BYTE)


def _swapped(pieces: Iterable[bytes], unit: int) -> Iterator[bytes]:
    left = b""  # An inflated piece can end within an element.
    for piece in pieces:
        data = left + piece
        left = data[len(data) - len(data) % unit :]
        yield np.frombuffer(data, f"u{unit}", len(data) // unit).byteswap().tobytes()
    yield left


def _missing(
    filled: NDArray[np.bool_], firsts: NDArray[np.int64], lasts: NDArray[np.int64]
) -> Iterator[tuple[int, int]]:
    """The stretches of unfilled blocks within these ranges, which are in order."""
    apart = np.flatnonzero(firsts[1:] > lasts[:-1])
    for first, last in zip(firsts[np.r_[0, apart + 1]], lasts[np.r_[apart, -1]], strict=True):
        edges = np.flatnonzero(np.diff(filled[first:last], prepend=True, append=True)) + first
        yield from zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True)
