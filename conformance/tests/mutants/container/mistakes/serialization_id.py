"""Mistakes against spec/serialization-id.md."""

import re
import time
import uuid
import zlib

from mutants.container.base.layout import (
    DESCRIPTOR_32,
    ID_NAME,
    MAX_32,
    MAX_64,
    signed,
)
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.errors import require
from mutants.registry import mutant


@mutant("ID-READ")
class IdLosesLeadingZeros(Reader):
    def serialization_id(self):
        return super().serialization_id().lstrip("0")


@mutant("ID-READ")
class IdIsTrimmed(Reader):
    def serialization_id(self):
        return super().serialization_id().strip()


@mutant("ID-READ")
class IdIsCutTo40(Reader):
    def serialization_id(self):
        return super().serialization_id()[:40]


@mutant("ID-READ")
class IdIsTakenFromLastRecord(Reader):
    def serialization_id(self):
        return super().serialization_id() and self.decode(self.contents(self.entries[-1]))


@mutant("ID-READ")
class DeflatedIdIsRaw(Reader):
    def serialization_id(self):
        return super().serialization_id() and self.decode(self.payload(self.find(ID_NAME)))


@mutant("ID-READ")
class OddIdIsReportedAbsent(Reader):
    def serialization_id(self):
        return super().serialization_id() if super().serialization_id().isdigit() else ""


@mutant("ID-ABSENT")
class IdIsRequired(Reader):
    def open_archive(self):
        super().open_archive()
        self.find(ID_NAME)


@mutant("ID-ABSENT")
class AbsentIdIsZeros(Reader):
    def serialization_id(self):
        return super().serialization_id() or "0" * 40


class IdChecker(Reader):
    def open_archive(self):
        super().open_archive()
        require(not self.exists(ID_NAME) or self.takes(self.whole(ID_NAME)), "a bad id")


@mutant("ID-UNCHECKED")
class IdMustBe40Digits(IdChecker):
    def takes(self, text):
        return re.fullmatch(rb"\d{40}", text)


@mutant("ID-UNCHECKED")
class IdMustBeUtf8(IdChecker):
    def takes(self, text):
        return self.decode(text).encode() == text


@mutant("ID-UNCHECKED")
class IdHalvesMustFit64Bits(IdChecker):
    def takes(self, text):
        return not re.fullmatch(rb"\d{40}", text) or max(int(text[:20]), int(text[20:])) <= MAX_64


@mutant("ID-LAST")
class NoId(Writer):
    def add_id(self):
        pass


@mutant("ID-LAST")
class IdPrecedesByteorder(Writer):
    def add_closing_records(self):
        self.add_version()
        self.add_id()
        self.add_byteorder()


@mutant("ID-LAST")
class NoIdWithoutCrcs(Writer):
    def add_id(self):
        if self.computes_crcs:
            super().add_id()


@mutant("ID-LAST")
class NoIdInEmptyArchive(Writer):
    def add_id(self):
        if len(self.records) > 2:
            super().add_id()


@mutant("ID-SHAPE")
class IdHasLineFeed(Writer):
    def id_text(self, name_half, crc_half):
        return super().id_text(name_half, crc_half) + b"\n"


@mutant("ID-SHAPE")
class IdIsHexadecimal(Writer):
    def id_text(self, name_half, crc_half):
        return b"%020x%020x" % (name_half, crc_half)


@mutant("ID-SHAPE")
class NameHalfIsNotFilled(Writer):
    def id_text(self, name_half, crc_half):
        return b"%d%020d" % (name_half, crc_half)


@mutant("ID-SHAPE")
class CrcHalfIsFilledWithSpaces(Writer):
    def id_text(self, name_half, crc_half):
        return b"%020d%20d" % (name_half, crc_half)


@mutant("ID-SHAPE")
class NameHalfIsSigned(Writer):
    def name_half(self):
        return signed(super().name_half(), 64)


@mutant("ID-CRC")
class HalvesAreSwapped(Writer):
    def id_text(self, name_half, crc_half):
        return super().id_text(crc_half, name_half)


@mutant("ID-CRC")
class CrcHalfPassesThroughDouble(Writer):
    def crc_half(self):
        return int(float(super().crc_half()))


@mutant("ID-CRC")
class FoldHas32Bits(Writer):
    def fold(self, state, value):
        return super().fold(state, value) & MAX_32


