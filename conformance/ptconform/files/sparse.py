"""Files that are mostly zeros, held as the few runs of bytes that are not."""

import errno
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from zlib_ng import zlib_ng

from ptconform.files import holes

_PROBE_SIZE = 1 << 26


@dataclass(frozen=True)
class SparseFile:
    size: int
    extents: tuple[tuple[int, bytes], ...]  # Offset and bytes; a later one overwrites an earlier.

    @classmethod
    def of(cls, data: bytes) -> "SparseFile":
        return cls(len(data), ((0, data),))

    @classmethod
    def joined(cls, parts: Iterable["bytes | SparseFile"]) -> "SparseFile":
        size, extents = 0, []
        for part in parts:
            file = cls.of(part) if isinstance(part, bytes) else part
            extents += [(size + at, data) for at, data in file.extents if data]
            size += file.size
        return cls(size, tuple(extents))

    @property
    def held_bytes(self) -> int:
        return sum(len(data) for _, data in self.extents)

    @property
    def has_holes(self) -> bool:
        return self.size - self.held_bytes > _PROBE_SIZE

    def read(self, start: int, length: int) -> bytes:
        result = bytearray(length)
        for offset, data in self.extents:
            low, high = max(start, offset), min(start + length, offset + len(data))
            if low < high:
                result[low - start : high - start] = data[low - offset : high - offset]
        return bytes(result)

    def to_bytes(self) -> bytes:
        is_one_run = [(at, len(data)) for at, data in self.extents] == [(0, self.size)]
        return self.extents[0][1] if is_one_run else self.read(0, self.size)

    def crc(self) -> int:
        """Of extents that are in order and apart."""
        crc = position = 0
        for offset, data in (*self.extents, (self.size, b"")):
            crc = zlib_ng.crc32_combine(crc, crc_of_zeros(gap := offset - position), gap)
            crc, position = zlib_ng.crc32(data, crc), offset + len(data)
        return crc

    def write(self, path: Path) -> None:
        with path.open("wb") as file:
            if self.size > self.held_bytes:
                holes.allow(file)
            for offset, data in self.extents:
                file.seek(offset)
                file.write(data)
            # On Windows, `truncate` lengthens a file by writing every zero.
            if file.seek(0, os.SEEK_END) < self.size:
                file.seek(self.size - 1)
                file.write(b"\0")
            file.truncate(self.size)


SparseFolder = dict[str, SparseFile]  # By their paths from the folder.


def crc_of_zeros(length: int) -> int:
    """Combining shifts the first CRC, as zeros shift the ones that a CRC starts and ends with."""
    return int(zlib_ng.crc32_combine(0xFFFFFFFF, 0xFFFFFFFF, length))


def supports_holes(folder: Path, *, by_seeking_alone: bool = False) -> bool:
    """On Windows, a program that only seeks gets none. Raises OSError if the disk is full."""
    probe = folder / "holes.probe"
    try:
        with probe.open("wb", buffering=0) as file:
            if not by_seeking_alone:
                holes.allow(file)
            file.seek(_PROBE_SIZE - 1)
            file.write(b"x")
            return holes.bytes_on_disk(file) < _PROBE_SIZE // 2
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise OSError(error.errno, error.strerror, str(folder)) from None
        return False
    finally:
        probe.unlink(missing_ok=True)
