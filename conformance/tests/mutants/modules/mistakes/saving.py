"""Mistakes against spec/saving-modules.md, in each of the ops that write."""

import json
import keyword
import re
from dataclasses import replace

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import Named, Special, Tensor, contiguous, tensor_of
from mutants.checkpoints.base.pickler import Pickler
from mutants.modules.base.declaring import KEYWORDS, Declaring
from mutants.modules.base.flattening import compacted
from mutants.modules.base.model import Instance, Member, Opaque, tagged
from mutants.modules.base.pickling import HOOKS, Untagged
from mutants.modules.base.saver import ModuleSaver
from mutants.modules.mistakes.scripts import CONVERSIONS, ORDERS
from mutants.modules.ops import FLAT, RESAVE, SAVE_CPP
from mutants.registry import mutant, row_mutant

PICKLING, DECLARING, ALL = (RESAVE, SAVE_CPP), (FLAT, SAVE_CPP), (RESAVE, FLAT, SAVE_CPP)


class Setting(ModuleSaver):
    pass


row_mutant("MODULE-LOADABLE", Setting, "protocol-4", *PICKLING, protocol=4)
row_mutant("MODULE-LOADABLE", Setting, "short-long", *PICKLING, long_length=Pickler.long_length)
row_mutant("MODULE-LOADABLE", Setting, "old-builtins", *PICKLING, dump_global=Pickler.dump_global)


@mutant("MODULE-LOADABLE", *PICKLING)
class ShortStrings(ModuleSaver):
    def emit(self, name, *arguments):
        is_short = name == "binunicode" and len(arguments[0]) < 256
        super().emit("short_binunicode" if is_short else name, *arguments)


@mutant("MODULE-LOADABLE", *PICKLING)
class Memoizes(ModuleSaver):
    def emit(self, name, *arguments):
        super().emit(*(["memoize"] if name.endswith("binput") else [name, *arguments]))


@mutant("MODULE-LOADABLE", *PICKLING)
class MemoIndexHasOneByte(ModuleSaver):
    def emit(self, name, *arguments):
        is_long = name.startswith("long_bin")
        super().emit(*([name[5:], arguments[0] % 256] if is_long else [name, *arguments]))


@mutant("MODULE-LOADABLE", *PICKLING)
class ParameterIsRebuilt(ModuleSaver):
    def save_tensor(self, tensor):
        if self.requires_grad(tensor):
            self.save_call(
                "torch._utils._rebuild_parameter", replace(tensor, traits={}), True, HOOKS
            )
        else:
            super().save_tensor(tensor)


@mutant("MODULE-LOADABLE", *PICKLING)
class NewDtypeHasVersion3(ModuleSaver):
    def save_call(self, name, *arguments):
        if name.endswith("_v2") and not (dtype := arguments[0].dtype).storage:
            as_bytes = replace(arguments[0], dtype=DTYPES["uint8"], count=arguments[0].memory.size)
            kind = Named("global", f"torch.{dtype.name}")
            name, arguments = f"{name[:-1]}3", (as_bytes, *arguments[1:6], kind)
        super().save_call(name, *arguments)


@mutant("MODULE-LOADABLE", *PICKLING)
class ObjectIsReduced(ModuleSaver):
    def emit(self, name, *arguments):
        super().emit("reduce" if name == "newobj" else name, *arguments)


@mutant("MODULE-LOADABLE", RESAVE)
class ObjectIsRememberedBeforeItsState(ModuleSaver):
    """The C++ unpickler makes an object only at BUILD, so its memo gets the bare class."""

    def save(self, value):
        if not isinstance(value, Instance) or id(value) in self.memo:
            return super().save(value)
        self.save_global(value.name)
        self.emit("empty_tuple")
        self.emit("newobj")
        self.put(id(value))
        self.save_new(Untagged(value.attributes))
        return self.emit("build")


@mutant("MODULE-LOADABLE", *PICKLING)
class EmptyModuleHasNoState(ModuleSaver):
    def save_instance(self, value):
        super().save_instance(value)
        if not value.attributes:
            del self.output[-4:]  # EMPTY_DICT, MARK, SETITEMS and BUILD


