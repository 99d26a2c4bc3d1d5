"""Keeping the work on a pickle in proportion to its length (PICKLE-ANY-INPUT).

Two bytes fetch a value of any size from the memo. That costs nothing until the value is hashed or
copied, so those two are counted.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.pickles.inert import Global

_ITEMS_PER_BYTE = 8
_ITEMS_PER_OPCODE = 2
_ITEMS = "items"
BYTES_PER_ITEM = 16
_DEEPEST_ARGUMENT = 4
_SMALL = 1 << 60  # An integer below this is its own hash.
_FLAT = (str, bytes, bytearray)
_SEQUENCES = (tuple, list)
_OF_NUMPY = (np.ndarray, np.generic)
_WEIGHTLESS = {int, bool, float, type(None), Global}


class Budget:
    """The pickles of one file have one account. `before` is the length of the earlier ones."""

    def __init__(self, bytes_read: Callable[[], int], limits: Limits, before: int = 0) -> None:
        self.bytes_read = bytes_read
        self._limits = limits
        self._before = before
        self._spent = limits.spent
        self._allowed = limits.copies
        # Only text has a secret hash, so a file can give many other keys the same one.
        self._by_hash: defaultdict[int, set[Any]] = defaultdict(set)

    def spend(self, items: int) -> None:
        self._spent[_ITEMS] = spent = self._spent[_ITEMS] + items
        if spent > self._allowed:
            # Bytes that were decompressed earn no more than the file's own size could have.
            earned = _ITEMS_PER_BYTE * (self._before + self.bytes_read())
            most = _ITEMS_PER_OPCODE * self._limits.opcodes + self._limits.pickle // BYTES_PER_ITEM
            self._allowed = self._limits.copies + min(earned, most)
            if spent > self._allowed:
                raise self._limits.refusal("copies", "the file has too much copied or hashed")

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
        if len(module) + len(name) > self._limits.global_name:
            raise self._limits.refusal("global_name", "a global has a long name")
        self.spend((len(module) + len(name)) // BYTES_PER_ITEM)
        return Global(module, name)

    def keys(self, keys: Iterable[Any]) -> Iterator[Any]:
        """The keys, each of which can be hashed, and quickly."""
        for key in keys:
            if type(key) is str:
                self.spend(len(key) // BYTES_PER_ITEM)
            elif type(key) is not int or abs(key) >= _SMALL:
                before = self._spent[_ITEMS]
                self._spend_on_key(key, self._limits.key_depth)
                if others := len(alike := self._by_hash[hash(key)]):
                    self.spend((self._spent[_ITEMS] - before) * (others - 1))
                alike.add(key)
                if len(alike) > self._limits.alike_keys:
                    raise self._limits.refusal("alike_keys", "many keys have one hash")
            yield key

    def _spend_on_key(self, key: Any, depth: int) -> None:
        if isinstance(key, tuple | frozenset):
            if not depth:
                raise self._limits.refusal("key_depth", "a key is nested")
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
