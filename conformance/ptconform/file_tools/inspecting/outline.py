"""A value as a tree to look at. It reads no tensor data, and shows what is shared only once."""

from collections import OrderedDict
from collections.abc import Collection, Iterable
from itertools import chain
from json.encoder import encode_basestring_ascii
from typing import Any

import numpy as np

from ptconform.file_tools.inspecting.abridging import Abridger, Item, LineBudget, Shown
from ptconform.quoting import brief
from ptconform.values.parts import PLAIN
from ptref import (
    AnyTensor,
    JaggedTensor,
    Layout,
    Memory,
    Module,
    NestedTensor,
    Object,
    OpaqueObject,
    QuantizedTensor,
    ScriptEnum,
    ScriptObject,
    Size,
    SparseTensor,
    Storage,
    Tensor,
)
from ptref.limits import Limits
from ptref.values.views import contiguous_strides
from ptref.values.walk import Holder

_DEEPEST = 100
LONGEST_TEXT = 200

Node = dict[str, Any]
Items = Iterable[Item]

_LARGEST_SHOWN_BITS = 600
_MOST_DIMENSIONS = 100
_USUAL_DIMENSIONS, _DIMENSION_WIDTH = 5, 20
_NODE_MEMORY, _COPIES_OF_TEXT = 512, 4
_CALL_PARTS = ("args", "kwargs", "items", "pairs")
_TEXTS = ("value", "class", "device", "storage")
_TENSOR_PARTS: dict[type, tuple[str, ...]] = {
    SparseTensor: ("indices", "values"),
    QuantizedTensor: ("scale", "zero_point", "axis"),
    NestedTensor: ("buffer", "sizes"),
    JaggedTensor: ("values", "offsets", "lengths"),
}


def footprint(text: str, shape: tuple[int, ...] | None) -> int:
    """About how many bytes of memory it takes to show an entry."""
    dimensions = max(0, len(shape or ()) - _USUAL_DIMENSIONS)
    width = len(encode_basestring_ascii(text)) + _DIMENSION_WIDTH * dimensions
    return _NODE_MEMORY + _COPIES_OF_TEXT * width


class Outliner:
    """Given the ids of all that leads to a tensor, it abridges the rest."""

    def __init__(
        self, storage_names: dict[Memory, str], limits: Limits, leading: Collection[int] | None
    ) -> None:
        self._limits = limits
        self._storage_names = storage_names
        self._abridger = None if leading is None else Abridger(leading, _items)
        # Each container with its node; the value is kept so that no other comes to have its id.
        self._seen: dict[int, tuple[Any, Node]] = {}
        self._shared = 0

    def node(self, value: Any, depth: int = 0, lines: LineBudget = None) -> Node:
        if id(value) in self._seen:
            first = self._seen[id(value)][1]
            if "id" not in first:
                first["id"] = self._shared = self._shared + 1
            return {"type": first["type"], "same_as": first["id"]}
        node = self._without_items(value)
        if count := _count(value):
            self._seen[id(value)] = (value, node)
            for item, its_lines in self._shown(value, lines, depth) if depth < _DEEPEST else ():
                if self._limits.left("memory") <= 0:
                    break
                node.setdefault("items", []).append(self._item(item, depth + 1, its_lines))
            if left_out := count - len(node.get("items", ())):
                node["left_out"] = left_out
        return node

    def _shown(self, value: Any, lines: LineBudget, depth: int) -> Iterable[Shown]:
        if self._abridger:
            return self._abridger.shown(value, lines, depth)
        return ((item, None) for item in _items(value))

    def _item(self, item: Item, depth: int, lines: LineBudget) -> Node:
        node = self.node(item[1], depth, lines)
        node["key"] = _text(item[0])  # In place, since the node may yet get an id.
        # A byte of a pickle can repeat a long text, or a tensor of many dimensions.
        text = " " * depth + node["key"] + "".join(str(node.get(part, "")) for part in _TEXTS)
        self._limits.spent["memory"] += footprint(text, node.get("shape"))
        return node

    def _without_items(self, value: Any) -> Node:
        kind = type(value).__name__.removeprefix("Script").lower()
        if type(value) in PLAIN:
            return {"type": "none" if value is None else kind, "value": _json_value(value)}
        match value:
            case AnyTensor():
                return self._tensor(value)
            case Storage():
                return {"type": "storage", "dtype": value.dtype, **self._place(value)}
            case np.ndarray():
                return {"type": "ndarray", "dtype": value.dtype.name, "shape": value.shape}
            case Size():
                return {"type": "size", "value": _text(value)}
            case dict() | list() | tuple() | set() | frozenset():
                return {"type": kind}
            case Module():
                return self._without_items(value.root)
            case ScriptObject():
                kind = "module" if value.is_module else "instance"
                return {"type": kind, "class": brief(value.class_name or "", LONGEST_TEXT)}
            case OpaqueObject():
                return {"type": "opaque", "class": brief(value.class_name, LONGEST_TEXT)}
            case Object():
                return {"type": "object", "class": brief(value.name, LONGEST_TEXT)}
        return {"type": kind, "value": _json_value(value)}

    def _tensor(self, tensor: AnyTensor) -> Node:
        shape = getattr(tensor, "shape", None)
        node: Node = {
            "type": "tensor",
            "kind": type(tensor).__name__.removesuffix("Tensor").lower() or "dense",
            "dtype": getattr(tensor, "dtype", None),
            "shape": shape and shape[:_MOST_DIMENSIONS],
        }
        if isinstance(tensor, Tensor | QuantizedTensor):
            node |= self._place(tensor.storage)
            if tensor.offset or tensor.stride != contiguous_strides(tensor.shape):
                node |= {"offset": tensor.offset, "stride": tensor.stride[:_MOST_DIMENSIONS]}
        optional = {
            "layout": getattr(tensor, "layout", None),
            "class": tensor.subclass and brief(str(tensor.subclass), LONGEST_TEXT),
            "parameter": tensor.is_parameter,
            "requires_grad": tensor.requires_grad,
            "conj": getattr(tensor, "conj", False),
            "neg": getattr(tensor, "neg", False),
        }
        return node | {key: each for key, each in optional.items() if each}

    def _place(self, storage: Storage) -> Node:
        name = self._storage_names.get(storage.memory)
        return {"device": brief(storage.device, LONGEST_TEXT), "storage": name}


