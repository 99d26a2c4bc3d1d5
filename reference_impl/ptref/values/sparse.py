"""Sparse tensors (REBUILD-SPARSE)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref.errors import FormatError
from ptref.limits import MIB, past_limit
from ptref.values import views
from ptref.values.tensor import AnyTensor, Tensor

COO = "sparse_coo"
COMPRESSED = ("sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc")
CPP_LAYOUTS = {1: COO, 2: "sparse_csr"}
LARGEST_DENSE = 1024 * MIB


@dataclass(eq=False, slots=True)
class SparseTensor(AnyTensor):
    layout: str
    shape: tuple[int, ...]
    indices: tuple[Tensor, ...]  # One for COO; else the compressed and the plain indices.
    values: Tensor
    is_coalesced: bool | None = None

    @property
    def dtype(self) -> str:
        return self.values.dtype

    def numpy(self, *, most_bytes: int = LARGEST_DENSE) -> NDArray[Any]:
        """The dense array. Values at the same place are added."""
        views.check_repeats(self.values, *self.indices)
        values, indices = self.values.numpy(), [each.numpy() for each in self.indices]
        if math.prod(self.shape[:64]) * values.itemsize > most_bytes:
            raise past_limit(f"the dense array is past the limit of most_bytes={most_bytes}")
        try:
            if any(index.dtype.kind != "i" for index in indices):  # numpy takes bools for a mask.
                raise TypeError("an index is no signed integer")
            dense = np.zeros(self.shape, values.dtype)
            if self.layout == COO:
                _add(dense, tuple(indices[0]), values)
                return dense
            batches = indices[0].shape[:-1]
            if any(each.shape[: len(batches)] != batches for each in (dense, values, indices[1])):
                raise ValueError("they have different batches")
            for batch in np.ndindex(batches):
                self._add_matrix(dense[batch], *(each[batch] for each in (*indices, values)))
        except (IndexError, ValueError, TypeError, ZeroDivisionError) as error:
            message = f"the indices and values of a sparse tensor do not fit its size: {error}"
            raise FormatError("REBUILD-INDICES", message) from None
        return dense

    def _add_matrix(self, dense: NDArray[Any], *parts: NDArray[Any]) -> None:
        compressed, plain, values = parts
        if self.layout in ("sparse_bsr", "sparse_bsc"):
            (rows, columns), (height, width) = dense.shape[:2], values.shape[1:3]
            grid = (rows // height, height, columns // width, width, *dense.shape[2:])
            dense = dense.reshape(grid).swapaxes(1, 2)
        if self.layout in ("sparse_csc", "sparse_bsc"):
            dense = dense.swapaxes(0, 1)
        if len(compressed) != len(dense) + 1 or (compressed[0], compressed[-1]) != (0, len(plain)):
            raise ValueError("the compressed indices do not run from 0 to the number of values")
        counts = np.diff(compressed)
        if counts.size and counts.min() < 0:
            raise ValueError("the compressed indices go down")
        _add(dense, (np.repeat(np.arange(len(dense)), counts), plain), values)


def _add(dense: NDArray[Any], places: tuple[NDArray[Any], ...], values: NDArray[Any]) -> None:
    if any(index.size and index.min() < 0 for index in places):  # numpy would count from the end.
        raise IndexError("an index is negative")
    if values.shape[1:] != dense.shape[len(places) :] or any(len(i) != len(values) for i in places):
        raise ValueError(f"the values have the size {values.shape}")
    with np.errstate(all="ignore"):
        if places:
            np.add.at(dense, places, values)
        else:
            dense += values.sum(axis=0, dtype=values.dtype)
