"""Values as a pickle in the dialect of spec/dialect.md."""

import struct

from mutants.checkpoints.base.elements import Elements
from mutants.checkpoints.base.model import Named, Special, Storage, Tensor
from mutants.checkpoints.base.pickler import Pickler, integer, named, text
from mutants.modules.base.dialect import CONTAINER_MODULE, CPP_CLASSES, LIST_CALLS, SPARSE_LAYOUTS
from mutants.modules.base.model import Instance, Member, Opaque

CPP_STORAGES = {dtype.name: name for name, dtype in CPP_CLASSES.items()}
LIST_BUILDERS = {tag: name for name, tag in LIST_CALLS.items()}
SPARSE_NUMBERS = {name: number for number, name in SPARSE_LAYOUTS.items()}
HOOKS = object()


class Untagged(dict):
    """A dict that is an argument or a state, and no value of the module."""


class Pickling(Pickler):
    list_builders, sparse_numbers = LIST_BUILDERS, SPARSE_NUMBERS
    remembered = Instance | Opaque | Tensor | Special | list | dict

    def pickled_value(self, value):
        """Returns the pickle, and its storages by key."""
        self.keys, self.saved, self.kept = {}, {}, []
        return self.pickled({"type": "value", "value": value}), self.saved

    def dump_value(self, node):
        self.save(node["value"])

    def long_length(self, number):
        return 8

    def save(self, value):
        if not isinstance(value, self.remembered):
            self.save_new(value)
        elif id(value) in self.memo:
            self.get(self.memo[id(value)])
        else:
            self.kept.append(value)  # So that no other can get its address.
            self.save_new(value)
            self.put(id(value))

    def save_new(self, value):
        match value:
            case None:
                self.emit("none")
            case bool():
                self.emit("newtrue" if value else "newfalse")
            case int():
                self.dump(integer(value))
            case float():
                self.dump_float({"bits": struct.pack(">d", value).hex()})
            case str():
                self.dump(text(value))
            case complex():
                self.save_call("builtins.complex", value.real, value.imag)
            case Named(type="device"):
                self.save_call("torch.device", value.name)
            case Named():
                self.save_global(value.name)
            case Untagged():
                self.save_items(value)
            case list() | dict():
                self.save_container(value)
            case _ if value is HOOKS:
                self.save_call("collections.OrderedDict")
            case Special():
                getattr(self, f"save_{value.type}")(value)
            case _:
                kinds = (tuple, Tensor, Storage, Instance, Opaque, Member)
                kind = next(kind for kind in kinds if isinstance(value, kind))
                getattr(self, f"save_{kind.__name__.lower()}")(value)

    def dump_global(self, node):
        module, _, name = node["value"].rpartition(".")
        self.emit("global", module.encode(), name.encode())
        self.put(self.identity(node))

    def save_global(self, name):
        self.dump(named(name))

    def save_marked(self, items, opcode):
        self.emit("mark")
        for item in items:
            self.save(item)
        self.emit(opcode)

    def save_tuple(self, items):
        self.save_marked(items, "tuple")

    def save_call(self, name, *arguments):
        self.save_global(name)
        self.save_tuple(arguments)
        self.emit("reduce")

    # Containers and objects

    def dict_pairs(self, value):
        return value.items()

    def save_items(self, value):
        if isinstance(value, list):
            self.emit("empty_list")
            self.save_marked(value, "appends")
        else:
            self.emit("empty_dict")
            pairs = value.items() if isinstance(value, Untagged) else self.dict_pairs(value)
            self.save_marked([each for pair in pairs for each in pair], "setitems")

    def pickled_tag(self, value):
        return self.tag_of(value)

    def save_container(self, value):
        builder = self.list_builders.get(tag := self.pickled_tag(value))
        self.save_global(CONTAINER_MODULE + (builder or "restore_type_tag"))
        self.save_items(value)
        if not builder:
            self.save(tag)
        self.emit("tuple1" if builder else "tuple2")
        self.emit("reduce")

    def save_object(self, name, state):
        self.save_global(name)
        self.emit("empty_tuple")
        self.emit("newobj")
        self.save_new(state)
        self.emit("build")

    def state_pairs(self, instance):
        return instance.attributes.items()

    def save_instance(self, value):
        self.save_object(value.name, Untagged(self.state_pairs(value)))

    def save_opaque(self, value):
        self.save_object(value.name, value.state)

    def save_member(self, value):
        self.save_global(value.name)
        self.save(value.value)
        self.emit("reduce")

    # Tensors

    def storage_class(self, dtype):
        return f"torch.{dtype.storage}" if dtype.storage else CPP_STORAGES[dtype.name]

    def storage_identity(self, storage):
        return storage.memory

    def storage_bytes(self, storage):
        if storage.memory.is_big_endian:
            return Elements().elements(Tensor(storage, storage.dtype, 0, (storage.count,), (1,)))
        return storage.memory.read(0, storage.memory.size)

    def storage_count(self, storage):
        return storage.count

    def id_items(self, storage):
        key = self.keys.setdefault(self.storage_identity(storage), str(len(self.keys)))
        self.saved.setdefault(key, self.storage_bytes(storage))
        kind = Named("global", self.storage_class(storage.dtype))
        return "storage", kind, key, storage.device, self.storage_count(storage)

    def save_storage(self, storage):
        self.save_tuple(self.id_items(storage))
        self.emit("binpersid")

    def prepared(self, tensor):
        """The tensor as it is to be stored, in either format."""
        return tensor

    def requires_grad(self, tensor):
        return tensor.traits.get("requires_grad", False)

    def view_arguments(self, tensor):
        return tensor.storage, tensor.offset, tuple(tensor.size), tuple(tensor.strides)

    def flag_arguments(self, tensor):
        return [Untagged.fromkeys(sorted(tensor.flags), True)] if tensor.flags else []

    def save_tensor(self, tensor):
        stored = self.prepared(tensor)
        arguments = *self.view_arguments(stored), self.requires_grad(tensor), HOOKS
        self.save_call("torch._utils._rebuild_tensor_v2", *arguments, *self.flag_arguments(stored))

    def save_sparse(self, tensor):
        parts = tensor.parts
        head = self.sparse_numbers[parts["layout"]], tensor.size, self.requires_grad(tensor)
        tail = *parts["indices"], parts["values"], HOOKS
        self.save_call("torch._utils._rebuild_sparse_tensor", *head, *tail)

    def quantization(self, tensor):
        return tensor.parts

    def save_quantized(self, tensor):
        parts = self.quantization(tensor)
        kind, axis = ("channel", [parts["axis"]]) if "axis" in parts else ("tensor", [])
        name = Named("global", f"torch.per_{kind}_affine")
        scheme = name, parts["scale"], parts["zero_point"], *axis
        view = self.view_arguments(parts["integers"])
        self.save_call("torch._utils._rebuild_qtensor", *view, scheme, False, HOOKS)
