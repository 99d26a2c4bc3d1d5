"""The bytes around one payload: local header, descriptor and directory entry, in any style."""

import struct
from functools import lru_cache
from typing import NamedTuple

from ptconform.building.archives.recipe import Style
from ptref.container import layout
from ptref.container.layout import MAX_32

_PLAIN_FLAGS = layout.FLAG_UTF8 | layout.FLAG_DESCRIPTOR


class Facts(NamedTuple):
    full_name: bytes
    method: int
    crc: int
    size: int
    compressed_size: int
    header_offset: int


class Frame(NamedTuple):
    before: bytes
    after: bytes
    entry: bytes


def frame(facts: Facts, style: Style, alignment: int) -> Frame:
    if style.everywhere:  # A false CRC or size is told consistently, ZIP64 fields included.
        told = {key: value for key, value in style.everywhere.items() if key in Facts._fields}
        facts = Facts(
            facts.full_name, *(told.get(key, getattr(facts, key)) for key in Facts._fields[1:])
        )
    described = facts.compressed_size > 0 and style.descriptor != "none"
    shared = {
        "version_needed": 20 if facts.method else 0,
        "flags": layout.FLAG_UTF8 | (layout.FLAG_DESCRIPTOR if described else 0),
        "method": facts.method,
        **{key: value for key, value in style.everywhere.items() if key not in Facts._fields},
    }
    wide = _local_zip64(facts, style, described)
    return Frame(
        _local_header(facts, style, alignment, shared, wide, described),
        _descriptor(facts, style, bool(wide)) if described else b"",
        _entry(facts, style, shared),
    )


def plain_frame(
    name: bytes, crc: int, size: int, offset: int, alignment: int
) -> tuple[bytes, bytes, bytes]:
    """As `frame` for a small stored record with no style, and quick enough for 65,536 of them."""
    local, extra = _plain_local_header(offset % alignment, len(name), alignment)
    descriptor = layout.Descriptor(crc=crc, compressed_size=size, size=size)
    central = layout.CentralHeader(
        flags=_PLAIN_FLAGS,
        crc=crc,
        compressed_size=size,
        size=size,
        name_length=len(name),
        header_offset=offset,
    )
    entry = layout.CENTRAL_HEADER.pack(central) + name
    return local + name + extra, layout.DESCRIPTOR_32.pack(descriptor), entry


@lru_cache(maxsize=1024)
def _plain_local_header(offset: int, name_length: int, alignment: int) -> tuple[bytes, bytes]:
    """The bytes before the name and those after it, which nearly all of a series share."""
    extra = _padding(offset, name_length, alignment)
    local = layout.LocalHeader(flags=_PLAIN_FLAGS, name_length=name_length, extra_length=len(extra))
    return layout.LOCAL_HEADER.pack(local), extra


def _padding(header_offset: int, name_and_extra: int, alignment: int) -> bytes:
    unpadded = header_offset + layout.LOCAL_HEADER.size + name_and_extra + layout.FIELD_HEADER.size
    return layout.extra_field(layout.PADDING_FIELD_ID, b"Z" * (-unpadded % alignment))


def _zip64_field(values: list[int]) -> bytes:
    body = struct.pack(f"<{len(values)}Q", *values)
    return layout.extra_field(layout.ZIP64_FIELD_ID, body) if values else b""


def _local_zip64(facts: Facts, style: Style, described: bool) -> bytes:
    values = []
    if facts.size >= MAX_32 or style.local_zip64:
        values += [facts.size, 0 if described else facts.compressed_size]
    if facts.header_offset >= MAX_32 and described == (facts.size > 0):  # PyTorch's way.
        values.append(facts.header_offset)
    return _zip64_field(values)


def _local_header(
    facts: Facts, style: Style, alignment: int, shared: dict[str, int], wide: bytes, described: bool
) -> bytes:
    name = facts.full_name if style.local_name is None else style.local_name.encode()
    extra = bytes.fromhex(style.local_extra) + wide
    if style.padding:
        extra += _padding(facts.header_offset, len(name) + len(extra), alignment)
    fields = {**shared, "name_length": len(name), "extra_length": len(extra)}
    if not described:
        sizes_moved = facts.size >= MAX_32 or style.local_zip64
        fields["crc"] = facts.crc
        fields["compressed_size"] = MAX_32 if sizes_moved else facts.compressed_size
        fields["size"] = MAX_32 if sizes_moved else facts.size
    return layout.LOCAL_HEADER.pack(layout.LocalHeader(**fields | style.local)) + name + extra


def _descriptor(facts: Facts, style: Style, wide: bool) -> bytes:
    fields = {"crc": facts.crc, "compressed_size": facts.compressed_size, "size": facts.size}
    shape = layout.DESCRIPTOR_64 if wide else layout.DESCRIPTOR_32
    packed = shape.pack(layout.Descriptor(**fields | style.in_descriptor))
    return packed[4:] if style.descriptor == "unsigned" else packed


def _entry(facts: Facts, style: Style, shared: dict[str, int]) -> bytes:
    values = {
        "size": facts.size,
        "compressed_size": facts.compressed_size,
        "header_offset": facts.header_offset,
    }
    moved = [key for key, value in values.items() if value >= MAX_32 or key in style.zip64]
    extra = bytes.fromhex(style.central_extra) + _zip64_field([values[key] for key in moved])
    extra += bytes.fromhex(style.central_extra_after)
    comment = style.comment.encode()
    fields = {
        **shared,
        **values,
        **dict.fromkeys(moved, MAX_32),
        "crc": facts.crc,
        "name_length": len(facts.full_name),
        "extra_length": len(extra),
        "comment_length": len(comment),
        "external_attributes": layout.DIRECTORY_ATTRIBUTE if facts.full_name.endswith(b"/") else 0,
    }
    header = layout.CENTRAL_HEADER.pack(layout.CentralHeader(**fields | style.central))
    return header + facts.full_name + extra + comment
