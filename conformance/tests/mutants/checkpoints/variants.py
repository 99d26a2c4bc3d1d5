"""Loaders and savers that take other choices which the specification permits."""

import io
import math
import os
import zipfile
from collections import Counter, OrderedDict

import numpy as np

from mutants.checkpoints.base.dtypes import DTYPES, UNTYPED
from mutants.checkpoints.base.listing import OptionalKinds
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import (
    Object,
    Size,
    Special,
    Storage,
    Tensor,
    contiguous,
    tensor_of,
)
from mutants.checkpoints.base.pickler import NONE
from mutants.checkpoints.base.saver import MemoryWriter, Saver
from mutants.checkpoints.mistakes import saving, streams
from mutants.container.base.reader import Reader
from mutants.errors import refuse, require
from mutants.registry import variant

VALUE, STREAM, IDENTICAL = "read_value", "write_stream", "save.identical"

# These break only a SHOULD, or a rule of the feature that they disclaim.
variant("read_lazily", disclaims=("lazy.view",))(streams.ViewReadsItsWholeStorage)
variant(disclaims=("save.weights-only", IDENTICAL))(saving.SetHasItsOpcodes)


# Loaders that send their tensors in another way


@variant()
class WidensAllThatIsNarrow(Loader):
    """It leaves out the dtype, and keeps the bits of no NaN."""

    def contents(self, tensor):
        dtype = tensor.dtype
        if dtype.kind not in ("float", "int", "uint") or dtype.size == 8 or not dtype.numpy:
            return super().contents(tensor)
        narrow = np.frombuffer(self.elements(tensor), dtype.numpy)
        wide = narrow.astype("f8" if dtype.kind == "float" else "i8")
        has_nan = np.isnan(wide).any()
        if dtype.name == "float32" and not has_nan:
            return super().contents(tensor)
        data = (np.where(np.isnan(wide), np.nan, wide) if has_nan else wide).tobytes()
        return {"as": wide.dtype.name, "shape": self.shape_of(tensor), "hex": data.hex().upper()}


@variant()
class ComputesItsElements(Loader):
    """True is 255, and negation is a subtraction from zero."""

    def rows(self, tensor):
        rows = super().rows(tensor)
        return np.where(rows, 255, 0).astype("u1") if tensor.dtype.kind == "bool" else rows

    def negated(self, rows, dtype):
        if not dtype.numpy:
            return super().negated(rows, dtype)
        numbers = rows.copy().view(dtype.numpy)
        return (np.zeros_like(numbers) - numbers).view("u1")


@variant()
class SendsOtherKindsAsDense(OptionalKinds, Loader):
    pass


@variant()
class SendsWhatLiesWithin(Loader):
    """Integers for a quantized tensor, bytes for a storage, and the tensors of any state."""

    def optional(self, value):
        match value:
            case Special(type="quantized"):
                integers = value.parts["integers"]
                plain = DTYPES[integers.dtype.numpy.name]
                return [tensor_of(self.elements(integers), plain, integers.size)]
            case Storage():
                data = self.elements(self.storage_as_tensor(value))
                return [tensor_of(data, DTYPES["uint8"], (len(data),))]
        return []

    def children(self, value):
        if isinstance(value, Tensor | Special):
            return super().children(value.traits.get("attributes"))
        if isinstance(value, Object) and isinstance(value.state, dict):
            return list(value.state.items())
        return super().children(value)

    def found(self, value):
        return super().found(value)[:: -1 if isinstance(value, OrderedDict) else 1]


# Loaders that refuse more, or less


@variant()
class RefusesWhatIsOdd(Loader):
    def strides_of(self, strides, size):
        require(len(size) <= 64 and (strides or not size), "an odd view")
        return super().strides_of(strides, size)

    def flags_of(self, flags, dtype):
        found = super().flags_of(flags, dtype)
        require(found <= {"conj", "neg"} and len(found) == len(flags or ()), "an odd flag")
        return found

    def python2_string(self, data):
        data.decode()
        return super().python2_string(data)

    def archive_storage(self, identifier):
        storage = super().archive_storage(identifier)
        first = vars(storage.memory).setdefault("dtype", storage.dtype)
        require(first == storage.dtype or not storage.count, "two classes")
        require(isinstance(identifier[2], str), "a key that is no text")
        return storage

    def legacy_id(self, identifier):
        made = super().legacy_id(identifier)
        require(identifier[1].name != UNTYPED, "an untyped storage")
        return made


