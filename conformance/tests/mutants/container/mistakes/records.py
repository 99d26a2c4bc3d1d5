"""Mistakes against spec/records.md and spec/writing-records.md."""

import os
import zlib

from mutants.container.base.layout import DEFLATED, ID_NAME, LOCAL, STORED
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.errors import CrashError, RefusalError, require
from mutants.registry import mutant


@mutant("READ-LIST")
class ListIsSorted(Reader):
    def list(self):
        return sorted(super().list())


@mutant("READ-LIST")
class ListIsInFileOrder(Reader):
    def list(self):
        return sorted(super().list(), key=lambda name: self.header_offset(name.encode()))


@mutant("READ-LIST")
class ListKeepsFolder(Reader):
    def list(self):
        return [self.decode(self.folder) + name for name in super().list()]


@mutant("READ-LIST")
class ListOmitsId(Reader):
    def list(self):
        return [name for name in super().list() if name.encode() != ID_NAME]


@mutant("READ-LIST")
class ListOmitsEmptyRecords(Reader):
    def list(self):
        return [name for name in super().list() if self.size(name.encode())]


@mutant("READ-HAS")
class HasMatchesDirectory(Reader):
    def has(self, name):
        return super().has(name) or any(other.startswith(name + b"/") for other in self.index)


@mutant("READ-HAS")
class HasMatchesLastComponent(Reader):
    def has(self, name):
        return super().has(name) or any(other.endswith(b"/" + name) for other in self.index)


@mutant("READ-HAS")
class HasMatchesFullName(Reader):
    def has(self, name):
        return super().has(name) or super().has(name.removeprefix(self.folder))


@mutant("READ-HAS")
class HasDeniesEmptyRecord(Reader):
    def has(self, name):
        return super().has(name) and self.size(name) > 0


@mutant("READ-GET")
class GetTranslatesLineEnds(Reader):
    def get(self, name):
        return super().get(name).replace(b"\r\n", b"\n")


@mutant("READ-GET")
class GetDropsTrailingZeros(Reader):
    def get(self, name):
        return super().get(name).rstrip(b"\0")


@mutant("READ-GET")
class GetReadsOnly64KiB(Reader):
    def get(self, name):
        return super().get(name)[:0x10000]


@mutant("READ-MISSING")
class MissingRecordIsEmpty(Reader):
    def get(self, name):
        return super().get(name) if self.exists(name) else b""


@mutant("READ-MISSING")
class MissingSizeIsZero(Reader):
    def size(self, name):
        return super().size(name) if self.exists(name) else 0


@mutant("READ-REPEAT")
class RecordCanBeReadOnce(Reader):
    def get(self, name):
        data = super().get(name)
        self.index.pop(self.key(name), None)
        return data


@mutant("READ-REPEAT")
class FailedProbeSticks(Reader):
    def find(self, name):
        if not self.exists(name):
            self.index = {}
        return super().find(name)


@mutant("READ-REPEAT")
class InflaterIsReused(Reader):
    def inflater(self):
        return vars(self).setdefault("cached", super().inflater())


@mutant("READ-SIZE")
class SizeIsCompressedSize(Reader):
    def size(self, name):
        return self.find(name)["compressed"]


@mutant("READ-OFFSET")
class OffsetIsHeaderOffset(Reader):
    def offset(self, name):
        return self.header_offset(name)


@mutant("READ-OFFSET")
class EmptyRecordHasOffsetZero(Reader):
    def offset(self, name):
        return super().offset(name) if self.size(name) else 0


@mutant("READ-HEADER-OFFSET")
class HeaderOffsetIgnoresPadding(Reader):
    def header_offset(self, name):
        return self.offset(name) - LOCAL.size - len(self.folder + name)


@mutant("READ-RANGE")
class RangeLengthIsTakenAsEnd(Reader):
    def part(self, entry, start, length):
        return super().part(entry, start, max(0, length - start))


@mutant("READ-RANGE")
class RangeOfDeflatedRecordIsRaw(Reader):
    def part(self, entry, start, length):
        return self.read(self.payload_offset(entry) + start, length)


@mutant("READ-RANGE")
class EmptyRangeMeansRest(Reader):
    def part(self, entry, start, length):
        return super().part(entry, start, length or entry["size"] - start)


