"""Saving thousands of tensors of a few shapes, without pickling each from the start.

This knows nothing of how a tensor is pickled. It repeats what the pickler wrote for an earlier one,
with the next key and the next places of the memo. That makes saving them twice as fast.
"""

import pickletools
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

import numpy as np

from ptref.checkpoint import soundness
from ptref.checkpoint.pickler import CheckpointPickler, place_of
from ptref.pickles import opcodes as op
from ptref.pickles.writer import Distinct
from ptref.values.tensor import Tensor

_FIRST_LONG_INDEX = 256  # From here on, every place of the memo takes four bytes.


class RepeatingPickler(CheckpointPickler):
    def dump(self, value: Any) -> bytes:
        # For each kind of tensor: its bytes with gaps, and how many places of the memo they take.
        self._patterns: dict[Hashable, tuple[bytes, int] | None] = {}
        if not self._keep_devices:
            self.writers |= {Tensor: self._write_dense, np.ndarray: self._write_dense}
        return super().dump(value)

    def _write_dense(self, value: Any) -> None:
        is_array, index, start = type(value) is np.ndarray, len(self.remembered), len(self.out)
        if index < _FIRST_LONG_INDEX or (
            is_array and (self._keep_numpy or value.dtype.kind in "SU")
        ):
            return self.write_reduced(value)
        tensor = Tensor.from_numpy(value) if is_array else value
        kind, place = _kind_of(tensor), place_of(tensor.storage)
        if kind is None or place in self.storages:
            return self.write_reduced(value)
        if (known := self._patterns.get(kind)) is None:
            self.write_reduced(value)
            # The first of a kind may name what later ones fetch, so the second is their pattern.
            puts = len(self.remembered) - index
            self._patterns[kind] = (
                (_pattern(self.out[start:]), puts) if kind in self._patterns else None
            )
            return None
        (pattern, puts), key = known, Distinct(len(self.storages))
        self.storages[place] = (key, tensor.storage)
        indices = map(op.U32.pack, range(index, index + puts))
        self.out += pattern % (op.U32.pack(len(key)) + key.encode(), *indices)
        # The key takes the first place and the tensor the last. No other is ever fetched.
        self.memo[id(key)], self.memo[id(value)] = index, index + puts - 1
        self.remembered += [key, *[None] * (puts - 2), value]
        return None


def _kind_of(tensor: Tensor) -> Hashable:
    """All that is written of a plain tensor, but for its storage's key. None for any other."""
    storage = tensor.storage
    is_special = tensor.is_parameter or tensor.subclass or tensor.has_attributes
    if is_special or tensor.conj or tensor.neg or storage.dtype != tensor.dtype:
        return None
    soundness.check_storage(storage)
    if not storage.element.storage:  # It is saved untyped, and so has another place.
        return None
    view = (tensor.offset, tuple(tensor.shape), tuple(tensor.stride))
    return tensor.dtype, storage.nbytes, view, tensor.requires_grad


def _pattern(written: bytearray) -> bytes:
    """For `%`, with a gap for the argument of each text and of each put."""
    starts = [start for _, _, start in pickletools.genops(bytes(written) + op.STOP)]
    steps = (bytes(written[start:end]) for start, end in pairwise(starts))
    gaps = (op.BINUNICODE, op.LONG_BINPUT)
    return b"".join(s[:1] + b"%b" if s[:1] in gaps else s.replace(b"%", b"%%") for s in steps)