@mutant("MODULE-LOADABLE", *PICKLING)
class SizesAreLists(ModuleSaver):
    def view_arguments(self, tensor):
        return tensor.storage, tensor.offset, list(tensor.size), list(tensor.strides)


@mutant("MODULE-LOADABLE", *PICKLING)
class CountIsInBytes(ModuleSaver):
    def storage_count(self, storage):
        return storage.memory.size


@mutant("MODULE-LOADABLE", *PICKLING)
class KeyIsAnInt(ModuleSaver):
    def id_items(self, storage):
        tag, kind, key, device, count = super().id_items(storage)
        return tag, kind, int(key), device, count


@mutant("MODULE-LOADABLE", *PICKLING)
class DeviceHasTwoArguments(ModuleSaver):
    def save_call(self, name, *arguments):
        if name == "torch.device" and ":" in arguments[0]:
            kind, index = arguments[0].split(":")
            arguments = kind, int(index)
        super().save_call(name, *arguments)


class Omits(ModuleSaver):
    def put_record(self, writer, name, data):
        if not self.omits(name, data):
            super().put_record(writer, name, data)


for rule, row, ops, omits in [
    ("MODULE-LOADABLE", "constants", PICKLING, lambda name, data: name == "constants.pkl"),
    ("MODULE-LOADABLE", "deep-code", PICKLING, lambda name, _: name.startswith("code/__torch__/")),
    ("MODULE-LOADABLE", "empty-storage", PICKLING, lambda n, data: n[:5] == "data/" and not data),
    ("MODULE-KEEP", "extra-files", [RESAVE], lambda name, data: name.startswith("extra/")),
    ("MODULE-KEEP", "empty-extra-file", [RESAVE], lambda n, data: n[:6] == "extra/" and not data),
    ("MODULE-KEEP", "deep-extra-file", [RESAVE], lambda n, _: n[:6] == "extra/" and "/" in n[6:]),
    ("MODULE-KEEP", "bytecode", [RESAVE], lambda name, data: name == "bytecode.pkl"),
    ("MODULE-KEEP", "constant-storages", [RESAVE], lambda name, _: name.startswith("constants/")),
    ("MODULE-KEEP", "old-storages", [RESAVE], lambda name, data: name.startswith("bytecode/")),
    ("MODULE-KEEP", "only-debug-records", [RESAVE], lambda n, _: n.endswith(".py.debug_pkl")),
    ("MODULE-KEEP", "whatever-says-debug", [RESAVE], lambda name, data: "debug" in name),
]:
    row_mutant(rule, Omits, row, *ops, omits=staticmethod(omits))


class ClassText(ModuleSaver):
    def class_text(self, name, members):
        return self.changed(super().class_text(name, members))


def without_empty_lists(text):
    return "".join(line for line in text.splitlines(True) if not line.endswith("__ = []\n"))


def with_pass(text):
    text = without_empty_lists(text)
    return text + "  pass\n" * text.endswith(":\n")


for row, changed in {
    "lacks-the-last-line-feed": str.rstrip,
    "can-be-empty": without_empty_lists,
    "has-pass": with_pass,
    "lacks-its-base": lambda text: text.replace("(Module)", ""),
    "has-a-qualified-base": lambda text: text.replace("(Module)", "(torch.nn.Module)"),
    "says-double": lambda text: text.replace(" float\n", " double\n"),
    "says-string": lambda text: text.replace(" str\n", " string\n"),
    "says-device": lambda text: text.replace(" Device\n", " device\n"),
    "takes-bool-for-int": lambda text: text.replace(" bool\n", " int\n"),
    "takes-none-for-a-tensor": lambda text: text.replace(" NoneType\n", " Tensor\n"),
    "has-a-bare-list": lambda text: text.replace(" List[int]\n", " List\n"),
}.items():
    row_mutant("MODULE-LOADABLE", ClassText, row, SAVE_CPP, changed=staticmethod(changed))


@mutant("MODULE-LOADABLE", SAVE_CPP)
@mutant("FLAT-LOADABLE", FLAT)
class OneNameForEveryClass(ModuleSaver):
    def new_class_name(self, module):
        return "__torch__.Module"


