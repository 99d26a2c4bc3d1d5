"""Refusing to save what would load as something else, or not at all (SAVE-VALUE).

A caller can put a tensor together by hand, and can subclass any container.
"""

import collections
from collections.abc import Hashable
from typing import Any

import numpy as np

from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.pickles.inert import Object
from ptref.values import dtypes, reduce
from ptref.values.composite import JaggedTensor, NestedTensor
from ptref.values.rebuild import Rebuilder
from ptref.values.sparse import SparseTensor
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor
from ptref.values.typed import ScriptDict, ScriptList

# Their attributes only say how the data is held, or what type it had in TorchScript.
_SAME_AS_THEIR_BASE = (np.ndarray, np.memmap, np.matrix, ScriptList, ScriptDict)


def refusal(problem: str) -> FormatError:
    return FormatError("SAVE-VALUE", problem)


def call_for(tensor: AnyTensor, limits: Limits) -> Object:
    """The call that stands for a tensor, once a reader has taken it."""
    if (dtype := getattr(tensor, "dtype", None)) not in dtypes.BY_NAME:
        raise refusal(f"a tensor cannot have the dtype {dtype!r}")
    is_state = isinstance(tensor.attributes, dict | tuple) or tensor.subclass
    if tensor.has_attributes and not is_state:
        raise refusal(f"a tensor's attributes cannot be a {type(tensor.attributes).__name__}")
    call = reduce.reduce(tensor)
    try:
        rebuilt = Rebuilder().rebuild(call.name, call.args)
        if rebuilt is None or rebuilt.requires_grad != tensor.requires_grad:
            raise refusal(f"a {type(tensor).__name__} can require a gradient only as a parameter")
        _check_indices(tensor, limits)
    except FormatError as error:
        if not error.limit:  # Too costly to check is not yet false.
            raise
    return call


def _check_indices(tensor: AnyTensor, limits: Limits) -> None:
    if isinstance(tensor, NestedTensor | JaggedTensor):
        tensor.unbind(limits)
    elif isinstance(tensor, SparseTensor):
        tensor.check(limits)
        if tensor.is_coalesced and not tensor.is_in_order():
            raise refusal("a sparse tensor is marked coalesced, but its indices are not in order")


def check_storage(storage: Storage) -> None:
    if storage.dtype is not None and storage.dtype not in dtypes.BY_NAME:
        raise refusal(f"a storage cannot have the dtype {storage.dtype!r}")
    if not 0 <= storage.start <= storage.start + storage.nbytes <= storage.memory.size:
        raise refusal("a storage does not lie within its memory")
    if storage.nbytes % storage.element.size:
        raise refusal(f"{storage.nbytes} bytes are no whole number of {storage.dtype} elements")


def check_subclass(value: Any) -> None:
    """Before it is saved as the container or array that its class is derived from."""
    kind = type(value)
    if kind in _SAME_AS_THEIR_BASE or (kind is collections.OrderedDict and not vars(value)):
        return
    if isinstance(value, np.ma.MaskedArray):
        raise _loses(value, "its mask")
    if hasattr(kind, "_fields") or hasattr(kind, "n_fields"):
        raise _loses(value, "the names of its fields")
    if isinstance(value, collections.defaultdict) and value.default_factory:
        raise _loses(value, "its default_factory")
    if isinstance(value, dict | list) and isinstance(value, Hashable):
        raise _loses(value, "its hash")
    state: Any = object.__getstate__(value)  # Its __dict__, or that and its slots.
    attributes = state[1] if type(state) is tuple else {}
    if isinstance(value, collections.OrderedDict):  # It is saved with its other attributes.
        attributes |= {k: v for k, v in vars(value).items() if hasattr(collections.OrderedDict, k)}
    else:
        attributes |= getattr(value, "__dict__", {})
    for name, each in attributes.items():
        # Many a configuration class shows its items as attributes too.
        if not (isinstance(value, dict) and name in value and value[name] is each):
            raise _loses(value, f"its attribute {name!r}")


def _loses(value: Any, what: str) -> FormatError:
    advice = "save it as a plain dict, list, tuple or array, or as a ptref.Object"
    return refusal(f"a {type(value).__name__} would lose {what}; {advice}")
