"""A value as a graph (spec/protocol-values.md)."""

import struct
from collections import Counter, OrderedDict

from mutants.checkpoints.base.model import (
    Array,
    Named,
    NumpyDtype,
    Object,
    Size,
    Special,
    Storage,
    Tensor,
)
from mutants.errors import require

HAVE_IDENTITY = Tensor | Special | list | dict | set | bytearray | Array | Object
TYPE_NAMES = {Size: "size", OrderedDict: "ordered_dict", Counter: "counter"}
MOST_NODES = 1 << 19


class Graphs:
    def graph(self, value):
        self.ids, self.labels, self.nodes = {}, {}, 0
        return self.node(value)

    def has_identity(self, value):
        return isinstance(value, HAVE_IDENTITY)

    def identity(self, value):
        return id(value)

    def node(self, value):
        self.nodes += 1
        require(self.nodes < MOST_NODES, "too many nodes")
        if not self.has_identity(value):
            return self.fields(value)
        identity = self.identity(value)
        if identity in self.ids:
            return {"type": "ref", "id": self.ids[identity][0]}
        # The value is kept, so that no other can get its address.
        self.ids[identity] = (len(self.ids), value)
        return {"id": self.ids[identity][0]} | self.fields(value)

    def type_name(self, value):
        return TYPE_NAMES.get(type(value), type(value).__name__)

    def bits(self, number):
        return struct.pack(">d", number).hex()

    def fields(self, value):
        match value:
            case None:
                return {"type": "none"}
            case bool() | str():
                return {"type": "str" if isinstance(value, str) else "bool", "value": value}
            case int():
                return {"type": "int", "value": str(value)}
            case float():
                return {"type": "float", "bits": self.bits(value)}
            case complex():
                parts = {"real": self.bits(value.real), "imag": self.bits(value.imag)}
                return {"type": "complex"} | parts
            case bytes() | bytearray():
                return {"type": self.type_name(value), "hex": value.hex()}
            case list() | tuple() | set() | frozenset():
                return {"type": self.type_name(value), "items": [*map(self.node, value)]}
            case dict():
                return self.dict_fields(value)
            case Named():
                return {"type": value.type, "value": value.name}
            case Tensor():
                return self.bare(value) | self.place(value) | self.traits(value)
            case Storage():
                return self.storage_fields(value)
            case Array():
                return {"type": "array"} | self.contents(self.array_as_tensor(value))
            case Special():
                return self.special_fields(value) | self.traits(value)
            case NumpyDtype():
                return {"type": "object", "class": "numpy.dtype"}
        return self.object_fields(value)

    def pairs(self, pairs):
        return [[self.node(key), self.node(value)] for key, value in pairs]

    def ordered(self, mapping):
        return mapping.items()

    def attributes(self, attributes):
        if not attributes:
            return {}
        return {"attributes": {"type": "dict", "pairs": self.pairs(attributes.items())}}

    def dict_fields(self, value):
        fields = {"type": self.type_name(value), "pairs": self.pairs(self.ordered(value))}
        return fields | self.attributes(getattr(value, "__dict__", None))

    def object_fields(self, value):
        fields = {"args": [*map(self.node, value.args)], "items": [*map(self.node, value.items)]}
        fields["pairs"] = self.pairs(value.pairs)
        fields["state"] = None if value.state is None else self.node(value.state)
        return {"type": "object", "class": value.name} | {k: v for k, v in fields.items() if v}

    def bare(self, tensor):
        return {"type": "tensor"} | self.contents(tensor)

    def label(self, storage):
        return self.labels.setdefault(storage.memory, len(self.labels))

    def place(self, tensor):
        offset = tensor.storage.start // tensor.dtype.size + tensor.offset
        return {"storage": self.label(tensor.storage), "offset": offset, "stride": tensor.strides}

    def traits(self, tensor):
        plain = {key: value for key, value in tensor.traits.items() if key != "attributes"}
        return plain | self.attributes(tensor.traits.get("attributes"))

    def storage_fields(self, storage):
        tensor = self.storage_as_tensor(storage)
        fields = self.contents(tensor) | self.place(tensor) | {"device": storage.device}
        return {"type": "storage"} | {k: fields[k] for k in fields if k not in ("shape", "stride")}

    def special_fields(self, value):
        parts, fields = value.parts, {"type": value.type} | self.described(value)
        if value.type == "nested":
            return {"type": "nested", "items": [*map(self.bare, parts["items"])]}
        if value.type == "sparse":
            fields["layout"], fields["values"] = parts["layout"], self.bare(parts["values"])
            fields["indices"] = [*map(self.bare, parts["indices"])]
        if value.type == "quantized":
            convert = self.bare if "axis" in parts else self.node
            fields |= {key: convert(parts[key]) for key in ("scale", "zero_point")}
            fields |= {"axis": parts["axis"]} if "axis" in parts else {}
            fields["hex"] = self.elements(parts["integers"]).hex()
        return fields
