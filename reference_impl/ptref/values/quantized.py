"""Quantized tensors (REBUILD-QUANTIZED)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref.errors import FormatError
from ptref.limits import Limits, limits_for
from ptref.memory import Memory
from ptref.values import dtypes, views
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor


@dataclass(eq=False, slots=True)
class QuantizedTensor(AnyTensor):
    """An element stands for (integer - zero point) * scale."""

    storage: Storage
    dtype: str
    offset: int
    shape: tuple[int, ...]
    stride: tuple[int, ...]
    scale: float | Tensor
    zero_point: int | Tensor
    axis: int | None = None  # Along which the scales and zero points run, if they are tensors.

    def numpy(self) -> NDArray[Any]:
        """The integers, one to an element even where the storage packs them."""
        element, memory = dtypes.BY_NAME[self.dtype], self.storage.memory
        if element.per_byte == 1:
            return views.fetch(memory, element.numpy, self.offset, self.shape, self.stride)
        if self.offset or self.stride != views.contiguous_strides(self.shape):
            raise FormatError("VIEW-ODD", f"PyTorch itself cannot read a view of {self.dtype}")
        bits = 8 // element.per_byte
        shifts = np.arange(0, 8, bits, dtype=np.uint8)
        packed = memory.fetch(0, memory.size)
        unpacked = (packed[:, None] >> shifts & np.uint8((1 << bits) - 1)).ravel()
        return views.fetch(Memory.holding(unpacked), element.numpy, 0, self.shape, self.stride)

    def dequantize(self, limits: Limits | None = None) -> NDArray[np.float32]:
        if not (integers := self.numpy()).size:
            return views.fetch(self.storage.memory, np.dtype("f4"), 0, self.shape, self.stride)
        views.check_repeats(limits or limits_for(), self)
        along = [-1 if axis == self.axis else 1 for axis in range(len(self.shape))]
        scale, zero_point = (np.reshape(each, along) for each in (self.scale, self.zero_point))
        with np.errstate(all="ignore"):  # Infinity is the answer to a scale that is too large.
            return np.asarray((integers.astype(np.float64) - zero_point) * scale, np.float32)
