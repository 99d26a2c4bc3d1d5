"""The features of spec/libraries.md that one part of a value needs."""

from collections import OrderedDict
from typing import Any

import numpy as np

from ptconform.values import nn_modules
from ptconform.values.model import Written
from ptref import AnyTensor, Global, Object

_GETATTR = "builtins.getattr"
_UNINITIALIZED = {f"torch.nn.parameter.Uninitialized{kind}" for kind in ("Parameter", "Buffer")}
# ptref makes values of these calls where the elements are numbers or text.
_OF_NUMPY = {"numpy.dtype"} | {
    f"numpy.{core}.multiarray.{name}"
    for core in ("core", "_core")
    for name in ("_reconstruct", "scalar")
}


def of(part: Any) -> list[str]:
    applies: dict[str, object] = {}
    match part:
        case Object() if part.name in _OF_NUMPY:
            applies = {"numpy": True, "numpy-objects": True}
        case Object():
            applies = {
                "modules": nn_modules.is_module(part),
                "objects": not nn_modules.is_module(part),
                "non-persistent": nn_modules.non_persistent(part),
                "uninitialized": _is_uninitialized(part),
                "object-states": not _is_usual(part.state),
                "derived": part.new and (part.args or part.items or part.pairs),
                "made-classes": isinstance(part.callable, Object) and not _is_named(part.callable),
                "bound-methods": part.name == _GETATTR and not _is_named(part),
            }
        case AnyTensor():
            applies = dict.fromkeys(("objects", "made-classes"), isinstance(part.subclass, Object))
            applies["object-states"] = not isinstance(part.attributes, dict | None)
        case np.ndarray() | np.generic():
            applies = {"numpy": True, "numpy-objects": part.dtype.kind not in "biufc"}
        case dict():
            is_state_dict = isinstance(part, OrderedDict) and "_metadata" in vars(part)
            applies = {"extra-state": is_state_dict and not all(map(_is_weight, part.values()))}
    return [name for name, needed in applies.items() if needed]


def _is_usual(state: Any) -> bool:
    """A dict, or the pair that slots give."""
    match state:
        case None | dict() | tuple((None | dict(), dict())):
            return True
    return False


def _is_named(call: Object) -> bool:
    """Whether the call only names a class within another (VALUE-INNER-CLASS)."""
    return call.name == _GETATTR and bool(call.args) and isinstance(call.args[0], Global)


def _is_uninitialized(value: Any) -> bool:
    return isinstance(value, Object) and value.name in _UNINITIALIZED


def _is_weight(value: Any) -> bool:
    value = value.value if isinstance(value, Written) else value
    return isinstance(value, AnyTensor) or _is_uninitialized(value)