@mutant("MODULE-ROLES", SAVE_CPP)
class OneClassForEqualNames(ModuleSaver):
    def declare(self, module):
        if module.name is None and tuple(module.attributes) in vars(self).setdefault("known", {}):
            self.members(module)
            module.name = self.known[tuple(module.attributes)]
        return self.known.setdefault(tuple(module.attributes), super().declare(module))


@mutant("MODULE-LOADABLE", SAVE_CPP)
class ClassIsInMain(ModuleSaver):
    def new_class_name(self, module):
        return "__main__." + super().new_class_name(module).rpartition(".")[2]


@mutant("MODULE-LOADABLE", SAVE_CPP)
class SourceRecordKeepsItsDots(ModuleSaver):
    def source_record(self, qualifier):
        return f"code/{qualifier}.py"


# Values


class Rewrites(ModuleSaver):
    """Each value of one type among the attributes passes through `convert`."""

    def rewritten(self, value):
        if isinstance(value, self.kind) and (self.kind is not int or type(value) is int):
            return self.convert(value)
        if isinstance(value, list):
            return tagged([*map(self.rewritten, value)], self.tag_of(value))
        return tuple(map(self.rewritten, value)) if isinstance(value, tuple) else value

    def state_pairs(self, instance):
        return [(name, self.rewritten(value)) for name, value in instance.attributes.items()]


for row in [
    *("int-to-32-bits", "bool-to-int", "float-to-single", "whole-float-to-int"),
    *("negative-zero-to-zero", "complex-to-swapped", "text-to-its-first-zero"),
    *("text-to-latin1", "device-to-its-kind"),
]:
    kind, convert = CONVERSIONS[row]
    row_mutant("MODULE-VALUE", Rewrites, row, *ALL, kind=kind, convert=staticmethod(convert))
for row, (kind, ops, convert) in {
    "int-to-double": (int, ALL, lambda n: min(int(float(n)), 2**63 - 1)),
    "tuple-to-list": (tuple, ALL, list),
    "enum-to-its-value": (Member, [RESAVE], lambda member: member.value),
    "opaque-to-stateless": (Opaque, [RESAVE], lambda value: replace(value, state=None)),
}.items():
    row_mutant("MODULE-VALUE", Rewrites, row, *ops, kind=kind, convert=staticmethod(convert))


class Stores(ModuleSaver):
    def prepared(self, tensor):
        return self.changed(tensor)


def retyped(old, new):
    def changed(tensor):
        dtype = DTYPES[new] if tensor.dtype.name == old else tensor.dtype
        return replace(tensor, dtype=dtype, storage=replace(tensor.storage, dtype=dtype))

    return changed


for row, changed in {
    "no-offset": lambda t: replace(t, offset=0),
    "no-strides": lambda t: replace(t, strides=contiguous(t.size)),
    "a-scalar-as-a-vector": lambda t: replace(t, size=t.size or (1,), strides=t.strides or (1,)),
    "an-empty-one-flat": lambda t: tensor_of(b"", t.dtype, (0,)) if 0 in t.size else t,
    "bfloat16-as-float16": retyped("bfloat16", "float16"),
    "bool-as-uint8": retyped("bool", "uint8"),
    "uint16-as-int16": retyped("uint16", "int16"),
}.items():
    row_mutant("MODULE-VALUE", Stores, row, *ALL, changed=staticmethod(changed))
for flag in ("conj", "neg"):
    changed = staticmethod(lambda tensor, flag=flag: replace(tensor, flags=tensor.flags - {flag}))
    row_mutant("MODULE-VALUE", Stores, f"no-{flag}", *PICKLING, changed=changed)
    row_mutant("FLAT-KEEP", Stores, f"no-{flag}", FLAT, changed=changed)
row_mutant("MODULE-SHARING", Stores, "copies", *ALL, changed=staticmethod(compacted))


@mutant("MODULE-VALUE", *PICKLING)
class FlagIsAppliedAndKept(ModuleSaver):
    def prepared(self, tensor):
        return replace(compacted(tensor), flags=tensor.flags) if tensor.flags else tensor


