"""Mistakes against spec/saving.md."""

import os
import struct

import numpy as np

from mutants.checkpoints.base.dtypes import DTYPES, UNTYPED
from mutants.checkpoints.base.model import contiguous
from mutants.checkpoints.base.pickler import NONE, integer, named, text
from mutants.checkpoints.base.saver import MemoryWriter, Saver
from mutants.container.base.layout import signed
from mutants.errors import require
from mutants.registry import mutant, row_mutant

STREAM = "write_stream"


class Changes(Saver):
    """It saves `changed(node)` in place of each node of one type."""

    def dump(self, node):
        super().dump(self.changed(node) if node["type"] == self.type else node)

    def dump_ref(self, node):
        """It stands for a node that the change has dropped."""
        self.dump(NONE)


def changes(rule, kind, row, changed):
    row_mutant(rule, Changes, f"{kind}-{row}", type=kind, changed=staticmethod(changed))


def without(node, *keys):
    return {key: value for key, value in node.items() if key not in keys}


class Omits(Saver):
    def records(self, pickle):
        return without(super().records(pickle), self.name)


def in_container(rule):
    return lambda writer: mutant(rule)(type(writer.__name__, (Saver,), {"container": writer}))


# What loads


@in_container("SAVE-LOADABLE")
class VersionIsLeftOut(MemoryWriter):
    def add_version(self):
        pass


@in_container("SAVE-LOADABLE")
class RecordsHaveNoFolder(MemoryWriter):
    def full_name(self, name):
        return name


@in_container("SAVE-LOADABLE")
class CrcIsWrong(MemoryWriter):
    def crc(self, record):
        return super().crc(record) ^ 0xFFFFFFFF


@mutant("SAVE-LOADABLE")
class OldFileIsNotTruncated(Saver):
    def open(self, path):
        return open(path, "r+b" if os.path.exists(path) else "wb")


@mutant("SAVE-LOADABLE")
class OldFileIsAppendedTo(Saver):
    mode = "ab"


@mutant("SAVE-LOADABLE")
class CountIsInBytes(Saver):
    def count_of(self, data, dtype):
        return len(data)


@mutant("SAVE-LOADABLE")
class UntypedCountIsInElements(Saver):
    def count_of(self, data, dtype):
        return len(data) // dtype.size


@mutant("SAVE-LOADABLE")
class CountIsThatOfTheTensor(Saver):
    def view_arguments(self, node):
        self.length = len(node["hex"]) // 2
        return super().view_arguments(node)

    def count_of(self, data, dtype):
        return super().count_of(bytes(getattr(self, "length", len(data))), dtype)


@mutant("SAVE-LOADABLE")
class EmptyStorageGetsNoRecord(Saver):
    def records(self, pickle):
        return {name: data for name, data in super().records(pickle).items() if data}


@mutant("SAVE-LOADABLE")
class RecordsArePaddedWithin(Saver):
    def put_record(self, writer, name, data):
        super().put_record(writer, name, data + bytes(-len(data) % 4 * name.startswith("data/")))


@mutant("SAVE-LOADABLE")
class ByteorderHasALineEnd(Saver):
    def records(self, pickle):
        return super().records(pickle) | {"byteorder": b"little\n"}


@mutant("SAVE-LOADABLE")
class IdHasSixItems(Saver):
    def id_items(self, node):
        return [*super().id_items(node)[:5], NONE]


@mutant("SAVE-LOADABLE")
class KeyHasOneDigit(Saver):
    def new_key(self):
        return str(len(self.keys) % 10)


@mutant("SAVE-LOADABLE")
class NewDtypeGetsAClass(Saver):
    def class_of(self, dtype):
        return f"torch.{dtype.storage or dtype.name.title() + 'Storage'}"


@mutant("SAVE-LOADABLE")
class EveryParameterRequiresGrad(Saver):
    def with_traits(self, node, inner):
        is_integral = DTYPES[node["dtype"]].kind not in ("float", "complex")
        return super().with_traits(node | {"requires_grad": True} if is_integral else node, inner)


@mutant("SAVE-LOADABLE")
class HooksAreLeftOut(Saver):
    def dense_call(self, node):
        made = super().dense_call(node)
        return made | {"arguments": made["arguments"][:5] + made["arguments"][6:]}


