"""The bytes of a storage. They are read when they are first needed, and every view shares them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ptref.limits import MIB, past_limit

# Small enough to be checksummed while it is still in the processor's cache.
PIECE = MIB

Bytes = NDArray[np.uint8]
Grid = tuple[int, Sequence[int], Sequence[int]]  # A view's element size, shape and byte strides.


class Payload(Protocol):
    """Where a storage's bytes lie in a file."""

    @property
    def is_compressed(self) -> bool: ...

    def pieces(self, size: int) -> Iterator[bytes | memoryview]:
        """All its `size` bytes, piece by piece."""

    def read_into(self, buffer: memoryview) -> None:
        """All its bytes."""


class Memory:
    """`size` bytes in the machine's byte order. The file has each `swap` of them reversed."""

    __slots__ = ("__weakref__", "_data", "_swap", "payload", "size")

    def __init__(self, size: int, payload: Payload | None = None, swap: int = 1) -> None:
        self.size = size
        self.payload = payload  # None once all is read, so that the file can close.
        self._swap = swap
        self._data: Bytes | None = None

    @staticmethod
    def holding(data: Bytes) -> "Memory":
        memory = Memory(len(data))
        memory._data = data
        return memory

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, or another process, cannot share the open file."""
        return Memory.holding, (self.peek(),)

    def fetch(self, start: int, end: int, grid: Grid | None = None) -> Bytes:
        """The bytes from `start` to `end`. `grid` says which of them the caller will use."""
        if self.payload:
            self._data, self.payload = self._read_whole(self.payload), None
        assert self._data is not None
        return self._data if end - start == self.size else self._data[start:end]

    def peek(self) -> Bytes:
        """All the bytes, without keeping any that are not kept already."""
        if (payload := self.payload) and self._data is None:
            return self._read_whole(payload)
        return self.fetch(0, self.size)

    def pieces(self) -> Iterable[bytes | memoryview]:
        """The same, piece by piece, so that a storage of any size is copied in little memory."""
        if (payload := self.payload) and self._data is None:
            return self._read_pieces(payload)
        return in_pieces(self.fetch(0, self.size).data)

    def _allocate(self) -> Bytes:
        return np.empty(self.size, np.uint8)

    def _read_whole(self, payload: Payload) -> Bytes:
        try:
            data = self._allocate()
        except MemoryError:
            if not payload.is_compressed:  # The bytes are really there.
                raise
            message = f"a record is said to inflate to {self.size} bytes, more than memory holds"
            raise past_limit("memory", message) from None
        payload.read_into(data.data)
        return self._in_own_order(data)

    def _read_pieces(self, payload: Payload) -> Iterator[bytes | memoryview]:
        left = b""  # An inflated piece can end within an element.
        for piece in payload.pieces(self.size):
            if self._swap == 1:
                yield piece
                continue
            data = self._in_own_order(np.frombuffer(bytearray(left + piece), np.uint8)).tobytes()
            whole = len(data) - len(data) % self._swap
            left = data[whole:]
            yield data[:whole]
        if left:
            yield left

    def _in_own_order(self, data: Bytes) -> Bytes:
        if self._swap > 1:
            data[: len(data) - len(data) % self._swap].view(f"u{self._swap}").byteswap(inplace=True)
        return data


def in_pieces(data: memoryview) -> Iterable[memoryview]:
    is_short = len(data) <= PIECE
    return [data] if is_short else (data[at : at + PIECE] for at in range(0, len(data), PIECE))
