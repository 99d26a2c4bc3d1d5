"""The features that a checkpoint needs, told from its recipe so that no case can forget one."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ptconform.archives import needs as archive_needs
from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.weights_only import admits
from ptconform.checkpoints.recipe import Form
from ptconform.modules import needs as module_needs
from ptconform.ops.interface import BULKY_BYTES
from ptconform.scripts import modules
from ptconform.scripts.evaluator import evaluate
from ptconform.scripts.model import Blank, Written, content, packed_strides
from ptconform.scripts.parts import all_parts, children
from ptref import (
    AnyTensor,
    Device,
    Global,
    JaggedTensor,
    Layout,
    MetaTensor,
    Module,
    NestedTensor,
    Object,
    QuantizedTensor,
    Size,
    SparseTensor,
    Storage,
    Tensor,
    WrapperTensor,
)
from ptref.values.views import contiguous_strides, extent

_USUAL_RANK = 5
_USUAL_EXTENSIONS = (".pt", ".pth", ".ptl")
_BULKY_PARTS = 1500
_LONG_PATHS = 200
_TWO_GIB = 1 << 31
_OF_PYTHON = {"roots", "nesting", "keys", "values", "python-values", "torch-values"}
_FEATURE_OF_TYPE: dict[type, str] = {
    **dict.fromkeys((type(None), bool, int, float, str), "values"),
    **dict.fromkeys((bytes, bytearray, complex, set, Counter), "python-values"),
    **dict.fromkeys((Size, Device, Layout), "torch-values"),
    **dict.fromkeys((list, tuple, dict), "nesting"),
    frozenset: "unrestricted",
    OrderedDict: "state-dict",
    Object: "objects",
    Storage: "storages",
    SparseTensor: "sparse",
    QuantizedTensor: "quantized",
    NestedTensor: "nested-tensors",
    JaggedTensor: "jagged",
    MetaTensor: "meta",
    WrapperTensor: "wrappers",
}


class Traits(NamedTuple):
    """What is asked again and again about a script."""

    features: frozenset[str]
    is_bulky: bool
    has_holes: bool
    is_long: bool  # Whether it has so many paths that a slow loader needs more time.


@lru_cache(maxsize=4096)
def traits(script: str) -> Traits:
    root = evaluate(script).value
    while isinstance(root, Written):
        root = root.value
    found = set() if type(root) in (dict, OrderedDict) else {"roots"}
    for part in all_parts(root, _values_in):
        found |= set(_part_features(part)) - ({"nesting"} if part is root else set())
    if isinstance(root, Module):
        found = (found - _OF_PYTHON) | module_needs.of_value(root)
    parts = list(all_parts(root))
    memories = {s.memory for part in parts if isinstance(s := _storage_of(part), Storage)}
    found |= {"zip64"} if sum(memory.size for memory in memories) >= _TWO_GIB else set()
    held = sum(_held_bytes(each) for each in (*memories, *parts))
    return Traits(
        frozenset(name if name.startswith("tensors") else f"tensors.{name}" for name in found),
        len(parts) > _BULKY_PARTS or held > BULKY_BYTES + 1024,
        any(isinstance(memory, Blank) for memory in memories),
        sum(len(part) for part in parts if isinstance(part, dict | list | tuple)) > _LONG_PATHS,
    )


def _storage_of(part: Any) -> Any:
    return getattr(part, "storage", part)


def _held_bytes(part: Any) -> int:
    if isinstance(part, Blank) and content(part).has_holes:
        return sum(map(len, part.islands.values())) * 10  # Each is a line of a golden file.
    return len(part) if isinstance(part, str | bytes) else getattr(part, "size", 0)


def _values_in(part: Any) -> Iterable[Any]:
    """The keys of a dict, and a state dict's metadata, are not values to a loader."""
    if isinstance(part, dict):
        return part.values()
    return () if isinstance(part, Size) else children(part)


def _part_features(part: Any) -> Iterator[str]:
    if type(part) in _FEATURE_OF_TYPE:
        yield "modules" if modules.is_module(part) else _FEATURE_OF_TYPE[type(part)]
    if isinstance(part, dict):
        for key in part:
            yield from () if type(key) is str else ("keys", *_key_features(key))
    if isinstance(part, np.ndarray | np.generic):
        yield "numpy"
    elif isinstance(part, Global):
        yield "torch-values" if admits(str(part)) else "objects"
    elif type(part) is int and not -(1 << 63) <= part < 1 << 63:
        yield "python-values" if part.bit_length() < 255 * 8 else "unrestricted"
    elif type(part) is bytes and not part:
        yield "unrestricted"
    if isinstance(part, AnyTensor):
        yield from _tensor_features(part)
    if isinstance(storage := _storage_of(part), Storage):
        yield all_dtypes()[getattr(part, "dtype", None) or "uint8"].feature
        yield from ["devices"] * (storage.device != "cpu") + ["storage-views"] * storage.is_view


def _key_features(key: Any) -> set[str]:
    return {name for part in all_parts(key) for name in _part_features(part)} - {"values"}


def _tensor_features(tensor: AnyTensor) -> Iterator[str]:
    applies: dict[str, object] = {
        "parameters": tensor.is_parameter,
        "attributes": bool(tensor.attributes) and not isinstance(tensor, WrapperTensor),
        "subclasses": tensor.subclass and not isinstance(tensor, WrapperTensor),
    }
    if isinstance(tensor, Tensor):
        whole = extent(tensor.shape, tensor.stride) * all_dtypes()[tensor.dtype].size
        is_packed = tensor.stride in (contiguous_strides(tensor.shape), packed_strides(tensor))
        applies |= {
            "views": tensor.offset or whole != tensor.storage.nbytes,
            "permuted": is_packed and tensor.stride != contiguous_strides(tensor.shape),
            "strides": not is_packed,
            "flags": tensor.conj or tensor.neg,
            "high-rank": len(tensor.shape) > _USUAL_RANK,
        }
    yield from (name for name, needed in applies.items() if needed)


def form_features(form: Form, file_name: str, *, sound: bool) -> set[str]:
    """What an unsound file has wrong is no feature of its form."""
    archive = form.archive
    of_archive = archive_needs.content_features(archive)
    of_archive |= archive_needs.form_features(archive) if sound else set()
    # Nothing refers to a filler, so no loader needs its CRC.
    of_archive -= {"read.no-crc"} if archive.crc else set()
    names = {record.name for record in archive.records}
    applies = {
        form.format: form.format != "zip",
        f"protocol-{min(form.protocol, 4)}": form.protocol != 2,
        "python2": "python2" in form.habits,
        "foreign-pickle": set(form.habits) - {"python2"},
        "big-endian": form.big_endian,
        "compressed": form.compress,
        "script.old": "old" in form.module.habits,
        "flatbuffer.bare": "no-sources" in form.module.habits,
        "any-name": not file_name.endswith(_USUAL_EXTENSIONS),
        "alignments": archive.alignment != 64,
        "older": sound and form.format == "zip" and (form.keys or form.without or archive.omit),
        "extra-records": sound and names and not (of_archive - {"read.odd-names"}),
    }
    found = {name for name, needed in applies.items() if needed}
    found |= {name.removeprefix("read.") for name in of_archive}
    return {f"tensors.{'foreign' if name == 'odd-names' else name}" for name in found}


def is_huge(form: Form) -> bool:
    return any((record.hole or record.until or 0) > BULKY_BYTES for record in form.archive.records)
