"""Mistakes of the kinds that users have reported against other readers of checkpoints."""

import contextlib
from collections import OrderedDict
from dataclasses import replace

from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Python2Text, contiguous
from mutants.checkpoints.mistakes.gaps import LacksGlobal, LacksOpcode, SkipsCall
from mutants.checkpoints.mistakes.views import IgnoresOffset, IgnoresStrides
from mutants.container.base.layout import HAS_DESCRIPTOR, UTF8, signed
from mutants.container.base.reader import Reader
from mutants.container.mistakes import names, zip32
from mutants.errors import RefusalError, require
from mutants.registry import mutant


@mutant("VIEW-OFFSET")
class OffsetIsIgnored(IgnoresOffset):
    pass


@mutant("VIEW-OFFSET")
class OffsetIsNotScaled(Loader):
    def byte_positions(self, tensor):
        return super().byte_positions(replace(tensor, offset=0)) + tensor.offset


@mutant("VIEW-WIDE")
class Long1IsUnknown(LacksOpcode):
    opcode = "long1"


@mutant("STORAGE-SHARED")
class SlicesOfOneStorageAllStartAtZero(IgnoresOffset):
    pass


@mutant("VIEW-STRIDES")
class ColumnMajorIsRefused(Loader):
    def check_bounds(self, tensor):
        is_transposed = tensor.strides[::-1] == contiguous(tensor.size[::-1])
        require(not is_transposed or tensor.strides == contiguous(tensor.size), "not contiguous")
        super().check_bounds(tensor)


@mutant("VIEW-STRIDES")
class ChannelsLastIsScrambled(IgnoresStrides):
    def applies(self, tensor):
        return len(tensor.size) == 4


@mutant("VIEW-SHAPE")
class ScalarHasOneDimension(Loader):
    def shape_of(self, tensor):
        return super().shape_of(tensor) or [1]


@mutant("DTYPE-CLASS")
class ByteStorageIsUnknown(LacksGlobal):
    name = "torch.ByteStorage"


@mutant("DTYPE-CLASS")
class ShortStorageIsUnknown(LacksGlobal):
    name = "torch.ShortStorage"


@mutant("DTYPE-CLASS")
class BFloat16StorageIsUnknown(LacksGlobal):
    name = "torch.BFloat16Storage"


@mutant("REBUILD-META")
class MetaTensorIsUnknown(LacksGlobal):
    name = "torch._utils._rebuild_meta_tensor_no_storage"


@mutant("REBUILD-PARAMETER")
class ParametersAreSkipped(SkipsCall):
    name = "torch._utils._rebuild_parameter"


@mutant("REBUILD-SUBCLASS")
class TensorWithAnAttributeIsUnknown(LacksGlobal):
    name = "torch._tensor._rebuild_from_type_v2"


class LocalFieldMustHoldBothSizes(Reader):
    def local_header(self, entry):
        header = super().local_header(entry)
        at = entry["offset"] + 30 + header["name_length"]
        require(self.read(at, 4) != b"\1\0\x08\0", "a short ZIP64 field")
        return header


@mutant("ZIP64-FIELD")
class Zip64FieldOfEightBytesIsRefused(Loader):
    container = LocalFieldMustHoldBothSizes


@mutant("VIEW-WIDE", "read_lazily")
class LengthOfStorageIsSigned32(Loader):
    def record_memory(self, entry):
        require(signed(entry["size"], 32) == entry["size"], "a read of a negative length")
        return super().record_memory(entry)


@mutant("NAME-FOLDER")
class FolderIsAssumed(Loader):
    container = names.FolderIsAlwaysArchive


@mutant("ZIP-CRC-ZERO")
class LibraryChecksZeroCrcs(Loader):
    container = zip32.ZeroCrcIsChecked


class KnowsTwoFlags(Reader):
    def check_readable(self, entry):
        is_odd = entry["flags"] & ~(HAS_DESCRIPTOR | UTF8 | 6)
        require(not is_odd, "an unknown flag")
        super().check_readable(entry)


@mutant("ZIP-AMBIGUOUS")
class OddFlagMakesTheFileLookEmpty(Loader):
    container = KnowsTwoFlags

    def main_pickle(self):
        with contextlib.suppress(RefusalError):
            return super().main_pickle()
        return b"}."


@mutant("FORMAT-CONTENT")
class OddSuffixStopsReading(Loader):
    def load(self, stream):
        require(self.path.endswith((".pt", ".pth", ".bin", ".ckpt")), "an unknown suffix")
        return super().load(stream)


@mutant("VALUE-STATE-DICT")
class StateDictIsRefused(Loader):
    def build_dict(self, target, state):
        require(not state, "a dict with a state")


@mutant("VALUE-TREE")
class RootMustBeAnOrderedDict(Loader):
    def found(self, value):
        require(isinstance(value, OrderedDict), "no state dict")
        return super().found(value)


@mutant("VALUE-TREE")
class SequencesAreNotEntered(Loader):
    def children(self, value):
        return [] if isinstance(value, list | tuple) else super().children(value)


@mutant("VALUE-KEYS")
class KeysMustBeText(Loader):
    def set_item(self, target, key, value):
        require(isinstance(key, str), "no text")
        super().set_item(target, key, value)


@mutant("PICKLE-PROTOCOLS")
class Protocol4IsUnknown(Loader):
    def op_proto(self, number):
        require(number < 4, "an unknown protocol")


@mutant("PICKLE-FRAMES")
class FrameIsUnknown(LacksOpcode):
    opcode = "frame"


@mutant("PICKLE-ITEMS")
class DictOfOneKeyIsRefused(LacksOpcode):
    opcode = "setitem"


@mutant("PICKLE-PYTHON2")
class Python2StringIsAscii(Loader):
    def python2_string(self, data):
        return Python2Text(data.decode("ascii"))


@mutant("LEGACY-COUNT")
class SizeOfStorageIsInferredFromViews(Loader):
    def check_bounds(self, tensor):
        memory, end = tensor.storage.memory, (self.last_position(tensor) + 1) * tensor.dtype.size
        memory.extent = max(end, getattr(memory, "extent", 0))

    def read_storage(self, stream, storage):
        self.read_count(stream)
        storage.memory.size = getattr(storage.memory, "extent", 0)
        self.read_data(stream, storage.memory)


@mutant("LEGACY-COUNT")
class OnlyTheFirstStorageHasACount(Loader):
    def listed_keys(self, keys):
        self.source.read(8)
        return keys

    def read_storage(self, stream, storage):
        self.read_data(stream, storage.memory)


@mutant("LEGACY-LAYOUT")
class FirstPickleOfLegacyIsTheValue(Loader):
    def load_legacy(self, stream):
        return self.unpickle(stream)


@mutant("FORMAT-CONTENT")
class EndSignatureMeansArchive(Loader):
    def is_archive(self, stream):
        return b"PK\5\6" in self.peek(stream, 1 << 16) or super().is_archive(stream)


@mutant("ORDER-BIG")
class ByteorderIsIgnored(Loader):
    def read_byteorder(self):
        return False
