"""Mistakes against spec/zip64.md."""

import struct

from mutants.container.base.layout import (
    END,
    END_PLACEHOLDERS,
    LOCATOR,
    MAX_16,
    MAX_32,
    ZIP64_END,
    ZIP64_ID,
    extra_fields,
)
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.errors import RefusalError, require
from mutants.registry import mutant


@mutant("ZIP64-END")
class Zip64EndIsIgnored(Reader):
    def locator(self, end_offset):
        return None


@mutant("ZIP64-END")
class Zip64EndIsAssumedToHave56Bytes(Reader):
    def zip64_end_offset(self, locator, end_offset):
        return end_offset - LOCATOR.size - ZIP64_END.size


@mutant("ZIP64-END")
class LongerZip64EndIsRefused(Reader):
    def check_zip64_end(self, wide):
        require(wide["length"] == 44, "a wrong length")


@mutant("ZIP64-END")
class OnlyCountPlaceholderIsNoticed(Reader):
    def merge_totals(self, classic, wide):
        return wide if classic["count"] == MAX_16 else classic


@mutant("ZIP64-END")
class OnlyOffsetPlaceholderIsNoticed(Reader):
    def merge_totals(self, classic, wide):
        return wide if classic["offset"] == MAX_32 else classic


@mutant("ZIP64-END")
class DisksComeFromClassicEnd(Reader):
    def merge_totals(self, classic, wide):
        return wide | {"disk": classic["disk"], "directory_disk": classic["directory_disk"]}


@mutant("ZIP64-END")
class LocatorIsSoughtFromEndOfFile(Reader):
    def locator(self, end_offset):
        return super().locator(self.length - END.size)


@mutant("ZIP64-OPTIONAL")
class Zip64EndIsRequired(Reader):
    def classic_totals(self, classic):
        raise RefusalError("no locator")


@mutant("ZIP64-OPTIONAL")
class Count65535NeedsLocator(Reader):
    def classic_totals(self, classic):
        require(classic["count"] != MAX_16, "no locator")
        return classic


@mutant("ZIP64-OPTIONAL")
class LocatorIsSearchedFor(Reader):
    def locator(self, end_offset):
        start = max(0, end_offset - MAX_16)
        at = self.read(start, end_offset - start).rfind(LOCATOR.magic)
        return super().locator(start + at + LOCATOR.size) if at >= 0 else None


@mutant("ZIP64-FIELD")
class Zip64FieldIsIgnored(Reader):
    def moved(self, entry):
        return []


@mutant("ZIP64-FIELD")
class SizesAreInHeaderOrder(Reader):
    zip64_order = ("compressed", "size", "offset")


@mutant("ZIP64-FIELD")
class OffsetComesFirst(Reader):
    zip64_order = ("offset", "size", "compressed")


@mutant("ZIP64-FIELD")
class OffsetIsNeverMoved(Reader):
    zip64_order = ("size", "compressed")


@mutant("ZIP64-FIELD")
class FieldAlwaysHoldsAllThree(Reader):
    def moved(self, entry):
        return super().moved(entry) and self.zip64_order


@mutant("ZIP64-FIELD")
class SizesMoveTogether(Reader):
    def moved(self, entry):
        moved = super().moved(entry)
        return (
            moved
            if moved in ([], ["offset"])
            else list(dict.fromkeys(["size", "compressed", *moved]))
        )


@mutant("ZIP64-FIELD")
class CompressedSizeNeverMovesAlone(Reader):
    def moved(self, entry):
        return [] if super().moved(entry) == ["compressed"] else super().moved(entry)


@mutant("ZIP64-FIELD")
class Zip64FieldMustComeFirst(Reader):
    def zip64_body(self, extra):
        return super().zip64_body(extra) if extra.startswith(b"\1\0") else None


@mutant("ZIP64-FIELD")
class Zip64FieldMustComeLast(Reader):
    def zip64_body(self, extra):
        return (
            super().zip64_body(extra) if extra.endswith(super().zip64_body(extra) or b"") else None
        )


