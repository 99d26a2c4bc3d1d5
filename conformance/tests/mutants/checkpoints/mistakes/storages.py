"""Mistakes against spec/storages.md and spec/byte-order.md."""

import re
from dataclasses import replace
from typing import ClassVar

from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.machine import parsed
from mutants.checkpoints.base.model import Memory, Named, Storage
from mutants.errors import capped, require
from mutants.registry import mutant, row_mutant


class ListsStorages(Loader):
    def storage_records(self):
        return [pair for pair in self.archive.records if pair[0].startswith(b"data/")]

    def first_match(self, matches):
        found = [entry for name, entry in self.archive.records if matches(name)]
        require(found, "no such record")
        return found[0]


@mutant("STORAGE-KEY")
class KeyIsAPositionInTheDirectory(ListsStorages):
    def storage_entry(self, key):
        require(parsed(int, key) < len(self.storage_records()), "no such record")
        return self.storage_records()[int(key)][1]


@mutant("STORAGE-KEY")
class RecordsAreTakenInOrderOfUse(ListsStorages):
    def storage_entry(self, key):
        require(len(self.memories) < len(self.storage_records()), "no such record")
        return self.storage_records()[len(self.memories)][1]


@mutant("STORAGE-KEY")
class KeyMatchesAsPrefix(ListsStorages):
    def storage_entry(self, key):
        wanted = self.storage_name(key)
        return self.first_match(lambda name: name.startswith(wanted))


@mutant("STORAGE-KEY")
class KeyMustBeANumber(Loader):
    def storage_name(self, key):
        parsed(int, key)
        return super().storage_name(key)


@mutant("STORAGE-KEY")
class LeadingZerosOfKeyAreLost(Loader):
    def storage_name(self, key):
        return super().storage_name(int(key) if str(key).isdigit() else key)


@mutant("STORAGE-KEY")
class KeyHas32Bits(Loader):
    def storage_name(self, key):
        return super().storage_name(int(key) % 2**32 if re.fullmatch(r"\d{10,}", str(key)) else key)


@mutant("STORAGE-KEY")
class KeyIsCutTo31Bytes(Loader):
    def storage_name(self, key):
        return super().storage_name(str(key)[:31])


@mutant("STORAGE-KEY")
class RecordsAreIndexedByLastComponent(ListsStorages):
    def storage_entry(self, key):
        wanted = str(key).encode()
        return self.first_match(lambda name: name.rpartition(b"/")[2] == wanted)


@mutant("STORAGE-OWN-FILE")
class PicklesAreCachedByPath(Loader):
    pickles: ClassVar = {}

    def main_pickle(self):
        return self.pickles.setdefault(self.path, super().main_pickle())


@mutant("STORAGE-OWN-FILE")
class ByteOrderOutlastsItsFile(Loader):
    was_big = False

    def read_byteorder(self):
        if self.archive.exists(b"byteorder"):
            type(self).was_big = super().read_byteorder()
        return self.was_big


@mutant("STORAGE-COUNT")
class CountIsOfBytes(Loader):
    def byte_count(self, count, dtype):
        return self.natural(count)


@mutant("STORAGE-COUNT")
class ComplexCountIsOfParts(Loader):
    def byte_count(self, count, dtype):
        return super().byte_count(count, dtype) // (2 if dtype.kind == "complex" else 1)


@mutant("STORAGE-COUNT")
class UntypedCountIsOfElements(Loader):
    def make_tensor_v3(self, *arguments):
        tensor = super().make_tensor_v3(*arguments)
        self.check_size(tensor.storage.memory.size, tensor.storage.count * tensor.dtype.size)
        return tensor


@mutant("STORAGE-COUNT")
class CountOfZeroIsRefused(Loader):
    def byte_count(self, count, dtype):
        require(count, "no elements")
        return super().byte_count(count, dtype)