@mutant("READ-BUFFER")
class BufferGetsRawPayload(Reader):
    def get_into(self, name, size):
        return super().get_into(name, size) and self.payload(self.find(name))


@mutant("READ-BUFFER")
class EmptyBufferIsRefused(Reader):
    def get_into(self, name, size):
        require(size, "no buffer")
        return super().get_into(name, size)


@mutant("READ-BUFFER-SIZE")
class LargerBufferIsTaken(Reader):
    def check_buffer(self, entry, size):
        require(size >= entry["size"], "a small buffer")


@mutant("READ-BUFFER-SIZE")
class SmallerBufferGetsPart(Reader):
    def filled(self, name, size):
        return super().filled(name, max(size, self.size(name)))[:size]


@mutant("READ-CHUNKS")
class ShortLastChunkIsLost(Reader):
    def split(self, data, chunk_size):
        return [chunk for chunk in super().split(data, chunk_size) if len(chunk) == chunk_size]


@mutant("READ-CHUNKS")
class EmptyChunkFollowsWholeOnes(Reader):
    def split(self, data, chunk_size):
        return super().split(data, chunk_size) + (
            [b""] if data and len(data) % chunk_size == 0 else []
        )


@mutant("READ-CHUNKS")
class EmptyRecordHasOneChunk(Reader):
    def split(self, data, chunk_size):
        return super().split(data, chunk_size) or [b""]


@mutant("READ-CHUNKS")
class ChunkSizeZeroCopiesNothing(Reader):
    def in_chunks(self, data, chunk_size):
        return data if chunk_size else b""