class Quantizes(ModuleSaver):
    def quantization(self, tensor):
        parts = tensor.parts
        return parts | {self.part: 0} if isinstance(parts.get(self.part), int) else parts


for part in ("axis", "zero_point"):
    row_mutant("MODULE-VALUE", Quantizes, f"without-{part}", *ALL, part=part)


@mutant("MODULE-VALUE", *PICKLING)
class SparseAsInACheckpoint(ModuleSaver):
    def save_sparse(self, tensor):
        data = *tensor.parts["indices"], tensor.parts["values"], tensor.size
        self.save_call("torch._utils._rebuild_sparse_tensor", tensor.parts["layout"], data)


@mutant("MODULE-VALUE", *DECLARING)
class AddsTraining(ModuleSaver):
    def declare(self, module):
        module.attributes.setdefault("training", True)
        return super().declare(module)


class LeavesOut(ModuleSaver):
    def state_pairs(self, instance):
        return [pair for pair in instance.attributes.items() if not self.is_left(pair[1])]

    declared_pairs = state_pairs


for row, is_left in {
    "none": lambda value: value is None,
    "empty-modules": lambda value: isinstance(value, Instance) and not value.attributes,
    "empty-lists": lambda value: value == [],
}.items():
    row_mutant("MODULE-VALUE", LeavesOut, row, *ALL, is_left=staticmethod(is_left))


class Changes(ModuleSaver):
    def change(self, root, path, value):
        self.count = getattr(self, "count", 0) + 1
        if not self.is_ignored(self.count, path, value):
            super().change(root, path, value)


for row, is_ignored in {
    "only-the-root": lambda count, path, value: len(path) > 1,
    "only-the-first": lambda count, path, value: count > 1,
    "only-tensors": lambda count, path, value: not isinstance(value, Tensor | Special),
}.items():
    row_mutant("MODULE-VALUE", Changes, row, RESAVE, is_ignored=staticmethod(is_ignored))


class ChangesInPlace(ModuleSaver):
    def change(self, root, path, value):
        for name in path[:-1]:
            root = root.attributes[name]
        old = root.attributes[path[-1]]
        if isinstance(old, Tensor) and isinstance(value, Tensor):
            value = self.merged(old, value)
        root.attributes[path[-1]] = value


@mutant("MODULE-VALUE", RESAVE)
class ChangeReachesATiedTensor(ChangesInPlace):
    def merged(self, old, new):
        vars(old).update(vars(new))
        return old


@mutant("MODULE-VALUE", RESAVE)
class ChangeOverwritesTheStorage(ChangesInPlace):
    def merged(self, old, new):
        if (old.size, old.dtype) == (new.size, new.dtype):
            data = self.storage_bytes(compacted(new).storage)
            old.storage.memory.fill(data + self.storage_bytes(old.storage)[len(data) :])
        return new


@mutant("MODULE-VALUE", RESAVE)
class ChangeKeepsTheShape(ChangesInPlace):
    def merged(self, old, new):
        return new if old.size == new.size else old


@mutant("MODULE-VALUE", RESAVE)
class ChangeKeepsTheDtype(ChangesInPlace):
    def merged(self, old, new):
        return new if old.dtype == new.dtype else old


@mutant("MODULE-VALUE", RESAVE)
class BigEndianDataIsCopied(ModuleSaver):
    def storage_bytes(self, storage):
        return storage.memory.read(0, storage.memory.size)


class Untyped(ModuleSaver):
    def save_container(self, value):
        (self.save_items if self.applies(value) else super().save_container)(value)


for row, applies in {
    "lists": lambda value: isinstance(value, list),
    "dicts": lambda value: isinstance(value, dict),
    "empty-ones": lambda value: not value,
    "lists-of-text": lambda value: getattr(value, "tag", "") == "List[str]",
}.items():
    row_mutant("MODULE-TAGS", Untyped, row, *PICKLING, applies=staticmethod(applies))


@mutant("MODULE-TAGS", *ALL)
class TagIsInferred(ModuleSaver):
    def tag_of(self, container):
        return super().tag_of(list(container) if isinstance(container, list) else dict(container))


