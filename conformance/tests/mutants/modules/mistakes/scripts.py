"""Mistakes in reading the pickles and the other records of a TorchScript archive."""

import io
from dataclasses import replace

import numpy as np

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Named, Tensor, contiguous
from mutants.errors import refuse, require
from mutants.modules.base.dialect import CPP_CLASSES, LIST_CALLS
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.model import Instance, Member, Opaque, tagged
from mutants.modules.ops import BOTH, CPP, MODULE, TENSORS
from mutants.registry import mutant, row_mutant

# Objects


@mutant("SCRIPT-OBJECT", *BOTH)
class OneObjectForEachClass(ModuleLoader):
    def new_object(self, name):
        made = super().new_object(name)
        return vars(self).setdefault("objects", {}).setdefault(name, made)


@mutant("SCRIPT-OBJECT", *BOTH)
class PlainInstanceIsRefused(ModuleLoader):
    def derives_from_module(self, declaration):
        return declaration.base == "Module" or refuse("no module")


@mutant("SCRIPT-OBJECT", *BOTH)
class EmptyStateIsRefused(ModuleLoader):
    def build_instance(self, target, state):
        super().build_instance(target, state or refuse("no state"))


@mutant("SCRIPT-OBJECT", *BOTH)
class MemoHas256Places(ModuleLoader):
    def op_long_binput(self, index):
        self.put(index % 256)


@mutant("SCRIPT-OBJECT", MODULE)
class ClassHasOnlyItsLastPart(ModuleLoader):
    def class_name(self, value):
        return value.name.rpartition(".")[2]


class Hides(ModuleLoader):
    def ordered_attributes(self, instance):
        return [pair for pair in instance.attributes.items() if not self.hides(*pair)]


for row, hides in {
    "training": lambda name, value: name == "training",
    "private-names": lambda name, value: name.startswith("_"),
    "none": lambda name, value: value is None,
    "empty-modules": lambda name, value: isinstance(value, Instance) and not value.attributes,
    "the-prototype": lambda name, value: name in ("__proto__", "constructor"),
}.items():
    row_mutant("SCRIPT-OBJECT", Hides, row, MODULE, hides=staticmethod(hides))


class Converts(ModuleLoader):
    """It passes each value of one type through `convert`."""

    def fields(self, value):
        return super().fields(self.convert(value) if type(value) is self.kind else value)


def single(number):
    return float(np.float32(number))


def without_index(device):
    return Named(device.type, device.name.partition(":")[0])


CONVERSIONS = {
    "int-to-double": (int, lambda n: int(float(n))),
    "int-to-32-bits": (int, lambda n: (n + 2**31) % 2**32 - 2**31),
    "int-to-unsigned": (int, lambda n: n % 2**64),
    "least-int-to-none": (int, lambda n: None if n in (-(2**31), -(2**63)) else n),
    "bool-to-int": (bool, int),
    "float-to-single": (float, single),
    "whole-float-to-int": (float, lambda x: int(x) if x.is_integer() and x else x),
    "negative-zero-to-zero": (float, lambda x: x + 0.0),
    "infinity-to-none": (float, lambda x: x if np.isfinite(x) else None),
    "complex-to-swapped": (complex, lambda z: complex(z.imag, z.real)),
    "complex-to-single": (complex, lambda z: complex(single(z.real), single(z.imag))),
    "text-to-its-first-zero": (str, lambda text: text.partition("\0")[0]),
    "text-to-latin1": (str, lambda text: text.encode().decode("latin1")),
    "text-to-16-bits": (str, lambda text: "".join(chr(ord(c) % 65536) for c in text)),
    "empty-text-to-none": (str, lambda text: text or None),
    "device-to-its-kind": (Named, without_index),
    "device-to-text": (Named, lambda device: device.name),
    "empty-tuple-to-none": (tuple, lambda items: items or None),
    "single-tuple-to-its-item": (tuple, lambda items: items[0] if len(items) == 1 else items),
}
for row, (kind, convert) in CONVERSIONS.items():
    row_mutant("SCRIPT-VALUES", Converts, row, MODULE, kind=kind, convert=staticmethod(convert))


