"""The interface through which every format is read: bytes by offset.

`BytesSource` is all that a reader needs. Files and streams are in `runtime/`.
"""

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from zlib_ng import zlib_ng

from ptref.errors import FormatError
from ptref.memory import PIECE, Memory

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


class Source(ABC):
    size: int
    path: str | None = None  # For messages.
    memory_type = Memory  # A reader makes one of these for each storage that lies here.
    _is_closed = False

    @abstractmethod
    def _read(self, offset: int, length: int) -> bytes:
        """Bytes that lie within `size`."""

    def read(self, offset: int, length: int) -> bytes:
        """Exactly `length` bytes."""
        if self._is_closed:
            raise ValueError("the archive is closed")
        if offset + length > self.size:
            message = f"{length} bytes are needed here, but the file has {self.size} in all"
            raise FormatError("ZIP-BOUNDS", message, offset)
        return self._read(offset, length)

    def pieces(self, offset: int, length: int) -> Iterator[bytes]:
        for done in range(0, length, PIECE):
            yield self.read(offset + done, min(PIECE, length - done))

    def read_into(self, offset: int, buffer: memoryview) -> int:
        """Fill the buffer, and give the CRC of its bytes."""
        crc = 0
        for start in range(0, len(buffer), PIECE):
            piece = buffer[start : start + PIECE]
            piece[:] = self.read(offset + start, len(piece))
            crc = zlib_ng.crc32(piece, crc)
        return crc

    def part(self, start: int, end: int) -> "Source":
        """Its offsets count from `start`."""
        return _Part(self, start, end)

    def has_changed(self) -> bool:
        """Whether it was written to since it was opened. Only a file can tell."""
        return False

    def close(self) -> None:
        self._is_closed = True


class BytesSource(Source):
    def __init__(self, data: bytes, start: int = 0) -> None:
        self._data = memoryview(data)[start:]
        self.size = len(self._data)

    def _read(self, offset: int, length: int) -> bytes:
        return self._data[offset : offset + length].tobytes()


class _Part(Source):
    def __init__(self, whole: Source, start: int, end: int) -> None:
        self._whole, self._start = whole, start
        self.size, self.memory_type = end - start, whole.memory_type

    def _read(self, offset: int, length: int) -> bytes:
        return self._whole.read(self._start + offset, length)

    def has_changed(self) -> bool:
        return self._whole.has_changed()


@dataclass(frozen=True, slots=True)
class Stretch:
    """A storage's bytes, where they lie in a source just as they are."""

    source: Source
    offset: int
    is_compressed = False

    def pieces(self, size: int) -> Iterator[bytes]:
        return self.source.pieces(self.offset, size)

    def read_into(self, buffer: memoryview) -> None:
        self.source.read_into(self.offset, buffer)


class Window(io.RawIOBase):
    """A part of a source as a stream, whose positions are the source's offsets."""

    def __init__(self, source: Source, start: int = 0, end: int | None = None) -> None:
        self._source = source
        self._position = start
        self._end = source.size if end is None else end

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._end)[whence]
        return self._position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        length = max(0, min(len(view), self._end - self._position))
        if length:
            view[:length] = self._source.read(self._position, length)
            self._position += length
        return length