@mutant("MODULE-TAGS", *ALL)
class InnerTagIsAny(ModuleSaver):
    def pickled_tag(self, value):
        tag = self.tag_of(value)
        return "List[Any]" if tag.startswith("List[") and tag.count("[") > 1 else tag


class PlainNames(ModuleSaver):
    pass


for row, attributes in {
    "are-all": {"is_plain": lambda self, name: True},
    "can-be-unicode": {"is_plain": lambda _, name: name.isidentifier() and name not in KEYWORDS},
    "can-start-with-a-digit": {
        "is_plain": lambda _, n: Declaring().is_plain(n) or re.fullmatch(r"\d+[a-z_]\w*", n)
    },
    "can-be-keywords": {"keywords": ()},
    "are-python's": {"keywords": keyword.kwlist},
    "can-be-constants": {"keywords": KEYWORDS - {"True", "False", "None"}},
    "keep-backslashes": {"escapes": Declaring.escapes[1:]},
    "keep-quotes": {"escapes": Declaring.escapes[::2]},
    "keep-line-feeds": {"escapes": Declaring.escapes[:2]},
    "escape-backslashes-last": {"escapes": Declaring.escapes[::-1]},
    "are-json": {"quoted": lambda self, name: json.dumps(name)},
}.items():
    row_mutant("MODULE-NAMES", PlainNames, row, *DECLARING, **attributes)


@mutant("MODULE-NAMES", *DECLARING)
class ListHasNoEscapes(ModuleSaver):
    def list_member(self, role, names):
        return f"__{role}__ = [" + "".join(f'"{name}", ' for name in names) + "]"


class Reorders(ModuleSaver):
    def state_pairs(self, instance):
        return sorted(instance.attributes.items(), key=lambda pair: self.key(instance, *pair))

    declared_pairs = state_pairs


for row, key in ORDERS.items():
    row_mutant("MODULE-ORDER", Reorders, row, *ALL, key=staticmethod(key))


@mutant("MODULE-ORDER", *DECLARING)
class DeclarationIsSorted(ModuleSaver):
    def declared_pairs(self, module):
        return sorted(module.attributes.items(), key=lambda pair: pair[0])


@mutant("MODULE-ORDER", *ALL)
class DictIsSorted(ModuleSaver):
    def dict_pairs(self, value):
        return sorted(value.items(), key=lambda pair: str(pair[0]))


@mutant("MODULE-ORDER", RESAVE)
class ChangedAttributeComesLast(ModuleSaver):
    def change(self, root, path, value):
        if len(path) == 1:
            del root.attributes[path[0]]
        super().change(root, path, value)


class WritesRoles(ModuleSaver):
    def role_lists(self, module):
        return dict(zip(("parameters", "buffers"), self.roles(module), strict=True))


def with_gradient(module, names):
    return [
        name
        for name in names
        if getattr(module.attributes[name], "traits", {}).get("requires_grad")
    ]


def other_tensors(module):
    pairs = module.attributes.items()
    return [name for name, v in pairs if isinstance(v, Tensor) and name not in module.parameters]


for row, roles in {
    "all-as-parameters": lambda m: ([*m.parameters, *m.buffers], []),
    "without-buffers": lambda m: (m.parameters, []),
    "by-gradient": lambda m: (with_gradient(m, m.parameters), m.buffers),
    "the-rest-as-buffers": lambda m: (m.parameters, other_tensors(m)),
}.items():
    row_mutant("MODULE-ROLES", WritesRoles, row, *DECLARING, roles=staticmethod(roles))
row_mutant("MODULE-ROLES", Setting, "no-gradient", *ALL, requires_grad=lambda self, tensor: False)


@mutant("MODULE-ROLES", *ALL)
class ParameterHasAGradient(ModuleSaver):
    def state_pairs(self, instance):
        for value in map(instance.attributes.get, instance.parameters):
            if isinstance(value, Tensor) and value.dtype.kind == "float":
                value.traits["requires_grad"] = True
        return super().state_pairs(instance)