@variant()
class ReadsWhatIsOdd(Loader):
    def op_proto(self, number):
        pass

    def strides_of(self, strides, size):
        if isinstance(strides, tuple) and len(strides) == len(size):
            strides = [0 if n == 1 else step for n, step in zip(size, strides, strict=True)]
        return super().strides_of(strides, size)

    def flags_of(self, flags, dtype):
        is_dict = isinstance(flags, dict)
        return super().flags_of(dict.fromkeys(flags, True) if is_dict else flags, dtype)

    def storage_view(self, storage, key, offset, count):
        return super().storage_view(storage, key, offset, min(count, storage.count - offset))


class TrustingReader(Reader):
    def check_crc(self, entry, data):
        pass

    def check_version(self, number):
        pass

    def missing_version(self):
        return b"3"

    def check_signature(self, header, layout):
        pass


@variant(disclaims=("tensors.check.*",))
class ChecksOnlyWhatItNeeds(Loader):
    container = TrustingReader

    def parse_byteorder(self, text):
        return text == b"big"

    def check_size(self, found, stated):
        require(found >= stated, "a short record")

    def check_version(self, number):
        pass

    def check_count(self, count, storage):
        pass

    def with_gradient(self, tensor, requires_grad):
        return tensor

    def flags_of(self, flags, dtype):
        found = super().flags_of(flags, DTYPES["complex64"])
        return found if dtype.part else found - {"conj"}


@variant(
    disclaims=(
        "tensors.big-endian",
        "tensors.deflate",
        "tensors.legacy",
        "tensors.tar",
        "tensors.compressed",
    )
)
class OnlyMapsArchives(Loader):
    def load_file(self, file):
        return self.load_archive(file)

    def record_memory(self, entry):
        require(not self.is_big_endian and not self.archive.is_deflated(entry), "cannot be mapped")
        return super().record_memory(entry)


@variant(
    disclaims=(
        "tensors.permuted",
        "tensors.strides",
        "tensors.flags",
        "tensors.high-rank",
        "tensors.devices",
    )
)
class OnlyTakesPlainViews(Loader):
    def elements(self, tensor):
        is_plain = tensor.strides == contiguous(tensor.size) and not tensor.flags
        require(is_plain and len(tensor.size) <= 5, "no plain view")
        require(tensor.storage.device == "cpu", "another device")
        return super().elements(tensor)


@variant(
    disclaims=(
        *(
            "tensors.objects",
            "tensors.modules",
            "tensors.sparse",
            "tensors.quantized",
            "tensors.meta",
        ),
        *("tensors.nested-tensors", "tensors.jagged", "tensors.wrappers", "tensors.storages"),
    )
)
class RefusesWhatItCannotGive(Loader):
    def make_object(self, name, arguments):
        refuse("an unknown global")

    def optional(self, value):
        require(not isinstance(value, Special | Storage), "no dense tensor")
        return []


@variant(disclaims=("tensors.dtype.*",))
class KnowsTwoDtypes(Loader):
    def elements(self, tensor):
        require(tensor.dtype.name in ("float32", "int64"), "an unknown dtype")
        return super().elements(tensor)


@variant(
    disclaims=(
        *(
            "tensors.protocol-*",
            "tensors.python2",
            "tensors.foreign-pickle",
            "tensors.unrestricted",
        ),
        "tensors.made-classes",
    )
)
class KnowsTheOpcodesOfProtocol2(Loader):
    others = (
        *("frame", "memoize", "stack_global", "short_binunicode", "binunicode8", "unicode"),
        *("int", "long", "long4", "float", "binstring", "short_binstring", "binbytes"),
        *("pop", "pop_mark", "dup", "list", "dict", "put", "get", "obj", "inst", "persid"),
    )

    def step(self, name):
        require(name not in self.others, "an unknown opcode")
        super().step(name)


@variant(disclaims=("tensors.modules",))
class StepsOverModules(Loader):
    def module_children(self, state):
        return []


@variant(VALUE, disclaims=("value.types", "value.views", "value.traits"))
class GivesOnlyData(Loader):
    def type_name(self, value):
        plainer = {tuple: list, Size: list, OrderedDict: dict, Counter: dict}
        plainer |= {frozenset: set, bytearray: bytes}
        return plainer.get(type(value), type(value)).__name__

    def place(self, tensor):
        return {}

    def traits(self, tensor):
        return super().traits(tensor) if getattr(tensor, "type", "") == "wrapper" else {}

    def dict_fields(self, value):
        return {"type": "dict", "pairs": self.pairs(value.items())}

    def bits(self, number):
        return "fff8000000000001" if math.isnan(number) else super().bits(number)


@variant(VALUE, disclaims=("value.order",))
class SortsKeysOfText(Loader):
    def ordered(self, mapping):
        is_text = all(isinstance(key, str) for key in mapping)
        return [(key, mapping[key]) for key in (sorted(mapping) if is_text else mapping)]


