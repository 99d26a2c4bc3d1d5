"""Where a storage's bytes lie: in a plain stretch of a file, or in a record of an archive."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import msgspec
from zlib_ng import zlib_ng

from ptref.container import copying, layout, payload
from ptref.container.directory import Entry
from ptref.errors import FormatError
from ptref.source import Source


@dataclass(frozen=True, slots=True)
class Stretch:
    source: Source
    offset: int
    divisible = True

    def pieces(self, size: int) -> Iterator[bytes]:
        return _unchanged(self.source, payload.raw_pieces(self.source, self.offset, size))

    def read_into(self, start: int, buffer: memoryview) -> None:
        try:
            copying.read_into(self.source, self.offset + start, buffer)
        finally:  # A changed file is the real cause of any other refusal too.
            self.source.check_unchanged()


class Record(msgspec.Struct, gc=False):
    source: Source
    entry: Entry
    _offset: int | None = None
    # The parts read so far, each under its start, so that the last can complete the record's CRC.
    _parts: dict[int, tuple[int, int]] | None = None
    _read: int = 0

    @property
    def divisible(self) -> bool:
        return self.entry.method == layout.STORED

    def pieces(self, size: int) -> Iterator[bytes]:
        return _unchanged(self.source, payload.pieces(self.source, self.entry))

    def read_into(self, start: int, buffer: memoryview) -> None:
        is_verified = False  # By its CRC, and so as it was when the file was opened.
        try:
            if len(buffer) == self.entry.size:
                payload.read_into(self.source, self.entry, buffer)
                is_verified = self.entry.crc != 0
            else:
                self._read_part(start, buffer)
        finally:
            if not is_verified:
                self.source.check_unchanged()

    def _read_part(self, start: int, buffer: memoryview) -> None:
        if self._offset is None or self._parts is None:
            self._offset, self._parts = payload.locate(self.source, self.entry), {}
        part = (copying.read_into(self.source, self._offset + start, buffer), len(buffer))
        if self._read + len(buffer) == self.entry.size:
            self._check_whole(self._parts | {start: part}, self._offset)
        self._parts[start] = part
        self._read += len(buffer)

    def _check_whole(self, parts: dict[int, tuple[int, int]], offset: int) -> None:
        crc = position = 0
        for start, (part_crc, length) in sorted(parts.items()):
            if start != position:  # Private copies overlap, and their sum is an accident.
                return
            crc = zlib_ng.crc32_combine(crc, part_crc, length)
            position += length
        payload.check_crc(self.entry, crc, offset)


def _unchanged(source: Source, pieces: Iterable[bytes]) -> Iterator[bytes]:
    try:
        yield from pieces
    except FormatError:
        source.check_unchanged()  # A changed file is the real cause of any other refusal.
        raise
    source.check_unchanged()
