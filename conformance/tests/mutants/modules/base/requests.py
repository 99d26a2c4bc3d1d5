"""The graphs of a write request, to values (spec/protocol-modules.md)."""

import struct

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import Memory, Named, Special, Storage, Tensor, tensor_of
from mutants.modules.base.model import Instance, tagged


def double(bits):
    return struct.unpack(">d", bytes.fromhex(bits))[0]


def dense(node):
    return tensor_of(bytes.fromhex(node["hex"]), DTYPES[node["dtype"]], node["shape"])


class Requests:
    def take_storages(self, storages):
        self.given = [Memory(len(data)).fill(data) for data in map(bytes.fromhex, storages)]
        self.by_id = {}

    def value_of(self, node):
        if node["type"] == "ref":
            return self.by_id[node["id"]]
        self.by_id[node.get("id")] = made = self.new_value(node)
        return made

    def pairs_of(self, node):
        return {self.value_of(key): self.value_of(value) for key, value in node["pairs"]}

    def new_value(self, node):
        match node["type"]:
            case "none" | "bool" | "str":
                return node.get("value")
            case "int":
                return int(node["value"])
            case "float":
                return double(node["bits"])
            case "complex":
                return complex(double(node["real"]), double(node["imag"]))
            case "device":
                return Named("device", node["value"])
            case "tuple":
                return tuple(map(self.value_of, node["items"]))
            case "list":
                return tagged([*map(self.value_of, node["items"])], node.get("tag"))
            case "dict" | "ordered_dict":
                return tagged(self.pairs_of(node), node.get("tag"))
            case "module":
                roles = node.get("parameters", ()), node.get("buffers", ())
                return Instance(None, self.pairs_of(node), True, *roles)
        made = getattr(self, f"new_{node['type']}")(node)
        made.traits["requires_grad"] = node.get("requires_grad", False)
        return made

    def new_tensor(self, node):
        if "storage" not in node:
            return dense(node)
        memory, dtype = self.given[node["storage"]], DTYPES[node["dtype"]]
        storage = Storage(memory, dtype, memory.size // dtype.size)
        flags = frozenset(flag for flag in ("conj", "neg") if node.get(flag))
        return Tensor(storage, dtype, node["offset"], tuple(node["shape"]), node["stride"], flags)

    def new_sparse(self, node):
        parts = {"indices": [*map(dense, node["indices"])], "values": dense(node["values"])}
        parts["layout"] = node["layout"]
        return Special("sparse", DTYPES[node["dtype"]], tuple(node["shape"]), parts)

    def new_quantized(self, node):
        parts = {key: self.value_of(node[key]) for key in ("scale", "zero_point")}
        parts |= {"integers": dense(node)} | ({"axis": node["axis"]} if "axis" in node else {})
        return Special("quantized", DTYPES[node["dtype"]], tuple(node["shape"]), parts)
