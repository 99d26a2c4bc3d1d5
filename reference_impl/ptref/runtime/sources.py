"""Files and seekable streams as sources, for any number of threads at once.

Files are read and never mapped, so one that shrinks gives an error instead of a bus error.
"""

import contextlib
import io
import os
import shutil
import stat
import tempfile
import threading
from collections.abc import Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import IO, TypeAlias
from weakref import WeakValueDictionary, finalize

from zlib_ng import zlib_ng

from ptref.errors import FormatError
from ptref.memory import PIECE, in_pieces
from ptref.runtime import counting
from ptref.runtime.lazy_memory import LazyMemory
from ptref.source import Source

PathOrStream: TypeAlias = str | os.PathLike[str] | IO[bytes]

THREADS = min(4, os.cpu_count() or 1)

_SHORTEST_SHARE = 2 * PIECE  # Of a thread.

# The saves of one stream all move its one position, so they share a lock. By the stream's id.
_stream_locks: "WeakValueDictionary[int, threading.Lock]" = WeakValueDictionary()
_open_files: "WeakValueDictionary[Hashable, _OpenFile]" = WeakValueDictionary()


class StreamSource(Source):
    """A seekable stream of the caller's. Where it stands when it is handed over is offset 0."""

    memory_type = LazyMemory

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._lock = _stream_locks.setdefault(id(stream), threading.Lock())
        self._start = stream.tell()
        stream.seek(0, os.SEEK_END)
        self.size = max(0, stream.tell() - self._start)
        stream.seek(self._start)

    def _read(self, offset: int, length: int) -> bytes:
        if getattr(self._stream, "closed", False):
            message = "the stream was closed before this was read; keep it open, or load it"
            raise FormatError("LAZY-SAME", f"{message} with lazy=False")
        with self._lock:
            data = _read_at(self._stream, self._start + offset, length)
        return _unshrunk(data, offset, length)


def _read_at(stream: IO[bytes], position: int, length: int) -> bytes:
    """It leaves the stream where it stood, since its owner may be reading on."""
    before, pieces = stream.tell(), []
    stream.seek(position)
    try:
        while length and (piece := stream.read(length)):  # A raw stream may give only a part.
            pieces.append(piece)
            length -= len(piece)
    finally:
        stream.seek(before)
    return b"".join(pieces)


def _unshrunk(data: bytes, offset: int, length: int) -> bytes:
    if len(data) < length:
        raise FormatError("ZIP-BOUNDS", "the file shrank while it was being read", offset)
    return data


