"""The central directory and the end records that lead to it: reading, then writing.

The directory is the only authority on what an archive holds (ZIP-CENTRAL).
"""

from collections.abc import Sequence

import msgspec

from ptref.container import layout, zip64
from ptref.container.layout import CENTRAL_HEADER, END, LOCATOR, MAX_16, MAX_32, ZIP64_END
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.source import Source

_PREVIEW_MAGIC = b"PYTORCH1"
# The end record is nearly always last. PyTorch looks a little further back than a comment reaches.
_SEARCH_LENGTHS = (END.size, END.size + 69_562)
_LONGEST_ENTRY = CENTRAL_HEADER.size + 3 * MAX_16
_WINDOW = 1 << 20
_ENTRY_MEMORY, _COPIES_OF_A_NAME = 1024, 4
_BYTES_PER_REPEAT = 1024


class Entry(msgspec.Struct, frozen=True, gc=False):
    full_name: bytes
    flags: int
    method: int
    crc: int
    size: int
    compressed_size: int
    header_offset: int

    @property
    def work(self) -> int:
        """In bytes. A deflate stream can be of any length, and yet hold nothing."""
        return self.size if self.size > self.compressed_size else self.compressed_size


def read(source: Source, limits: Limits | None = None) -> list[Entry]:
    """Only a source that was decompressed needs limits."""
    end = _read_end(source)
    if limits:
        count = min(end.total_count, end.directory_size // CENTRAL_HEADER.size)
        memory = _ENTRY_MEMORY * count + _COPIES_OF_A_NAME * end.directory_size
        limits.spend("memory", memory, "the bytes that its directory takes in memory")
    entries = []
    position, stop = end.directory_offset, end.directory_offset + end.directory_size
    # In windows, so that a false directory size costs no memory.
    window, window_start, window_end = b"", position, position
    for number in range(end.total_count):
        if window_end < stop and window_end < position + _LONGEST_ENTRY:
            window_start, window_end = position, min(position + _WINDOW, stop)
            window = source.read(window_start, window_end - window_start)
        parsed = _parse_entry(window, position - window_start, position, end.disk)
        if parsed is None:
            message = f"the directory ends within entry {number + 1} of {end.total_count}"
            raise FormatError("ZIP-BOUNDS", message, position)
        entry, length = parsed
        if entry.header_offset + layout.LOCAL_HEADER.size + entry.compressed_size > source.size:
            raise FormatError("ZIP-BOUNDS", f"{label(entry)} runs past the file's end", position)
        entries.append(entry)
        position += length
    if stop - position >= 4 and source.read(position, 4) == CENTRAL_HEADER.magic:
        message = f"the directory has more than the {end.total_count} entries that it declares"
        raise FormatError("ZIP-AMBIGUOUS", message, position)
    return entries


def spend_on_reading(
    entries: Sequence[Entry], source: Source, limits: Limits, what: str = "the bytes of its data"
) -> None:
    """Records can overlap, and so add up to far more than the file."""
    limits.spend_data(sum(entry.work for entry in entries), what)
    deflated = sum(entry.compressed_size for entry in entries if entry.method != layout.STORED)
    again = max(0, deflated - source.size) // _BYTES_PER_REPEAT
    limits.spend("repeats", again, "the KiB that its records inflate more than once")


def offset_in(source: Source) -> int:
    return _read_end(source).directory_offset


def label(entry: Entry) -> str:
    """How a message names an entry."""
    return repr(entry.full_name[:120].decode("utf-8", "replace"))


def _read_end(source: Source) -> layout.End | layout.Zip64End:
    start = source.read(0, min(source.size, len(_PREVIEW_MAGIC)))
    if start == _PREVIEW_MAGIC:
        raise FormatError("ZIP-PREVIEW", "this is the format of PyTorch's 1.0 preview", 0)
    offset = _find_end(source)
    if offset is None:
        cause = "it is cut off" if start[:4] == layout.LOCAL_HEADER.magic else "it is no ZIP file"
        cause = cause if start else "it is empty"
        message = f"the file has no ZIP end record: {cause}"
        raise FormatError("ZIP-NOT-ARCHIVE", message, source.size)
    end = _read_zip64_end(source, offset) or END.unpack(source.read(offset, END.size))
    is_first_disk = (end.disk, end.directory_disk) in ((0, 0), (1, 1))
    if end.count_on_disk != end.total_count or not is_first_disk:
        raise FormatError("ZIP-DISKS", "the archive is one part of several", offset)
    if end.total_count == 0:
        raise FormatError("ZIP-NOT-ARCHIVE", "the ZIP file has no entries", offset)
    if end.directory_offset + end.directory_size > source.size:
        raise FormatError("ZIP-BOUNDS", "the directory runs past the file's end", offset)
    return end


def _find_end(source: Source) -> int | None:
    for length in _SEARCH_LENGTHS:
        start = max(0, source.size - length)
        tail = source.read(start, source.size - start)
        found = tail.rfind(END.magic, 0, max(0, len(tail) - END.size + len(END.magic)))
        if found >= 0:
            return start + found
    return None


def _read_zip64_end(source: Source, end_offset: int) -> layout.Zip64End | None:
    if end_offset < LOCATOR.size + ZIP64_END.size:
        return None
    locator_offset = end_offset - LOCATOR.size
    locator = LOCATOR.unpack(source.read(locator_offset, LOCATOR.size))
    if locator.signature != LOCATOR.signature:
        return None
    if locator.end_offset + ZIP64_END.size > source.size:
        raise FormatError("ZIP64-DAMAGED", "the locator points past the file's end", locator_offset)
    end = ZIP64_END.unpack(source.read(locator.end_offset, ZIP64_END.size))
    if end.signature != ZIP64_END.signature:
        return None
    if end.remaining_length < layout.Zip64End().remaining_length:
        raise FormatError("ZIP64-DAMAGED", "the ZIP64 end record is too short", locator.end_offset)
    if locator.disk_count != 1:
        raise FormatError(
            "ZIP-DISKS", f"the locator counts {locator.disk_count} disks", locator_offset
        )
    return end


def _parse_entry(window: bytes, start: int, offset: int, disk: int) -> tuple[Entry, int] | None:
    """An entry and its length, or None if the window ends first."""
    name_start = start + CENTRAL_HEADER.size
    if name_start > len(window):
        return None
    header = CENTRAL_HEADER.unpack(window, start)
    if header.signature != CENTRAL_HEADER.signature:
        problem = "no directory entry starts where one should, so the file is damaged or cut off"
        raise FormatError("ZIP-SIGNATURE", problem, offset)
    extra_start = name_start + header.name_length
    extra_end = extra_start + header.extra_length
    if extra_end + header.comment_length > len(window):
        return None
    values: Sequence[int] = (header.size, header.compressed_size, header.header_offset)
    if MAX_32 in values:
        values = zip64.widen(values, window[extra_start:extra_end], offset)
    size, compressed_size, header_offset = values
    name = window[name_start:extra_start]
    entry = Entry(
        name, header.flags, header.method, header.crc, size, compressed_size, header_offset
    )
    if header.disk not in (disk, 1):
        raise FormatError("ZIP-DISKS", f"{label(entry)} is on disk {header.disk}", offset)
    if header.flags & layout.FLAG_MASKED_HEADERS:
        raise FormatError("ZIP-ENCRYPTED", "the archive's headers are encrypted", offset)
    # Encryption makes a stored payload longer; that is refused when it is read, with its cause.
    plain = header.method == layout.STORED and not header.flags & layout.FLAG_ENCRYPTED
    if plain and size != compressed_size:
        message = f"{label(entry)} is stored, yet has two sizes: {size} and {compressed_size}"
        raise FormatError("ZIP-STORED-SIZE", message, offset)
    return entry, extra_end + header.comment_length - start


def pack_entry(entry: Entry) -> bytes:
    extra = zip64.field(entry.size, entry.compressed_size, entry.header_offset, local=False)
    # The field holds both sizes or neither, so both are marked. PyTorch marks only the one that
    # overflows, and a reader then takes the other for the header offset.
    wide = entry.size >= MAX_32 or entry.compressed_size >= MAX_32
    header = layout.CentralHeader(
        version_needed=layout.VERSION_NEEDED[entry.method],
        flags=entry.flags,
        method=entry.method,
        crc=entry.crc,
        compressed_size=MAX_32 if wide else entry.compressed_size,
        size=MAX_32 if wide else entry.size,
        name_length=len(entry.full_name),
        extra_length=len(extra),
        external_attributes=layout.DIRECTORY_ATTRIBUTE if entry.full_name.endswith(b"/") else 0,
        header_offset=entry.header_offset if entry.header_offset < MAX_32 else MAX_32,
    )
    return CENTRAL_HEADER.pack(header) + entry.full_name + extra


def pack_end(count: int, offset: int, size: int) -> bytes:
    """The three records that follow a directory of `count` entries (ZIP64-END-ALWAYS)."""
    wide = layout.Zip64End(
        count_on_disk=count, total_count=count, directory_size=size, directory_offset=offset
    )
    classic = layout.End(
        count_on_disk=min(count, MAX_16),
        total_count=min(count, MAX_16),
        directory_size=min(size, MAX_32),
        directory_offset=min(offset, MAX_32),
    )
    locator = layout.Locator(end_offset=offset + size)
    return ZIP64_END.pack(wide) + LOCATOR.pack(locator) + END.pack(classic)
