"""Every name that a script can use. docs/cases.md lists them."""

import math
import operator
from collections import Counter, OrderedDict
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ptconform.building.scripts import cpp, torchscript
from ptconform.building.scripts.tensor_methods import CHANNELS_LAST, new, to
from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.weights_only import all_globals
from ptconform.values import nn_modules
from ptconform.values.model import LARGEST_NOISE, LONGEST, Blank, KeyOf, Opcodes, Written, array_of
from ptconform.values.noise import Noise
from ptref import (
    AnyTensor,
    Device,
    Global,
    JaggedTensor,
    Layout,
    Memory,
    MetaTensor,
    NestedTensor,
    Object,
    QuantizedTensor,
    Size,
    SparseTensor,
    Storage,
    Tensor,
    WrapperTensor,
)
from ptref.pickles.writer import PersistentId
from ptref.values.views import contiguous_strides

_FLOAT32 = Global("torch", "float32")
_DEFAULT_TYPES = {"f": "float32", "c": "complex64"}
_COMPRESSED = ("sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc")
_LARGEST_FILLED = 1 << 20
_TWO_TENSOR = Global("torch.testing._internal.two_tensor", "TwoTensor")
_NUMPY_TYPES = [getattr(np, name) for name in all_dtypes() if hasattr(np, name)]


def _bounded(*bounds: Any) -> range:
    if len(numbers := range(*map(int, bounds))) > LONGEST // 8:
        raise ValueError(f"a range is longer than the limit of {LONGEST // 8}")
    return numbers


def _tensor(data: Any, dtype: Global | None = None) -> Tensor:
    array = np.array(data, all_dtypes()[dtype.name].numpy if dtype else None)
    return new(array if dtype else array.astype(_DEFAULT_TYPES.get(array.dtype.kind, array.dtype)))


def _arange(*bounds: Any, dtype: Global | None = None) -> Tensor:
    numbers = _bounded(*bounds)
    if any(bound != int(bound) for bound in bounds):
        raise ValueError("arange takes whole numbers in a case; divide its result")
    whole = new(np.arange(numbers.start, numbers.stop, numbers.step, dtype=np.int64))
    dtype = dtype or (_FLOAT32 if any(isinstance(bound, float) for bound in bounds) else None)
    return to(whole, dtype) if dtype else whole


def _zeros(*shape: int, dtype: Global = _FLOAT32, device: str = "cpu") -> AnyTensor:
    element, strides = all_dtypes()[dtype.name], contiguous_strides(shape)
    if device == "meta":
        return MetaTensor(element.name, shape, strides)
    size = math.prod(shape) * element.size
    if not 0 <= size < 1 << 44:
        raise ValueError("a storage's size is negative, or 16 TiB or more")
    memory = Blank(size) if size > _LARGEST_FILLED else Memory.holding(np.zeros(size, np.uint8))
    storage = Storage(memory, element.storage and element.name, size)
    return Tensor(storage, element.name, 0, shape, strides)


def _noise(*shape: int, dtype: Global = _FLOAT32, seed: int = 0) -> Tensor:
    element = all_dtypes()[dtype.name]
    size = math.prod(shape) * element.size
    if min(*shape, seed, 0) < 0 or size > LARGEST_NOISE or element.kind == "quantized":
        raise ValueError(f"noise is of plain numbers, and has at most {LARGEST_NOISE} bytes")
    memory = Memory(size, Noise(element, operator.index(seed)))
    storage = Storage(memory, element.storage and element.name, size)
    return Tensor(storage, element.name, 0, shape, contiguous_strides(shape))


def _parameter(data: AnyTensor, requires_grad: bool = True) -> AnyTensor:
    return replace(data, is_parameter=True, requires_grad=requires_grad)


def _compressed(layout: str, *parts: Any) -> SparseTensor:
    first, second, values, shape = parts
    return SparseTensor(layout, (*shape,), (first, second), values)


def _coo(indices: Tensor, values: Tensor, shape: Any, is_coalesced: bool = False) -> SparseTensor:
    return SparseTensor(
        "sparse_coo", (*shape,), (indices,), values, is_coalesced or values.shape[0] < 2
    )


def _quantized(integers: Tensor, *scaling: Any) -> QuantizedTensor:
    dtype, copy = f"q{integers.dtype}", new(array_of(integers))
    storage = replace(copy.storage, dtype=all_dtypes()[dtype].name)
    return QuantizedTensor(storage, dtype, 0, copy.shape, copy.stride, *scaling)


