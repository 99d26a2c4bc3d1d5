"""Mistakes against spec/padding.md."""

import struct
from dataclasses import replace

from mutants.container.base.layout import (
    MAX_16,
    MAX_32,
    MAX_64,
    PADDING_ID,
    extra_field,
    extra_fields,
    signed,
)
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.errors import CrashError, require
from mutants.registry import mutant


@mutant("PAD-ANY")
class PayloadIsRoundedUp(Reader):
    def payload_offset(self, entry):
        return -(-super().payload_offset(entry) // 64) * 64


@mutant("PAD-ANY")
class PaddingFieldIsRequired(Reader):
    def local_header(self, entry):
        header = super().local_header(entry)
        require(header["extra_length"] >= 4, "no padding field")
        return header


@mutant("PAD-ANY")
class FormatVersionIsBelieved(Reader):
    def payload_offset(self, entry):
        offset = super().payload_offset(entry)
        return offset + -offset % 64 if self.exists(b".format_version") else offset


@mutant("PAD-ANY")
class ExtraLengthIsSigned(Reader):
    def local_header(self, entry):
        header = super().local_header(entry)
        return header | {"extra_length": signed(header["extra_length"], 16)}


@mutant("PAD-ALIGN")
class NoFiller(Writer):
    def filler_length(self, record):
        return 0


@mutant("PAD-ALIGN")
class FieldHeaderIsNotCounted(Writer):
    def unpadded(self, record):
        return super().unpadded(record) - 4


@mutant("PAD-ALIGN")
class NameIsCountedInCharacters(Writer):
    def unpadded(self, record):
        return super().unpadded(record) - len(record.name) + len(record.name.decode())


@mutant("PAD-ALIGN")
class FolderIsCountedAsArchive(Writer):
    def unpadded(self, record):
        return super().unpadded(record) - len(self.folder) + len("archive")


@mutant("PAD-ALIGN")
class HeaderOffsetIsNotCounted(Writer):
    def unpadded(self, record):
        return super().unpadded(record) - record.offset


@mutant("PAD-ALIGN")
class OffsetIsCutTo32BitsForPadding(Writer):
    """Shows only past 4 GiB, with an alignment that is no power of two."""

    def unpadded(self, record):
        return super().unpadded(record) & MAX_32


@mutant("PAD-ALIGN")
class Zip64FieldIsNotCounted(Writer):
    def zip64_length(self, record):
        return 0


@mutant("PAD-ALIGN")
class Zip64FieldHeaderIsNotCounted(Writer):
    def zip64_length(self, record):
        return max(0, super().zip64_length(record) - 4)


@mutant("PAD-ALIGN")
class Zip64OffsetIsNotCounted(Writer):
    def zip64_length(self, record):
        return 20 if self.size_is_wide(record) else 0


@mutant("PAD-ALIGN")
class Zip64SizeIsCountedOneLate(Writer):
    def zip64_length(self, record):
        return (
            len(self.local_zip64(replace(record, size=0, compressed=0)))
            if record.size == MAX_32
            else super().zip64_length(record)
        )


@mutant("PAD-ALIGN")
class Zip64OffsetIsCountedOneEarly(Writer):
    def zip64_length(self, record):
        return super().zip64_length(replace(record, offset=record.offset + 1))


@mutant("PAD-ALIGN")
class EmptyRecordsAreNotAligned(Writer):
    def alignment_of(self, record):
        return self.alignment if record.size else 1


@mutant("PAD-ALIGN")
class ReservedRecordsAreNotAligned(Writer):
    def alignment_of(self, record):
        return 1 if record.data is None else self.alignment


@mutant("PAD-ALIGN")
class ClosingRecordsKeepDefaultAlignment(Writer):
    def alignment_of(self, record):
        return 64 if self.closing else self.alignment


@mutant("PAD-ALIGN")
class AlignmentIsIgnored(Writer):
    def alignment_of(self, record):
        return 64


@mutant("PAD-ALIGN")
class AlignmentIsTakenAsMask(Writer):
    def filler_length(self, record):
        return -self.unpadded(record) & self.alignment - 1


@mutant("PAD-ALIGN")
class NegationWrapsBeforeRemainder(Writer):
    def filler_length(self, record):
        return (-self.unpadded(record) & MAX_64) % self.alignment


@mutant("PAD-ALIGN")
class FillerLengthIsOneByte(Writer):
    def filler_length(self, record):
        return super().filler_length(record) & 0xFF


@mutant("PAD-ALIGN")
class TurningCrcsOffResetsAlignment(Writer):
    def alignment_of(self, record):
        return self.alignment if self.computes_crcs else 64


@mutant("PAD-FIELD")
class EmptyPaddingFieldIsLeftOut(Writer):
    def padding(self, record):
        return super().padding(record) if self.filler_length(record) else b""


@mutant("PAD-FIELD")
class NoFieldWhereAlignedWithoutIt(Writer):
    def padding(self, record):
        return super().padding(record) if (self.unpadded(record) - 4) % self.alignment else b""


@mutant("PAD-FIELD")
class PaddingIdIsSwapped(Writer):
    def padding(self, record):
        return b"BF" + super().padding(record)[2:]


@mutant("PAD-FIELD")
class PaddingIsLooseZeros(Writer):
    def padding(self, record):
        return bytes(len(super().padding(record)))


@mutant("PAD-FIELD")
class PaddingLengthCountsItsHeader(Writer):
    def padding(self, record):
        field = super().padding(record)
        return struct.pack("<2H", PADDING_ID, len(field)) + field[4:]


@mutant("PAD-FIELD")
class PaddingPrecedesZip64Field(Writer):
    def local_extra(self, record):
        return self.padding(record) + self.local_zip64(record)


@mutant("PAD-FIELD")
class AlignmentOfOneHasNoField(Writer):
    def padding(self, record):
        return super().padding(record) if self.alignment > 1 else b""


@mutant("PAD-LENGTH")
class AlignedPayloadGetsWholeBlock(Writer):
    def filler_length(self, record):
        return super().filler_length(record) or self.alignment


@mutant("PAD-LENGTH")
class ShortFillerGetsAnotherBlock(Writer):
    def filler_length(self, record):
        length = super().filler_length(record)
        return length + self.alignment if 0 < length < 4 else length


@mutant("PAD-LENGTH")
class SmallAlignmentIsRaisedTo64(Writer):
    def alignment_of(self, record):
        return 64 if 64 % self.alignment == 0 else self.alignment


@mutant("PAD-FILLER")
class FillerIsZeros(Writer):
    def filler(self, length):
        return bytes(length)


@mutant("PAD-FILLER")
class FillerEndsInNul(Writer):
    def filler(self, length):
        return b"Z" * (length - 1) + b"\0" if length else b""


@mutant("PAD-FILLER")
class FillerBufferHas4096Bytes(Writer):
    def filler(self, length):
        return super().filler(length)[:4096].ljust(length, b"\0")


@mutant("PAD-LOCAL-ONLY")
class PaddingIsCopiedToDirectory(Writer):
    def central_extra(self, record):
        return super().central_extra(record) + self.padding(record)


@mutant("PAD-ZERO")
class ZeroAlignmentMeansDefault(Writer):
    def set_alignment(self, alignment):
        self.alignment = alignment or 64


@mutant("PAD-ZERO")
class ZeroAlignmentDividesByZero(Writer):
    def set_alignment(self, alignment):
        if not alignment:
            raise CrashError("SIGFPE")
        super().set_alignment(alignment)


@mutant("PAD-OVERFLOW")
class ExtraLengthWraps(Writer):
    def extra_length(self, extra):
        return len(extra) & MAX_16


@mutant("PAD-OVERFLOW")
class OverflowCheckIsOneLate(Writer):
    def extra_length(self, extra):
        require(len(extra) <= 0x10000, "too much padding")
        return len(extra) & MAX_16


@mutant("PAD-OVERFLOW")
class OverflowCheckForgetsZip64Field(Writer):
    def extra_length(self, extra):
        *_, (_, length, _) = extra_fields(extra)
        return (
            len(extra) & MAX_16
            if extra.startswith(b"\1\0") and length + 4 <= MAX_16
            else super().extra_length(extra)
        )


@mutant("PAD-OVERFLOW")
class LargestSafeAlignmentIsRefused(Writer):
    def set_alignment(self, alignment):
        require(alignment < 65504, "a large alignment")
        super().set_alignment(alignment)


@mutant("PAD-PREDICTABLE")
class FurtherLocalField(Writer):
    def unpadded(self, record):
        return super().unpadded(record) + 4

    def padding(self, record):
        return extra_field(0xCAFE, b"") + super().padding(record)


@mutant("PAD-PREDICTABLE")
class EmptyRecordHasDescriptorBesideFormatVersion(Writer):
    def uses_descriptor(self, record):
        return True


@mutant("PAD-PREDICTABLE")
class NoLocalOffsetBesideFormatVersion(Writer):
    def local_moved(self, record):
        return {key: value for key, value in super().local_moved(record).items() if key != "offset"}
