"""Parsing a file that a writer made. Unlike a reader, this accounts for every byte."""

import errno
import os
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import BinaryIO

from msgspec import Struct

from ptconform.quoting import quoted
from ptconform.writer_rules.breach import Breach, UnparsableError
from ptref.container import layout
from ptref.container.layout import (
    CENTRAL_HEADER,
    END,
    LOCAL_HEADER,
    LOCATOR,
    MAX_16,
    MAX_32,
    ZIP64_END,
)

MAX_DIRECTORY_BYTES = 1 << 26
_PIECE = 1 << 20
_LARGEST_HELD = 1 << 24

Fields = tuple[tuple[int, bytes], ...]

# Most records have the same local header and the same padding as some other, so these are shared.
_local_header = lru_cache(maxsize=256)(LOCAL_HEADER.unpack)


class Part(Struct, frozen=True, gc=False):
    """One record, as its directory entry and its own headers tell it."""

    full_name: bytes
    central: layout.CentralHeader
    central_fields: Fields
    size: int
    compressed_size: int
    header_offset: int
    local: layout.LocalHeader
    local_name: bytes
    local_fields: Fields
    offset: int
    descriptor: layout.Descriptor | None
    end: int

    @property
    def subject(self) -> str:
        return _subject(self.full_name, self.header_offset)

    def breach(self, rule: str, detail: str) -> Breach:
        return Breach(rule, self.subject, detail, self.header_offset)

    def unparsable(self, rule: str, detail: str) -> UnparsableError:
        return UnparsableError(*self.breach(rule, detail))


def _subject(full_name: bytes, header_offset: int) -> str:
    return f"{quoted(full_name)} at byte {header_offset}"


def _unparsable(rule: str, full_name: bytes, header_offset: int, detail: str) -> UnparsableError:
    return UnparsableError(rule, _subject(full_name, header_offset), detail, header_offset)


def field_body(fields: Fields, wanted: int) -> bytes | None:
    for field_id, body in fields:
        if field_id == wanted:
            return body
    return None


class Bytes:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.size = file.seek(0, os.SEEK_END)

    def read(self, offset: int, length: int) -> bytes:
        """Fewer bytes at the end of the file, and none outside it."""
        if not 0 <= offset < self.size:
            return b""
        self._file.seek(offset)
        return self._file.read(min(length, self.size - offset))

    def is_zero(self, offset: int, length: int) -> bool:
        return all(
            piece.count(0) == len(piece) for piece in self._outside_holes(offset, offset + length)
        )

    def _outside_holes(self, offset: int, end: int) -> Iterator[bytes]:
        while offset < end:
            try:
                offset = self._file.seek(offset, getattr(os, "SEEK_DATA", os.SEEK_SET))
            except OSError as error:
                if error.errno == errno.ENXIO:  # A hole runs to the end of the file.
                    return
            yield self.read(offset, max(0, min(_PIECE, end - offset)))
            offset += _PIECE


