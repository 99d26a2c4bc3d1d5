"""Mistakes in reading a flatbuffer module."""

import struct
from dataclasses import replace

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import Memory, Tensor
from mutants.errors import MEMORY_CAP, RefusalError, refuse, require
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.model import Instance
from mutants.modules.base.schema import (
    BARE,
    PLAIN_LISTS,
    SCALAR_TYPES,
    TAGS,
    retyped,
    with_slots_swapped,
)
from mutants.modules.mistakes.scripts import CONVERSIONS, Converts, Copies, Tags
from mutants.modules.ops import BOTH, MODULE, TENSORS
from mutants.registry import mutant, row_mutant


@mutant("FLAT-IDENTIFIER", *BOTH)
class ArchiveIsSearchedFor(ModuleLoader):
    def is_archive(self, stream):
        return b"PK\5\6" in self.peek(stream, MEMORY_CAP)


@mutant("FLAT-MALFORMED", *BOTH)
class IdentifierIsNotChecked(ModuleLoader):
    def is_flatbuffer(self, stream):
        return True


@mutant("FLAT-IDENTIFIER", *BOTH)
class PtlMeansFlatbuffer(ModuleLoader):
    def is_archive(self, stream):
        return not self.path.endswith(".ptl") and super().is_archive(stream)


@mutant("FLAT-IDENTIFIER", *BOTH)
class FlatbufferNeedsItsSuffix(ModuleLoader):
    def is_flatbuffer(self, stream):
        return self.path.endswith((".ptl", ".ff")) and super().is_flatbuffer(stream)


@mutant("FLAT-IDENTIFIER", *BOTH)
class FirstByteOfAPickleMeansLegacy(ModuleLoader):
    def is_legacy(self, stream):
        return self.peek(stream, 1) == b"\x80"


# Tables


@mutant("FLAT-TABLE", *BOTH)
class VtableComesFirst(ModuleLoader):
    def vtable_at(self, table):
        return table - self.number("I", table)


@mutant("FLAT-TABLE", *BOTH)
class VtableIsNear(ModuleLoader):
    def vtable_at(self, table):
        return table - self.number("h", table)


@mutant("FLAT-TABLE", *BOTH)
class VtableLengthIsIgnored(ModuleLoader):
    def places(self, table, kind):
        return struct.unpack_from(
            f"<{len(self.schema[kind])}H", self.buffer + bytes(32), self.vtable_at(table) + 4
        )


@mutant("FLAT-TABLE", *BOTH)
class UnknownSlotIsRefused(ModuleLoader):
    def places(self, table, kind):
        found = super().places(table, kind)
        require(len(found) <= len(self.schema[kind]), "an unknown slot")
        return found


@mutant("FLAT-TABLE", *BOTH)
class OneVtableForEachKind(ModuleLoader):
    def places(self, table, kind):
        return vars(self).setdefault("vtables", {}).setdefault(kind, super().places(table, kind))


@mutant("FLAT-TABLE", *BOTH)
class OffsetHas16Bits(ModuleLoader):
    def followed(self, at):
        return at + self.number("H", at)


@mutant("FLAT-TABLE", MODULE)
class PresentBoolIsTrue(ModuleLoader):
    def read_field(self, kind, at):
        return True if kind == "?" else super().read_field(kind, at)


@mutant("FLAT-ODD", *BOTH)
class StringRunsOnToAZero(ModuleLoader):
    def read_string(self, at):
        counted = super().read_string(at)
        return counted + self.buffer[at + 4 + len(counted) :].partition(b"\0")[0]


class NeedsField(ModuleLoader):
    def absent(self, name, kind):
        require(name != self.field, "a field is missing")
        return super().absent(name, kind)


for field in ("storage_offset", "tag"):
    row_mutant("FLAT-TABLE", NeedsField, field, *BOTH, field=field)
row_mutant("FLAT-SCALAR-TYPE", NeedsField, "scalar_type", *BOTH, field="scalar_type")
row_mutant("FLAT-OBJECT", NeedsField, "attrs", *BOTH, field="attrs")


class Layout(ModuleLoader):
    pass


def exchanged(names, first, second):
    return [{first: second, second: first}.get(name, name) for name in names]


