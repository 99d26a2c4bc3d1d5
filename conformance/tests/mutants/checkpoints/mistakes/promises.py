"""Saves that promise what they do not keep, or hide that their output has failed."""

import contextlib
import os

from mutants.checkpoints.base.pickler import boolean, tuple_of
from mutants.checkpoints.base.saver import MemoryWriter, Saver
from mutants.checkpoints.mistakes.saving import STREAM, in_container
from mutants.registry import mutant, row_mutant


@mutant("SAVE-COMPUTABLE")
class RecordsAreSortedAsText(Saver):
    def records(self, pickle):
        return dict(sorted(super().records(pickle).items()))


@mutant("SAVE-COMPUTABLE")
class KeysStartAtOne(Saver):
    def new_key(self):
        return str(len(self.keys) + 1)


@in_container("SAVE-COMPUTABLE")
class DescriptorsAreLeftOut(MemoryWriter):
    def uses_descriptor(self, record):
        return False


@in_container("SAVE-COMPUTABLE")
class AlignedPayloadIsPaddedAgain(MemoryWriter):
    def filler_length(self, record):
        return super().filler_length(record) or self.alignment


class StatesAlignment(Saver):
    def records(self, pickle):
        records = super().records(pickle) | {".storage_alignment": self.text}
        return {name: data for name, data in records.items() if name != ".format_version"}


for _row, _text in {"page": b"4096", "binary": b"\x40\0\0\0"}.items():
    row_mutant("SAVE-ALIGNMENT", StatesAlignment, _row, text=_text)


@in_container("SAVE-HEADERS")
class DescriptorHasNoCrc(MemoryWriter):
    def descriptor_fields(self, record):
        return super().descriptor_fields(record) | {"crc": 0}


@in_container("SAVE-HEADERS")
class DescriptorIsOnlyAnnounced(MemoryWriter):
    def descriptor(self, record):
        return b"" if record.name == b"version" else super().descriptor(record)


@in_container("SAVE-CRC")
class LargeRecordHasNoCrc(MemoryWriter):
    def crc(self, record):
        return super().crc(record) if record.size < 1 << 16 else 0


@mutant("SAVE-COALESCED")
class EveryCooTensorIsMarked(Saver):
    def sparse_data(self, node):
        marks = [boolean(True)] * (node["layout"] == "torch.sparse_coo")
        return tuple_of(*super().sparse_data(node)["items"], *marks)


@mutant("SAVE-NO-PLACE")
class ErrorOnOpeningIsIgnored(Saver):
    def open(self, path):
        with contextlib.suppress(OSError):
            return super().open(path)
        return super().open(os.devnull)


@mutant("STREAM-FAILURE", STREAM)
class ErrorInTheEndRecordIsIgnored(Saver):
    def call_save(self, value, storages):
        data = self.archive(value, storages, b"archive")
        self.stream.write(data[:-22])
        with contextlib.suppress(OSError):
            self.stream.write(data[-22:])


@mutant("STREAM-FAILURE", STREAM)
class OnlyTheLastWriteIsChecked(Saver):
    def call_save(self, value, storages):
        data = self.archive(value, storages, b"archive")
        with contextlib.suppress(OSError):
            self.stream.write(data[:-22])
        self.stream.write(data[-22:])


@mutant("STREAM-FAILURE", STREAM)
class FailedSaveLeavesItsBuffer(Saver):
    pending = bytearray()

    def call_save(self, value, storages):
        self.pending += self.archive(value, storages, b"archive")
        self.stream.write(self.pending)
        self.pending.clear()


@mutant("SAVE-VALUE")
class LastSaveLendsItsStorages(Saver):
    """It takes a record of the same name and length for unchanged."""

    def open(self, path):
        self.last = _LAST.setdefault(path, {})
        return super().open(path)

    def put_record(self, writer, name, data):
        super().put_record(writer, name, self.last.setdefault((name, len(data)), data))


_LAST = {}
