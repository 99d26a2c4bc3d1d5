"""Reading records by name.

Opening reads the directory and the version. Everything else waits until it is asked for. Threads
can share a reader.
"""

import io
import operator
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Self

from zlib_ng import zlib_ng

from ptref.container import (
    debug_filter,
    directory,
    layout,
    names,
    payload,
    serialization_id,
    versions,
)
from ptref.container.copying import PIECE
from ptref.container.directory import Entry
from ptref.container.parts import PartReader
from ptref.errors import FormatError, MissingRecordError
from ptref.limits import Limits, past_limit
from ptref.source import PathOrStream, Source, open_source

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_LONGEST_WORD = 1 << 20  # Real version and id records have at most 40 bytes.


class ArchiveReader:
    """An open archive. With `skip_debug` set, records named *.debug_pkl are hidden."""

    def __init__(
        self,
        origin: PathOrStream | Source,
        *,
        skip_debug: bool = False,
        limits: Limits | None = None,
    ) -> None:
        self.skip_debug = skip_debug
        self._parts: dict[int, PartReader] = {}  # By the id of the entry.
        self._source = open_source(origin)
        try:
            self.entries = directory.read(self._source, limits)  # With those outside the folder.
            self._index = names.Index(self.entries)
            self.archive_name = self._index.folder
            self.version = self._read_version()
        except BaseException:
            if self._source is not origin:
                self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._source.close()

    @property
    def serialization_id(self) -> str:
        """The id as it is stored, unchecked, or the empty string."""
        if serialization_id.NAME not in self._index:
            return ""
        return names.decode(self.get_short(serialization_id.NAME, "ID-READ"))

    def names(self) -> list[str]:
        """The record names, in directory order."""
        return [name for name in self._index.names() if not self._hides(name)]

    def has(self, name: str) -> bool:
        return not self._hides(name) and name in self._index

    def entry(self, name: str) -> Entry:
        entry = self._index.find(name)
        if entry is None:
            raise MissingRecordError("READ-MISSING", f"the archive has no record {name!r}")
        return entry

    def size(self, name: str) -> int:
        """The record's length once inflated."""
        return self.entry(name).size

    def offset(self, name: str) -> int:
        """Where the payload starts."""
        return payload.locate(self._source, self.entry(name))

    def header_offset(self, name: str) -> int:
        return self.entry(name).header_offset

    def get(self, name: str) -> bytes:
        """The whole record; empty if the filter hides it."""
        if self._hides(name):
            return b""
        # Grows with what is really there, whatever size the entry declares.
        gathered = io.BytesIO()
        try:
            gathered.writelines(payload.pieces(self._source, self.entry(name)))
        except MemoryError:
            if self.entry(name).method == layout.STORED:  # The bytes are really there.
                raise
            gathered.close()
            raise past_limit(
                "memory", f"{name[:80]!r} inflates to more than memory holds"
            ) from None
        return gathered.getvalue()

    def get_short(self, name: str, rule: str) -> bytes:
        """A record that should hold a word or a number. A long one is refused under `rule`."""
        if (size := self.entry(name).work) > _LONGEST_WORD:
            problem = f"{name!r} has {size} bytes, past the limit of {_LONGEST_WORD}"
            raise past_limit("short_record", problem, rule, self.header_offset(name))
        return self.get(name)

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
            payload.fill(view, _in_chunks(payload.pieces(self._source, entry), _size(chunk_size)))
        else:
            payload.read_into(self._source, entry, view)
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
                self._parts.setdefault(id(entry), PartReader(self._source, entry))
            return self._parts[id(entry)].read(start, length)
        gathered = io.BytesIO()
        for piece in payload.pieces(self._source, entry):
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
            parts = PartReader(self._source, entry)
            for start in range(0, entry.size, PIECE):
                yield parts.read(start, min(PIECE, entry.size - start))
        elif entry.size <= PIECE:
            yield b"".join(payload.pieces(self._source, entry))
        else:  # What is deflated cannot be skipped through, so it is checked first.
            deque(payload.pieces(self._source, entry), maxlen=0)
            yield from payload.pieces(self._source, entry)

    def _hides(self, name: str) -> bool:
        return self.skip_debug and debug_filter.matches(name)

    def _read_version(self) -> int:
        for name in versions.NAMES:
            if name in self._index:
                return versions.parse(self.get_short(name, "VERSION-UNPARSABLE"), self.offset(name))
        message = f"the folder {self.archive_name[:80]!r} has no version record"
        causes = "this ZIP file is no PyTorch archive, or one zipped again without its folder"
        at = directory.offset_in(self._source)
        raise FormatError("VERSION-MISSING", f"{message}, so {causes}", at)

    def _fill_in_parallel(
        self, entry: Entry, view: memoryview, extra: Sequence[PathOrStream]
    ) -> None:
        if isinstance(extra, str):
            raise TypeError("expected a list of paths or streams as extra_readers, got one path")
        payload.check_readable(entry)
        offset = payload.locate(self._source, entry)
        share = -(-entry.size // (len(extra) + 1))

        def fill_part(source: Source, start: int) -> None:
            part = view[start : start + share]
            payload.fill(part, payload.raw_pieces(source, offset + start, len(part)))

        with ExitStack() as stack:
            sources = [
                self._source,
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
