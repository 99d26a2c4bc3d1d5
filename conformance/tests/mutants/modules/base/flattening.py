"""Values as the entries of a flatbuffer module (spec/flatbuffer.md)."""

from dataclasses import replace

from mutants.checkpoints.base.elements import Elements
from mutants.checkpoints.base.model import Named, Special, Tensor, tensor_of
from mutants.errors import require
from mutants.modules.base.model import Function, Instance, Member, Opaque
from mutants.modules.base.schema import (
    CPP_CLASS,
    OPCODES,
    PLAIN_LISTS,
    SCALAR_TYPES,
    TAGS,
    WITH_FIELDS,
    WITH_SETSTATE,
)

PLAIN_TAGS = {tag: name for name, tag in PLAIN_LISTS.items()}


def compacted(tensor):
    """A contiguous copy, with the flags applied."""
    made = tensor_of(Elements().elements(tensor), tensor.dtype, tensor.size)
    return replace(made, traits=tensor.traits)


def files(contents):
    return [{"name": name, "content": content} for name, content in contents.items()]


class Flattening:
    scalar_types, plain_tags = SCALAR_TYPES, PLAIN_TAGS

    def module_table(self, root, sources, extra_files, functions=(), constants=(), version=10):
        self.entries, self.indices, self.kept = [], {}, []
        self.datas, self.data_indices, self.types = [], {}, {}
        self.start_entries()
        methods, state = self.refs(functions), self.ref(root)
        table = {"methods": methods, "state_obj": state, "mobile_ivalue_size": len(self.entries)}
        return table | {
            "jit_constants": self.refs(constants),
            "jit_sources": files(sources),
            "extra_files": files(extra_files),
            "ivalues": self.entries,
            "storage_data": [{"data": data} for data in self.datas],
            "storage_data_size": len(self.datas),
            "object_types": list(self.types.values()),
            "bytecode_version": 9,
            "operator_version": version,
        }

    def start_entries(self):
        self.ref(None)

    def merge_key(self, value):
        self.kept.append(value)  # So that no other can get its address.
        return id(value)

    def ref(self, value):
        if (key := self.merge_key(value)) not in self.indices:
            self.indices[key] = self.add_entry(value)
        return self.indices[key]

    def refs(self, values):
        return [*map(self.ref, values)]

    def add_entry(self, value):
        self.entries.append(self.entry_table(*self.entry_of(value)))
        return len(self.entries) - 1

    def entry_table(self, tag, content):
        return {"kind": TAGS.index(tag), "tag": self.tags.index(tag), "value": content}

    def entry_of(self, value):
        match value:
            case None | bool() | int() | float():
                tags = {bool: "Bool", int: "Int", float: "Double"}
                return tags.get(type(value), "None"), value
            case complex():
                return "ComplexDouble", (value.real, value.imag)
            case str():
                return "String", {"data": value}
            case Named():
                return "Device", {"str": value.name}
            case tuple():
                return "Tuple", {"items": self.refs(value)}
            case list():
                return self.list_entry(value)
            case dict():
                return "Dict", self.dict_table(value)
            case Tensor():
                return "TensorMetadata", self.tensor_table(value)
            case Special():
                return "TensorMetadata", self.special_table(value)
            case Member():
                return "EnumValue", {"type_name": value.name, "value": self.ref(value.value)}
            case Function():
                return "Function", self.function_table(value)
            case Instance():
                return "Object", self.instance_table(value)
            case Opaque():
                return "Object", self.opaque_table(value)
        raise TypeError(value)

    def list_entry(self, value):
        if (tag := self.pickled_tag(value)) in self.plain_tags:
            return self.plain_tags[tag], {"items": list(value)}
        return "List", {"items": self.refs(value), "annotation_str": tag}

    def dict_table(self, value):
        pairs = dict(self.dict_pairs(value))
        table = {"keys": self.refs(pairs), "values": self.refs(pairs.values())}
        return table | {"annotation_str": self.pickled_tag(value)}

    # Tensors

    def data_index(self, storage):
        if (identity := self.storage_identity(storage)) not in self.data_indices:
            self.data_indices[identity] = len(self.datas)
            self.datas.append(self.storage_bytes(storage))
        return self.data_indices[identity]

    def unflagged(self, tensor):
        return compacted(tensor) if tensor.flags else tensor

    def narrowed(self, number):
        require(number < 2**31, "it needs more than 32 bits")
        return number

    def tensor_table(self, tensor):
        stored = self.unflagged(self.prepared(tensor))
        storage, offset, size, strides = self.view_arguments(stored)
        return {
            "storage_location_index": self.data_index(storage),
            "scalar_type": self.scalar_types.index(stored.dtype.name),
            "storage_offset": self.narrowed(offset),
            "sizes": [*map(self.narrowed, size)],
            "strides": [*map(self.narrowed, strides)],
            "requires_grad": self.requires_grad(tensor),
        }

    def special_table(self, tensor):
        require(tensor.type == "quantized", "a sparse tensor")
        parts = self.quantization(tensor)
        return self.tensor_table(parts["integers"]) | {"quantized_schema": self.scheme_table(parts)}

    def scheme_table(self, parts):
        if "axis" not in parts:
            return {"qscheme": 0, "scale": parts["scale"], "zero_point": parts["zero_point"]}
        return {
            "qscheme": 4 if parts["zero_point"].dtype.kind == "float" else 1,
            "scales": self.tensor_table(parts["scale"]),
            "zero_points": self.tensor_table(parts["zero_point"]),
            "axis": parts["axis"],
        }

    # Objects and functions

    def type_index(self, name, **fields):
        blank = {"type_name": name, "type": WITH_FIELDS, "attr_names": []}
        self.types.setdefault(name, blank).update(fields)
        return list(self.types).index(name)

    def instance_table(self, value):
        pairs = dict(self.state_pairs(value))
        attrs = self.refs(pairs.values())
        return {"attrs": attrs, "type_index": self.type_index(value.name, attr_names=list(pairs))}

    def opaque_table(self, value):
        table = {"setstate_func": self.ref(value.setstate), "state": self.ref(value.state)}
        kind = WITH_SETSTATE if value.setstate else CPP_CLASS
        return table | {"type_index": self.type_index(value.name, type=kind)}

    def argument_tables(self, arguments):
        return [{"name": n, "type": t, "default_value": self.ref(d)} for n, t, d in arguments]

    def operator_table(self, name, overload, count):
        return {"name": name, "overload_name": overload, "num_args_serialized": count}

    def function_table(self, function):
        return {
            "qn": function.name,
            "instructions": [(OPCODES.index(op), n, x) for op, x, n in function.instructions],
            "operators": [self.operator_table(*each) for each in function.operators],
            "constants": self.refs(function.constants),
            "type_annotations": function.types,
            "register_size": function.register_size,
            "schema": {
                "arguments": self.argument_tables(function.arguments),
                "returns": self.argument_tables(function.returns),
            },
            "debug_info": {"debug_handle": function.handles or []},
            "class_type": self.type_index(function.owner),
        }
