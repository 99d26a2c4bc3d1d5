"""Bytes out, to a path or a stream. A file at the path is replaced only by a finished one."""

import contextlib
import errno
import os
import shutil
import stat
import sys
import weakref
from pathlib import Path
from typing import IO

from ptref.source import PathOrStream

_BUFFER = 1 << 18
_DESCRIPTORS = "/proc/self/fd"
_ZEROS = bytes(1 << 20)


class Sink:
    """A stream. `position` counts from the first byte written here."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.position = 0

    def write(self, data: bytes | memoryview) -> None:
        self.position += (left := len(data))
        # A raw stream may take only a part; a home-made one may not say how much it took.
        while left and (taken := self._stream.write(data)) != left and taken is not None:
            if not taken:
                raise OSError("the stream takes no more bytes")
            left = len(data := memoryview(data)[taken:])

    def skip(self, length: int) -> None:
        """Leave a hole where the stream can, and zeros where it cannot."""
        appends = "a" in str(getattr(self._stream, "mode", ""))
        if not appends and getattr(self._stream, "seekable", lambda: False)():
            self._stream.seek(length, os.SEEK_CUR)
            self.position += length
            return
        for done in range(0, length, len(_ZEROS)):
            self.write(memoryview(_ZEROS)[: length - done])

    def commit(self) -> None:
        if hasattr(self._stream, "flush"):
            self._stream.flush()

    def discard(self) -> None:
        """Nothing to do: what a stream has taken cannot be called back."""


class _DeviceSink(Sink):
    """A path such as /dev/null or a named pipe, which a rename would destroy."""

    def commit(self) -> None:
        self._stream.close()

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self._stream.close()


class _FileSink(Sink):
    """Writes beside the path, and renames at the end.

    On Linux the draft has no name until it is finished, so not even SIGKILL leaves it behind.
    """

    def __init__(self, path: Path) -> None:
        self._path = Path(os.path.realpath(path))  # A symbolic link stays one.
        # A rename needs only the folder's permission, and would replace a read-only file.
        if self._path.exists() and not os.access(self._path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        self._draft = self._path.with_name(f".{os.urandom(8).hex()}.partial")
        # Before the draft exists, since an interrupt can come at any moment.
        opened: list[IO[bytes]] = []
        self._remove_draft = weakref.finalize(self, _remove, opened, self._draft, os.getpid())
        nameless = _open_nameless(self._path.parent)
        self._is_nameless = nameless is not None
        try:
            opened.append(nameless or self._draft.open("xb", _BUFFER))
        except OSError as error:
            self._remove_draft.detach()
            raise OSError(error.errno, error.strerror, str(path)) from None
        super().__init__(opened[0])
        self._copy_mode(self._stream.fileno() if nameless else self._draft)

    def commit(self) -> None:
        if self._is_nameless:
            self._name_draft()
        self._stream.close()
        self._draft.replace(self._path)
        self._remove_draft.detach()

    def discard(self) -> None:
        self._remove_draft()

    def _copy_mode(self, draft: Path | int) -> None:
        with contextlib.suppress(OSError):
            os.chmod(draft, stat.S_IMODE(self._path.stat().st_mode))

    def _name_draft(self) -> None:
        self._stream.flush()
        descriptor = self._stream.fileno()
        try:  # Python follows the link only if it is given a folder's descriptor, which is unused.
            os.link(f"{_DESCRIPTORS}/{descriptor}", self._draft, src_dir_fd=descriptor)
        except OSError:  # A sandbox may forbid links.
            with self._draft.open("xb") as copy:
                self._copy_mode(self._draft)
                self._stream.seek(0)
                shutil.copyfileobj(self._stream, copy)


def _open_nameless(folder: Path) -> IO[bytes] | None:
    if sys.platform == "linux" and os.path.isdir(_DESCRIPTORS):
        with contextlib.suppress(OSError):  # Not every file system has them.
            return open(os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666), "r+b", _BUFFER)
    return None


def _remove(opened: list[IO[bytes]], draft: Path, owner: int) -> None:
    if os.getpid() != owner:  # A forked child is exiting; its parent still writes.
        return
    for stream in opened:
        with contextlib.suppress(OSError):  # Closing flushes, which fails again on a full disk.
            stream.close()
    draft.unlink(missing_ok=True)


def open_sink(target: PathOrStream) -> Sink:
    if not isinstance(target, str | os.PathLike):
        return Sink(target)
    path = Path(target)
    if path.exists() and not path.is_file():
        return _DeviceSink(path.open("wb"))
    return _FileSink(path)
