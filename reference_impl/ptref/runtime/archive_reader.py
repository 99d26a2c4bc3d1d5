"""An archive in a file or a stream, whose records can also be read in parts, or by threads."""

import io
import operator
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Self

from zlib_ng import zlib_ng

from ptref.container import layout, payload
from ptref.container.directory import Entry
from ptref.container.reader import Archive
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.memory import PIECE
from ptref.recognition import relatives
from ptref.runtime.parts import PartReader
from ptref.runtime.sources import PathOrStream, open_source
from ptref.source import Source

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


class ArchiveReader(Archive):
    """An open archive, which threads can share."""

    def __init__(
        self,
        origin: PathOrStream | Source,
        *,
        skip_debug: bool = False,
        limits: Limits | None = None,
    ) -> None:
        self._parts: dict[int, PartReader] = {}  # By the id of the entry.
        source = open_source(origin)
        try:
            super().__init__(source, limits, skip_debug=skip_debug)
        except BaseException:
            if source is not origin:
                source.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.source.close()

    def get_into(
        self,
        name: str,
        buffer: "WriteableBuffer",
        *,
        chunk_size: int = 0,
        extra_readers: Sequence[PathOrStream] = (),
    ) -> int:
        """Fill a buffer of exactly the record's size, and return that size (0 if hidden).

        `chunk_size` bounds each copy into the buffer. `extra_readers` are further handles on the
        same archive; a stored record is then read in equal parts, one thread for each handle.
        """
        if self._hides(name):
            return 0
        entry = self.entry(name)
        view = memoryview(buffer)
        if view.nbytes != entry.size:
            message = f"{name!r} has {entry.size} bytes, but the buffer has {view.nbytes}"
            raise FormatError("READ-BUFFER-SIZE", message)
        view = view.cast("B") if view.nbytes else memoryview(bytearray())
        if extra_readers and entry.method == layout.STORED and entry.size:
            self._fill_in_parallel(entry, view, extra_readers)
        elif chunk_size:
            payload.fill(view, _in_chunks(payload.pieces(self.source, entry), _size(chunk_size)))
        else:
            payload.Record(self.source, entry).read_into(view)
        return entry.size

    def get_parallel(self, name: str, extra_readers: Sequence[PathOrStream]) -> bytes:
        """As `get`, through several handles on the archive."""
        if self._hides(name) or self.entry(name).method != layout.STORED:
            return self.get(name)
        payload.check_readable(self.entry(name))
        buffer = bytearray(self.size(name))
        self.get_into(name, buffer, extra_readers=extra_readers)
        return bytes(buffer)

    def get_range(self, name: str, start: int, length: int) -> bytes:
        """A part of a record. Only a small part of a large stored one comes with no CRC checked."""
        if self._hides(name):
            return b""
        entry = self.entry(name)
        start, length = operator.index(start), operator.index(length)  # numpy's integers wrap.
        if not 0 <= start <= start + length <= entry.size:
            message = f"{name!r} has {entry.size} bytes, so not {length} from {start} on"
            raise FormatError("READ-RANGE", message)
        if entry.method == layout.STORED and length < entry.size:
            if id(entry) not in self._parts:
                self._parts.setdefault(id(entry), PartReader(self.source, entry))
            return self._parts[id(entry)].read(start, length)
        gathered = io.BytesIO()
        for piece in payload.pieces(self.source, entry):
            gathered.write(piece[max(0, start) : max(0, start + length)])
            start -= len(piece)
        return gathered.getvalue()

    def chunks(self, name: str, chunk_size: int) -> Iterator[bytes]:
        """The record in chunks of `chunk_size`, the last one shorter. Ignores the filter."""
        size = _size(chunk_size)
        return _in_chunks(self._checked_pieces(self.entry(name)), size)

    def _checked_pieces(self, entry: Entry) -> Iterator[bytes]:
        """The caller may use each at once, and stop before the last."""
        if entry.method == layout.STORED and entry.size > PIECE:
            parts = PartReader(self.source, entry)
            for start in range(0, entry.size, PIECE):
                yield parts.read(start, min(PIECE, entry.size - start))
        elif entry.size <= PIECE:
            yield b"".join(payload.pieces(self.source, entry))
        else:  # What is deflated cannot be skipped through, so it is checked first.
            deque(payload.pieces(self.source, entry), maxlen=0)
            yield from payload.pieces(self.source, entry)

    def _fill_in_parallel(
        self, entry: Entry, view: memoryview, extra: Sequence[PathOrStream]
    ) -> None:
        if isinstance(extra, str):
            raise TypeError("expected a list of paths or streams as extra_readers, got one path")
        payload.check_readable(entry)
        offset = payload.locate(self.source, entry)
        share = -(-entry.size // (len(extra) + 1))

        def fill_part(source: Source, start: int) -> None:
            source.read_into(offset + start, view[start : start + share])

        with ExitStack() as stack:
            sources = [
                self.source,
                *(stack.enter_context(closing(open_source(each))) for each in extra),
            ]
            with ThreadPoolExecutor(len(sources)) as pool:
                list(pool.map(fill_part, sources, range(0, entry.size, share)))
        payload.check_crc(entry, zlib_ng.crc32(view), offset)


def _size(chunk_size: int) -> int:
    if chunk_size < 1:
        raise FormatError("READ-CHUNKS", f"the chunk size must be 1 or more, not {chunk_size}")
    return int(chunk_size)


def _in_chunks(pieces: Iterable[bytes], chunk_size: int) -> Iterator[bytes]:
    pending = bytearray()
    for piece in pieces:
        pending += piece
        # The last chunk is held back, so that a caller who counts bytes still hears of damage.
        while len(pending) > chunk_size:
            yield bytes(pending[:chunk_size])
            del pending[:chunk_size]
    if pending:
        yield bytes(pending)


def archives(origin: PathOrStream) -> Iterator[ArchiveReader]:
    """A reader for each archive of a file that holds them end to end. Most files hold one."""
    source = open_source(origin)
    for start, end in relatives.spans(source):
        yield ArchiveReader(source.part(start, end))
