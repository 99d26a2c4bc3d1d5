"""Which models an export has, and which records hold each one's graph and weights.

There are three layouts. In today's, two indexes name raw records. Release 2.8 has two
checkpoints in their place. Before that, the same two lie in a ZIP file that has no folder.
"""

from dataclasses import dataclass
from typing import Literal

from ptref.container import directory, names, payload
from ptref.container.directory import Entry
from ptref.container.reader import Archive
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.source import Source

MARK = "archive_format"
WEIGHTS, CONSTANTS = "data/weights/", "data/constants/"
NO_ARCHIVE = ("NAME-NO-FOLDER", "VERSION-MISSING")  # How the container refuses the flat layout.

_VERSION = "archive_version"
_MODELS, _COMPILED = "models/", "data/aotinductor/"
_FLAT_GRAPH = "serialized_exported_program.json"


@dataclass(frozen=True)
class Part:
    """A model's weights, or its constants: an index of records in `folder`, or a checkpoint."""

    entry: Entry
    folder: str | None = None


@dataclass(frozen=True)
class Model:
    name: str
    graph: Entry
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Export:
    source: Source
    entries: list[Entry]
    models: list[Model]
    archive: Archive | None = None  # The flat layout is no archive.

    @property
    def layout(self) -> Literal["indexed", "checkpoints", "flat"]:
        if self.archive is None:
            return "flat"
        return "indexed" if self.models[0].parts[0].folder else "checkpoints"


def of_archive(archive: Archive) -> Export:
    """For an archive that has the record `MARK`."""
    for name, expected in ((MARK, b"pt2"), (_VERSION, b"0")):
        found = archive.get_short(name, "EXPORT-VERSION")[:40] if archive.has(name) else None
        if found != expected:
            stated = "missing" if found is None else repr(found)
            message = f"the {name} of this torch.export archive is {stated}, and not {expected!r}"
            raise FormatError("EXPORT-VERSION", message, archive.header_offset(MARK))
    graphs = [n for n in archive.names() if n.startswith(_MODELS) and n.endswith(".json")]
    models = {n.removeprefix(_MODELS).removesuffix(".json"): archive.entry(n) for n in graphs}
    _check_not_compiled(archive, set(models))
    if not models:
        message = "this torch.export archive has no model; a save that fails leaves such a file"
        raise FormatError("EXPORT-NO-MODEL", message)
    found_models = [
        Model(name, graph, (_part(archive, WEIGHTS, name), _part(archive, CONSTANTS, name)))
        for name, graph in models.items()
    ]
    return Export(archive.source, archive.entries, found_models, archive)


def _check_not_compiled(archive: Archive, models: set[str]) -> None:
    for name in archive.names():
        model, slash, _ = name.removeprefix(_COMPILED).partition("/")
        if name.startswith(_COMPILED) and slash and model not in models:
            message = (
                f"this is an AOTInductor package: the weights of {model[:80]!r} belong to a "
                "compiled library, which is never loaded; save the program with torch.export.save"
            )
            raise FormatError("EXPORT-COMPILED", message, archive.header_offset(name))


def _part(archive: Archive, folder: str, model: str) -> Part:
    if archive.has(checkpoint := f"{folder}{model}.pt"):
        return Part(archive.entry(checkpoint))
    index = f"{folder}{model}_{'weights' if folder == WEIGHTS else 'constants'}_config.json"
    if not archive.has(index):
        raise FormatError("EXPORT-MISSING", f"the torch.export archive has no {index[:120]!r}")
    return Part(archive.entry(index), folder)


def of_flat_zip(source: Source, limits: Limits) -> Export | None:
    """None if the ZIP file is something else (EXPORT-FLAT)."""
    entries = directory.read(source, limits)
    by_name = {names.decode(entry.full_name): entry for entry in entries}
    if _FLAT_GRAPH not in by_name:
        return None
    if len(by_name) < len(entries):
        raise FormatError("NAME-DUPLICATE", "two entries of this torch.export file have one name")
    for entry in entries:
        payload.check_name(source, entry)
    parts = []
    for stem in ("serialized_state_dict", "serialized_constants"):
        # The first releases call these checkpoints .json.
        if (found := by_name.get(f"{stem}.pt") or by_name.get(f"{stem}.json")) is None:
            raise FormatError("EXPORT-MISSING", f"the torch.export file has no '{stem}.pt'")
        parts.append(Part(found))
    return Export(source, entries, [Model("model", by_name[_FLAT_GRAPH], tuple(parts))])
