"""Bytes by offset, from a path or a stream, for any number of threads at once.

Files are read and never mapped, so one that shrinks gives an error instead of a bus error.
"""

import contextlib
import os
import stat
import threading
from typing import IO, TypeAlias

from ptref.errors import FormatError

PathOrStream: TypeAlias = str | os.PathLike[str] | IO[bytes]

# A stream's read() makes a copy of what it returns; this bounds that copy.
_LARGEST_READ = 1 << 24


class Source:
    """A seekable stream, whose position when it is handed over counts as offset 0."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._lock = threading.Lock()
        self._closed = False
        self._start = stream.tell()
        stream.seek(0, os.SEEK_END)
        self.size = max(0, stream.tell() - self._start)
        if self._start and not self.size:
            raise FormatError("ZIP-NOT-ARCHIVE", "the stream stands at its end; rewind it first")

    def read(self, offset: int, length: int) -> bytes:
        """Exactly `length` bytes."""
        if self._closed:
            raise ValueError("the archive is closed")
        if offset + length > self.size:
            message = f"{length} bytes are needed here, but the file has {self.size} in all"
            raise FormatError("ZIP-BOUNDS", message, offset)
        pieces = []
        while length:
            piece = self._read_some(offset, min(length, _LARGEST_READ))
            if not piece:
                raise FormatError("ZIP-BOUNDS", "the file shrank while it was being read", offset)
            pieces.append(piece)
            offset += len(piece)
            length -= len(piece)
        return b"".join(pieces)

    def close(self) -> None:
        """Hand the stream back, open and where it stood, so that it can be handed over again."""
        self._closed = True
        with self._lock, contextlib.suppress(ValueError):  # The caller may have closed it.
            self._stream.seek(self._start)

    def _read_some(self, offset: int, length: int) -> bytes:
        with self._lock:
            self._stream.seek(self._start + offset)
            return self._stream.read(length)


class _FileSource(Source):
    def __init__(self, path: str | os.PathLike[str]) -> None:
        # Opening a named pipe would wait for a writer, and it cannot seek anyway.
        if stat.S_ISFIFO(os.stat(path).st_mode):
            raise FormatError("ZIP-NOT-ARCHIVE", "this is a pipe; an archive is read from its end")
        super().__init__(open(path, "rb", buffering=0))  # noqa: SIM115 - close() closes it

    def close(self) -> None:
        self._closed = True
        self._stream.close()

    def _read_some(self, offset: int, length: int) -> bytes:
        if hasattr(os, "pread"):  # No shared position, so threads need not take turns.
            return os.pread(self._stream.fileno(), length, offset)
        return super()._read_some(offset, length)


def open_source(origin: PathOrStream) -> Source:
    if isinstance(origin, str | os.PathLike):
        return _FileSource(origin)
    if not hasattr(origin, "seekable"):
        raise TypeError(f"expected a path or a binary stream, got {type(origin).__name__}")
    if not origin.seekable():
        raise FormatError(
            "ZIP-NOT-ARCHIVE", "the stream cannot seek; an archive is read from its end"
        )
    return Source(origin)