@mutant("SAVE-LOADABLE")
class NameThatIsNotAsciiIsRefused(Saver):
    def open(self, path):
        require(os.path.basename(path).isascii(), "cannot open")
        return super().open(path)


# The value


@mutant("SAVE-VALUE")
class LengthOfTextIsInCharacters(Saver):
    def length_of(self, data):
        return len(data.decode(errors="surrogateescape"))


@mutant("SAVE-VALUE")
class SurrogatePairsAreEncodedApart(Saver):
    def encoded(self, value):
        units = np.frombuffer(value.encode("utf-16-le", "surrogatepass"), "<u2")
        return super().encoded("".join(map(chr, units)))


@mutant("SAVE-VALUE")
class SavedTextEndsAtNul(Saver):
    def encoded(self, value):
        return super().encoded(value).partition(b"\0")[0]


@mutant("SAVE-VALUE")
class LongHasNoRoomForItsSign(Saver):
    def long_length(self, number):
        return (abs(number).bit_length() + 7) // 8


@mutant("SAVE-VALUE")
class MemoIndexHasOneByte(Saver):
    def get(self, index):
        super().get(index % 256)


@mutant("SAVE-VALUE")
class OnlyTheFirstBatchIsWritten(Saver):
    def batches(self, groups):
        return super().batches(groups)[:1]


@mutant("SAVE-VALUE")
class PartialLastBatchIsLost(Saver):
    def batches(self, groups):
        return [b for at, b in enumerate(super().batches(groups)) if not at or len(b) == self.batch]


@mutant("SAVE-VALUE")
class KeysAreSorted(Saver):
    def pairs(self, node):
        return sorted(node["pairs"], key=lambda pair: str(pair[0].get("value")))


@mutant("SAVE-VALUE")
class KeysLikeIntegersComeFirst(Saver):
    def pairs(self, node):
        return sorted(node["pairs"], key=lambda pair: not str(pair[0].get("value")).isdecimal())


@mutant("SAVE-VALUE")
class IntegerKeysBecomeText(Saver):
    def pairs(self, node):
        return [[text(k["value"]) if k["type"] == "int" else k, v] for k, v in node["pairs"]]


@mutant("SAVE-VALUE")
class ItemsOfNoneAreLeftOut(Saver):
    def dump_dict(self, node):
        super().dump_dict(node | {"pairs": [p for p in node["pairs"] if p[1] != NONE]})


@mutant("SAVE-VALUE")
class TextAndGlobalShareAMemo(Saver):
    def identity(self, node):
        return node["value"] if node["type"] in ("str", "global") else super().identity(node)


def as_integer(change):
    return lambda node: integer(change(int(node["value"])))


def as_float(change):
    def changed(node):
        number = change(*struct.unpack(">d", bytes.fromhex(node["bits"])))
        bits = struct.pack(">d", number).hex()
        return integer(number) if type(number) is int else node | {"bits": bits}

    return changed


