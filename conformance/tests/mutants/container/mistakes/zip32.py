"""Mistakes against spec/zip.md and spec/payloads.md."""

import itertools
import zlib
from dataclasses import replace

from mutants.container.base.layout import (
    DESCRIPTOR_32,
    DIRECTORY_ATTRIBUTE,
    END,
    END_PLACEHOLDERS,
    ENTRY,
    HAS_DESCRIPTOR,
    LOCAL,
    MAX_16,
    MAX_32,
    MAX_64,
    STORED,
    UTF8,
)
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.errors import MEMORY_CAP, CrashError, require
from mutants.registry import mutant


@mutant("ZIP-END")
class EndRecordMustBeLast(Reader):
    end_window = END.size


@mutant("ZIP-END")
class EndWindowIsOneShort(Reader):
    end_window = END.size + MAX_16 - 1


@mutant("ZIP-END")
class FirstEndSignatureWins(Reader):
    def search_end(self, tail):
        return tail.find(END.magic)


@mutant("ZIP-END")
class EndSignatureInLast21BytesWins(Reader):
    def search_end(self, tail):
        return tail.rfind(END.magic)


@mutant("ZIP-END")
class CommentMustReachEndOfFile(Reader):
    def search_end(self, tail):
        at = super().search_end(tail)
        return at if at + END.size + END.unpack(tail, at)["comment_length"] == len(tail) else -1


@mutant("ZIP-CENTRAL")
class SizesComeFromLocalHeader(Reader):
    def payload(self, entry):
        return self.read(self.payload_offset(entry), self.local_header(entry)["compressed"])


@mutant("ZIP-CENTRAL")
class NonzeroLocalSizeWins(Reader):
    def contents(self, entry):
        return super().contents(entry)[: self.local_header(entry)["size"] or None]


@mutant("ZIP-CENTRAL")
class MethodComesFromLocalHeader(Reader):
    def unchecked_contents(self, entry):
        return (
            self.payload(entry)
            if self.local_header(entry)["method"] == STORED
            else super().unchecked_contents(entry)
        )


@mutant("ZIP-CENTRAL")
class NameComesFromLocalHeader(Reader):
    def name_of(self, entry):
        length = self.local_header(entry)["name_length"]
        return self.read(entry["offset"] + LOCAL.size, length)[len(self.folder) :]


@mutant("ZIP-CENTRAL")
class PayloadEndsAtDescriptorSignature(Reader):
    def contents(self, entry):
        return super().contents(entry).partition(DESCRIPTOR_32.magic)[0]


@mutant("ZIP-OFFSET")
class DirectoryMustTouchEndRecords(Reader):
    def directory(self, totals):
        end = self.find_end()
        end = self.locator(end)["offset"] if self.locator(end) else end
        return self.read(end - totals["size"], totals["size"])


@mutant("ZIP-OFFSET")
class FileMustStartWithRecord(Reader):
    def check_preview(self):
        require(self.read(0, 4) == LOCAL.magic, "not an archive")


@mutant("ZIP-OFFSET")
class OffsetsMustAscend(Reader):
    def read_entries(self, totals):
        entries = super().read_entries(totals)
        require(all(a["offset"] < b["offset"] for a, b in itertools.pairwise(entries)), "overlap")
        return entries


@mutant("ZIP-PAYLOAD")
class ExtraLengthComesFromEntry(Reader):
    def local_header(self, entry):
        return super().local_header(entry) | {"extra_length": entry["extra_length"]}


@mutant("ZIP-PAYLOAD")
class NameLengthComesFromEntry(Reader):
    def local_header(self, entry):
        return super().local_header(entry) | {"name_length": entry["name_length"]}


@mutant("ZIP-IGNORED")
class EntryCommentIsNotSkipped(Reader):
    def entry_length(self, entry):
        return super().entry_length(entry) - entry["comment_length"]


@mutant("ZIP-IGNORED")
class DeflateLevelFlagsAreRefused(Reader):
    forbidden_flags = MAX_16 & ~(UTF8 | HAS_DESCRIPTOR)


@mutant("ZIP-IGNORED")
class VersionNeeded45IsRefused(Reader):
    def check_method(self, entry):
        require(entry["needed"] < 45, "too new")
        super().check_method(entry)


