"""Where a storage's bytes lie: in a plain stretch of a file, or in a record of an archive."""

from collections.abc import Iterator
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
        try:
            yield from payload.raw_pieces(self.source, self.offset, size)
        except FormatError:
            self.source.check_unchanged()  # A changed file is the real cause of any other refusal.
            raise
        self.source.check_unchanged()

    def read_into(self, start: int, buffer: memoryview) -> None:
        try:
            copying.read_into(self.source, self.offset + start, buffer)
        finally:
            self.source.check_unchanged()


class Record(msgspec.Struct, gc=False):
    """A CRC that matches shows it to be as it was, whatever else has happened to the file."""

    source: Source
    entry: Entry
    _offset: int | None = None
    # The parts read so far, each under its start, so that the last can complete the record's CRC.
    _parts: dict[int, tuple[int, int]] | None = None
    _read: int = 0
    _crc_problem: str = ""

    @property
    def divisible(self) -> bool:
        return self.entry.method == layout.STORED

    def pieces(self, size: int) -> Iterator[bytes]:
        try:
            yield from payload.pieces(self.source, self.entry)
        except FormatError as error:
            self._note(error)
            raise
        if not self.entry.crc:
            self.source.check_unchanged()

    def read_into(self, start: int, buffer: memoryview) -> None:
        try:
            if is_whole := len(buffer) == self.entry.size:
                payload.read_into(self.source, self.entry, buffer)
            else:
                self._read_part(start, buffer)
        except FormatError as error:
            self._note(error)
            raise
        if not (is_whole and self.entry.crc):
            self.source.check_unchanged()

    def _note(self, error: FormatError) -> None:
        self.source.check_unchanged()
        if error.rule == "ZIP-CRC-CHECK":  # No part could show that by itself.
            self._crc_problem = error.message

    def _read_part(self, start: int, buffer: memoryview) -> None:
        if self._crc_problem:
            raise FormatError("ZIP-CRC-CHECK", self._crc_problem, self.entry.header_offset)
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