@mutant("STORAGE-SHARED")
class FirstTensorOfAKeyIsCached(Loader):
    def view(self, storage, dtype, offset, size, strides):
        made = super().view(storage, dtype, offset, size, strides)
        return vars(storage.memory).setdefault("tensor", made)


class CacheOmits(Loader):
    """It caches tensors by their geometry, less one part."""

    def view(self, storage, dtype, offset, size, strides):
        made = super().view(storage, dtype, offset, size, strides)
        parts = [getattr(made, p) for p in ("dtype", "offset", "size", "strides") if p != self.part]
        return replace(vars(storage.memory).setdefault(repr(parts), made))


for part in ("dtype", "offset", "size", "strides"):
    row_mutant("STORAGE-SHARED", CacheOmits, part, part=part)


@mutant("STORAGE-SHARED")
class RecordCanBeTakenOnce(Loader):
    def memory_of(self, key, size):
        require(key not in self.memories, "taken already")
        return super().memory_of(key, size)


@mutant("STORAGE-SHARED")
class OneTensorForEachStorage(Loader):
    def found(self, value):
        return list({pair[1].storage.memory: pair for pair in super().found(value)}.values())


@mutant("STORAGE-SHARED")
class FlagsStickToTheStorage(Loader):
    def flagged(self, rows, tensor):
        flags = vars(tensor.storage.memory).setdefault("flags", tensor.flags)
        return super().flagged(rows, replace(tensor, flags=flags))


class KnowsDevices(Loader):
    def device_of(self, device):
        require(re.fullmatch(self.pattern, super().device_of(device)), "an unknown device")
        return device


for row, pattern in {
    "cpu": "cpu",
    "cuda": r"cpu|cuda(:\d+)?",
    "one-digit": r"\w+(:\d)?",
}.items():
    row_mutant("STORAGE-DEVICE", KnowsDevices, row, pattern=pattern)


@mutant("STORAGE-BARE")
class BareStorageIsRefused(Loader):
    def optional(self, value):
        require(not isinstance(value, Storage), "no tensor")
        return []


@mutant("STORAGE-BARE", "read_value")
class RootMayNotBeAStorage(Loader):
    def result(self):
        require(not isinstance(self.top(), Storage), "no value")
        return super().result()


@mutant("STORAGE-DEFLATED")
class DeflatedStorageIsMapped(Loader):
    def record_data(self, entry):
        self.file.seek(self.archive.payload_offset(entry))
        return self.file.read(entry["size"])


@mutant("STORAGE-DEFLATED")
class OnlyFirst32KiBAreInflated(Loader):
    def record_data(self, entry):
        return super().record_data(entry)[: 1 << 15 if self.archive.is_deflated(entry) else None]


@mutant("STORAGE-OTHERS")
class FirstPickleIsTheValue(ListsStorages):
    def main_pickle(self):
        return self.archive.contents(self.first_match(lambda name: name.endswith(b".pkl")))


@mutant("STORAGE-OTHERS")
class FirstDataPklIsTheValue(ListsStorages):
    def main_pickle(self):
        return self.archive.contents(self.first_match(lambda name: name.endswith(b"data.pkl")))


@mutant("STORAGE-OTHERS")
class UnusedStorageIsRefused(ListsStorages):
    def load_archive(self, stream):
        value = super().load_archive(stream)
        require(len(self.storage_records()) <= len(self.memories), "an unused record")
        return value


@mutant("STORAGE-OTHERS")
class NestedRecordShadowsStorage(ListsStorages):
    def storage_entry(self, key):
        wanted = self.storage_name(key)
        return self.first_match(lambda name: (b"/" + name).endswith(b"/" + wanted))


@mutant("STORAGE-OTHERS")
class NestedByteorderCounts(Loader):
    def read_byteorder(self):
        found = [e for name, e in self.archive.records if name.endswith(b"byteorder")]
        return any(self.parse_byteorder(self.archive.contents(entry)) for entry in found)


