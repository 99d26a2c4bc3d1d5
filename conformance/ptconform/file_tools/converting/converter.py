"""A value as one that `weights_only` admits, and what is lost on the way.

Containers are copied once each, so what was shared stays so, and tensors keep their storages.
"""

import math
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.torch_names import DEVICES, LAYOUTS
from ptconform.catalog.weights_only import admits
from ptconform.file_tools import sparse_order, tensor_properties
from ptconform.file_tools.converting import dill_calls, objects
from ptconform.file_tools.converting.costs import Costs
from ptconform.file_tools.converting.losses import KeyPath, Loss, keys_of
from ptconform.file_tools.converting.quantized import Unpacked
from ptconform.file_tools.converting.weights import WeightCollector, Weights
from ptconform.quoting import brief
from ptref import (
    AnyTensor,
    Device,
    Global,
    JaggedTensor,
    Layout,
    Memory,
    Module,
    NestedTensor,
    Object,
    OpaqueObject,
    ScriptEnum,
    ScriptObject,
    Size,
    SparseTensor,
    Storage,
    Tensor,
    WrapperTensor,
)
from ptref.limits import Limits

DEEPEST = 100
NAMED_LOSSES = 50  # Further losses are only counted.
_LONGEST_INTEGER = 255 * 8 - 1  # In bits.
_LEFT_OUT = object()
_UNCHANGED = frozenset({type(None), bool, float, str, bytes, complex})
_SHORT_ROW = 16
_MOST_EMPTY_LISTS = 1000


