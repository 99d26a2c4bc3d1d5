"""The reasons why torch.load refuses or misreads a file, in the order in which it meets them."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.record_names import ID_NAME
from ptconform.catalog.torch_names import DEVICES, LAYOUTS
from ptconform.catalog.weights_only import RELEASES, admits, admitted_opcodes, all_globals, is_in
from ptconform.file_tools import sparse_order, tensor_properties
from ptconform.file_tools.opening import OpenedFile, Save, title_of
from ptconform.quoting import quoted
from ptconform.values.parts import has_two_dtypes, storages
from ptconform.writer_rules.written import Written
from ptref import (
    AnyTensor,
    ArchiveReader,
    Device,
    FormatError,
    Global,
    JaggedTensor,
    Layout,
    NestedTensor,
    Object,
    QuantizedTensor,
    SparseTensor,
    Tensor,
    WrapperTensor,
)
from ptref.checkpoint.archive import PICKLE
from ptref.container import layout, names

# Mapping is taken with weights_only=False, and with every class that the file names at hand.
Mode = Literal["weights_only", "mmap"]

_MISREAD = "would be misread without an error"
_ARCHIVES = ("zip", "cpp-pickle")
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
_REMOVED = {"torch.storage._UntypedStorage"}
_FUNCTIONS = {"_codecs.encode", "torch.serialization._get_layout"}
_FIRST_PROTOCOL_WITH_DOTS = 4


class Objection(NamedTuple):
    reason: str
    mode: Mode | None = None  # The only one that it holds in.
    release: str | None = None  # Likewise.

    def holds(self, mode: Mode, release: str) -> bool:
        return self.mode in (None, mode) and self.release in (None, release)


def to_file(opened: OpenedFile) -> Iterator[Objection]:
    if len(opened.saves) > 1:
        yield Objection(f"it has {len(opened.saves)} saves, and one call does not load them all")
    if opened.name.endswith(".safetensors"):
        yield Objection("its name makes torch.load take it for a safetensors file")


def to_save(save: Save, written: Written | None, features: set[str]) -> Iterator[Objection]:
    yield from (Objection(reason) for feature, reason in _REFUSED.items() if feature in features)
    yield from _of_the_format(save)
    if save.archive and save.format not in _OTHER_LOADERS:
        yield from map(Objection, _of_names(save, save.archive))
    if save.archive and save.format in _ARCHIVES:
        yield from _of_records(save, save.archive)
    if written:
        yield from _of_headers(save, written)
    if save.format in (*_ARCHIVES, "legacy", "tar"):
        yield from _of_pickles(save)
        yield from _of_storages(save)
        for part in save.parts:
            yield from _of_part(part)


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
            yield Objection(f"it is big-endian, and {_MISREAD}", "mmap", "2.13")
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
        yield Objection(f"a storage is deflated, and {_MISREAD}", "mmap")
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


def _of_headers(save: Save, written: Written) -> Iterator[Objection]:
    """PyTorch gives uninitialised memory for a record that is marked as a directory."""
    mapped = {entry.full_name for entry in save.storage_entries if save.format in _ARCHIVES}
    for part in written.parts:
        if part.size and part.central.external_attributes & layout.DIRECTORY_ATTRIBUTE:
            reason = f"{quoted(part.full_name)} has the directory attribute, and {_MISREAD}"
            yield Objection(reason, "weights_only" if part.full_name in mapped else None)


def _of_pickles(save: Save) -> Iterator[Objection]:
    survey = save.survey
    for opcode in sorted(survey.opcodes - admitted_opcodes()):
        yield Objection(f"it has the opcode {opcode}", "weights_only")
    for each in sorted(survey.globals, key=str):
        yield from _of_global(each, save)
    if survey.has_python2_bytes:
        yield Objection("it has a string of Python 2 that is not UTF-8, and needs an encoding")
    for part in save.parts:
        if isinstance(part, Object):
            yield from _of_call(part)


def _of_global(named: Global, save: Save) -> Iterator[Objection]:
    name, survey = str(named), save.survey
    for release in RELEASES:
        if not is_in(name, release):
            yield Objection(f"it has {name}, of a later release", release=release)
        elif not admits(name, release):
            yield Objection(f"it has the global {name}", "weights_only", release)
    if not (known := all_globals().get(name)):
        return
    if name in _REMOVED or ("." in named.name and survey.protocol < _FIRST_PROTOCOL_WITH_DOTS):
        yield Objection(f"PyTorch has no {named.name} in {named.module}", "mmap")
    is_class = known.role in ("tensor", "value", "numpy") and name not in _FUNCTIONS
    if named in survey.classes and not is_class:
        yield Objection(f"it takes {name} for a class")


def _of_call(call: Object) -> Iterator[Objection]:
    """ptref makes a value of each admitted call that writers use, and leaves the others inert."""
    if isinstance(call.callable, Object):  # That call is a part too, and has its own turn.
        yield Objection("it calls the result of a call", "weights_only")
    elif admits(call.name) and not _is_known_to_work(call):
        yield Objection(f"it calls {call.name} in a way that PyTorch is not known to take")


def _is_known_to_work(call: Object) -> bool:
    if call.state is not None or call.items or (call.pairs and call.name != "collections.Counter"):
        return False
    match call.name, *call.args:
        case ("builtins.set" | "builtins.complex" | "collections.Counter" | "torch.Size",):
            return True
        case (name,):  # An empty tensor. Those of torch.cuda need a GPU.
            return all_globals()[call.name].role == "tensor" and "cuda" not in name
        case "builtins.set" | "collections.Counter", str() | bytes():
            return True
        case "builtins.complex", *parts if len(parts) <= 2:
            return all(type(part) is float or _is_small(part) for part in parts)
        case "builtins.bytearray", int(length):
            return _is_small(length) and length >= 0
        case "_codecs.encode", str(text), "utf-8" | "utf8":
            return not any("\ud800" <= each <= "\udfff" for each in text)
    return False


def _is_small(number: object) -> bool:
    return isinstance(number, int) and abs(number) < 1 << 31


def _of_storages(save: Save) -> Iterator[Objection]:
    held = storages(save.parts)
    untyped = (part for part in save.parts if isinstance(part, Tensor) and not part.storage.dtype)
    if save.is_big_endian and any(all_dtypes()[each.dtype].unit > 1 for each in untyped):
        yield Objection(f"it is big-endian with an untyped storage, which {_MISREAD}")
    if has_two_dtypes(held):
        are_empty = not has_two_dtypes([each for each in held if each.nbytes])
        reason = f"a storage has two dtypes, and {_MISREAD}"
        yield Objection(reason, "mmap" if are_empty else None, "2.13")
    if any(each.dtype and not each.element.storage for each in held):
        yield Objection("it has a storage class that only C++ knows")
    if save.format == "legacy" and (
        any(not each.dtype for each in held) or any(isinstance(p, NestedTensor) for p in save.parts)
    ):
        yield Objection("it is a legacy stream with an untyped storage or a nested tensor")


def _of_part(part: Any) -> Iterator[Objection]:
    match part:
        case Device() if part.type not in (*DEVICES, "xla") or (part.index or 0) < 0:
            device = quoted(str(part))
            yield Objection(f"it has the device {device}, which PyTorch by itself does not know")
        case Layout() if part.name not in LAYOUTS:
            yield Objection(f"it has the unknown layout {quoted(part.name)}")
        case QuantizedTensor(scale=Tensor(dtype=dtype)) if all_dtypes()[dtype].kind != "float":
            yield Objection("the scales of a quantized tensor are not floating-point numbers")
        case SparseTensor() if problem := sparse_order.irregularity(part):
            yield Objection(f"a sparse tensor has {problem}", "weights_only", "2.16")
    if isinstance(part, AnyTensor) and not isinstance(part, JaggedTensor):
        yield from map(Objection, _of_class_and_state(part))


def _of_class_and_state(tensor: AnyTensor) -> Iterator[str]:
    """A class of the user's own may take any state."""
    if tensor.subclass is None and not isinstance(tensor, WrapperTensor):
        state = tensor.attributes
        for half in state if isinstance(state, tuple) and len(state) == 2 else [state]:
            if not isinstance(half, dict | None) or any(type(key) is not str for key in half or ()):
                yield "a tensor's state is no dict of attributes"
            elif taken := sorted(tensor_properties.REFUSED.intersection(half or ())):
                yield f"a tensor has the attribute {taken[0]}, whose name is PyTorch's own"
    elif tensor.subclass is None or admits(str(tensor.subclass)):
        yield f"a tensor cannot have the class {tensor.subclass or 'torch.Tensor'}"