@mutant("ZIP-IGNORED")
class UnixAttributesMeanDirectory(Reader):
    def is_inside(self, entry):
        return not entry["external"] and super().is_inside(entry)


@mutant("ZIP-DEFLATE")
class ZlibWrapperIsExpected(Reader):
    def inflater(self):
        return zlib.decompressobj()


@mutant("ZIP-DEFLATE")
class EqualSizesMeanStored(Reader):
    def is_deflated(self, entry):
        return entry["size"] != entry["compressed"]


@mutant("ZIP-DEFLATE")
class GrownPayloadIsRefused(Reader):
    def inflate(self, payload, size):
        require(len(payload) <= size, "larger than its contents")
        return super().inflate(payload, size)


@mutant("ZIP-DEFLATE")
class VersionRecordIsNotInflated(Reader):
    def version_text(self):
        return self.payload(self.find(next(filter(self.exists, self.version_names), b"version")))


@mutant("ZIP-CRC-ZERO")
class ZeroCrcIsChecked(Reader):
    def check_crc(self, entry, data):
        require(entry["crc"] == zlib.crc32(data), "a wrong CRC")


@mutant("ZIP-CRC-ZERO")
class ZeroCrcIsCheckedIfDeflated(Reader):
    def check_crc(self, entry, data):
        require(entry["crc"] or not data or not self.is_deflated(entry), "a wrong CRC")
        super().check_crc(entry, data)


@mutant("ZIP-AMBIGUOUS")
class DirectoryAttributeMeansEmpty(Reader):
    def contents(self, entry):
        return b"" if entry["external"] & DIRECTORY_ATTRIBUTE else super().contents(entry)


@mutant("ZIP-LIKE-PYTORCH")
class CaseIsNotFolded(Reader):
    def key(self, name):
        return name


@mutant("ZIP-LIKE-PYTORCH")
class FirstDuplicateWins(Reader):
    def choose(self, name, candidates):
        return super().choose(name, list(dict(reversed(candidates)).items()))


@mutant("ZIP-LIKE-PYTORCH")
class LastDuplicateWins(Reader):
    def choose(self, name, candidates):
        return super().choose(name, list(dict(candidates).items()))


@mutant("ZIP-LIKE-PYTORCH")
class ClassicValuesWin(Reader):
    def merge_totals(self, classic, wide):
        return wide | {
            key: classic[key] for key, most in END_PLACEHOLDERS.items() if classic[key] != most
        }


@mutant("ZIP-LIKE-PYTORCH")
class VersionIsParsedAsFloat(Reader):
    def parse_version(self, text):
        return int(float(text))


@mutant("ZIP-LIKE-PYTORCH")
class VersionMayHoldUnderscores(Reader):
    def parse_version(self, text):
        return int(text)


@mutant("ZIP-ANY-INPUT")
class TinyFileUnderflowsSearch(Reader):
    def check_preview(self):
        if self.length < END.size:
            raise CrashError("a seek before the start")
        super().check_preview()


@mutant("ZIP-ANY-INPUT")
class CountIsAllocatedUnchecked(Reader):
    def directory(self, totals):
        if totals["count"] > MEMORY_CAP:
            raise CrashError("out of memory")
        return super().directory(totals)


@mutant("ZIP-ANY-INPUT")
class CutStreamLoopsForever(Reader):
    def finish_inflating(self, data, size, ended):
        if not ended and len(data) < size:
            raise CrashError("waits for more input")
        return super().finish_inflating(data, size, ended)


@mutant("ZIP-PREVIEW")
class PreviewIsNotChecked(Reader):
    def check_preview(self):
        pass


@mutant("ZIP-NOT-ARCHIVE")
class NoEntriesMeansEmptyArchive(Reader):
    def open_archive(self):
        self.folder, self.records, self.index, self.number = b"/", [], {}, 3
        if self.entries:
            super().open_archive()


@mutant("ZIP-BOUNDS")
class ShortPayloadIsReturned(Reader):
    def contents(self, entry):
        offset = self.payload_offset(entry)
        return (
            self.read(offset, min(entry["compressed"], self.length - offset))
            if offset + entry["compressed"] > self.length
            else super().contents(entry)
        )


