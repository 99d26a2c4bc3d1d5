"""From the graph of a write request to a value that ptref saves."""

import struct
import sys
from collections import OrderedDict
from typing import Any

import numpy as np

from ptconform.values.graphs import MAPPINGS, SEQUENCES, Node
from ptref import (
    AnyTensor,
    Device,
    Global,
    Layout,
    Memory,
    MetaTensor,
    QuantizedTensor,
    ScriptDict,
    ScriptList,
    ScriptObject,
    SparseTensor,
    Storage,
    Tensor,
)
from ptref.values import dtypes, views

_KINDS: dict[str, Any] = {name: kind for kind, name in (*SEQUENCES.items(), *MAPPINGS.items())}


def _number(bits: str) -> float:
    return float(struct.unpack(">d", bytes.fromhex(bits))[0])


def _memory(digits: str) -> Memory:
    return Memory.holding(np.frombuffer(bytes.fromhex(digits), np.uint8))


class Valuer:
    def __init__(self, storages: list[str]) -> None:
        self._memories = [_memory(digits) for digits in storages]
        self._by_id: dict[int, Any] = {}

    def value(self, node: Node) -> Any:
        if node["type"] == "ref":
            return self._by_id[node["id"]]
        value = self._by_id[node.get("id", -1)] = self._made(node)
        # Only now, since a list or a dict may hold itself.
        if isinstance(value, list):
            value += map(self.value, node["items"])
        elif isinstance(value, dict):
            for key, item in node["pairs"]:
                value[self.value(key)] = self.value(item)
        elif isinstance(value, ScriptObject):
            value.attributes = {key["value"]: self.value(item) for key, item in node["pairs"]}
        if isinstance(value, OrderedDict) and "attributes" in node:
            vars(value).update(self.value(node["attributes"]))
        elif isinstance(value, AnyTensor):
            value.requires_grad = node.get("requires_grad", False)
            value.is_parameter = node.get("parameter", False)
            value.attributes = self.value(node["attributes"]) if "attributes" in node else None
        return value

    def _made(self, node: Node) -> Any:
        match node["type"]:
            case "none" | "bool":
                return node.get("value")
            case "int":
                return int(node["value"])
            case "float":
                return _number(node["bits"])
            case "complex":
                return complex(_number(node["real"]), _number(node["imag"]))
            case "str":
                return sys.intern(node["value"])
            case "bytes" | "bytearray" as kind:
                return (bytes if kind == "bytes" else bytearray).fromhex(node["hex"])
            case "global" | "device" as kind:
                return (Global if kind == "global" else Device).parse(node["value"])
            case "layout":
                return Layout(node["value"].removeprefix("torch."))
            case "list" | "dict" as kind if "tag" in node:
                return (ScriptList if kind == "list" else ScriptDict)((), node["tag"])
            case "module":
                return ScriptObject({}, tuple(node["parameters"]), tuple(node["buffers"]))
            case "list" | "dict" | "ordered_dict" | "counter" as kind:
                return _KINDS[kind]()
            case "tuple" | "size" | "set" | "frozenset" as kind:
                return _KINDS[kind](map(self.value, node["items"]))
            case "storage":
                return self._storage(node)
        return self._tensor(node)

    def _storage(self, node: Node) -> Storage:
        memory = self._memories[node["storage"]] if "storage" in node else _memory(node["hex"])
        return Storage(memory, dtypes.BY_NAME[node["dtype"]].storage and node["dtype"], memory.size)

    def _tensor(self, node: Node) -> AnyTensor:
        dtype, shape = node["dtype"], tuple(node["shape"])
        stride = tuple(node.get("stride", views.contiguous_strides(shape)))
        if node["type"] == "meta":
            return MetaTensor(dtype, shape, stride)
        if node["type"] == "sparse":
            indices, layout = (
                map(self.value, node["indices"]),
                node["layout"].removeprefix("torch."),
            )
            return SparseTensor(layout, shape, tuple(indices), self.value(node["values"]), False)
        view = (self._storage(node), dtype, node.get("offset", 0), shape, stride)
        if node["type"] == "quantized":
            if dtypes.BY_NAME[dtype].per_byte > 1:
                raise ValueError("no request has a packed tensor")
            scaling = (self.value(node["scale"]), self.value(node["zero_point"]), node.get("axis"))
            return QuantizedTensor(*view, *scaling)
        return Tensor(*view, node.get("conj", False), node.get("neg", False))