class Converter:
    def __init__(self, parts: list[Any], limits: Limits) -> None:
        """`parts` are the compound parts of the value to convert."""
        self.losses: list[Loss] = []
        # Each with its original, so that no other value comes to have that id.
        self._done: dict[int, tuple[Any, Any]] = {}
        self._detached: dict[AnyTensor, AnyTensor] = {}
        self._unfinished: set[int] = set()
        self._depth = 0
        self._untyped, self._overlapping = _needing_untyped_storage(parts), _overlapping(parts)
        self._costs = Costs(parts, limits)
        self._collector = WeightCollector(self._costs)
        self._is_state: dict[int, bool] = {}
        self._dtypes: set[str] = set()
        self._modules_by_note = defaultdict[str, list[KeyPath]](list)

    def convert(self, root: Any) -> Any:
        return None if (value := self._converted(root, None)) is _LEFT_OUT else value

    def notes(self) -> list[str]:
        """On what is no loss, such as all of a module but its weights."""
        lines = []
        for note, (first, *others) in self._modules_by_note.items():
            more = f" and {len(others):,} more" if others else ""
            lines.append(f"{_dotted(first)}{more}: {note}")
        held = (each for name, each in all_dtypes().items() if name in self._dtypes)
        newest = (each.name for each in held if each.feature == "tensors.dtype.newest")
        return lines + [f"PyTorch 2.13 has no {name}; it takes a later release" for name in newest]

    def _converted(self, value: Any, path: KeyPath) -> Any:
        if type(value) in _UNCHANGED or (type(value) is int and not _is_too_long(value)):
            return value
        if id(value) in self._done:
            return self._done[id(value)][0]
        if id(value) in self._unfinished:
            return self._lose(path, "a value within itself")
        if self._depth == DEEPEST:
            return self._lose(path, f"what is nested more than {DEEPEST} levels deep")
        if type(value) in (list, tuple) and _are_unchanged(value):
            if len(value) > _SHORT_ROW:  # So that it is gone through only once.
                self._done[id(value)] = (value, value)
            return value
        self._costs.spend_on_container()
        self._depth += 1
        self._unfinished.add(id(value))
        made = self._by_type(value, path)
        self._unfinished.remove(id(value))
        self._depth -= 1
        self._done[id(value)] = (made, value)
        return made

    def _by_type(self, value: Any, path: KeyPath) -> Any:
        match value:
            case dict():
                return self._dict(value, path)
            case list():
                made: list[Any] = []
                self._done[id(value)] = (made, value)  # It may hold itself.
                made += self._items(value, path)
                return made
            case tuple() if not isinstance(value, Size):
                return tuple(self._items(value, path))
            case set() | frozenset():
                return self._set(value, path)
            case AnyTensor():
                return self._tensor(value, path)
            case Module() | Object() | ScriptObject() | OpaqueObject():
                found = self._collector.weights_of(value)
                return self._weights(found, path) if found else self._data_of(value, path)
            case np.ndarray():
                return self._array(value, path)
        return self._leaf(value, path)

    def _leaf(self, value: Any, path: KeyPath) -> Any:
        """A value that holds no other."""
        match value:
            case Storage() if value.is_view and value.memory in self._overlapping:
                self._lose(path, "the sharing of a storage view", "it becomes a copy")
            case np.generic():
                return value.item()
            case np.dtype():
                return self._by_name(path, "a numpy dtype", str(value))
            case int() if _is_too_long(value):
                return self._lose(path, "an integer of more than 255 bytes")
            case Size() if any(map(_is_too_long, value)):
                return self._lose(path, "a size of more than 255 bytes")
            case Global() if not admits(str(value)) or _is_callable_only(value):
                return self._by_name(path, f"the global {value}", str(value))
            case Global():
                self._dtypes.add(value.name)
            case Device() if value.type not in DEVICES or not 0 <= (value.index or 0) < 128:
                return self._by_name(path, f"the device {value}", str(value))
            case Layout() if value.name not in LAYOUTS:
                return self._by_name(path, f"the layout {value.name}", f"torch.{value.name}")
            case ScriptEnum():
                self._lose(path, f"the class {value.class_name[:200]}", "it becomes its value")
                return self._converted(value.value, path)
        return value

    def _items(self, items: Iterable[Any], path: KeyPath) -> list[Any]:
        """None keeps the place of one that is left out, and so the names of the rest."""
        made = (self._converted(item, (index, path)) for index, item in enumerate(items))
        return [None if each is _LEFT_OUT else each for each in made]

    def _set(self, members: Collection[Any], path: KeyPath) -> set[Any]:
        keys = (self._key(each, path) for each in members)
        return {key for key in keys if key is not _LEFT_OUT}

    def _array(self, array: np.ndarray[Any, Any], path: KeyPath) -> Any:
        if array.dtype.kind not in "SU":
            return Tensor.from_numpy(array)
        empty_lists = 0 if array.size else math.prod(filter(None, array.shape))
        if empty_lists > _MOST_EMPTY_LISTS:
            return self._lose(path, "the shape of an empty array of text", "it becomes []", [])
        self._costs.spend(empty_lists * array.ndim)
        return array.tolist()

    def _dict(self, value: dict[Any, Any], path: KeyPath) -> dict[Any, Any]:
        kind = next((each for each in (OrderedDict, Counter) if isinstance(value, each)), dict)
        made: dict[Any, Any] = kind()
        if kind is not Counter:  # That is made by one call, so it cannot hold itself.
            self._done[id(value)] = (made, value)
        self._fill(made, value.items(), path)
        if kind is OrderedDict:
            self._fill(vars(made), vars(value).items(), path)
        return made

    def _fill(self, made: dict[Any, Any], pairs: Iterable[tuple[Any, Any]], path: KeyPath) -> None:
        for key, item in pairs:
            if (new_key := self._key(key, path)) is _LEFT_OUT:
                continue
            if new_key in made:
                self._lose((key, path), "an item whose key becomes equal to an earlier one")
            elif (new_item := self._converted(item, (key, path))) is not _LEFT_OUT:
                made[new_key] = new_item

    def _key(self, key: Any, path: KeyPath) -> Any:
        made = self._converted(key, (key, path))
        if type(made) is str or (type(key) is int and made is key) or self._costs.can_hash(made):
            return made
        return self._lose(path, f"a {type(key).__name__} as a key", "the item is left out")

    def _tensor(self, tensor: AnyTensor, path: KeyPath) -> Any:
        self._dtypes.add(getattr(tensor, "dtype", ""))
        if isinstance(tensor, JaggedTensor | NestedTensor):
            self._lose(path, "a nested tensor", "it becomes a list of tensors")
            if isinstance(tensor, NestedTensor) and tensor.has_attributes:
                self._lose(path, "the attributes of a nested tensor", "they are left out")
            return self._items(tensor.unbind(self._costs.limits), path)
        if isinstance(tensor, WrapperTensor):
            self._lose(path, f"the class {tensor.subclass}", "it becomes its attributes")
            return self._converted(tensor.attributes, path)
        if isinstance(tensor, SparseTensor) and sparse_order.irregularity(tensor):
            self._costs.spend_on_sorting(tensor)
            if (ordered := sparse_order.regular(tensor)) is None:
                what = "a compressed sparse tensor that has an index twice"
                self._lose(path, what, "it becomes a dict of its parts")
                return self._converted(_parts_of(tensor), path)
            tensor = ordered
        if tensor.subclass:
            self._lose(path, f"the class {tensor.subclass}", "it becomes a plain tensor")
        made = replace(tensor, subclass=None, attributes=self._attributes(tensor, path))
        if isinstance(made, Tensor) and made.storage.memory in self._untyped:
            made.storage = replace(made.storage, dtype=None)
        return made

    def _attributes(self, tensor: AnyTensor, path: KeyPath) -> Any:
        if not tensor.has_attributes:
            return None
        state = tensor.attributes
        if id(state) not in self._is_state:
            is_state = isinstance(state, dict) and all(map(_can_be_set, state))
            self._is_state[id(state)] = is_state
        if not self._is_state[id(state)] or id(state) in self._unfinished:
            return self._lose(path, "the state of a tensor", value=None)
        return None if (made := self._converted(state, path)) is _LEFT_OUT else made

    def _data_of(self, value: Module | Object | ScriptObject | OpaqueObject, path: KeyPath) -> Any:
        if isinstance(value, Object):
            return self._data_of_call(value, path)
        root = value.root if isinstance(value, Module) else value
        data = root.state if isinstance(root, OpaqueObject) else root.attributes
        instead = "its state" if isinstance(root, OpaqueObject) else "its attributes"
        if isinstance(value, Module) and (constants := dict([*value.steps()][1:])):
            data, instead = {"state": data, **constants}, "a dict of its state and constants"
        self._lose(path, f"the class {(root.class_name or '')[:200]}", f"it becomes {instead}")
        return self._converted(data, path)

    def _data_of_call(self, call: Object, path: KeyPath) -> Any:
        if (members := dill_calls.set_members(call)) is not None:
            self._costs.spend_on_members(members)
            return self._set(members, path)
        if (plain := dill_calls.plain_value(call, self._costs)) is not None:
            return self._converted(plain, path)
        if (found := objects.data_of(call, self._costs)) is None:
            return self._lose(path, objects.described(call))
        self._lose(path, objects.described(call), f"it becomes {found[1]}")
        return self._converted(found[0], path)

    def _weights(self, found: Weights, path: KeyPath) -> OrderedDict[str, Any]:
        for name, what, instead in found.losses:
            self._lose((name, path) if name else path, what, instead)
        made: OrderedDict[str, Any] = OrderedDict()
        entries = (*found.state, *found.strays)
        self._fill(made, ((name, self._detach(value)) for name, value in entries), path)
        vars(made)["_metadata"] = self._converted(OrderedDict(found.metadata), ("_metadata", path))
        for note in found.notes():
            self._modules_by_note[note].append(path)
        return made

    def _detach(self, entry: Any) -> Any:
        """As detach() gives it. The attributes of a wrapper are its data."""
        if type(entry) is Unpacked:
            return tuple(map(self._detach, entry))
        if not isinstance(entry, AnyTensor) or isinstance(entry, WrapperTensor):
            return entry
        if entry not in self._detached:
            made = replace(entry, requires_grad=False, is_parameter=False, attributes=None)
            self._detached[entry] = made
        return self._detached[entry]

    def _by_name(self, path: KeyPath, what: str, name: str) -> Any:
        return self._lose(path, what, "it becomes its name", name)

    def _lose(self, path: KeyPath, what: str, instead: str = "", value: Any = _LEFT_OUT) -> Any:
        place = _dotted(path) if len(self.losses) < NAMED_LOSSES else ""
        self.losses.append(Loss(place, brief(what), instead or "it is left out"))
        return value