@mutant("ID-CRC")
class FoldDoesNotWrap(Writer):
    def fold(self, state, value):
        return (state ^ value + 0x9E3779B9 + (state << 6) + (state >> 2)) % 10**20


@mutant("ID-CRC")
class FoldShiftsArithmetically(Writer):
    def fold(self, state, value):
        return state ^ (value + 0x9E3779B9 + (state << 6) + (signed(state, 64) >> 2)) & MAX_64


@mutant("ID-CRC")
class CrcIsSignExtended(Writer):
    def fold(self, state, value):
        return super().fold(state, signed(value, 32))


@mutant("ID-CRC")
class ConstantIsAddedIn32Bits(Writer):
    def fold(self, state, value):
        return super().fold(state, (value + 0x9E3779B9 & MAX_32) - 0x9E3779B9)


@mutant("ID-CRC")
class EmptyRecordsAreFolded(Writer):
    def true_crcs(self, record):
        return [record.crc]


@mutant("ID-CRC")
class ZeroCrcsAreNotFolded(Writer):
    def true_crcs(self, record):
        return [record.crc] if record.crc else []


@mutant("ID-CRC")
class ReservedRecordsAreNotFolded(Writer):
    def true_crcs(self, record):
        return [] if record.data is None else super().true_crcs(record)


@mutant("ID-CRC")
class ClosingRecordsAreNotFolded(Writer):
    def true_crcs(self, record):
        return [] if self.closing else super().true_crcs(record)


@mutant("ID-CRC")
class SizeIsTestedIn32BitsForFold(Writer):
    def true_crcs(self, record):
        return [record.crc] if record.size & MAX_32 else []


@mutant("ID-CRC")
class RepeatedCrcIsFoldedOnce(Writer):
    def true_crcs(self, record):
        return [] if record.crc and record.crc in self.folded[-100:] else super().true_crcs(record)


@mutant("ID-CRC")
class TrueCrcsAreFoldedWhenOff(Writer):
    def true_crcs(self, record):
        return [zlib.crc32(record.data)] if record.data else super().true_crcs(record)


@mutant("ID-CRC")
class CrcsAreFoldedInSortedOrder(Writer):
    def crc_half(self):
        self.folded.sort()
        return super().crc_half()


@mutant("ID-CRC")
class CrcHalfIsZeroWithoutCrcs(Writer):
    def crc_half(self):
        return super().crc_half() if self.computes_crcs else 0


@mutant("ID-CRC")
class QuirkNeedsNineBytes(Writer):
    def looks_like_descriptor(self, piece):
        return len(piece) > 8 and super().looks_like_descriptor(piece)


@mutant("ID-CRC")
class QuirkNeedsOnlySignature(Writer):
    def looks_like_descriptor(self, piece):
        return piece.startswith(DESCRIPTOR_32.magic)


@mutant("ID-CRC")
class QuirkFollowsTrueCrc(Writer):
    def emit(self, record):
        before = len(self.folded)
        super().emit(record)
        self.folded[before:] = self.true_crcs(record) + self.false_crcs(record)


@mutant("ID-CRC")
class QuirkCountsDeflatedRecords(Writer):
    def quirky_pieces(self, record):
        return [record.full_name, record.data or b""]


@mutant("ID-CRC")
class QuirkTakesPayloadBeforeName(Writer):
    def quirky_pieces(self, record):
        return super().quirky_pieces(record)[::-1]


@mutant("ID-CRC")
class QuirkLooksAtNameWithoutFolder(Writer):
    def quirky_pieces(self, record):
        return [record.name, *super().quirky_pieces(record)[1:]]


@mutant("ID-CALLER")
class CallersIdIsWrittenToo(Writer):
    def is_dropped(self, record):
        return False


@mutant("ID-CALLER")
class CallersIdIsRefused(Writer):
    def is_dropped(self, record):
        require(record.name != ID_NAME, "a reserved name")


@mutant("ID-CALLER")
class CallersIdIsFolded(Writer):
    def is_dropped(self, record):
        if record.name == ID_NAME:
            self.folded.append(self.crc(record))
        return super().is_dropped(record)


@mutant("ID-CALLER")
class ReservedIdIsKept(Writer):
    def is_dropped(self, record):
        return record.data is not None and super().is_dropped(record)


@mutant("ID-STABLE")
class NameHalfIsRandom(Writer):
    def name_half(self):
        return uuid.uuid4().int & MAX_64


@mutant("ID-STABLE")
class NameHalfIsClock(Writer):
    def name_half(self):
        return time.time_ns()
