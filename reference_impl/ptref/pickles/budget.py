"""Keeping the work on a pickle in proportion to its length (PICKLE-ANY-INPUT).

Two bytes fetch a value of any size from the memo. That costs nothing until the value is hashed or
copied, so those two are counted. What the pickle's own bytes have not earned counts as `repeats`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from ptref.errors import FormatError
from ptref.limits import Limits, past_limit
from ptref.pickles.inert import Global

BYTES_PER_ITEM = 16
OBJECTS = "the bytes of the objects that it makes"

_ITEMS_PER_BYTE = 8
_COPIES_OF_TEXT = 4  # The bytes of a numpy array go through several calls.
_ITEMS = "copied items"
_KEY_MEMORY = 64
_LONGEST_GLOBAL = 1 << 12
_DEEPEST_KEY = 100  # Python hashes and compares a tuple by recursion.
_DEEPEST_ARGUMENT = 4
_SMALL = 1 << 60  # An integer below this is its own hash.
_FLAT = (str, bytes, bytearray)
_SEQUENCES = (tuple, list)
_NESTED_KEYS = (tuple, frozenset)
_OF_NUMPY = (np.ndarray, np.generic)
_WEIGHTLESS = {int, bool, float, type(None), Global}


class Budget:
    """The pickles of one file have one account. `before` is the length of the earlier ones."""

    def __init__(self, bytes_read: Callable[[], int], limits: Limits, before: int = 0) -> None:
        self.bytes_read = bytes_read
        self._limits = limits
        self._before = before
        self._spent = limits.spent
        self._earned = 0
        # Only text has a secret hash, so a file can give many other keys the same one.
        self._by_hash: defaultdict[int, set[Any]] = defaultdict(set)

    def spend(self, items: int) -> None:
        self._spent[_ITEMS] = spent = self._spent[_ITEMS] + items
        if spent > self._earned:
            length = self._before + self.bytes_read()
            # Bytes that were decompressed cannot earn copies that would fill the memory.
            most = (self._limits.memory + _COPIES_OF_TEXT * length) // BYTES_PER_ITEM
            self._earned = min(_ITEMS_PER_BYTE * length, most)
            if spent > self._earned:
                self._spent[_ITEMS] = self._earned
                self._limits.spend("repeats", spent - self._earned, "the items copied or hashed")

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

    def global_of(self, module: str, name: str) -> Global:
        """Its length is limited, so that it can count for nothing from then on."""
        if len(module) + len(name) > _LONGEST_GLOBAL:
            problem = f"a global's name is past the limit of {_LONGEST_GLOBAL} characters"
            raise past_limit("global_name", problem)
        self.spend((len(module) + len(name)) // BYTES_PER_ITEM)
        return Global(module, name)

    def keys(self, keys: Iterable[Any]) -> Iterator[Any]:
        """The keys, each of which can be hashed, and quickly."""
        for key in keys:
            self._limits.spend("memory", _KEY_MEMORY, OBJECTS)
            if type(key) is str:
                self.spend(len(key) // BYTES_PER_ITEM)
            elif type(key) is not int or abs(key) >= _SMALL:
                weight = self._spend_on_key(key)
                alike = self._by_hash[hash(key)]
                self.spend(weight * len(alike))  # It is compared with each of those.
                alike.add(key)
            yield key

    def _spend_on_key(self, key: Any) -> int:
        """Level by level, each before it is gone into. Gives how many items that took."""
        weight, level = 1, [key]
        for _ in range(_DEEPEST_KEY + 1):
            self.spend(own := sum(map(_items_in_key, level)))
            weight += own
            level = [part for each in level if isinstance(each, _NESTED_KEYS) for part in each]
            if not level:
                return weight
        raise past_limit("key_depth", f"a key is nested past the limit of {_DEEPEST_KEY} levels")


def _items_in_key(key: Any) -> int:
    if isinstance(key, _NESTED_KEYS):
        return len(key)
    if key.__hash__ is None:
        message = f"the pickle is malformed: a {type(key).__name__} cannot be a key, or in a set"
        raise FormatError("PICKLE-MALFORMED", message)
    if isinstance(key, int):
        return key.bit_length() // (8 * BYTES_PER_ITEM)
    return len(key) // BYTES_PER_ITEM if isinstance(key, _FLAT) else 0
