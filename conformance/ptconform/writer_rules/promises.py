"""What a saved file says of itself, and readers then take on trust (spec/saving.md)."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from zlib_ng import zlib_ng

import ptref
from ptconform.quoting import quoted
from ptconform.writer_rules import form_rules, written
from ptconform.writer_rules.breach import Breach, UnparsableError
from ptref.container import layout
from ptref.pickles import reader as pickles

_USUAL_ALIGNMENT = 64
_OF_HEADERS = ("ZIP-LOCAL", "ZIP-DESCRIPTOR", "ZIP64-DESCRIPTOR", "ZIP-FLAGS")


def of_archive(archive: ptref.ArchiveReader) -> Iterator[Breach]:
    """Of a checkpoint that loads."""
    yield from _wrong_crcs(archive)
    alignment = _USUAL_ALIGNMENT
    if archive.has(".storage_alignment"):
        text = archive.get(".storage_alignment")
        if not (alignment := _number(text)):
            detail = f"expected a decimal number above 0, got {quoted(text)}"
            yield Breach("SAVE-ALIGNMENT", ".storage_alignment", detail)
            return
        yield from _misaligned(archive, alignment)
    # PyTorch compares the bytes, and not the numbers.
    if archive.has(".format_version") and archive.get(".format_version") >= b"1":
        yield from _miscomputed(archive, alignment)


def of_headers(data: bytes) -> Iterator[Breach]:
    try:
        parts = written.parse(written.Bytes(io.BytesIO(data))).parts
    except UnparsableError as error:
        # An ordinary ZIP file has other freedoms that this parser does not know.
        if error.breach.rule in _OF_HEADERS:
            yield error.breach._replace(rule="SAVE-HEADERS")
        return
    for part in parts:
        for rule, detail in form_rules.headers(part):
            if rule in _OF_HEADERS:
                yield part.breach("SAVE-HEADERS", detail)


def of_values(parts: Iterable[Any]) -> Iterator[Breach]:
    for part in parts:
        if isinstance(part, ptref.SparseTensor) and part.is_coalesced and not part.is_in_order():
            detail = "it is marked coalesced, but its indices repeat or are out of order"
            yield Breach("SAVE-COALESCED", "a sparse tensor", detail)


def _wrong_crcs(archive: ptref.ArchiveReader) -> Iterator[Breach]:
    """Loading has checked each storage that has a CRC. Reading any other record checks that."""
    crcs = {name: archive.entry(name).crc for name in archive.names() if archive.size(name)}
    if not any(crcs.values()):
        return
    for name, crc in crcs.items():
        if not (crc and name.startswith("data/")) and zlib_ng.crc32(archive.get(name)) != crc:
            yield Breach("SAVE-CRC", quoted(name), "its CRC is 0, though other records have one")


def _number(text: bytes) -> int:
    """As PyTorch parses it, or 0."""
    try:
        return max(0, int(text))
    except ValueError:
        return 0


def _misaligned(archive: ptref.ArchiveReader, alignment: int) -> Iterator[Breach]:
    for name in archive.names():
        is_mapped = archive.size(name) and archive.entry(name).method == layout.STORED
        if name.startswith("data/") and is_mapped and (offset := archive.offset(name)) % alignment:
            detail = f"it is at byte {offset}, but .storage_alignment says {alignment}"
            yield Breach("SAVE-ALIGNMENT", quoted(name), detail, offset)


class _KeyCollector(pickles.CallHandler):
    def __init__(self) -> None:
        self.keys: dict[str, None] = {}

    def persistent(self, identifier: Any) -> None:
        self.keys[str(identifier[2])] = None

    def build(self, target: Any, state: Any) -> Any:
        return target


def _miscomputed(archive: ptref.ArchiveReader, alignment: int) -> Iterator[Breach]:
    """The first storage that is not where PyTorch computes it. No saved file here needs ZIP64."""
    collector, header = _KeyCollector(), None
    pickles.read(io.BytesIO(archive.get("data.pkl")), collector)
    for key in collector.keys:
        name = f"data/{key}"
        computed = offset = archive.offset(name)
        if header is not None:
            full_name = f"{archive.archive_name}/{name}".encode(errors="surrogateescape")
            unpadded = header + layout.LOCAL_HEADER.size + len(full_name) + layout.FIELD_HEADER.size
            computed = unpadded + -unpadded % alignment
        size, problem = archive.size(name), None
        if header is None and key != "0":
            problem = "the first storage that the pickle names must have the key 0"
        elif size and archive.entry(name).method != layout.STORED:
            problem = "it is deflated"
        elif size and computed != offset:
            problem = f"it is at byte {offset}, and PyTorch computes {computed}"
        if problem:
            detail = f"the archive has a .format_version, but {problem}"
            yield Breach("SAVE-COMPUTABLE", quoted(name), detail, offset)
            return
        header = computed + size + (layout.DESCRIPTOR_32.size if size else 0)
