"""Mistakes against spec/legacy.md and spec/tar.md."""

import contextlib
import io
import tarfile
from dataclasses import replace

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.legacy import MAGIC, VERSION
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Memory, Storage
from mutants.checkpoints.mistakes.gaps import LacksOpcode
from mutants.errors import RefusalError, capped, require
from mutants.registry import mutant, row_mutant


@mutant("LEGACY-LAYOUT")
class HeaderHasAFixedLength(Loader):
    def note_machine(self, machine):
        self.source.seek(137)


class LegacyLacksProtocol(Loader):
    def is_legacy(self, stream):
        return not self.peek(stream, 2).startswith(self.start) and super().is_legacy(stream)


for protocol, start in {1: b"L", 4: b"\x80\4"}.items():
    row_mutant("LEGACY-LAYOUT", LegacyLacksProtocol, protocol, start=start)


@mutant("LEGACY-LAYOUT")
class PicklesShareOneMemo(Loader):
    def new_memo(self):
        return getattr(self, "memo", {})


@mutant("LEGACY-LAYOUT")
class TrailingBytesAreRefused(Loader):
    def check_all_listed(self):
        require(not self.source.read(1), "more bytes")
        super().check_all_listed()


@mutant("LEGACY-LAYOUT")
class DataIsFoundFromTheEnd(Loader):
    def listed_keys(self, keys):
        length = sum(8 + self.listed_storage(key).memory.size for key in keys)
        self.source.seek(-capped(length), io.SEEK_END)
        return keys


@mutant("LEGACY-LAYOUT")
class StridedViewIsCopiedBeforeItsData(Loader):
    def view(self, storage, dtype, offset, size, strides):
        tensor = super().view(storage, dtype, offset, size, strides)
        if not storage.memory.read and tensor.strides[-1:] > (1,):
            tensor.storage = replace(storage, memory=Memory(storage.memory.size).fill(b""))
        return tensor


class ReordersKeys(Loader):
    def listed_keys(self, keys):
        return self.reordered(keys)


for row, reordered in {
    "first-use": lambda self, keys: list(self.roots),
    "as-text": lambda self, keys: sorted(keys, key=str),
    "as-numbers": lambda self, keys: sorted(keys, key=lambda key: (len(str(key)), key)),
    "reversed": lambda self, keys: keys[::-1],
}.items():
    row_mutant("LEGACY-ORDER", ReordersKeys, row, reordered=reordered)


@mutant("LEGACY-COUNT")
class CountHasFourBytes(Loader):
    def read_count(self, stream):
        return int.from_bytes(stream.read(4), "little")


@mutant("LEGACY-COUNT")
class CountIsTakenForBytes(Loader):
    def read_storage(self, stream, storage):
        storage.memory.size = storage.count
        super().read_storage(stream, storage)


@mutant("LEGACY-COUNT")
class EmptyStorageHasNoCount(Loader):
    def read_storage(self, stream, storage):
        super().read_storage(stream if storage.count else io.BytesIO(bytes(8)), storage)


@mutant("LEGACY-COUNT")
class DataIsPaddedToEightBytes(Loader):
    def read_data(self, stream, memory):
        super().read_data(stream, memory)
        stream.read(-memory.size % 8)


class LegacyWidthIs(Loader):
    def read_storage(self, stream, storage):
        if storage.dtype.name == self.name:
            storage.memory.size = storage.count * self.width
        super().read_storage(stream, storage)


for name, width in {"bfloat16": 4, "complex64": 4}.items():
    row_mutant("LEGACY-COUNT", LegacyWidthIs, f"{name}-{width}", name=name, width=width)


@mutant("LEGACY-COUNT")
class StorageWithoutTensorIsSkipped(Loader):
    def view(self, storage, dtype, offset, size, strides):
        storage.memory.is_viewed = True
        return super().view(storage, dtype, offset, size, strides)

    def read_storage(self, stream, storage):
        if hasattr(storage.memory, "is_viewed"):
            super().read_storage(stream, storage)
        else:
            storage.memory.fill(b"")


@mutant("LEGACY-COUNT")
class StoragesOfObjectsAreSkipped(Loader):
    def result(self):
        if self.resolve:
            self.steps = 0
            self.wanted = {tensor.storage.memory for _, tensor in self.found(self.top())}
        return super().result()

    def read_storage(self, stream, storage):
        if storage.memory in self.wanted:
            super().read_storage(stream, storage)
        else:
            storage.memory.fill(b"")


