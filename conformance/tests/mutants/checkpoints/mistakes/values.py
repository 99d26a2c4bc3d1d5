"""Mistakes against spec/values.md and spec/numpy.md."""

from collections import Counter, OrderedDict
from dataclasses import replace

from mutants.checkpoints.base.listing import MODULE_DICTS, OptionalKinds
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Named, Object, Size, Tensor, is_global
from mutants.checkpoints.base.rebuilding import REBUILD_CALLS
from mutants.checkpoints.mistakes.gaps import LacksGlobal, SkipsCall
from mutants.container.base.layout import signed
from mutants.errors import refuse, require
from mutants.registry import mutant, row_mutant

TENSORS, VALUE = "tensors", "read_value"

for rule, name in [
    ("VALUE-PYTHON", "collections.Counter"),
    ("VALUE-PYTHON", "_codecs.encode"),
    ("VALUE-TORCH", "torch.Size"),
    ("VALUE-NUMPY", "numpy.dtype"),
    ("VALUE-NUMPY", "numpy._core.multiarray.scalar"),
]:
    row_mutant(rule, LacksGlobal, name, name=name)
    row_mutant(rule, SkipsCall, name, VALUE, name=name)
for name in ("torch.float16", "torch.per_tensor_affine"):
    row_mutant("VALUE-TORCH", LacksGlobal, name, name=name)


class Drops(Loader):
    """It leaves out each tensor for which `applies(path)`."""

    def found(self, value):
        return [pair for pair in super().found(value) if not self.applies(pair[0])]


for row, applies in {
    "root": lambda path: not path,
    "depth-17": lambda path: len(path) > 16,
    "underscore": lambda path: any(str(key).startswith("_") for key in path),
    "optimizer": lambda path: any(str(key).startswith("optimizer") for key in path),
    "batch-counter": lambda path: "num_batches_tracked" in str(path),
}.items():
    row_mutant("VALUE-TREE", Drops, row, applies=staticmethod(applies))


class DoesNotEnter(Loader):
    def children(self, value):
        inside = super().children(value)
        return [p for p in inside if not (type(value) is self.outer and type(p[1]) is self.inner)]


for outer, inner in ((dict, list), (list, dict), (tuple, tuple), (OrderedDict, dict)):
    row = f"{inner.__name__}-in-{outer.__name__}"
    row_mutant("VALUE-TREE", DoesNotEnter, row, outer=outer, inner=inner)


class Unwraps(Loader):
    def children(self, value):
        if isinstance(value, dict) and isinstance(value.get(self.key), dict):
            return [(self.key, value[self.key])]
        return super().children(value)


for key in ("state_dict", "model"):
    row_mutant("VALUE-TREE", Unwraps, key, key=key)


@mutant("VALUE-TREE")
class RootMustBeADict(Loader):
    def found(self, value):
        require(isinstance(value, dict), "no dict")
        return super().found(value)


@mutant("VALUE-TREE")
class TensorIsGivenOnce(Loader):
    def found(self, value):
        return list({id(pair[1]): pair for pair in super().found(value)}.values())


@mutant("VALUE-TREE")
class ContainerIsVisitedOnce(Loader):
    def children(self, value):
        seen = vars(self).setdefault("seen", set())
        children = [] if id(value) in seen else super().children(value)
        seen.add(id(value))
        return children


@mutant("VALUE-TREE")
class JoinedNamesOverwrite(Loader):
    def listed(self, value):
        return list({entry["name"]: entry for entry in super().listed(value)}.values())


@mutant("VALUE-TREE")
class ListIsJudgedByItsFirstItem(Loader):
    def children(self, value):
        is_plain = isinstance(value, list) and value and isinstance(value[0], int | str | None)
        return [] if is_plain else super().children(value)


@mutant("VALUE-TREE")
class OnlyTensorsOfAListAreCounted(Loader):
    def children(self, value):
        if isinstance(value, list):
            value = [item for item in value if not isinstance(item, int | float | str | None)]
        return super().children(value)


@mutant("VALUE-TREE")
class EmptyContainerEndsTheWalk(Loader):
    def children(self, value):
        children = super().children(value)
        empty = [at for at, (_, child) in enumerate(children) if child in ({}, [], ())]
        return children[: min(empty, default=None)]


