"""Opening a file of any format as far as it goes, without reading its tensors."""

import contextlib
import errno
import os
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.values.parts import compound_parts
from ptref import ArchiveReader, FormatError, Global, Memory, Module, PickleSurvey
from ptref.checkpoint.archive import PICKLE
from ptref.container import directory
from ptref.container.payload import Record
from ptref.distributed.index import Item, WholeTensor
from ptref.distributed.reader import Checkpoint, is_part
from ptref.export import layouts, weights
from ptref.limits import ADVICE, RULE_OF_LIMITS, Limits, limits_for
from ptref.recognition import dispatch, relatives
from ptref.runtime import folders, opening, shards
from ptref.runtime.sources import FileSource
from ptref.source import BytesSource, Source

STANDARD_INPUT = Path("-")

OnProgress = Callable[[int], object]  # Hears of so many more bytes of the file that were read.
Wanted = Callable[[WholeTensor | Item], bool]  # Which entries of a distributed checkpoint to load.

_TITLES = {
    "zip": "ZIP checkpoint",
    "legacy": "legacy stream",
    "tar": "tar file",
    "cpp-pickle": "checkpoint of torch::pickle_save",
    "script": "TorchScript archive",
    "lite": "lite archive",
    "flatbuffer": "flatbuffer module",
    "container": "archive",
    "distributed": "distributed checkpoint",
    "export": "torch.export archive",
    "package": "torch.package archive",
    "model-json": "TorchScript archive of the model.json kind",
}
_RELATIVE_BY_MARK = {".data/extern_modules": "package", "model.json": "model-json"}
# A torch.save that fails on its value leaves an archive of these alone.
_CLOSING_RECORDS = {*VERSION_NAMES, "byteorder", ID_NAME}
_OF_CPP = "torch.jit._pickle"  # Only C++ names this module in a checkpoint.
_ADVICE = "raise it with --limit, or pass --no-limits"
_CONTAINERS_ONLY = ("container", *_RELATIVE_BY_MARK.values())


@dataclass
class Save:
    """One checkpoint, module or archive. Its offsets count from `start`.

    A distributed checkpoint has an empty source, and its errors name a file instead of an offset.
    """

    start: int
    source: Source
    format: str
    limits: Limits  # Those of its file.
    archive: ArchiveReader | None = None
    export: layouts.Export | None = None
    distributed: Checkpoint | None = None
    index_globals: frozenset[Global] = frozenset()  # Those that its index names.
    compiled: FormatError | None = None  # Why the weights of a sound export are not read.
    survey: PickleSurvey = field(default_factory=PickleSurvey)
    value: Any = None
    places: dict[Memory, object] = field(default_factory=dict)  # Of its storages.
    error: FormatError | None = None  # What ended the reading.

    def __post_init__(self) -> None:
        self.limits = replace(self.limits, survey=self.survey)  # The copy shares what is spent.

    @property
    def is_container_only(self) -> bool:
        return self.format in _CONTAINERS_ONLY or self.compiled is not None

    @property
    def has_value(self) -> bool:
        return not (self.error or self.is_container_only)

    @property
    def module(self) -> Module | None:
        return self.value if isinstance(self.value, Module) else None

    @property
    def is_big_endian(self) -> bool:
        archive = self.archive
        return bool(archive and archive.has("byteorder") and archive.get("byteorder") == b"big")

    @property
    def entries(self) -> list[directory.Entry]:
        """Of its ZIP file. That of an early export is no archive."""
        listing = self.archive or self.export
        return listing.entries if listing else []

    @property
    def storage_entries(self) -> list[directory.Entry]:
        """The records of an archive's storages, in the order of their first use."""
        return [place.entry for place in self.places.values() if isinstance(place, Record)]

    @cached_property
    def parts(self) -> list[Any]:
        return compound_parts(self.value)

    @cached_property
    def directory_offset(self) -> int:
        """Where it would list a record that is missing. Without a directory, that is its end."""
        with contextlib.suppress(FormatError):
            return directory.offset_in(self.source)
        return self.source.size

    def take(self, loaded: dispatch.Loaded) -> None:
        """A memory forgets its place once it has been read."""
        self.value, memories = loaded
        for memory in memories:
            # Not those of a checkpoint that is itself a record, or an item of a distributed one.
            if not isinstance(place := memory.payload, Record) or place.source is self.source:
                self.places[memory] = place

    def locate(self, error: FormatError) -> FormatError:
        """The same error, at its offset in the whole file."""
        if self.format == "distributed":
            return with_command_advice(error, None)
        is_missing = error.offset is None and error.rule != RULE_OF_LIMITS
        offset = self.directory_offset if is_missing else error.offset
        return with_command_advice(error, None if offset is None else self.start + offset)


@dataclass
class OpenedFile:
    """Most files hold one save. A stream can hold several, and a .distcp file does."""

    name: str
    size: int
    codecs: tuple[str, ...] = ()
    saves: list[Save] = field(default_factory=list)
    error: FormatError | None = None  # If no format can be told, or the saves are too many.
    unused: range = range(0)  # The bytes after the last save.

    @property
    def format(self) -> str | None:
        return self.saves[0].format if self.saves else None

    @property
    def description(self) -> str:
        words = [title_of(self.format) if self.format else "unknown format"]
        words += [f"the first of {len(self.saves)} end to end"] * (len(self.saves) > 1)
        return ", ".join([*words, *(f"in {codec}" for codec in reversed(self.codecs))])

    def first_error(self) -> FormatError | None:
        failed = (save.locate(save.error) for save in self.saves if save.error)
        return self.error or next(failed, None)