class LacksCall(ModuleLoader):
    def call(self, function, arguments):
        require(not getattr(function, "name", "").endswith(self.lacking), "an unknown call")
        return super().call(function, arguments)


for name in ("builtins.complex", "torch.device"):
    row_mutant("SCRIPT-VALUES", LacksCall, name, *BOTH, lacking=name)
for name in (*LIST_CALLS, "restore_type_tag"):
    row_mutant("SCRIPT-CONTAINERS", LacksCall, name, *BOTH, lacking=name)
    row_mutant("SCRIPT-PICKLE", LacksCall, f"{name}-in-a-checkpoint", TENSORS, lacking=name)
row_mutant("SCRIPT-TENSOR", LacksCall, "qtensor", *BOTH, lacking="_rebuild_qtensor")


@mutant("SCRIPT-VALUES", *BOTH)
class LongIsRefused(ModuleLoader):
    def op_long1(self, data):
        refuse("an unknown opcode")


@mutant("SCRIPT-CONTAINERS", *BOTH)
class KeysAreText(ModuleLoader):
    def set_item(self, target, key, value):
        require(isinstance(key, str), "a key that is no text")
        target[key] = value


@mutant("SCRIPT-CONTAINERS", *BOTH)
class TagIsOnlyForDicts(ModuleLoader):
    def container_call(self, name, container, tag=None):
        require(tag is None or isinstance(container, dict), "no dict")
        return super().container_call(name, container, tag)


@mutant("SCRIPT-CONTAINERS", *BOTH)
class EmptyBatchIsRefused(ModuleLoader):
    def append(self, items):
        super().append(items or refuse("nothing to append"))


@mutant("SCRIPT-CONTAINERS", *BOTH)
class BatchHasAThousand(ModuleLoader):
    def append(self, items):
        require(len(items) <= 1000, "too many items")
        super().append(items)


@mutant("SCRIPT-CONTAINERS", MODULE)
class NoneEndsAList(ModuleLoader):
    def append(self, items):
        super().append([item for item in items if item is not None])


@mutant("SCRIPT-ENUM", *BOTH)
class ReduceNeedsATuple(ModuleLoader):
    def make_member(self, name, value):
        refuse("no tuple")


class EnumLacksType(ModuleLoader):
    def make_member(self, name, value):
        require(not isinstance(value, self.kind), "another type")
        return super().make_member(name, value)


for kind in (str, float):
    row_mutant("SCRIPT-ENUM", EnumLacksType, kind.__name__, *BOTH, kind=kind)


@mutant("SCRIPT-ENUM", MODULE)
class EnumIsItsValue(ModuleLoader):
    def make_member(self, name, value):
        return value


@mutant("SCRIPT-ENUM", MODULE)
class OneMemberForEachEnum(ModuleLoader):
    def make_member(self, name, value):
        return vars(self).setdefault("members", {}).setdefault(name, Member(name, value))


class OpaqueBy(ModuleLoader):
    def has_own_state(self, declaration):
        return self.method_name in declaration.methods


for name in ("__getstate__", "__setstate__"):
    row_mutant("SCRIPT-SETSTATE", OpaqueBy, name, *BOTH, method_name=name)
row_mutant("SCRIPT-SETSTATE", OpaqueBy, "nothing", *BOTH, method_name="")


@mutant("SCRIPT-SETSTATE", *BOTH)
class CppClassNeedsADeclaration(ModuleLoader):
    def is_cpp_class(self, name):
        return False


@mutant("SCRIPT-SETSTATE", *BOTH)
class CppClassesAreQuantized(ModuleLoader):
    def is_cpp_class(self, name):
        return name.startswith("__torch__.torch.classes.quantized.")


@mutant("SCRIPT-SETSTATE", *BOTH)
class CppPrefixLacksItsDot(ModuleLoader):
    def is_cpp_class(self, name):
        return name.startswith("__torch__.torch.classes")


@mutant("SCRIPT-SETSTATE", *BOTH)
class MethodsOfTheWholeSourceCount(ModuleLoader):
    def is_opaque(self, name):
        source = self.source_of(name.rpartition(".")[0]) or ""
        return self.is_cpp_class(name) or ("__getstate__" in source and "__setstate__" in source)


