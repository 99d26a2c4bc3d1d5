"""What torch.load objects to before it unpickles: the format, and an archive's records."""

from collections import Counter
from collections.abc import Callable, Iterator

from ptconform.catalog.record_names import ID_NAME
from ptconform.file_tools.checking.torch_load.objection import MISREAD, Objection
from ptconform.file_tools.opening import Save, title_of
from ptconform.quoting import quoted
from ptconform.writer_rules.written import Written
from ptref import ArchiveReader, FormatError
from ptref.checkpoint.archive import PICKLE
from ptref.container import layout, names

_ARCHIVES = ("zip", "cpp-pickle")
CHECKPOINTS = (*_ARCHIVES, "legacy", "tar")

_FOR_JIT = "it is a module, which is for torch.jit.load"
_OTHER_LOADERS = {
    "export": "that format is for torch.export.load",
    "distributed": "that format is for torch.distributed.checkpoint.load",
}
_REFUSED = {
    "tensors.compressed": "it is compressed as a whole",
    "tensors.outsiders": "it has entries outside its folder",
    "tensors.first-archives": "it is an archive of release 1.4",
}
_LONGEST_LISTED_NAME = 511  # PyTorch's list of records cuts a full name there, or at a NUL.
_ALIGNMENT = ".storage_alignment"
_LONGEST_SETTING = 1 << 16


def find(save: Save, features: set[str]) -> Iterator[Objection]:
    yield from (Objection(reason) for feature, reason in _REFUSED.items() if feature in features)
    yield from _of_the_format(save)
    if save.archive and save.format not in _OTHER_LOADERS:
        yield from map(Objection, _of_names(save, save.archive))
    if save.archive and save.format in _ARCHIVES:
        yield from _of_records(save, save.archive)


def in_headers(save: Save, written: Written) -> Iterator[Objection]:
    """PyTorch gives uninitialised memory for a record that is marked as a directory."""
    mapped = (
        {entry.full_name for entry in save.storage_entries} if save.format in _ARCHIVES else set()
    )
    for part in written.parts:
        if part.size and part.central.external_attributes & layout.DIRECTORY_ATTRIBUTE:
            reason = f"{quoted(part.full_name)} has the directory attribute, and {MISREAD}"
            yield Objection(reason, "weights_only" if part.full_name in mapped else None)


def _of_the_format(save: Save) -> Iterator[Objection]:
    title = title_of(save.format)
    if save.format in ("legacy", "tar"):
        only = "2.16" if save.format == "legacy" else None
        yield Objection(f"it is a {title}", "weights_only", only)
        yield Objection(f"a {title} cannot be mapped", "mmap")
    elif save.format in ("script", "lite"):
        yield Objection(_FOR_JIT, "weights_only", "2.13")
        yield Objection("it is a module, and TorchScript is gone from Python", release="2.16")
        if save.is_big_endian:
            yield Objection(f"it is big-endian, and {MISREAD}", "mmap", "2.13")
    elif save.format == "flatbuffer":
        yield Objection(_FOR_JIT)
    elif save.format in _OTHER_LOADERS:
        yield Objection(f"torch.load does not open a {title}; {_OTHER_LOADERS[save.format]}")
    elif save.format not in _ARCHIVES:
        yield Objection(f"it is not known to read a {title}")


def _of_names(save: Save, archive: ArchiveReader) -> Iterator[str]:
    """torch.load lists every record, to see whether the archive is a module."""
    folder = names.encode(f"{archive.archive_name}/")
    if len(folder) > _LONGEST_LISTED_NAME or 0 in folder:
        yield "the name of its folder is too long, or has a NUL"
    for entry in archive.entries:
        listed = entry.full_name[len(folder) : _LONGEST_LISTED_NAME].partition(b"\0")[0]
        if entry.full_name.startswith(folder) and not names.is_utf8(listed):
            yield f"the name {quoted(entry.full_name)} is not UTF-8, as PyTorch lists it"
            return
        if listed == b"constants.pkl" and save.format in _ARCHIVES:
            yield f"the name {quoted(entry.full_name)} makes it pass for a module"


def _of_records(save: Save, archive: ArchiveReader) -> Iterator[Objection]:
    storages = save.storage_entries
    if any(entry.method and entry.size for entry in storages):
        yield Objection(f"a storage is deflated, and {MISREAD}", "mmap")
    spellings = Counter(entry.full_name.lower() for entry in archive.entries)
    for entry in (archive.entry(PICKLE), *storages):
        if spellings[entry.full_name.lower()] > 1:
            name = quoted(entry.full_name)
            yield Objection(f"a name differs from {name} only in case, and may be read for it")
            break
    if not _parses(archive, _ALIGNMENT, int):
        yield Objection(f"its record {_ALIGNMENT} is not one number")
    if not _parses(archive, ID_NAME, bytes.decode):
        yield Objection("its serialization id is not one short text in UTF-8")


def _parses(archive: ArchiveReader, name: str, parse: Callable[[bytes], object]) -> bool:
    if not archive.has(name):
        return True
    try:
        return archive.size(name) <= _LONGEST_SETTING and parse(archive.get(name)) is not None
    except (FormatError, ValueError):
        return False