def title_of(format_name: str) -> str:
    return _TITLES.get(format_name, f"{format_name} file")


def with_command_advice(error: FormatError, offset: int | None) -> FormatError:
    """With the command's flag in place of ptref's argument."""
    message = error.message.replace(ADVICE, _ADVICE)
    return FormatError(error.rule, message, offset, error.limit)


@contextlib.contextmanager
def open_file(
    path: Path, *, as_container: bool = False, wanted: Wanted | None = None
) -> Iterator[OpenedFile]:
    """Whatever is wrong with its bytes is in the result. Raises OSError if they cannot be read."""
    if path != STANDARD_INPUT and path.is_dir():
        yield _open_folder(path, wanted)
        return
    is_standard = path == STANDARD_INPUT
    with open(os.dup(0) if is_standard else path, "rb", buffering=0) as file:
        mode = os.fstat(file.fileno()).st_mode
        source: Source | None = None
        if stat.S_ISREG(mode) or stat.S_ISBLK(mode):
            source = FileSource.owning(file, None if is_standard else str(path))
        opened = OpenedFile(path.name, source.size if source else 0)
        try:
            source = source or opening.copy_of(file, limits_for())  # That of a pipe.
            opened.size, limits = source.size, limits_for(source.size)
            if as_container:
                _add_archives(opened, source, 0, limits, _open_archive)
            else:
                with folders.naming_unzipped(path):
                    _add_saves(opened, source, limits)
        except FormatError as error:
            opened.error = with_command_advice(error, error.offset if opened.size else 0)
        yield opened


def is_input(source: Path, other: Path) -> bool:
    """Whether both name one file, also if that comes as standard input.

    The input of a folder is each file in it, and any new file that would be taken for a part.
    """
    if source != STANDARD_INPUT and source.is_dir():
        real = Path(os.path.realpath(other))
        is_new_part = is_part(real.name) and _are_same(source, real.parent)
        return is_new_part or any(_are_same(each, other) for each in source.iterdir())
    return _are_same(source, other)


def _are_same(source: Path, other: Path) -> bool:
    with contextlib.suppress(OSError):  # What does not exist is not the same.
        return os.path.samestat(os.stat(0 if source == STANDARD_INPUT else source), other.stat())
    return False


def _open_folder(path: Path, wanted: Wanted | None) -> OpenedFile:
    if not shards.is_checkpoint(path):
        raise IsADirectoryError(errno.EISDIR, "it is a folder, and no distributed checkpoint")
    folder = shards.DiskFolder(path)
    save = Save(0, BytesSource(b""), "distributed", limits_for(folder.size))
    with _reading(save):
        save.distributed = checkpoint = Checkpoint(folder, save.limits)
        save.index_globals, entries = frozenset(save.survey.globals), checkpoint.index.entries
        save.take(checkpoint.load(wanted and (lambda name: wanted(entries[name]))))
    return OpenedFile(path.name, folder.size, saves=[save])


def _add_saves(opened: OpenedFile, source: Source, limits: Limits) -> None:
    whole, opened.codecs = opening.decompressed(source, limits)
    rest, start, name = whole, 0, dispatch.format_of(dispatch.head_of(whole))
    while name and name != "archive":
        limits.spend("memory", relatives.SAVE_MEMORY, relatives.SAVES)
        opened.saves.append(save := Save(start, rest, name, limits))
        with _reading(save):
            loaded, length = dispatch.read(rest, save.limits)
            save.take(loaded)
        if save.error or (start := start + length) == whole.size:
            return
        rest = whole.part(start, whole.size)
        name = dispatch.format_of(dispatch.head_of(rest))
        if name not in ("legacy", "archive"):
            opened.unused = range(start, whole.size)
            return
    _add_archives(opened, rest, start, limits, _read_zip)


def _add_archives(
    opened: OpenedFile, whole: Source, start: int, limits: Limits, read: Callable[[Save], object]
) -> None:
    for first, end in relatives.spans(whole, limits):
        source = whole if end - first == whole.size else whole.part(first, end)
        opened.saves.append(save := Save(start + first, source, "container", limits))
        with _reading(save):
            read(save)
        if save.format == "zip" and any(g.module == _OF_CPP for g in save.survey.globals):
            save.format = "cpp-pickle"


def _open_archive(save: Save) -> ArchiveReader:
    save.archive = ArchiveReader(save.source, limits=save.limits)
    return save.archive


def _read_zip(save: Save) -> None:
    try:
        archive = _open_archive(save)
    except FormatError as error:
        if error.rule in layouts.NO_ARCHIVE:
            save.export = layouts.of_flat_zip(save.source, save.limits)
        if not save.export:
            raise
        save.format = "export"
        save.take(weights.read(save.export, save.limits))
        return
    save.format = _format_of(archive)
    if save.format == "export":
        save.export = layouts.of_archive(archive)
    if not save.is_container_only:
        save.take(dispatch.read_archive(archive, save.limits))


@contextlib.contextmanager
def _reading(save: Save) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        if error.rule == "EXPORT-COMPILED":
            save.compiled = error
        else:
            save.error = error


def _format_of(archive: ArchiveReader) -> str:
    if archive.has(layouts.MARK):
        return "export"
    if mark := relatives.mark_of(archive):
        return _RELATIVE_BY_MARK[mark]
    if archive.has("constants.pkl"):
        return "lite" if archive.has("bytecode.pkl") else "script"
    # Only torch.save writes the second, so with it, a missing pickle is damage.
    is_checkpoint = archive.has(PICKLE) or archive.has(".format_version")
    return "zip" if is_checkpoint or _CLOSING_RECORDS.issuperset(archive.names()) else "container"
