"""The tensors that a module holds outside its state dict, each under its attribute path.

A path has only real steps: attributes, keys and indices. What holds a tensor in any other way, such
as among the arguments of a call, is kept whole under its own path.
"""

import re
from collections import OrderedDict, deque
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ptconform.file_tools.converting import objects
from ptconform.file_tools.converting.costs import Costs
from ptconform.file_tools.converting.layers import Layer, Layers
from ptconform.file_tools.converting.losses import KeyPath, Loss, keys_of
from ptconform.values.parts import children
from ptref import AnyTensor, Global, Object, OpaqueObject, ScriptObject, Tensor, WrapperTensor

Step = tuple[Any, Any]  # A name or an index, and what it leads to.

_SAME, _NAMELESS = object(), object()  # In place of a name: no step at all, and one that has none.
_LEAF_TYPES = frozenset({str, int, float, bool, type(None), Global})
_SHORT = 16
_OF_BUFFERS = ("_is_buffer", "persistent", "_is_param")  # PyTorch sets these on tensors.
_IN_BYTES = "bytes that hold an archive, which may have weights"
_ARCHIVE = re.compile(
    rb"""PK\x03\x04 | \x80[\x02-\x05](\x95.{8})?\x8a\x0al\xfc\x9cF  # ZIP, and a legacy stream.
    | .{4}PTMF | \x93NUMPY | .{4}\0{4}\{"                         # Flatbuffer, numpy, safetensors.
    | \x1f\x8b\x08 | BZh[1-9]1AY | \xfd7zXZ | \x28\xb5\x2f\xfd    # Any of them, compressed.
    | \x80[\x02-\x05].*?torch\._utils                             # A pickle that has tensors.
    """,
    re.DOTALL | re.VERBOSE,
)


class Steps:
    """The steps out of a value, without those that cannot lead to a tensor."""

    def __init__(self, costs: Costs) -> None:
        self._costs = costs
        # Each with the value, to keep its id.
        self._of_long_containers: dict[int, tuple[list[Step], Any]] = {}
        self._archives: dict[int, bool] = {}

    def out_of(self, value: Any) -> list[Step]:
        known = self._of_long_containers.get(id(value))
        steps = known[0] if known else self._find(value)
        if isinstance(value, dict | list | tuple | set | frozenset) and len(value) > _SHORT:
            self._of_long_containers[id(value)] = (steps, value)
        self._costs.spend(1 + len(steps))
        return steps

    def is_archive(self, value: Any) -> bool:
        is_array = isinstance(value, np.ndarray) and value.dtype == np.uint8
        if not ((is_array and value.flags.c_contiguous) or isinstance(value, bytes | bytearray)):
            return False
        if id(value) not in self._archives:
            self._archives[id(value)] = bool(_ARCHIVE.match(value))
        return self._archives[id(value)]

    def _find(self, value: Any) -> list[Step]:
        steps: Iterable[Step] = ()
        match value:
            case dict():
                steps = [step for step in value.items() if self._may_hold_tensors(step[1])]
                keys = [key for key in value if self._may_hold_tensors(key)]
                if keys or not all(_is_name(key) for key, _ in steps):
                    steps = [(_NAMELESS, each) for each in (*keys, *(item for _, item in steps))]
                steps += [(_SAME, vars(value))] if isinstance(value, OrderedDict) else []
            case list() | tuple() if not _LEAF_TYPES.issuperset(map(type, value)):
                steps = enumerate(value)
            case Object():
                steps = self._of_object(value)
            case ScriptObject():
                steps = [(_SAME, value.attributes)]
            case AnyTensor():
                is_named = isinstance(value.attributes, dict)
                steps = [(_SAME if is_named else _NAMELESS, value.attributes)]
            case set() | frozenset() | OpaqueObject():
                steps = ((_NAMELESS, each) for each in children(value))
        return [step for step in steps if self._may_hold_tensors(step[1])]

    def _of_object(self, call: Object) -> list[Step]:
        if (named := objects.builtin_attributes(call)) is not None:
            return list(named.items())
        state = objects.attributes_of(call.state, self._costs)
        # A named tuple is made of its items.
        is_tuple = call.new and call.state is None
        return [
            (_NAMELESS, call.state) if state is None else (_SAME, state),
            (_SAME, call.items),
            (_SAME, call.pairs),
            (_SAME if is_tuple else _NAMELESS, call.args),
            (_NAMELESS, call.kwargs),
        ]

    def _may_hold_tensors(self, value: Any) -> bool:
        if type(value) in (list, tuple, set, dict) and len(value) <= _SHORT:
            held = [*value, *value.values()] if type(value) is dict else value
            return not _LEAF_TYPES.issuperset(map(type, held))
        return self.is_archive(value) if type(value) is bytes else type(value) not in _LEAF_TYPES