@mutant("SCRIPT-SETSTATE", MODULE)
class DictStateIsAttributes(ModuleLoader):
    def fields(self, value):
        if isinstance(value, Opaque) and isinstance(value.state, dict):
            value = Instance(value.name, dict(value.state))
        return super().fields(value)


@mutant("SCRIPT-SETSTATE", MODULE)
class StateIsDropped(ModuleLoader):
    def build_opaque(self, target, state):
        pass


# Tensors


@mutant("SCRIPT-TENSOR", MODULE)
class EveryPickleReadsData(ModuleLoader):
    def storage_folder(self):
        return b"data/"


@mutant("SCRIPT-TENSOR", MODULE)
class PicklesShareTheirKeys(ModuleLoader):
    def memories_for(self, folder):
        return super().memories_for("")


@mutant("SCRIPT-TENSOR", *BOTH)
class StorageIsFoundByItsLastPart(ModuleLoader):
    def storage_entry(self, key):
        found = [e for name, e in self.archive.records if name.endswith(f"/{key}".encode())]
        return found[-1] if found else refuse("no such storage")


@mutant("SCRIPT-TENSOR", *BOTH)
class MemoHoldsNoStorage(ModuleLoader):
    def put(self, index):
        if not hasattr(self.top(), "memory"):
            super().put(index)


class ViewLacks(ModuleLoader):
    def view(self, *arguments):
        return self.changed(super().view(*arguments))


VIEW_CHANGES = {
    "offset": staticmethod(lambda tensor: replace(tensor, offset=0)),
    "strides": staticmethod(lambda tensor: replace(tensor, strides=contiguous(tensor.size))),
}
for row, changed in VIEW_CHANGES.items():
    row_mutant("SCRIPT-TENSOR", ViewLacks, row, *BOTH, changed=changed)
    row_mutant("FLAT-TENSOR", ViewLacks, row, *BOTH, changed=changed)
    row_mutant("CPP-VECTOR", ViewLacks, row, CPP, changed=changed)


class IgnoresFlag(ModuleLoader):
    def flags_of(self, flags, dtype):
        return super().flags_of(flags, dtype) - {self.flag}


for flag in ("conj", "neg"):
    row_mutant("SCRIPT-TENSOR", IgnoresFlag, flag, *BOTH, flag=flag)


@mutant("SCRIPT-TENSOR", *BOTH)
@mutant("CPP-MODULE", CPP)
class OnlyTheCpu(ModuleLoader):
    def device_of(self, device):
        return device if device == "cpu" else refuse("no such device")


class CppClasses(ModuleLoader):
    pass


def swapped(first, second):
    other = {DTYPES[first]: DTYPES[second], DTYPES[second]: DTYPES[first]}
    return {name: other.get(dtype, dtype) for name, dtype in CPP_CLASSES.items()}


for row, classes in {
    "are-unknown": {},
    "are-bytes": dict.fromkeys(CPP_CLASSES, DTYPES["uint8"]),
    "lack-complex32": {k: v for k, v in CPP_CLASSES.items() if v.kind != "complex"},
    "lack-int7": {k: v for k, v in CPP_CLASSES.items() if v.name != "int7"},
    "have-signed-uint32": swapped("uint32", "int32"),
    "confuse-fnuz": swapped("float8_e4m3fn", "float8_e4m3fnuz"),
}.items():
    row_mutant("SCRIPT-DTYPES", CppClasses, row, *BOTH, cpp_classes=classes)


@mutant("SCRIPT-DTYPES", *BOTH)
class CountOfACppClassIsBytes(ModuleLoader):
    def capacity(self, tensor):
        return super().capacity(tensor) // (1 if tensor.dtype.storage else tensor.dtype.size)


class SparseLayouts(ModuleLoader):
    pass


for row, layouts in {
    "are-a-checkpoint's": {},
    "lack-csr": {1: "torch.sparse_coo"},
    "have-csc": {1: "torch.sparse_coo", 2: "torch.sparse_csc"},
}.items():
    ops = [MODULE] if row == "have-csc" else BOTH
    row_mutant("SCRIPT-SPARSE", SparseLayouts, row, *ops, sparse_layouts=layouts)


