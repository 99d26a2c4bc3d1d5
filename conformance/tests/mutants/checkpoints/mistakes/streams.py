"""Mistakes against spec/streams.md and spec/lazy.md."""

import gzip
import lzma
import os
import zlib
from dataclasses import replace

from mutants.checkpoints.base.archives import Window
from mutants.checkpoints.base.formats import CODECS
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.saver import MemoryWriter, Saver
from mutants.errors import MEMORY_CAP, require
from mutants.registry import mutant, row_mutant

READ, WRITE, LAZY = "read_stream", "write_stream", "read_lazily"


@mutant("STREAM-OFFSET", READ)
class StreamIsRewound(Loader):
    def load_next(self):
        self.stream.seek(0)
        return super().load_next()


@mutant("STREAM-OFFSET", READ)
class SniffingRewindsALegacyStream(Loader):
    def load_legacy(self, stream):
        stream.seek(0)
        return super().load_legacy(stream)


@mutant("STREAM-OFFSET", READ)
class OffsetsCountFromTheFile(Loader):
    def open_archive(self, stream):
        return self.container(stream)


@mutant("STREAM-OFFSET", READ)
class PositionIsThatOfTheDescriptor(Loader):
    def load_next(self):
        if self.stream is self.file:
            self.file.seek(self.file.raw.tell())
        return super().load_next()


@mutant("STREAM-OFFSET", READ)
class MappedStoragesOmitTheBase(Loader):
    def record_data(self, entry):
        self.stream.seek(self.archive.payload_offset(entry))
        return self.stream.read(entry["size"])


