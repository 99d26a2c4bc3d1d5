"""Bytes by offset, from a path or a stream, for any number of threads at once.

Files are read and never mapped, so one that shrinks gives an error instead of a bus error.
"""

import contextlib
import copy
import io
import os
import shutil
import stat
import tempfile
import threading
import weakref
from collections.abc import Iterator
from functools import cached_property
from typing import IO, TYPE_CHECKING, Self, TypeAlias

from ptref import counting
from ptref.errors import FormatError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

PathOrStream: TypeAlias = str | os.PathLike[str] | IO[bytes]

# A stream's read() makes a copy of what it returns; this bounds that copy.
_LARGEST_READ = 1 << 24
_HAS_PREAD, _HAS_PREADV = hasattr(os, "pread"), hasattr(os, "preadv")
_open_files: "weakref.WeakSet[FileSource]" = weakref.WeakSet()


class Source:
    """A seekable stream, whose position when it is handed over counts as offset 0.

    A read leaves the stream where it stood, since its owner may be reading on.
    """

    reads_in_parallel = False
    path: str | None = None  # For messages.

    def __init__(self, stream: IO[bytes], lock: "threading.Lock | None" = None) -> None:
        self._stream = stream
        self._lock = lock or threading.Lock()
        self._closed = False
        self._start = stream.tell()
        stream.seek(0, os.SEEK_END)
        self.size = max(0, stream.tell() - self._start)
        stream.seek(self._start)

    def read(self, offset: int, length: int) -> bytes:
        """Exactly `length` bytes."""
        if self._closed:
            raise ValueError("the archive is closed")
        if offset + length > self.size:
            message = f"{length} bytes are needed here, but the file has {self.size} in all"
            raise FormatError("ZIP-BOUNDS", message, offset)
        first = self._read_some(offset, length) if length <= _LARGEST_READ else b""
        if len(first) == length:
            return first
        pieces, offset, length = [first], offset + len(first), length - len(first)
        while length:
            piece = self._read_some(offset, min(length, _LARGEST_READ))
            if not piece:
                raise FormatError("ZIP-BOUNDS", "the file shrank while it was being read", offset)
            pieces.append(piece)
            offset += len(piece)
            length -= len(piece)
        return b"".join(pieces)

    def read_into(self, offset: int, buffer: memoryview) -> None:
        buffer[:] = self.read(offset, len(buffer))

    def part(self, start: int, end: int) -> "Source":
        """Its offsets count from `start`."""
        return Source(io.BufferedReader(Window(self, start, end), 1))

    def check_unchanged(self) -> None:
        """A stream cannot tell."""

    def close(self) -> None:
        """The stream stays open, since it is the caller's."""
        self._closed = True

    def _read_some(self, offset: int, length: int) -> bytes:
        with self._lock:
            if getattr(self._stream, "closed", False):
                message = "the stream was closed before this was read; keep it open, or load it"
                raise FormatError("LAZY-SAME", f"{message} with lazy=False")
            position = self._stream.tell()
            self._stream.seek(self._start + offset)
            try:
                return self._stream.read(length)
            finally:
                self._stream.seek(position)


class FileSource(Source):
    """A file of its own, which it closes when it is closed or dropped."""

    reads_in_parallel = _HAS_PREADV

    def __init__(self, file: IO[bytes], path: str | None) -> None:
        self._close_file = weakref.finalize(self, file.close)
        super().__init__(file)
        self.size, self._start = self._start + self.size, 0
        self._owner: Self | None = None
        self.path = path and os.path.abspath(path)
        self._last_stamp: tuple[int, int] | None = None  # Once a copy has taken the file's place.
        self._stamp = self._current_stamp()
        _open_files.add(self)

    @property
    def has_let_go(self) -> bool:
        return self._last_stamp is not None

    def onward_from(self, start: int) -> Self:
        """The file as it is now, from `start` on, through the same descriptor."""
        rest = copy.copy(self)
        rest._owner, rest._start, rest._stamp = self, start, self._current_stamp()
        rest.size = max(0, rest._stamp[0] - start)
        return rest

    def read_into(self, offset: int, buffer: memoryview) -> None:
        """Without a copy. Whatever is unusual is left to `read`, which knows how to refuse it."""
        is_usual = _HAS_PREADV and not self._closed and offset + len(buffer) <= self.size
        if is_usual and not counting.counters:
            done = os.preadv(self._stream.fileno(), [buffer], self._start + offset)
            if done == len(buffer):
                return
        super().read_into(offset, buffer)

    def check_unchanged(self) -> None:
        """A file that was replaced is still whole here. One that was written into is not."""
        if self._current_stamp() != self._stamp:
            message = "the file was changed after it was opened; load it again, or with lazy=False"
            raise FormatError("LAZY-SAME", message)

    def close(self) -> None:
        super().close()
        self._close_file()

    def let_go_of(self, file: os.stat_result) -> None:
        """If it has that file open, it reads from a temporary copy from now on."""
        with self._lock:
            if self._stream.closed or not os.path.samestat(file, os.fstat(self._stream.fileno())):
                return
            position = self._stream.tell()  # A caller's stream may share it.
            with writing_temporary_file(), tempfile.TemporaryFile() as copied:
                self._stream.seek(0)
                shutil.copyfileobj(self._stream, copied)
                self._stream.seek(position)
                copied.flush()
                self._last_stamp = self._current_stamp()
                os.dup2(copied.fileno(), self._stream.fileno(), inheritable=False)

    @cached_property
    def _real_path(self) -> str:
        return os.path.realpath(self.path) if self.path else ""

    def _current_stamp(self) -> tuple[int, int]:
        status = os.fstat(self._stream.fileno())
        return (self._owner or self)._last_stamp or (status.st_size, status.st_mtime_ns)

    def _read_some(self, offset: int, length: int) -> bytes:
        if _HAS_PREAD:  # No shared position, so threads need not take turns.
            piece = os.pread(self._stream.fileno(), length, self._start + offset)
        else:
            piece = super()._read_some(offset, length)
        if counting.counters:
            counting.count(self._real_path, len(piece))
        return piece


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


def let_go_of(path: os.PathLike[str]) -> None:
    """Close ptref's own descriptors of a file. What was loaded from it can still be read."""
    for each in list(_open_files):
        each.let_go_of(os.stat(path))


@contextlib.contextmanager
def writing_temporary_file() -> Iterator[None]:
    """The error of a full disk would not say which disk that is."""
    try:
        yield
    except OSError as error:
        problem = f"cannot write a temporary file in {tempfile.gettempdir()}: {error.strerror}"
        raise OSError(error.errno, problem) from None


def open_source(origin: PathOrStream | Source) -> Source:
    if isinstance(origin, Source):
        return origin
    if isinstance(origin, str | os.PathLike):
        # Opening a named pipe would wait for a writer, and it cannot seek anyway.
        if stat.S_ISFIFO(os.stat(origin).st_mode):
            raise FormatError("ZIP-NOT-ARCHIVE", "this is a pipe; an archive is read from its end")
        return FileSource(open(origin, "rb", buffering=0), os.fspath(origin))
    if not hasattr(origin, "seekable"):
        raise TypeError(f"expected a path or a binary stream, got {type(origin).__name__}")
    if not origin.seekable():
        raise FormatError(
            "ZIP-NOT-ARCHIVE", "the stream cannot seek; an archive is read from its end"
        )
    source = Source(origin)
    if not source.size and origin.tell():
        raise FormatError("ZIP-NOT-ARCHIVE", "the stream stands at its end; rewind it first")
    return source