for kind, row, changed in [
    ("int", "256-in-one-byte", as_integer(lambda n: 0 if n == 256 else n)),
    ("int", "65536-in-two-bytes", as_integer(lambda n: 0 if n == 65536 else n)),
    ("int", "negative-in-one-byte", as_integer(lambda n: n % 256 if -128 <= n < 0 else n)),
    ("int", "unsigned-in-four-bytes", as_integer(lambda n: signed(n, 32) if n >> 32 == 0 else n)),
    ("int", "32-bits", as_integer(lambda n: signed(n, 32))),
    ("int", "64-bits", as_integer(lambda n: signed(n, 64))),
    ("int", "as-double", as_integer(lambda n: int(float(n)) if abs(n) < 2**64 else n)),
    (
        "float",
        "little-endian",
        lambda node: node | {"bits": bytes.fromhex(node["bits"])[::-1].hex()},
    ),
    ("float", "narrowed", as_float(lambda x: float(np.float32(x)))),
    ("float", "whole", as_float(lambda x: int(x) if x.is_integer() and 0 < x < 2**53 else x)),
    ("float", "no-negative-zero", as_float(lambda x: x + 0.0)),
    ("complex", "exchanged", lambda node: node | {"real": node["imag"], "imag": node["real"]}),
    ("bytes", "as-text", lambda node: text(bytes.fromhex(node["hex"]).decode("latin1"))),
    (
        "bytes",
        "ascii",
        lambda n: n | {"hex": bytes(b & 127 for b in bytes.fromhex(n["hex"])).hex()},
    ),
    ("set", "as-list", lambda node: node | {"type": "list"}),
    ("device", "no-index", lambda node: node | {"value": node["value"].partition(":")[0]}),
    ("device", "no-zero", lambda node: node | {"value": node["value"].removesuffix(":0")}),
    ("device", "as-text", lambda node: text(node["value"])),
    ("layout", "as-global", lambda node: named(node["value"])),
    ("tensor", "no-offset", lambda node: node | {"offset": 0}),
    ("tensor", "no-strides", lambda node: node | {"stride": contiguous(node["shape"])}),
    (
        "tensor",
        "scalar-as-vector",
        lambda n: n if n["shape"] else n | {"shape": [1], "stride": [1]},
    ),
    ("tensor", "empty-as-flat", lambda n: n if n["hex"] else n | {"shape": [0], "stride": [1]}),
    ("quantized", "no-zero-point", lambda n: n if "axis" in n else n | {"zero_point": integer(0)}),
    ("quantized", "first-axis", lambda node: node | {"axis": 0} if "axis" in node else node),
    ("sparse", "exchanged", lambda node: node | {"indices": node["indices"][::-1]}),
    ("sparse", "csc-as-csr", lambda node: node | {"layout": node["layout"].replace("sc", "sr")}),
    ("meta", "float32", lambda node: node | {"dtype": "float32"}),
    ("storage", "as-bytes", lambda node: node | {"dtype": "uint8"}),
]:
    changes("SAVE-VALUE", kind, row, changed)


@mutant("SAVE-VALUE")
class BoolValueIsAnInteger(Saver):
    def pairs(self, node):
        return [[k, integer(+v["value"]) if v["type"] == "bool" else v] for k, v in node["pairs"]]


@mutant("SAVE-VALUE")
class CopyKeepsTheStrides(Saver):
    def placement(self, node):
        label, data, offset, strides = super().placement(without(node, "storage"))
        return label, data, offset, node.get("stride", strides)


class SavesDtypeAs(Saver):
    def dense_call(self, node):
        return super().dense_call(
            node | {"dtype": self.wrong} if node["dtype"] == self.right else node
        )


for right, wrong in [
    ("int8", "uint8"),
    ("bfloat16", "float16"),
    ("float8_e4m3fnuz", "float8_e4m3fn"),
]:
    row_mutant("SAVE-VALUE", SavesDtypeAs, f"{right}-{wrong}", right=right, wrong=wrong)


class SavesThrough(Saver):
    def storage(self, label, data, dtype, device="cpu"):
        if dtype.name == self.name:
            data = (
                np.frombuffer(data, dtype.numpy).astype(self.through).astype(dtype.numpy).tobytes()
            )
        return super().storage(label, data, dtype, device)


for name, through in [("int64", "float64"), ("float64", "float32"), ("bfloat16", "float16")]:
    row_mutant("SAVE-VALUE", SavesThrough, f"{name}-{through}", name=name, through=through)


# What weights_only opens


class UsesOpcode(Saver):
    def emit(self, name, *arguments):
        is_replaced = name == self.usual and self.applies(*arguments)
        for each in self.replaced(*arguments) if is_replaced else [(name, *arguments)]:
            super().emit(*each)

    def applies(self, *arguments):
        return True


for usual, replaced in {
    "proto": lambda number: [("proto", 4), ("frame", 0)],
    "binunicode": lambda data: [("short_binunicode" if len(data) < 256 else "binunicode", data)],
    "global": lambda module, name: [
        ("binunicode", module),
        ("binunicode", name),
        ("stack_global",),
    ],
    "empty_dict": lambda: [("mark",), ("dict",)],
    "long1": lambda data: [("long4", data)],
}.items():
    row_mutant("SAVE-WEIGHTS-ONLY", UsesOpcode, usual, usual=usual, replaced=staticmethod(replaced))


@mutant("SAVE-WEIGHTS-ONLY")
class BytesHaveTheirOpcode(Saver):
    def dump_bytes(self, node):
        self.emit("binbytes", bytes.fromhex(node["hex"]))


