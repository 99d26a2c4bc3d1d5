"""From a file's first bytes to its format, and to that format's reader."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ptref.checkpoint import archive, legacy, tar
from ptref.checkpoint.cursors import SourceCursor
from ptref.container.reader import Archive
from ptref.errors import EndOfStreamError, FormatError
from ptref.export import layouts, weights
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.modules import archive as module_archive
from ptref.modules.flatbuffer import reader as flatbuffer
from ptref.recognition import formats, relatives
from ptref.source import Source

Loaded = tuple[Any, list[Memory]]  # A value, and the memories of its storages.
_Reader = Callable[[Source, Limits], tuple[Loaded, int]]


def read(source: Source, limits: Limits) -> tuple[Loaded, int]:
    """What it holds, and how many of its bytes that took."""
    head = head_of(source)
    if (name := format_of(head)) is None:
        raise formats.refusal(head)
    return _FORMATS[name].read(source, limits)


def head_of(source: Source) -> bytes:
    """Its first bytes: only as many as tell its format, since data may follow."""
    if not source.size:
        raise EndOfStreamError("STREAM-END", "the file is empty, or the stream is at its end")
    head = source.read(0, min(source.size, formats.LEGACY_HEAD))
    return head if format_of(head) else source.read(0, min(source.size, formats.HEAD))


def read_archive(opened: Archive, limits: Limits) -> Loaded:
    relatives.check_records(opened)
    archive.check_names(opened)
    if opened.has(layouts.MARK):
        return weights.read(layouts.of_archive(opened), limits)
    if opened.has(module_archive.CONSTANTS):
        return module_archive.read(opened, limits)
    return archive.read(opened, limits)


def _open_and_read_archive(source: Source, limits: Limits) -> Loaded:
    relatives.check_single(source)
    try:
        opened = Archive(source, limits)
    except FormatError as error:
        if error.rule in layouts.NO_ARCHIVE and (export := layouts.of_flat_zip(source, limits)):
            return weights.read(export, limits)
        raise
    return read_archive(opened, limits)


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