@mutant("LEGACY-COUNT")
class SharedStorageIsReadForEachId(Loader):
    def root_storage(self, key, storage):
        vars(self).setdefault("uses", []).append(key)
        return super().root_storage(key, storage)

    def listed_keys(self, keys):
        return [key for key in keys for _ in range(self.uses.count(key))]


class BelievesMachine(Loader):
    def note_machine(self, machine):
        self.machine = machine if isinstance(machine, dict) else {}


@mutant("LEGACY-INFO")
class LittleEndianFlagIsBelieved(BelievesMachine):
    def read_storage(self, stream, storage):
        storage.memory.is_big_endian = self.machine.get("little_endian") is False
        super().read_storage(stream, storage)


@mutant("LEGACY-INFO")
class SizeOfLongIsBelieved(BelievesMachine):
    def class_dtype(self, kind):
        dtype, sizes = super().class_dtype(kind), getattr(self, "machine", {}).get("type_sizes", {})
        return DTYPES["int32"] if dtype.name == "int64" and sizes.get("long") == 4 else dtype


@mutant("LEGACY-MODULE")
class IdOfModuleIsRefused(Loader):
    def module_class(self, kind, file, source):
        raise RefusalError("another tag")


@mutant("LEGACY-MODULE")
class IdOfModuleGivesNone(Loader):
    def module_class(self, kind, file, source):
        return None


@mutant("LEGACY-MODULE", "read_value")
class FirstModuleClassHoldsForAll(Loader):
    def module_class(self, kind, file, source):
        return vars(self).setdefault("first", kind)


class ViewMistake(Loader):
    def storage_view(self, storage, key, offset, count):
        return self.changed(super().storage_view(storage, key, offset, count), storage)


