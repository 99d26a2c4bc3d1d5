"""From a tensor of any kind to its elements: row-major and little-endian."""

import math

import numpy as np

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import tensor_of
from mutants.errors import capped, require

SMALL_SPAN = 1 << 22
NUMPY_DTYPES = {d.numpy.str[1:]: d for d in DTYPES.values() if hasattr(np, d.name)}


class Elements:
    """Between steps, elements are an array of bytes with one row for each."""

    def positions(self, tensor):
        capped(math.prod(tensor.size) * tensor.dtype.size * 8)  # Each byte gets an index.
        found = np.array([tensor.offset], np.int64)
        for length, stride in zip(tensor.size, tensor.strides, strict=False):
            if length != 1:
                found = (found[:, None] + np.arange(length) * stride).ravel()
        return found

    def byte_positions(self, tensor):
        return tensor.storage.start + self.positions(tensor) * tensor.dtype.size

    def read_memory(self, memory, start, length):
        require(start >= 0, "before the storage")
        return memory.read(start, length)

    def gather(self, memory, starts, width):
        first = int(starts.min())
        span = int(starts.max()) + width - first
        if span > max(SMALL_SPAN, 2 * width * len(starts)):
            data = b"".join(self.read_memory(memory, start, width) for start in starts.tolist())
            return np.frombuffer(data, np.uint8).reshape(-1, width)
        data = np.frombuffer(self.read_memory(memory, first, span), np.uint8)
        return data[(starts - first)[:, None] + np.arange(width)]

    def swap_width(self, tensor):
        return tensor.dtype.size // (2 if tensor.dtype.kind == "complex" else 1)

    def in_order(self, rows, tensor):
        if not tensor.storage.memory.is_big_endian:
            return rows
        return self.swapped(rows, self.swap_width(tensor))

    def swapped(self, rows, width):
        return rows.reshape(-1, width)[:, ::-1].reshape(rows.shape)

    def with_signs_flipped(self, rows, columns):
        rows = rows.copy()
        rows[:, columns] ^= 0x80
        return rows

    def conjugated(self, rows, dtype):
        return self.with_signs_flipped(rows, [-1])

    def negated(self, rows, dtype):
        if dtype.kind in ("int", "uint"):
            return (-rows.copy().view(dtype.numpy)).view(np.uint8)
        require(dtype.kind in ("float", "complex"), "cannot be negated")
        columns = [dtype.size // 2 - 1, -1] if dtype.kind == "complex" else [-1]
        return self.with_signs_flipped(rows, columns)

    def flagged(self, rows, tensor):
        if "conj" in tensor.flags:
            rows = self.conjugated(rows, tensor.dtype)
        return self.negated(rows, tensor.dtype) if "neg" in tensor.flags else rows

    def stored_rows(self, tensor):
        return self.gather(tensor.storage.memory, self.byte_positions(tensor), tensor.dtype.size)

    def rows(self, tensor):
        return self.flagged(self.in_order(self.stored_rows(tensor), tensor), tensor)

    def elements(self, tensor):
        if 0 in tensor.size:
            return b""
        rows = self.unpacked(tensor) if tensor.dtype.per_byte > 1 else self.rows(tensor)
        return rows.tobytes()

    def numbers(self, tensor):
        return np.frombuffer(self.elements(tensor), tensor.dtype.numpy).reshape(tensor.size)

    def shifts(self, places, bits):
        return places * bits

    def unpacked(self, tensor):
        starts, places = np.divmod(self.positions(tensor), tensor.dtype.per_byte)
        bits = 8 // tensor.dtype.per_byte
        packed = self.gather(tensor.storage.memory, starts, 1).ravel()
        return (packed >> self.shifts(places, bits) & 2**bits - 1).astype(np.uint8)

    def array_as_tensor(self, array):
        require(array.dtype and array.dtype.code in NUMPY_DTYPES, "an array of no numbers")
        dtype = NUMPY_DTYPES[array.dtype.code]
        require(len(array.data) == math.prod(array.shape) * dtype.size, "other data")
        tensor = tensor_of(array.data, dtype, array.shape)
        tensor.storage.memory.is_big_endian = array.dtype.order == ">"
        if array.is_column_major:
            tensor.strides = tuple(math.prod(array.shape[:d]) for d in range(len(array.shape)))
        if array.axes:
            tensor.size = tuple(tensor.size[d] for d in array.axes)
            tensor.strides = tuple(tensor.strides[d] for d in array.axes)
        return tensor

    def storage_as_tensor(self, storage):
        return self.view(storage, storage.dtype, 0, (storage.count,), (1,))

    # Quantized and sparse tensors as dense ones

    def along_axis(self, numbers, quantized):
        rank, axis = len(quantized.size), quantized.parts["axis"]
        return numbers.reshape([-1 if d == axis % rank else 1 for d in range(rank)])

    def scale_and_zero(self, quantized):
        pair = [quantized.parts[key] for key in ("scale", "zero_point")]
        if "axis" not in quantized.parts:
            return pair
        return [self.along_axis(self.numbers(each), quantized) for each in pair]

    def integers(self, quantized):
        return self.numbers(quantized.parts["integers"]).astype(np.int64)

    def dequantized(self, quantized):
        scale, zero = self.scale_and_zero(quantized)
        numbers = np.float32((self.integers(quantized) - zero) * scale)
        return tensor_of(numbers.tobytes(), DTYPES["float32"], quantized.size)

    def add_at(self, dense, place, value):
        dense[place] += value

    def by_columns(self, layout):
        return layout.endswith(("csc", "bsc"))

    def block(self, value, layout):
        return value

    def compressed_entries(self, layout, compressed, plain, values):
        height, width = values.shape[1:3] if layout.endswith(("bsr", "bsc")) else (1, 1)
        for major in range(len(compressed) - 1):
            require(0 <= compressed[major] <= compressed[major + 1] <= len(values), "bad indices")
            for at in range(compressed[major], compressed[major + 1]):
                row, column = (plain[at], major) if self.by_columns(layout) else (major, plain[at])
                block = (
                    self.block(values[at], layout) if "_bs" in layout else values[at][None, None]
                )
                for i, j in np.ndindex(height, width):
                    yield (row * height + i, column * width + j), block[i, j]

    def sparse_entries(self, sparse):
        layout, values = sparse.parts["layout"], self.numbers(sparse.parts["values"])
        indices = [self.numbers(each) for each in sparse.parts["indices"]]
        if layout == "torch.sparse_coo":
            yield from zip(map(tuple, indices[0].T), values, strict=False)
            return
        for batch in np.ndindex(indices[0].shape[:-1]):
            parts = [each[batch] for each in (*indices, values)]
            yield from (
                (batch + at, value) for at, value in self.compressed_entries(layout, *parts)
            )

    def densified(self, sparse):
        capped(math.prod(sparse.size) * sparse.dtype.size)
        dense = np.zeros(sparse.size, sparse.dtype.numpy)
        for place, value in self.sparse_entries(sparse):
            require(all(0 <= i < n for i, n in zip(place, sparse.size, strict=False)), "outside")
            self.add_at(dense, place, value)
        return tensor_of(dense.tobytes(), sparse.dtype, sparse.size)