class _OpenFile:
    """A file that is closed when the last of its sources is closed or dropped."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.lock = file, threading.Lock()
        self.last_stamp: tuple[int, int] | None = None  # Once a copy has taken the file's place.
        finalize(self, file.close)

    def stamp(self) -> tuple[int, int]:
        status = os.fstat(self.file.fileno())
        return self.last_stamp or (status.st_size, status.st_mtime_ns)

    def move_to_copy(self) -> None:
        with self.lock, writing_temporary_file(), tempfile.TemporaryFile() as copy:
            position = self.file.tell()  # A caller's stream may share it.
            self.file.seek(0)
            shutil.copyfileobj(self.file, copy)
            self.file.seek(position)
            copy.flush()
            self.last_stamp = self.stamp()
            os.dup2(copy.fileno(), self.file.fileno(), inheritable=False)


class FileSource(Source):
    """A file as it is now, from `start` on."""

    memory_type = LazyMemory

    def __init__(self, opened: _OpenFile, path: str | None, start: int, end: int) -> None:
        self._opened, self._start, self._stamp = opened, start, opened.stamp()
        self.size = max(0, end - start)
        self.path = path and os.path.abspath(path)

    @staticmethod
    def owning(file: IO[bytes], path: str | None) -> "FileSource":
        opened = _open_files[object()] = _OpenFile(file)
        start, end = file.tell(), file.seek(0, os.SEEK_END)  # A device has no st_size.
        return FileSource(opened, path, start, end)

    @staticmethod
    def beside(file: io.FileIO, start: int) -> "FileSource":
        """With a duplicate of the descriptor, so that the caller may close the file."""
        status, path = os.fstat(file.fileno()), file.name if isinstance(file.name, str) else None
        # The saves of one file share the duplicate, since there may be thousands of them.
        identity = (status.st_dev, status.st_ino or file)
        if (opened := _open_files.get(identity)) is None or opened.last_stamp:
            opened = _open_files[identity] = _OpenFile(io.FileIO(os.dup(file.fileno())))
        return FileSource(opened, path, start, status.st_size)

    def read_into(self, offset: int, buffer: memoryview) -> int:
        """A long read is shared among threads."""
        if len(buffer) < PIECE:
            return super().read_into(offset, buffer)
        count = min(THREADS, len(buffer) // _SHORTEST_SHARE)
        if count > 1:
            with contextlib.suppress(RuntimeError):  # No thread can start, as during the exit.
                return self._read_shares(offset, buffer, count)
        return self._read_share(offset, buffer)

    def has_changed(self) -> bool:
        """A file that was replaced is still whole here. One that was written into is not."""
        return self._opened.stamp() != self._stamp

    def close(self) -> None:
        super().close()
        vars(self).pop("_opened", None)

    def _read(self, offset: int, length: int) -> bytes:
        file, position = self._opened.file, self._start + offset
        if hasattr(os, "pread") and length <= PIECE:  # It needs no turn, nor does a fork share it.
            data = os.pread(file.fileno(), length, position)
        elif hasattr(os, "pread"):
            return b"".join(self.pieces(offset, length))
        else:
            with self._opened.lock:
                data = _read_at(file, position, length)
        if counting.counters:
            counting.count(self._real_path, len(data))
        return _unshrunk(data, offset, length)

    def _read_shares(self, offset: int, buffer: memoryview, count: int) -> int:
        length, crc = -(-len(buffer) // count), 0
        shares = {offset + at: buffer[at : at + length] for at in range(0, len(buffer), length)}
        with ThreadPoolExecutor(count) as pool:
            crcs = pool.map(self._read_share, shares, shares.values())
            for share, own in zip(shares.values(), crcs, strict=True):
                crc = zlib_ng.crc32_combine(crc, own, len(share))
        return crc

    def _read_share(self, offset: int, buffer: memoryview) -> int:
        crc = 0
        for piece in in_pieces(buffer):
            if not self._read_without_copy(offset, piece):
                piece[:] = self.read(offset, len(piece))
            crc, offset = zlib_ng.crc32(piece, crc), offset + len(piece)
        return crc

    def _read_without_copy(self, offset: int, piece: memoryview) -> bool:
        """Whatever is unusual is left to `read`, which knows how to count it or refuse it."""
        is_usual = not (self._is_closed or counting.counters) and offset + len(piece) <= self.size
        if not (is_usual and hasattr(os, "preadv")):
            return False
        return os.preadv(self._opened.file.fileno(), [piece], self._start + offset) == len(piece)

    @cached_property
    def _real_path(self) -> str:
        return os.path.realpath(self.path) if self.path else ""


def let_go_of(path: os.PathLike[str]) -> None:
    """Close ptref's own descriptors of a file. What was loaded from it can still be read."""
    for each in list(_open_files.values()):
        if not each.file.closed and os.path.samestat(os.stat(path), os.fstat(each.file.fileno())):
            each.move_to_copy()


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
        return FileSource.owning(open(origin, "rb", buffering=0), os.fspath(origin))
    if not hasattr(origin, "seekable"):
        raise TypeError(f"expected a path or a binary stream, got {type(origin).__name__}")
    if not origin.seekable():
        raise FormatError(
            "ZIP-NOT-ARCHIVE", "the stream cannot seek; an archive is read from its end"
        )
    source = StreamSource(origin)
    if not source.size and origin.tell():
        raise FormatError("ZIP-NOT-ARCHIVE", "the stream stands at its end; rewind it first")
    return source