@mutant("SCRIPT-SPARSE", MODULE)
class SparseGradientIsDropped(ModuleLoader):
    def make_sparse_tensor(self, layout, *arguments):
        return self.with_gradient(super().make_sparse_tensor(layout, *arguments), False)


@mutant("SCRIPT-BYTEORDER", *BOTH)
class ByteOrderIsIgnored(ModuleLoader):
    def read_byteorder(self):
        return False


@mutant("SCRIPT-BYTEORDER", MODULE)
class OnlyDataIsSwapped(ModuleLoader):
    def record_memory(self, entry):
        memory = super().record_memory(entry)
        memory.is_big_endian &= self.folder == "data"
        return memory


@mutant("SCRIPT-BYTEORDER", *BOTH)
class ComplexIsSwappedWhole(ModuleLoader):
    def swap_width(self, tensor):
        return tensor.dtype.size


@mutant("SCRIPT-PICKLE", TENSORS, CPP)
class CheckpointHasNoDialect(ModuleLoader):
    def call(self, function, arguments):
        return (ModuleLoader if self.in_module else Loader).call(self, function, arguments)


@mutant("SCRIPT-PICKLE", TENSORS, CPP)
class CheckpointIsADict(ModuleLoader):
    def result(self):
        require(self.in_module or isinstance(self.top(), dict), "no dict")
        return super().result()


# Order, types and sharing


class Sorts(ModuleLoader):
    def ordered_attributes(self, instance):
        return sorted(instance.attributes.items(), key=lambda pair: self.key(instance, *pair))


ORDERS = {
    "by-name": lambda module, name, value: name,
    "numbers-first": lambda m, name, value: int(name) if name.isdecimal() else float("inf"),
    "submodules-last": lambda module, name, value: isinstance(value, Instance),
    "parameters-first": lambda module, name, value: name not in module.parameters,
}
for row, key in ORDERS.items():
    row_mutant("SCRIPT-ORDER", Sorts, row, MODULE, key=staticmethod(key))


@mutant("SCRIPT-ORDER", MODULE)
class OrderIsThePickles(ModuleLoader):
    def attribute_names(self, target, state):
        return list(state)


class SortsDicts(ModuleLoader):
    def ordered(self, mapping):
        is_sorted = all(type(key) is self.kind for key in mapping)
        return [(key, mapping[key]) for key in (sorted(mapping) if is_sorted else mapping)]


for kind in (str, int):
    row_mutant("SCRIPT-ORDER", SortsDicts, kind.__name__, MODULE, kind=kind)


class Tags(ModuleLoader):
    def with_tag(self, container, tag):
        return tagged(container, self.changed(container, tag))


for row, changed in {
    "are-dropped": lambda container, tag: None,
    "of-empty-lists-are-guessed": lambda c, tag: "List[Tensor]" if c == [] else tag,
    "of-empty-dicts-are-guessed": lambda c, tag: "Dict[str, Tensor]" if c == {} else tag,
    "say-double": lambda container, tag: "List[double]" if tag == "List[float]" else tag,
    "of-bools-say-int": lambda container, tag: "List[int]" if tag == "List[bool]" else tag,
    "end-at-the-first-bracket": lambda container, tag: tag.partition("]")[0] + "]",
}.items():
    row_mutant("SCRIPT-TYPES", Tags, row, MODULE, changed=staticmethod(changed))
row_mutant("SCRIPT-TYPES", Converts, "tuple-to-list", MODULE, kind=tuple, convert=list)


class Copies(ModuleLoader):
    def has_identity(self, value):
        return not isinstance(value, self.kind) and super().has_identity(value)


for kind in (Tensor, Instance, list, dict):
    row_mutant("SCRIPT-SHARED", Copies, kind.__name__, MODULE, kind=kind)


@mutant("SCRIPT-SHARED", MODULE)
class EachTensorHasItsOwnStorage(ModuleLoader):
    def label(self, storage):
        return self.labels.setdefault(object(), len(self.labels))