@mutant("ZIP-BOUNDS")
class ShortDirectoryIsTaken(Reader):
    def directory(self, totals):
        return self.read(totals["offset"], min(totals["size"], self.length - totals["offset"]))


@mutant("ZIP-BOUNDS")
class LastEntryMayOverrun(Reader):
    def check_entry_fits(self, end, directory):
        pass


@mutant("ZIP-BOUNDS")
class CountIsCutToWhatFits(Reader):
    def read_entries(self, totals):
        found = self.directory(totals).count(ENTRY.magic)
        return super().read_entries(totals | {"count": min(totals["count"], found)})


@mutant("ZIP-BOUNDS")
class BoundsCheckWraps(Reader):
    def check_bounds(self, offset, size):
        if offset + size > MAX_64:
            raise CrashError("a read out of bounds")
        super().check_bounds(offset, size)


@mutant("ZIP-SIGNATURE")
class LocalSignatureIsNotChecked(Reader):
    def check_signature(self, header, layout):
        if layout is not LOCAL:
            super().check_signature(header, layout)


@mutant("ZIP-SIGNATURE")
class EntrySignatureIsNotChecked(Reader):
    def check_signature(self, header, layout):
        if layout is not ENTRY:
            super().check_signature(header, layout)


@mutant("ZIP-SIGNATURE")
class OnlyPkIsChecked(Reader):
    def check_signature(self, header, layout):
        require(header["magic"].startswith(b"PK"), "a wrong signature")


@mutant("ZIP-DISKS")
class CountsAreNotCompared(Reader):
    def check_disks(self, totals):
        super().check_disks(totals | {"count_here": totals["count"]})


@mutant("ZIP-DISKS")
class ThisDiskIsNotChecked(Reader):
    def check_disks(self, totals):
        super().check_disks(totals | {"disk": 0})


@mutant("ZIP-DISKS")
class EntryDiskIsNotChecked(Reader):
    def check_entry_disk(self, entry):
        pass


@mutant("ZIP-DISKS")
class EntryDiskMayBePlaceholder(Reader):
    def check_entry_disk(self, entry):
        require(entry["disk"] in (0, 1, MAX_16), "an entry on another disk")


@mutant("ZIP-DISKS")
class LocatorMayCountManyDisks(Reader):
    def check_locator(self, locator):
        require(locator["disks"] >= 1, "no disks")


@mutant("ZIP-STORED-SIZE")
class StoredSizesAreNotCompared(Reader):
    def check_stored_size(self, entry):
        pass


@mutant("ZIP-STORED-SIZE")
class StoredPayloadMayBeLonger(Reader):
    def check_stored_size(self, entry):
        require(entry["method"] != STORED or entry["size"] <= entry["compressed"], "two sizes")


@mutant("ZIP-METHOD")
class UnknownMethodIsStored(Reader):
    def check_method(self, entry):
        pass


@mutant("ZIP-METHOD")
class MethodIsOneByte(Reader):
    def widen(self, entry):
        return super().widen(entry | {"method": entry["method"] & 0xFF})


@mutant("ZIP-ENCRYPTED")
class EncryptionIsNotChecked(Reader):
    forbidden_flags = 0x2060


@mutant("ZIP-ENCRYPTED")
class PatchIsNotChecked(Reader):
    forbidden_flags = 0x2041


@mutant("ZIP-INFLATE")
class LongStreamIsCut(Reader):
    def finish_inflating(self, data, size, ended):
        return data[:size] if len(data) > size else super().finish_inflating(data, size, ended)


@mutant("ZIP-INFLATE")
class ShortStreamIsTaken(Reader):
    def finish_inflating(self, data, size, ended):
        return super().finish_inflating(data, min(size, len(data)), ended)


@mutant("ZIP-INFLATE")
class StreamNeedNotEnd(Reader):
    def finish_inflating(self, data, size, ended):
        return super().finish_inflating(data, size, True)


@mutant("ZIP-CRC-CHECK")
class CrcIsNotChecked(Reader):
    def check_crc(self, entry, data):
        pass


@mutant("ZIP-CRC-CHECK")
class DeflatedCrcIsNotChecked(Reader):
    def check_crc(self, entry, data):
        if not self.is_deflated(entry):
            super().check_crc(entry, data)