def _is_too_long(number: int) -> bool:
    return max(number, ~number).bit_length() > _LONGEST_INTEGER


def _are_unchanged(items: Collection[Any]) -> bool:
    """A file can have millions of plain values, so their rows are neither walked nor copied."""
    kinds = set(map(type, items))
    if int not in kinds or not kinds - {int} <= _UNCHANGED:
        return kinds <= _UNCHANGED
    integers = items if len(kinds) == 1 else [each for each in items if type(each) is int]
    return not (_is_too_long(min(integers)) or _is_too_long(max(integers)))


def _can_be_set(name: Any) -> bool:
    return type(name) is str and name not in tensor_properties.ALL


def _parts_of(tensor: SparseTensor) -> dict[str, Any]:
    """As torch.sparse_compressed_tensor takes them."""
    indices = dict(zip(("compressed_indices", "plain_indices"), tensor.indices, strict=True))
    rest = {"values": tensor.values, "size": Size(tensor.shape), "layout": Layout(tensor.layout)}
    return indices | rest


def _is_callable_only(name: Global) -> bool:
    """ptref writes a rebuild function or an old class only in a call of its own."""
    return name.module != "torch" or not (name.name.islower() or name.name in ("Tensor", "Size"))


def _needing_untyped_storage(parts: list[Any]) -> set[Memory]:
    """PyTorch gives a typed storage one dtype, and whole elements. An untyped one can have any."""
    kinds: defaultdict[Memory, set[str]] = defaultdict(set)
    for part in parts:
        if isinstance(part, Tensor):
            is_ragged = part.storage.nbytes % all_dtypes()[part.dtype].size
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


def _dotted(path: KeyPath) -> str:
    keys = []
    for each in keys_of(path):
        key = each.name or each if isinstance(each, Object) else each
        is_short = isinstance(key, str) or (isinstance(key, int) and key.bit_length() < 100)
        keys.append(brief(str(key), 80) if is_short else f"<{type(key).__name__}>")
    return brief(".".join(keys)) if keys else "the root"