@mutant("STORAGE-TWO-TYPES")
class FirstClassOfAKeyWins(Loader):
    def archive_storage(self, identifier):
        storage = super().archive_storage(identifier)
        return vars(storage.memory).setdefault("first", storage)


@mutant("STORAGE-TWO-TYPES")
class TwoClassesAreRefusedEvenIfEmpty(Loader):
    def archive_storage(self, identifier):
        storage = super().archive_storage(identifier)
        first = vars(storage.memory).setdefault("first", storage)
        require(first.dtype == storage.dtype, "two classes")
        return storage


@mutant("STORAGE-TWO-TYPES")
class UntypedAndByteAreTwoClasses(Loader):
    def archive_storage(self, identifier):
        storage = super().archive_storage(identifier)
        first = vars(storage.memory).setdefault("first", identifier[1])
        require(first == identifier[1] or not storage.count, "two classes")
        return storage


@mutant("STORAGE-SIZE")
class RecordMayBeShort(Loader):
    def check_size(self, found, stated):
        require(found <= stated, "a long record")


@mutant("STORAGE-SIZE")
class RecordMayBeLong(Loader):
    def check_size(self, found, stated):
        require(found >= stated, "a short record")


@mutant("STORAGE-SIZE")
class PartOfAnElementIsOverlooked(Loader):
    def check_size(self, found, stated):
        require(0 <= found - stated < 4, "a record of another size")


@mutant("STORAGE-SIZE")
class SizeIsNotCheckedForCountOfZero(Loader):
    def check_size(self, found, stated):
        super().check_size(found if stated else 0, stated)


class SizeCheckWraps(Loader):
    def check_size(self, found, stated):
        super().check_size(found % 2**self.width, stated % 2**self.width)


for width in (32, 64):
    row_mutant("STORAGE-SIZE", SizeCheckWraps, width, width=width)


@mutant("STORAGE-MISSING")
class MissingStorageIsZeros(Loader):
    def memory_of(self, key, size):
        if self.archive.exists(self.storage_name(key)):
            return super().memory_of(key, size)
        return Memory(capped(size)).fill(b"")


@mutant("STORAGE-MISSING")
class TensorWithoutRecordIsDropped(Loader):
    def memory_of(self, key, size):
        if self.archive.exists(self.storage_name(key)):
            return super().memory_of(key, size)
        return Memory(size)

    def found(self, value):
        return [pair for pair in super().found(value) if pair[1].storage.memory.read]


@mutant("STORAGE-MISSING")
class EmptyStorageNeedsNoRecord(Loader):
    def memory_of(self, key, size):
        return super().memory_of(key, size) if size else Memory(0).fill(b"")


@mutant("STORAGE-ID")
class TagIsNotChecked(Loader):
    def id_items(self, identifier, count):
        is_tuple = isinstance(identifier, tuple)
        return super().id_items(("storage", *identifier[1:]) if is_tuple else identifier, count)


@mutant("STORAGE-ID")
class SurplusItemsOfIdAreIgnored(Loader):
    def id_items(self, identifier, count):
        is_tuple = isinstance(identifier, tuple)
        return super().id_items(identifier[:count] if is_tuple else identifier, count)


@mutant("STORAGE-ID")
class ClassMayBeText(Loader):
    def class_dtype(self, kind):
        if isinstance(kind, str):
            kind = Named("global", f"torch.{kind.removeprefix('torch.')}")
        return super().class_dtype(kind)


