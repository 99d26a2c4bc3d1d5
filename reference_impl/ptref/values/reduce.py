"""From tensors to the calls that rebuild them, each as PyTorch 2.13 makes it."""

import operator
from collections import OrderedDict
from dataclasses import replace
from typing import Any

import numpy as np

from ptref.pickles.inert import Global, Object
from ptref.values import dtypes
from ptref.values.composite import JaggedTensor, MetaTensor, NestedTensor, WrapperTensor
from ptref.values.plain import Device, Layout, Size
from ptref.values.quantized import QuantizedTensor
from ptref.values.rebuild import TENSOR
from ptref.values.sparse import COO, SparseTensor
from ptref.values.tensor import AnyTensor, Tensor

_FROM_TYPE = Global("torch._tensor", "_rebuild_from_type_v2")
_JAGGED = Global("torch.nested._internal.nested_tensor", "_rebuild_njt")


def reduce(tensor: AnyTensor) -> Object:
    if tensor.is_parameter:
        data = replace(tensor, requires_grad=False, is_parameter=False, attributes=None)
        args: tuple[Any, ...] = (data, tensor.requires_grad, OrderedDict())
        if tensor.has_attributes:
            return _call("_rebuild_parameter_with_state", *args, tensor.attributes)
        return _call("_rebuild_parameter", *args)
    bare = _bare(tensor)
    if tensor.subclass or tensor.has_attributes:
        args_of_type = (bare.callable, tensor.subclass or TENSOR, bare.args, tensor.attributes)
        return Object(_FROM_TYPE, args_of_type)
    return bare


def _call(name: str, *args: Any) -> Object:
    return Object(Global("torch._utils", name), args)


def _torch(name: str) -> Global:
    return Global("torch", name)


def _fresh(numbers: tuple[int, ...]) -> tuple[int, ...]:
    """PyTorch makes each size and stride anew, so none is ever fetched from the memo."""
    return tuple([operator.index(number) for number in numbers])


def _of_numpy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return Tensor.from_numpy(value)
    return value.item() if isinstance(value, np.generic) else value


def _bare(tensor: AnyTensor) -> Object:
    grad = tensor.requires_grad
    match tensor:
        case Tensor():
            return _dense(tensor)
        case QuantizedTensor(axis=axis):
            scheme = _torch("per_tensor_affine" if axis is None else "per_channel_affine")
            numbers = (tensor.scale, tensor.zero_point, *(() if axis is None else (axis,)))
            scaling = (scheme, *map(_of_numpy, numbers))
            view = (operator.index(tensor.offset), _fresh(tensor.shape), _fresh(tensor.stride))
            return _call("_rebuild_qtensor", tensor.storage, *view, scaling, grad, OrderedDict())
        case SparseTensor():
            coalesced = (tensor.is_coalesced,) if tensor.layout == COO else ()
            parts = (*tensor.indices, tensor.values, Size(_fresh(tensor.shape)), *coalesced)
            return _call("_rebuild_sparse_tensor", Layout(tensor.layout), parts)
        case NestedTensor():
            parts = (tensor.buffer, tensor.sizes, tensor.strides, tensor.offsets)
            return _call("_rebuild_nested_tensor", *parts)
        case JaggedTensor():
            named = {"values": tensor.values, "offsets": tensor.offsets, "lengths": tensor.lengths}
            rest = {"_ragged_idx": tensor.ragged_dimension, **tensor.others}
            return Object(_JAGGED, (named | rest,))
        case MetaTensor():
            layout = (_fresh(tensor.shape), _fresh(tensor.stride))
            return _call("_rebuild_meta_tensor_no_storage", _torch(tensor.dtype), *layout, grad)
    assert isinstance(tensor, WrapperTensor)
    place = (_fresh(tensor.shape), _fresh(tensor.stride), tensor.offset)
    kind = (Layout(tensor.layout), Device.parse(tensor.device), grad)
    return _call("_rebuild_wrapper_subclass", tensor.subclass, _torch(tensor.dtype), *place, *kind)


def _dense(tensor: Tensor) -> Object:
    view = (operator.index(tensor.offset), _fresh(tensor.shape), _fresh(tensor.stride))
    args: list[Any] = [tensor.storage, *view, tensor.requires_grad, OrderedDict()]
    has_class = dtypes.BY_NAME[tensor.dtype].storage and tensor.storage.dtype == tensor.dtype
    args += [] if has_class else [_torch(tensor.dtype)]
    if flags := {name: True for name in ("neg", "conj") if getattr(tensor, name)}:
        args.append(flags)
    return _call("_rebuild_tensor_v2" if has_class else "_rebuild_tensor_v3", *args)
