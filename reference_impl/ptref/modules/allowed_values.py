"""What a module can hold of a Python value. Whatever it would lose or falsify is refused."""

from collections import OrderedDict
from typing import Any

import numpy as np

from ptref.errors import FormatError
from ptref.values import dtypes, views
from ptref.values.composite import MetaTensor
from ptref.values.quantized import QuantizedTensor
from ptref.values.sparse import SparseTensor
from ptref.values.tensor import Tensor
from ptref.values.typed import ScriptDict, ScriptList


def refusal(problem: str) -> FormatError:
    return FormatError("MODULE-VALUE", problem)


def cannot_hold(value: Any) -> FormatError:
    return refusal(f"a module cannot hold a {type(value).__module__}.{type(value).__qualname__}")


def encoded(text: str) -> bytes:
    """A string of TorchScript is any bytes; those that are not UTF-8 are lone surrogates here."""
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        raise refusal(f"the text {text[:80]!r} is not valid Unicode") from None


def plain(value: Any) -> Any:
    """numpy's arrays become tensors, its numbers Python's, and subclasses their containers."""
    match value:
        case np.ndarray():
            return Tensor.from_numpy(value)
        case np.timedelta64():  # numpy counts it among the integers.
            raise cannot_hold(value)
        case np.number() | np.bool_() | np.str_() if not isinstance(value.item(), np.generic):
            return plain(value.item())
        case int() if not -(1 << 63) <= value < 1 << 63:
            raise refusal("a module cannot hold an integer of more than 64 bits")
        case str() if type(value) is not str:
            raise cannot_hold(value)
        case dict() | list() | tuple() if type(value) not in (dict, list, tuple):
            return _container(value)
        case Tensor() | QuantizedTensor() | SparseTensor() | MetaTensor():
            _check_tensor(value)
    return value


def _container(value: Any) -> Any:
    state: Any = object.__getstate__(value)  # Its __dict__, or that and its slots.
    names = {name for part in (state if type(state) is tuple else [state]) for name in part or ()}
    if isinstance(value, ScriptList | ScriptDict):
        names.discard("type")
    elif isinstance(value, OrderedDict):  # Only Python's load_state_dict has a use for it.
        names.discard("_metadata")
    if names:
        kind, name = type(value).__name__, min(map(str, names))
        raise refusal(f"a module cannot hold the attribute {name[:80]!r} of a {kind}")
    if type(value) in (ScriptList, ScriptDict):
        return value
    if isinstance(value, ScriptList | ScriptDict):
        return (ScriptList if isinstance(value, list) else ScriptDict)(value, value.type)
    if isinstance(value, dict):
        return dict(value.items())
    return list(value) if isinstance(value, list) else tuple(value)


def _check_tensor(tensor: Tensor | QuantizedTensor | SparseTensor | MetaTensor) -> None:
    """It may come from a checkpoint, or have been put together by hand."""
    element = dtypes.BY_NAME[tensor.dtype]
    if tensor.subclass is not None:
        raise refusal(f"a module cannot hold a tensor of the class {str(tensor.subclass)[:80]!r}")
    attributes = {} if tensor.attributes is None else tensor.attributes
    if not isinstance(attributes, dict) or attributes:
        raise refusal("a module cannot hold the attributes of a tensor")
    if type(tensor.requires_grad) is not bool:
        raise refusal("a tensor's requires_grad must be True or False")
    if tensor.requires_grad and element.kind not in ("float", "complex"):
        raise refusal(f"a tensor of {tensor.dtype} cannot require a gradient")
    if isinstance(tensor, Tensor):
        has_sign = element.kind in ("int", "uint", "float", "complex")
        if (tensor.conj and element.kind != "complex") or (tensor.neg and not has_sign):
            raise refusal(f"a tensor of {tensor.dtype} cannot have this conj or neg flag")
    if isinstance(tensor, Tensor | QuantizedTensor):
        count = tensor.storage.nbytes // element.size * element.per_byte
        views.check_bounds(*views.checked(tensor.offset, tensor.shape, tensor.stride), count)