@mutant("ZIP64-FIELD")
class Zip64IdIsSearchedFor(Reader):
    def zip64_body(self, extra):
        return super().zip64_body(extra[extra.find(b"\1\0") :])


@mutant("ZIP64-FIELD")
class SurplusValuesAreRefused(Reader):
    def zip64_values(self, body, count):
        return struct.unpack(f"<{count}Q", body)


@mutant("ZIP64-FIELD")
class ValuesAreTakenFromEndOfField(Reader):
    def zip64_values(self, body, count):
        return super().zip64_values(body[-8 * count :], count)


@mutant("ZIP64-FIELD")
class FieldIsUsedOnlyInLargeFile(Reader):
    def moved(self, entry):
        return super().moved(entry) if self.length > MAX_32 else []


@mutant("ZIP64-FIELD")
class FieldNeedsVersion45(Reader):
    def moved(self, entry):
        return super().moved(entry) if entry["needed"] >= 45 else []


@mutant("ZIP64-FIELD")
class TrueAllOnesIsRefused(Reader):
    def zip64_values(self, body, count):
        values = super().zip64_values(body, count)
        require(MAX_32 not in values, "still a placeholder")
        return values


@mutant("ZIP64-WIDE")
class SeekHas32Bits(Reader):
    def read(self, offset, size):
        return super().read(offset & MAX_32, size)


@mutant("ZIP64-WIDE")
class HeaderOffsetIsSigned32(Reader):
    def local_header(self, entry):
        require(not 2**31 <= entry["offset"] < MAX_32, "a negative offset")
        return super().local_header(entry)


@mutant("ZIP64-WIDE")
class FieldValuesHave32Bits(Reader):
    def zip64_values(self, body, count):
        return [value & MAX_32 for value in super().zip64_values(body, count)]


@mutant("ZIP64-WIDE")
class PayloadOffsetCarryIsLost(Reader):
    def payload_offset(self, entry):
        return (
            super().payload_offset(entry) & MAX_32
            if entry["offset"] < MAX_32
            else super().payload_offset(entry)
        )


@mutant("ZIP64-WIDE")
class DirectoryOffsetHas32Bits(Reader):
    def directory(self, totals):
        return self.read(totals["offset"] & MAX_32, totals["size"])


@mutant("ZIP64-WIDE")
class LocatorOffsetHas32Bits(Reader):
    def zip64_end_offset(self, locator, end_offset):
        return locator["offset"] & MAX_32


@mutant("ZIP64-WIDE")
class ReportedSizeHas32Bits(Reader):
    def size(self, name):
        return super().size(name) & MAX_32


@mutant("ZIP64-WIDE")
class ReportedOffsetHas32Bits(Reader):
    def offset(self, name):
        return super().offset(name) & MAX_32


@mutant("ZIP64-WIDE")
class RangeStartHas32Bits(Reader):
    def part(self, entry, start, length):
        return super().part(entry, start & MAX_32, length)


@mutant("ZIP64-WIDE")
class BufferSizeIsComparedIn32Bits(Reader):
    def filled(self, name, size):
        return (
            self.part(self.find(name), 0, size)
            if size == self.size(name) - 2**32
            else super().filled(name, size)
        )


@mutant("ZIP64-COUNT")
class CountComesFromClassicEnd(Reader):
    def merge_totals(self, classic, wide):
        return wide | {"count": classic["count"], "count_here": classic["count_here"]}


@mutant("ZIP64-DAMAGED")
class Zip64EndLength43IsTaken(Reader):
    def check_zip64_end(self, wide):
        require(wide["length"] >= 43, "a short ZIP64 end record")


@mutant("ZIP64-DAMAGED")
class StrayLocatorIsIgnored(Reader):
    def locator(self, end_offset):
        locator = super().locator(end_offset)
        return locator if locator and locator["offset"] + ZIP64_END.size <= self.length else None


@mutant("ZIP64-DAMAGED")
class ShortFieldIsFilledWithZeros(Reader):
    def zip64_values(self, body, count):
        return super().zip64_values(body.ljust(8 * count, b"\0"), count)


