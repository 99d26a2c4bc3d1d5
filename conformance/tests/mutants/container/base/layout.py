"""The headers, as dictionaries of their fields."""

import struct

MAX_16 = 0xFFFF
MAX_32 = 0xFFFFFFFF
MAX_64 = 0xFFFFFFFFFFFFFFFF
STORED, DEFLATED = 0, 8
HAS_DESCRIPTOR, UTF8 = 0x8, 0x800
DIRECTORY_ATTRIBUTE = 0x10
ZIP64_ID, PADDING_ID = 1, 0x4246
ID_NAME = b".data/serialization_id"
OLD_VERSION_NAME, NEW_VERSION_NAME = b"version", b".data/version"


class Layout:
    def __init__(self, magic, codes, names):
        self.magic = magic
        self._names = ["magic", *names.split()]
        self._struct = struct.Struct("<4s" + codes)
        self._blank = dict.fromkeys(self._names, 0) | {"magic": magic}
        self.size = self._struct.size

    def pack(self, fields):
        return self._struct.pack(*(self._blank | fields).values())

    def unpack(self, data, at=0):
        return dict(zip(self._names, self._struct.unpack_from(data, at), strict=True))


_SUMS = "crc compressed size"
_SHARED = f"needed flags method time date {_SUMS} name_length extra_length"
_TOTALS = "disk directory_disk count_here count size offset"

LOCAL = Layout(b"PK\3\4", "5H3I2H", _SHARED)
ENTRY = Layout(
    b"PK\1\2", "6H3I5H2I", f"made_by {_SHARED} comment_length disk internal external offset"
)
DESCRIPTOR_32 = Layout(b"PK\7\x08", "3I", _SUMS)
DESCRIPTOR_64 = Layout(b"PK\7\x08", "I2Q", _SUMS)
END = Layout(b"PK\5\6", "4H2IH", f"{_TOTALS} comment_length")
ZIP64_END = Layout(b"PK\6\6", "Q2H2I4Q", f"length made_by needed {_TOTALS}")
LOCATOR = Layout(b"PK\6\7", "IQI", "disk offset disks")

END_PLACEHOLDERS = {"count_here": MAX_16, "count": MAX_16, "size": MAX_32, "offset": MAX_32}


def extra_field(field_id, body):
    return struct.pack("<2H", field_id, len(body)) + body


def extra_fields(extra):
    """The id, stated length and body of each. The last body may be cut short."""
    at = 0
    while at + 4 <= len(extra):
        field_id, length = struct.unpack_from("<2H", extra, at)
        yield field_id, length, extra[at + 4 : at + 4 + length]
        at += 4 + length


def signed(value, bits):
    value %= 1 << bits
    return value - (1 << bits) if value >> bits - 1 else value
