"""Where a storage's bytes lie: in a plain stretch of a file, or in a record of an archive."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from zlib_ng import zlib_ng

from ptref.container import layout, payload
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
        payload.fill(buffer, Stretch(self.source, self.offset + start).pieces(len(buffer)))


@dataclass(slots=True)
class Record:
    source: Source
    entry: Entry
    _offset: int | None = None
    # The parts read so far, each under its start, so that the last can complete the record's CRC.
    _parts: dict[int, tuple[int, int]] = field(default_factory=dict)
    _read: int = 0

    @property
    def divisible(self) -> bool:
        return self.entry.method == layout.STORED

    def pieces(self, size: int) -> Iterator[bytes]:
        return _unchanged(self.source, payload.pieces(self.source, self.entry))

    def read_into(self, start: int, buffer: memoryview) -> None:
        if len(buffer) == self.entry.size:
            payload.fill(buffer, self.pieces(len(buffer)))
            return
        if self._offset is None:
            self.source.check_unchanged()
            self._offset = payload.locate(self.source, self.entry)
        Stretch(self.source, self._offset).read_into(start, buffer)
        part = (zlib_ng.crc32(buffer), len(buffer))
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