@mutant("ZIP64-DAMAGED")
class FieldLengthIsIgnored(Reader):
    def zip64_body(self, extra):
        return (
            extra[4:]
            if super().zip64_body(extra) is not None and extra.startswith(b"\1\0")
            else super().zip64_body(extra)
        )


@mutant("ZIP64-DAMAGED")
class OverrunningFieldIsTaken(Reader):
    def zip64_body(self, extra):
        return next(
            (body for field_id, _, body in extra_fields(extra) if field_id == ZIP64_ID), None
        )


@mutant("ZIP64-DUE")
class SizeMovesOneLate(Writer):
    def size_is_wide(self, record):
        return record.size > MAX_32


@mutant("ZIP64-DUE")
class SizeMovesOneEarly(Writer):
    def size_is_wide(self, record):
        return record.size >= MAX_32 - 1


@mutant("ZIP64-DUE")
class OffsetMovesOneLate(Writer):
    def offset_is_wide(self, record):
        return record.offset > MAX_32


@mutant("ZIP64-DUE")
class OffsetMovesOneEarly(Writer):
    def offset_is_wide(self, record):
        return record.offset >= MAX_32 - 1


@mutant("ZIP64-DUE")
class OffsetMovesAt2GiB(Writer):
    def offset_is_wide(self, record):
        return record.offset >= 2**31


@mutant("ZIP64-DUE")
class EndOfPayloadDecides(Writer):
    def offset_is_wide(self, record):
        return record.offset + record.size >= MAX_32 and (
            not self.size_is_wide(record) or super().offset_is_wide(record)
        )


@mutant("ZIP64-DUE")
class EmptyRecordsOffsetNeverMoves(Writer):
    def offset_is_wide(self, record):
        return record.size > 0 and super().offset_is_wide(record)


@mutant("ZIP64-DUE")
class OffsetDoesNotMoveBesideSizes(Writer):
    def offset_is_wide(self, record):
        return not self.size_is_wide(record) and super().offset_is_wide(record)


@mutant("ZIP64-DUE")
class EveryRecordHasZip64Field(Writer):
    def size_is_wide(self, record):
        return True


@mutant("ZIP64-DUE")
class EntryHasNoPlaceholders(Writer):
    def placeholders(self, record):
        return {}


@mutant("ZIP64-DUE")
class OffsetIsWrittenFirst(Writer):
    def central_extra(self, record):
        return self.zip64_field(dict(reversed(self.moved(record).items())))


@mutant("ZIP64-DUE")
class EntryGetsLocalField(Writer):
    def central_extra(self, record):
        return self.local_zip64(record)


@mutant("ZIP64-DUE")
class FieldValuesAreCutTo32Bits(Writer):
    def zip64_field(self, moved):
        return super().zip64_field({key: value & MAX_32 for key, value in moved.items()})


@mutant("ZIP64-SHAPE")
class NoLocalZip64Field(Writer):
    def local_moved(self, record):
        return {}


@mutant("ZIP64-SHAPE")
class LocalFieldHasNoOffset(Writer):
    def local_moved(self, record):
        return {key: value for key, value in super().local_moved(record).items() if key != "offset"}


@mutant("ZIP64-SHAPE")
class LocalFieldHasWrongOffset(Writer):
    def local_moved(self, record):
        return {
            key: 0 if key == "offset" else value
            for key, value in super().local_moved(record).items()
        }


@mutant("ZIP64-SHAPE")
class LocalFieldHasNoSize(Writer):
    def local_moved(self, record):
        return {
            key: 0 if key == "size" else value for key, value in super().local_moved(record).items()
        }


@mutant("ZIP64-SHAPE")
class LocalFieldAlwaysHasSizes(Writer):
    def local_moved(self, record):
        return super().local_moved(record) and {
            "size": record.size,
            "compressed": 0,
        } | super().local_moved(record)


@mutant("ZIP64-DESCRIPTOR")
class DescriptorIsAlwaysWide(Writer):
    def has_wide_descriptor(self, record):
        return True