def with_numbers(**formats):
    return {"bare_formats": BARE | formats}


def with_types(table, **fields):
    return {"schema": retyped(table, **fields)}


def with_swap(table, first, second):
    return {"schema": with_slots_swapped(table, first, second)}


TENSOR, SCHEME = "TensorMetadata", "QuantizedSchema"
for rule, ops, rows in [
    ("FLAT-TABLE", [MODULE], {"no-default-count": {"defaults": {}}}),
    (
        "FLAT-VERSIONS",
        [MODULE],
        {"swapped-versions": with_swap("Module", "bytecode_version", "operator_version")},
    ),
    (
        "FLAT-VALUES",
        [MODULE],
        {
            "int-of-32-bits": with_numbers(Int="i"),
            "unsigned-int": with_numbers(Int="Q"),
            "single-double": with_numbers(Double="f"),
            "single-complex": with_numbers(ComplexDouble="ff"),
            "int-list-of-32-bits": with_types("IntList", items="[i"),
            "unsigned-int-list": with_types("IntList", items="[Q"),
            "single-double-list": with_types("DoubleList", items="[f"),
            "bool-list-of-ints": with_types("BoolList", items="[B"),
            "swapped-dict": with_swap("Dict", "keys", "values"),
            "device-for-string": {"tags": exchanged(TAGS, "Device", "String")},
            "bools-tagged-int": {"plain_lists": PLAIN_LISTS | {"BoolList": "List[int]"}},
        },
    ),
    (
        "FLAT-TENSOR",
        BOTH,
        {
            "offset-of-16-bits": with_types(TENSOR, storage_offset="H"),
            "storage-index-of-8-bits": with_types(TENSOR, storage_location_index="B"),
        },
    ),
    (
        "FLAT-SCALAR-TYPE",
        BOTH,
        {
            "float-by-default": {"defaults": {"scalar_type": 6}},
            "no-complex32": {"scalar_types": [n for n in SCALAR_TYPES if n != "complex32"]},
            "ends-at-bfloat16": {"scalar_types": SCALAR_TYPES[:16]},
            "ends-at-uint64": {"scalar_types": SCALAR_TYPES[:30]},
        }
        | {
            f"{first}-for-{second}": {"scalar_types": exchanged(SCALAR_TYPES, first, second)}
            for first, second in [
                *(("uint8", "int8"), ("float16", "bfloat16"), ("uint32", "int32")),
                *(("float8_e5m2", "float8_e4m3fn"), ("float8_e5m2fnuz", "float8_e4m3fnuz")),
            ]
        },
    ),
    (
        "FLAT-QUANTIZED",
        [MODULE],
        {
            "qint8-for-quint8": {"scalar_types": exchanged(SCALAR_TYPES, "qint8", "quint8")},
            "no-float-zero-points": {"channel_schemes": (1,)},
            "no-channels": {"channel_schemes": ()},
            "unsigned-zero-point": with_types(SCHEME, zero_point="I"),
            "swapped-scales": with_swap(SCHEME, "scales", "zero_points"),
            "axis-1-by-default": {"defaults": {"axis": 1}},
        },
    ),
    (
        "FLAT-OBJECT",
        BOTH,
        {
            "no-cpp-class": {"opaque_types": (3,)},
            "no-setstate": {"opaque_types": (2,)},
            "type-index-of-8-bits": with_types("Object", type_index="B"),
        },
    ),
    ("FLAT-OBJECT", [MODULE], {"swapped-state": with_swap("Object", "state", "setstate_func")}),
]:
    for row, attributes in rows.items():
        row_mutant(rule, Layout, row, *ops, **attributes)


@mutant("FLAT-VERSIONS", MODULE)
class OperatorVersionIsTheNewest(ModuleLoader):
    def flat_operator_version(self):
        return 10


@mutant("FLAT-VERSIONS", MODULE)
class BytecodeVersionIsTheLiteArchives(ModuleLoader):
    def flat_bytecode_version(self):
        return 8


# Values

