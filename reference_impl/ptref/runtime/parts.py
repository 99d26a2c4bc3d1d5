"""Reading a stored record in parts, with its CRC checked as soon as that is affordable.

That is at once for a small record, and for a larger one when half of it has been read. So the
check never costs more than a few MiB, or than what the caller has read anyway.
"""

import threading

from zlib_ng import zlib_ng

from ptref.container import payload
from ptref.container.directory import Entry
from ptref.source import Source

SMALL = 8 << 20


class PartReader:
    def __init__(self, source: Source, entry: Entry) -> None:
        payload.check_readable(entry)
        self._source = source
        self._entry = entry
        self._offset = payload.locate(source, entry)
        self._lock = threading.Lock()
        self._parts: dict[int, tuple[int, int]] = {}  # The CRC and length of each, by its start.
        self._read = 0
        self._crc: int | None = None  # Of the whole, once it is known.

    def read_into(self, start: int, buffer: memoryview) -> None:
        """Once the record has shown damage, every part of it is refused."""
        crc = self._source.read_into(self._offset + start, buffer)
        with self._lock:
            if self._crc is None and self._entry.crc:
                self._parts[start] = (crc, len(buffer))
                self._read += len(buffer)
                if self._entry.size <= max(SMALL, 2 * self._read):
                    self._crc = self._whole_crc()
                    self._parts.clear()
        if self._crc is not None:
            payload.check_crc(self._entry, self._crc, self._offset)

    def read(self, start: int, length: int) -> bytes:
        self.read_into(start, memoryview(buffer := bytearray(length)))
        return bytes(buffer)

    def _whole_crc(self) -> int:
        """It reads the gaps between the parts, and keeps none of them."""
        crc = position = 0
        for start, (own, length) in [*sorted(self._parts.items()), (self._entry.size, (0, 0))]:
            if start >= position:  # Of a part that overlaps the last, the rest counts as a gap.
                for piece in self._source.pieces(self._offset + position, start - position):
                    crc = zlib_ng.crc32(piece, crc)
                crc, position = zlib_ng.crc32_combine(crc, own, length), start + length
        return crc
