"""All that `ptconform inspect` shows of one file."""

import contextlib
from collections import Counter
from typing import Any

from ptconform.file_tools.inspecting.outline import LONGEST_TEXT, Outliner, footprint
from ptconform.file_tools.opening import OpenedFile, Save
from ptconform.quoting import brief, counted
from ptref import ArchiveReader, FormatError, Memory, Module, tensors
from ptref.checkpoint import legacy
from ptref.container import layout, names, payload
from ptref.container.directory import Entry
from ptref.container.payload import Record
from ptref.distributed.assembly import Assembly
from ptref.distributed.index import Chunk, Item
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
    storage_names = _storage_names(save)
    if save.entries:
        found |= _archive(save.archive) if save.archive else {}
        records = [_record(save, entry) for entry in save.entries]
    elif save.distributed:
        found["version"], items = save.distributed.index.version, list(save.distributed.items())
        records = _shards(items) if abridged else list(map(_item, items))
    else:
        found["version"] = legacy.VERSION if save.format == "legacy" else None
        records = [
            {"name": storage_names[memory], "offset": save.start + offset, "size": memory.size}
            for offset, memory in _stretches(save)
        ]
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


def _storage_names(save: Save) -> dict[Memory, str]:
    """A format without records has its storages numbered as they lie."""
    found = {memory: f"storage {n}" for n, (_, memory) in enumerate(_stretches(save))}
    for memory, place in save.places.items():
        if isinstance(place, Record):
            found[memory] = _name(save, place.entry)
        elif isinstance(place, Assembly):
            found[memory] = counted(len(place.chunks), "chunk")
    return found


def _stretches(save: Save) -> list[tuple[int, Memory]]:
    placed = [(at.offset, memory) for memory, at in save.places.items() if isinstance(at, Stretch)]
    return sorted(placed, key=lambda pair: pair[0])


def _name(save: Save, entry: Entry) -> str:
    full = names.decode(entry.full_name)
    prefix = f"{save.archive.archive_name}/" if save.archive else ""
    return full.removeprefix(prefix) if full.startswith(prefix) else f"../{full}"


def _record(save: Save, entry: Entry) -> Document:
    try:
        offset: int | None = save.start + payload.locate(save.source, entry)
    except FormatError:
        offset = None
    return {
        "name": _name(save, entry),
        "offset": offset,
        "size": entry.size,
        "stored_size": entry.compressed_size,
        "method": _METHODS.get(entry.method, f"method {entry.method}"),
        "crc": f"{entry.crc:08x}",
        "header_offset": save.start + entry.header_offset,
    }


def _item(item: Item) -> Document:
    place = item.place
    chunk = {"offsets": item.offsets, "sizes": item.sizes} if isinstance(item, Chunk) else None
    return {
        "name": item.name,
        "file": place and place.file,
        "offset": place and place.offset,
        "size": place and place.length,
        "transforms": place and place.transforms,
        "chunk": chunk,
    }


def _shards(items: list[Item]) -> list[Document]:
    """Each rank has a chunk of every tensor, which makes too many lines for people."""
    sizes, counts = Counter[str](), Counter[str]()
    for place in (item.place for item in items if item.place):
        sizes[place.file] += place.length
        counts[place.file] += 1
    return [
        {"name": brief(file, LONGEST_TEXT), "size": sizes[file], "items": counts[file]}
        for file in sorted(sizes, key=lambda name: (len(name), name))  # Rank 10 comes after 9.
    ]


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
