"""The record that says in which order the bytes of an element lie (spec/byte-order.md)."""

import sys

from ptref.container.reader import Archive
from ptref.errors import FormatError

NAME = "byteorder"
NATIVE = sys.byteorder.encode()


def is_foreign(archive: Archive) -> bool:
    # Without the record, it is little-endian (ORDER-DEFAULT).
    stated = archive.get_short(NAME, "ORDER-UNKNOWN") if archive.has(NAME) else b"little"
    if stated not in (b"little", b"big"):
        message = f"the byte order is {stated[:40]!r}, which is neither little nor big"
        raise FormatError("ORDER-UNKNOWN", message, archive.offset(NAME))
    return stated != NATIVE