class ChangesKeys(Loader):
    def set_item(self, target, key, value):
        super().set_item(target, self.changed(key) if type(key) is self.kind else key, value)


for row, kind, changed, op in [
    ("int-to-text", int, str, TENSORS),
    ("int-to-32-bits", int, lambda key: signed(key, 32), TENSORS),
    ("int-to-unsigned", int, lambda key: key % 2**64, TENSORS),
    ("digits-to-int", str, lambda key: int(key) if key.isdecimal() else key, TENSORS),
    ("lowered", str, str.lower, TENSORS),
    ("prefix-stripped", str, lambda key: key.removeprefix("module."), TENSORS),
    ("compiled-prefix-stripped", str, lambda key: key.removeprefix("_orig_mod."), TENSORS),
    ("slash-to-dot", str, lambda key: key.replace("/", "."), TENSORS),
    ("float-to-int", float, lambda key: key // 1, TENSORS),
    ("tuple-to-one-text", tuple, lambda key: "[object]", TENSORS),
    ("bool-to-int", bool, int, VALUE),
    ("bytes-to-text", bytes, lambda key: key.decode("latin1"), TENSORS),
    ("none-to-text", type(None), str, VALUE),
]:
    row_mutant("VALUE-KEYS", ChangesKeys, row, op, kind=kind, changed=staticmethod(changed))


class LosesKey(Loader):
    """A dict that is an object of JavaScript, or has a field of the loader's own."""

    def set_item(self, target, key, value):
        if key != self.key:
            super().set_item(target, key, value)


for key in ("__proto__", ""):
    row_mutant("VALUE-KEYS", LosesKey, key or "empty", key=key)


@mutant("VALUE-STATE-DICT")
class StateReplacesItems(Loader):
    def build_dict(self, target, state):
        target.clear()
        target.update(state)


@mutant("VALUE-STATE-DICT")
class StateAddsItems(Loader):
    def build_dict(self, target, state):
        target.update(state)


@mutant("VALUE-STATE-DICT")
class ItemNamedMetadataIsDropped(Loader):
    def children(self, value):
        return [pair for pair in super().children(value) if pair[0] != "_metadata"]


@mutant("VALUE-STATE-DICT")
class StateMayHoldOnlyMetadata(Loader):
    def build_dict(self, target, state):
        require(set(state) == {"_metadata"}, "an unknown attribute")


@mutant("VALUE-STATE-DICT")
class StateIsLeftOnTheStack(Loader):
    def op_build(self):
        self.top()


@mutant("VALUE-STATE-DICT")
class AllOrderedDictsAreOne(Loader):
    def make_ordered_dict(self, pairs=()):
        return vars(self).setdefault("only", super().make_ordered_dict(pairs))


class SkipsDictOfModule(Loader):
    def module_children(self, state):
        return super().module_children(state | {self.name: None})


for name in MODULE_DICTS:
    row_mutant("VALUE-MODULE", SkipsDictOfModule, name, name=name)


@mutant("VALUE-MODULE")
class NoneInModuleIsRefused(Loader):
    def module_children(self, state):
        children = super().module_children(state)
        require(all(child is not None for _, child in children), "no tensor")
        return children


@mutant("VALUE-MODULE")
class OnlyLeafModulesHaveTensors(Loader):
    def module_children(self, state):
        return self.children(state.get("_modules")) or super().module_children(state)


@mutant("VALUE-MODULE")
class OnlyModulesOfTorchAreKnown(Loader):
    def children(self, value):
        is_foreign = isinstance(value, Object) and not value.name.startswith("torch.nn.")
        return [] if is_foreign else super().children(value)


class DictsOfModuleMustBe(Loader):
    def module_children(self, state):
        return super().module_children({k: v for k, v in state.items() if type(v) is self.kind})


for kind in (dict, OrderedDict):
    row_mutant("VALUE-MODULE", DictsOfModuleMustBe, kind.__name__, kind=kind)


@mutant("VALUE-MODULE")
class ModuleMustBeTheRoot(Loader):
    def children(self, value):
        inside = super().children(value)
        return [p for p in inside if isinstance(value, Object) or not isinstance(p[1], Object)]


@mutant("VALUE-MODULE")
class SharedSubmoduleIsGivenOnce(Loader):
    def module_children(self, state):
        return list({id(pair[1]): pair for pair in super().module_children(state)}.values())


class RefusesValue(Loader):
    def optional(self, value):
        require(type(value) is not self.kind, "no tensor")
        return []


for kind in (type(None), float):
    row_mutant("VALUE-PLAIN", RefusesValue, kind.__name__, kind=kind)


@mutant("VALUE-PLAIN", VALUE)
class CheckpointNeedsATensor(Loader):
    def read_value(self):
        graph = super().read_value()
        require(self.labels, "no tensor")
        return graph


@mutant("VALUE-PLAIN")
class NumbersBecomeTensors(Loader):
    def listed(self, value):
        numbers = [(k, n) for k, n in self.children(value) if type(n) is int and 0 <= n < 256]
        extra = [{"name": k, "dtype": "uint8", "shape": [], "hex": f"{n:02x}"} for k, n in numbers]
        return super().listed(value) + extra


class Converts(Loader):
    def fields(self, value):
        return super().fields(self.changed(value) if type(value) is self.kind else value)


for rule, row, kind, changed in [
    ("VALUE-PLAIN", "bool-to-int", bool, int),
    ("VALUE-PLAIN", "whole-float-to-int", float, lambda x: int(x) if x.is_integer() else x),
    ("VALUE-PLAIN", "empty-text-to-none", str, lambda text: text or None),
    ("VALUE-PYTHON", "conjugate", complex, complex.conjugate),
    ("VALUE-PYTHON", "bytes-to-text", bytes, lambda data: data.decode("latin1")),
    ("VALUE-PYTHON", "bytes-as-utf8", bytes, lambda data: data.decode("latin1").encode()),
    ("VALUE-PYTHON", "set-to-list", set, list),
    ("VALUE-PYTHON", "counts-keys", Counter, lambda counts: Counter(list(counts))),
    ("VALUE-PYTHON", "positive-counts", Counter, lambda counts: +counts),
    ("VALUE-TYPES", "tuple-to-list", tuple, list),
    ("VALUE-TYPES", "empty-tuple-to-list", tuple, lambda items: items or []),
    ("VALUE-TYPES", "list-to-tuple", list, tuple),
    ("VALUE-TYPES", "size-to-tuple", Size, tuple),
    ("VALUE-TYPES", "ordered-to-dict", OrderedDict, dict),
    ("VALUE-TYPES", "dict-to-ordered", dict, OrderedDict),
    ("VALUE-TYPES", "counter-to-dict", Counter, dict),
    ("VALUE-TYPES", "frozenset-to-set", frozenset, set),
    ("VALUE-TYPES", "bytearray-to-bytes", bytearray, bytes),
]:
    row_mutant(rule, Converts, row, VALUE, kind=kind, changed=staticmethod(changed))


@mutant("VALUE-TYPES", VALUE)
class OpcodeMakesAPlainSet(Loader):
    def op_frozenset(self):
        self.push(set(self.marked()))


@mutant("VALUE-PYTHON")
class BytearrayNeedsAnArgument(Loader):
    def make_bytearray(self, data, encoding=None):
        return super().make_bytearray(data, encoding)


class MisreadsDevice(Loader):
    def make_device(self, kind, index=None):
        return super().make_device(kind, self.changed(kind, index))


for row, changed in {
    "no-index": lambda kind, index: None,
    "zero-is-none": lambda kind, index: index or None,
    "none-is-zero": lambda kind, index: index if kind == "cpu" else index or 0,
}.items():
    row_mutant("VALUE-TORCH", MisreadsDevice, row, VALUE, changed=staticmethod(changed))


@mutant("VALUE-TORCH", VALUE)
class EveryLayoutIsStrided(Loader):
    def fields(self, value):
        is_layout = isinstance(value, Named) and value.type == "layout"
        return super().fields(Named("layout", "torch.strided") if is_layout else value)


class MisreadsArray(OptionalKinds, Loader):
    def array_as_tensor(self, array):
        return super().array_as_tensor(self.changed(array))


for row, changed in {
    "row-major": lambda a: replace(a, is_column_major=False),
    "little-array": lambda a: replace(a, dtype=replace(a.dtype, order="<")) if a.shape else a,
    "scalar-as-vector": lambda a: replace(a, shape=a.shape or (1,)),
    "reversed": lambda a: replace(a, shape=a.shape[::-1]) if a.is_column_major else a,
    "unsigned": lambda a: replace(a, dtype=replace(a.dtype, code=a.dtype.code.replace("u", "i"))),
    "bool": lambda a: replace(a, dtype=replace(a.dtype, code=a.dtype.code.replace("b", "i"))),
}.items():
    row_mutant("VALUE-NUMPY", MisreadsArray, row, changed=staticmethod(changed))


@mutant("VALUE-NUMPY")
class OrderOfFrombufferIsIgnored(OptionalKinds, Loader):
    def make_array_from_buffer(self, data, dtype, shape, order, axes=None):
        return super().make_array_from_buffer(data, dtype, shape, "C", axes)


@mutant("VALUE-NUMPY")
class ByteorderAppliesToArrays(OptionalKinds, Loader):
    is_big_endian = False

    def array_as_tensor(self, array):
        tensor = super().array_as_tensor(array)
        tensor.storage.memory.is_big_endian |= self.is_big_endian
        return tensor


@mutant("VALUE-NUMPY")
class DtypesOfOneCodeAreOne(OptionalKinds, Loader):
    def make_numpy_dtype(self, code, aligned, copied):
        made = super().make_numpy_dtype(code, aligned, copied)
        return vars(self).setdefault(f"numpy {code}", made)


@mutant("VALUE-OBJECT")
class ObjectIsRefused(Loader):
    def make_object(self, name, arguments):
        require(name.startswith("torch."), "an unknown class")
        return super().make_object(name, arguments)


@mutant("VALUE-OBJECT")
class StateMustBeADict(Loader):
    def build_object(self, target, state):
        require(isinstance(state, dict), "no attributes")
        super().build_object(target, state)


@mutant("VALUE-OBJECT")
class ObjectCannotBeAppendedTo(Loader):
    def append(self, items):
        require(isinstance(self.top(), list), "no list")
        super().append(items)


@mutant("VALUE-OBJECT", VALUE)
class ItemsOfObjectGoToTheDictBelow(Loader):
    def set_items(self, items):
        below = [each for each in self.stack if isinstance(each, dict)]
        if isinstance(self.top(), Object) and below:
            below[-1].update(self.paired(items))
        else:
            super().set_items(items)


@mutant("VALUE-OBJECT")
class ClassMustBeCalled(Loader):
    def optional(self, value):
        require(not is_global(value) or value.name.startswith("torch."), "a class")
        return []


class ObjectLoses(Loader):
    def object_fields(self, value):
        return {k: v for k, v in super().object_fields(value).items() if k != self.part}


for part in ("args", "items", "pairs", "state"):
    row_mutant("VALUE-OBJECT", ObjectLoses, part, VALUE, part=part)


@mutant("VALUE-OBJECT", VALUE)
class InstancesOfAClassAreOne(Loader):
    def make_object(self, name, arguments):
        return vars(self).setdefault(name, super().make_object(name, arguments))


@mutant("VALUE-INNER-CLASS")
class InnerClassIsAnObject(Loader):
    def inner_class(self, outer, name):
        return self.make_object("builtins.getattr", (outer, name))

    def call_of_object(self, arguments):
        refuse("cannot be called")


class InnerClassIsNoClass(Loader):
    """But only in one place."""

    inner = None

    def inner_class(self, outer, name):
        self.inner = super().inner_class(outer, name)
        return self.inner

    def check(self, place, is_inner):
        require(not (is_inner and place == self.place_of_class), "no class")

    def call(self, function, arguments):
        self.check("object", function is self.inner)
        return super().call(function, arguments)

    def make_from_type(self, function, kind, arguments, state):
        self.check("tensor", kind is self.inner)
        return super().make_from_type(function, kind, arguments, state)

    def module_class(self, kind, file, source):
        self.check("module", kind is self.inner)
        return super().module_class(kind, file, source)


for place in ("object", "tensor", "module"):
    row_mutant("VALUE-INNER-CLASS", InnerClassIsNoClass, place, place_of_class=place)


@mutant("VALUE-UNKNOWN")
class ModuleOfRebuildCallIsIgnored(Loader):
    def rebuilder_of(self, name):
        moved = f"torch._utils.{name.rpartition('.')[2]}"
        return super().rebuilder_of(name) or REBUILD_CALLS.get(moved)


@mutant("VALUE-UNKNOWN")
class RebuildCallIsMatchedByPrefix(Loader):
    def rebuilder_of(self, name):
        is_alike = name.startswith("torch._utils._rebuild_tensor")
        return super().rebuilder_of(name) or ("tensor_v2" if is_alike else None)


@mutant("VALUE-UNKNOWN", VALUE)
class UnknownCallGivesItsTensor(Loader):
    def make_object(self, name, arguments):
        if arguments and isinstance(arguments[0], Tensor):
            return arguments[0]
        return super().make_object(name, arguments)


@mutant("VALUE-UNKNOWN", VALUE)
class UnknownCallGivesNone(Loader):
    def fields(self, value):
        return super().fields(None if isinstance(value, Object) else value)


class Reorders(Loader):
    def ordered(self, mapping):
        items = list(mapping.items())
        return sorted(items, key=lambda p: self.rank(p[0])) if type(mapping) is self.kind else items


for kind in (dict, OrderedDict):
    for row, rank in {
        "sorted": repr,
        "integers-first": lambda key: int(key) if str(key).isdecimal() else 2**32,
    }.items():
        name = f"{kind.__name__}-{row}"
        row_mutant("VALUE-ORDER", Reorders, name, VALUE, kind=kind, rank=staticmethod(rank))


@mutant("VALUE-ORDER", VALUE)
class SetitemsTakesPairsFromTheTop(Loader):
    def paired(self, items):
        return super().paired(items)[::-1]


class Copies(Loader):
    def has_identity(self, value):
        return type(value) is not self.kind and super().has_identity(value)


for kind in (Tensor, list, dict, Object):
    row_mutant("VALUE-IDENTITY", Copies, kind.__name__, VALUE, kind=kind)


@mutant("VALUE-IDENTITY", VALUE)
class EqualViewsAreOneObject(Loader):
    def identity(self, value):
        if isinstance(value, Tensor):
            return value.storage.memory, value.offset, value.size, value.strides
        return id(value)


class EmptyContainersAreOne(Loader):
    def identity(self, value):
        return self.kind if type(value) is self.kind and not value else id(value)


for kind in (list, dict):
    row_mutant("VALUE-IDENTITY", EmptyContainersAreOne, kind.__name__, VALUE, kind=kind)


class RefusesCycleThrough(Loader):
    def node(self, value):
        within = vars(self).setdefault("within", [])
        require(type(value) is not self.kind or id(value) not in within, "a cycle")
        within.append(id(value))
        node = super().node(value)
        within.pop()
        return node


for kind in (list, dict, Object):
    row_mutant("VALUE-IDENTITY", RefusesCycleThrough, kind.__name__, VALUE, kind=kind)


class LosesTrait(Loader):
    def applies(self, tensor):
        return True

    def traits(self, tensor):
        lost = self.trait if self.applies(tensor) else None
        return {key: each for key, each in super().traits(tensor).items() if key != lost}


for trait in ("requires_grad", "parameter", "device", "class", "attributes"):
    row_mutant("VALUE-TRAITS", LosesTrait, trait, VALUE, trait=trait)
for trait, row, applies in [
    ("requires_grad", "plain", lambda t: not t.traits.get("parameter")),
    ("requires_grad", "named-dtype", lambda t: not t.dtype.storage),
    ("requires_grad", "special", lambda t: not isinstance(t, Tensor)),
    ("parameter", "frozen", lambda t: not t.traits.get("requires_grad")),
    ("parameter", "with-state", lambda t: t.traits.get("attributes")),
    ("parameter", "special", lambda t: not isinstance(t, Tensor)),
]:
    attributes = {"trait": trait, "applies": staticmethod(applies)}
    row_mutant("VALUE-TRAITS", LosesTrait, f"{trait}-{row}", VALUE, **attributes)


@mutant("VALUE-TRAITS", VALUE)
class IndexOfDeviceIsLost(Loader):
    def device_of(self, device):
        return super().device_of(device).partition(":")[0]


@mutant("VALUE-TRAITS", VALUE)
class AttributesOfOrderedDictAreLost(Loader):
    def build_dict(self, target, state):
        pass
