"""Whether the indices of a sparse tensor are in order, as torch.load of PyTorch 2.16 insists."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref import SparseTensor


def is_falsely_coalesced(coo: SparseTensor) -> bool:
    return bool(coo.is_coalesced) and not ascends(coo.indices[0].numpy())


def lines_of(starts: NDArray[Any]) -> NDArray[Any]:
    """For each element of a compressed tensor, its row or column, counted through all batches."""
    lengths = np.diff(starts).ravel()
    return np.repeat(np.arange(lengths.size), lengths)


def ascends(rows: NDArray[Any] | list[NDArray[Any]]) -> bool:
    """Whether each column comes strictly after the one before it, by its first row and so on."""
    is_after: Any = np.False_ if len(rows) or np.shape(rows)[1] > 1 else np.True_
    for row in reversed(rows):
        is_after = (row[1:] > row[:-1]) | ((row[1:] == row[:-1]) & is_after)
    return bool(is_after.all())
