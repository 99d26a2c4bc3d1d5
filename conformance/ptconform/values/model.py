"""What a script's value is made of, beside the value types of ptref, and what a tensor holds.

`elements` is the specification's formula, and shares nothing with ptref's reading of a view.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptconform.catalog.dtypes import DType, all_dtypes
from ptconform.files.sparse import SparseFile
from ptconform.values.noise import Noise
from ptref import Memory, QuantizedTensor, Storage, Tensor
from ptref.values.views import contiguous_strides

LONGEST = 1 << 24  # Items of a sequence, or elements of a view of a hole, that a script may have.
LARGEST_NOISE = 1 << 29
_LARGEST_KEPT_NOISE = 1 << 21


class Blank(Memory):
    """A huge storage of zeros, with a few elements set. In a file it is mostly a hole."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.islands: dict[int, bytes] = {}


@dataclass(eq=False)
class Written:
    """A value that stands in the pickle in another way than PyTorch would put it."""

    value: Any
    pickled: Any


@dataclass(eq=False)
class Opcodes:
    """Bytes go into the pickle as they are, and any other part is pickled."""

    parts: tuple[Any, ...]


@dataclass(eq=False)
class KeyOf:
    """The key of a storage, which thereby comes into the file."""

    storage: Storage


def content(memory: Memory) -> SparseFile:
    if isinstance(memory, Blank):
        return SparseFile(memory.size, tuple(sorted(memory.islands.items())))
    return SparseFile.of(_between(memory, 0, memory.size).tobytes())


def _between(memory: Memory, start: int, end: int) -> NDArray[np.uint8]:
    if end > memory.size:
        raise IndexError("a view passes its storage")
    if isinstance(memory.payload, Noise) and memory.size > _LARGEST_KEPT_NOISE:
        return memory.payload.between(start, end)
    return memory.fetch(0, memory.size)[start:end]


def packed_strides(tensor: Tensor) -> tuple[int, ...]:
    """The strides without gaps that keep the order of its dimensions in memory."""
    order = sorted(range(len(tensor.shape)), key=lambda d: (-tensor.stride[d], -tensor.shape[d]))
    packed = dict(zip(order, contiguous_strides([tensor.shape[d] for d in order]), strict=True))
    return tuple(packed[axis] for axis in range(len(order)))


def positions(tensor: Tensor | QuantizedTensor) -> NDArray[np.int64]:
    """Where each element is in its storage, in row-major order (VIEW-STRIDES)."""
    if 0 in tensor.shape:
        return np.zeros(0, np.int64)
    found = np.array([tensor.offset], np.int64)
    for length, step in zip(tensor.shape, tensor.stride, strict=True):
        if len(found) * length > LONGEST:
            raise ValueError(f"a tensor has more elements than the limit of {LONGEST}")
        found = (found[:, None] + np.arange(length) * step).ravel()
    return found


def elements(tensor: Tensor | QuantizedTensor | Storage) -> bytes:
    """The logical elements, as the protocol sends them."""
    if isinstance(tensor, Storage):
        return content(tensor.memory).read(tensor.start, tensor.nbytes)
    dtype = all_dtypes()[tensor.dtype]
    rows = _stored_rows(tensor, dtype)
    if dtype.per_byte > 1:
        bits = 8 // dtype.per_byte
        shifts = positions(tensor) % dtype.per_byte * bits
        rows = (rows[:, 0] >> shifts & (1 << bits) - 1).astype(np.uint8)
    if isinstance(tensor, Tensor) and tensor.neg and dtype.kind in ("int", "uint"):
        return bytes(np.negative(rows.view(dtype.numpy)).tobytes())
    if isinstance(tensor, Tensor) and (tensor.neg or tensor.conj):
        rows = rows.copy()
        if dtype.part:
            rows[:, dtype.unit - 1] ^= 0x80 * tensor.neg
        rows[:, -1] ^= 0x80 * (tensor.neg != tensor.conj)
    return rows.tobytes()


def _stored_rows(tensor: Tensor | QuantizedTensor, dtype: DType) -> NDArray[np.uint8]:
    """For each element, the bytes that hold it."""
    memory, start, size = tensor.storage.memory, tensor.storage.start, dtype.size
    if 0 in tensor.shape:
        return np.zeros((0, size), np.uint8)
    if dtype.per_byte == 1 and not isinstance(memory, Blank):
        return _whole_elements(tensor, size)
    places = positions(tensor)
    places //= dtype.per_byte
    if isinstance(memory, Blank):
        if any(len(island) != size for island in memory.islands.values()):
            raise ValueError("a huge tensor of zeros is set and read as dtypes of two widths")
        found = (memory.islands.get(start + at * size, bytes(size)) for at in places.tolist())
        return np.frombuffer(b"".join(found), np.uint8).reshape(-1, size)
    return _between(memory, start, memory.size)[places, None]  # Several elements share a byte.


def _whole_elements(tensor: Tensor | QuantizedTensor, size: int) -> NDArray[np.uint8]:
    """By numpy's strides, since `positions` would take eight bytes for each."""
    if math.prod(tensor.shape) * size > LARGEST_NOISE:
        raise ValueError(f"a tensor has more bytes than the limit of {LARGEST_NOISE}")
    axes = [(n, step * size) for n, step in zip(tensor.shape, tensor.stride, strict=True) if n > 1]
    first = tensor.storage.start + tensor.offset * size
    last = first + sum((n - 1) * step for n, step in axes)
    span = _between(tensor.storage.memory, first, last + size)
    view = np.ndarray([n for n, _ in axes], f"V{size}", span, strides=[step for _, step in axes])
    return view.ravel().view(np.uint8).reshape(-1, size)


def array_of(tensor: Tensor) -> NDArray[Any]:
    return np.frombuffer(elements(tensor), all_dtypes()[tensor.dtype].numpy).reshape(tensor.shape)


def swapped(data: bytes, unit: int) -> bytes:
    if unit == 1:
        return data
    whole = len(data) - len(data) % unit
    return np.frombuffer(data[:whole], np.uint8).reshape(-1, unit)[:, ::-1].tobytes() + data[whole:]
