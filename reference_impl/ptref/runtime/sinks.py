"""Bytes out, to a path or a stream. A file at the path is replaced only by a finished one."""

import contextlib
import errno
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Self

from ptref.runtime.replacing import Draft
from ptref.runtime.sources import PathOrStream

_ZEROS = bytes(1 << 20)
_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}
_DESCRIPTOR = re.compile(r"(?:/dev|/proc/self)/fd/([0-9]{1,9})")


class StreamSink:
    """A `with` block commits it, or on an exception discards it."""

    path: str | None = None

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.position = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                self.commit()
        finally:
            self.discard()

    def write(self, data: bytes | memoryview) -> None:
        self.position += (left := len(data))
        # A raw stream may take only a part; a home-made one may not say how much it took.
        while left and (taken := self._stream.write(data)) != left:
            if taken is None and not isinstance(self._stream, io.RawIOBase):
                return
            if not taken:
                raise BlockingIOError(errno.EAGAIN, "the stream takes no more bytes")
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
        """What a stream has taken cannot be called back. After a commit, it changes nothing."""


class _PathSink(StreamSink):
    """Its errors name the path, which those of a full disk would not."""

    def __init__(self, name: str) -> None:
        self.path = name
        self._path = path = Path(name)
        self._draft = None
        with _naming(path):
            if (descriptor := descriptor_named(path)) is not None:
                stream: IO[bytes] = open(os.dup(descriptor), "ab")  # noqa: SIM115
            elif path.exists() and not path.is_file():  # A rename would destroy a device or a pipe.
                stream = path.open("wb")
            else:
                self._draft = Draft(path)
                stream = self._draft.stream
        super().__init__(stream)

    def write(self, data: bytes | memoryview) -> None:
        try:
            self.position += self._stream.write(data)
        except OSError as error:
            error.filename = str(self._path)
            raise

    def skip(self, length: int) -> None:
        with _naming(self._path):
            super().skip(length)

    def commit(self) -> None:
        with _naming(self._path):
            if self._draft:
                self._draft.commit()
            self._stream.close()

    def discard(self) -> None:
        if self._draft:
            self._draft.discard()
        with contextlib.suppress(OSError):
            self._stream.close()


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


def descriptor_named(path: Path) -> int | None:
    """Such a path can lead to a log that the shell has opened, which must not be replaced."""
    name = os.path.abspath(path)
    numbered = _DESCRIPTOR.fullmatch(name)
    return int(numbered[1]) if numbered else _STANDARD_STREAMS.get(name)


def open_sink(target: PathOrStream) -> StreamSink:
    if isinstance(target, str | os.PathLike):
        return _PathSink(os.fspath(target))
    return StreamSink(target)
