"""Going through a file from front to back, and setting aside its data to be read later."""

import io
from typing import Protocol

from ptref.pickles.reader import Stream
from ptref.source import Source, Stretch, Window

_BUFFER = 1 << 9  # Reading a pickle may run this far into what follows it.


class Cursor(Stream, Protocol):
    @property
    def source(self) -> Source:
        """Where the data is that it has set aside."""

    def read_exactly(self, length: int) -> bytes:
        """Without reading ahead, since data follows. Fewer bytes at the end."""

    def set_aside(self, length: int) -> Stretch | None:
        """Go past data that is to be read later. None if the file ends first."""


class SourceCursor:
    """Data stays where it is."""

    def __init__(self, source: Source, start: int = 0, end: int | None = None) -> None:
        self.source = source
        self._end = source.size if end is None else end
        self._stream = io.BufferedReader(Window(source, start, end), _BUFFER)
        self.read, self.readline = self._stream.read, self._stream.readline
        self.tell = self._stream.tell

    def read_exactly(self, length: int) -> bytes:
        start = self.tell()
        self._stream.seek(min(start + length, self._end))
        return self.source.read(start, self.tell() - start)

    def set_aside(self, length: int) -> Stretch | None:
        start = self.tell()
        if start + length > self._end:
            return None
        self._stream.seek(start + length)
        return Stretch(self.source, start)
