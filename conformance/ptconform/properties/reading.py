"""Generated archives and calls for readers."""

import re
from typing import Any

from hypothesis.strategies import DrawFn
from msgspec.structs import replace

from ptconform.archives.builder import build, bytes_of
from ptconform.archives.recipe import Archive, Data, Patch, Record, Style, Zip64Value
from ptconform.ops.read_records import calls
from ptconform.ops.read_records.calls import ReadCall
from ptconform.ops.read_records.case import ReadCase
from ptconform.ops.write_records.model import ID_NAME, VERSION_NAMES
from ptconform.properties import values
from ptconform.properties.property import UNNAMED, Offered
from ptconform.properties.values import chance, pick, some, weighted

_LONGEST_DEFLATED = 5000  # The suite's own encoder is slow.
_ZIP64_VALUES: tuple[Zip64Value, ...] = ("size", "compressed_size", "header_offset")
_EXTRA_FIELDS = ("", "34120000", "feca0300010203", "3412040001000800")
_EXTREMES = (
    "00",
    "ff",
    "01",
    "08",
    "10",
    "80",
    "0000",
    "ffff",
    "00000000",
    "ffffffff",
    "feffffff",
    "ffffff7f",
    "ff" * 8,
)


def _records(
    draw: DrawFn, most: int, taken: list[Record] | None = None, *, deflate: bool | None = None
) -> list[Record]:
    deflate = chance(draw, 3) if deflate is None else deflate
    records = list(taken or [])
    for _ in some(draw, most):
        records.append(
            _record(draw, values.unused(values.name(draw), (r.name for r in records)), deflate)
        )
    return records


def _record(draw: DrawFn, name: str, may_deflate: bool) -> Record:
    record = Record(name=name, **values.payload(draw))
    if may_deflate and 4 <= len(bytes_of(record)) <= _LONGEST_DEFLATED and chance(draw, 2):
        return replace(record, deflate=pick(draw, ("fixed", "blocks")))
    return record


def _as_pytorch_writes(draw: DrawFn, records: list[Record]) -> Archive:
    return Archive(
        records=tuple(records),
        folder=values.folder(draw),
        alignment=values.alignment(draw) if chance(draw, 3) else 64,
        crc=not chance(draw, 8),
        omit=("byteorder", "id") if chance(draw, 6) else (),
    )


def _foreign(draw: DrawFn, archive: Archive) -> Archive:
    """As some other ZIP writer might write it."""
    style = Style(
        padding=chance(draw, 2),
        descriptor=pick(draw, ("signed", "none", "unsigned")),
        local_extra=pick(draw, _EXTRA_FIELDS),
        central_extra=pick(draw, _EXTRA_FIELDS),
        comment="note" if chance(draw, 5) else "",
        gap=pick(draw, range(1, 70)) if chance(draw, 6) else 0,
    )
    return replace(
        archive,
        each=style,
        alignment=min(archive.alignment, 4096),
        zip64_end=not chance(draw, 2),
        directory_order=pick(draw, ("written", "written", "sorted", "reversed")),
        comment=Data(prose=pick(draw, range(1, 4075))) if chance(draw, 5) else None,
    )


