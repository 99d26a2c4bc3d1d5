"""Tensors that are made of other tensors, or of nothing."""

from dataclasses import dataclass
from typing import Any

from ptref.errors import FormatError
from ptref.limits import Limits, limits_for
from ptref.values import dtypes, views
from ptref.values.tensor import AnyTensor, Tensor


@dataclass(eq=False, slots=True)
class MetaTensor(AnyTensor):
    """A dtype and a shape, with no data (REBUILD-META)."""

    dtype: str
    shape: tuple[int, ...]
    stride: tuple[int, ...]


@dataclass(eq=False, slots=True)
class WrapperTensor(AnyTensor):
    """A subclass whose data is in its `attributes`, in a way of its own (REBUILD-WRAPPER)."""

    dtype: str
    offset: int
    shape: tuple[int, ...]
    stride: tuple[int, ...]
    layout: str
    device: str


@dataclass(eq=False, slots=True)
class NestedTensor(AnyTensor):
    """Views of one buffer, with a row of `sizes` and of `strides` for each (REBUILD-NESTED)."""

    buffer: Tensor
    sizes: Tensor
    strides: Tensor
    offsets: Tensor

    @property
    def dtype(self) -> str:
        return self.buffer.dtype

    def unbind(self, limits: Limits | None = None) -> list[Tensor]:
        """Reads the sizes, but no element."""
        if not self.offsets.shape[0]:
            return []
        limits = limits or limits_for()
        views.check_repeats(limits, self.offsets, self.sizes, self.strides)
        views.check_parts(limits, *self.sizes.shape)
        columns = (each.numpy().tolist() for each in (self.offsets, self.sizes, self.strides))
        storage, parts = self.buffer.storage, []
        for row in zip(*columns, strict=True):
            view = views.checked(*row)
            views.check_bounds(*view, storage.nbytes // dtypes.BY_NAME[self.dtype].size)
            parts.append(Tensor(storage, self.dtype, *view))
        return parts


@dataclass(eq=False, slots=True)
class JaggedTensor(AnyTensor):
    """Slices of one tensor along one dimension (REBUILD-NESTED)."""

    values: Tensor
    offsets: Tensor
    lengths: Tensor | None
    ragged_dimension: int  # Counting the dimension that the slices are stacked in as 0.
    others: dict[str, Any]  # The rest of its arguments, kept for saving.

    @property
    def dtype(self) -> str:
        return self.values.dtype

    def unbind(self, limits: Limits | None = None) -> list[Tensor]:
        """Reads the offsets, but no element."""
        limits = limits or limits_for()
        lists = [each for each in (self.offsets, self.lengths) if each is not None]
        views.check_repeats(limits, *lists)
        views.check_parts(limits, max(each.shape[0] for each in lists), len(self.values.shape))
        offsets = self.offsets.numpy().tolist()
        ends = offsets[1:]
        if self.lengths is not None:
            lengths = self.lengths.numpy().tolist()
            if len(lengths) != len(ends):
                raise FormatError(
                    "REBUILD-INDICES", "a jagged tensor has not a length for each part"
                )
            ends = [start + length for start, length in zip(offsets, lengths, strict=False)]
        spans = list(zip(offsets, ends, strict=False))
        axis = self.ragged_dimension - 1
        if not all(0 <= start <= end <= self.values.shape[axis] for start, end in spans):
            raise FormatError("REBUILD-INDICES", "a jagged tensor's offsets pass its values")
        return [self.values[(*[slice(None)] * axis, slice(*span))] for span in spans]
