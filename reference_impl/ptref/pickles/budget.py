"""Keeping the work on a pickle in proportion to its length (PICKLE-ANY-INPUT).

Two bytes fetch a value of any size from the memo. That costs nothing until the value is hashed or
copied, so those two are counted.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from ptref.errors import FormatError
from ptref.limits import ADVICE, past_limit
from ptref.pickles.inert import Global

SPARE_ITEMS = 100_000
BYTES_PER_ITEM = 16
# Python hashes and compares a tuple by recursion.
DEEPEST_KEY = 100
# Python compares a key with every other of the same hash, and only text has a secret hash.
MOST_ALIKE = 256

_DEEPEST_ARGUMENT = 4
_SMALL = 1 << 60  # An integer below this is its own hash.
_FLAT = (str, bytes, bytearray)
_SEQUENCES = (tuple, list)
_OF_NUMPY = (np.ndarray, np.generic)
_WEIGHTLESS = {int, bool, float, type(None), Global}


class Budget:
    def __init__(self, bytes_read: Callable[[], int], items_per_byte: int) -> None:
        self.bytes_read = bytes_read
        self._items_per_byte = items_per_byte
        self._spent = 0
        self._allowed = SPARE_ITEMS
        self._by_hash: defaultdict[int, set[Any]] = defaultdict(set)

    def spend(self, items: int) -> None:
        self._spent += items
        if self._spent > self._allowed:
            self._allowed = SPARE_ITEMS + self._items_per_byte * self.bytes_read()
            if self._spent > self._allowed:
                raise past_limit(f"the pickle has values copied or hashed past the limit; {ADVICE}")

    def spend_on(self, value: Any, depth: int = _DEEPEST_ARGUMENT) -> None:
        """For going through the arguments of a call, or through a state."""
        if isinstance(value, _SEQUENCES):
            self.spend(len(value))
            for item in value if depth else ():
                kind = type(item)
                if len(item) > BYTES_PER_ITEM if kind is str else kind not in _WEIGHTLESS:
                    self.spend_on(item, depth - 1)
        elif isinstance(value, _FLAT):
            self.spend(len(value) // BYTES_PER_ITEM)
        elif isinstance(value, dict):
            self.spend(len(value))
        elif isinstance(value, _OF_NUMPY):
            self.spend(value.nbytes // BYTES_PER_ITEM)

    def keys(self, keys: Iterable[Any]) -> Iterator[Any]:
        """The keys, each of which can be hashed, and quickly."""
        for key in keys:
            if type(key) is str:
                self.spend(len(key) // BYTES_PER_ITEM)
            elif type(key) is not int or abs(key) >= _SMALL:
                self._spend_on_key(key, DEEPEST_KEY)
                alike = self._by_hash[hash(key)]
                alike.add(key)
                if len(alike) > MOST_ALIKE:
                    raise past_limit(f"more keys than the limit of {MOST_ALIKE} have one hash")
            yield key

    def _spend_on_key(self, key: Any, depth: int) -> None:
        if isinstance(key, tuple | frozenset):
            if not depth:
                raise past_limit(f"a key is nested past the limit of {DEEPEST_KEY} levels")
            self.spend(len(key))
            for part in key:
                self._spend_on_key(part, depth - 1)
        elif key.__hash__ is None:
            message = (
                f"the pickle is malformed: a {type(key).__name__} cannot be a key, or in a set"
            )
            raise FormatError("PICKLE-MALFORMED", message)
        elif isinstance(key, int):
            self.spend(key.bit_length() // (8 * BYTES_PER_ITEM))
        else:
            self.spend_on(key)