@mutant("ZIP64-DESCRIPTOR")
class OnlySizeWidensDescriptor(Writer):
    def has_wide_descriptor(self, record):
        return self.size_is_wide(record)


@mutant("ZIP64-DESCRIPTOR")
class DescriptorWidensOneLateBySize(Writer):
    def has_wide_descriptor(self, record):
        return record.size > MAX_32 or self.offset_is_wide(record)


@mutant("ZIP64-DESCRIPTOR")
class DescriptorWidensByItsOwnOffset(Writer):
    def has_wide_descriptor(self, record):
        return self.file.tell() >= MAX_32


@mutant("ZIP64-DESCRIPTOR")
class WideDescriptorHasPlaceholders(Writer):
    def descriptor_fields(self, record):
        return self.narrow_sums(record)


@mutant("ZIP64-END-NEEDED")
class NoZip64EndFor65535Entries(Writer):
    """As one that writes it only where needed, and tests with `>`."""

    def uses_zip64_end(self, totals):
        return totals["count"] != MAX_16


@mutant("ZIP64-END-NEEDED")
class NoZip64EndForDirectoryAtAllOnes(Writer):
    def uses_zip64_end(self, totals):
        return totals["offset"] != MAX_32


@mutant("ZIP64-END-NEEDED")
class Zip64EndHasClassicOffset(Writer):
    def zip64_end_fields(self, totals):
        return super().zip64_end_fields(totals) | {"offset": min(totals["offset"], MAX_32)}


@mutant("ZIP64-END-NEEDED")
class Zip64EndHasClassicCount(Writer):
    def zip64_end_fields(self, totals):
        return super().zip64_end_fields(totals) | {"count_here": min(totals["count"], MAX_16)}


@mutant("ZIP64-END-ALWAYS")
class Zip64EndOnlyWhereNeeded(Writer):
    def uses_zip64_end(self, totals):
        return any(totals[key] >= most for key, most in END_PLACEHOLDERS.items())


@mutant("ZIP64-LOCATOR")
class LocatorCountsNoDisks(Writer):
    def locator_fields(self, offset):
        return super().locator_fields(offset) | {"disks": 0}


@mutant("ZIP64-LOCATOR")
class LocatorPointsToItself(Writer):
    def locator_fields(self, offset):
        return super().locator_fields(offset + ZIP64_END.size)


@mutant("ZIP64-LOCATOR")
class LocatorOffsetIsCutTo32Bits(Writer):
    def locator_fields(self, offset):
        return super().locator_fields(offset & MAX_32)


@mutant("ZIP64-LOCATOR")
class Zip64EndStatesWholeLength(Writer):
    def zip64_end_fields(self, totals):
        return super().zip64_end_fields(totals) | {"length": ZIP64_END.size}


@mutant("ZIP64-SATURATE")
class ClassicCountWraps(Writer):
    def end_fields(self, totals):
        return super().end_fields(totals) | dict.fromkeys(
            ("count", "count_here"), totals["count"] & MAX_16
        )


@mutant("ZIP64-SATURATE")
class ClassicOffsetWraps(Writer):
    def end_fields(self, totals):
        return super().end_fields(totals) | {"offset": totals["offset"] & MAX_32}


@mutant("ZIP64-CLASSIC-REAL")
class ClassicValuesAreAlwaysPlaceholders(Writer):
    def end_fields(self, totals):
        return END_PLACEHOLDERS


@mutant("ZIP64-CLASSIC-REAL")
class FarDirectoryMakesAllPlaceholders(Writer):
    def end_fields(self, totals):
        return END_PLACEHOLDERS if totals["offset"] >= MAX_32 else super().end_fields(totals)


@mutant("ZIP64-CLASSIC-REAL")
class ClassicOffsetIsPlaceholderFrom2GiB(Writer):
    def end_fields(self, totals):
        return super().end_fields(totals) | (
            {"offset": MAX_32} if totals["offset"] >= 2**31 else {}
        )
