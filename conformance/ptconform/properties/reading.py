"""The generators of the properties of readers."""

import re
from typing import Any

from hypothesis.strategies import DrawFn
from msgspec.structs import replace

from ptconform.building.archives.builder import build, bytes_of
from ptconform.building.archives.recipe import Archive, Patch, Record, Zip64Value
from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.ops.read_records import calls
from ptconform.ops.read_records.calls import ReadCall
from ptconform.ops.read_records.case import ReadCase
from ptconform.properties import real_sizes, values
from ptconform.properties.archives import (
    EXTRA_FIELDS,
    as_others_write,
    as_pytorch_writes,
    call_on,
    calls_on,
    one_record,
    some_records,
)
from ptconform.properties.property import UNNAMED, Offered
from ptconform.properties.values import chance, pick, some, weighted

_ZIP64_VALUES: tuple[Zip64Value, ...] = ("size", "compressed_size", "header_offset")
_VERSION_TWIN = "container/version/old-name-3"
_UNPARSABLE = ("", "\n", "abc", "v3\n", "+ 3", "\ufeff3\n", "\u0663\n")
_OUT_OF_RANGE = ("-3\n", "0x3\n", "100\n", "103\n", f"{2**64 + 3}\n")
_EXTREMES = (
    "00", "ff", "01", "08", "10", "80", "0000", "ffff", "00000000", "ffffffff", "feffffff",
    "ffffff7f", "ffffffffffffffff",
)  # fmt: skip


def _case(archive: Archive, *rules: str, **options: Any) -> ReadCase:
    return ReadCase(rules=rules, archive=archive, **UNNAMED, **options)


def padding(draw: DrawFn, offered: Offered) -> ReadCase:
    """A reader finds every payload, however it is padded."""
    records = some_records(draw, 8)
    archive = as_pytorch_writes(draw, records)
    archive = as_others_write(draw, archive) if chance(draw, 3) else archive
    return _case(archive, "ZIP-PAYLOAD", "PAD-ANY", also=calls_on(draw, offered, records, 4))


def zip64(
    draw: DrawFn, offered: Offered, offset: int | None = None, size: int | None = None
) -> ReadCase:
    """Around 2^32, a reader finds each record."""
    # An offset of 0 means no filler; a size of 0, no huge record.
    records = some_records(draw, 2)
    if offset is None:
        offset = 0 if chance(draw, 3) else values.near_4_gib(draw)
    if offset:
        records.append(Record(name="filler", until=offset))
    if size is None:
        size = values.near_4_gib(draw) if chance(draw, 3) else 0
    if size:
        records.append(Record(name="big", hole=size))
    records = some_records(draw, 4, records)
    if not (offset or size):  # Then ZIP64 as other writers force it on small files.
        moved = [tuple(value for value in _ZIP64_VALUES if chance(draw, 2)) for _ in records]
        extra = pick(draw, EXTRA_FIELDS)
        records = [
            replace(r, zip64=m, central_extra=extra) for r, m in zip(records, moved, strict=True)
        ]
    archive = as_pytorch_writes(draw, records)
    return _case(archive, "ZIP64-WIDE", "ZIP64-FIELD", also=calls_on(draw, offered, records, 4))


def versions(draw: DrawFn, offered: Offered, version: int | None = None) -> ReadCase:
    """A reader accepts exactly the versions 1 to 10, from the record that takes precedence."""

    def number() -> int:
        wrapped = pick(draw, range(1, 11)) + (1 << pick(draw, (8, 16, 32)))
        return weighted(
            draw,
            (6, lambda: pick(draw, (*range(1, 13), 0))),
            (1, lambda: pick(draw, range(13, 1000))),
            (1, lambda: wrapped),
        )

    if version is None and chance(draw, 5):
        return _without_version(draw)
    version = number() if version is None else version
    name = pick(draw, VERSION_NAMES[::-1])
    line_end = pick(draw, ("\r\n", "")) if chance(draw, 6) else "\n"
    deflated = chance(draw, 6)
    stated = [Record(name=name, text=f"{version}{line_end}", deflate="fixed" if deflated else None)]
    if name == ".data/version" and chance(draw, 2):
        stated.append(Record(name="version", text=f"{number()}\n"))
    records = some_records(draw, 3)
    for record in stated:
        records.insert(pick(draw, range(len(records) + 1)), record)
    archive = as_pytorch_writes(draw, records)
    if 1 <= version <= 10:
        return _case(
            archive,
            "VERSION-READ",
            "VERSION-NAME",
            features=("read.foreign",) * (deflated or line_end != "\n"),
        )
    asked = (calls.Get(name), calls.Version())
    return _case(archive, "VERSION-RANGE", calls=asked, expect="reject", twin=_VERSION_TWIN)


