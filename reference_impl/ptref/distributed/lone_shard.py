"""Naming a shard that is given without its folder, and is not just archives end to end."""

import os
import re

from ptref.container.layout import END, LOCAL_HEADER
from ptref.distributed import reader, safetensors, zstandard
from ptref.errors import FormatError
from ptref.memory import PIECE
from ptref.source import Source

_IMAGE_AFTER_ARCHIVE = re.compile(re.escape(END.magic) + rb".{18}" + safetensors.START, re.DOTALL)
_OVERLAP = 32  # Of the pieces that are searched for that.


def refuse(source: Source) -> None:
    """Its first bytes alone would pass for a compressed file, or for a model (FORMAT-RELATIVE)."""
    name = os.path.basename(source.path or "")
    if (reader.is_part(name) or name.endswith(".distcp")) and (form := _form_of(source)):
        what = f"one shard of a distributed checkpoint, {form}"
        raise FormatError("FORMAT-RELATIVE", f"this is {what}; give its folder instead", 0)


def _form_of(source: Source) -> str | None:
    head = source.read(0, min(source.size, len(zstandard.MAGIC)))
    if head == zstandard.MAGIC:
        return "whose items are compressed with Zstandard"
    if safetensors.is_at(source, 0) or (head == LOCAL_HEADER.magic and _ends_in_image(source)):
        return "whose chunks are safetensors"
    return None


def _ends_in_image(source: Source) -> bool:
    """The values come before the image, as archives."""
    if source.size < END.size or source.read(source.size - END.size, 4) == END.magic:
        return False
    starts = range(0, source.size, PIECE)
    pieces = (source.read(at, min(PIECE + _OVERLAP, source.size - at)) for at in starts)
    return any(map(_IMAGE_AFTER_ARCHIVE.search, pieces))
