"""All that `ptconform inspect` shows of one file."""

import contextlib
from typing import Any

from ptconform.file_tools.inspecting import distributed
from ptconform.file_tools.inspecting.outline import LONGEST_TEXT, Outliner, footprint
from ptconform.file_tools.opening import OpenedFile, Save
from ptconform.quoting import brief
from ptref import ArchiveReader, FormatError, Memory, Module, tensors
from ptref.checkpoint import legacy
from ptref.container import layout, names, payload
from ptref.container.directory import Entry
from ptref.container.payload import Record
from ptref.limits import Limits
from ptref.source import Stretch
from ptref.values.walk import leading_to_tensors

FORMAT = 1

Document = dict[str, Any]

_METHODS = {layout.STORED: "stored", layout.DEFLATED: "deflated"}


def inspect(opened: OpenedFile, *, abridged: bool) -> Document:
    error = opened.first_error()
    return {
        "size": opened.size,
        "compression": opened.codecs,
        "error": error
        and {key: getattr(error, key) for key in ("rule", "offset", "message", "limit")},
        "saves": [_save(save, abridged=abridged) for save in opened.saves],
    }


def _save(save: Save, *, abridged: bool) -> Document:
    found: Document = {"format": save.format, "offset": save.start, "version": None, "id": None}
    if save.archive:
        found |= _archive(save.archive)
        records = [_record(save, save.archive, entry) for entry in save.archive.entries]
        storage_names = {
            memory: _name(save.archive, place.entry)
            for memory, place in save.places.items()
            if isinstance(place, Record)
        }
    elif save.distributed:
        found["version"] = save.distributed.index.version
        records = distributed.records(save.distributed, abridged=abridged)
        storage_names = distributed.storage_names(save)
    elif save.export:
        records, storage_names = [_record(save, None, entry) for entry in save.entries], {}
    else:
        found["version"] = legacy.VERSION if save.format == "legacy" else None
        records, storage_names = _stretches(save)
    if module := save.module:
        found |= _module(module)
        found["version"] = found["version"] or module.bytecode_version
    if save.export:
        found |= {"layout": save.export.layout, "models": [m.name for m in save.export.models]}
    if save.has_value:
        found["tensors"], leading = _tensors(save.value, save.limits), None
        if abridged:
            leading = () if found["tensors"] == [] else leading_to_tensors(save.value)
        found["value"] = Outliner(storage_names, save.limits, leading).node(save.value)
    return found | {"records": records}


def _archive(archive: ArchiveReader) -> Document:
    found: Document = {"version": archive.version, "folder": archive.archive_name}
    with contextlib.suppress(FormatError):  # `check` tells what is wrong with these.
        found["id"] = brief(archive.serialization_id, LONGEST_TEXT) or None
    with contextlib.suppress(FormatError):
        stated = archive.get_short("byteorder", "ORDER-UNKNOWN")
        found["byte_order"] = brief(names.decode(stated), LONGEST_TEXT)
    return found


def _name(archive: ArchiveReader | None, entry: Entry) -> str:
    full = names.decode(entry.full_name)
    prefix = f"{archive.archive_name}/" if archive else ""
    return full.removeprefix(prefix) if full.startswith(prefix) else f"../{full}"


def _record(save: Save, archive: ArchiveReader | None, entry: Entry) -> Document:
    try:
        offset: int | None = save.start + payload.locate(save.source, entry)
    except FormatError:
        offset = None
    return {
        "name": _name(archive, entry),
        "offset": offset,
        "size": entry.size,
        "stored_size": entry.compressed_size,
        "method": _METHODS.get(entry.method, f"method {entry.method}"),
        "crc": f"{entry.crc:08x}",
        "header_offset": save.start + entry.header_offset,
    }


def _stretches(save: Save) -> tuple[list[Document], dict[Memory, str]]:
    """The other formats have no records, so their storages are numbered as they lie."""
    placed = [(at.offset, m) for m, at in save.places.items() if isinstance(at, Stretch)]
    placed.sort(key=lambda pair: pair[0])
    named = {memory: f"storage {number}" for number, (_, memory) in enumerate(placed)}
    return [
        {"name": named[m], "offset": save.start + at, "size": m.size} for at, m in placed
    ], named


def _module(module: Module) -> Document:
    return {
        "bytecode_version": module.bytecode_version,
        "sources": list(module.sources),
        "functions": [brief(each.name, LONGEST_TEXT) for each in module.functions],
        "extra_files": {name: len(content) for name, content in module.extra_files.items()},
    }


def _tensors(value: Any, limits: Limits) -> list[Document] | None:
    """By the names that a loader gives them. None if what is shared makes too long a list."""
    try:
        found: list[Document] = [
            {"name": name, "dtype": getattr(t, "dtype", None), "shape": getattr(t, "shape", None)}
            for name, t in tensors(value, limits)
        ]
        memory = sum(footprint(each["name"], each["shape"]) for each in found)
        limits.spend("memory", memory, "the bytes that list its tensors")
    except FormatError:
        return None
    return found
