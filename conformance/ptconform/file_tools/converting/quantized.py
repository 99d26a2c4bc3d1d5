"""What the quantized layers of torch.ao.nn add to their state dicts.

They keep their weights packed, in objects of C++ classes that pickle them unpacked.
"""

from typing import Any

import numpy as np

from ptconform.file_tools.converting import block_sparse
from ptconform.file_tools.converting.costs import Costs
from ptref import AnyTensor, Global, Object, OpaqueObject, Tensor

Entries = dict[str, Any]

# The names of the items, for the kinds of layer that pickle a tuple.
FIELDS = {
    "convolution": (
        "in_channels", "out_channels", "kernel_size", "stride", "padding", "dilation", "transposed",
        "output_padding", "groups", "padding_mode", "weight", "bias", "scale", "zero_point",
        "training",
    ),
    "packed sparse": ("_packed_params", "training", "dtype"),
}  # fmt: skip
_AS_THEY_ARE = {
    "packed recurrent": ["param"],
    "packed cell": ["_packed_weight_ih", "_packed_weight_hh"],
    "reference": ["weight_qscheme", "weight_dtype"],
}
_DTYPES_IN_TORCHSCRIPT = {5: "float16", 12: "qint8", 13: "quint8", 16: "quint4x2"}


class Unpacked(tuple[Any, ...]):
    """An entry that has a weight and a bias."""


def entries(kind: str, attributes: Entries, costs: Costs) -> Entries | None:
    """None if the attributes are not those that this kind of layer has."""
    if names := _AS_THEY_ARE.get(kind):
        return {name: attributes[name] for name in names} if attributes.keys() >= {*names} else None
    scaling = {name: _as_tensor(attributes.get(name)) for name in ("scale", "zero_point")}
    is_scaled, dtype = all(each is not None for each in scaling.values()), _dtype(attributes)
    packed = "_packed_weight" if kind == "packed embedding" else "_packed_params"
    match kind, attributes if kind == "convolution" else packed_state(attributes.get(packed)):
        case "scaled", _ if is_scaled:
            return scaling
        case "convolution", {"weight": AnyTensor(), "bias": AnyTensor() | None} if is_scaled:
            return {"weight": attributes["weight"], "bias": attributes["bias"], **scaling}
        case "packed linear", (AnyTensor(), AnyTensor() | None) as state if dtype:
            return {"dtype": dtype, packed: Unpacked(state)}
        case "packed embedding", (int(1), [AnyTensor() as weight], _, _) if dtype:
            return {"dtype": dtype, packed: weight}
        case "packed sparse", state if dtype and (unpacked := block_sparse.unpack(state, costs)):
            return {"dtype": dtype, packed: Unpacked(unpacked)}
        case "dynamic sparse", _:
            return {"op_type": "sparse_dynamic"}
    return None


def packed_state(value: Any) -> Any:
    """The state of an object of a C++ class, or None for any other value."""
    match value:
        case Object(Global("torch" | "torch._C", "ScriptObject"), state=(state, str())):
            return state
        case OpaqueObject():
            return value.state
    return None


def _dtype(attributes: Entries) -> Global | None:
    match attributes.get("dtype"):
        case Global() as dtype:
            return dtype
        case int(number) if number in _DTYPES_IN_TORCHSCRIPT:
            return Global("torch", _DTYPES_IN_TORCHSCRIPT[number])
    return None


def _as_tensor(number: Any) -> Tensor | None:
    """As torch.tensor makes it."""
    match number:
        case Tensor():
            return number
        case np.number():
            return Tensor.from_numpy(number)
        case float():
            with np.errstate(over="ignore"):
                return Tensor.from_numpy(np.float32(number))
        case int() if number.bit_length() < 64:
            return Tensor.from_numpy(np.int64(number))
    return None
