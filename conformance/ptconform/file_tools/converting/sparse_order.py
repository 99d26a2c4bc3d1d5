"""Sparse tensors in the form that the default torch.load of PyTorch 2.16 insists on.

PyTorch makes and saves others without a word: from the unsorted rows of a scipy matrix, for one.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptconform.file_tools.converting.costs import Costs
from ptref import SparseTensor, Tensor
from ptref.values import dtypes

_BYTES_PER_INDEX = 32  # With the arrays that are worked out from it.


def in_order(tensor: SparseTensor, costs: Costs) -> SparseTensor | None:
    """The same elements in the same layout. None if a compressed row has an index twice."""
    if tensor.layout == "sparse_coo":
        is_false = tensor.is_coalesced and not _ascends(tensor.indices[0].numpy())
        return replace(tensor, is_coalesced=False) if is_false else tensor
    starts, plain = (each.numpy() for each in tensor.indices)
    lines = np.repeat(np.arange(starts[..., 1:].size), np.diff(starts).ravel())
    is_sorted = _ascends([lines, plain.ravel()])
    is_usual = starts.dtype == plain.dtype and plain.itemsize >= 4
    if is_sorted and is_usual and all(map(_is_contiguous, tensor.indices)):
        return tensor
    values = tensor.values
    costs.spend_on_bytes(_BYTES_PER_INDEX * (starts.size + plain.size))
    if not is_sorted:
        order = np.lexsort((plain.ravel(), lines))
        plain = plain.ravel()[order].reshape(plain.shape)
        if not _ascends([lines, plain.ravel()]):
            return None
        costs.spend_on_bytes(2 * math.prod(values.shape) * dtypes.BY_NAME[values.dtype].size)
        rows = values.numpy().reshape(plain.size, *values.shape[plain.ndim :])
        values = Tensor.from_numpy(rows[order].reshape(values.shape), values.dtype)
    kind = plain.dtype if is_usual else np.int64
    indices = tuple(Tensor.from_numpy(each.astype(kind)) for each in (starts, plain))
    return replace(tensor, indices=indices, values=values)


def _ascends(rows: NDArray[Any] | list[NDArray[Any]]) -> bool:
    """Whether each column comes strictly after the one before it, by its first row and so on."""
    is_after: Any = np.False_ if len(rows) or np.shape(rows)[1] > 1 else np.True_
    for row in reversed(rows):
        is_after = (row[1:] > row[:-1]) | ((row[1:] == row[:-1]) & is_after)
    return bool(is_after.all())


def _is_contiguous(indices: Tensor) -> bool:
    """Within each batch."""
    return indices.stride[-1] == 1
