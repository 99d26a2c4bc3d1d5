"""The features that a file needs for its form: all that is not its value.

The facts come from a case's recipe (building/facts.py), or from the bytes of a user's file
(file_tools/checking/facts.py). Their defaults are those of a file from torch.save.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from ptconform.catalog.features import feature_by_format
from ptref import Global
from ptref.container.layout import DEFAULT_ALIGNMENT, MAX_16

# A way in which a ZIP file is not as PyTorch writes it. Each is a feature. The last is any other.
Departure = Literal["comment", "loose", "outsiders", "foreign-zip64", "foreign"]

UNNUMBERED = 3  # The bytecode version of a file that states none (LITE-UNNUMBERED).

_ZIP64_BYTES = 1 << 31
_USUAL_EXTENSIONS = (".pt", ".pth", ".ptl")
_LONGEST_USUAL_NAME = 255
_ODD_PARTS = {"", ".", ".."}
_ODD_CHARACTERS = {*"\\:\x7f", *map(chr, range(0x20))}
_FEATURE_OF_GLOBAL = {
    "torch._utils._rebuild_tensor": "old-calls",
    "torch._utils._rebuild_device_tensor_from_cpu_tensor": "device-calls",
    "torch._utils._rebuild_device_tensor_from_numpy": "device-calls",
    "torch._utils._rebuild_xla_tensor": "device-calls",
    "torch._tensor._rebuild_from_type": "old-classes",
    "torch.tensor._rebuild_from_type": "old-classes",
    "torch.autograd.Variable": "old-classes",
    "torch.autograd.variable.Variable": "old-classes",
    "torch.nn.parameter.Parameter": "old-classes",
}


class ContainerFacts(Struct, frozen=True, kw_only=True):
    """A file that is no archive has only a size, and perhaps unused bytes."""

    size: int = 0
    entries: int = 0
    has_odd_name: bool = False  # By `is_odd_name`.
    is_deflated: bool = False
    lacks_crcs: bool = False
    departures: frozenset[Departure] = frozenset()


class RecordFacts(Struct, frozen=True, kw_only=True):
    """How the records of an archive compare with those that today's PyTorch puts in it."""

    alignment: int = DEFAULT_ALIGNMENT
    are_fewer: bool = False
    are_more: bool = False
    are_edited: bool = False  # Some have another place or content.
    have_other_keys: bool = False  # The storages are not numbered from 0.
    have_first_folder: bool = False  # The storages are under tensors/.


class PickleFacts(Struct, frozen=True, kw_only=True):
    protocol: int = 2
    is_by_python2: bool = False
    is_by_other_pickler: bool = False
    # A recipe does not tell the rest. A case in which one matters names the feature itself.
    has_refused_opcodes: bool = False  # Those of bytes, which weights_only does not admit.
    globals: Collection[Global] = ()
    classes: Collection[Global] = ()  # The globals whose __new__ is called.


class ModuleFacts(Struct, frozen=True, kw_only=True):
    is_of_first_release: bool = False
    lacks_sources: bool = False  # Of a flatbuffer: it has none, or none for some class.
    bytecode_version: int | None = None
    has_numbered_constants: bool = False  # As the first files of bytecode 5 have.


class ExportFacts(Struct, frozen=True, kw_only=True):
    layout: str = "indexed"
    has_several_models: bool = False
    has_pickled_tensors: bool = False
    is_early: bool = False  # The major version of its graph's schema is below 8.


class Facts(Struct, frozen=True, kw_only=True):
    format: str
    file_name: str
    is_compressed: bool = False
    is_big_endian: bool = False
    variants: Collection[str] = ()  # Of a distributed checkpoint, such as ranks and zstd.
    container: ContainerFacts = ContainerFacts()
    records: RecordFacts = RecordFacts()
    pickle: PickleFacts = PickleFacts()
    module: ModuleFacts = ModuleFacts()
    export: ExportFacts = ExportFacts()


def to_load(file: Facts) -> set[str]:
    """Those of the op `tensors`, beyond the op's own."""
    records, pickle, module = file.records, file.pickle, file.module
    of_container = _of_container(file.container)
    has_odd_name = "odd-names" in of_container
    of_container.discard("odd-names")
    found = of_container | _those_that_hold(
        {
            "any-name": file.format != "distributed"  # A folder has no usual extension.
            and not file.file_name.endswith(_usual_extensions(file.format)),
            "compressed": file.is_compressed,
            "big-endian": file.is_big_endian,
            **{f"distributed.{variant}": True for variant in file.variants},
            "foreign": has_odd_name,
            "alignments": records.alignment != DEFAULT_ALIGNMENT,
            "older": file.format == "zip" and (records.are_fewer or records.have_other_keys),
            "first-archives": records.have_first_folder,
            # Another tool moves and rewrites records as a matter of course.
            "extra-records": records.are_more or (records.are_edited and not of_container),
            f"protocol-{min(pickle.protocol, 4)}": pickle.protocol != 2,
            "python2": pickle.is_by_python2,
            "foreign-pickle": pickle.is_by_other_pickler,
            "unrestricted": pickle.has_refused_opcodes,
            "old-classes": Global("torch", "Tensor") in pickle.classes,
            "script.old": module.is_of_first_release,
            "flatbuffer.bare": module.lacks_sources,
            "early-lite": module.bytecode_version == UNNUMBERED or module.has_numbered_constants,
            f"export.{file.export.layout}": file.export.layout != "indexed",
            "export.models": file.export.has_several_models,
            "export.pickled": file.export.has_pickled_tensors,
            "export.early": file.export.is_early,
        }
    )
    found.update(name for each in pickle.globals for name in _of_global(each, file.format))
    of_format = feature_by_format().get(file.format, "tensors")
    return {of_format, *(f"tensors.{name}" for name in found)} - {"tensors"}


def to_read_records(container: ContainerFacts) -> set[str]:
    """Those of the op `read_records`, beyond the op's own."""
    return {f"read.{name}" for name in _of_container(container)}


def is_zip64(size: int, entries: int = 0) -> bool:
    return size >= _ZIP64_BYTES or entries >= MAX_16


def is_odd_name(name: str) -> bool:
    """Whether an implementation that takes names for paths has a reason to refuse this one."""
    return (
        len(name.encode()) > _LONGEST_USUAL_NAME
        or not _ODD_PARTS.isdisjoint(name.split("/"))
        or not _ODD_CHARACTERS.isdisjoint(name)
    )


def _usual_extensions(format_name: str) -> tuple[str, ...]:
    return (".pt2",) if format_name == "export" else _USUAL_EXTENSIONS


def _of_container(container: ContainerFacts) -> set[str]:
    conditions = {
        "zip64": is_zip64(container.size, container.entries),
        "odd-names": container.has_odd_name,
        "deflate": container.is_deflated,
        "no-crc": container.lacks_crcs,
    }
    return _those_that_hold(conditions) | container.departures


def _of_global(named: Global, format_name: str) -> Iterator[str]:
    is_class = named.module in ("torch", "torch.cuda") and named.name.endswith("Tensor")
    conditions = {
        # A tar file names the class of each tensor.
        "old-classes": is_class and named.name != "Tensor" and format_name != "tar",
        "old-calls": named.module == "torch.cuda" and not is_class,
        "numpy": named.module.partition(".")[0] == "numpy",
    }
    yield from _those_that_hold(conditions)
    if feature := _FEATURE_OF_GLOBAL.get(str(named)):
        yield feature


def _those_that_hold(conditions: Mapping[str, bool]) -> set[str]:
    return {name for name, holds in conditions.items() if holds}
