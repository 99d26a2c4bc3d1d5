"""The facts of a save's form, told from its bytes. The features that it needs follow from them."""

import contextlib
import pickletools
import re
from collections.abc import Iterator

from msgspec import Struct

from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.file_tools.checking import distributed
from ptconform.file_tools.checking.breaches import alignment_of
from ptconform.file_tools.opening import OpenedFile, Save
from ptconform.needs.forms import (
    ContainerFacts,
    Departure,
    ExportFacts,
    Facts,
    ModuleFacts,
    PickleFacts,
    RecordFacts,
)
from ptconform.writer_rules.written import Part, Written
from ptref import ArchiveReader, FormatError, Module, ScriptObject
from ptref.checkpoint.archive import PICKLE
from ptref.container import layout, names
from ptref.export import documents, layouts
from ptref.limits import limits_for

_USUAL_VERSION = 3
_FIRST_SCHEMA_STILL_READ = 8  # Of an export.
_LATER_RECORDS = (".format_version", "byteorder", ID_NAME)
_SAVED_RECORDS = {PICKLE, ".storage_alignment", *_LATER_RECORDS, *VERSION_NAMES}
_OF_PYTHON_2 = {"SHORT_BINSTRING", "BINSTRING"}
# CPython's pickler has no use for these in a checkpoint, from protocol 1 on.
_FOREIGN_OPCODES = {
    *("DUP", "LIST", "DICT", "INST", "FLOAT", "UNICODE", "PUT", "GET", "PERSID"),
    *("BINUNICODE8", "BINBYTES8"),
}
_OF_REFUSED_VALUES = {"BINSTRING", "SHORT_BINBYTES", "BINBYTES", "BYTEARRAY8"}
_FIRST_PROTOCOL = {opcode.name: opcode.proto for opcode in pickletools.opcodes}
# A breach of any other writer rule makes an archive foreign.
_DEPARTURE_OF_RULE: dict[str, Departure | None] = {
    "ZIP-WELL-FORMED": "loose",
    "ZIP64-DUE": "foreign-zip64",
    "ZIP64-SHAPE": "foreign-zip64",
    "ZIP64-CLASSIC-REAL": "foreign-zip64",
    "NAME-STEM": "outsiders",
    # These are about the records, and not about the container.
    **dict.fromkeys(("ID-LAST", "ID-CRC", "ID-SHAPE", "WRITE-BYTEORDER", "VERSION-TEXT")),
    **dict.fromkeys(("SAVE-MAPPABLE", "MODULE-LOADABLE", "MODULE-NAMES")),
}


class _Version(Struct):
    major: int


class _Graph(Struct):
    schema_version: _Version


def of(opened: OpenedFile, save: Save, written: Written | None, broken: set[str]) -> Facts:
    """`broken` has the writer rules that it breaks."""
    module, folder = save.module, save.distributed
    return Facts(
        format=save.format,
        file_name=opened.name,
        is_compressed=bool(opened.codecs),
        is_big_endian=save.is_big_endian,
        container=_container(opened, save, written, broken),
        records=_records(save, save.archive) if save.archive else RecordFacts(),
        pickle=PickleFacts() if module or save.export or folder else _pickle(save),
        module=_module(save, module) if module else ModuleFacts(),
        export=_export(save.export) if save.export else ExportFacts(),
        variants=distributed.variants_of(folder, save.index_globals) if folder else (),
    )


def _container(
    opened: OpenedFile, save: Save, written: Written | None, broken_rules: set[str]
) -> ContainerFacts:
    departures: set[Departure] = {"loose"} if opened.unused else set()
    if not (archive := save.archive):
        return ContainerFacts(size=save.source.size, departures=frozenset(departures))
    departures.update(filter(None, (_DEPARTURE_OF_RULE.get(r, "foreign") for r in broken_rules)))
    departures.update(_in_headers(written) if written else ())
    departures.update(_in_records(save, archive) if save.format == "zip" else ())
    code = names.encode(f"{archive.archive_name}/code/")  # PyTorch itself deflates that.
    return ContainerFacts(
        size=save.source.size,
        entries=len(archive.entries),
        is_deflated=any(e.method and not e.full_name.startswith(code) for e in archive.entries),
        lacks_crcs=not archive.entry(layouts.MARK if save.export else PICKLE).crc,
        departures=frozenset(departures),
    )


def _in_headers(written: Written) -> Iterator[Departure]:
    """Those that break no writer rule."""
    if written.end.comment_length or any(part.central.comment_length for part in written.parts):
        yield "comment"
    offsets = [part.header_offset for part in written.parts]
    if offsets != sorted(offsets) or not all(map(_is_as_pytorch_writes, written.parts)):
        yield "foreign"


def _is_as_pytorch_writes(part: Part) -> bool:
    header = part.central
    return (
        header.flags & ~layout.FLAG_DESCRIPTOR == layout.FLAG_UTF8
        and header.version_needed == layout.VERSION_NEEDED.get(header.method)
        and all(field_id == layout.ZIP64_FIELD_ID for field_id, _ in part.central_fields)
    )


