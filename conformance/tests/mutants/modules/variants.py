"""Readers and writers of modules that take other choices which the specification permits."""

import struct

from mutants.checkpoints.base.listing import OptionalKinds
from mutants.checkpoints.base.model import Tensor
from mutants.errors import RefusalError, refuse, require
from mutants.modules.base.declaring import KEYWORDS
from mutants.modules.base.flattening import compacted
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.model import Instance, Opaque
from mutants.modules.base.saver import ModuleSaver
from mutants.modules.base.schema import DEFAULTS
from mutants.modules.ops import BOTH, CPP, FLAT, MODULE, RESAVE, SAVE_CPP, TENSORS
from mutants.registry import variant

# Readers


@variant(TENSORS)
class SendsEveryTensor(OptionalKinds, ModuleLoader):
    def children(self, value):
        if isinstance(value, Opaque):
            return [("state", value.state)]
        return value.attributes.items() if isinstance(value, Instance) else super().children(value)


@variant(TENSORS)
class SendsTheConstants(ModuleLoader):
    def tensors(self):
        root = self.root()
        if not (self.in_module or self.flat):
            return self.listed(root)
        constants = self.flat_constants() if self.flat else self.script_constants()
        return self.listed(root) + self.listed({"CONSTANTS": constants})


@variant(*BOTH)
class KeepsUndeclaredAttributes(ModuleLoader):
    def attribute_names(self, target, state):
        return dict.fromkeys([*super().attribute_names(target, state), *state])


@variant(*BOTH)
class RefusesOddities(ModuleLoader):
    def attribute_names(self, target, state):
        names = super().attribute_names(target, state)
        require({*state} <= {*names}, "an undeclared attribute")
        return names

    def unknown_class(self, name):
        return super().unknown_class(name) if self.in_module else refuse("no class of Python's")

    def root_table(self):
        root = super().root_table()
        require(root["bytecode_version"] == 9, "another version")
        return root

    def with_tag(self, container, tag):
        require(not self.flat or "__torch__" not in tag, "a type that names a class")
        return super().with_tag(container, tag)

    def entry_enumvalue(self, table):
        refuse("an enum")


@variant(CPP)
class RefusesAnotherDtype(ModuleLoader):
    def fitted(self, tensor, dtype):
        return tensor if tensor.dtype == dtype else refuse("another dtype")


@variant(MODULE, CPP, disclaims=("module.types", "module.roles", "module.sharing"))
class DropsTheDetails(ModuleLoader):
    def has_identity(self, value):
        return False

    def type_name(self, value):
        return "list" if isinstance(value, tuple) else super().type_name(value)

    def instance_fields(self, value):
        return super().instance_fields(value) | {"type": "module"}

    def tag_fields(self, value):
        return {}

    role_fields = place = traits = tag_fields


@variant(MODULE)
class AnswersInAnotherForm(ModuleLoader):
    def with_tag(self, container, tag):
        return super().with_tag(container, tag.replace(" ", ""))

    def role_fields(self, module):
        return {role: names[::-1] for role, names in super().role_fields(module).items()}

    def functions(self):
        return super().functions()[::-1]

    def call_operators(self):
        return sorted({*super().call_operators()})

    def call_extra_file(self, name):
        self.root()
        try:
            return super().call_extra_file(name)
        except RefusalError:
            return ""


@variant(MODULE, disclaims=("module.script", "module.lite"))
class ReadsOnlyFlatbuffers(ModuleLoader):
    def load_archive(self, stream):
        refuse("no flatbuffer")


@variant(CPP)
class StartsFieldsAfresh(ModuleLoader):
    def old_lbfgs(self, archive):
        return super().old_lbfgs(archive) | {"func_evals": 0, "n_iter": 0, "ro": []}

    def old_state(self, columns, index):
        state = super().old_state(columns, index)
        return state and state | ({"step": 0} if "square_avg" in state else {})


# Writers


@variant(FLAT, SAVE_CPP)
class DeclaresInAnotherStyle(ModuleSaver):
    """One source has all classes, each after those that it uses."""

    def new_class_name(self, module):
        self.classes += 1
        return f"__torch__.my.Layer{self.classes}"

    def class_text(self, name, members):
        return f"class {name}(Module):\n" + "".join(f"    {line}\n" for line in members) + "\n"

    def member(self, name, kind):
        return super().member(name, kind.replace("Tuple[()]", "Tuple[]"))

    def role_lists(self, module):
        return {role: names for role, names in super().role_lists(module).items() if names} or {
            "parameters": ()
        }

    def is_plain(self, name):
        return False

    def quoted(self, name):
        escaped = (chr(b) if chr(b).isalnum() and b < 128 else f"\\{b:03o}" for b in name.encode())
        return f"'{''.join(escaped)}'"


