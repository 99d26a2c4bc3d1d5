"""From a file's bytes to its format, and to that format's reader."""

import io
from collections.abc import Callable
from typing import Any, NamedTuple

from ptref import collector
from ptref.checkpoint import archive, legacy, tar
from ptref.checkpoint.cursors import ForwardCursor, SourceCursor
from ptref.container import payload
from ptref.container.reader import ArchiveReader
from ptref.errors import EndOfStreamError
from ptref.limits import Limits, past_limit
from ptref.modules import archive as module_archive
from ptref.modules.flatbuffer import reader as flatbuffer
from ptref.recognition import formats, relatives
from ptref.source import Source, Window
from ptref.values.memory import Memory

_MOST_LAYERS = 2  # A server may compress again what was compressed already.
_OPCODES_PER_INNER_BYTE = 4

Loaded = tuple[Any, list[Memory]]
_Reader = Callable[[Source, Limits], tuple[Loaded, int]]


class Identified(NamedTuple):
    format: str  # A key of the table below.
    source: Source  # Decompressed.
    codecs: tuple[str, ...]  # From the outside in.


def identify(source: Source, limits: Limits, codecs: tuple[str, ...] = ()) -> Identified:
    if not source.size:
        raise EndOfStreamError("STREAM-END", "the file is empty, or the stream is at its end")
    for length in (formats.LEGACY_HEAD, formats.HEAD):  # A lazy load reads no more than it must.
        if name := format_of(head := source.read(0, min(source.size, length))):
            return Identified(name, source, codecs)
    if codec := formats.codec_of(head):
        if len(codecs) == _MOST_LAYERS:
            problem = f"the file is compressed again, past the limit of {_MOST_LAYERS} layers"
            raise past_limit("layers", problem)
        if codecs:  # Python's decompressors are slow on input that gives no output.
            work = _OPCODES_PER_INNER_BYTE * source.size
            limits.spend("opcodes", work, "the work on bytes that are compressed twice")
        stream = codec.open(io.BufferedReader(Window(source)))
        return identify(rest(ForwardCursor(stream, limits)), limits, (*codecs, codec.name))
    raise formats.refusal(head)


def read(found: Identified, limits: Limits) -> tuple[Loaded, int]:
    """What it holds, and how many of its bytes that took."""
    with collector.paused():
        return _FORMATS[found.format].read(found.source, limits)


def rest(cursor: ForwardCursor) -> Source:
    """Something else is refused before gigabytes of it are copied."""
    head = cursor.look_ahead(formats.HEAD)
    if head and not (format_of(head) or formats.codec_of(head)):
        raise formats.refusal(head)
    return cursor.rest()


def read_archive(opened: ArchiveReader, source: Source, limits: Limits) -> Loaded:
    relatives.check_records(opened)
    # A missing storage shows by itself, and the debug records are not to be touched.
    for entry in opened.entries:
        if b"/data/" not in entry.full_name and not entry.full_name.endswith(b".debug_pkl"):
            payload.check_name(source, entry)
    if opened.has(module_archive.CONSTANTS):
        return module_archive.read(opened, source, limits)
    return archive.read(opened, source, limits)


def _open_and_read_archive(source: Source, limits: Limits) -> Loaded:
    relatives.check_single(source)
    return read_archive(ArchiveReader(source, limits=limits), source, limits)


def _read_legacy(source: Source, limits: Limits) -> tuple[Loaded, int]:
    cursor = SourceCursor(source)
    return legacy.read(cursor, limits), cursor.tell()


def _to_the_end(read: Callable[[Source, Limits], Loaded]) -> _Reader:
    return lambda source, limits: (read(source, limits), source.size)


def format_of(head: bytes) -> str | None:
    return next((name for name, each in _FORMATS.items() if each.begins(head)), None)


class _Format(NamedTuple):
    begins: Callable[[bytes], bool]
    read: _Reader


_FORMATS = {
    "archive": _Format(formats.is_archive, _to_the_end(_open_and_read_archive)),
    "legacy": _Format(formats.is_legacy, _read_legacy),
    "flatbuffer": _Format(formats.is_flatbuffer, _to_the_end(flatbuffer.read)),
    "tar": _Format(formats.is_tar, _to_the_end(tar.read)),
}
