"""Keeping a conversion within the file's limits.

Modules, keys and objects can share their parts, and each then has to be gone through for them.
"""

import math
from collections.abc import Sized
from functools import cache
from typing import Any

from ptconform.catalog.dtypes import all_dtypes
from ptconform.values.parts import children, storages
from ptref import FormatError, SparseTensor
from ptref.limits import Limits
from ptref.pickles.budget import Budget

BYTES_PER_INDEX = 32  # Of a sparse tensor, with the arrays that are worked out from it.

_FREE_STEPS_PER_PART = 8
_CHARACTERS_PER_STEP = 64
# Estimates of memory, with the tables in which the copy and the pickler keep each.
_BYTES_PER_PART, _BYTES_PER_COPY, _BYTES_PER_NAME, _BYTES_PER_CHARACTER = 150, 350, 700, 12
_PICKLED_BYTES_PER_CHILD = 8
_MADE = "the bytes of its objects and of their copies"


class Costs:
    """A step is about what it takes to look at one attribute."""

    def __init__(self, parts: list[Any], limits: Limits) -> None:
        self.limits = limits
        self._free_steps = _FREE_STEPS_PER_PART * len(parts)
        self._copied: set[int] = set()
        self._hashing = Budget(cache(lambda: _pickled_size(parts)), limits)
        places = {(each.memory, each.start, each.nbytes) for each in storages(parts)}
        limits.spend_data(sum(size for _, _, size in places), "the bytes to write")
        self.spend_on_bytes(_BYTES_PER_PART * len(parts))

    def spend(self, steps: int) -> None:
        self._free_steps -= steps
        if self._free_steps < 0:
            steps, self._free_steps = -self._free_steps, 0
            self.limits.spend("repeats", steps, "the steps through the parts that it shares")

    def spend_on_bytes(self, count: int) -> None:
        self.limits.spend("memory", count, _MADE)

    def spend_on_container(self) -> None:
        self.spend_on_bytes(_BYTES_PER_COPY)

    def spend_on_name(self, length: int) -> None:
        """For one more entry of the result."""
        self.spend(2 + length // _CHARACTERS_PER_STEP)
        self.spend_on_bytes(_BYTES_PER_NAME + _BYTES_PER_CHARACTER * length)

    def spend_on_text(self, length: int) -> None:
        self.spend(1 + length // _CHARACTERS_PER_STEP)
        self.spend_on_bytes(_BYTES_PER_CHARACTER * length)

    def spend_on_sorting(self, tensor: SparseTensor) -> None:
        if tensor.layout != "sparse_coo":
            values = 2 * math.prod(tensor.values.shape) * all_dtypes()[tensor.dtype].size
            indices = sum(math.prod(each.shape) for each in tensor.indices)
            self.spend_on_bytes(values + BYTES_PER_INDEX * indices)

    def spend_on_members(self, members: list[Any]) -> None:
        """The file has paid for the first time."""
        self.spend(len(members) if id(members) in self._copied else 0)
        self._copied.add(id(members))

    def can_hash(self, key: Any) -> bool:
        """An object that is a key has become its data, which can be a tuple of any cost."""
        try:
            [*self._hashing.keys([key])]
        except FormatError as error:
            if error.rule != "PICKLE-MALFORMED":
                raise
            return False
        return True


def _pickled_size(parts: list[Any]) -> int:
    held = (children(part) for part in parts)
    return _PICKLED_BYTES_PER_CHILD * sum(len(each) for each in held if isinstance(each, Sized))
