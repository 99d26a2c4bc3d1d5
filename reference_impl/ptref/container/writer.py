"""Writing records, in one pass and without seeking back.

Stored records come out byte for byte as PyTorch 2.13 writes them on Linux. Every check comes
before the first byte of a record, so a refused call leaves the archive as it was.
"""

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING

from zlib_ng import zlib_ng

from ptref.container import (
    byte_order,
    directory,
    layout,
    names,
    padding,
    payload,
    serialization_id,
    versions,
    zip64,
)
from ptref.container.directory import Entry
from ptref.errors import FormatError
from ptref.memory import in_pieces
from ptref.sink import Sink

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_SHORTEST_DEFLATED = 4
_LARGEST_FILE = 2**63 - 1
_HEAD = 8


class RecordWriter:
    def __init__(
        self,
        sink: Sink,
        archive_name: str,
        alignment: int = layout.DEFAULT_ALIGNMENT,
        compute_crc: bool = True,
    ) -> None:
        names.check_folder(archive_name)
        padding.check_alignment(alignment)
        self.archive_name = archive_name
        self._prefix = names.encode(f"{archive_name}/")
        self.serialization_id = ""  # Known once the archive is closed.
        self.closed = False
        self._alignment = operator.index(alignment)  # numpy's integers wrap.
        self._compute_crc = compute_crc
        self._version = versions.LOWEST_WRITTEN
        self._entries: dict[bytes, Entry] = {}
        self._folded: list[int] = []
        self._sink = sink
        self._is_within_record = False

    def names(self) -> list[str]:
        """The records written so far."""
        return [names.decode(name) for name in self._entries]

    def put(self, name: str, data: "ReadableBuffer", *, deflate: bool = False) -> None:
        if self._takes(name):
            self._put(name, data, deflate=deflate)

    def put_pieces(self, name: str, size: int, pieces: Iterable[bytes | memoryview]) -> None:
        """Store `size` bytes as they come."""
        if self._takes(name):
            self._add(name, size := operator.index(size), size, pieces)

    def reserve(self, name: str, size: int) -> None:
        """Add a record with no CRC, and skip over its payload for the caller to fill in later."""
        if self._takes(name):
            self._add(name, size := operator.index(size), size, None)

    def min_version(self, version: int) -> None:
        """Raise the version that `close` writes, unless the caller puts a version record."""
        self._check_open()
        self._version = max(self._version, operator.index(version))

    def close(self) -> None:
        """Add the closing records and the directory."""
        self._check_open()
        self._add_closing_records()
        self.closed = True
        offset = self._sink.position
        listed = b"".join(map(directory.pack_entry, self._entries.values()))
        self._sink.write(listed)
        self._sink.write(directory.pack_end(len(self._entries), offset, len(listed)))

    def _takes(self, name: str) -> bool:
        self._check_open()
        return name != serialization_id.NAME  # A copied id is another archive's (ID-CALLER).

    def _check_open(self) -> None:
        if self.closed or self._is_within_record:
            raise FormatError("WRITE-CLOSED", "the archive is closed")

    def _add_closing_records(self) -> None:
        if not any(names.encode(name) in self._entries for name in versions.NAMES):
            self._put(*versions.record(self._version))
        if names.encode(byte_order.NAME) not in self._entries:
            self._put(byte_order.NAME, byte_order.NATIVE)
        self.serialization_id = serialization_id.compute(self._entries, self._folded)
        self._put(serialization_id.NAME, self.serialization_id.encode())

    def _put(self, name: str, data: "ReadableBuffer", *, deflate: bool = False) -> None:
        view = memoryview(data)
        if view.format == "O":
            raise TypeError("an array of Python objects holds addresses, not data")
        view = view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())
        if deflate and len(view) >= _SHORTEST_DEFLATED:
            packed = payload.deflate(view)
            crc = zlib_ng.crc32(view) if self._compute_crc else 0
            self._add(name, len(view), len(packed), [packed], crc_of_deflated=crc)
        else:
            self._add(name, len(view), len(view), in_pieces(view))

    def _add(
        self,
        name: str,
        size: int,
        stored_size: int,
        pieces: Iterable[bytes | memoryview] | None,
        crc_of_deflated: int | None = None,
    ) -> None:
        """Without pieces, the payload is skipped. Only the descriptor after it needs the CRC."""
        key, sink = names.encode(name), self._sink
        if key in self._entries:
            raise FormatError("NAME-UNIQUE", f"the archive already has a record {name!r}")
        if not 0 <= size <= _LARGEST_FILE - sink.position:
            rule = "WRITE-RESERVE" if pieces is None else "WRITE-CONTENT"
            raise FormatError(rule, f"a record cannot have {size} bytes")
        full_name = names.full_name(self._prefix, key, size)
        flags = layout.FLAG_UTF8 if names.is_utf8(full_name) else 0
        flags |= layout.FLAG_DESCRIPTOR if size else 0
        method = layout.STORED if crc_of_deflated is None else layout.DEFLATED
        start = sink.position
        zip64_field = zip64.field(size, stored_size, start, local=True)
        extra = zip64_field + padding.field(start, full_name, zip64_field, self._alignment)
        self._is_within_record = True  # A failure leaves it so: half a record cannot be taken back.
        sink.write(
            payload.pack_header(flags, method, len(full_name), len(extra)) + full_name + extra
        )
        crc, head = self._write_payload(name, stored_size, pieces)
        if crc_of_deflated is not None:
            crc, head = crc_of_deflated, b""
        entry = Entry(full_name, flags, method, crc, size, stored_size, start)
        if size:
            sink.write(payload.pack_descriptor(entry, wide=bool(zip64_field)))
        self._is_within_record = False
        self._entries[key] = entry
        self._folded += serialization_id.false_crcs(full_name) + serialization_id.false_crcs(head)
        if size:
            self._folded.append(crc)

    def _write_payload(
        self, name: str, size: int, pieces: Iterable[bytes | memoryview] | None
    ) -> tuple[int, bytes]:
        """Its CRC, and its first bytes (ID-QUIRK)."""
        crc, head, end = 0, b"", self._sink.position + size
        if pieces is None:
            self._sink.skip(size)
        for piece in pieces or ():
            head += piece[: _HEAD - len(head)]
            crc = zlib_ng.crc32(piece, crc) if self._compute_crc else 0
            self._sink.write(piece)
        if self._sink.position != end:
            raise FormatError("WRITE-CONTENT", f"the pieces of {name!r} are not {size} bytes")
        return crc, head
