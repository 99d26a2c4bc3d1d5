"""The writer rules about a checkpoint's archive, which hold whatever value was saved."""

from collections.abc import Iterator

import ptref
from ptconform.quoting import quoted
from ptconform.writer_rules.breach import Breach
from ptref.container import layout

_ALIGNMENT = 64


def check(archive: ptref.ArchiveReader) -> Iterator[Breach]:
    if not archive.has("byteorder"):
        yield Breach("SAVE-BYTEORDER", "file", "it has no byteorder record")
    yield from mappable(archive)


def mappable(archive: ptref.ArchiveReader) -> Iterator[Breach]:
    for name in archive.names():
        if name.startswith("data/") and archive.size(name):
            offset = archive.offset(name)
            if archive.entry(name).method != layout.STORED:
                yield Breach("SAVE-MAPPABLE", quoted(name), "it is deflated", offset)
            elif offset % _ALIGNMENT:
                yield Breach("SAVE-MAPPABLE", quoted(name), f"it is at byte {offset}", offset)