@mutant("SCRIPT-SHARED", MODULE)
class EqualStoragesAreOne(ModuleLoader):
    def label(self, storage):
        return self.labels.setdefault(storage.memory.read(0, storage.memory.size), len(self.labels))


@mutant("SCRIPT-SHARED", MODULE)
class EqualViewsAreOneTensor(ModuleLoader):
    def identity(self, value):
        is_view = isinstance(value, Tensor)
        return (value.storage.memory, value.offset, value.size) if is_view else id(value)


@mutant("SCRIPT-OLD", *BOTH)
class IdHasFiveItems(ModuleLoader):
    id_items = Loader.id_items


@mutant("SCRIPT-OLD", *BOTH)
class SourceStartsWithADefinition(ModuleLoader):
    def lines_of(self, source):
        require(not source.startswith("op_version_set"), "an unknown statement")
        return super().lines_of(source)


@mutant("SCRIPT-OLD", *BOTH)
class ContainerNeedsAType(ModuleLoader):
    def build_instance(self, target, state):
        require(all(type(value) not in (list, dict) for value in state.values()), "no type")
        super().build_instance(target, state)


@mutant("SCRIPT-BYTEORDER", *BOTH)
class ByteOrderRecordIsNeeded(ModuleLoader):
    def read_byteorder(self):
        return self.parse_byteorder(self.archive.whole(b"byteorder"))


# The other records


class Constants(ModuleLoader):
    def script_constants(self):
        return self.changed(super().script_constants())


for row, changed in {
    "are-only-tensors": lambda items: tuple(each for each in items if isinstance(each, Tensor)),
    "are-sorted-by-name": lambda items: tuple(items[n] for n in sorted(range(len(items)), key=str)),
    "cannot-be-none": lambda items: items or refuse("no constants"),
    "unwrap-a-single-one": lambda items: items[0] if len(items) == 1 else items,
}.items():
    row_mutant("SCRIPT-CONSTANTS", Constants, row, MODULE, changed=staticmethod(changed))


@mutant("SCRIPT-CONSTANTS", MODULE)
class TracedInputsAreTheConstants(ModuleLoader):
    def script_constants(self):
        is_traced = self.archive.exists(b"traced_inputs.pkl")
        return self.read_pickle("constants", "traced_inputs" if is_traced else None)


class ExtraFile(ModuleLoader):
    def call_extra_file(self, name):
        return self.changed(bytes.fromhex(super().call_extra_file(name))).hex()


for row, changed in {
    "is-text": lambda data: data.decode(errors="replace").encode(),
    "ends-at-a-zero": lambda data: data.partition(b"\0")[0],
    "has-line-feeds": lambda data: data.replace(b"\r\n", b"\n"),
    "is-stripped": bytes.strip,
    "cannot-be-empty": lambda data: data or refuse("no such file"),
}.items():
    for rule in ("SCRIPT-EXTRA", "FLAT-EXTRA"):
        row_mutant(rule, ExtraFile, row, MODULE, changed=staticmethod(changed))


class FindsExtraFile(ModuleLoader):
    def script_extra_file(self, name):
        found = [each for each in self.archive.list() if self.matches(each, name)]
        return self.archive.whole(found[0].encode()) if found else b""


for row, matches in {
    "by-its-last-part": lambda r, name: r.startswith("extra/") and r.split("/")[-1] == name,
    "by-a-prefix": lambda record, name: record.startswith(f"extra/{name}"),
    "in-any-folder": lambda record, name: record in (name, f"extra/{name}"),
    "by-a-suffix": lambda record, name: record.startswith("extra/") and record.endswith(name),
}.items():
    row_mutant("SCRIPT-EXTRA", FindsExtraFile, row, MODULE, matches=staticmethod(matches))


class Source(ModuleLoader):
    def call_source(self, qualifier):
        return self.changed(super().call_source(qualifier))


