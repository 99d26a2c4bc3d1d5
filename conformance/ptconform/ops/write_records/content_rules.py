"""The writer rules about what an archive holds: what was put, and what closing adds."""

import re
import sys
from collections.abc import Iterator

from zlib_ng import zlib_ng

from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.files.sparse import crc_of_zeros
from ptconform.ops.write_records.model import Wanted, WriterModel
from ptconform.quoting import first_difference, quoted
from ptconform.writer_rules import id_rules
from ptconform.writer_rules.breach import Breach
from ptconform.writer_rules.written import Part, Written
from ptref.container.layout import DEFLATED, STORED

_LONGEST_CLOSING_RECORD = 4096
_RULE_OF_REPEAT = {ID_NAME: "ID-CALLER", "byteorder": "WRITE-BYTEORDER"}
_RULE_OF_REPEAT |= dict.fromkeys(VERSION_NAMES, "VERSION-OWN")


def check(written: Written, model: WriterModel) -> Iterator[Breach]:
    parts = _by_name(written, model.folder)
    yield from _names(parts, model)
    for name, wanted in model.records.items():
        if name in parts:
            yield from _record(written, parts[name], wanted, model.crc)
    closing = {}
    for name in model.closing_names():
        if name in parts:
            closing[name] = payload(written, parts[name], _LONGEST_CLOSING_RECORD)
            yield from _crc(parts[name], zlib_ng.crc32(closing[name]), model.crc)
    yield from _version(closing, model)
    if (order := closing.get("byteorder")) not in (None, sys.byteorder.encode()):
        yield Breach(
            "WRITE-BYTEORDER",
            "byteorder",
            f"expected {sys.byteorder!r}, got {quoted(order or b'')}",
        )
    if ID_NAME in closing:
        yield from id_rules.check(written, parts[ID_NAME], closing[ID_NAME], model.dropped_ids)


def payload(written: Written, part: Part, limit: int) -> bytes:
    """A record's plain bytes, if it has no more than `limit` of them."""
    if part.size > limit or part.compressed_size > 2 * limit + 4096:
        raise part.unparsable(
            "WRITE-CONTENT", f"it has {part.size} bytes, stored in {part.compressed_size}"
        )
    raw = written.data.read(part.offset, part.compressed_size)
    if part.central.method == STORED:
        if len(raw) != part.size:
            raise part.unparsable(
                "WRITE-STORED", f"its size is {part.size}, but {len(raw)} are stored"
            )
        return raw
    if part.central.method != DEFLATED:
        raise part.unparsable("WRITE-DEFLATED", f"its method is {part.central.method}")
    inflater = zlib_ng.decompressobj(-15)
    try:
        data = inflater.decompress(raw, part.size + 1)
    except zlib_ng.error as error:  # type: ignore[misc]  # Its stub has the wrong type.
        raise part.unparsable("WRITE-DEFLATED", f"it is no raw deflate stream: {error}") from None
    if len(data) != part.size or not inflater.eof or inflater.unused_data:
        detail = f"its {len(raw)} bytes are not one whole deflate stream of {part.size}"
        raise part.unparsable("WRITE-DEFLATED", detail)
    return data


def _by_name(written: Written, folder: str) -> dict[str, Part]:
    prefix = f"{folder}/".encode()
    parts: dict[str, Part] = {}
    for part in written.parts:
        if not part.full_name.startswith(prefix):
            raise part.unparsable("NAME-STEM", f"expected it in the folder {quoted(prefix)}")
        name = part.full_name[len(prefix) :].decode("utf-8", "surrogateescape")
        if parts.setdefault(name, part) is not part:
            rule = _RULE_OF_REPEAT.get(name, "NAME-UNIQUE")
            raise part.unparsable(rule, "the archive has this name twice")
    return parts


