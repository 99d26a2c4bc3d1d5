"""Streams that can be read only once: pipes and decompressors. Their data is copied aside."""

import contextlib
import io
import lzma
import os
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from typing import IO

from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.memory import PIECE
from ptref.runtime.sources import StreamSource, writing_temporary_file
from ptref.source import Source, Stretch

_ZEROS = bytes(PIECE)
_KEPT_IN_MEMORY = 1 << 26
_DECOMPRESSED = "the bytes that it holds"


class Spool(StreamSource):
    """A copy of what cannot be read twice: in memory, or past 64 MiB in a temporary file."""

    def __init__(self) -> None:
        super().__init__(tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY))  # noqa: SIM115

    def __del__(self) -> None:
        with contextlib.suppress(OSError):  # Closing flushes, which fails again on a full disk.
            self._stream.close()

    def append(self, data: bytes) -> None:
        # Gigabytes of zeros can compress to nothing. As holes, they take next to no disk either.
        skipped = len(data) - 1 if self.size > _KEPT_IN_MEMORY and data == _ZEROS else 0
        with writing_temporary_file():
            self._stream.seek(self.size + skipped)
            self._stream.write(data[skipped:])
            self._stream.flush()
        self.size += len(data)

    def _read(self, offset: int, length: int) -> bytes:
        if self.size <= _KEPT_IN_MEMORY or not hasattr(os, "pread"):
            return super()._read(offset, length)
        if length > PIECE:
            return b"".join(self.pieces(offset, length))
        return os.pread(self._stream.fileno(), length, offset)  # A fork shares the position.


class ForwardCursor:
    """For a pipe or a decompressor. It takes no byte that it does not need (STREAM-SEVERAL)."""

    def __init__(self, stream: IO[bytes], limits: Limits) -> None:
        self._stream = stream
        self._limits = limits
        self._ahead = b""
        self._position = 0
        self.source = Spool()

    def look_ahead(self, length: int) -> bytes:
        data = self.read(length)
        self._ahead = data + self._ahead
        self._position -= len(data)
        return data

    def tell(self) -> int:
        return self._position

    def read(self, length: int) -> bytes:
        pieces, self._ahead = [self._ahead[:length]], self._ahead[length:]
        missing = length - len(pieces[0])
        while missing and (more := self._guarded(self._stream.read, missing)):
            pieces.append(more)
            missing -= len(more)
        self._position += length - missing
        return b"".join(pieces)

    read_exactly = read

    def readline(self, limit: int) -> bytes:
        line = bytearray()
        while len(line) < limit and not line.endswith(b"\n") and (byte := self.read(1)):
            line += byte
        return bytes(line)

    def set_aside(self, length: int) -> Stretch | None:
        start = self.source.size
        self._limits.check("data", start + length, _DECOMPRESSED)
        while (rest := start + length - self.source.size) and (data := self.read(min(rest, PIECE))):
            self.source.append(data)
        return None if rest else Stretch(self.source, start)

    def rest(self) -> Source:
        while data := self.read(PIECE):
            self._limits.check("data", self.source.size + len(data), _DECOMPRESSED)
            self.source.append(data)
        return self.source

    def check_trailer(self) -> None:
        """A decompressor checks its checksum only on looking past the last byte."""
        if peek := getattr(self._stream, "peek", None):
            self._guarded(peek, 1)

    def _guarded(self, read: Callable[[int], bytes], length: int) -> bytes:
        try:
            return read(length)
        except MemoryError:  # An xz header can ask for gigabytes.
            message = "the compressed file needs more memory to decompress than there is"
            raise FormatError("STREAM-DAMAGED", message) from None
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            if getattr(error, "errno", None) or isinstance(error, io.UnsupportedOperation):
                raise  # The system's fault or the caller's, and not the data's.
            problem = "is cut off" if isinstance(error, EOFError) else f"is damaged: {error}"
            raise FormatError("STREAM-DAMAGED", f"the compressed file {problem}") from None
