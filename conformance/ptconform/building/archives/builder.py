"""From a recipe to a file, and to what that file holds.

The builder notes each record as it places it, so no expectation passes through a reader.
"""

import struct
from operator import attrgetter

import msgspec
from zlib_ng import zlib_ng

from ptconform.building.archives import deflate, filler
from ptconform.building.archives.contents import Held, Specimen
from ptconform.building.archives.framing import Facts, Frame, frame, plain_frame
from ptconform.building.archives.recipe import (
    NO_STYLE,
    Archive,
    Data,
    Holding,
    Patch,
    Record,
    Style,
)
from ptconform.errors import RecipeError
from ptconform.files.sparse import SparseFile
from ptref.container import layout, serialization_id
from ptref.container.layout import MAX_16, MAX_32

_ENCODERS = {
    "fixed": deflate.fixed_huffman,
    "blocks": deflate.stored_blocks,
    "mostly-stored": deflate.mostly_stored,
    "zero-runs": deflate.zero_runs,
}
_style_of = attrgetter(*Style.__struct_fields__[len(Data.__struct_fields__) :])
_WORTH_NO_COPY = 1 << 20
_MARK = 16  # Bytes of noise at each end of a hole and at each 2 GiB, so that reads can be checked.


def bytes_of(data: Data | None, seed: bytes = b"") -> bytes:
    if data is None:
        return b""
    if isinstance(data, Holding):
        return data.data
    return (
        data.text.encode()
        + bytes.fromhex(data.hex)
        + filler.noise(seed, data.noise)
        + filler.prose(seed, data.prose)
        + (_nested(data.archive) if data.archive else b"")
    )


def _nested(archive: Archive) -> bytes:
    file = build(archive).file
    if file.has_holes:
        raise RecipeError("an archive within another cannot have holes")
    return file.to_bytes()


def build(archive: Archive) -> Specimen:
    try:
        builder = _Builder(archive)
        for record in archive.records:
            builder.add(record)
        builder.add_closing_records()
        return builder.finish()
    except (
        struct.error,
        TypeError,
        ValueError,
    ) as error:  # An unknown field, or one that overflows.
        raise RecipeError(f"the archive cannot be built: {error}") from None


def _styled(record: Record, each: Style) -> Record:
    """The record, with the archive's style wherever it has none of its own."""
    if each == NO_STYLE:
        return record
    changes = {}
    for key in Style.__struct_fields__:
        own, shared = getattr(record, key), getattr(each, key)
        if isinstance(own, dict):
            changes[key] = shared | own
        elif own == getattr(NO_STYLE, key):
            changes[key] = shared
    return msgspec.structs.replace(record, **changes)


def _has_no_style(record: Record) -> bool:
    return bool(_style_of(record) == _style_of(NO_STYLE))