def _names(parts: dict[str, Part], model: WriterModel) -> Iterator[Breach]:
    closing = model.closing_names()
    missing = [name for name in (*model.records, *closing) if name not in parts]
    extra = [name for name in parts if name not in model.records and name not in closing]
    for name in missing:
        instead = f"; it has {quoted(extra[0])} instead" if extra else ""
        if name in model.records:
            rule = "NAME-KEEP" if extra else "WRITE-CONTENT"
        elif name in VERSION_NAMES:
            rule = "VERSION-PLACE" if set(extra) & set(VERSION_NAMES) else "VERSION-VALUE"
        else:
            rule = "ID-LAST" if name == ID_NAME else "WRITE-BYTEORDER"
        yield Breach(rule, quoted(name), f"the archive has no such record{instead}")
    of_version = "VERSION-OWN" if model.records.keys() & VERSION_NAMES else "VERSION-PLACE"
    for name in extra:
        rule = of_version if name in VERSION_NAMES else "WRITE-CONTENT"
        yield parts[name].breach(rule, "nothing put this record")
    if missing or extra:
        return
    in_file = sorted(parts, key=lambda name: parts[name].header_offset)
    if in_file != list(parts):
        yield Breach("WRITE-ORDER", "directory", "its entries are not in the order of the records")
    elif [name for name in in_file if name in model.records] != list(model.records):
        yield Breach("WRITE-ORDER", "records", "they are not in the order in which they were put")
    if in_file[-1] != ID_NAME:
        yield Breach("ID-LAST", parts[ID_NAME].subject, f"{quoted(in_file[-1])} comes after it")
    if in_file[-len(closing) :] != closing:
        yield Breach("WRITE-CLOSING-ORDER", "records", f"they should end with {', '.join(closing)}")


def _record(written: Written, part: Part, wanted: Wanted, with_crc: bool) -> Iterator[Breach]:
    method = part.central.method
    if part.size != wanted.size:
        detail = f"expected {wanted.size} bytes, got {part.size}"
        if part.size == wanted.size % 2**32:
            yield part.breach("ZIP64-DUE", f"{detail}; this size was cut to 32 bits")
        else:
            rule = "WRITE-RESERVE" if wanted.kind == "reserved" else "WRITE-CONTENT"
            yield part.breach(rule, detail)
    elif wanted.kind != "deflated" and (method != STORED or part.compressed_size != part.size):
        detail = f"it has method {method} and a compressed size of {part.compressed_size}"
        yield part.breach("WRITE-STORED", detail)
    elif wanted.kind == "zeros":
        if not written.data.is_zero(part.offset, part.size):
            yield part.breach("WRITE-CONTENT", "it holds a byte that is not zero")
        yield from _crc(part, crc_of_zeros(part.size), with_crc)
    elif wanted.kind != "reserved":
        data = payload(written, part, wanted.size)
        if data != wanted.data:
            yield part.breach("WRITE-CONTENT", first_difference(wanted.data, data))
        yield from _crc(part, zlib_ng.crc32(wanted.data), with_crc)
        if wanted.kind == "deflated" and method == STORED and _halves(wanted.data):
            yield part.breach("WRITE-DEFLATED", "it is stored, though deflating would halve it")


def _halves(data: bytes) -> bool:
    return 2 * len(zlib_ng.compress(data)) < len(data)


def _crc(part: Part, true_crc: int, with_crc: bool) -> Iterator[Breach]:
    expected = true_crc if with_crc else 0
    if part.central.crc != expected:
        detail = f"expected the CRC {expected:08x}, got {part.central.crc:08x}"
        yield part.breach("ZIP-CRC" if with_crc else "WRITE-NO-CRC", detail)


def _version(closing: dict[str, bytes], model: WriterModel) -> Iterator[Breach]:
    for name in set(VERSION_NAMES) & set(closing):
        expected, got = b"%d\n" % model.version, closing[name]
        if got != expected:
            right_number = re.findall(rb"[1-9]\d*", got)[:1] == [expected.strip()]
            rule = "VERSION-TEXT" if right_number else "VERSION-VALUE"
            yield Breach(rule, name, f"expected {quoted(expected)}, got {quoted(got)}")
