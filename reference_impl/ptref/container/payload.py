"""A record's bytes: finding, inflating and checking them; then the headers that frame them."""

import io
from collections.abc import Iterable, Iterator

import msgspec
from zlib_ng import zlib_ng

from ptref.container import layout
from ptref.container.directory import Entry, label
from ptref.container.layout import LOCAL_HEADER
from ptref.errors import FormatError
from ptref.limits import past_limit
from ptref.memory import PIECE
from ptref.source import Source

_RAW_DEFLATE = -15
_GREATEST_DEFLATE_RATIO = 1032
_WITHOUT_EFFECT_ON_VALUES = (b"/.format_version", b"/.storage_alignment", b"/serialization_id")
_UNREADABLE = layout.FLAG_ENCRYPTED | layout.FLAG_PATCH | layout.FLAG_STRONG_ENCRYPTION


class Record(msgspec.Struct, frozen=True, gc=False):
    """A storage's bytes, where they are a record of an archive."""

    source: Source
    entry: Entry

    @property
    def is_compressed(self) -> bool:
        return self.entry.method != layout.STORED

    def pieces(self, size: int) -> Iterator[bytes]:
        return pieces(self.source, self.entry)

    def read_into(self, buffer: memoryview) -> None:
        if self.is_compressed or self.entry.flags & _UNREADABLE:
            fill(buffer, self.pieces(len(buffer)))
        else:
            offset = locate(self.source, self.entry)
            check_crc(self.entry, self.source.read_into(offset, buffer), offset)


def locate(source: Source, entry: Entry) -> int:
    """The payload's offset. Only the local header's own two lengths give it (ZIP-PAYLOAD)."""
    header = LOCAL_HEADER.unpack(source.read(entry.header_offset, LOCAL_HEADER.size))
    if header.signature != LOCAL_HEADER.signature:
        raise FormatError(
            "ZIP-SIGNATURE", f"{label(entry)} has no local header", entry.header_offset
        )
    offset = entry.header_offset + LOCAL_HEADER.size + header.name_length + header.extra_length
    if offset + entry.compressed_size > source.size:
        raise FormatError(
            "ZIP-BOUNDS", f"{label(entry)} runs past the file's end", entry.header_offset
        )
    return offset


def check_name(source: Source, entry: Entry) -> None:
    """A damaged name can hide a record such as `byteorder`. Only its second copy shows that."""
    header = LOCAL_HEADER.unpack(source.read(entry.header_offset, LOCAL_HEADER.size))
    if header.signature == LOCAL_HEADER.signature:
        local = source.read(entry.header_offset + LOCAL_HEADER.size, header.name_length)
        if local != entry.full_name and not local.endswith(_WITHOUT_EFFECT_ON_VALUES):
            message = f"{label(entry)} has the name {local[:80]!r} in its local header"
            raise FormatError("ZIP-CENTRAL", f"{message}, so one is damaged", entry.header_offset)


def check_readable(entry: Entry) -> None:
    if entry.flags & _UNREADABLE:
        message = f"{label(entry)} is encrypted, or a patch"
        raise FormatError("ZIP-ENCRYPTED", message, entry.header_offset)
    if entry.method not in (layout.STORED, layout.DEFLATED):
        message = f"{label(entry)} has compression method {entry.method}, not stored or deflated"
        raise FormatError("ZIP-METHOD", message, entry.header_offset)
    if entry.size > entry.compressed_size * _GREATEST_DEFLATE_RATIO:
        message = f"{entry.compressed_size} bytes of {label(entry)} cannot inflate to {entry.size}"
        raise FormatError("ZIP-INFLATE", message, entry.header_offset)


def check_crc(entry: Entry, crc: int, offset: int) -> None:
    if entry.crc not in (0, crc):  # 0 means that the writer computed none (ZIP-CRC-ZERO).
        message = f"{label(entry)} is damaged: its CRC is {crc:08x}, and should be {entry.crc:08x}"
        raise FormatError("ZIP-CRC-CHECK", message, offset)


def pieces(source: Source, entry: Entry) -> Iterator[bytes]:
    """The whole record, bit by bit. Damage may come to light only after the last piece."""
    check_readable(entry)
    offset = locate(source, entry)
    raw = source.pieces(offset, entry.compressed_size)
    deflated = entry.method == layout.DEFLATED and entry.compressed_size > 0
    crc = 0
    for piece in _inflate(raw, entry, offset) if deflated else raw:
        crc = zlib_ng.crc32(piece, crc)
        yield piece
    check_crc(entry, crc, offset)


def whole(source: Source, entry: Entry) -> bytes:
    gathered = io.BytesIO()  # Grows with what is really there, whatever size the entry declares.
    try:
        gathered.writelines(pieces(source, entry))
    except MemoryError:
        if entry.method == layout.STORED:  # The bytes are really there.
            raise
        gathered.close()
        raise past_limit("memory", f"{label(entry)} inflates to more than memory holds") from None
    return gathered.getvalue()


def fill(view: memoryview, pieces: Iterable[bytes]) -> None:
    position = 0
    for piece in pieces:
        view[position : position + len(piece)] = piece
        position += len(piece)


def _inflate(raw: Iterator[bytes], entry: Entry, offset: int) -> Iterator[bytes]:
    def refusal(problem: str) -> FormatError:
        return FormatError("ZIP-INFLATE", f"the deflate stream of {label(entry)} {problem}", offset)

    inflater = zlib_ng.decompressobj(_RAW_DEFLATE)
    produced = 0
    while not inflater.eof:
        pending = inflater.unconsumed_tail or next(raw, b"")
        try:
            piece = inflater.decompress(pending, PIECE)
        except zlib_ng.error as error:  # type: ignore[misc]  # Its stub has the wrong type.
            raise refusal(f"is invalid: {error}") from None
        if not (pending or piece or inflater.eof):
            raise refusal("is cut off")
        produced += len(piece)
        if produced > entry.size:
            raise refusal(f"holds more than the {entry.size} bytes declared")
        yield piece
    if produced < entry.size:
        raise refusal(f"holds {produced} bytes, not the {entry.size} declared")


def deflate(data: memoryview) -> bytes:
    return zlib_ng.compress(data, 9, _RAW_DEFLATE)


def pack_header(flags: int, method: int, name_length: int, extra_length: int) -> bytes:
    """The CRC and the sizes are left 0, since the descriptor has them (ZIP-LOCAL)."""
    header = layout.LocalHeader(
        version_needed=layout.VERSION_NEEDED[method],
        flags=flags,
        method=method,
        name_length=name_length,
        extra_length=extra_length,
    )
    return LOCAL_HEADER.pack(header)


def pack_descriptor(entry: Entry, *, wide: bool) -> bytes:
    fields = layout.Descriptor(
        crc=entry.crc, compressed_size=entry.compressed_size, size=entry.size
    )
    return (layout.DESCRIPTOR_64 if wide else layout.DESCRIPTOR_32).pack(fields)