for row, changed in {
    "ignored": lambda view, root: root,
    "offset-in-bytes": lambda view, root: replace(view, start=view.start // view.dtype.size),
    "offset-times-4": lambda view, root: replace(view, start=view.start // view.dtype.size * 4),
    "count-is-an-end": lambda v, root: replace(v, count=v.count - v.start // v.dtype.size),
}.items():
    row_mutant("LEGACY-VIEW", ViewMistake, row, changed=staticmethod(changed))
    row_mutant("TAR-VIEW", ViewMistake, row, changed=staticmethod(changed))


class OffsetOfTensorReplacesThatOfView(Loader):
    def byte_positions(self, tensor):
        return super().byte_positions(tensor) - (tensor.storage.start if tensor.offset else 0)


class FirstViewOfARootWins(Loader):
    def storage_view(self, storage, key, offset, count):
        view = super().storage_view(storage, key, offset, count)
        return vars(storage.memory).setdefault("view", view)


for rule in ("LEGACY-VIEW", "TAR-VIEW"):
    mutant(rule)(OffsetOfTensorReplacesThatOfView)
    mutant(rule)(FirstViewOfARootWins)


@mutant("LEGACY-VIEW")
class ViewIsCachedUnderTheRootsKey(Loader):
    def legacy_id(self, identifier):
        made = super().legacy_id(identifier)
        return vars(made.memory).setdefault("first", made) if isinstance(made, Storage) else made


class TakesAnyMagic(Loader):
    def is_legacy(self, stream):
        return self.peek(stream, 4) == b"\x80\2\x8a\n" or super().is_legacy(stream)

    def check_magic(self, number):
        require((number ^ MAGIC) & self.mask == 0, "another magic number")


row_mutant("LEGACY-HEADER", TakesAnyMagic, "unchecked", mask=0)
row_mutant("LEGACY-HEADER", TakesAnyMagic, "low-64-bits", mask=2**64 - 1)
row_mutant("LEGACY-HEADER", TakesAnyMagic, "as-double", mask=-(2**24))


@mutant("LEGACY-HEADER")
class NewerVersionIsTaken(Loader):
    def check_version(self, number):
        require(isinstance(number, int) and number >= VERSION, "an older version")


@mutant("LEGACY-DAMAGED")
class ShortDataIsFilledWithZeros(Loader):
    def read_data(self, stream, memory):
        memory.fill(stream.read(capped(memory.size)))


@mutant("LEGACY-DAMAGED")
class EndOfFileEndsTheStorages(Loader):
    def read_storage(self, stream, storage):
        if self.peek(stream, 1):
            super().read_storage(stream, storage)
        else:
            storage.memory.fill(b"")


@mutant("LEGACY-DAMAGED")
class OnlyViewedBytesMustBeThere(Loader):
    def read_data(self, stream, memory):
        data = stream.read(capped(memory.size))

        def read(start, length):
            require(start + length <= len(data), "cut off")
            return data[start : start + length]

        memory.read = read


@mutant("LEGACY-DAMAGED")
class CountMayBeLarger(Loader):
    def check_count(self, count, storage):
        require(count >= storage.count, "a small count")


@mutant("LEGACY-DAMAGED")
class CountIsComparedIn32Bits(Loader):
    def check_count(self, count, storage):
        require((count - storage.count) % 2**32 == 0, "another count")


@mutant("LEGACY-DAMAGED")
class StrayKeyIsSkipped(Loader):
    def listed_keys(self, keys):
        return [key for key in keys if key in self.roots]


@mutant("LEGACY-UNLISTED")
class UnlistedStorageIsZeros(Loader):
    def check_all_listed(self):
        for storage in self.roots.values():
            if not storage.memory.read:
                storage.memory.fill(b"")


# The tar format

row_mutant("TAR-LAYOUT", LacksOpcode, "persid", opcode="persid")


@mutant("TAR-LAYOUT")
class MembersMustComeInOrderOfUse(Loader):
    def member(self, name):
        member, names = super().member(name), list(self.members)
        self.members = {each: self.members[each] for each in names[names.index(name) :]}
        return member


@mutant("TAR-LAYOUT")
class SysInfoIsRequired(Loader):
    def member(self, name):
        super().member("sys_info")
        return super().member(name)


@mutant("TAR-LAYOUT")
class PaxHeadersAreRefused(Loader):
    def read_members(self, stream):
        require(self.peek(stream, 157)[156:] != b"x", "an unknown kind of member")
        return super().read_members(stream)


@mutant("TAR-LAYOUT")
class GnuSignatureIsUnknown(Loader):
    def is_tar(self, stream):
        return self.peek(stream, 263)[257:] == b"ustar\0"


@mutant("TAR-LAYOUT")
class RankHasEightBytes(Loader):
    def read_rank(self, member):
        return self.read_count(member)


@mutant("TAR-LAYOUT")
class OffsetComesFirst(Loader):
    def read_geometry(self, member):
        rank = self.read_rank(member)
        (offset,), size, strides = (self.read_numbers(member, n) for n in (1, rank, rank))
        return offset, size, strides


@mutant("TAR-LAYOUT")
class OffsetCountsFromOne(Loader):
    def read_geometry(self, member):
        offset, size, strides = super().read_geometry(member)
        return max(offset - 1, 0), size, strides


@mutant("TAR-LAYOUT")
class IdNamesOnlyTensors(Loader):
    def tar_id(self, identifier):
        found = super().tar_id(identifier)
        require(not isinstance(found, Storage), "an unknown key")
        return found


@mutant("TAR-LAYOUT")
class IdOfModuleIsUnknownInTar(Loader):
    def tar_id(self, identifier):
        require(isinstance(identifier, str), "no key")
        return super().tar_id(identifier)


@mutant("TAR-LAYOUT")
class KeyInTextHas32Bits(Loader):
    def known(self, key):
        require(key < 2**31, "out of range")
        return super().known(key)


@mutant("TAR-VIEW")
class ListOfViewsIsNotRead(Loader):
    def tar_views(self, member):
        return []


class MissingMemberIsEmpty(Loader):
    def member(self, name):
        is_missing = name == self.name and name not in self.members
        return io.BytesIO(self.empty) if is_missing else super().member(name)

    def known(self, key):
        return self.by_key.get(key)

    def make_tensor(self, storage, offset, size, strides):
        return storage and super().make_tensor(storage, offset, size, strides)


for name, empty in {"storages": b"K\0.].", "tensors": b"K\0.", "pickle": b"}."}.items():
    row_mutant("TAR-DAMAGED", MissingMemberIsEmpty, name, name=name, empty=empty)


@mutant("TAR-DAMAGED")
class CutMemberIsFilledWithZeros(Loader):
    def read_members(self, stream):
        return super().read_members(io.BytesIO(stream.read() + bytes(tarfile.RECORDSIZE)))

    def tar_views(self, member):
        with contextlib.suppress(RefusalError):
            return super().tar_views(member)
        return []