def _packed(tensor: Tensor, scale: float, zero_point: int, dtype: Global) -> QuantizedTensor:
    per_byte = all_dtypes()[dtype.name].per_byte
    if per_byte == 1 or tensor.shape[-1] % per_byte:
        raise ValueError("in a case, quantize_per_tensor takes a packed dtype and whole bytes")
    groups = (np.rint(array_of(tensor) / scale) + zero_point).astype(int).reshape(-1, per_byte)
    packed = new((groups << np.arange(0, 8, 8 // per_byte)).sum(axis=1).astype(np.uint8))
    storage = replace(packed.storage, dtype=dtype.name)
    return QuantizedTensor(storage, dtype.name, 0, tensor.shape, tensor.stride, scale, zero_point)


def _nested(parts: list[Tensor]) -> NestedTensor:
    flat = [array_of(part).ravel() for part in parts]
    offsets = np.cumsum([0, *map(len, flat[:-1])])
    sizes = [part.shape for part in parts]
    tables = (sizes, [contiguous_strides(size) for size in sizes], offsets)
    return NestedTensor(new(np.concatenate(flat)), *(new(np.array(t, np.int64)) for t in tables))


def _two_tensor(a: Tensor, b: Tensor) -> WrapperTensor:
    view = (a.dtype, a.offset, a.shape, a.stride, "strided", "cpu")
    return WrapperTensor(*view, subclass=_TWO_TENSOR, attributes={"a": a, "b": b})


def _call(callee: Any, *args: Any, **rest: Any) -> Object:
    return Object(Global.parse(callee) if isinstance(callee, str) else callee, args, **rest)


_BY_HAND: dict[str, Any] = {
    "written": Written,
    "opcodes": lambda *parts: Opcodes(parts),
    "call": _call,
    "named": Global.parse,
    "persistent": lambda *items: PersistentId(items),
    "key": lambda tensor: KeyOf(tensor.storage),
    **torchscript.BY_HAND,
    **cpp.BY_HAND,
}
BY_HAND = frozenset(_BY_HAND)
IMITATED = frozenset({"cuda", "on_device"})

WORDS: dict[str, Any] = {
    **{
        name: Global.parse(name)
        for name, each in all_globals().items()
        if each.role in ("dtype", "scheme", "storage") or name == "torch.Tensor"
    },
    **{f"torch.{name}": Layout(name) for name in ("strided", "sparse_coo", *_COMPRESSED)},
    **{f"torch.{name}_tensor": partial(_compressed, name) for name in _COMPRESSED},
    **{f"np.{kind.__name__}": kind for kind in _NUMPY_TYPES},
    **{
        kind.__name__: kind
        for kind in (float, complex, frozenset, set, tuple, OrderedDict, Counter)
    },
    **_BY_HAND,
    "bytes": lambda data: bytes(iter(data)),
    "bytearray": lambda data=b"": bytearray(iter(data)),
    "range": _bounded,
    "enumerate": enumerate,
    "torch.tensor": _tensor,
    "torch.arange": _arange,
    "torch.zeros": _zeros,
    "noise": _noise,
    "torch.channels_last": CHANNELS_LAST,
    "torch.Size": Size,
    "torch.device": Device.parse,
    "torch.sparse_coo_tensor": _coo,
    "torch._make_per_tensor_quantized_tensor": _quantized,
    "torch._make_per_channel_quantized_tensor": _quantized,
    "torch.quantize_per_tensor": _packed,
    "torch.nested.nested_tensor": _nested,
    "torch.nested.nested_tensor_from_jagged": lambda values, offsets: JaggedTensor(
        values, offsets, None, 1, {}
    ),
    "TwoTensor": _two_tensor,
    "nn.Parameter": _parameter,
    "nn.Buffer": lambda data: replace(data, attributes={"persistent": True, "_is_buffer": True}),
    "nn.Module": nn_modules.new,
    "module_of": nn_modules.holding,
    "torch.jit.script": torchscript.scripted,
    "nn.ReLU": Global("torch.nn.modules.activation", "ReLU"),
    "nn.parameter.Buffer": Global("torch.nn.parameter", "Buffer"),
    "np.str_": np.str_,
    "np.array": lambda data, dtype=None: np.array(data, dtype),
    "np.arange": lambda *bounds, dtype=np.int64: np.array(_bounded(*bounds), dtype),
    "argparse.Namespace": lambda **state: _call("argparse.Namespace", state=state, new=True),
    "deque": lambda items: _call("collections.deque", items=items),
    "defaultdict": lambda factory, pairs: _call("collections.defaultdict", factory, pairs=pairs),
    "list": Global("builtins", "list"),
    "slice": lambda *bounds: _call("builtins.slice", *bounds),
}
