"""Where a storage's bytes lie: in a plain stretch of a file, or in a record of an archive."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from ptref.container import copying, layout, payload
from ptref.container.directory import Entry
from ptref.container.parts import PartReader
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
    _parts: PartReader | None = None
    _damage: str = ""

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
        if self._damage:
            raise FormatError("ZIP-CRC-CHECK", self._damage, self.entry.header_offset)
        try:
            if is_whole := len(buffer) == self.entry.size:
                payload.read_into(self.source, self.entry, buffer)
            else:
                self._parts = self._parts or PartReader(self.source, self.entry)
                self._parts.read_into(start, buffer)
        except FormatError as error:
            self._note(error)
            raise
        if not (is_whole and self.entry.crc):
            self.source.check_unchanged()

    def _note(self, error: FormatError) -> None:
        self.source.check_unchanged()
        if error.rule == "ZIP-CRC-CHECK":  # A small part could not show that by itself.
            self._damage = error.message