class TensorSearch:
    """Through one module. Each container is entered once, by the shortest path to it."""

    def __init__(self, layers: Layers, steps: Steps) -> None:
        self.losses: list[Loss] = []
        self.left: dict[str, None] = {}  # The names of attributes that are not carried over.
        self._layers, self._steps, self._costs = layers, steps, layers.costs
        self._waiting: deque[tuple[KeyPath, Any, bool]] = deque()  # And whether it is an attribute.
        self._nameless: list[tuple[KeyPath, Any, Any]] = []  # A holder, and what is within it.
        self._entered: dict[int, Any] = {}
        self._placed: set[Hashable] = set()
        self._found: list[tuple[str, Any]] = []

    def look_beside_the_state(self, name: str, module: Any, layer: Layer) -> None:
        if id(module) not in self._entered:
            self._entered[id(module)] = module
            self._costs.spend(len(layer.transient))
            self._placed.update(map(_identity, layer.transient.values()))
            self._add_layer(_start(name), module, layer)
            for key, tensor in layer.own.items():
                if isinstance(tensor, AnyTensor):
                    self._add_attributes_of((key, _start(name)), tensor)

    def look_into(self, name: str, value: Any) -> None:
        self._waiting.append((_start(name), value, False))

    def keep_whole(self, name: str, value: Any) -> None:
        """If it holds a tensor."""
        self._nameless.append((_start(name), value, value))

    def run(self, state: list[Any]) -> list[tuple[str, Any]]:
        for entry in state:
            self._place(entry)
        in_state = set(self._placed)
        while self._waiting:
            self._take(*self._waiting.popleft(), in_state)
        kept = set()
        for path, holder, within in self._nameless:
            if self._place_within(path, within) and id(holder) not in kept:
                kept.add(id(holder))
                if self._layers.of(holder):
                    self._lose(path, "tensors among the arguments of its class")
                else:
                    self._found.append((self._dotted(path), holder))
        return self._found

    def _take(self, path: KeyPath, value: Any, is_attribute: bool, in_state: set[Hashable]) -> None:
        # An LSTM, for one, has a list of its own parameters.
        if isinstance(value, AnyTensor) and _identity(value) not in in_state:
            self._found.append((self._dotted(path), value))
            self._place(value)
            self._add_attributes_of(path, value)
            return
        if is_attribute and path:
            self.left[path[0]] = None
        if isinstance(value, AnyTensor) or type(value) in _LEAF_TYPES or id(value) in self._entered:
            return
        self._entered[id(value)] = value
        if self._steps.is_archive(value):
            self._lose(path, _IN_BYTES)
        elif layer := self._layers.of(value):  # One that is nobody's child, as in a plain list.
            for held in (layer.own, layer.unscripted, layer.transient, layer.children):
                self._add(path, held, are_attributes=False)
            self._add_layer(path, value, layer)
        else:
            self._add_steps(path, value, self._steps.out_of(value))

    def _add_layer(self, path: KeyPath, module: Any, layer: Layer) -> None:
        self._add(path, layer.attributes, are_attributes=True)
        if layer.arguments:
            self._nameless.append((path, module, layer.arguments))
        if isinstance(module, Object):  # Its class may derive from list or dict as well.
            held = (module.items, module.pairs)
            self._add_steps(path, module, [(_SAME, each) for each in held if each])

    def _add_attributes_of(self, path: KeyPath, tensor: AnyTensor) -> None:
        """Those of a wrapper are its data, and go with it."""
        if tensor.has_attributes and not isinstance(tensor, WrapperTensor):
            held = objects.attributes_of(tensor.attributes, self._costs) or {}
            self._costs.spend(len(held))
            own = {k: v for k, v in held.items() if type(k) is str and k not in _OF_BUFFERS}
            if id(tensor) not in self._entered:
                self._entered[id(tensor)] = tensor
                self._add(path, own, are_attributes=True)

    def _add(self, path: KeyPath, named: dict[str, Any], *, are_attributes: bool) -> None:
        self._costs.spend(len(named))
        self._waiting += (((name, path), value, are_attributes) for name, value in named.items())

    def _add_steps(self, path: KeyPath, holder: Any, steps: list[Step]) -> None:
        for key, value in steps:
            if key is _NAMELESS:
                self._nameless.append((path, holder, value))
            elif isinstance(value, AnyTensor) or id(value) not in self._entered:
                self._waiting.append((path if key is _SAME else (key, path), value, False))

    def _place(self, entry: Any) -> None:
        if isinstance(entry, AnyTensor) and not isinstance(entry, WrapperTensor):
            self._placed.add(_identity(entry))
        else:
            self._place_within(None, entry)

    def _place_within(self, path: KeyPath, value: Any) -> bool:
        """Gives a place to every tensor that it holds, and says whether any had none."""
        before, waiting = len(self._placed), [value]
        while waiting:
            if type(part := waiting.pop()) in _LEAF_TYPES or id(part) in self._entered:
                continue
            self._entered[id(part)] = part
            if isinstance(part, AnyTensor):
                self._placed.add(_identity(part))
            elif self._steps.is_archive(part):
                self._lose(path, _IN_BYTES)
            waiting += (each for _, each in self._steps.out_of(part))
        return len(self._placed) > before

    def _lose(self, path: KeyPath, what: str) -> None:
        self.losses.append(Loss(self._dotted(path), what, "they are left out"))

    def _dotted(self, path: KeyPath) -> str:
        names = [str(name) for name in keys_of(path)]
        self._costs.spend(len(names))
        self._costs.spend_on_name(sum(map(len, names)))
        return ".".join(names)


def _start(name: str) -> KeyPath:
    return (name, None) if name else None


def _is_name(key: Any) -> bool:
    return isinstance(key, str) or (type(key) is int and key.bit_length() < 64)


def _identity(tensor: Any) -> Hashable:
    if not isinstance(tensor, Tensor):
        return id(tensor)
    view = (tensor.offset, tensor.shape, tensor.stride, tensor.conj, tensor.neg)
    return tensor.storage.memory, tensor.dtype, view