def _items(value: Any) -> Items:
    """One by one, since there can be millions."""
    if type(value) in PLAIN:
        return ()
    match value:
        case AnyTensor():
            names = (*["attributes"] * value.has_attributes, *_TENSOR_PARTS.get(type(value), ()))
            return [(name, part) for name in names if (part := getattr(value, name)) is not None]
        case OrderedDict():
            return chain(value.items(), ((f".{_text(k)}", v) for k, v in vars(value).items()))
        case dict():
            return value.items()
        case list() | tuple() | set() | frozenset() if not isinstance(value, Size):
            return enumerate(value)
        case Module():
            constants = [("CONSTANTS", value.constants)] if value.constants else []
            return chain(_items(value.root), constants)
        case ScriptObject():
            return value.attributes.items()
        case OpaqueObject():
            return [("state", value.state)]
        case Object():
            return _within_call(value)
    return ()


def _count(value: Any) -> int:
    return len(value) if type(value) in (list, tuple, dict) else sum(1 for _ in _items(value))


def _within_call(call: Object) -> Items:
    """Each part stays one item, since many objects can share it."""
    held = {name: part for name in _CALL_PARTS if (part := getattr(call, name))}
    callee = {"callable": call.callable} if isinstance(call.callable, Object) else {}
    return (callee | held | ({} if call.state is None else {"state": call.state})).items()


def _json_value(value: Any) -> Any:
    """As JSON has it, where JavaScript would read that exactly; otherwise as text."""
    is_exact = type(value) is int and abs(value) < 1 << 53
    is_finite = type(value) is float and np.isfinite(value)
    return value if is_exact or is_finite or isinstance(value, bool | None) else _text(value)


def _text(value: Any, depth: int = 2) -> str:
    """Short, and quickly made, whatever the value."""
    match value:
        case str():
            return brief(value, LONGEST_TEXT)
        case bytes() | bytearray():
            return brief(repr(bytes(value[:LONGEST_TEXT])), LONGEST_TEXT)
        case int() if value.bit_length() > _LARGEST_SHOWN_BITS:
            return f"<{value.bit_length()} bits>"
        case tuple() if depth:
            items = [_text(each, depth - 1) for each in value[:8]] + ["..."] * (len(value) > 8)
            return f"({', '.join(items)})"
        case ScriptEnum():
            return f"{_text(value.class_name)}({_text(value.value)})"
        case Layout():
            return _text(value.name)
        case tuple() | frozenset() | Object() | AnyTensor() | Storage() | Holder():
            return f"<{type(value).__name__}>"
    return brief(str(value), LONGEST_TEXT)