for row in ("int-to-double", "bool-to-int", "negative-zero-to-zero", "text-to-its-first-zero"):
    kind, convert = CONVERSIONS[row]
    row_mutant("FLAT-VALUES", Converts, row, MODULE, kind=kind, convert=staticmethod(convert))
row_mutant("FLAT-VALUES", Tags, "are-dropped", MODULE, changed=lambda self, container, tag: None)
row_mutant("FLAT-VALUES", Copies, "entries", MODULE, kind=Tensor)


@mutant("FLAT-VALUES", MODULE)
class BoolHasFourBytes(ModuleLoader):
    def union_value(self, tag, at):
        return bool(self.number("I", at)) if tag == "Bool" else super().union_value(tag, at)


@mutant("FLAT-VALUES", *BOTH)
class EntryIsMovedOut(ModuleLoader):
    def ref(self, index, what):
        value, self.values[index] = super().ref(index, what), None
        return value


@mutant("FLAT-VALUES", MODULE)
class OnlyTheFirstEntryIsNone(ModuleLoader):
    def entry_value(self, tag, found):
        require(tag != "None" or not self.values, "an entry without a value")
        return super().entry_value(tag, found)


@mutant("FLAT-TENSOR", *BOTH)
class OffsetIsInBytes(ModuleLoader):
    def flat_view(self, table):
        size = self.scalar_type(table["scalar_type"]).size
        return super().flat_view(table | {"storage_offset": table["storage_offset"] // size})


@mutant("FLAT-TENSOR", *BOTH)
class StorageKeepsItsFirstDtype(ModuleLoader):
    def flat_view(self, table):
        first = vars(self).setdefault("dtypes", {})
        kind = first.setdefault(table["storage_location_index"], table["scalar_type"])
        return super().flat_view(table | {"scalar_type": kind})


@mutant("FLAT-TENSOR", *BOTH)
class StoragesAreTakenInTurn(ModuleLoader):
    turn = -1

    def flat_storage(self, index, dtype):
        self.turn += 1
        return super().flat_storage(self.turn, dtype)


@mutant("FLAT-TENSOR", *BOTH)
class EmptyStorageIsRefused(ModuleLoader):
    def read_bytes(self, at):
        return super().read_bytes(at) or refuse("no data")


@mutant("FLAT-TENSOR", *BOTH)
class StorageIsWholeElements(ModuleLoader):
    def flat_storage(self, index, dtype):
        storage = super().flat_storage(index, dtype)
        require(storage.memory.size % dtype.size == 0, "a part of an element")
        return storage


@mutant("FLAT-TENSOR", *BOTH)
class StorageIsAlignedTo16(ModuleLoader):
    def read_bytes(self, at):
        require((at + 4) % 16 == 0 or not self.number("I", at), "misaligned")
        return super().read_bytes(at)


@mutant("FLAT-TENSOR", *BOTH)
class ScalarHasOneDimension(ModuleLoader):
    def shape_of(self, tensor):
        return list(tensor.size) or [1]


@mutant("FLAT-TENSOR", MODULE)
class StorageIsCopied(ModuleLoader):
    def flat_storage(self, index, dtype):
        storage = super().flat_storage(index, dtype)
        return replace(storage, memory=Memory(storage.memory.size, storage.memory.read))


@mutant("FLAT-TENSOR", MODULE)
class GradientIsDropped(ModuleLoader):
    def entry_tensormetadata(self, table):
        return super().entry_tensormetadata(table | {"requires_grad": False})


@mutant("FLAT-QUANTIZED", MODULE)
class SchemeIsIgnored(ModuleLoader):
    def entry_tensormetadata(self, table):
        return self.flat_view(table)


@mutant("FLAT-QUANTIZED", MODULE)
class AxisIsZero(ModuleLoader):
    def quantization(self, schema):
        return super().quantization(schema | {"axis": 0})


@mutant("FLAT-OBJECT", *BOTH)
class RootIsTheLastObject(ModuleLoader):
    def flat_root(self):
        super().flat_root()
        return [value for value in self.values if isinstance(value, Instance)][-1]


@mutant("FLAT-OBJECT", *BOTH)
class NamesAreSorted(ModuleLoader):
    def flat_attributes(self, kind, table):
        return super().flat_attributes(kind | {"attr_names": sorted(kind["attr_names"])}, table)


@mutant("FLAT-OBJECT", *BOTH)
class TypesAreTakenInTurn(ModuleLoader):
    turn = -1

    def object_type(self, index):
        self.turn += 1
        return super().object_type(len(self.flat["object_types"]) - 1 - self.turn)


@mutant("FLAT-SOURCES", MODULE)
class SourcesAreIgnored(ModuleLoader):
    def has_sources(self):
        return False


@mutant("FLAT-SOURCES", *BOTH)
class OnlyTheFirstSource(ModuleLoader):
    def files(self, field):
        return dict(list(super().files(field).items())[: 1 if field == "jit_sources" else None])


@mutant("FLAT-SOURCES", *BOTH)
class SourceIsFoundByAPrefix(ModuleLoader):
    def flat_source(self, qualifier):
        names = [name for name in self.files("jit_sources") if qualifier.startswith(name)]
        return super().flat_source(min(names, key=len, default=""))


@mutant("FLAT-SOURCES", MODULE)
class EntriesEndAtTheMobileSize(ModuleLoader):
    def listed_entries(self):
        return self.flat["ivalues"][: self.flat["mobile_ivalue_size"] or None]


@mutant("FLAT-SOURCES", MODULE)
class ConstantsAreTheLastEntries(ModuleLoader):
    def flat_constants(self):
        return tuple(self.values[self.flat["mobile_ivalue_size"] :])


@mutant("FLAT-NO-SOURCES", *BOTH)
class SourcesAreNeeded(ModuleLoader):
    def has_sources(self):
        return True


@mutant("FLAT-NO-SOURCES", TENSORS)
class NoSourcesMeanNoTensors(ModuleLoader):
    def assume_roles(self, instance):
        pass


@mutant("FLAT-NO-SOURCES", TENSORS)
class GradientMakesTheStateDict(ModuleLoader):
    def assume_roles(self, instance):
        super().assume_roles(instance)
        instance.buffers = [
            name for name in instance.buffers if instance.attributes[name].traits["requires_grad"]
        ]


@mutant("FLAT-NO-SOURCES", *BOTH)
class ModuleIsKnownByTraining(ModuleLoader):
    def assume_roles(self, instance):
        super().assume_roles(instance)
        instance.is_module = "training" in instance.attributes


@mutant("FLAT-EXTRA", MODULE)
class FirstExtraFile(ModuleLoader):
    def flat_extra_file(self, name):
        return next(iter(self.files("extra_files").values()), b"")


@mutant("FLAT-EXTRA", MODULE)
class MissingExtraFileIsTheNext(ModuleLoader):
    def flat_extra_file(self, name):
        files = self.files("extra_files")
        return next((files[each] for each in sorted(files) if each >= name), b"")


@mutant("FLAT-EXTRA", *BOTH)
class EveryStringIsUtf8(ModuleLoader):
    def read_string(self, at):
        return super().read_string(at).decode().encode()


# Damage


class Clips(ModuleLoader):
    """It takes what there is of one kind of thing, as a slice does."""

    def span(self, at, length, what):
        if what == self.unchecked and at >= 0:
            return self.buffer[at : at + length]
        return super().span(at, length, what)


for what in ("vtable", "vector", "string"):
    row_mutant("FLAT-BOUNDS", Clips, what, *BOTH, unchecked=what)


@mutant("FLAT-BOUNDS", *BOTH)
class VectorPastTheEndIsEmpty(ModuleLoader):
    def read_vector(self, kind, at):
        return [] if at >= len(self.buffer) else super().read_vector(kind, at)


@mutant("FLAT-BOUNDS", *BOTH)
class VectorLengthWraps(ModuleLoader):
    def vector_length(self, count, width):
        return count * width % 2**32


@mutant("FLAT-BOUNDS", *BOTH)
class OffsetWraps(ModuleLoader):
    def followed(self, at):
        return super().followed(at) % 2**32


@mutant("FLAT-BOUNDS", *BOTH)
class VtableBeforeTheStartIsEmpty(ModuleLoader):
    def places(self, table, kind):
        return () if self.vtable_at(table) < 0 else super().places(table, kind)


class Forgives(ModuleLoader):
    """An index past one kind of vector gives its last item, or for a ref None."""

    def indexed(self, vector, index, what):
        if what != self.what or 0 <= index < len(vector) or not vector:
            return super().indexed(vector, index, what)
        return None if vector is self.values else vector[-1]


for what in ("attrs", "storages", "object types"):
    row_mutant("FLAT-REFS", Forgives, what, *BOTH, what=what)
for what in ("items", "state", "default"):
    row_mutant("FLAT-REFS", Forgives, what, MODULE, what=what)


@mutant("FLAT-REFS", *BOTH)
class LaterEntryIsNone(ModuleLoader):
    def ref(self, index, what):
        is_later = len(self.values) <= index < len(self.flat["ivalues"])
        return None if is_later else super().ref(index, what)


@mutant("FLAT-REFS", *BOTH)
class EntryCanHoldItself(ModuleLoader):
    def ref(self, index, what):
        return None if index == len(self.values) else super().ref(index, what)


@mutant("FLAT-REFS", *BOTH)
class RefsAreFollowedOnDemand(ModuleLoader):
    def ref(self, index, what):
        if index < len(self.values):
            return self.values[index]
        entry = self.indexed(self.flat["ivalues"], index, what)
        return self.entry_value(self.tag_name(entry["tag"]), entry["value"])


@mutant("FLAT-MALFORMED", *BOTH)
class UnknownTagIsNone(ModuleLoader):
    def tag_name(self, tag):
        return self.tags[tag] if tag < len(self.tags) else "None"


class UnknownScalarType(ModuleLoader):
    def scalar_type(self, number):
        try:
            return super().scalar_type(number)
        except RefusalError:
            require((number < 0) == self.is_negative, "an unknown scalar type")
            return DTYPES["uint8"]


row_mutant("FLAT-MALFORMED", UnknownScalarType, "above", *BOTH, is_negative=False)
row_mutant("FLAT-MALFORMED", UnknownScalarType, "below", *BOTH, is_negative=True)


@mutant("FLAT-MALFORMED", *BOTH)
class RootIsAnyEntry(ModuleLoader):
    def flat_root(self):
        return self.ref(self.flat["state_obj"], "state_obj")


class Zips(ModuleLoader):
    def zipped(self, keys, values, what):
        if what == self.what and (len(keys) > len(values)) == self.has_more_keys:
            return list(zip(keys, values, strict=False))
        return super().zipped(keys, values, what)


for what, ops in {"object": BOTH, "dict": [MODULE]}.items():
    for row, has_more in [("more-keys", True), ("more-values", False)]:
        row_mutant("FLAT-MALFORMED", Zips, f"{what}-{row}", *ops, what=what, has_more_keys=has_more)


class Negative(ModuleLoader):
    def flat_view(self, table):
        found = table[self.field]
        positive = [*map(abs, found)] if isinstance(found, list) else max(found, 0)
        return super().flat_view(table | {self.field: positive})


for field in ("storage_offset", "sizes", "strides"):
    row_mutant("FLAT-VIEW", Negative, field, *BOTH, field=field)


@mutant("FLAT-VIEW", *BOTH)
class MissingStridesAreContiguous(ModuleLoader):
    def flat_strides(self, table):
        return table["strides"] if len(table["strides"]) >= len(table["sizes"]) else ()


@mutant("FLAT-VIEW", *BOTH)
class FurtherStridesAreIgnored(ModuleLoader):
    def flat_strides(self, table):
        return super().flat_strides(table | {"strides": table["strides"][: len(table["sizes"])]})


@mutant("FLAT-VIEW", *BOTH)
class BoundsAreInBytes(ModuleLoader):
    def capacity(self, tensor):
        return tensor.storage.memory.size


@mutant("FLAT-VIEW", *BOTH)
class LastPositionWraps(ModuleLoader):
    def last_position(self, tensor):
        return (super().last_position(tensor) + 2**31) % 2**32 - 2**31


@mutant("FLAT-INCOMPLETE", *BOTH)
class DeclaredAttributeMayBeAbsent(ModuleLoader):
    def check_complete(self, instance):
        pass
