"""The writer rules about an archive's form, which hold whatever was put in it."""

import struct
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import astuple

from ptconform.quoting import quoted
from ptconform.writer_rules.breach import Breach
from ptconform.writer_rules.written import Fields, Part, Written, field_body
from ptref.container import layout
from ptref.container.layout import MAX_16, MAX_32, PADDING_FIELD_ID, ZIP64_FIELD_ID

Finding = tuple[str, str]  # A rule, and how it is broken.

_FORBIDDEN_FLAGS = (
    layout.FLAG_ENCRYPTED
    | layout.FLAG_PATCH
    | layout.FLAG_STRONG_ENCRYPTION
    | layout.FLAG_MASKED_HEADERS
)


def check(written: Written, alignment: int) -> Iterator[Breach]:
    for part in written.parts:
        found = (*headers(part), *_zip64(part), *_padding(part, alignment), *_habits(part))
        for rule, detail in found:
            yield part.breach(rule, detail)
    yield from _contiguity(written)
    for rule, detail in _end_records(written):
        yield Breach(rule, "end records", detail, written.directory_offset + written.directory_size)


def headers(part: Part) -> Iterator[Finding]:
    central, local = part.central, part.local
    if part.local_name != part.full_name:
        yield "ZIP-LOCAL", f"its local header names it {quoted(part.local_name)}"
    if (local.flags, local.method) != (central.flags, central.method):
        stated = f"flags {local.flags:#06x} and method {local.method}"
        yield (
            "ZIP-LOCAL",
            f"its local header has {stated}; its entry {central.flags:#06x} and {central.method}",
        )
    true = (central.crc, part.compressed_size, part.size)
    stated_locally = _local_values(part)
    if part.descriptor is None:
        agrees = stated_locally == true
    else:  # Any of them may be left for the descriptor to tell.
        agrees = not any(stated_locally) or all(
            got in (0, want) for got, want in zip(stated_locally, true, strict=True)
        )
    if not agrees:
        yield (
            "ZIP-LOCAL",
            f"CRC and sizes are {stated_locally} in its local header, {true} in its entry",
        )
    if part.descriptor and (described := astuple(part.descriptor)[1:]) != true:
        wide = part.end - part.offset - part.compressed_size == layout.DESCRIPTOR_64.size
        rule = (
            "ZIP64-DESCRIPTOR" if wide and part.descriptor.crc == central.crc else "ZIP-DESCRIPTOR"
        )
        yield (
            rule,
            f"CRC and sizes are {described} in its descriptor, {true} in its entry",
        )
    if central.flags & _FORBIDDEN_FLAGS or central.disk:
        yield "ZIP-FLAGS", f"it has flags {central.flags:#06x} and is on disk {central.disk}"
    if part.size and central.external_attributes & layout.DIRECTORY_ATTRIBUTE:
        yield "ZIP-FLAGS", "it holds data, but has the directory attribute"
    if not (part.full_name.isascii() or central.flags & layout.FLAG_UTF8):
        yield "NAME-UTF8", "its name is not ASCII, but flag bit 11 is clear"


def _local_values(part: Part) -> tuple[int, int, int]:
    crc, compressed_size, size = part.local.crc, part.local.compressed_size, part.local.size
    if MAX_32 in (size, compressed_size):
        body = field_body(part.local_fields, ZIP64_FIELD_ID) or b""
        if len(body) >= 16:
            size, compressed_size = struct.unpack_from("<QQ", body)
    return crc, compressed_size, size


def _zip64(part: Part) -> Iterator[Finding]:
    big, far = part.size >= MAX_32 or part.compressed_size >= MAX_32, part.header_offset >= MAX_32
    central = field_body(part.central_fields, ZIP64_FIELD_ID)
    local = field_body(part.local_fields, ZIP64_FIELD_ID)
    if not (big or far):
        if central is not None or local is not None:
            yield "ZIP64-DUE", f"it has a ZIP64 field, but its size ({part.size}) and offset fit"
        return
    sizes, offset = [part.size, part.compressed_size] * big, [part.header_offset] * far
    if central != _packed(sizes + offset):
        yield "ZIP64-SHAPE", f"its entry's ZIP64 field should hold {sizes + offset}"
    expected = [_packed(values + offset) for values in (sizes, [part.size, 0] * big)]
    if local not in expected:
        yield "ZIP64-SHAPE", f"its local ZIP64 field should hold {[part.size, 0] * big + offset}"
    # Whatever its shape, a local field must not lie. It may follow PyTorch, or ordinary ZIP.
    either_sizes = [[part.size, part.compressed_size], [part.size, 0], [0, 0], []]
    truthful = [_packed(s + o) for s in either_sizes for o in ([], [part.header_offset])]
    if local is not None and local not in truthful:
        yield "ZIP-LOCAL", f"its local ZIP64 field, {local.hex()}, disagrees with its entry"


