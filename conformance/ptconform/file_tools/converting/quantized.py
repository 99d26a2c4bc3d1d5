"""What the quantized layers of torch.ao.nn add to their state dicts.

They keep their weights packed, in objects of C++ classes that pickle them unpacked.
"""

from collections.abc import Callable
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
_DTYPES_IN_TORCHSCRIPT = {5: "float16", 12: "qint8", 13: "quint8", 16: "quint4x2"}


class Unpacked(tuple[Any, ...]):
    """An entry that has a weight and a bias."""


def entries(kind: str, attributes: Entries, costs: Costs) -> Entries | None:
    """None if the attributes are not those that this kind of layer has."""
    return _KINDS[kind](attributes, costs)


def packed_state(value: Any) -> Any:
    """The state of an object of a C++ class, or None for any other value."""
    match value:
        case Object(Global("torch" | "torch._C", "ScriptObject"), state=(state, str())):
            return state
        case OpaqueObject():
            return value.state
    return None


def _scaled(attributes: Entries, costs: Costs) -> Entries | None:
    made = {name: _as_tensor(attributes.get(name)) for name in ("scale", "zero_point")}
    return None if any(each is None for each in made.values()) else made


def _convolution(attributes: Entries, costs: Costs) -> Entries | None:
    match attributes, _scaled(attributes, costs):
        case {"weight": AnyTensor() as weight, "bias": (AnyTensor() | None) as bias}, dict(scaling):
            return {"weight": weight, "bias": bias, **scaling}
    return None


def _packed_linear(attributes: Entries, costs: Costs) -> Entries | None:
    match _dtype(attributes), packed_state(attributes.get("_packed_params")):
        case Global() as dtype, (AnyTensor() as weight, (AnyTensor() | None) as bias):
            return {"dtype": dtype, "_packed_params": Unpacked((weight, bias))}
    return None


def _packed_embedding(attributes: Entries, costs: Costs) -> Entries | None:
    match _dtype(attributes), packed_state(attributes.get("_packed_weight")):
        case Global() as dtype, (int(1), [AnyTensor() as weight], _, _):
            return {"dtype": dtype, "_packed_weight": weight}
    return None


def _packed_sparse(attributes: Entries, costs: Costs) -> Entries | None:
    dtype, state = _dtype(attributes), packed_state(attributes.get("_packed_params"))
    unpacked = block_sparse.unpack(state, costs)
    return {"dtype": dtype, "_packed_params": Unpacked(unpacked)} if dtype and unpacked else None


def _as_they_are(*names: str) -> Callable[[Entries, Costs], Entries | None]:
    def made(attributes: Entries, costs: Costs) -> Entries | None:
        if all(name in attributes for name in names):
            return {name: attributes[name] for name in names}
        return None

    return made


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


_KINDS: dict[str, Callable[[Entries, Costs], Entries | None]] = {
    "scaled": _scaled,
    "convolution": _convolution,
    "packed linear": _packed_linear,
    "packed embedding": _packed_embedding,
    "packed sparse": _packed_sparse,
    "packed recurrent": _as_they_are("param"),
    "packed cell": _as_they_are("_packed_weight_ih", "_packed_weight_hh"),
    "dynamic sparse": lambda *_: {"op_type": "sparse_dynamic"},
    "reference": _as_they_are("weight_qscheme", "weight_dtype"),
}