def _call(
    draw: DrawFn, offered: Offered, name: str, size: int, *, misfit: bool = False
) -> ReadCall:
    """Any call that names a record of this size."""
    kinds = ("get", "has", "size", "offset", "header_offset", "get_range", "chunks", "get_into")
    kinds += ("get_into_chunked", "get_parallel", "get_into_parallel")  # type: ignore[assignment]
    kind = pick(draw, [kind for kind in kinds if kind in offered or kind == "get"])
    buffer = abs(size + pick(draw, (-1, 1, 64))) if misfit and chance(draw, 4) else size

    def chunk_size() -> int:
        # A long record in single bytes would make a huge reply.
        return max(1, size // 500, pick(draw, (1, 2, 7, 64, size - 1, size, size + 1, size // 2)))

    match kind:
        case "get_range":
            start = pick(draw, range(size + 1))
            return calls.GetRange(name, start, pick(draw, range(size - start + 1)))
        case "chunks":
            return calls.Chunks(name, chunk_size())
        case "get_into":
            return calls.GetInto(name, buffer)
        case "get_into_chunked":
            return calls.GetIntoChunked(name, buffer, 0 if chance(draw, 8) else chunk_size())
        case "get_parallel":
            return calls.GetParallel(name, pick(draw, range(1, 6)))
        case "get_into_parallel":
            return calls.GetIntoParallel(name, buffer, pick(draw, range(1, 6)))
    plain = {
        "has": calls.Has,
        "size": calls.Size,
        "offset": calls.Offset,
        "header_offset": calls.HeaderOffset,
    }
    return plain.get(kind, calls.Get)(name)  # type: ignore[return-value]


def _calls_on(
    draw: DrawFn, offered: Offered, records: list[Record], most: int
) -> tuple[ReadCall, ...]:
    small = [record for record in records if record.hole is None and record.until is None]
    chosen = [pick(draw, small) for _ in some(draw, most if small else 0)]
    return tuple(_call(draw, offered, record.name, len(bytes_of(record))) for record in chosen)


def _case(archive: Archive, *rules: str, **options: Any) -> ReadCase:
    return ReadCase(rules=rules, archive=archive, **UNNAMED, **options)  # type: ignore[arg-type]


def padding(draw: DrawFn, offered: Offered) -> ReadCase:
    records = _records(draw, 8)
    archive = _as_pytorch_writes(draw, records)
    archive = _foreign(draw, archive) if chance(draw, 3) else archive
    return _case(archive, "ZIP-PAYLOAD", "PAD-ANY", also=_calls_on(draw, offered, records, 4))


def zip64(
    draw: DrawFn, offered: Offered, offset: int | None = None, size: int | None = None
) -> ReadCase:
    """An offset of 0 means no filler; a size of 0, no huge record."""
    records = _records(draw, 2)
    if offset is None:
        offset = 0 if chance(draw, 3) else values.near_4_gib(draw)
    if offset:
        records.append(Record(name="filler", until=offset))
    if size is None:
        size = values.near_4_gib(draw) if chance(draw, 3) else 0
    if size:
        records.append(Record(name="big", hole=size))
    records = _records(draw, 4, records)
    if not (offset or size):  # Then ZIP64 as other writers force it on small files.
        moved = [tuple(value for value in _ZIP64_VALUES if chance(draw, 2)) for _ in records]
        extra = pick(draw, _EXTRA_FIELDS)
        records = [
            replace(r, zip64=m, central_extra=extra) for r, m in zip(records, moved, strict=True)
        ]
    archive = _as_pytorch_writes(draw, records)
    return _case(archive, "ZIP64-WIDE", "ZIP64-FIELD", also=_calls_on(draw, offered, records, 4))


def versions(draw: DrawFn, offered: Offered, version: int | None = None) -> ReadCase:
    def number() -> int:
        wrapped = pick(draw, range(1, 11)) + (1 << pick(draw, (8, 16, 32)))
        return weighted(
            draw,
            (6, lambda: pick(draw, (*range(1, 13), 0))),
            (1, lambda: pick(draw, range(13, 1000))),
            (1, lambda: wrapped),
        )

    version = number() if version is None else version
    name = pick(draw, VERSION_NAMES[::-1])
    line_end = pick(draw, ("\r\n", "")) if chance(draw, 6) else "\n"
    stated = [Record(name=name, text=f"{version}{line_end}")]
    if name == ".data/version" and chance(draw, 2):
        stated.append(Record(name="version", text=f"{number()}\n"))
    records = _records(draw, 3)
    for record in stated:
        records.insert(pick(draw, range(len(records) + 1)), record)
    archive = _as_pytorch_writes(draw, records)
    if 1 <= version <= 10:
        return _case(
            archive, "VERSION-READ", "VERSION-NAME", features=("read.foreign",) * (line_end != "\n")
        )
    asked = (calls.Get(name), calls.Version())
    return _case(
        archive, "VERSION-RANGE", calls=asked, expect="reject", twin="container/version/old-name-3"
    )


def debug_filter(draw: DrawFn, offered: Offered, suffix: str | None = None) -> ReadCase:
    def name(ending: str | None = None) -> str:
        ending = ending or (
            values.DEBUG_SUFFIX if chance(draw, 2) else pick(draw, values.NEAR_SUFFIXES)
        )
        start = weighted(
            draw,
            (2, lambda: pick(draw, ("m", "", "code/", "m.debug_pkl/", ".debug_pkl"))),
            (3, lambda: values.name(draw)),
        )
        return start + ending

    deflate = chance(draw, 4)
    records = _records(draw, 2, deflate=deflate)
    for ending in [suffix, *some(draw, 5)]:
        records.append(
            _record(draw, values.unused(name(ending), (r.name for r in records)), deflate)
        )
    archive = _as_pytorch_writes(draw, records)
    if chance(draw, 8):
        archive = replace(archive, folder="m.debug_pkl")
    asked: list[ReadCall] = [calls.List()] if chance(draw, 3) else []
    asked += [*_calls_on(draw, offered, records, 3), calls.SkipDebug(), calls.List()]
    for record in records:
        asked += [call(record.name) for call in (calls.Has, calls.Get, calls.Size, calls.Offset)]
    asked += _calls_on(draw, offered, records, 6)
    asked += [
        _call(draw, offered, values.unused(name(), (r.name for r in records)), 0)
        for _ in some(draw, 2)
    ]
    return _case(archive, "FILTER-SUFFIX", "FILTER-IGNORED", calls=tuple(asked))


def ids(draw: DrawFn, offered: Offered) -> ReadCase:
    records = _records(draw, 4)
    if not chance(draw, 2):
        return _case(_as_pytorch_writes(draw, records), "ID-READ", "ID-ABSENT")
    digits = values.text(draw, "0123456789", 40)
    text = weighted(
        draw,
        (2, lambda: digits),
        (1, lambda: digits[: pick(draw, range(40))]),
        (1, lambda: values.word(draw)),
    )
    records.insert(pick(draw, range(len(records) + 1)), Record(name=ID_NAME, text=text))
    return _case(
        _as_pytorch_writes(draw, records), "ID-UNCHECKED", "ID-READ", features=("read.foreign",)
    )


def round_trip(draw: DrawFn, offered: Offered) -> ReadCase:
    records = _records(draw, 8)
    archive = replace(_as_pytorch_writes(draw, records), omit=())
    return _case(
        archive, "READ-GET", written_by_ptref=True, also=_calls_on(draw, offered, records, 4)
    )


def sequence(draw: DrawFn, offered: Offered) -> ReadCase:
    """A state machine: calls in any order, on names that are there, missing, or hidden by then."""
    records = _records(draw, 5, [_record(draw, "a.debug_pkl", may_deflate=False)])
    names = [record.name for record in records]

    def on_record() -> ReadCall:
        record = pick(draw, records)
        name = values.other_case(record.name) if chance(draw, 8) else record.name
        return _call(draw, offered, name, len(bytes_of(record)), misfit=True)

    def on_missing() -> ReadCall:
        near = pick(draw, names)
        name = pick(
            draw,
            (
                near + "x",
                near[:-1],
                near[1:],
                near + "/",
                "./" + near,
                "model/" + near,
                near + "\0",
            ),
        )
        return _call(draw, offered, values.unused(name, names), 0)

    whole: tuple[ReadCall, ...] = (
        calls.List(),
        calls.Version(),
        calls.SerializationId(),
        calls.ArchiveName(),
    )
    options = [
        (6, on_record),
        (2, on_missing),
        (2, lambda: pick(draw, whole)),
        (int("skip_debug" in offered), calls.SkipDebug),
    ]
    asked = [on_record(), *(weighted(draw, *options) for _ in some(draw, 20))]
    return _case(_as_pytorch_writes(draw, records), "READ-REPEAT", calls=tuple(asked))


def damage(draw: DrawFn, offered: Offered) -> ReadCase:
    names = ["a", *(f"data/{number}" for number, _ in enumerate(some(draw, 2)))]
    deflate = chance(draw, 2)
    records = [
        replace(_record(draw, name, deflate), zip64=_ZIP64_VALUES if chance(draw, 5) else ())
        for name in names
    ]
    archive = Archive(records=tuple(records), zip64_end=not chance(draw, 4))
    data = build(archive).file.to_bytes()
    # Most bytes are payload or filler, so the damage is aimed at the headers.
    headers = [match.start() for match in re.finditer(b"PK(?:\1\2|\3\4|\5\6|\6\6|\6\7)", data)]
    patches = []
    for _ in [None, *some(draw, 2)]:
        at = (
            pick(draw, range(len(data)))
            if chance(draw, 5)
            else pick(draw, headers) + pick(draw, range(4, 80))
        )
        new = values.hex_bytes(draw, 2) if chance(draw, 4) else pick(draw, _EXTREMES)
        patches.append(Patch(at % len(data), new))
    cut = pick(draw, range(len(data))) if chance(draw, 10) else None
    asked = (
        calls.List(),
        *(calls.Get(name) for name in names),
        *_calls_on(draw, offered, records, 3),
    )
    return _case(
        replace(archive, patches=tuple(patches), cut=cut),
        "ZIP-ANY-INPUT",
        calls=asked,
        any_answer=True,
    )
