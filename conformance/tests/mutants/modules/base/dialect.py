"""Reading the pickles of a TorchScript archive (spec/dialect.md)."""

import io

import yaml

from mutants.checkpoints.base.calls import typed
from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import Named, Special, is_global
from mutants.errors import refuse, require
from mutants.modules.base.model import Instance, Member, Opaque, tagged
from ptconform.locations import ROOT

CPP_CLASSES = {
    f"torch.{row['cpp_storage']}": DTYPES[row["name"]]
    for row in yaml.safe_load((ROOT / "spec" / "dtypes.yaml").read_bytes())
    if "cpp_storage" in row
}
LIST_CALLS = {
    "build_intlist": "List[int]",
    "build_doublelist": "List[float]",
    "build_boollist": "List[bool]",
    "build_tensorlist": "List[Tensor]",
}
CONTAINER_MODULE = "torch.jit._pickle."
SPARSE_LAYOUTS = {1: "torch.sparse_coo", 2: "torch.sparse_csr"}


class Dialect:
    cpp_classes = CPP_CLASSES
    list_calls = LIST_CALLS
    sparse_layouts = SPARSE_LAYOUTS
    in_module = False

    def read_pickle(self, name, folder=None):
        self.folder, self.memories = folder or name, self.memories_for(folder or name)
        data = self.archive.whole(f"{name}.pkl".encode())
        return self.unpickle(io.BytesIO(data), self.archive_storage)

    # Storages

    def memories_for(self, folder):
        return self.memories_by_folder.setdefault(folder, {})

    def storage_folder(self):
        return f"{self.folder}/".encode() if self.in_module else super().storage_folder()

    def id_items(self, identifier, count):
        is_old = self.in_module and typed(identifier, tuple)[5:] == (None,)
        return super().id_items(identifier[:5] if is_old else identifier, count)

    def is_meta(self, device):
        return self.in_module and device == "meta"

    def archive_storage(self, identifier):
        kind, _, device, _ = self.id_items(identifier, 5)
        if self.is_meta(device):
            return Special("meta", self.class_dtype(kind), ())
        return super().archive_storage(identifier)

    def make_tensor_v2(self, storage, offset, size, strides, requires_grad, hooks, flags=None):
        if isinstance(storage, Special):
            meta = Special("meta", storage.dtype, self.size_of(size))
            return self.with_gradient(meta, requires_grad)
        return super().make_tensor_v2(storage, offset, size, strides, requires_grad, hooks, flags)

    def unknown_class(self, name):
        return self.cpp_classes.get(name) or super().unknown_class(name)

    def check_size(self, found, stated):
        require(found >= stated if self.in_module else found == stated, "a record of another size")

    # Calls

    def call(self, function, arguments):
        require(is_global(function), "cannot be called")
        if function.name.startswith(CONTAINER_MODULE):
            return self.container_call(function.name.removeprefix(CONTAINER_MODULE), *arguments)
        if self.in_module and self.is_script_class(function.name):
            return self.make_member(function.name, arguments)
        return super().call(function, arguments)

    def is_script_class(self, name):
        return name.split(".")[0] == "__torch__" or bool(self.find_class(name))

    def container_call(self, name, container, tag=None):
        require(name == "restore_type_tag" or name in self.list_calls, "an unknown call")
        return self.with_tag(typed(container, list | dict), self.list_calls.get(name, tag))

    def with_tag(self, container, tag):
        return tagged(container, tag)

    def make_member(self, name, value):
        require(self.declaration(name).base == "Enum", "no enum")
        return Member(name, typed(value, int | float | str))

    def make_object(self, name, arguments):
        require(not self.in_module, f"the unknown call {name}")
        return super().make_object(name, arguments)

    def make_sparse_tensor(self, layout, *arguments):
        if isinstance(layout, Named):
            return super().make_sparse_tensor(layout, *arguments)
        require(layout in self.sparse_layouts, "an unknown layout")
        size, requires_grad, *parts, _ = arguments
        name = Named("layout", self.sparse_layouts[layout])
        return self.with_gradient(super().make_sparse_tensor(name, (*parts, size)), requires_grad)

    # Objects

    def op_newobj(self):
        if not self.in_module:
            return super().op_newobj()
        kind, _ = self.popped(2)
        require(is_global(kind), "no class")
        return self.push(self.new_object(kind.name))

    def is_cpp_class(self, name):
        return name.startswith("__torch__.torch.classes.")

    def is_opaque(self, name):
        return self.is_cpp_class(name) or self.has_own_state(self.declaration(name))

    def new_object(self, name):
        if self.is_opaque(name):
            return Opaque(name)
        self.take_roles(made := Instance(name))
        return made

    def build(self, target, state):
        match target:
            case Opaque():
                self.build_opaque(target, state)
            case Instance():
                self.build_instance(target, typed(state, dict))
            case _:
                super().build(target, state)

    def build_opaque(self, target, state):
        target.state = state

    def attribute_names(self, target, state):
        return self.declaration(target.name).attributes

    def build_instance(self, target, state):
        for name in self.attribute_names(target, state):
            if name in state:
                target.attributes[name] = state[name]
            else:
                self.lacks(target, name)

    def lacks(self, target, name):
        refuse(f"the attribute {name} is missing")