@mutant("MODULE-SHARING", *ALL)
class StorageIsWrittenEachTime(ModuleSaver):
    def storage_identity(self, storage):
        return object()


@mutant("MODULE-SHARING", *ALL)
class EqualStoragesAreMerged(ModuleSaver):
    def storage_identity(self, storage):
        return self.storage_bytes(storage), storage.dtype


@mutant("MODULE-SHARING", *ALL)
class OnlyContiguousViewsAreKept(ModuleSaver):
    def prepared(self, tensor):
        return tensor if tuple(tensor.strides) == contiguous(tensor.size) else compacted(tensor)


@mutant("MODULE-SHARING", *ALL)
class StorageIsSharedWithinAModule(ModuleSaver):
    def state_pairs(self, instance):
        for value in instance.attributes.values():
            if isinstance(value, Tensor):
                value.storage.owner = instance
        return super().state_pairs(instance)

    def storage_identity(self, storage):
        return storage.memory, getattr(storage, "owner", None)


# Saving again


@mutant("MODULE-KEEP", RESAVE)
class ConstantsAreEmptied(ModuleSaver):
    def kept_records(self):
        return super().kept_records() | self.pickle_records("constants", ())


class Edits(ModuleSaver):
    def kept_records(self):
        records = super().kept_records()
        return records | {n: self.changed(d) for n, d in records.items() if self.applies(n)}


def is_code(name):
    return name.endswith(".py")


for row, applies, changed in [
    ("methods-away", is_code, lambda data: data.partition(b"  def ")[0]),
    ("functions-away", is_code, lambda data: re.sub(rb"(?m)^def .*\n(?: .*\n)*", b"", data)),
    ("function-bodies-away", is_code, lambda data: re.sub(rb"(?m)^  return .*", b"  pass", data)),
    ("constants-away", is_code, lambda data: re.sub(rb"(?m)^.*: Final\[.*\n", b"", data)),
    ("extra-to-text", lambda n: n[:6] == "extra/", lambda d: d.decode(errors="replace").encode()),
]:
    attributes = {"applies": staticmethod(applies), "changed": staticmethod(changed)}
    row_mutant("MODULE-KEEP", Edits, row, RESAVE, **attributes)


class FlatbufferLoses(ModuleSaver):
    def kept_parts(self):
        parts = super().kept_parts()
        return parts | {self.part: type(parts[self.part])()}


for part in ("sources", "extra_files", "functions", "constants"):
    row_mutant("MODULE-KEEP", FlatbufferLoses, part, RESAVE, part=part)


class FunctionLoses(ModuleSaver):
    def function_table(self, function):
        table = super().function_table(function)
        return table | self.changed(table)


for row, changed in {
    "types": lambda table: {"type_annotations": []},
    "registers": lambda table: {"register_size": 0},
    "class": lambda table: {"class_type": 0},
    "schema": lambda table: {"schema": {"arguments": [], "returns": []}},
    "counts": lambda t: {"operators": [o | {"num_args_serialized": None} for o in t["operators"]]},
    "zero-counts": lambda t: {
        "operators": [{key: None if v == 0 else v for key, v in o.items()} for o in t["operators"]]
    },
}.items():
    row_mutant("MODULE-KEEP", FunctionLoses, row, RESAVE, changed=staticmethod(changed))


@mutant("MODULE-KEEP", RESAVE)
class SetstateIsLost(ModuleSaver):
    def opaque_table(self, value):
        return super().opaque_table(value) | {"setstate_func": 0}


class Version(ModuleSaver):
    def kept_version(self):
        number = super().kept_version()
        return self.changed(number) if bool(self.original.flat) == self.of_flatbuffer else number


for row, of_flatbuffer, changed in [
    ("is-the-default", False, lambda number: 3),
    ("is-the-newest", False, lambda number: 10),
    ("of-a-flatbuffer-is-0", True, lambda number: 0),
    ("of-a-flatbuffer-is-the-newest", True, lambda number: 10),
]:
    attributes = {"of_flatbuffer": of_flatbuffer, "changed": staticmethod(changed)}
    row_mutant("MODULE-VERSION", Version, row, RESAVE, **attributes)