@variant(VALUE, disclaims=("value.identity",))
class GivesATree(Loader):
    depth = 0

    def has_identity(self, value):
        return False

    def node(self, value):
        require(self.depth < 100, "a cycle")
        self.depth += 1
        node = super().node(value)
        self.depth -= 1
        return node


# Savers


@variant(disclaims=(IDENTICAL,))
class UsesWideOpcodesAndSingleItems(Saver):
    def emit(self, name, *arguments):
        wider = {"binint1": "binint", "binput": "long_binput", "binget": "long_binget"}
        super().emit(wider.get(name, name), *arguments)

    def identity(self, node):
        return ("id", node["id"]) if "id" in node else None

    def dump_batch(self, groups, opcode, *, is_single):
        for group in groups:
            super().dump_batch([group], opcode, is_single=True)


@variant(disclaims=(IDENTICAL,))
class ArrangesItsOwnArchive(Saver):
    """Its keys are addresses, and its pickle is of protocol 3, deflated and last."""

    protocol = 3

    def container(self, name):
        writer = MemoryWriter(b"archive")
        writer.set_alignment(128)
        writer.skip_crc()
        return writer

    def new_key(self):
        return str(94_000_000_000_000 - 64 * len(self.keys))

    def records(self, pickle):
        return {f"data/{key}": data for key, (_, data) in self.saved.items()} | {"data.pkl": pickle}

    def put_record(self, writer, name, data):
        (writer.put_deflated if name == "data.pkl" else writer.put)(name.encode(), data)


@variant(disclaims=(IDENTICAL,))
class SavesOnABigEndianMachine(Saver):
    def storage(self, label, data, dtype, device="cpu"):
        width = dtype.size // (2 if dtype.part else 1)
        swapped = np.frombuffer(data, "u1").reshape(-1, width)[:, ::-1]
        return super().storage(label, swapped.tobytes(), dtype, device)

    def records(self, pickle):
        return super().records(pickle) | {"byteorder": b"big"}


def nodes_with_ids(part):
    if isinstance(part, dict | list):
        yield from [part] * (isinstance(part, dict) and "id" in part and part["type"] != "ref")
        for each in part.values() if isinstance(part, dict) else part:
            yield from nodes_with_ids(each)


@variant(disclaims=(IDENTICAL, "save.sharing", "save.traits", "save.types"))
class SavesOnlyData(Saver):
    def write_value(self, value, storages):
        self.by_id = {node["id"]: node for node in nodes_with_ids(value)}
        super().write_value(value, storages)

    def dump_ref(self, node):
        """It stands for a node among the attributes that were left out."""
        self.dump(self.by_id[node["id"]])

    def keeps_view(self, node):
        return False

    def with_traits(self, node, inner):
        return inner

    def dump_ordered_dict(self, node):
        self.dump_dict(node)

    def dump_size(self, node):
        self.dump_tuple(node)


@variant(disclaims=(IDENTICAL,))
class SpellsTheCallInAnotherWay(Saver):
    """It has None for the hooks, and lists for the size and the strides."""

    def dense_call(self, node):
        made = super().dense_call(node)
        storage, offset, size, strides, gradient, _, *dtype = made["arguments"]
        lists = [{"type": "list", "items": each["items"]} for each in (size, strides)]
        return made | {"arguments": (storage, offset, *lists, gradient, NONE, *dtype)}


@variant(disclaims=(IDENTICAL,))
class UsesAnOrdinaryZipLibrary(Saver):
    """It makes no promise, creates a missing folder, and names builtins as Python 3 does."""

    def open(self, path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return super().open(path)

    def emit(self, name, *arguments):
        renamed = (b"builtins" if each == b"__builtin__" else each for each in arguments)
        super().emit(name, *(renamed if name == "global" else arguments))

    def archive(self, value, storages, file_name):
        self.begin(storages, is_legacy=False)
        records = self.records(self.pickled(value)) | {"version": b"3\n"}
        with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
            for name in sorted(records.keys() - {".format_version", ".storage_alignment"}):
                archive.writestr(zipfile.ZipInfo(f"archive/{name}"), records[name])
        return output.getvalue()


@variant(STREAM)
class TriesAFailedWriteAgain(Saver):
    def call_save(self, value, storages):
        try:
            super().call_save(value, storages)
        except OSError:
            super().call_save(value, storages)


@variant(STREAM)
class ListsItsKeysBackwards(Saver):
    def legacy_keys(self):
        return list(self.saved)[::-1]

    def class_of(self, dtype):
        require(dtype.storage or not self.is_legacy, "no class for this dtype")
        return super().class_of(dtype)