def _without_version(draw: DrawFn) -> ReadCase:
    """The version record is missing, or holds no number that is in range."""
    records = some_records(draw, 3, [Record(name="a", text="x")])
    rule = pick(draw, ("VERSION-UNPARSABLE", "VERSION-RANGE", "VERSION-MISSING"))
    if rule != "VERSION-MISSING":
        name = pick(draw, VERSION_NAMES[::-1])
        text = pick(draw, _UNPARSABLE if rule == "VERSION-UNPARSABLE" else _OUT_OF_RANGE)
        records.append(Record(name=name, text=text))
        if name != "version" and chance(draw, 2):
            records.append(Record(name="version", text="3\n"))
    archive = replace(as_pytorch_writes(draw, records), omit=("version",))
    return _case(archive, rule, calls=(calls.Get("a"),), expect="reject", twin=_VERSION_TWIN)


def debug_filter(draw: DrawFn, offered: Offered, suffix: str | None = None) -> ReadCase:
    """The filter hides exactly the names with the suffix, from exactly the right calls."""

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
    records = some_records(draw, 2, deflate=deflate)
    for ending in [suffix, *some(draw, 5)]:
        records.append(
            one_record(draw, values.unused(name(ending), (r.name for r in records)), deflate)
        )
    archive = as_pytorch_writes(draw, records)
    if chance(draw, 8):
        archive = replace(archive, folder="m.debug_pkl")
    asked: list[ReadCall] = [calls.List()] if chance(draw, 3) else []
    asked += [*calls_on(draw, offered, records, 3), calls.SkipDebug(), calls.List()]
    for record in records:
        asked += [call(record.name) for call in (calls.Has, calls.Get, calls.Size, calls.Offset)]
    asked += calls_on(draw, offered, records, 6)
    asked += [
        call_on(draw, offered, values.unused(name(), (r.name for r in records)), 0)
        for _ in some(draw, 2)
    ]
    return _case(archive, "FILTER-SUFFIX", "FILTER-IGNORED", calls=tuple(asked))


def ids(draw: DrawFn, offered: Offered) -> ReadCase:
    """A reader hands over any id as it is, and none as the empty string."""
    records = some_records(draw, 4)
    if not chance(draw, 2):
        return _case(as_pytorch_writes(draw, records), "ID-READ", "ID-ABSENT")
    digits = values.text(draw, "0123456789", 40)
    text = weighted(
        draw,
        (2, lambda: digits),
        (1, lambda: digits[: pick(draw, range(40))]),
        (1, lambda: values.word(draw)),
        (1, lambda: pick(draw, values.MAGIC_NAMES)),
        (1, lambda: digits + pick(draw, ("\n", " ", "0", digits))),
    )
    records.insert(
        pick(draw, range(len(records) + 1)),
        Record(name=ID_NAME, text=text, deflate="fixed" if chance(draw, 6) else None),
    )
    return _case(
        as_pytorch_writes(draw, records), "ID-UNCHECKED", "ID-READ", features=("read.foreign",)
    )


def round_trip(draw: DrawFn, offered: Offered) -> ReadCase:
    """The reader reads what ptref writes."""
    large = [Record(name="big", noise=real_sizes.record_length(draw))] if chance(draw, 10) else []
    records = some_records(draw, 8, large)
    archive = replace(as_pytorch_writes(draw, records), omit=())
    return _case(
        archive, "READ-GET", written_by_ptref=True, also=calls_on(draw, offered, records, 4)
    )


def sequence(draw: DrawFn, offered: Offered) -> ReadCase:
    """Any sequence of read calls, illegal ones included, agrees with the model."""
    # A state machine: calls in any order, on names that are there, missing, or hidden by then.
    records = some_records(draw, 5, [one_record(draw, "a.debug_pkl", may_deflate=False)])
    names = [record.name for record in records]

    def on_record() -> ReadCall:
        record = pick(draw, records)
        name = values.other_case(record.name) if chance(draw, 8) else record.name
        return call_on(draw, offered, name, len(bytes_of(record)), misfit=True)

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
        name = pick(draw, values.MAGIC_NAMES) if chance(draw, 4) else name
        return call_on(draw, offered, values.unused(name, names), 0)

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
    return _case(as_pytorch_writes(draw, records), "READ-REPEAT", calls=tuple(asked))


def damage(draw: DrawFn, offered: Offered) -> ReadCase:
    """After any damage, a reader refuses or answers, and neither crashes nor hangs."""
    names = ["a", *(f"data/{number}" for number, _ in enumerate(some(draw, 2)))]
    deflate = chance(draw, 2)
    records = [
        replace(one_record(draw, name, deflate), zip64=_ZIP64_VALUES if chance(draw, 5) else ())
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
        *calls_on(draw, offered, records, 3),
    )
    return _case(
        replace(archive, patches=tuple(patches), cut=cut),
        "ZIP-ANY-INPUT",
        calls=asked,
        any_answer=True,
        expect="either",
        twin="container/damaged/intact",
    )