class HeldBytes(Bytes):
    """Of a small file, which is read once and not three times for each record."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        self._data = super().read(0, self.size)

    def read(self, offset: int, length: int) -> bytes:
        return self._data[offset : offset + length] if offset >= 0 else b""


def bytes_of(file: BinaryIO) -> Bytes:
    return (HeldBytes if file.seek(0, os.SEEK_END) <= _LARGEST_HELD else Bytes)(file)


@dataclass(frozen=True)
class Written:
    data: Bytes
    parts: list[Part]  # In directory order.
    end: layout.End
    zip64_end: layout.Zip64End | None
    directory_offset: int
    directory_size: int


def parse(data: Bytes, largest_directory: int = MAX_DIRECTORY_BYTES) -> Written:
    end, end_offset = _end(data)
    zip64_end, directory_end = _zip64_end(data, end_offset)
    stated = zip64_end or end
    offset, size = stated.directory_offset, stated.directory_size
    if offset + size != directory_end:
        rule = "ZIP64-END-NEEDED" if directory_end > MAX_32 else "ZIP-WELL-FORMED"
        detail = (
            f"they put the directory at {offset} with {size} bytes, but it ends at {directory_end}"
        )
        raise UnparsableError(rule, "end records", detail, directory_end)
    if size > largest_directory:
        raise UnparsableError(
            "ZIP-WELL-FORMED", "directory", f"{size} bytes are far more than was put"
        )
    parts = list(_parts(data, data.read(offset, size), offset))
    if (stated.count_on_disk, stated.total_count) != (len(parts), len(parts)):
        rule = "ZIP64-END-NEEDED" if len(parts) > MAX_16 else "ZIP-WELL-FORMED"
        detail = (
            f"they count {stated.count_on_disk} and {stated.total_count} entries, not {len(parts)}"
        )
        raise UnparsableError(rule, "end records", detail, directory_end)
    return Written(data, parts, end, zip64_end, offset, size)


def _end(data: Bytes) -> tuple[layout.End, int]:
    start = max(0, data.size - END.size - MAX_16)
    tail = data.read(start, data.size)
    at = tail.rfind(END.magic, 0, max(0, len(tail) - END.size + 4))
    if at < 0:
        raise UnparsableError(
            "ZIP-WELL-FORMED", "file", f"its {data.size} bytes have no end record", data.size
        )
    end = END.unpack(tail, at)
    following = len(tail) - at - END.size
    if following != end.comment_length:
        detail = f"{following} bytes follow it, and it declares a comment of {end.comment_length}"
        raise UnparsableError(
            "ZIP-WELL-FORMED", f"end record at byte {start + at}", detail, start + at
        )
    return end, start + at


def _zip64_end(data: Bytes, end_offset: int) -> tuple[layout.Zip64End | None, int]:
    """The ZIP64 end record if there is one, and where the directory must end."""
    locator_offset = end_offset - LOCATOR.size
    raw = data.read(locator_offset, LOCATOR.size)
    if not raw.startswith(LOCATOR.magic):
        return None, end_offset
    locator = LOCATOR.unpack(raw)
    subject = f"locator at byte {locator_offset}"
    raw = data.read(locator.end_offset, ZIP64_END.size)
    if not raw.startswith(ZIP64_END.magic) or locator.end_offset + ZIP64_END.size > locator_offset:
        detail = f"it points to byte {locator.end_offset}, where no ZIP64 end record is"
        raise UnparsableError("ZIP64-LOCATOR", subject, detail, locator_offset)
    if (locator.end_disk, locator.disk_count) != (0, 1):
        detail = f"expected disk 0 of 1, got disk {locator.end_disk} of {locator.disk_count}"
        raise UnparsableError("ZIP64-LOCATOR", subject, detail, locator_offset)
    record = ZIP64_END.unpack(raw)
    remaining = locator_offset - locator.end_offset - 12
    if record.remaining_length != remaining:
        detail = (
            f"its length field says {record.remaining_length}, but {remaining} bytes follow that"
        )
        subject = f"ZIP64 end record at byte {locator.end_offset}"
        raise UnparsableError("ZIP64-LOCATOR", subject, detail, locator.end_offset)
    return record, locator.end_offset


def _parts(data: Bytes, directory: bytes, directory_offset: int) -> Iterator[Part]:
    at = expected_offset = headers = 0
    while at < len(directory):
        name_start = at + CENTRAL_HEADER.size
        offset = directory_offset + at
        if name_start > len(directory) or not directory.startswith(CENTRAL_HEADER.magic, at):
            raise _bad_entry(offset, "no entry starts here")
        central = CENTRAL_HEADER.unpack(directory, at)
        extra_start = name_start + central.name_length
        at = extra_start + central.extra_length + central.comment_length
        fields = _fields(directory[extra_start : extra_start + central.extra_length])
        if at > len(directory) or fields is None:
            raise _bad_entry(offset, "its lengths do not add up")
        part = _part(data, directory[name_start:extra_start], central, fields, expected_offset)
        expected_offset = part.end
        if (headers := headers + part.offset - part.header_offset) > data.size:
            raise _bad_entry(offset, "the local headers overlap, and have more bytes than the file")
        yield part


def _bad_entry(offset: int, detail: str) -> UnparsableError:
    return UnparsableError("ZIP-WELL-FORMED", f"directory entry at byte {offset}", detail, offset)


@lru_cache(maxsize=256)
def _fields(extra: bytes) -> Fields | None:
    fields, at = [], 0
    while at + 4 <= len(extra):
        field_id, length = layout.FIELD_HEADER.unpack_from(extra, at)
        fields.append((field_id, extra[at + 4 : at + 4 + length]))
        at += 4 + length
    return tuple(fields) if at == len(extra) else None


def _widened(name: bytes, stated: Sequence[int], fields: Fields) -> list[int]:
    values = list(stated)
    marked = [index for index, value in enumerate(values) if value == MAX_32]
    body = field_body(fields, layout.ZIP64_FIELD_ID)
    if body is None or len(body) < 8 * len(marked):
        held = len(body or b"") // 8
        detail = f"{len(marked)} of its values are 0xFFFFFFFF, but its ZIP64 field holds {held}"
        raise UnparsableError("ZIP64-DUE", f"entry of {quoted(name)}", detail)
    for index, value in zip(marked, struct.unpack_from(f"<{len(marked)}Q", body), strict=True):
        values[index] = value
    return values


def _part(
    data: Bytes, name: bytes, central: layout.CentralHeader, fields: Fields, follows: int
) -> Part:
    values: Sequence[int] = (central.size, central.compressed_size, central.header_offset)
    size, compressed_size, header_offset = (
        _widened(name, values, fields) if MAX_32 in values else values
    )
    if header_offset != follows and header_offset == follows & MAX_32:
        detail = f"its header is at {follows}; this offset was cut to 32 bits"
        raise _unparsable("ZIP64-DUE", name, header_offset, detail)
    raw = data.read(header_offset, LOCAL_HEADER.size)
    if len(raw) < LOCAL_HEADER.size or not raw.startswith(LOCAL_HEADER.magic):
        rule = "ZIP64-DUE" if central.header_offset == MAX_32 else "ZIP-WELL-FORMED"
        raise _unparsable(rule, name, header_offset, "no local header starts there")
    local = _local_header(raw)
    rest = data.read(header_offset + LOCAL_HEADER.size, local.name_length + local.extra_length)
    local_fields = _fields(rest[local.name_length :])
    if local_fields is None:
        detail = (
            f"the {local.extra_length} extra bytes of its local header are not a list of fields"
        )
        raise _unparsable("PAD-FIELD", name, header_offset, detail)
    offset = header_offset + LOCAL_HEADER.size + local.name_length + local.extra_length
    end, descriptor = offset + compressed_size, None
    if local.flags & layout.FLAG_DESCRIPTOR:
        wide = field_body(local_fields, layout.ZIP64_FIELD_ID) is not None or size >= MAX_32
        shape = layout.DESCRIPTOR_64 if wide else layout.DESCRIPTOR_32
        raw = data.read(end, shape.size)
        if len(raw) < shape.size or not raw.startswith(shape.magic):
            detail = (
                f"no data descriptor follows its {compressed_size} bytes, though flag bit 3 is set"
            )
            raise _unparsable("ZIP-DESCRIPTOR", name, header_offset, detail)
        end, descriptor = end + shape.size, shape.unpack(raw)
    local_name = rest[: local.name_length]
    local_name = name if local_name == name else local_name  # One copy, where they are equal.
    return Part(
        name, central, fields, size, compressed_size, header_offset,
        local, local_name, local_fields, offset, descriptor, end,
    )  # fmt: skip