@mutant("SAVE-WEIGHTS-ONLY")
class SetHasItsOpcodes(Saver):
    def dump_set(self, node):
        self.emit("empty_set")
        self.put(self.identity(node))
        self.dump_batch([node["items"]], "additem", is_single=False)


@mutant("SAVE-WEIGHTS-ONLY")
class LongOf128BytesIsLong4(UsesOpcode):
    usual = "long1"

    def applies(self, data):
        return len(data) > 127

    def replaced(self, data):
        return [("long4", data)]


@mutant("SAVE-WEIGHTS-ONLY")
class FloatIsText(Saver):
    def dump_float(self, node):
        self.emit("float", repr(*struct.unpack(">d", bytes.fromhex(node["bits"]))).encode())


@in_container("SAVE-BYTEORDER")
class ByteorderIsLeftOut(MemoryWriter):
    def is_dropped(self, record):
        return record.name == b"byteorder"

    def add_byteorder(self):
        pass


class AlignsTo(Saver):
    def container(self, name):
        writer = MemoryWriter(name)
        writer.set_alignment(self.alignment)
        return writer


for alignment in (1, 32):
    row_mutant("SAVE-MAPPABLE", AlignsTo, alignment, alignment=alignment)


class DeflatesFrom(Saver):
    def put_record(self, writer, name, data):
        (writer.put_deflated if len(data) >= self.least else writer.put)(name.encode(), data)


for least in (0, 4096):
    row_mutant("SAVE-MAPPABLE", DeflatesFrom, least, least=least)


@in_container("SAVE-MAPPABLE")
class PaddingCountsCharactersOfTheName(MemoryWriter):
    def unpadded(self, record):
        surplus = len(record.full_name) - len(record.full_name.decode())
        return super().unpadded(record) - surplus


# Details


class SavesTypeAs(Saver):
    def write_value(self, value, storages):
        super().write_value(self.retyped(value), storages)

    def retyped(self, part):
        if isinstance(part, list):
            return [*map(self.retyped, part)]
        if not isinstance(part, dict):
            return part
        changed = {"type": self.other} if part["type"] == self.type else {}
        return {key: self.retyped(each) for key, each in part.items()} | changed


for kind, plainer in [
    ("tuple", "list"),
    ("size", "tuple"),
    ("ordered_dict", "dict"),
    ("bytearray", "bytes"),
]:
    row_mutant("SAVE-TYPES", SavesTypeAs, f"{kind}-{plainer}", type=kind, other=plainer)


class CopiesView(Saver):
    def keeps_view(self, node):
        return super().keeps_view(node) and not self.applies(node)


for row, applies in {
    "strided": lambda node: tuple(node["stride"]) != contiguous(node["shape"]),
    "offset": lambda node: node["offset"],
    "parameter": lambda node: node.get("parameter"),
    "named-dtype": lambda node: not DTYPES[node["dtype"]].storage,
}.items():
    row_mutant("SAVE-SHARING", CopiesView, row, applies=staticmethod(applies))


@mutant("SAVE-SHARING")
class EqualStoragesAreTied(Saver):
    def key_of(self, label, data):
        return super().key_of(data, data)


@mutant("SAVE-SHARING")
class StorageOnItsOwnIsCopied(Saver):
    def dump_storage(self, node):
        self.dump(self.storage(object(), self.storages[node["storage"]], DTYPES[node["dtype"]]))


@mutant("SAVE-SHARING")
class EqualViewsAreOneTensor(Saver):
    def dump_tensor(self, node):
        view = repr(without(node, "id"))
        if view in self.memo:
            self.get(self.memo[view])
        else:
            super().dump_tensor(node)
            self.memo[view] = self.puts - 1


class SavesAgain(Saver):
    def dump(self, node):
        nodes = vars(self).setdefault("nodes", {})
        first = nodes.setdefault(node["id"], node) if "id" in node else node
        is_again = node["type"] == "ref" and first["type"] == self.type
        super().dump(without(first, "id") if is_again else node)


for kind in ("tensor", "list", "dict"):
    row_mutant("SAVE-SHARING", SavesAgain, kind, type=kind)


