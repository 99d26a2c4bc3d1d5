"""A value as one that `weights_only` admits, and what is lost on the way.

Containers are copied once each, so what was shared stays so, and tensors keep their storages.
"""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.weights_only import admits
from ptconform.converting import objects, weights
from ptconform.quoting import brief
from ptconform.values import nn_modules
from ptconform.values.parts import all_parts, children, compound_parts, storages
from ptref import (
    AnyTensor,
    FormatError,
    Global,
    JaggedTensor,
    Module,
    Object,
    Size,
    Storage,
    Tensor,
    WrapperTensor,
)
from ptref.limits import Limits
from ptref.pickles.budget import Budget
from ptref.values import dtypes
from ptref.values.memory import Memory

DEEPEST = 100
NAMED = 50  # Further losses are only counted.
_LONGEST_INTEGER = 255 * 8 - 1  # In bits.
_NOTHING = object()
_MODULE_NESTING = 4  # A file may list a model's layers beside the model itself.
_WALKS_OF_A_MODULE, _BYTES_PER_STEP = 5, 8

# The key, and the path to its container. It is spelt out only for a loss.
Path = tuple[Any, "Path"] | None


class Loss(NamedTuple):
    place: str
    what: str
    instead: str


class Carrier:
    def __init__(self, root: Any, limits: Limits) -> None:
        self.losses: list[Loss] = []
        self.notes: list[str] = []  # On what is no loss, such as all of a module but its weights.
        # Each with its original, so that no other value comes to have that id.
        self._carried: dict[int, tuple[Any, Any]] = {}
        self._unfinished: set[int] = set()
        self._depth = 0
        parts = compound_parts(root)
        self._untyped, self._overlapping = _needing_no_class(parts), _overlapping(parts)
        # Tensors, modules and keys can share what each then has to be gone through for.
        self._limits, self._size = limits, _size_of(parts)
        self._module_steps = -_MODULE_NESTING * self._size
        self._budget = Budget(lambda: _BYTES_PER_STEP * self._size, limits)
        self._is_state: dict[int, bool] = {}
        self._limits.spend_data(_bytes_to_write(parts), "the bytes to write")
        value = self._carry(root, None)
        self.value = None if value is _NOTHING else value
        self.notes += [
            f"PyTorch 2.13 has no {name}; it takes a later release" for name in _newest(parts)
        ]

    def _carry(self, value: Any, path: Path) -> Any:
        if value is None or type(value) in (bool, float, str, bytes, complex):
            return value
        if type(value) is int and not _is_too_long(value):
            return value
        if id(value) in self._carried:
            return self._carried[id(value)][0]
        if id(value) in self._unfinished:
            return self._lose(path, "a value within itself")
        if self._depth == DEEPEST:
            return self._lose(path, f"what is nested more than {DEEPEST} levels deep")
        self._depth += 1
        self._unfinished.add(id(value))
        made = self._made_from(value, path)
        self._unfinished.remove(id(value))
        self._depth -= 1
        self._carried[id(value)] = (made, value)
        return made

    def _made_from(self, value: Any, path: Path) -> Any:
        match value:
            case Module():
                return self._weights(value, path)
            case Object() if nn_modules.is_module(value):
                return self._weights(value, path)
            case AnyTensor():
                return self._tensor(value, path)
            case Storage() if value.is_view and value.memory in self._overlapping:
                self._lose(path, "the sharing of a storage view", "it becomes a copy")
            case np.ndarray() if value.dtype.kind in "SU":
                return value.tolist() if value.size else []  # Its other sizes can be anything.
            case np.ndarray():
                return Tensor.from_numpy(value)
            case np.generic():
                return value.item()
            case np.dtype():
                return self._lose(path, "a numpy dtype", "it becomes its name", value.name)
            case int() if _is_too_long(value):
                return self._lose(path, "an integer of more than 255 bytes")
            case Size() if any(map(_is_too_long, value)):
                return self._lose(path, "a size of more than 255 bytes")
            case Global() if not admits(str(value)) or _is_callable_only(value):
                return self._lose(path, f"the global {value}", "it becomes its name", str(value))
            case Object():
                return self._data_of(value, path)
            case dict():
                return self._dict(value, path)
            case list():
                self._carried[id(value)] = (made := [], value)  # It may hold itself.
                made += self._items(value, path)
                return made
            case tuple() if not isinstance(value, Size):
                return tuple(self._items(value, path))
            case set() | frozenset():
                keys = (self._key(each, path) for each in value)
                return {key for key in keys if key is not _NOTHING}
        return value

    def _items(self, items: Iterable[Any], path: Path) -> list[Any]:
        """None keeps the place of one that is left out, and so the names of the rest."""
        made = (self._carry(item, (index, path)) for index, item in enumerate(items))
        return [None if each is _NOTHING else each for each in made]

    def _dict(self, value: dict[Any, Any], path: Path) -> dict[Any, Any]:
        kind = next((each for each in (OrderedDict, Counter) if isinstance(value, each)), dict)
        made: dict[Any, Any] = kind()
        if kind is not Counter:  # That is made by one call, so it cannot hold itself.
            self._carried[id(value)] = (made, value)
        self._fill(made, value.items(), path)
        if kind is OrderedDict:
            self._fill(vars(made), vars(value).items(), path)
        return made

    def _fill(self, made: dict[Any, Any], pairs: Iterable[tuple[Any, Any]], path: Path) -> None:
        for key, item in pairs:
            if (new_key := self._key(key, path)) is _NOTHING:
                continue
            if new_key in made:
                self._lose((key, path), "an item whose key becomes equal to an earlier one")
            elif (new_item := self._carry(item, (key, path))) is not _NOTHING:
                made[new_key] = new_item

    def _key(self, key: Any, path: Path) -> Any:
        made = self._carry(key, (key, path))
        try:  # An object has become its data, which can be a tuple of any cost.
            [*self._budget.keys([made] * (type(made) is not str))]
        except FormatError as error:
            if error.rule != "PICKLE-MALFORMED":
                raise
            return self._lose(path, f"a {type(key).__name__} as a key", "the item is left out")
        return made

    def _tensor(self, tensor: AnyTensor, path: Path) -> Any:
        if isinstance(tensor, JaggedTensor):
            self._lose(path, "the jagged layout", "it becomes a list of tensors")
            return self._items(tensor.unbind(self._limits), path)
        if isinstance(tensor, WrapperTensor):
            self._lose(path, f"the class {tensor.subclass}", "it becomes its attributes")
            return self._carry(tensor.attributes, path)
        if tensor.subclass:
            self._lose(path, f"the class {tensor.subclass}", "it becomes a plain tensor")
        made = replace(tensor, subclass=None, attributes=self._attributes(tensor, path))
        if isinstance(made, Tensor) and made.storage.memory in self._untyped:
            made.storage = replace(made.storage, dtype=None)
        return made

    def _attributes(self, tensor: AnyTensor, path: Path) -> Any:
        if not tensor.has_attributes:
            return None
        state = tensor.attributes
        if id(state) not in self._is_state:
            is_state = isinstance(state, dict) and all(type(name) is str for name in state)
            self._is_state[id(state)] = is_state
        if self._is_state[id(state)]:
            return self._carry(state, path) if id(state) not in self._unfinished else None
        return self._lose(path, "the state of a tensor", value=None)

    def _data_of(self, call: Object, path: Path) -> Any:
        what = f"the class {call.name}" if call.name else "an object"
        if (found := objects.data_of(call)) is None:
            return self._lose(path, what)
        self._lose(path, what, f"it becomes {found[1]}")
        if isinstance(found[0], str) and call.name.startswith("pathlib."):  # It was put together.
            self._budget.spend_on(found[0])
        return self._carry(found[0], path)

    def _weights(self, module: Module | Object, path: Path) -> OrderedDict[str, Any]:
        self._module_steps += _size_of(all_parts(module))
        if self._module_steps * _WALKS_OF_A_MODULE > self._limits.repeats:
            raise self._limits.refusal("repeats", "modules share their parts")
        found = weights.of(module)
        made: OrderedDict[str, Any] = OrderedDict()
        self._fill(made, [*found.state, *found.further], path)
        if len(self.notes) < NAMED:
            self.notes += [f"{_spelt(path)}: {line}" for line in weights.notes(found)]
        return made

    def _lose(self, path: Path, what: str, instead: str = "", value: Any = _NOTHING) -> Any:
        place = _spelt(path) if len(self.losses) < NAMED else ""
        self.losses.append(Loss(place, brief(what), instead or "it is left out"))
        return value