class _Builder:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._folder = b"" if archive.folder is None else archive.folder.encode() + b"/"
        prefix = bytes_of(archive.prefix, b"prefix")
        self._extents = [(0, bytearray(prefix))]
        self._uncopied: list[tuple[int, bytes]] = []
        self._uncounted = 0 if archive.adjust_offsets else len(prefix)
        self._listed: list[tuple[bytes, Held | None]] = []
        self._names: list[bytes] = []
        self._folded: list[int] = []
        self._decoys: list[tuple[int, bytes]] = []

    @property
    def _position(self) -> int:
        start, data = self._extents[-1]
        return start + len(data)

    def _write(self, *parts: bytes) -> None:
        for part in parts:
            if len(part) < _WORTH_NO_COPY:
                self._extents[-1][1].extend(part)
            else:
                self._uncopied.append((self._position, part))
                self._extents.append((self._position + len(part), bytearray()))

    def add(self, record: Record) -> None:
        record = _styled(record, self._archive.each)
        name = record.name.encode() + bytes.fromhex(record.name_hex)
        self._write(filler.noise(b"gap", record.gap))
        add_data = self._add_plain if _has_no_style(record) else self._add_data
        if record.series is not None:
            for numbered, data in filler.series(record.name, record.series):
                add_data(numbered.encode(), data, record)
        elif record.hole is not None or record.until is not None:
            self._add_hole(name, record)
        else:
            add_data(name, bytes_of(record, name), record)

    def add_closing_records(self) -> None:
        omitted, present = self._archive.omit, set(self._names)
        if "version" not in omitted and not present & {b"version", b".data/version"}:
            self.add(Record(name="version", text="3\n"))
        if "byteorder" not in omitted and b"byteorder" not in present:
            self.add(Record(name="byteorder", text="little"))
        if "id" not in omitted and serialization_id.NAME.encode() not in present:
            text = serialization_id.compute(self._names, self._folded)
            self.add(Record(name=serialization_id.NAME, text=text))

    def _frame(
        self, name: bytes, style: Style, method: int, crc: int, sizes: tuple[int, int]
    ) -> Frame:
        full_name = name if style.outside else self._folder + name
        facts = Facts(full_name, method, crc, *sizes, self._position - self._uncounted)
        return frame(facts, style, self._archive.alignment)

    def _add_data(self, name: bytes, data: bytes, style: Style) -> None:
        method = layout.DEFLATED if style.deflate else layout.STORED
        if style.stream is not None:
            body = bytes.fromhex(style.stream)
        else:
            body = _ENCODERS[style.deflate](data) if style.deflate else data
        crc = zlib_ng.crc32(data) if self._archive.crc else 0
        parts = self._frame(name, style, method, crc, (len(data), len(body)))
        start = self._position
        decoy = None
        if start > MAX_32 and method == layout.STORED:
            # A false version would get the file refused, and hide why.
            decoy = data if name.endswith(b"version") else bytes(byte ^ 0xFF for byte in data)
            self._decoys += [(at, parts.before + decoy) for at in (start & MAX_32, MAX_32)]
        self._write(parts.before, body, parts.after)
        held = Held(
            name, data, len(data), start, start + len(parts.before), decoy, bool(style.deflate)
        )
        self._note(parts, style, held, [*serialization_id.false_crcs(body), crc])

    def _add_plain(self, name: bytes, data: bytes, style: Style) -> None:
        """What `_add_data` does for a record with no style, in a third of the time."""
        start, size = self._position, len(data)
        if start >= MAX_32 or self._uncounted or not size or name[-1:] in b"/":
            self._add_data(name, data, style)
            return
        crc = zlib_ng.crc32(data) if self._archive.crc else 0
        before, after, entry = plain_frame(
            self._folder + name, crc, size, start, self._archive.alignment
        )
        self._write(before, data, after)
        self._listed.append((entry, Held(name, data, size, start, start + len(before))))
        self._names.append(name)
        self._folded += serialization_id.false_crcs(data)
        self._folded.append(crc)

    def _add_hole(self, name: bytes, record: Record) -> None:
        size = self._size_until(name, record, record.until) if record.until else record.hole or 0
        places = [0, *range((1 << 31) - _MARK // 2, size - 2 * _MARK, 1 << 31), size - _MARK]
        marks = [(at, filler.noise(b"%d" % at, _MARK)) for at in places if size >= 2 * _MARK]
        crc = 0
        if record.islands is not None:
            marks = [(island.at, bytes.fromhex(island.hex)) for island in record.islands]
            crc = SparseFile(size, tuple(marks)).crc() if self._archive.crc else 0
        parts = self._frame(name, record, layout.STORED, crc, (size, size))
        start = self._position
        self._write(parts.before)
        offset = self._position
        self._extents += [(offset + at, bytearray(mark)) for at, mark in marks]
        self._extents.append((offset + size, bytearray(parts.after)))
        self._note(parts, record, Held(name, None, size, start, offset), [crc])

    def _size_until(self, name: bytes, style: Style, target: int) -> int:
        for guess in (1, MAX_32):  # The frame is longer around a size that needs ZIP64.
            parts = self._frame(name, style, layout.STORED, 0, (guess, guess))
            size = target - self._position - len(parts.before) - len(parts.after)
            if size > 0 and (size >= MAX_32) == (guess == MAX_32):
                return size
        if size > 0:  # A few offsets fall between the two frames; take the nearest.
            return size
        raise ValueError(f"the record {name!r} starts too late to end at {target}")

    def _note(self, parts: Frame, style: Style, held: Held, folded: list[int]) -> None:
        if style.listed:
            self._listed.append((parts.entry, None if style.outside else held))
        if style.listed and not style.outside:
            self._names.append(held.name)
            self._folded += folded if held.size else []

    def finish(self) -> Specimen:
        archive, listed = self._archive, self._listed
        if archive.directory_order == "reversed":
            listed.reverse()
        elif archive.directory_order == "sorted":
            listed.sort(key=lambda pair: pair[0][layout.CENTRAL_HEADER.size :])
        self._write(filler.noise(b"gap", archive.directory_gap))
        offset = self._position - self._uncounted
        directory = b"".join(entry for entry, _ in listed)
        self._write(directory + _end_records(archive, len(listed), offset, len(directory)))
        self._write(bytes_of(archive.suffix, b"suffix"))
        records = [held for _, held in listed if held is not None]
        file = SparseFile(self._position, self._with_decoys())
        if archive.replace_with is not None:
            file = SparseFile.of(bytes_of(archive.replace_with))
        file = damaged(file, archive.patches, archive.cut)
        return Specimen(file, archive.folder or "", records, len(records) < len(listed))

    def _with_decoys(self) -> tuple[tuple[int, bytes], ...]:
        """Copies of the records past 4 GiB, with other data, where a careless reader will look."""
        extents = [(start, bytes(data)) for start, data in self._extents] + self._uncopied
        for at, decoy in self._decoys:
            if all(at + len(decoy) <= start or start + len(data) <= at for start, data in extents):
                extents.append((at, decoy))
        return tuple(sorted(extents))


def _end_records(archive: Archive, count: int, offset: int, size: int) -> bytes:
    fields = {
        "count_on_disk": count,
        "total_count": count,
        "directory_size": size,
        "directory_offset": offset,
    }
    comment = bytes_of(archive.comment, b"comment")
    classic = {
        key: min(value, MAX_16 if "count" in key else MAX_32) for key, value in fields.items()
    }
    end = layout.End(**classic | {"comment_length": len(comment)} | archive.in_end)
    if not archive.zip64_end:
        return layout.END.pack(end) + comment
    extensible = bytes.fromhex(archive.extensible_data)
    fields["remaining_length"] = layout.Zip64End().remaining_length + len(extensible)
    wide = layout.ZIP64_END.pack(layout.Zip64End(**fields | archive.in_zip64_end)) + extensible
    locator = layout.LOCATOR.pack(
        layout.Locator(**{"end_offset": offset + size} | archive.in_locator)
    )
    return wide + locator + layout.END.pack(end) + comment


def damaged(file: SparseFile, patches: tuple[Patch, ...], cut: int | None) -> SparseFile:
    changes = tuple((each.at % max(1, file.size), bytes.fromhex(each.hex)) for each in patches)
    size = len(range(file.size)[:cut])
    kept = tuple((at, data[: size - at]) for at, data in file.extents + changes if at < size)
    return SparseFile(size, kept)
