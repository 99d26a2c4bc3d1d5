"""The extra field that holds sizes and offsets too large for 32 bits."""

import struct
from collections.abc import Sequence

from ptref.container.layout import FIELD_HEADER, MAX_32, ZIP64_FIELD_ID, extra_field
from ptref.errors import FormatError


def field(size: int, compressed_size: int, header_offset: int, *, local: bool) -> bytes:
    """A record's ZIP64 field, or nothing when none is due (ZIP64-DUE, ZIP64-SHAPE)."""
    if size < MAX_32 and compressed_size < MAX_32 and header_offset < MAX_32:
        return b""
    values = []
    if max(size, compressed_size) >= MAX_32:
        # PyTorch writes the local header before it knows the compressed size.
        values += [size, 0 if local else compressed_size]
    if header_offset >= MAX_32:
        values.append(header_offset)
    return extra_field(ZIP64_FIELD_ID, struct.pack(f"<{len(values)}Q", *values))


def widen(values: Sequence[int], extra: bytes, entry_offset: int) -> Sequence[int]:
    """An entry's true size, compressed size and header offset (ZIP64-FIELD)."""
    wanted = values.count(MAX_32)
    body = _find_body(extra, entry_offset)
    if body is None:  # Without a field, 0xFFFFFFFF is the value itself.
        return values
    if len(body) < 8 * wanted:
        message = f"a ZIP64 field has {len(body)} bytes, and its entry needs {8 * wanted}"
        raise FormatError("ZIP64-DAMAGED", message, entry_offset)
    wide = iter(struct.unpack_from(f"<{wanted}Q", body))
    return [next(wide) if value == MAX_32 else value for value in values]


def _find_body(extra: bytes, entry_offset: int) -> bytes | None:
    position = 0
    while position + FIELD_HEADER.size <= len(extra):
        field_id, length = FIELD_HEADER.unpack_from(extra, position)
        position += FIELD_HEADER.size + length
        if field_id == ZIP64_FIELD_ID and position <= len(extra):
            return extra[position - length : position]
    if position != len(extra):
        raise FormatError("ZIP64-DAMAGED", "an extra field runs past its entry", entry_offset)
    return None