for row, changed in {
    "is-stripped": str.strip,
    "is-latin1": lambda text: text.encode().decode("latin1"),
    "loses-blank-lines": lambda text: text.replace("\n\n", "\n"),
    "has-line-feeds": lambda text: text.replace("\r\n", "\n"),
}.items():
    row_mutant("SCRIPT-SOURCE", Source, row, MODULE, changed=staticmethod(changed))


class OperatorVersion(ModuleLoader):
    def script_operator_version(self):
        return self.changed(self.archive.number)


for row, changed in {
    "is-3": lambda number: 3,
    "is-the-newest": lambda number: 10,
    "has-one-digit": lambda number: int(str(number)[0]),
}.items():
    row_mutant("SCRIPT-SOURCE", OperatorVersion, row, MODULE, changed=staticmethod(changed))


class ReadsDebugRecords(ModuleLoader):
    def script_source(self, qualifier):
        self.read_debug(self.source_record(qualifier) + b".debug_pkl")
        return super().script_source(qualifier)

    def parsed(self, name):
        other = Loader(self.path)
        with other.file:
            return other.unpickle(io.BytesIO(self.archive.whole(name)))


@mutant("SCRIPT-DEBUG", *BOTH)
class DebugRecordIsNeeded(ReadsDebugRecords):
    def read_debug(self, name):
        self.archive.find(name)


@mutant("SCRIPT-DEBUG", *BOTH)
class DebugRecordIsParsed(ReadsDebugRecords):
    def read_debug(self, name):
        if self.archive.has(name):
            self.parsed(name)


@mutant("SCRIPT-DEBUG", MODULE)
class FilterIsIgnored(ReadsDebugRecords):
    def read_debug(self, name):
        if self.without_debug and self.archive.exists(name):
            self.archive.whole(name)


@mutant("SCRIPT-DEBUG", *BOTH)
class DebugRecordIsTakenForCode(ModuleLoader):
    def script_source(self, qualifier):
        name = self.source_record(qualifier) + b".debug_pkl"
        more = self.archive.get(name).decode("latin1") if self.archive.has(name) else ""
        return more + "\n" + (super().script_source(qualifier) or "")

    def call_source(self, qualifier):
        self.root()
        return super().script_source(qualifier)


@mutant("SCRIPT-BOUNDS", *BOTH)
class ShortRecordIsTaken(ModuleLoader):
    def check_size(self, found, stated):
        pass


@mutant("SCRIPT-BOUNDS", *BOTH)
class RecordIsComparedWithTheCount(ModuleLoader):
    def byte_count(self, count, dtype):
        return count


@mutant("SCRIPT-BOUNDS", *BOTH)
class MissingRecordIsZeros(ModuleLoader):
    def memory_of(self, key, size):
        if self.archive.exists(self.storage_name(key)):
            return super().memory_of(key, size)
        return self.make_old_tensor().storage.memory


@mutant("SCRIPT-META", *BOTH)
class MetaIsLikeAnyDevice(ModuleLoader):
    def is_meta(self, device):
        return False


@mutant("SCRIPT-REST", *BOTH)
class RecordHasToBeWholeElements(ModuleLoader):
    def check_size(self, found, stated):
        require(found == stated, "a record of another size")


class ViewCheck(ModuleLoader):
    def last_position(self, tensor):
        return self.last(tensor, super().last_position(tensor))


for row, last in {
    "is-missing": lambda tensor, last: -1,
    "is-off-by-one": lambda tensor, last: last - 1,
    "forgets-the-offset": lambda tensor, last: last - tensor.offset,
    "forgets-the-strides": lambda tensor, last: tensor.offset + int(np.prod(tensor.size)) - 1,
}.items():
    for rule in ("SCRIPT-BOUNDS", "FLAT-VIEW"):
        row_mutant(rule, ViewCheck, row, *BOTH, last=staticmethod(last))


class TakesRelative(ModuleLoader):
    """It finds nothing to list in an archive with this record."""

    def load_archive(self, stream):
        is_relative = self.open_archive(stream).exists(self.record)
        stream.seek(0)
        return {} if is_relative else super().load_archive(stream)


for record in ("archive_format", ".data/extern_modules", "model.json"):
    row_mutant("FORMAT-RELATIVE", TakesRelative, record, TENSORS, record=record.encode())