@mutant("STREAM-OFFSET", READ)
class BaseIsRoundedToTheAlignment(Loader):
    def open_archive(self, stream):
        return self.container(Window(stream, stream.tell() // 64 * 64))


@mutant("STREAM-OFFSET", READ)
class SignatureIsSoughtFromTheStart(Loader):
    def open_archive(self, stream):
        stream.seek(0)
        return self.container(Window(stream, stream.read(MEMORY_CAP).find(b"PK\3\4")))


class ReadsDataFromTheDescriptor(Loader):
    def call_decompress(self, codec):
        self.is_fooled = codec == self.codec
        super().call_decompress(codec)

    def read_data(self, stream, memory):
        if getattr(self, "is_fooled", False):
            memory.fill(os.pread(stream.fileno(), memory.size, stream.tell()))
            stream.seek(memory.size, os.SEEK_CUR)
        else:
            super().read_data(stream, memory)


for codec in CODECS:
    row_mutant("STREAM-COMPRESSED", ReadsDataFromTheDescriptor, codec, READ, codec=codec)


@mutant("STREAM-COMPRESSED", READ)
class ArchiveIsOpenedByItsDescriptor(Loader):
    def open_archive(self, stream):
        return self.container(Window(self.file, stream.tell()))


@mutant("STREAM-COMPRESSED", READ)
class DecompressorIsRewound(Loader):
    def load_next(self):
        if self.stream is not self.file:
            self.stream.seek(0)
        return super().load_next()


@mutant("STREAM-COMPRESSED", READ)
class OneReadIsTakenForAll(Loader):
    def read_data(self, stream, memory):
        memory.fill(stream.read(min(memory.size, 1 << 16)))


class LeavesTheStream(Loader):
    def load_legacy(self, stream):
        start, value = stream.tell(), super().load_legacy(stream)
        stream.seek(self.position(stream, start))
        return value


for row, position in {
    "at-the-start": lambda stream, start: start,
    "at-the-end": lambda stream, start: stream.seek(0, os.SEEK_END),
    "after-a-buffer": lambda stream, start: stream.tell() + (start - stream.tell()) % 4096,
    "one-byte-on": lambda stream, start: stream.tell() + 1,
}.items():
    row_mutant("STREAM-SEVERAL", LeavesTheStream, row, READ, position=staticmethod(position))


@mutant("STREAM-SEVERAL", READ)
class StoragesAreKeptBetweenLoads(Loader):
    def root_storage(self, key, storage):
        kept = vars(self).setdefault("kept", {}).setdefault(key, storage.memory)
        return replace(super().root_storage(key, storage), memory=kept)


@mutant("STREAM-SEVERAL", READ)
class LastEmptyStorageIsNotRead(Loader):
    def listed_keys(self, keys):
        if keys and not self.listed_storage(keys[-1]).count:
            self.listed_storage(keys.pop()).memory.fill(b"")
        return keys


@mutant("STREAM-SEVERAL", READ)
class ListIsNotReadWithoutStorages(Loader):
    def result(self):
        self.value_end = self.source.tell() if self.resolve else getattr(self, "value_end", 0)
        return super().result()

    def check_all_listed(self):
        if not self.roots:
            self.source.seek(self.value_end)


@mutant("STREAM-SEVERAL", READ)
class LaterArchiveIsFoundFirst(Loader):
    def load(self, stream):
        stream.seek(max(0, self.peek(stream, MEMORY_CAP).find(b"PK\3\4")), os.SEEK_CUR)
        return super().load(stream)


@mutant("STREAM-END", READ)
class EndOfStreamIsEmptyDict(Loader):
    def load_next(self):
        return super().load_next() if self.peek(self.stream, 1) else {}


@mutant("STREAM-END", READ)
class EndOfStreamStartsOver(Loader):
    def load_next(self):
        if not self.peek(self.stream, 1):
            self.stream.seek(0)
        return super().load_next()


class ErrorOfDecompressorIsEndOfData(Loader):
    def read_data(self, stream, memory):
        try:
            super().read_data(stream, memory)
        except (EOFError, zlib.error):
            if not isinstance(stream, self.kind):
                raise
            memory.fill(b"")


# A small file is one block of bzip2, of which nothing comes out if it is cut off.
for codec, kind in {"gzip": gzip.GzipFile, "xz": lzma.LZMAFile}.items():
    row_mutant("STREAM-DAMAGED", ErrorOfDecompressorIsEndOfData, codec, READ, kind=kind)


# Writing


@mutant("STREAM-APPEND", WRITE)
class ArchiveStartsTheFile(Saver):
    def call_save(self, value, storages):
        self.file.seek(0)
        super().call_save(value, storages)


@mutant("STREAM-APPEND", WRITE)
class OffsetsAreThoseOfTheFile(Saver):
    def container(self, name):
        writer = MemoryWriter(name)
        writer.file.seek(self.stream.tell())
        return writer

    def call_save(self, value, storages):
        self.stream.write(self.archive(value, storages, b"archive")[self.stream.tell() :])


@mutant("STREAM-APPEND", WRITE)
class PaddingCountsFromTheFile(Saver):
    def container(self, name):
        writer = MemoryWriter(name)
        writer.unpadded = lambda record: MemoryWriter.unpadded(writer, record) + self.stream.tell()
        return writer


@mutant("STREAM-APPEND", WRITE)
class ArchiveIsAlignedFirst(Saver):
    def call_save(self, value, storages):
        self.stream.write(bytes(-self.stream.tell() % 64))
        super().call_save(value, storages)


@mutant("STREAM-APPEND", WRITE)
class StreamIsClosedAfterALegacySave(Saver):
    is_closed = False

    def call_write(self, hex):
        require(not self.is_closed, "closed")
        super().call_write(hex)

    def call_save_legacy(self, value, storages):
        self.call_write("")
        super().call_save_legacy(value, storages)
        self.is_closed = True


@mutant("STREAM-APPEND", WRITE)
class StoragesOfAnEarlierSaveAreKept(Saver):
    def begin(self, storages, *, is_legacy):
        saved = getattr(self, "saved", {})
        super().begin(storages, is_legacy=is_legacy)
        self.saved = saved


@mutant("STREAM-APPEND", WRITE)
class DataOvertakesTheBuffer(Saver):
    def write_legacy_data(self, data):
        (self.file.raw if self.stream is self.file else self.stream).write(data)


class WritesDataToTheDescriptor(Saver):
    def call_compress(self, codec):
        self.is_fooled = codec == self.codec
        super().call_compress(codec)

    def write_legacy_data(self, data):
        (self.file if getattr(self, "is_fooled", False) else self.stream).write(data)


for codec in CODECS:
    row_mutant("STREAM-THROUGH", WritesDataToTheDescriptor, codec, WRITE, codec=codec)


@mutant("STREAM-THROUGH", WRITE)
class ArchiveGoesToTheDescriptor(Saver):
    def call_save(self, value, storages):
        self.file.write(self.archive(value, storages, b"archive"))


# Lazy reading


class Wasteful(Loader):
    def waste(self, length):
        """Stands for reading so many bytes, of which it reads just enough to be seen."""
        self.file.seek(0)
        for _ in range(min(length, 20 << 20) >> 20):
            self.file.read(1 << 20)


@mutant("LAZY-OPEN", LAZY)
class StoragesAreReadOnOpening(Wasteful):
    def record_memory(self, entry):
        self.waste(entry["size"])
        return super().record_memory(entry)


@mutant("LAZY-OPEN", LAZY)
class StoragesOfAtMost8MiBAreReadOnOpening(Wasteful):
    wasted = 0

    def record_memory(self, entry):
        if entry["size"] <= 8 << 20 and self.wasted < 20 << 20:
            self.waste(entry["size"])
            self.wasted += entry["size"] >> 20 << 20
        return super().record_memory(entry)


@mutant("LAZY-OPEN", LAZY)
class LegacyDataIsSkippedByReading(Wasteful):
    def skip_data(self, stream, memory):
        start = stream.tell()
        self.waste(memory.size)
        stream.seek(start)
        super().skip_data(stream, memory)


@mutant("LAZY-OPEN", LAZY)
class DescribingFetches(Wasteful):
    def call_describe(self):
        self.waste(sum(tensor.storage.memory.size for tensor in self.value.values()))
        return super().call_describe()


@mutant("LAZY-TENSOR", LAZY)
class FirstFetchLoadsAll(Wasteful):
    def call_fetch(self, name):
        self.waste(sum(tensor.storage.memory.size for tensor in self.value.values()))
        return super().call_fetch(name)


@mutant("LAZY-TENSOR", LAZY)
class FetchReadsUpToItsStorage(Wasteful):
    def call_fetch(self, name):
        fetched = super().call_fetch(name)
        self.waste(self.file.tell())
        return fetched


@mutant("LAZY-VIEW", LAZY)
class ViewReadsItsWholeStorage(Wasteful):
    def gather(self, memory, starts, width):
        self.waste(memory.size)
        return super().gather(memory, starts, width)


@mutant("LAZY-VIEW", LAZY)
class ViewReadsFromTheStartOfItsStorage(Wasteful):
    def gather(self, memory, starts, width):
        self.waste(int(starts.min()))
        return super().gather(memory, starts, width)


@mutant("LAZY-VIEW", LAZY)
class ViewReadsItsWholeSpan(Wasteful):
    def gather(self, memory, starts, width):
        self.waste(int(starts.max() - starts.min()))
        return super().gather(memory, starts, width)


@mutant("LAZY-SAME", LAZY)
class FirstPartStandsInForTheStorage(Loader):
    def read_memory(self, memory, start, length):
        part = vars(memory).setdefault("part", super().read_memory(memory, start, length))
        return part[:length].ljust(length, b"\0")


@mutant("LAZY-SAME", LAZY)
class PartsAreCachedByTheirStart(Loader):
    def read_memory(self, memory, start, length):
        part = vars(memory).setdefault(str(start), super().read_memory(memory, start, length))
        return part[:length].ljust(length, b"\0")


@mutant("LAZY-SAME", LAZY)
class PartsOfAllStoragesShareACache(Loader):
    def read_memory(self, memory, start, length):
        return vars(self).setdefault(
            f"{start}+{length}", super().read_memory(memory, start, length)
        )


@mutant("LAZY-SAME", LAZY)
class EachFetchSwapsAgain(Loader):
    def in_order(self, rows, tensor):
        rows = super().in_order(rows, tensor)
        tensor.storage.memory.is_big_endian ^= getattr(self, "is_big_endian", False)
        return rows


@mutant("LAZY-SAME", LAZY)
class FlagIsAppliedInPlace(Loader):
    def flagged(self, rows, tensor):
        rows, tensor.flags = super().flagged(rows, tensor), frozenset()
        return rows


@mutant("LAZY-SAME", LAZY)
class TensorCanBeFetchedOnce(Loader):
    def call_fetch(self, name):
        fetched = super().call_fetch(name)
        del self.value[name]
        return fetched


@mutant("LAZY-SAME", LAZY)
class LegacyFetchesGoOnlyForward(Loader):
    reached = 0

    def call_fetch(self, name):
        fetched = super().call_fetch(name)
        require(not hasattr(self, "roots") or self.file.tell() >= self.reached, "passed already")
        self.reached = self.file.tell()
        return fetched


@mutant("LAZY-SAME", LAZY)
class DescribedShapeIsThatOfTheStorage(Loader):
    def call_describe(self):
        counts = [{"shape": [tensor.storage.count]} for tensor in self.value.values()]
        return [entry | count for entry, count in zip(super().call_describe(), counts, strict=True)]


@mutant("LAZY-COUNT", LAZY)
class OtherFilesAreCounted(Loader):
    def note_other(self, count):
        self.file.raw.count += count


@mutant("LAZY-COUNT", LAZY)
class OtherLoadResetsTheCounter(Loader):
    def note_other(self, count):
        self.file.raw.count = 0


@mutant("LAZY-COUNT", LAZY)
class CounterIsThePosition(Loader):
    def call_bytes_read(self):
        return self.file.tell()


@mutant("LAZY-COUNT", LAZY)
class ReadingTheCounterResetsIt(Loader):
    def call_bytes_read(self):
        count, self.file.raw.count = self.file.raw.count, 0
        return count


@mutant("LAZY-COUNT", LAZY)
class StoragesAreNotCounted(Loader):
    def call_fetch(self, name):
        count, fetched = self.file.raw.count, super().call_fetch(name)
        self.file.raw.count = count
        return fetched


@mutant("LAZY-COUNT", LAZY)
class OpeningIsNotCounted(Loader):
    def open_lazily(self):
        super().open_lazily()
        self.file.raw.count = 0


@mutant("LAZY-COUNT", LAZY)
class CachedBytesAreCountedAgain(Loader):
    def call_fetch(self, name):
        cache = vars(self).setdefault("cache", {})
        if name in cache:
            self.file.raw.count += len(cache[name]["hex"]) // 2
        else:
            cache[name] = super().call_fetch(name)
        return cache[name]


@mutant("LAZY-COUNT", LAZY)
class SkippedLegacyDataIsCounted(Loader):
    def skip_data(self, stream, memory):
        self.file.raw.count += memory.size
        super().skip_data(stream, memory)