@mutant("READ-PARALLEL")
class SharesAreRoundedDown(Reader):
    def in_parallel(self, data, readers):
        return data[: len(data) // readers * readers].ljust(len(data), b"\0")


@mutant("READ-PARALLEL")
class IdleHandleUnderflows(Reader):
    def in_parallel(self, data, readers):
        if data and (readers - 1) * -(-len(data) // readers) > len(data):
            raise CrashError("a negative length")
        return data


@mutant("READ-PARALLEL")
class DeflatedRecordIsSplit(Reader):
    def get_parallel(self, name, readers):
        return super().get_parallel(name, readers) and self.read(self.offset(name), self.size(name))


@mutant("WRITE-CONTENT")
class IdNameMatchesInAnyCase(Writer):
    def is_dropped(self, record):
        return record.name.lower() == ID_NAME


@mutant("WRITE-CONTENT")
class IdNameMatchesAsPrefix(Writer):
    def is_dropped(self, record):
        return record.name.startswith(ID_NAME)


@mutant("WRITE-CONTENT")
class EmptyRecordsAreDropped(Writer):
    def is_dropped(self, record):
        return not record.size or super().is_dropped(record)


@mutant("WRITE-CONTENT")
class FormatVersionIsInvented(Writer):
    def add_closing_records(self):
        self.add_closing(b".format_version", b"1")
        super().add_closing_records()


@mutant("WRITE-CONTENT")
class PayloadIsCutAt64KiB(Writer):
    def put(self, name, data):
        super().put(name, data[:0x10000])


@mutant("WRITE-ORDER")
class DirectoryIsSorted(Writer):
    def listed(self):
        return [*sorted(self.records[:-3], key=lambda record: record.name), *self.records[-3:]]


@mutant("WRITE-STORED")
class LargeRecordsAreDeflated(Writer):
    def method(self, record):
        return DEFLATED if record.data and record.size > 1000 else super().method(record)


@mutant("WRITE-STORED")
class DeflatingSticks(Writer):
    def method(self, record):
        return (
            DEFLATED
            if record.data and self.records and self.records[-1].method
            else super().method(record)
        )


@mutant("WRITE-DEFLATED")
class NothingIsDeflated(Writer):
    def method(self, record):
        return STORED


@mutant("WRITE-DEFLATED")
class StreamHasZlibWrapper(Writer):
    def deflate(self, data):
        return zlib.compress(data)


@mutant("WRITE-DEFLATED")
class StreamHasNoLastBlock(Writer):
    def deflate(self, data):
        deflater = zlib.compressobj(wbits=-15)
        return deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH)


@mutant("WRITE-DEFLATED")
class StreamKeepsZlibChecksum(Writer):
    def deflate(self, data):
        return zlib.compress(data)[2:]


@mutant("WRITE-RESERVE")
class ReservedPayloadIsNotSkipped(Writer):
    def write_payload(self, record):
        self.file.write(record.payload or b"")


@mutant("WRITE-RESERVE")
class ReservedRecordIsEmpty(Writer):
    def reserve(self, name, size):
        super().reserve(name, 0)


@mutant("WRITE-NO-CRC")
class CrcsCannotBeTurnedOff(Writer):
    def skip_crc(self):
        pass


@mutant("WRITE-NO-CRC")
class ClosingRecordsKeepCrcs(Writer):
    def crc(self, record):
        return zlib.crc32(record.data) if self.closing else super().crc(record)


@mutant("WRITE-BYTEORDER")
class NoByteorder(Writer):
    def add_byteorder(self):
        pass


@mutant("WRITE-BYTEORDER")
class ByteorderHasLineFeed(Writer):
    def byteorder(self):
        return super().byteorder() + b"\n"


@mutant("WRITE-BYTEORDER")
class ByteorderIsAddedTwice(Writer):
    def add_byteorder(self):
        self.add_closing(b"byteorder", self.byteorder())


@mutant("WRITE-CLOSING-ORDER")
class ByteorderPrecedesVersion(Writer):
    def add_closing_records(self):
        self.add_byteorder()
        super().add_closing_records()


class Untidy(Writer):
    """Leaves something behind when it refuses a name."""

    def check_name(self, record):
        try:
            super().check_name(record)
        except RefusalError:
            self.leave_behind(record)
            raise


@mutant("WRITE-REFUSAL")
class RefusalLeavesHeader(Untidy):
    def leave_behind(self, record):
        self.file.write(LOCAL.pack({}))


@mutant("WRITE-REFUSAL")
class RefusalLeavesCrcInId(Untidy):
    def leave_behind(self, record):
        self.folded.append(self.crc(record))


@mutant("WRITE-REFUSAL")
class RefusalLeavesNameTaken(Untidy):
    def leave_behind(self, record):
        self.names.add(record.name)


@mutant("WRITE-REFUSAL")
class RefusalFreesName(Untidy):
    def leave_behind(self, record):
        self.names.discard(record.name)


@mutant("WRITE-REFUSAL")
class RefusalClosesWriter(Untidy):
    def leave_behind(self, record):
        self.closed = True


@mutant("WRITE-CLOSED")
class LateRecordIsDropped(Writer):
    def add(self, record):
        if not self.closed:
            super().add(record)


@mutant("WRITE-CLOSED")
class SecondCloseWritesAgain(Writer):
    def close(self):
        self.closed = False
        super().close()


@mutant("WRITE-REPLACE")
class OldFileIsNotTruncated(Writer):
    def open(self, path):
        return os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT), "wb")


@mutant("WRITE-REPLACE")
class OldFileIsAppendedTo(Writer):
    def open(self, path):
        return open(path, "ab")


@mutant("WRITE-IDENTICAL")
class VersionNeededIs20(Writer):
    def shared_fields(self, record):
        return super().shared_fields(record) | {"needed": 20}


@mutant("WRITE-IDENTICAL")
class DirectoryHasNoAttribute(Writer):
    def entry_fields(self, record):
        return super().entry_fields(record) | {"external": 0}


@mutant("WRITE-IDENTICAL")
class LocalZip64FieldHasCompressedSize(Writer):
    def local_moved(self, record):
        return self.moved(record)


@mutant("WRITE-IDENTICAL")
class NameHalfOmitsEmptyRecords(Writer):
    def hashed_names(self):
        return [record.name for record in self.records if record.size]


@mutant("WRITE-IDENTICAL")
class NameHalfIsInSortedOrder(Writer):
    def hashed_names(self):
        return sorted(super().hashed_names())


@mutant("WRITE-IDENTICAL")
class NamesHaveNoQuirk(Writer):
    def quirky_pieces(self, record):
        return super().quirky_pieces(record)[1:]


@mutant("WRITE-IDENTICAL")
class PayloadsHaveNoQuirk(Writer):
    def quirky_pieces(self, record):
        return super().quirky_pieces(record)[:1]
