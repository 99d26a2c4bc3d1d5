"""The tables of a flatbuffer module, to its values (spec/flatbuffer.md)."""

from mutants.checkpoints.base.calls import typed
from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.machine import hashable
from mutants.checkpoints.base.model import Memory, Named, Special, Storage, Tensor
from mutants.errors import require
from mutants.modules.base.model import Function, Instance, Member, Opaque
from mutants.modules.base.schema import (
    CPP_CLASS,
    OPCODES,
    PLAIN_LISTS,
    SCALAR_TYPES,
    WITH_FIELDS,
    WITH_SETSTATE,
)


class Entries:
    scalar_types, opcodes, plain_lists = SCALAR_TYPES, OPCODES, PLAIN_LISTS
    opaque_types = (CPP_CLASS, WITH_SETSTATE)
    channel_schemes = (1, 4)
    flat = None

    def is_flatbuffer(self, stream):
        return self.peek(stream, 8)[4:] == b"PTMF"

    def load_unknown(self, stream):
        if self.is_flatbuffer(stream):
            return self.load_flatbuffer(stream)
        return super().load_unknown(stream)

    def root_table(self):
        return self.read_table("Module", self.followed(0))

    def load_flatbuffer(self, stream):
        self.buffer = stream.read()
        self.flat = self.root_table()
        self.flat_memories = [
            Memory(len(each["data"])).fill(each["data"]) for each in self.flat["storage_data"]
        ]
        self.values = []
        for entry in self.listed_entries():
            self.values.append(self.entry_value(self.tag_name(entry["tag"]), entry["value"]))
        return self.flat_root()

    def listed_entries(self):
        return self.flat["ivalues"]

    def flat_root(self):
        return typed(self.ref(self.flat["state_obj"], "state_obj"), Instance | Opaque)

    def indexed(self, vector, index, what):
        require(0 <= index < len(vector), f"an index past the {what}")
        return vector[index]

    def ref(self, index, what):
        return self.indexed(self.values, index, what)

    def refs(self, table, name):
        return [self.ref(index, name) for index in table[name]]

    def zipped(self, keys, values, what):
        require(len(keys) == len(values), f"the vectors of a {what} differ in length")
        return list(zip(keys, values, strict=True))

    def entry_value(self, tag, found):
        require(tag == "None" or found is not None, "an entry without a value")
        if tag in self.plain_lists:
            return self.with_tag(found["items"], self.plain_lists[tag])
        if tag in ("None", "Int", "Bool", "Double"):
            return found
        return getattr(self, f"entry_{tag.lower()}")(found)

    def entry_complexdouble(self, parts):
        return complex(*parts)

    def entry_string(self, table):
        return table["data"]

    def entry_device(self, table):
        return Named("device", table["str"])

    def entry_list(self, table):
        return self.with_tag(self.refs(table, "items"), table["annotation_str"])

    def entry_tuple(self, table):
        return tuple(self.refs(table, "items"))

    def entry_dict(self, table):
        pairs = self.zipped(self.refs(table, "keys"), self.refs(table, "values"), "dict")
        return self.with_tag({hashable(k): v for k, v in pairs}, table["annotation_str"])

    def entry_enumvalue(self, table):
        return Member(table["type_name"], self.ref(table["value"], "enum"))

    # Tensors

    def scalar_type(self, number):
        return DTYPES[self.indexed(self.scalar_types, number, "scalar types")]

    def flat_storage(self, index, dtype):
        memory = self.indexed(self.flat_memories, index, "storages")
        return Storage(memory, dtype, memory.size // dtype.size)

    def flat_strides(self, table):
        require(len(table["strides"]) == len(table["sizes"]), "another number of strides")
        return table["strides"]

    def flat_view(self, table):
        dtype = self.scalar_type(table["scalar_type"])
        storage = self.flat_storage(table["storage_location_index"], dtype)
        offset, size = table["storage_offset"], table["sizes"]
        return self.view(storage, dtype, offset, size, self.flat_strides(table))

    def entry_tensormetadata(self, table):
        tensor = self.with_gradient(self.flat_view(table), bool(table["requires_grad"]))
        if not table["quantized_schema"]:
            return tensor
        parts = self.quantization(table["quantized_schema"]) | {"integers": tensor}
        return Special("quantized", tensor.dtype, tensor.size, parts, tensor.traits)

    def quantization(self, schema):
        if schema["qscheme"] not in self.channel_schemes:
            return {"scale": float(schema["scale"]), "zero_point": schema["zero_point"]}
        scales, zeros = (self.flat_view(typed(schema[k], dict)) for k in ("scales", "zero_points"))
        return {"scale": scales, "zero_point": zeros, "axis": schema["axis"]}

    # Objects

    def object_type(self, index):
        return self.indexed(self.flat["object_types"], index, "object types")

    def entry_object(self, table):
        kind = self.object_type(table["type_index"])
        if kind["type"] in self.opaque_types:
            return self.flat_opaque(kind, table)
        require(kind["type"] == WITH_FIELDS, "an unknown kind of class")
        made = Instance(kind["type_name"], self.flat_attributes(kind, table))
        if self.has_sources() and not self.find_class(made.name):
            return self.undeclared_object(made)
        (self.take_roles if self.has_sources() else self.assume_roles)(made)
        if self.has_sources():
            self.check_complete(made)
        return made

    def undeclared_object(self, instance):
        instance.is_module = False
        return instance

    def check_complete(self, instance):
        declared = self.declaration(instance.name).attributes
        require({*declared} <= {*instance.attributes}, "an attribute is missing")

    def flat_opaque(self, kind, table):
        setstate = self.ref(table["setstate_func"], "setstate_func")
        return Opaque(kind["type_name"], self.ref(table["state"], "state"), setstate)

    def flat_attributes(self, kind, table):
        return dict(self.zipped(kind["attr_names"], self.refs(table, "attrs"), "object"))

    def has_sources(self):
        return bool(self.flat["jit_sources"])

    def assume_roles(self, instance):
        pairs = instance.attributes.items()
        instance.buffers = [name for name, value in pairs if isinstance(value, Tensor | Special)]

    # Functions

    def flat_instruction(self, opcode, n, x):
        return [self.indexed(self.opcodes, opcode, "opcodes"), x, n]

    def flat_operator(self, table):
        count = table["num_args_serialized"]
        return [table["name"], table["overload_name"], None if count == -1 else count]

    def flat_arguments(self, tables):
        return [[t["name"], t["type"], self.ref(t["default_value"], "default")] for t in tables]

    def entry_function(self, table):
        schema = table["schema"] or {"arguments": [], "returns": []}
        return Function(
            table["qn"],
            [self.flat_instruction(*each) for each in table["instructions"]],
            [*map(self.flat_operator, table["operators"])],
            self.refs(table, "constants"),
            table["type_annotations"],
            table["register_size"],
            self.flat_arguments(schema["arguments"]),
            self.flat_arguments(schema["returns"]),
            table["debug_info"] and table["debug_info"]["debug_handle"],
            self.indexed(self.flat["object_types"], table["class_type"], "classes")["type_name"],
        )

    def flat_functions(self):
        return [typed(each, Function) for each in self.refs(self.flat, "methods")]

    def flat_handles(self, name):
        return self.looked_up({f.name: f.handles or [] for f in self.flat_functions()}, name)

    # The rest of the root table

    def looked_up(self, mapping, name):
        require(name in mapping, f"there is no {name}")
        return mapping[name]

    def files(self, field):
        return {each["name"]: each["content"] for each in self.flat[field]}

    def flat_source(self, qualifier):
        data = self.files("jit_sources").get(qualifier)
        return None if data is None else self.source_text(data)

    def flat_constants(self):
        return tuple(self.refs(self.flat, "jit_constants"))

    def flat_extra_file(self, name):
        return self.looked_up(self.files("extra_files"), name)

    def flat_bytecode_version(self):
        return self.flat["bytecode_version"]

    def flat_operator_version(self):
        return self.flat["operator_version"]
