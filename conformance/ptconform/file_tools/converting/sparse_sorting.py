"""Sparse tensors in the form that the default torch.load of PyTorch 2.16 insists on.

PyTorch makes and saves others without a word: from the unsorted rows of a scipy matrix, for one.
"""

import math
from dataclasses import replace

import numpy as np

from ptconform.file_tools.converting.costs import Costs
from ptconform.file_tools.sparse_order import ascends, is_falsely_coalesced, lines_of
from ptref import SparseTensor, Tensor
from ptref.values import dtypes

_BYTES_PER_INDEX = 32  # With the arrays that are worked out from it.


def in_order(tensor: SparseTensor, costs: Costs) -> SparseTensor | None:
    """The same elements in the same layout. None if a compressed row has an index twice."""
    if tensor.layout == "sparse_coo":
        return replace(tensor, is_coalesced=False) if is_falsely_coalesced(tensor) else tensor
    starts, plain = (each.numpy() for each in tensor.indices)
    lines = lines_of(starts)
    is_sorted = ascends([lines, plain.ravel()])
    is_usual = starts.dtype == plain.dtype and plain.itemsize >= 4
    if is_sorted and is_usual and all(map(_is_contiguous, tensor.indices)):
        return tensor
    values = tensor.values
    costs.spend_on_bytes(_BYTES_PER_INDEX * (starts.size + plain.size))
    if not is_sorted:
        order = np.lexsort((plain.ravel(), lines))
        plain = plain.ravel()[order].reshape(plain.shape)
        if not ascends([lines, plain.ravel()]):
            return None
        costs.spend_on_bytes(2 * math.prod(values.shape) * dtypes.BY_NAME[values.dtype].size)
        rows = values.numpy().reshape(plain.size, *values.shape[plain.ndim :])
        values = Tensor.from_numpy(rows[order].reshape(values.shape), values.dtype)
    kind = plain.dtype if is_usual else np.int64
    indices = tuple(Tensor.from_numpy(each.astype(kind)) for each in (starts, plain))
    return replace(tensor, indices=indices, values=values)


def _is_contiguous(indices: Tensor) -> bool:
    """Within each batch."""
    return indices.stride[-1] == 1
