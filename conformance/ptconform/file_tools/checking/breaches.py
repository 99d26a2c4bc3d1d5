"""The warnings of a save: where it is not as a conforming writer leaves it.

The rules are those that judge a writer, as far as they hold whatever it was asked to write.
"""

import contextlib
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator

from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.file_tools.opening import Save
from ptconform.quoting import quoted
from ptconform.writer_rules import (
    checkpoint_rules,
    flatbuffer_rules,
    form_rules,
    id_rules,
    module_rules,
    written,
)
from ptconform.writer_rules.breach import Breach, UnparsableError
from ptconform.writer_rules.written import Written
from ptref import ArchiveReader, FormatError
from ptref.container import layout, names
from ptref.source import Window

_HEADER_BYTES = 1 << 12  # One read takes a record's headers, or those of many small records.


def parse(save: Save) -> Written | Breach:
    """Every byte of an archive accounted for, or why they cannot be."""
    try:
        file = io.BufferedReader(Window(save.source), _HEADER_BYTES)
        return written.parse(written.Bytes(file), sys.maxsize)
    except UnparsableError as error:
        return error.breach


def alignment_of(archive: ArchiveReader) -> int:
    """The one that torch.save notes, or else the default."""
    with contextlib.suppress(FormatError):
        stated = archive.get_short(".storage_alignment", "PAD-ALIGN")
        if re.fullmatch(rb"[1-9][0-9]{0,4}", stated):
            return int(stated)
    return layout.DEFAULT_ALIGNMENT


def find(save: Save, parsed: Written | Breach | None) -> Iterator[Breach]:
    with contextlib.suppress(FormatError):  # Damage is an error, and is found elsewhere.
        if save.archive:
            yield from _container(save.archive, parsed)
    # Python's own parser of pickles refuses some names.
    with contextlib.suppress(FormatError, ValueError):
        yield from _contents(save)


def _container(archive: ArchiveReader, parsed: Written | Breach | None) -> Iterator[Breach]:
    if isinstance(parsed, Breach):
        yield parsed
    elif parsed:
        yield from form_rules.check(parsed, alignment_of(archive))
    yield from _entries(archive)
    yield from _version(archive)
    if not archive.has("byteorder"):
        yield Breach("WRITE-BYTEORDER", "file", "it has no byteorder record, and counts as little")
    if not archive.has(ID_NAME):
        yield Breach("ID-LAST", "file", "it has no serialization id")
    elif isinstance(parsed, Written):
        yield from _id(archive, parsed)


def _entries(archive: ArchiveReader) -> Iterator[Breach]:
    folder, seen = names.encode(f"{archive.archive_name}/"), Counter[bytes]()
    for entry in archive.entries:
        subject, offset = quoted(entry.full_name), entry.header_offset
        seen[entry.full_name] += 1
        if seen[entry.full_name] > 1:
            yield Breach("NAME-UNIQUE", subject, "the archive has this name twice", offset)
        if not entry.full_name.startswith(folder):
            yield Breach("NAME-STEM", subject, f"it is outside the folder {quoted(folder)}", offset)
        if entry.size and entry.full_name.endswith(b"/"):
            yield Breach("NAME-SLASH", subject, "it has data under a directory's name", offset)


def _version(archive: ArchiveReader) -> Iterator[Breach]:
    name = next(filter(archive.has, VERSION_NAMES))
    text, offset = archive.get_short(name, "VERSION-TEXT"), archive.offset(name)
    # PyTorch's exporters put a version record of their own, with no line feed.
    if text.removesuffix(b"\n") != b"%d" % archive.version:
        yield Breach("VERSION-TEXT", name, f"it holds {quoted(text)}", offset)


def _id(archive: ArchiveReader, parsed: Written) -> Iterator[Breach]:
    offset = archive.header_offset(ID_NAME)
    part = next(part for part in parsed.parts if part.header_offset == offset)
    if (last := max(parsed.parts, key=lambda each: each.header_offset)) is not part:
        yield part.breach("ID-LAST", f"{quoted(last.full_name)} comes after it")
    yield from id_rules.check(parsed, part, archive.get_short(ID_NAME, "ID-SHAPE"))


def _contents(save: Save) -> Iterator[Breach]:
    module = save.module
    if save.archive and save.format == "zip":
        yield from checkpoint_rules.mappable(save.archive)
    elif save.archive and module:
        yield from module_rules.of_archive(save.archive, module)
    elif module:
        yield from flatbuffer_rules.of_flatbuffer(save.source, module, save.limits)
