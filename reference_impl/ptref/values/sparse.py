"""Sparse tensors (REBUILD-SPARSE)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref.errors import FormatError
from ptref.limits import Limits, limits_for
from ptref.values import views
from ptref.values.tensor import AnyTensor, Tensor

COO = "sparse_coo"
COMPRESSED = ("sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc")
CPP_LAYOUTS = {1: COO, 2: "sparse_csr"}

_IN_BLOCKS = ("sparse_bsr", "sparse_bsc")
_BY_COLUMN = ("sparse_csc", "sparse_bsc")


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

    def check(self, limits: Limits | None = None) -> None:
        """Refuse indices or values that do not fit the size. It reads only the indices."""
        views.check_repeats(limits or limits_for(), *self.indices)
        indices = [each.numpy() for each in self.indices]
        if any(index.dtype.kind != "i" for index in indices):  # numpy takes bools for a mask.
            raise _misfit("an index is no signed integer")
        (self._check_coo if self.layout == COO else self._check_compressed)(*indices)

    def numpy(self, limits: Limits | None = None) -> NDArray[Any]:
        """The dense array. Values at the same place are added."""
        limits = limits or limits_for()
        views.check_repeats(limits, self.values, *self.indices)
        values, indices = self.values.numpy(), [each.numpy() for each in self.indices]
        limits.check("memory", math.prod(self.shape) * values.itemsize, "the dense array's bytes")
        self.check(limits)
        try:
            dense = np.zeros(self.shape, values.dtype)
            if self.layout == COO:
                _add(dense, tuple(indices[0]), values)
                return dense
            views.check_parts(limits, math.prod(indices[0].shape[:-1]), len(self.shape))
            for batch in np.ndindex(indices[0].shape[:-1]):
                self._add_matrix(dense[batch], *(each[batch] for each in (*indices, values)))
        except (IndexError, ValueError, TypeError) as error:  # What numpy cannot hold, or add.
            raise _misfit(str(error)) from None
        return dense

    def is_in_order(self) -> bool:
        """Whether the places of a COO tensor rise, so that none comes twice."""
        places = self.indices[0].numpy()
        rises = np.zeros(max(0, places.shape[1] - 1), bool)
        for row in places[::-1]:  # An earlier dimension overrules a later one.
            rises = np.where(row[1:] == row[:-1], rises, row[1:] > row[:-1])
        return bool(rises.all())

    def _check_coo(self, places: NDArray[Any]) -> None:
        rank, count = places.shape
        if rank > len(self.shape) or self.values.shape != (count, *self.shape[rank:]):
            raise _misfit(f"the values have the size {self.values.shape[:10]}")
        for row, length in zip(places, self.shape, strict=False):
            _check_range(row, length)

    def _check_compressed(self, compressed: NDArray[Any], plain: NDArray[Any]) -> None:
        batches, rank = compressed.shape[:-1], compressed.ndim
        if not rank or plain.ndim != rank or len(self.shape) <= rank:
            raise _misfit("they have different dimensions")
        if batches != plain.shape[:-1] or batches != self.shape[: rank - 1]:
            raise _misfit("they have different batches")
        has_blocks = self.layout in _IN_BLOCKS
        block = self.values.shape[rank : rank + 2] if has_blocks else ()
        height, width = (*block, 0, 0)[:2] if has_blocks else (1, 1)
        rows, columns, *rest = self.shape[rank - 1 :]
        fits = height and width and not rows % height and not columns % width
        if not fits or self.values.shape != (*plain.shape, *block, *rest):
            raise _misfit(f"the values have the size {self.values.shape[:10]}")
        grid = (rows // height, columns // width)
        lines, across = grid[::-1] if self.layout in _BY_COLUMN else grid
        if compressed.shape[-1] != lines + 1 or not (
            np.all(compressed[..., 0] == 0) and np.all(compressed[..., -1] == plain.shape[-1])
        ):
            raise _misfit("the compressed indices do not run from 0 to the number of values")
        if np.any(compressed[..., 1:] < compressed[..., :-1]):
            raise _misfit("the compressed indices go down")
        _check_range(plain, across)

    def _add_matrix(self, dense: NDArray[Any], *parts: NDArray[Any]) -> None:
        compressed, plain, values = parts
        if self.layout in _IN_BLOCKS:
            (rows, columns), (height, width) = dense.shape[:2], values.shape[1:3]
            grid = (rows // height, height, columns // width, width, *dense.shape[2:])
            dense = dense.reshape(grid).swapaxes(1, 2)
        if self.layout in _BY_COLUMN:
            dense = dense.swapaxes(0, 1)
        _add(dense, (np.repeat(np.arange(len(dense)), np.diff(compressed)), plain), values)


def _misfit(problem: str) -> FormatError:
    message = f"the indices and values of a sparse tensor do not fit its size: {problem}"
    return FormatError("REBUILD-INDICES", message)


def _check_range(indices: NDArray[Any], length: int) -> None:
    if indices.size and not 0 <= int(indices.min()) <= int(indices.max()) < length:
        raise _misfit(f"an index is negative, or not below {length}")


def _add(dense: NDArray[Any], places: tuple[NDArray[Any], ...], values: NDArray[Any]) -> None:
    with np.errstate(all="ignore"):
        if places:
            np.add.at(dense, places, values)
        else:
            dense += values.sum(axis=0, dtype=values.dtype)
