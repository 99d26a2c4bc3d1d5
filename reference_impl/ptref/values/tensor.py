"""A dense tensor: a view of a storage, whose data is read when it is asked for."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from numbers import Number
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ptref.errors import FormatError, UnreadTensorError
from ptref.memory import Memory
from ptref.pickles.inert import Global, Object
from ptref.values import dtypes, views
from ptref.values.storage import Storage


@dataclass(eq=False, slots=True, kw_only=True)
class AnyTensor:
    """What every kind of tensor has."""

    requires_grad: bool = False
    is_parameter: bool = False
    subclass: Global | Object | None = None  # Of torch.Tensor: its name, or the call that makes it.
    attributes: Any = None  # Those that Python code gave it, usually as a dict.

    @property
    def has_attributes(self) -> bool:
        """They can be any value, even a tensor."""
        return bool(self.attributes) if isinstance(self.attributes, dict | None) else True

    # Python's own answers would be about the object, and would pass for ones about its elements.

    def __bool__(self) -> bool:
        raise UnreadTensorError("a tensor is neither true nor false; ask that of its numpy()")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Number | AnyTensor | list | tuple) or hasattr(other, "__array__"):
            raise UnreadTensorError("a tensor cannot be compared; compare its numpy(), or use `is`")
        return NotImplemented

    __hash__ = object.__hash__


@dataclass(eq=False, slots=True)
class Tensor(AnyTensor):
    storage: Storage
    dtype: str
    offset: int  # In elements, as the strides are.
    shape: tuple[int, ...]
    stride: tuple[int, ...]
    conj: bool = False
    neg: bool = False

    @classmethod
    def from_numpy(cls, array: ArrayLike, dtype: str | None = None) -> Self:
        """Shares a contiguous array's memory. `dtype` names a type that numpy lacks, as bits8."""
        if type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray):
            raise FormatError("SAVE-VALUE", "a tensor has no mask; fill the masked array first")
        array = np.asarray(array)
        if (element := dtypes.holding(array.dtype, dtype)) is None:
            raise FormatError("SAVE-VALUE", f"no {dtype or 'PyTorch'} tensor holds {array.dtype}")
        data = np.ascontiguousarray(array, element.numpy).ravel().view(np.uint8)
        storage = Storage(Memory.holding(data), element.storage and element.name, len(data))
        return cls(storage, element.name, 0, array.shape, views.contiguous_strides(array.shape))

    @property
    def device(self) -> str:
        return self.storage.device

    def numpy(self) -> NDArray[Any]:
        """The elements. They share the storage, unless a flag has to be applied to them."""
        element = dtypes.BY_NAME[self.dtype]
        offset = self.storage.start // element.size + self.offset
        array = views.fetch(self.storage.memory, element.numpy, offset, self.shape, self.stride)
        if not (self.conj or self.neg or element.kind == "bool") or not array.size:
            return array
        # Repeats are left out of the work, since small strides can make any number of them.
        distinct = array[(*(slice(None if step else 1) for step in self.stride), ...)]
        if overlaps := distinct.size > (span := views.extent(self.shape, self.stride)):
            distinct = views.fetch(self.storage.memory, element.numpy, offset, (span,), (1,))
        if element.kind != "bool":
            made = self._with_flags(distinct.copy(order="C"), element)
        elif distinct.view(np.uint8).max() > 1:  # numpy takes a byte of 2 for neither value.
            made = np.asarray(distinct.view(np.uint8) != 0)
        else:
            return array
        if overlaps:
            return np.ndarray(self.shape, made.dtype, made, 0, array.strides)
        return made if made.shape == self.shape else np.broadcast_to(made, self.shape)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.numpy(), dtype, copy=copy)

    def __iter__(self) -> Iterator[Self]:
        if not self.shape:
            raise TypeError("a tensor of no dimensions has no rows to go through")
        return map(self.__getitem__, range(self.shape[0]))

    def __getitem__(self, index: int | slice | tuple[int | slice, ...]) -> Self:
        """A view of a part, by integers and slices. Nothing is read."""
        parts = index if isinstance(index, tuple) else (index,)
        if len(parts) > len(self.shape):
            raise IndexError(f"{len(parts)} indices for a tensor of {len(self.shape)} dimensions")
        offset, shape, stride = self.offset, [], []
        for part, length, step in zip(parts, self.shape, self.stride, strict=False):
            if isinstance(part, slice):
                chosen = range(length)[part]
                if chosen.step < 0:
                    raise IndexError("a tensor's strides cannot be negative")
                offset += chosen.start * step
                shape.append(len(chosen))
                stride.append(step * chosen.step)
            elif isinstance(part, bool):  # numpy and PyTorch take it for a mask.
                raise TypeError("a tensor is indexed by integers and slices, and not by a bool")
            else:
                offset += range(length)[operator.index(part)] * step
        rest = slice(len(parts), None)
        return replace(
            self,
            offset=offset,
            shape=(*shape, *self.shape[rest]),
            stride=(*stride, *self.stride[rest]),
        )

    def _with_flags(self, array: NDArray[Any], element: dtypes.DType) -> NDArray[Any]:
        """Flipping sign bits is exact for every float, and numpy knows only some (VIEW-NEG)."""
        if element.kind in ("int", "uint"):
            np.negative(array, out=array)
            return array
        parts = array.reshape(-1).view(f"u{element.unit}")
        sign = parts.dtype.type(1 << (8 * element.unit - 1))
        if self.neg:
            parts ^= sign
        if self.conj:
            parts[1::2] ^= sign
        return array