@mutant("ZIP-CRC-CHECK")
class EmptyRecordsCrcIsNotChecked(Reader):
    def check_crc(self, entry, data):
        if data:
            super().check_crc(entry, data)


@mutant("ZIP-CRC-CHECK")
class ChunksAreNotChecked(Reader):
    def chunks(self, name, chunk_size):
        return self.split(self.unchecked_contents(self.find(name)), chunk_size)


@mutant("ZIP-WELL-FORMED")
class DirectoryIsAligned(Writer):
    def write_directory(self):
        self.file.write(bytes(-self.file.tell() % 64))
        return super().write_directory()


@mutant("ZIP-WELL-FORMED")
class ByteFollowsEndRecord(Writer):
    def write_end(self, totals):
        super().write_end(totals)
        self.file.write(b"\0")


@mutant("ZIP-WELL-FORMED")
class DirectorySizeCountsCharacters(Writer):
    def write_directory(self):
        totals = super().write_directory()
        lost = sum(len(record.name) - len(record.name.decode()) for record in self.records)
        return totals | {"size": totals["size"] - lost}


@mutant("ZIP-LOCAL")
class LocalMethodIsAlwaysStored(Writer):
    def local_fields(self, record, extra):
        return super().local_fields(record, extra) | {"method": STORED}


@mutant("ZIP-LOCAL")
class LocalHeaderLacksUtf8Flag(Writer):
    def local_fields(self, record, extra):
        return super().local_fields(record, extra) | {"flags": self.flags(record) & ~UTF8}


@mutant("ZIP-LOCAL")
class LocalCompressedSizeIsSize(Writer):
    def local_fields(self, record, extra):
        return super().local_fields(record, extra) | {"compressed": min(record.size, MAX_32)}


@mutant("ZIP-DESCRIPTOR")
class DescriptorHasNoSignature(Writer):
    def descriptor(self, record):
        return super().descriptor(record)[4:]


@mutant("ZIP-DESCRIPTOR")
class DescriptorSizesAreSwapped(Writer):
    def descriptor_fields(self, record):
        return super().descriptor_fields(record) | {
            "size": record.compressed,
            "compressed": record.size,
        }


@mutant("ZIP-DESCRIPTOR")
class DescriptorHasNoCrc(Writer):
    def descriptor_fields(self, record):
        return super().descriptor_fields(record) | {"crc": 0}


@mutant("ZIP-DESCRIPTOR")
class EmptyRecordIsFlaggedWithoutDescriptor(Writer):
    def flags(self, record):
        return UTF8 | HAS_DESCRIPTOR


@mutant("ZIP-DESCRIPTOR-USE")
class NoDescriptors(Writer):
    def uses_descriptor(self, record):
        return False


@mutant("ZIP-DESCRIPTOR-USE")
class EmptyRecordHasDescriptor(Writer):
    def uses_descriptor(self, record):
        return True


@mutant("ZIP-CRC")
class CrcIsNeverComputed(Writer):
    def crc(self, record):
        return 0


@mutant("ZIP-CRC")
class CrcCoversPayload(Writer):
    def crc(self, record):
        return super().crc(replace(record, data=record.payload))


@mutant("ZIP-CRC")
class CrcCoversFirst64KiB(Writer):
    def crc(self, record):
        return super().crc(replace(record, data=record.data and record.data[:0x10000]))


@mutant("ZIP-FLAGS")
class DisksCountFromOne(Writer):
    def entry_fields(self, record):
        return super().entry_fields(record) | {"disk": 1}


@mutant("ZIP-FLAGS")
class NestedNameIsDirectory(Writer):
    def entry_fields(self, record):
        return super().entry_fields(record) | {
            "external": DIRECTORY_ATTRIBUTE if b"/" in record.name else 0
        }


@mutant("ZIP-FLAGS")
class EncryptionFlagIsSet(Writer):
    def flags(self, record):
        return super().flags(record) | 1


@mutant("ZIP-NO-TIME")
class DateIs1980(Writer):
    def shared_fields(self, record):
        return super().shared_fields(record) | {"date": 0x21}


@mutant("ZIP-NO-TIME")
class OnlyLocalHeaderHasTime(Writer):
    def local_fields(self, record, extra):
        return super().local_fields(record, extra) | {"time": 0x6000}