def _newest(parts: list[Any]) -> list[str]:
    held = {part.dtype for part in parts if isinstance(part, Tensor)}
    return sorted(name for name in held if all_dtypes()[name].feature == "tensors.dtype.newest")


def _is_too_long(number: int) -> bool:
    return max(number, ~number).bit_length() > _LONGEST_INTEGER


def _size_of(parts: Iterable[Any]) -> int:
    return sum(1 for part in parts for _ in children(part))


def _bytes_to_write(parts: list[Any]) -> int:
    places = {(each.memory, each.start, each.nbytes) for each in storages(parts)}
    return sum(size for _, _, size in places)


def _is_callable_only(name: Global) -> bool:
    """ptref writes a rebuild function or an old class only in a call of its own."""
    return name.module != "torch" or not (name.name.islower() or name.name in ("Tensor", "Size"))


def _needing_no_class(parts: list[Any]) -> set[Memory]:
    """PyTorch gives a typed storage one dtype, and whole elements. An untyped one can have any."""
    kinds: defaultdict[Memory, set[str]] = defaultdict(set)
    for part in parts:
        if isinstance(part, Tensor):
            is_ragged = part.storage.nbytes % dtypes.BY_NAME[part.dtype].size
            kinds[part.storage.memory] |= {part.dtype, *["ragged"] * bool(is_ragged)}
    return {memory for memory, found in kinds.items() if len(found) > 1}


def _overlapping(parts: list[Any]) -> set[Memory]:
    """Those of which two different stretches are in use that have a byte in common."""
    stretches: defaultdict[Memory, set[tuple[int, int]]] = defaultdict(set)
    for part in parts:
        if isinstance(storage := getattr(part, "storage", part), Storage) and storage.nbytes:
            stretches[storage.memory].add((storage.start, storage.start + storage.nbytes))
    return {
        memory
        for memory, found in stretches.items()
        if any(end > start for (_, end), (start, _) in pairwise(sorted(found)))
    }


def _spelt(path: Path) -> str:
    keys = []
    while path:
        key, path = path
        key = key.name or key if isinstance(key, Object) else key
        is_short = isinstance(key, str) or (isinstance(key, int) and key.bit_length() < 100)
        keys.append(brief(str(key), 80) if is_short else f"<{type(key).__name__}>")
    return brief(".".join(reversed(keys))) if keys else "the root"
