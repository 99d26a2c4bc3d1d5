"""The methods of torch.Tensor that scripts use. A test holds their results to PyTorch's bytes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ptconform.catalog.dtypes import all_dtypes
from ptconform.values.model import array_of
from ptref import Global, Storage, Tensor
from ptref.values.views import check_bounds, contiguous_strides

CHANNELS_LAST = object()


def new(array: Any) -> Tensor:
    return Tensor.from_numpy(np.array(array, order="C"))


def as_strided(
    tensor: Tensor, shape: Sequence[int], stride: Sequence[int], offset: int | None = None
) -> Tensor:
    offset = tensor.offset if offset is None else offset
    if min(offset, *shape, *stride, 0) < 0:
        raise ValueError("an offset, a size or a stride is negative")
    check_bounds(offset, shape, stride, tensor.storage.nbytes // all_dtypes()[tensor.dtype].size)
    flags = (tensor.conj, tensor.neg)
    return Tensor(tensor.storage, tensor.dtype, offset, (*shape,), (*stride,), *flags)


def reshape(tensor: Tensor, *shape: int) -> Tensor:
    is_contiguous = tensor.stride == contiguous_strides(tensor.shape)
    if not is_contiguous or math.prod(shape) != math.prod(tensor.shape):
        raise ValueError("reshape needs a contiguous tensor, and the same number of elements")
    return as_strided(tensor, shape, contiguous_strides(shape))


def view(tensor: Tensor, dtype: Global) -> Tensor:
    """The same bytes, as another dtype."""
    old, wanted = all_dtypes()[tensor.dtype], all_dtypes()[dtype.name]
    typed = replace(tensor.storage, dtype=wanted.storage and wanted.name)
    if old.size == wanted.size:
        return Tensor(typed, wanted.name, tensor.offset, tensor.shape, tensor.stride)
    (length,) = tensor.shape
    offset, count = (number * old.size // wanted.size for number in (tensor.offset, length))
    return Tensor(typed, wanted.name, offset, (count,), (1,))


def permute(tensor: Tensor, *order: int) -> Tensor:
    return as_strided(tensor, [tensor.shape[d] for d in order], [tensor.stride[d] for d in order])


def expand(tensor: Tensor, *shape: int) -> Tensor:
    if len(shape) != len(tensor.shape):
        raise ValueError("expand needs a size for each dimension; reshape first")
    steps = zip(tensor.shape, shape, tensor.stride, strict=True)
    return as_strided(tensor, shape, [step if old == now else 0 for old, now, step in steps])


def unfold(tensor: Tensor, dimension: int, size: int, step: int) -> Tensor:
    shape, stride = [*tensor.shape, size], [*tensor.stride, tensor.stride[dimension]]
    shape[dimension] = (shape[dimension] - size) // step + 1
    stride[dimension] *= step
    return as_strided(tensor, shape, stride)


def contiguous(tensor: Tensor, memory_format: object = None) -> Tensor:
    if memory_format is CHANNELS_LAST:
        return permute(new(array_of(permute(tensor, 0, 2, 3, 1))), 0, 3, 1, 2)
    return new(array_of(tensor))


def to(tensor: Tensor, dtype: Global) -> Tensor:
    array, wanted = array_of(tensor), all_dtypes()[dtype.name]
    if wanted.kind in ("raw", "quantized"):
        raise ValueError(f"no number converts to {wanted.name}; use view")
    return new(array.astype(np.float64 if wanted.float else wanted.numpy).astype(wanted.numpy))


def on_device(tensor: Tensor, device: str) -> Tensor:
    return replace(tensor, storage=replace(tensor.storage, device=device))


def requires_grad(tensor: Tensor) -> Tensor:
    tensor.requires_grad = True
    return tensor


def set_storage(_: Tensor, storage: Storage, offset: int, shape: Any, stride: Any) -> Tensor:
    return as_strided(Tensor(storage, storage.element.name, 0, (), ()), shape, stride, offset)


def chunk(tensor: Tensor, count: int) -> list[Tensor]:
    step = -(-tensor.shape[0] // count)
    return [tensor[start : start + step] for start in range(0, tensor.shape[0], step)]


def imaginary_part(tensor: Tensor) -> Tensor:
    """Of a conjugate, it is a view with the neg flag: the usual way to come by one."""
    part = str(all_dtypes()[tensor.dtype].part)
    view_of_parts = (2 * tensor.offset + 1, tensor.shape, tuple(2 * s for s in tensor.stride))
    return Tensor(replace(tensor.storage, dtype=part), part, *view_of_parts, neg=tensor.conj)


METHODS: dict[str, Callable[..., Any]] = {
    "as_strided": as_strided,
    "reshape": reshape,
    "view": view,
    "permute": permute,
    "t": lambda t: permute(t, 1, 0),
    "expand": expand,
    "unfold": unfold,
    "diagonal": lambda t: as_strided(t, [min(t.shape)], [sum(t.stride)]),
    "chunk": chunk,
    "contiguous": contiguous,
    "detach": lambda t: as_strided(t, t.shape, t.stride),
    "to": to,
    "conj": lambda t: replace(t, conj=not t.conj),
    "_neg_view": lambda t: replace(t, neg=not t.neg),
    "requires_grad_": requires_grad,
    "as_subclass": lambda t, cls: replace(t, subclass=cls),
    "storage": lambda t: t.storage,
    "untyped_storage": lambda t: replace(t.storage, dtype=None),
    "set_": set_storage,
    "cuda": lambda t, index=0: on_device(t, f"cuda:{index}"),
    "on_device": on_device,
}
