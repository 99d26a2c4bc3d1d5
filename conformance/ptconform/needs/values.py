"""The features that a loader needs for a value, whether a script made it or a file holds it."""

from collections import Counter, OrderedDict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.weights_only import admits
from ptconform.values import nn_modules
from ptconform.values.model import Written, packed_strides
from ptconform.values.parts import all_parts, children, has_cycle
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
    OpaqueObject,
    QuantizedTensor,
    ScriptDict,
    ScriptEnum,
    ScriptObject,
    Size,
    SparseTensor,
    Storage,
    Tensor,
    WrapperTensor,
)
from ptref.values.views import contiguous_strides, extent

_USUAL_RANK = 5
_OF_PYTHON = {"roots", "nesting", "keys", "tensor-keys", "values", "python-values", "torch-values"}
_FEATURE_OF_TYPE: dict[type, str] = {
    **dict.fromkeys((type(None), bool, int, float, str), "values"),
    **dict.fromkeys((bytes, bytearray, complex, set, Counter), "python-values"),
    **dict.fromkeys((Size, Device, Layout), "torch-values"),
    **dict.fromkeys((list, tuple, dict), "nesting"),
    frozenset: "unrestricted",
    OrderedDict: "state-dict",
    Storage: "storages",
    SparseTensor: "sparse",
    QuantizedTensor: "quantized",
    NestedTensor: "nested-tensors",
    JaggedTensor: "jagged",
    MetaTensor: "meta",
    WrapperTensor: "wrappers",
}
_ALIKE = {str, float, list, tuple, set}
_GETATTR = "builtins.getattr"
_UNINITIALIZED = {f"torch.nn.parameter.Uninitialized{kind}" for kind in ("Parameter", "Buffer")}
# ptref makes values of these calls where the elements are numbers or text.
_OF_NUMPY = {"numpy.dtype"} | {
    f"numpy.{core}.multiarray.{name}"
    for core in ("core", "_core")
    for name in ("_reconstruct", "scalar")
}


def to_load(root: Any) -> set[str]:
    """Those of the op `tensors`."""
    found = set() if type(root) in (dict, OrderedDict, ScriptDict) else {"roots"}
    keys: list[Any] = []
    told_by_type: set[type] = set()
    for part in all_parts(root, _values_in):
        # A file can have millions of these, and after the first, none tells anything new.
        kind = type(part)
        if part is not root and (kind in _ALIKE or (kind is int and part.bit_length() < 64)):
            if kind in told_by_type:
                continue
            told_by_type.add(kind)
        found |= set(_part_features(part)) - ({"nesting"} if part is root else set())
        keys += (key for key in part if type(key) is not str) if isinstance(part, dict) else ()
    if keys:
        within = (part for part in all_parts(keys) if part is not keys)
        found |= {"keys", *(name for part in within for name in _part_features(part))} - {"values"}
        found |= {"tensor-keys" for part in all_parts(keys) if isinstance(part, AnyTensor)}
    if isinstance(root, Module):
        found = (found - _OF_PYTHON) | _of_module(root)
    elif has_cycle(root):
        found.add("cycles")
    return {name if name.startswith("tensors") else f"tensors.{name}" for name in found}


def to_load_view(tensor: Tensor) -> set[str]:
    """Those of one tensor, without that of its dtype."""
    return {f"tensors.{name}" for name in _tensor_features(tensor)}


def _values_in(part: Any) -> Iterable[Any]:
    """The keys of a dict, and a state dict's metadata, are not values to a loader."""
    if isinstance(part, dict):
        return part.values()
    return () if isinstance(part, Size) else children(part)


def _part_features(part: Any) -> Iterator[str]:
    if type(part) in _FEATURE_OF_TYPE:
        yield _FEATURE_OF_TYPE[type(part)]
    yield from _library_features(part)
    if isinstance(part, Global):
        yield "torch-values" if admits(str(part)) else "objects"
    elif type(part) is int and not -(1 << 63) <= part < 1 << 63:
        yield "python-values" if part.bit_length() < 255 * 8 else "unrestricted"
    elif type(part) is bytes and not part:
        yield "unrestricted"
    if isinstance(part, AnyTensor):
        yield from _tensor_features(part)
    if isinstance(storage := getattr(part, "storage", part), Storage):
        yield all_dtypes()[getattr(part, "dtype", None) or "uint8"].feature
        yield from ["devices"] * (storage.device != "cpu") + ["storage-views"] * storage.is_view


def _tensor_features(tensor: AnyTensor) -> Iterator[str]:
    applies: dict[str, object] = {
        "parameters": tensor.is_parameter,
        "attributes": tensor.has_attributes and not isinstance(tensor, WrapperTensor),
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


def _library_features(part: Any) -> list[str]:
    """Those of spec/libraries.md."""
    applies: dict[str, object] = {}
    match part:
        case Object() if part.name in _OF_NUMPY:
            applies = {"numpy-objects": True}
        case Object():
            applies = {
                "modules": nn_modules.is_module(part),
                "objects": not nn_modules.is_module(part),
                "non-persistent": nn_modules.non_persistent(part),
                "uninitialized": _is_uninitialized(part),
                "object-states": not _is_usual_state(part.state),
                "derived": part.new and (part.args or part.items or part.pairs),
                "made-classes": isinstance(part.callable, Object)
                and not _names_inner_class(part.callable),
                "bound-methods": part.name == _GETATTR and not _names_inner_class(part),
            }
        case AnyTensor():
            applies = dict.fromkeys(("objects", "made-classes"), isinstance(part.subclass, Object))
            applies["object-states"] = not isinstance(part.attributes, dict | None)
        case np.ndarray() | np.generic():
            applies = {"numpy" if part.dtype.kind in "biufc" else "numpy-objects": True}
        case dict():
            is_state_dict = isinstance(part, OrderedDict) and "_metadata" in vars(part)
            applies = {"extra-state": is_state_dict and not all(map(_is_weight, part.values()))}
    return [name for name, needed in applies.items() if needed]


def _is_usual_state(state: Any) -> bool:
    """A dict, or the pair that slots give."""
    match state:
        case None | dict() | tuple((None | dict(), dict())):
            return True
    return False


def _names_inner_class(call: Object) -> bool:
    """Whether the call only names a class within another (VALUE-INNER-CLASS)."""
    return call.name == _GETATTR and bool(call.args) and isinstance(call.args[0], Global)


def _is_uninitialized(value: Any) -> bool:
    return isinstance(value, Object) and value.name in _UNINITIALIZED


def _is_weight(value: Any) -> bool:
    value = value.value if isinstance(value, Written) else value
    return isinstance(value, AnyTensor) or _is_uninitialized(value)


def _of_module(module: Module) -> set[str]:
    """Beyond those of its tensors."""
    found = set()
    for part in all_parts(module):
        for value in part.attributes.values() if isinstance(part, ScriptObject) else ():
            if not isinstance(value, AnyTensor | ScriptObject | bool | None):
                found.add("script.values")
        if isinstance(part, OpaqueObject | ScriptEnum) or not getattr(part, "is_module", True):
            found.add("script.objects")
        if isinstance(part, ScriptObject | OpaqueObject | ScriptEnum) and _is_outside(part):
            found.add("lowered")
    return found


def _is_outside(value: ScriptObject | OpaqueObject | ScriptEnum) -> bool:
    return value.class_name is not None and not value.class_name.startswith("__torch__.")