@mutant("SAVE-SHARING")
class CycleIsRefused(Saver):
    within = ()

    def dump(self, node):
        require(node["type"] != "ref" or node["id"] not in self.within, "a cycle")
        outer, self.within = self.within, (*self.within, node.get("id"))
        super().dump(node)
        self.within = outer


for kind, row, changed in [
    ("tensor", "no-gradient", lambda n: n if n.get("parameter") else without(n, "requires_grad")),
    ("tensor", "no-parameter", lambda node: without(node, "parameter")),
    ("tensor", "frozen", lambda n: without(n, "requires_grad") if n.get("parameter") else n),
    ("tensor", "thawed", lambda n: n | {"requires_grad": True} if n.get("parameter") else n),
    ("tensor", "no-attributes", lambda n: n if n.get("parameter") else without(n, "attributes")),
    ("tensor", "no-state", lambda n: without(n, "attributes") if n.get("parameter") else n),
    ("ordered_dict", "no-attributes", lambda node: without(node, "attributes")),
    ("ordered_dict", "none-if-empty", lambda n: n if n["pairs"] else without(n, "attributes")),
    ("meta", "no-parameter", lambda node: without(node, "parameter")),
    ("sparse", "no-parameter", lambda node: without(node, "parameter")),
]:
    changes("SAVE-TRAITS", kind, row, changed)


# The legacy stream


@mutant("SAVE-LEGACY", STREAM)
class NamedDtypeIsUntypedInLegacy(Saver):
    def class_of(self, dtype):
        return super().class_of(dtype) if dtype.storage else UNTYPED


@mutant("SAVE-LEGACY", STREAM)
class ArchiveIsWrittenForLegacy(Saver):
    def call_save_legacy(self, value, storages):
        self.call_save(value, storages)


@mutant("SAVE-LEGACY", STREAM)
class LegacyIdHasFiveItems(Saver):
    def id_items(self, node):
        return super().id_items(node)[:5]


@mutant("SAVE-LEGACY", STREAM)
class LegacyCountIsInBytes(Saver):
    def legacy_storage(self, count, data):
        return super().legacy_storage(len(data), data)


@mutant("SAVE-LEGACY", STREAM)
class EmptyLegacyStorageIsLeftOut(Saver):
    def legacy_storage(self, count, data):
        return super().legacy_storage(count, data) if count else b""


@mutant("SAVE-LEGACY", STREAM)
class DataIsNotInTheOrderOfTheList(Saver):
    def legacy_data(self):
        return b"".join(self.legacy_storage(*each) for each in self.saved.values())


@mutant("SAVE-LEGACY", STREAM)
class SharedStorageIsWrittenForEachUse(Saver):
    def begin(self, storages, *, is_legacy):
        self.uses = []
        super().begin(storages, is_legacy=is_legacy)

    def key_of(self, label, data):
        self.uses.append(super().key_of(label, data))
        return self.uses[-1]

    def legacy_data(self):
        return b"".join(self.legacy_storage(*self.saved[key]) for key in sorted(self.uses))


@mutant("SAVE-LEGACY", STREAM)
class MachineIsLeftOut(Saver):
    def legacy_header(self):
        return super().legacy_header()[:2]


@mutant("SAVE-LEGACY", STREAM)
class MagicHas64Bits(Saver):
    def legacy_header(self):
        magic, *others = super().legacy_header()
        return [integer(int(magic["value"]) % 2**64), *others]


@mutant("SAVE-LEGACY", STREAM)
class PicklesOfLegacyShareAMemo(Saver):
    def pickled(self, node):
        self.earlier = getattr(self, "memo", {})
        return super().pickled(node)

    def dump_str(self, node):
        index = self.earlier.get(("key", node["value"])) if node["type"] == "str" else None
        if index is None:
            super().dump_str(node)
        else:
            self.get(index)


# The same bytes as PyTorch

for name in (".format_version", ".storage_alignment"):
    row_mutant("SAVE-IDENTICAL", Omits, name, name=name)
row_mutant("SAVE-IDENTICAL", Saver, "protocol-3", protocol=3)
row_mutant("SAVE-IDENTICAL", Saver, "batches-of-1024", batch=1024)