def _in_records(save: Save, archive: ArchiveReader) -> Iterator[Departure]:
    version = next(filter(archive.has, VERSION_NAMES))
    if archive.size(version) != len(f"{archive.version}\n"):
        yield "foreign"
    # Only a second pass over the pickle would find unused bytes that end in a STOP of their own.
    end = archive.offset(PICKLE) + archive.size(PICKLE)
    if not archive.entry(PICKLE).method and save.source.read(end - 1, 1) != b".":
        yield "loose"


def _records(save: Save, archive: ArchiveReader) -> RecordFacts:
    if save.format != "zip":
        return RecordFacts(alignment=alignment_of(archive))
    records = [name for name in archive.names() if not name.endswith("/")]
    is_first = archive.version == 1 and any(name.startswith("tensors/") for name in records)
    entries = dict.fromkeys(entry.full_name for entry in save.storage_entries)
    storages = [names.decode(name).partition("/")[2] for name in entries]  # By first use.
    are_more = len({*records} - _SAVED_RECORDS) > len(save.places)
    return RecordFacts(
        alignment=alignment_of(archive),
        are_fewer=not all(map(archive.has, _LATER_RECORDS)),
        are_more=not is_first and (are_more or archive.version != _USUAL_VERSION),
        are_edited=not is_first and not _are_in_order(records, storages),
        have_other_keys=storages != [f"data/{number}" for number in range(len(storages))],
        have_first_folder=is_first,
    )


def _are_in_order(records: list[str], storages: list[str]) -> bool:
    """torch.save puts the pickle first, and the storages before the version.

    Earlier releases sorted the storages by their keys as text.
    """
    wanted = set(storages)
    stored = [name for name in records if name in wanted]
    closing = records[records.index(stored[-1]) :] if stored else records
    is_closed = any(name in closing for name in VERSION_NAMES)
    return records[0] == PICKLE and stored in (storages, sorted(storages)) and is_closed


def _pickle(save: Save) -> PickleFacts:
    survey = save.survey
    # The bytes of an array come with numpy's own feature.
    has_numpy = any(each.module.startswith("numpy") for each in survey.globals)
    return PickleFacts(
        protocol=survey.protocol,
        is_by_python2=not survey.opcodes.isdisjoint(_OF_PYTHON_2),
        is_by_other_pickler=_is_by_other_pickler(save),
        has_refused_opcodes=not (has_numpy or survey.opcodes.isdisjoint(_OF_REFUSED_VALUES)),
        globals=survey.globals,
        classes=survey.classes,
    )


def _is_by_other_pickler(save: Save) -> bool:
    """As far as the set of its opcodes shows."""
    opcodes, protocol = save.survey.opcodes, save.survey.protocol
    if opcodes & _FOREIGN_OPCODES or any(_FIRST_PROTOCOL[name] > protocol for name in opcodes):
        return True
    if save.format == "cpp-pickle":  # Its own feature covers the rest.
        return False
    # CPython remembers every global, with the shortest opcode that its protocol has.
    usual, unusual = ("MEMOIZE", "BINPUT") if protocol >= 4 else ("BINPUT", "MEMOIZE")
    has_long_dict = any(type(part) is dict and len(part) > 1 for part in save.parts)
    return (
        unusual in opcodes
        or (bool(save.survey.globals) and usual not in opcodes)
        or (bool(save.survey.globals) and protocol >= 4 and "FRAME" not in opcodes)
        or (has_long_dict and "SETITEM" in opcodes and "SETITEMS" not in opcodes)
        or ("OBJ" in opcodes and opcodes.isdisjoint(_OF_PYTHON_2))  # That had classic classes.
    )


def _module(save: Save, module: Module) -> ModuleFacts:
    if not (archive := save.archive):
        objects = (part for part in save.parts if isinstance(part, ScriptObject))
        return ModuleFacts(lacks_sources=not module.sources or any(o.stored_keys for o in objects))
    # Later files of bytecode 5 end each key of a constant in ".storage".
    numbered = (name for name in archive.names() if re.fullmatch("constants/[0-9]+", name))
    return ModuleFacts(
        is_of_first_release=archive.version == 1,
        bytecode_version=module.bytecode_version,
        has_numbered_constants=module.bytecode_version == 5 and any(numbered),
    )


def _export(export: layouts.Export) -> ExportFacts:
    source = export.source
    limits = limits_for(source.size)  # Loading has paid for these documents already.
    indexes = (part.entry for model in export.models for part in model.parts if part.folder)
    parsed = (documents.parse(documents.Index, source, e, limits, "EXPORT-INDEX") for e in indexes)
    items = (item for index in parsed for item in index.config.values())
    if is_early := export.layout == "flat":
        with contextlib.suppress(FormatError):  # The first schemas have no major version.
            graph = documents.parse(_Graph, source, export.models[0].graph, limits, "EXPORT-GRAPH")
            is_early = graph.schema_version.major < _FIRST_SCHEMA_STILL_READ
    return ExportFacts(
        layout=export.layout,
        has_several_models=len(export.models) > 1,
        has_pickled_tensors=any(item.use_pickle and item.tensor_meta for item in items),
        is_early=is_early,
    )
