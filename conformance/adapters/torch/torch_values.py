"""From the graph of a write request to a value for torch.save."""

from __future__ import annotations

import struct
import sys
from collections import OrderedDict
from typing import Any, Iterable

import torch
from torch_graphs import MAPPINGS, SEQUENCES
from torch_replies import UnsupportedError

KINDS: dict[str, Any] = {name: kind for kind, name in (*SEQUENCES.items(), *MAPPINGS.items())}


def named(name: str) -> Any:
    if not hasattr(torch, name.rpartition(".")[2]):
        raise UnsupportedError(f"torch {torch.__version__} has no {name}")
    return getattr(torch, name.rpartition(".")[2])


def number(bits: str) -> Any:
    return struct.unpack(">d", bytes.fromhex(bits))[0]


def untyped(data: bytes) -> Any:
    if not hasattr(torch.Tensor, "untyped_storage"):
        raise UnsupportedError(f"torch {torch.__version__} has no untyped storages")
    if not data:  # frombuffer refuses it.
        return torch.UntypedStorage()
    return torch.frombuffer(data, dtype=torch.uint8).clone().untyped_storage()


class Valuer:
    def __init__(self, storages: Iterable[bytes]) -> None:
        self._storages = [untyped(data) for data in storages]
        self._by_id: dict[int, Any] = {}

    def value(self, node: dict[str, Any]) -> Any:
        if node["type"] == "ref":
            return self._by_id[node["id"]]
        value = self._by_id[node.get("id", -1)] = self._made(node)
        if isinstance(value, list):
            value += map(self.value, node["items"])
        elif isinstance(value, dict):
            for key, item in node["pairs"]:
                value[self.value(key)] = self.value(item)
        if isinstance(value, (OrderedDict, torch.Tensor)) and "attributes" in node:
            vars(value).update(self.value(node["attributes"]))
        return value

    def _made(self, node: dict[str, Any]) -> Any:
        kind = node["type"]
        if kind in KINDS:
            is_filled_later = kind == "list" or "pairs" in node
            return KINDS[kind](() if is_filled_later else [self.value(n) for n in node["items"]])
        makers = {
            "none": lambda: None,
            "bool": lambda: node["value"],
            "int": lambda: int(node["value"]),
            "float": lambda: number(node["bits"]),
            "complex": lambda: complex(number(node["real"]), number(node["imag"])),
            "str": lambda: sys.intern(node["value"]),
            "bytes": lambda: bytes.fromhex(node["hex"]),
            "bytearray": lambda: bytearray.fromhex(node["hex"]),
            "global": lambda: named(node["value"]),
            "layout": lambda: named(node["value"]),
            "device": lambda: torch.device(node["value"]),
            "storage": lambda: self._dense(node).storage(),
        }
        if kind in makers:
            return makers[kind]()  # type: ignore[no-untyped-call]
        tensor, grad = self._tensor(node), node.get("requires_grad", False)
        return (
            torch.nn.Parameter(tensor, grad)
            if node.get("parameter")
            else tensor.requires_grad_(grad)
        )

    def _dense(self, node: dict[str, Any], dtype: str | None = None) -> Any:
        if "storage" in node:
            storage = self._storages[node["storage"]]
        else:
            storage = untyped(bytes.fromhex(node["hex"]))
        tensor = torch.empty(0, dtype=named(dtype or node["dtype"]))
        if "stride" in node:
            return tensor.set_(storage, node["offset"], node["shape"], node["stride"])
        return tensor.set_(storage).reshape(node.get("shape", [-1]))

    def _tensor(self, node: dict[str, Any]) -> Any:
        if node["type"] == "tensor":
            return self._dense(node)
        if node["type"] == "meta":
            return torch.empty(node["shape"], dtype=named(node["dtype"]), device="meta")
        if node["type"] == "sparse":
            parts = [self._dense(part) for part in (*node["indices"], node["values"])]
            return named(f"{node['layout']}_tensor")(*parts, node["shape"])
        if node["type"] != "quantized":
            raise UnsupportedError(f"no node {node['type']}")
        integers = self._dense(node, node["dtype"][1:])
        scaling = (self.value(node["scale"]), self.value(node["zero_point"]))
        if "axis" in node:
            return torch._make_per_channel_quantized_tensor(integers, *scaling, node["axis"])
        return torch._make_per_tensor_quantized_tensor(integers, *scaling)