for row, usual, applies, replaced in [
    ("255-in-two-bytes", "binint1", lambda n: n == 255, lambda n: [("binint2", n)]),
    ("32768-in-four-bytes", "binint2", lambda n: n >= 32768, lambda n: [("binint", n)]),
    (
        "long-of-eight-bytes",
        "long1",
        lambda d: d[-1] < 128,
        lambda d: [("long1", d.ljust(8, b"\0"))],
    ),
    ("long-put-at-255", "binput", lambda n: n == 255, lambda n: [("long_binput", n)]),
    ("marked-empty-tuple", "empty_tuple", lambda: True, lambda: [("mark",), ("tuple",)]),
]:
    habit = {"applies": staticmethod(applies), "replaced": staticmethod(replaced)}
    row_mutant("SAVE-IDENTICAL", UsesOpcode, row, usual=usual, **habit)


@mutant("SAVE-IDENTICAL")
class RecordsAreSorted(Saver):
    def records(self, pickle):
        records = super().records(pickle)
        storages = sorted(name for name in records if name.startswith("data/"))
        return without(records, *storages) | {name: records[name] for name in storages}


@mutant("SAVE-IDENTICAL")
class FolderIsAlwaysArchive(Saver):
    def archive(self, value, storages, file_name):
        return super().archive(value, storages, b"archive")


@mutant("SAVE-IDENTICAL")
class FolderEndsAtTheFirstDot(Saver):
    def archive(self, value, storages, file_name):
        return super().archive(value, storages, os.path.basename(file_name).partition(b".")[0])


@mutant("SAVE-IDENTICAL")
class KeyIsOneWithEqualText(Saver):
    def identity(self, node):
        return super().identity(text(node["value"]) if node["type"] == "key" else node)


@mutant("SAVE-IDENTICAL")
class KeyIsWrittenAgain(Saver):
    def identity(self, node):
        return None if node["type"] == "key" else super().identity(node)


@mutant("SAVE-IDENTICAL")
class ConstantsAreApartFromEqualText(Saver):
    def id_items(self, node):
        return [n | {"type": "key"} if n["type"] == "str" else n for n in super().id_items(node)]


@mutant("SAVE-IDENTICAL")
class EqualSizesAreFetched(Saver):
    def identity(self, node):
        is_size = node["type"] == "tuple" and all(n["type"] == "int" for n in node["items"])
        return repr(node) if is_size and node["items"] else super().identity(node)


@mutant("SAVE-IDENTICAL")
class ThreeItemsAreMarked(Saver):
    def dump_tuple(self, node):
        if len(node["items"]) != 3:
            super().dump_tuple(node)
            return
        self.emit("mark")
        for item in node["items"]:
            self.dump(item)
        self.emit("tuple")
        self.put(self.identity(node))


@mutant("SAVE-IDENTICAL")
class LoneItemIsMarked(Saver):
    def dump_batch(self, groups, opcode, *, is_single):
        super().dump_batch(groups, opcode, is_single=False)


@mutant("SAVE-IDENTICAL")
class LoneLastItemOfDictIsSingle(Saver):
    def dump_batch(self, groups, opcode, *, is_single):
        super().dump_batch(groups, opcode, is_single=len(groups) == 1)


@mutant("SAVE-IDENTICAL")
class DictHasNoEmptyBatch(Saver):
    def dict_batches(self, pairs):
        return self.batches(pairs)


@mutant("SAVE-IDENTICAL")
class OrderedDictAlwaysHasAState(Saver):
    def dump_ordered_dict(self, node):
        super().dump_ordered_dict({"attributes": {"type": "dict", "pairs": []}} | node)


@mutant("SAVE-IDENTICAL")
class UnusedEndOfStorageIsCut(Saver):
    def placement(self, node):
        label, data, offset, strides = super().placement(node)
        last = offset + sum((n - 1) * step for n, step in zip(node["shape"], strides, strict=True))
        return label, data[: (last + 1) * DTYPES[node["dtype"]].size], offset, strides


@mutant("SAVE-IDENTICAL")
class UnusedStridesAreNormalised(Saver):
    def placement(self, node):
        *others, strides = super().placement(node)
        steps = zip(node["shape"], strides, contiguous(node["shape"]), strict=True)
        return *others, [step if n > 1 else usual for n, step, usual in steps]