@mutant("STORAGE-ID")
class CountOfIdIsOptional(Loader):
    def archive_storage(self, identifier):
        if isinstance(identifier, tuple) and len(identifier) == 4:
            size = self.storage_entry(identifier[2])["size"]
            identifier += (size // self.class_dtype(identifier[1]).size,)
        return super().archive_storage(identifier)


@mutant("STORAGE-FIRST-FOLDER")
class StoragesAreAlwaysUnderData(Loader):
    def storage_folder(self):
        return b"data/"


@mutant("VERSION-READ")
class Version1AlwaysMeansTensorsFolder(Loader):
    def storage_folder(self):
        return b"tensors/" if self.archive.number == 1 else b"data/"


@mutant("STORAGE-OTHERS")
class TensorsFolderWinsInAnyVersion(Loader):
    def storage_folder(self):
        has_folder = any(name.startswith(b"tensors/") for name, _ in self.archive.records)
        return b"tensors/" if has_folder else b"data/"


# Byte order


class LeavesUnswapped(Loader):
    def swap_width(self, tensor):
        return 1 if tensor.dtype.name == self.name else super().swap_width(tensor)


for rule, name in [
    ("ORDER-BIG", "bfloat16"),
    ("ORDER-BIG", "int64"),
    ("ORDER-COMPLEX", "complex64"),
    ("ORDER-UNTYPED", "uint16"),
]:
    row_mutant(rule, LeavesUnswapped, name, name=name)
row_mutant("ORDER-BIG", LeavesUnswapped, "qint32", "read_value", name="qint32")


@mutant("ORDER-BIG")
class StorageIsSwappedForEachView(Loader):
    is_big_endian = False

    def view(self, storage, dtype, offset, size, strides):
        if hasattr(storage.memory, "is_viewed") and self.is_big_endian:
            storage.memory.is_big_endian ^= True
        storage.memory.is_viewed = True
        return super().view(storage, dtype, offset, size, strides)


@mutant("ORDER-BIG")
class FlagsComeBeforeSwapping(Loader):
    def rows(self, tensor):
        return self.in_order(self.flagged(self.stored_rows(tensor), tensor), tensor)


@mutant("ORDER-BIG")
class WordsOfEightBytesAreNotExchanged(Loader):
    def swap_width(self, tensor):
        return min(4, super().swap_width(tensor))


@mutant("ORDER-BIG")
class StridedViewIsNotSwapped(Loader):
    def in_order(self, rows, tensor):
        is_strided = tensor.strides and tensor.strides[-1] != 1
        return rows if is_strided else super().in_order(rows, tensor)


@mutant("ORDER-BIG")
class ByteorderCountsOnlyBeforeTheStorage(Loader):
    def record_memory(self, entry):
        memory = super().record_memory(entry)
        if memory.is_big_endian:
            memory.is_big_endian = self.archive.header_offset(b"byteorder") < entry["offset"]
        return memory


class ComplexIsSwappedWhole(Loader):
    def swap_width(self, tensor):
        return tensor.dtype.size if tensor.dtype.name == self.name else super().swap_width(tensor)


row_mutant("ORDER-UNTYPED", ComplexIsSwappedWhole, "complex32", name="complex32")
for name in ("complex64", "complex128"):
    row_mutant("ORDER-COMPLEX", ComplexIsSwappedWhole, name, name=name)


@mutant("ORDER-UNTYPED")
class SwapsByTheClassOfTheStorage(Loader):
    def swap_width(self, tensor):
        return min(tensor.storage.dtype.size, super().swap_width(tensor))


@mutant("ORDER-DEFAULT")
class ByteorderIsRequired(Loader):
    def read_byteorder(self):
        return self.parse_byteorder(self.archive.whole(b"byteorder"))


@mutant("ORDER-DEFAULT")
class MissingByteorderIsBig(Loader):
    def read_byteorder(self):
        return not self.archive.exists(b"byteorder") or super().read_byteorder()


@mutant("ORDER-UNKNOWN")
class AllButBigIsLittle(Loader):
    def parse_byteorder(self, text):
        return text == b"big"


class ByteorderIsTidied(Loader):
    def parse_byteorder(self, text):
        return super().parse_byteorder(self.tidied(text))


for row, tidied in {
    "trimmed": bytes.strip,
    "empty": lambda text: text or b"little",
    "prefix": lambda text: text[:6],
}.items():
    row_mutant("ORDER-UNKNOWN", ByteorderIsTidied, row, tidied=staticmethod(tidied))
