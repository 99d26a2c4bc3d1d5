"""How a case describes an archive. With nothing but records, it is as PyTorch writes it.

docs/cases.md explains each key.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from ptref.container.layout import CentralHeader, Descriptor, End, LocalHeader, Locator, Zip64End

BULKY_RECORDS = 1000
BULKY_BYTES = 1 << 17

Hex = Annotated[str, Meta(pattern=r"^(?:[0-9a-fA-F]{2})*+\Z")]
Length = Annotated[int, Meta(ge=0, le=1 << 26)]
Size = Annotated[int, Meta(ge=0, lt=1 << 53)]
Count = Annotated[int, Meta(ge=0, le=1 << 20)]
Zip64Value = Literal["size", "compressed_size", "header_offset"]
Overrides = dict[str, int]  # By the field names of ptref.container.layout.


def _check(recipe: Struct, **headers: Any) -> None:
    for key, header in headers.items():
        for name in getattr(recipe, key):
            if name not in header.__struct_fields__:
                raise ValueError(
                    f"{key}: expected one of {', '.join(header.__struct_fields__)}, got {name}"
                )


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Some bytes: the parts that are given, one after another."""

    text: str = ""
    hex: Hex = ""
    noise: Length = 0  # Bytes that differ from name to name, and do not compress.
    prose: Length = 0  # The same, but they compress.
    archive: "Archive | None" = None


class Style(Data, frozen=True, kw_only=True):
    """How a record is stored. Every key but `deflate` departs from what PyTorch writes."""

    deflate: Literal["fixed", "blocks", "mostly-stored", "zero-runs"] | None = None
    stream: Hex | None = None  # Stands in the file in place of the payload.
    padding: bool = True
    descriptor: Literal["signed", "unsigned", "none"] = "signed"
    zip64: tuple[Zip64Value, ...] = ()  # Moved to the entry's ZIP64 field though they fit.
    local_zip64: bool = False
    local_extra: Hex = ""
    central_extra: Hex = ""  # Before the ZIP64 field.
    central_extra_after: Hex = ""
    comment: str = ""
    local_name: str | None = None
    gap: Length = 0  # Junk before the local header.
    listed: bool = True
    outside: bool = False  # The name is a full name, outside the archive's folder.
    everywhere: Overrides = field(default_factory=dict)
    local: Overrides = field(default_factory=dict)
    central: Overrides = field(default_factory=dict)
    in_descriptor: Overrides = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check(
            self,
            local=LocalHeader,
            central=CentralHeader,
            everywhere=CentralHeader,
            in_descriptor=Descriptor,
        )


class Patch(Struct, frozen=True, forbid_unknown_fields=True):
    at: int  # From the end, if negative.
    hex: Hex


class Record(Style, frozen=True, kw_only=True):
    name: str = ""
    name_hex: Hex = ""  # Follows `name`, for bytes that are not UTF-8.
    hole: Size | None = None  # A reserved record of this size.
    islands: tuple[Patch, ...] | None = None  # With these, a hole is real zeros, and has a CRC.
    until: Size | None = None  # A reserved record that puts the next header at this offset.
    series: Count | None = None  # This many small records, numbered after the name.


class Holding(Record, frozen=True, kw_only=True):
    """A record whose bytes the suite has made. As hex, they would take twice the memory."""

    data: bytes = b""


NO_STYLE = Style()

ClosingRecord = Literal["version", "byteorder", "id"]


class Archive(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    records: tuple[Record, ...] = ()
    folder: str | None = "archive"  # With None, names have no folder at all.
    alignment: Annotated[int, Meta(ge=1, le=65504)] = 64
    crc: bool = True
    omit: tuple[ClosingRecord, ...] = ()
    each: Style = NO_STYLE
    directory_order: Literal["written", "reversed", "sorted"] = "written"
    directory_gap: Length = 0
    zip64_end: bool = True
    extensible_data: Hex = ""
    in_zip64_end: Overrides = field(default_factory=dict)
    in_locator: Overrides = field(default_factory=dict)
    in_end: Overrides = field(default_factory=dict)
    comment: Data | None = None
    prefix: Data | None = None
    adjust_offsets: bool = True  # Whether offsets count the prefix.
    suffix: Data | None = None
    patches: tuple[Patch, ...] = ()
    cut: int | None = None  # The length kept; or lost, if negative.
    replace_with: Data | None = None  # The file's bytes; the records say what was hoped for.

    def __post_init__(self) -> None:
        _check(self, in_zip64_end=Zip64End, in_locator=Locator, in_end=End)

    def has_huge_hole(self) -> bool:
        return any((record.hole or record.until or 0) > BULKY_BYTES for record in self.records)
