"""Sparse tensors in the form that the default torch.load of PyTorch 2.16 insists on.

PyTorch makes and saves others without a word: from the unsorted rows of a scipy matrix, for one.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref import SparseTensor, Tensor


def irregularity(tensor: SparseTensor) -> str | None:
    """What is wrong with indices that are known to fit the size."""
    if tensor.layout == "sparse_coo":
        is_false = tensor.is_coalesced and not tensor.is_in_order()
        return "indices that are not coalesced, though it says so" if is_false else None
    if not _are_of_usual_dtype(tensor):
        return "indices that are not both int32, or both int64"
    if any(each.stride[-1] != 1 and 0 not in each.shape for each in tensor.indices):
        return "indices that are not contiguous"
    starts, plain = (each.numpy() for each in tensor.indices)
    return None if _ascends(_lines(starts), plain) else "indices that are unsorted, or repeated"


def regular(tensor: SparseTensor) -> SparseTensor | None:
    """The same elements in the same layout. None if a compressed row has an index twice."""
    if tensor.layout == "sparse_coo":
        return replace(tensor, is_coalesced=False)
    starts, plain = (each.numpy() for each in tensor.indices)
    values = tensor.values
    if not _ascends(lines := _lines(starts), plain):
        order = np.lexsort((plain.ravel(), lines))
        plain = plain.ravel()[order].reshape(plain.shape)
        if not _ascends(lines, plain):
            return None
        rows = values.numpy().reshape(plain.size, *values.shape[plain.ndim :])
        values = Tensor.from_numpy(rows[order].reshape(values.shape), values.dtype)
    kind = plain.dtype if _are_of_usual_dtype(tensor) else np.int64
    indices = tuple(Tensor.from_numpy(each.astype(kind)) for each in (starts, plain))
    return replace(tensor, indices=indices, values=values)


def _are_of_usual_dtype(tensor: SparseTensor) -> bool:
    return {each.dtype for each in tensor.indices} in ({"int32"}, {"int64"})


def _lines(starts: NDArray[Any]) -> NDArray[Any]:
    """For each element of a compressed tensor, its row or column, counted through all batches."""
    lengths = np.diff(starts).ravel()
    return np.repeat(np.arange(lengths.size), lengths)


def _ascends(lines: NDArray[Any], plain: NDArray[Any]) -> bool:
    """Strictly, within each line."""
    return bool((np.diff(lines) | (np.diff(plain.ravel()) > 0)).all())