@variant(FLAT, SAVE_CPP)
class RefusesHardNames(ModuleSaver):
    def member(self, name, kind):
        require(name not in KEYWORDS and not {*name} & {*'"\\\n'}, "a hard name")
        return super().member(name, kind)


@variant(RESAVE, SAVE_CPP)
class PicklesInAnotherStyle(ModuleSaver):
    """It has no memo, fills containers one by one, and gives every list its type by name."""

    list_builders = {}  # noqa: RUF012

    def put(self, identity=None):
        pass

    def save_tuple(self, items):
        if len(items) > 3:
            return super().save_tuple(items)
        for item in items:
            self.save(item)
        return self.emit(f"tuple{len(items)}" if items else "empty_tuple")

    def save_marked(self, items, opcode):
        if opcode == "tuple":
            return super().save_marked(items, opcode)
        for at, item in enumerate(items):
            self.save(item)
            if opcode == "appends" or at % 2:
                self.emit(opcode[:-1])
        return None


@variant(RESAVE, SAVE_CPP)
class DeflatesAndDropsDebugRecords(ModuleSaver):
    def put_record(self, writer, name, data):
        is_debug = name.endswith((".debug_pkl", "debug_handles.pkl", "debug_map.pkl"))
        if name.startswith("extra/") or not is_debug:
            (writer.put_deflated if name.endswith("py") else writer.put)(name.encode(), data)

    def function_table(self, function):
        return super().function_table(function) | {"debug_info": {"debug_handle": []}}


@variant(RESAVE, FLAT, SAVE_CPP, disclaims=("resave.sharing", "flat.sharing", "save-cpp.sharing"))
class CopiesEveryTensor(ModuleSaver):
    def prepared(self, tensor):
        return compacted(tensor) if 0 not in tensor.strides or len(tensor.size) == 0 else tensor


@variant(FLAT, SAVE_CPP, disclaims=("flat.roles", "save-cpp.roles"))
class WritesNoRoles(ModuleSaver):
    def role_lists(self, module):
        return {"parameters": ()}

    def requires_grad(self, tensor):
        return False

    def module_table(self, root, sources, extra_files):
        return super().module_table(root, {}, extra_files)


@variant(RESAVE, FLAT)
class MergesAndLeavesDefaultsOut(ModuleSaver):
    storage_alignment = 16

    def merge_key(self, value):
        if isinstance(value, float):
            return struct.pack("d", value)
        return (type(value), value) if isinstance(value, int | str) else super().merge_key(value)

    def is_written(self, name, value):
        is_default = name != "value" and type(value) in (int, bool)
        return value is not None and not (is_default and value == DEFAULTS.get(name, 0))

    def built(self, root):
        return super().built(root | {"mobile_ivalue_size": 0})


@variant(RESAVE, FLAT)
class TakesTheLibertiesOfAFlatbuffer(ModuleSaver):
    def is_written(self, name, value):
        is_optional = name in ("methods", "storage_data", "attr_names", "values", "debug_handle")
        return bool(value) if is_optional else super().is_written(name, value)

    def scheme_table(self, parts):
        table = super().scheme_table(parts)
        return table | {"qscheme": min(table["qscheme"], 1)}

    def built(self, root):
        return super().built(root | {"mobile_ivalue_size": len(self.entries) + 99})


@variant(RESAVE, FLAT)
class MergesNothing(ModuleSaver):
    storage_alignment = 64
    plain_tags = {}  # noqa: RUF012

    def merge_key(self, value):
        return object()


@variant(SAVE_CPP)
class SavesOptimizersInAnotherOrder(ModuleSaver):
    def parameter_key(self, group, place, position):
        return str(2**64 - 1 - position if position % 2 else position)

    def state_keys(self, keys, states):
        return dict(reversed(super().state_keys(keys, states).items()))

    def field_values(self, fields):
        pairs = sorted(super().field_values(fields).items())
        return {name: value for name, value in pairs if value is not None}

    def module_archive(self, module):
        made = super().module_archive(module)
        made.attributes = dict(reversed(made.attributes.items()))
        return made

    def vector_archive(self, tensors):
        made = super().vector_archive(tensors)
        made.parameters = [k for k in made.parameters if isinstance(made.attributes[k], Tensor)]
        return made


@variant(RESAVE)
class RaisesTheVersionTo3(ModuleSaver):
    def kept_version(self):
        return max(super().kept_version(), 3)
