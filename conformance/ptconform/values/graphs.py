"""From a value to its graph, as spec/protocol.md gives the nodes."""

import struct
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ptconform.values.model import Written
from ptref import (
    AnyTensor,
    Device,
    Global,
    JaggedTensor,
    Layout,
    Memory,
    NestedTensor,
    Object,
    OpaqueObject,
    QuantizedTensor,
    ScriptDict,
    ScriptEnum,
    ScriptList,
    ScriptObject,
    Size,
    SparseTensor,
    Storage,
    Tensor,
    WrapperTensor,
)
from ptref.values import dtypes

Node = dict[str, Any]
Elements = Callable[[Tensor | QuantizedTensor | Storage], bytes]

SEQUENCES: dict[type, str] = {
    kind: kind.__name__.lower() for kind in (list, tuple, Size, set, frozenset)
}
MAPPINGS: dict[type, str] = {dict: "dict", OrderedDict: "ordered_dict", Counter: "counter"}
_WITH_IDENTITY = (
    list,
    dict,
    set,
    bytearray,
    AnyTensor,
    Object,
    ScriptObject,
    OpaqueObject,
    np.ndarray,
)


def bits(number: float) -> str:
    return struct.pack(">d", number).hex()


def as_read(value: Any) -> bytes:
    """The elements as ptref reads them."""
    array = value if isinstance(value, np.ndarray | np.generic) else value.numpy()
    return bytes((array if np.little_endian else array.byteswap()).tobytes())


