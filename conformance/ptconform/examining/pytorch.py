"""Whether torch.load of release 2.13 will read a file: as it is by default, and with mmap=True."""

from collections.abc import Iterator

from ptconform.catalog import weights_only
from ptconform.catalog.dtypes import all_dtypes
from ptconform.examining.needs import is_big_endian
from ptconform.examining.opening import Save, title_of
from ptconform.values.parts import has_two_dtypes, storages
from ptref import NestedTensor, Tensor
from ptref.container import names

_CHECKPOINTS, _MODULES = ("zip", "cpp-pickle", "legacy", "tar"), ("script", "lite", "flatbuffer")
_FOR_JIT = "a module, which is for torch.jit.load"
_TWO_DTYPES = "a storage has two dtypes, and would be misread without an error"
_REFUSED = {
    "tensors.compressed": "it is compressed as a whole",
    "tensors.outsiders": "it has entries outside its folder",
    "tensors.first-archives": "it is an archive of release 1.4",
    "tensors.dtype.newest": "it has a dtype of a later release",
    "tensors.flatbuffer": f"it is {_FOR_JIT}",
}


def objections(save: Save, features: set[str]) -> tuple[list[str], list[str]]:
    """The reasons why the save is refused or misread: by default, and with mmap=True."""
    always = list(_in_any_mode(save, features))
    return _against_default(save, always), always + _against_mmap(save)


def _against_default(save: Save, always: list[str]) -> list[str]:
    if save.format in _MODULES:
        return [f"it is {_FOR_JIT}"]
    reasons = ["it is a tar file"] * (save.format == "tar")
    opcodes, named = sorted(save.survey.opcodes), sorted(map(str, save.survey.globals))
    reasons += [f"it has {each}" for each in weights_only.objections(opcodes, named)]
    return reasons + always


def _against_mmap(save: Save) -> list[str]:
    """With weights_only=False, given every class that the file names."""
    reasons = []
    if save.format in ("legacy", "tar"):
        reasons.append(f"a {title_of(save.format)} cannot be mapped")
    elif save.archive and save.format in ("zip", "cpp-pickle"):
        folder = names.encode(f"{save.archive.archive_name}/data/")
        records = (each for each in save.archive.entries if each.full_name.startswith(folder))
        if any(entry.method and entry.size for entry in records):
            reasons.append("a storage is deflated, and would be misread without an error")
        held = storages(save.parts)  # Even the empty ones.
        reasons += [_TWO_DTYPES] * has_two_dtypes(held)
    return reasons


def caveats(features: set[str]) -> list[str]:
    applies = {
        "release 2.16 refuses a legacy stream": "tensors.legacy" in features,
        "without its device, it needs map_location": "tensors.devices" in features,
    }
    return [caveat for caveat, is_so in applies.items() if is_so]


def _in_any_mode(save: Save, features: set[str]) -> Iterator[str]:
    yield from (reason for feature, reason in _REFUSED.items() if feature in features)
    if save.format not in (*_CHECKPOINTS, *_MODULES):
        yield f"it is not known to read a {title_of(save.format)}"
    parts = save.parts
    tensors = [part for part in parts if isinstance(part, Tensor)]
    held = storages(parts)
    untyped = [all_dtypes()[each.dtype] for each in tensors if not each.storage.dtype]
    if save.format in ("script", "lite"):
        yield from ["it is big-endian, and would be misread without an error"] * is_big_endian(save)
        return
    if is_big_endian(save) and any(dtype.unit > 1 for dtype in untyped):
        yield "it is big-endian with an untyped storage, which would be misread without an error"
    if has_two_dtypes([each for each in held if each.nbytes]):
        yield _TWO_DTYPES
    if any(s.dtype and not s.element.storage for s in held):
        yield "it has a storage class that only C++ knows"
    if save.format == "legacy" and (
        any(not each.dtype for each in held) or any(isinstance(p, NestedTensor) for p in parts)
    ):
        yield "it is a legacy stream with an untyped storage or a nested tensor"
