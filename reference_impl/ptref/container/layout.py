"""The fixed-size structures of a ZIP file. Defaults are the values that PyTorch writes."""

import struct
from typing import Generic, TypeVar

import msgspec
from msgspec.structs import astuple

MAX_16 = 0xFFFF
MAX_32 = 0xFFFF_FFFF

STORED = 0
DEFLATED = 8
VERSION_NEEDED = {STORED: 0, DEFLATED: 20}

FLAG_ENCRYPTED = 1 << 0
FLAG_DESCRIPTOR = 1 << 3
FLAG_PATCH = 1 << 5
FLAG_STRONG_ENCRYPTION = 1 << 6
FLAG_UTF8 = 1 << 11
FLAG_MASKED_HEADERS = 1 << 13

DEFAULT_ALIGNMENT = 64
DIRECTORY_ATTRIBUTE = 0x10

ZIP64_FIELD_ID = 0x0001
PADDING_FIELD_ID = 0x4246  # "FB"


class Header(msgspec.Struct, frozen=True, gc=False):
    """Each record has three, and a Struct is made several times as fast as a NamedTuple."""


class LocalHeader(Header, frozen=True):
    signature: int = 0x04034B50
    version_needed: int = 0
    flags: int = 0
    method: int = 0
    time: int = 0
    date: int = 0
    crc: int = 0
    compressed_size: int = 0
    size: int = 0
    name_length: int = 0
    extra_length: int = 0


class Descriptor(Header, frozen=True):
    signature: int = 0x08074B50
    crc: int = 0
    compressed_size: int = 0
    size: int = 0


class CentralHeader(Header, frozen=True):
    signature: int = 0x02014B50
    made_by: int = 0
    version_needed: int = 0
    flags: int = 0
    method: int = 0
    time: int = 0
    date: int = 0
    crc: int = 0
    compressed_size: int = 0
    size: int = 0
    name_length: int = 0
    extra_length: int = 0
    comment_length: int = 0
    disk: int = 0
    internal_attributes: int = 0
    external_attributes: int = 0
    header_offset: int = 0


class Zip64End(Header, frozen=True):
    signature: int = 0x06064B50
    remaining_length: int = 44
    made_by: int = 0x031E
    version_needed: int = 45
    disk: int = 0
    directory_disk: int = 0
    count_on_disk: int = 0
    total_count: int = 0
    directory_size: int = 0
    directory_offset: int = 0


class Locator(Header, frozen=True):
    signature: int = 0x07064B50
    end_disk: int = 0
    end_offset: int = 0
    disk_count: int = 1


class End(Header, frozen=True):
    signature: int = 0x06054B50
    disk: int = 0
    directory_disk: int = 0
    count_on_disk: int = 0
    total_count: int = 0
    directory_size: int = 0
    directory_offset: int = 0
    comment_length: int = 0


Fields = TypeVar("Fields", bound=Header)


class Layout(Generic[Fields]):
    """How one structure's fields lie in bytes. The first is always its signature."""

    def __init__(self, defaults: Fields, codes: str) -> None:
        self._struct = struct.Struct("<" + codes)
        self._kind = type(defaults)
        self.size = self._struct.size
        self.signature: int = astuple(defaults)[0]
        self.magic = self.signature.to_bytes(4, "little")

    def pack(self, fields: Fields) -> bytes:
        return self._struct.pack(*astuple(fields))

    def unpack(self, data: bytes, start: int = 0) -> Fields:
        return self._kind(*self._struct.unpack_from(data, start))


LOCAL_HEADER = Layout(LocalHeader(), "IHHHHHIIIHH")
DESCRIPTOR_32 = Layout(Descriptor(), "IIII")
DESCRIPTOR_64 = Layout(Descriptor(), "IIQQ")
CENTRAL_HEADER = Layout(CentralHeader(), "IHHHHHHIIIHHHHHII")
ZIP64_END = Layout(Zip64End(), "IQHHIIQQQQ")
LOCATOR = Layout(Locator(), "IIQI")
END = Layout(End(), "IHHHHIIH")

# An extra field starts with its id and the length of its body.
FIELD_HEADER = struct.Struct("<HH")


def extra_field(field_id: int, body: bytes) -> bytes:
    return FIELD_HEADER.pack(field_id, len(body)) + body