class Grapher:
    """A value that is met again becomes a reference, and its first node then gets an id."""

    def __init__(self, elements: Elements, *, copies: bool = False, flags: bool = False) -> None:
        """With `copies`, it makes no reference. With `flags`, it states conj and neg."""
        self._copies, self._flags = copies, flags
        self.memories: dict[Memory, int] = {}
        self._elements = elements
        self._seen: dict[int, tuple[int, Node, Any]] = {}

    def node(self, value: Any) -> Node:
        if type(value) in (str, int):  # Most parts of a long value.
            return {"type": type(value).__name__, "value": str(value)}
        while isinstance(value, Written):
            value = value.value
        if id(value) in self._seen:
            number, first, _ = self._seen[id(value)]
            first["id"] = number
            return {"type": "ref", "id": number}
        node: Node = {}
        if isinstance(value, _WITH_IDENTITY) and not self._copies:
            self._seen[id(value)] = (len(self._seen), node, value)
        node |= self._fields(value)
        return node

    def _nodes(self, values: Iterable[Any]) -> list[Node]:
        return [self.node(value) for value in values]

    def _pairs(self, mapping: dict[Any, Any]) -> list[list[Node]]:
        return [self._nodes(pair) for pair in mapping.items()]

    def _fields(self, value: Any) -> Node:
        match value:
            case np.ndarray() | np.generic():
                data = np.asarray(value, value.dtype.newbyteorder("<")).tobytes()
                return self._with_data("array", value.dtype.name, value.shape, data)
            case None:
                return {"type": "none"}
            case bool():
                return {"type": "bool", "value": value}
            case int():
                return {"type": "int", "value": str(value)}
            case float():
                return {"type": "float", "bits": bits(value)}
            case complex():
                return {"type": "complex", "real": bits(value.real), "imag": bits(value.imag)}
            case bytes() | bytearray():
                return {"type": type(value).__name__, "hex": value.hex()}
            case str() | Global() | Device():
                return {"type": type(value).__name__.lower(), "value": str(value)}
            case Layout():
                return {"type": "layout", "value": f"torch.{value.name}"}
            case ScriptList():
                return {"type": "list", "tag": value.type, "items": self._nodes(value)}
            case ScriptDict():
                return {"type": "dict", "tag": value.type, "pairs": self._pairs(value)}
            case ScriptObject():
                return self._instance(value)
            case OpaqueObject():
                return {
                    "type": "opaque",
                    "class": value.class_name,
                    "state": self.node(value.state),
                }
            case ScriptEnum():
                return {"type": "enum", "class": value.class_name, "state": self.node(value.value)}
            case dict():
                attributes = getattr(value, "__dict__", None)
                node = {"type": MAPPINGS[type(value)], "pairs": self._pairs(value)}
                return node | ({"attributes": self.node(attributes)} if attributes else {})
            case Object():
                return self._object(value)
            case Storage():
                dtype, digits = value.element.name, self._elements(value).hex()
                return {"type": "storage", "dtype": dtype, "hex": digits} | self._place(
                    value, 0, dtype
                )
            case AnyTensor():
                return self._tensor(value) | self._traits(value)
        return {"type": SEQUENCES[type(value)], "items": self._nodes(value)}

    def _object(self, value: Object) -> Node:
        node = {
            "type": "object",
            "class": value.name,
            "args": self._nodes(value.args),
            "items": self._nodes(value.items),
            "pairs": self._pairs(value.pairs),
            "state": None if value.state is None else self.node(value.state),
        }
        return {key: field for key, field in node.items() if field}

    def _instance(self, value: ScriptObject) -> Node:
        node: Node = {"type": "module" if value.is_module else "instance"}
        node |= {"class": value.class_name} if value.class_name else {}
        if value.is_module:
            node |= {"parameters": list(value.parameters), "buffers": list(value.buffers)}
        return node | {"pairs": self._pairs(value.attributes)}

    def _place(self, storage: Storage, offset: int, dtype: str) -> Node:
        size = dtypes.BY_NAME[dtype].size
        number = self.memories.setdefault(storage.memory, len(self.memories))
        device = {} if storage.device == "cpu" else {"device": storage.device}
        return {"storage": number, "offset": storage.start // size + offset, **device}

    def _part(self, value: Any) -> Node:
        """A tensor within another kind, of which only the elements matter."""
        if not isinstance(value, Tensor):
            return self.node(value)
        return self._with_data("tensor", value.dtype, value.shape, self._elements(value))

    def _tensor(self, tensor: Any) -> Node:
        if isinstance(tensor, NestedTensor | JaggedTensor):
            return {"type": "nested", "items": [self._part(part) for part in tensor.unbind()]}
        head = {"dtype": tensor.dtype, "shape": list(tensor.shape)}
        match tensor:
            case Tensor():
                place = self._place(tensor.storage, tensor.offset, tensor.dtype)
                place |= {f: True for f in ("conj", "neg") if self._flags and getattr(tensor, f)}
                return self._part(tensor) | place | {"stride": list(tensor.stride)}
            case QuantizedTensor():
                data = self._elements(tensor)
                node = self._with_data("quantized", tensor.dtype, tensor.shape, data)
                node |= {
                    name: self._part(getattr(tensor, name)) for name in ("scale", "zero_point")
                }
                return node | ({} if tensor.axis is None else {"axis": tensor.axis})
            case SparseTensor():
                indices = [self._part(each) for each in tensor.indices]
                parts = {"indices": indices, "values": self._part(tensor.values)}
                return {"type": "sparse", "layout": f"torch.{tensor.layout}", **head, **parts}
        return {"type": "wrapper" if isinstance(tensor, WrapperTensor) else "meta", **head}

    def _traits(self, tensor: AnyTensor) -> Node:
        # Its class and state are PyTorch's own affair.
        is_jagged = isinstance(tensor, JaggedTensor)
        traits = {
            "requires_grad": tensor.requires_grad,
            "parameter": tensor.is_parameter,
            "class": isinstance(tensor.subclass, Global) and not is_jagged and str(tensor.subclass),
            "attributes": tensor.has_attributes and not is_jagged and self.node(tensor.attributes),
        }
        return {key: trait for key, trait in traits.items() if trait}

    def _with_data(self, kind: str, dtype: str, shape: Iterable[int], data: bytes) -> Node:
        return {"type": kind, "dtype": dtype, "shape": list(shape), "hex": data.hex()}


class UnsentGrapher(Grapher):
    """For a graph that is only compared: a tensor's `hex` holds the bytes themselves."""

    def _with_data(self, kind: str, dtype: str, shape: Iterable[int], data: bytes) -> Node:
        return {"type": kind, "dtype": dtype, "shape": list(shape), "hex": data}
