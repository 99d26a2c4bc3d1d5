"""The weight of a sparse quantized Linear, from the blocks in which it is pickled.

The blocks are in compressed rows. They hold each element plus 128, and a block that is not there
holds the zero point throughout.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ptconform.file_tools.converting.costs import BYTES_PER_INDEX, Costs
from ptref import QuantizedTensor, Tensor

_BIAS_OF_VALUES = 128


class _Packed(NamedTuple):
    version: int
    bias: Tensor | None
    block_height: int
    block_width: int
    scales: Tensor
    zero_points: Tensor
    is_per_tensor: bool
    row_starts: Tensor
    block_columns: Tensor
    values: Tensor
    rows: int
    columns: int


def unpack(state: Any, costs: Costs) -> tuple[QuantizedTensor, Tensor | None, int, int] | None:
    """The weight, the bias and the size of a block. None if the state is not as PyTorch's is."""
    if not isinstance(state, tuple) or len(state) != len(_Packed._fields):
        return None
    packed = _Packed(*state)
    if not _is_sound(packed) or (integers := _dense(packed, costs)) is None:
        return None
    scales = packed.scales.numpy().astype(np.float64)
    zero_points = packed.zero_points.numpy().astype(np.int64)
    scaling: tuple[Any, ...] = (Tensor.from_numpy(scales), Tensor.from_numpy(zero_points), 0)
    if packed.is_per_tensor:
        scaling = (scales.item(), zero_points.item())
    held = Tensor.from_numpy(integers)
    held.storage.dtype = "qint8"
    weight = QuantizedTensor(held.storage, "qint8", 0, held.shape, held.stride, *scaling)
    return weight, packed.bias, packed.block_height, packed.block_width


def _is_sound(packed: _Packed) -> bool:
    sizes = (packed.block_height, packed.block_width, packed.rows, packed.columns)
    if not all(type(size) is int and 0 < size < 1 << 31 for size in (packed.version, *sizes)):
        return False
    indices = ("int8", "int16", "int32")
    if not _is_list(packed.block_columns, indices) or type(packed.is_per_tensor) is not bool:
        return False
    channels = 1 if packed.is_per_tensor else packed.rows
    elements = packed.block_columns.shape[0] * packed.block_height * packed.block_width
    return (
        packed.version <= 2
        and isinstance(packed.bias, Tensor | None)
        and _is_list(packed.scales, ("float32",), channels)
        and _is_list(packed.zero_points, ("int8",), channels)
        and _is_list(packed.row_starts, indices, -(-packed.rows // packed.block_height) + 1)
        and _is_list(packed.values, ("uint8",), elements)
    )


def _is_list(value: Any, dtypes: tuple[str, ...], length: int | None = None) -> bool:
    is_list = isinstance(value, Tensor) and value.dtype in dtypes and len(value.shape) == 1
    return is_list and length in (None, value.shape[0])


def _dense(packed: _Packed, costs: Costs) -> NDArray[np.int8] | None:
    height, width = packed.block_height, packed.block_width
    down, across = -(-packed.rows // height), -(-packed.columns // width)
    indices = down * height + packed.block_columns.shape[0]
    elements = down * height * across * width + packed.values.shape[0]
    costs.spend_on_bytes(2 * elements + BYTES_PER_INDEX * indices)
    starts, columns = _unsigned(packed.row_starts), _unsigned(packed.block_columns)
    counts = np.diff(starts)
    if starts[0] or starts[-1] != len(columns) or (counts < 0).any() or (columns >= across).any():
        return None
    whole = np.empty((down * height, across * width), np.int8)
    whole[: packed.rows] = packed.zero_points.numpy()[:, None]
    blocks = (packed.values.numpy() - np.uint8(_BIAS_OF_VALUES)).view(np.int8)
    grid = whole.reshape(down, height, across, width).swapaxes(1, 2)
    grid[np.repeat(np.arange(down), counts), columns] = blocks.reshape(-1, height, width)
    return whole[: packed.rows, : packed.columns]


def _unsigned(indices: Tensor) -> NDArray[np.int64]:
    """They are unsigned numbers, in a signed dtype."""
    return indices.numpy().astype(f"u{indices.dtype}").astype(np.int64)
