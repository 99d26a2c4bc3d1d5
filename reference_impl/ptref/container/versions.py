"""The version record: its two names, and its text."""

import re

from ptref.errors import FormatError

OLD_NAME = "version"
NEW_NAME = ".data/version"
NAMES = (NEW_NAME, OLD_NAME)  # In order of precedence (VERSION-NAME).

READABLE = range(1, 11)
LOWEST_WRITTEN = 3
_FIRST_UNDER_NEW_NAME = 6

_NUMBER = re.compile(rb"[ \t\n\v\f\r]*([+-]?)([0-9]+)")


def record(version: int) -> tuple[str, bytes]:
    """The name and payload that state a version (VERSION-PLACE, VERSION-TEXT)."""
    return NEW_NAME if version >= _FIRST_UNDER_NEW_NAME else OLD_NAME, b"%d\n" % version


def parse(text: bytes, offset: int) -> int:
    """The version, read as C's strtoull reads it (VERSION-SPELLING)."""
    match = _NUMBER.match(text)
    if match is None:
        raise FormatError("VERSION-UNPARSABLE", f"the version {text[:40]!r} is no number", offset)
    # 21 digits are enough to be out of range, and spare int() a huge string.
    version = int(match[2].lstrip(b"0")[:21] or b"0")
    if match[1] == b"-" and version < 2**64:
        version = -version % 2**64
    if version not in READABLE:
        written = match[0].strip()[:40].decode()
        message = (
            f"the archive has version {written}; only {READABLE[0]} to {READABLE[-1]} are known"
        )
        raise FormatError("VERSION-RANGE", message, offset)
    return version