def _packed(values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}Q", *values)


def _padding(part: Part, alignment: int) -> Iterator[Finding]:
    if part.offset % alignment:
        over = part.offset % alignment
        yield "PAD-ALIGN", f"its payload is at {part.offset}, {over} past a multiple of {alignment}"
    yield from _known_padding_field(part.local_fields, part.central_fields, alignment)


@lru_cache(maxsize=256)  # Most records have the same fields as some other.
def _known_padding_field(local: Fields, central: Fields, alignment: int) -> tuple[Finding, ...]:
    return tuple(_padding_field(local, central, alignment))


def _padding_field(local: Fields, central: Fields, alignment: int) -> Iterator[Finding]:
    ids = [field_id for field_id, _ in local]
    if ids.count(PADDING_FIELD_ID) != 1 or ids[-1] != PADDING_FIELD_ID:
        found = ", ".join(f"{field_id:#06x}" for field_id in ids[:8]) or "none"
        yield (
            "PAD-FIELD",
            f"its local extra fields should end with one of id 0x4246 (FB), and are: {found}",
        )
        return
    filler = local[-1][1]
    if len(filler) >= alignment:
        yield (
            "PAD-LENGTH",
            f"it has {len(filler)} filler bytes where {len(filler) % alignment} would do",
        )
    if filler.strip(b"Z"):
        yield "PAD-FILLER", f"its filler holds the byte {filler.strip(b'Z')[0]:#04x}"
    if field_body(central, PADDING_FIELD_ID) is not None:
        yield "PAD-LOCAL-ONLY", "its directory entry has a padding field too"


def _habits(part: Part) -> Iterator[Finding]:
    if (part.descriptor is not None) != (part.size > 0):
        yield (
            "ZIP-DESCRIPTOR-USE",
            f"it has {part.size} bytes and {'a' if part.descriptor else 'no'} descriptor",
        )
    if part.central.time or part.central.date or part.local.time or part.local.date:
        yield "ZIP-NO-TIME", "it has a time stamp"


def _contiguity(written: Written) -> Iterator[Breach]:
    parts = sorted(written.parts, key=lambda part: part.header_offset)
    starts = [*(part.header_offset for part in parts), written.directory_offset]
    if starts[0]:
        yield Breach(
            "ZIP-WELL-FORMED", "file", f"{starts[0]} bytes come before the first record", 0
        )
    for part, following in zip(parts, starts[1:], strict=True):
        if part.end != following:
            # A descriptor of the wrong width leaves exactly this much over, or missing.
            width = part.descriptor and abs(part.end - following) == 8
            detail = f"it should end at byte {part.end}, but what follows starts at {following}"
            yield part.breach("ZIP64-DESCRIPTOR" if width else "ZIP-WELL-FORMED", detail)


def _end_records(written: Written) -> Iterator[Finding]:
    count, size, offset = len(written.parts), written.directory_size, written.directory_offset
    end, wide = written.end, written.zip64_end
    if (wide or end).disk or (wide or end).directory_disk:
        yield "ZIP-FLAGS", "they name a disk other than 0"
    if wide is None:
        needed = count >= MAX_16 or max(size, offset) >= MAX_32
        yield (
            "ZIP64-END-NEEDED" if needed else "ZIP64-END-ALWAYS",
            f"there is no ZIP64 end record for {count} entries at byte {offset}",
        )
        return
    for label, got, true, limit in (
        ("disk", end.disk, 0, MAX_16),
        ("directory disk", end.directory_disk, 0, MAX_16),
        ("count on this disk", end.count_on_disk, count, MAX_16),
        ("count", end.total_count, count, MAX_16),
        ("directory size", end.directory_size, size, MAX_32),
        ("directory offset", end.directory_offset, offset, MAX_32),
    ):
        if got != min(true, limit):
            rule = "ZIP64-CLASSIC-REAL" if got == limit else "ZIP64-SATURATE"
            yield rule, f"the classic record's {label} is {got}, not {min(true, limit)}"
