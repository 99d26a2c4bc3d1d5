"""Mistakes against spec/names.md."""

import os
import posixpath
import unicodedata

from mutants.container.base.layout import MAX_16, UTF8
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.errors import require
from mutants.registry import mutant


@mutant("NAME-FOLDER")
class FolderIsAlwaysArchive(Reader):
    def find_folder(self):
        return b"archive/"


@mutant("NAME-FOLDER")
class FolderEndsAtLastSlash(Reader):
    def find_folder(self):
        return self.entries[0]["full_name"].rpartition(b"/")[0] + b"/"


@mutant("NAME-FOLDER")
class EmptyFolderIsRefused(Reader):
    def find_folder(self):
        require(super().find_folder() != b"/", "no folder")
        return super().find_folder()


@mutant("NAME-FOLDER")
class FolderIsMeasuredInCharacters(Reader):
    def name_of(self, entry):
        return entry["full_name"][len(self.decode(self.folder)) :]


@mutant("NAME-FOLDER")
class FolderIsRemovedEverywhere(Reader):
    def name_of(self, entry):
        return (
            super().name_of(entry).replace(self.folder, b"")
            if self.folder != b"/"
            else super().name_of(entry)
        )


@mutant("NAME-NO-FOLDER")
class MissingFolderIsEmpty(Reader):
    def find_folder(self):
        return super().find_folder() if b"/" in self.entries[0]["full_name"] else b""


@mutant("NAME-BYTES")
class NamesAreNormalisedAsPaths(Reader):
    def key(self, name):
        return posixpath.normpath(name.lower())


@mutant("NAME-BYTES")
class BackslashesBecomeSlashes(Reader):
    def name_of(self, entry):
        return super().name_of(entry).replace(b"\\", b"/")


@mutant("NAME-BYTES")
class NamesAreTrimmed(Reader):
    def key(self, name):
        return name.lower().strip()


@mutant("NAME-BYTES")
class NamesAreComposed(Reader):
    def name_of(self, entry):
        return unicodedata.normalize("NFC", self.decode(super().name_of(entry))).encode()


@mutant("NAME-BYTES")
class UnflaggedNamesAreCodePage437(Reader):
    def name_of(self, entry):
        return (
            super().name_of(entry)
            if entry["flags"] & UTF8
            else super().name_of(entry).decode("cp437").encode()
        )


@mutant("NAME-BYTES")
class BadUtf8StopsOpening(Reader):
    def name_of(self, entry):
        return super().name_of(entry).decode().encode()


@mutant("NAME-BYTES")
class NameEndsAtNul(Reader):
    def key(self, name):
        return name.lower().partition(b"\0")[0]


@mutant("NAME-BYTES")
class CaseIsFoldedBeyondAscii(Reader):
    def key(self, name):
        return self.decode(name).lower()


@mutant("NAME-LONG")
class ListCutsLongNames(Reader):
    def decode(self, name):
        return super().decode(name[: 511 - len(self.folder)])


@mutant("NAME-LONG")
class NameLengthIsSigned(Reader):
    def entry_length(self, entry):
        require(entry["name_length"] < 0x8000, "a negative length")
        return super().entry_length(entry)


@mutant("NAME-EXACT-WINS")
class FirstFoldedMatchWins(Reader):
    def choose(self, name, candidates):
        return candidates[0][1]


@mutant("NAME-OUTSIDE")
class AnyFolderIsStripped(Reader):
    def open_archive(self):
        super().open_archive()
        for entry in self.entries:
            name = entry["full_name"].partition(b"/")[2]
            self.index.setdefault(self.key(name), [(name, entry)])


@mutant("NAME-OUTSIDE")
class FolderMatchesWithoutItsSlash(Reader):
    def is_inside(self, entry):
        return entry["full_name"].startswith(self.folder[:-1])


@mutant("NAME-OUTSIDE")
class OutsiderStopsOpening(Reader):
    def is_inside(self, entry):
        require(super().is_inside(entry), "outside the folder")
        return True


@mutant("NAME-STEM")
class FolderIsFixed(Writer):
    def folder_of(self, path):
        return super().folder_of(path) and b"archive"


@mutant("NAME-STEM")
class StemEndsAtFirstDot(Writer):
    def folder_of(self, path):
        return super().folder_of(path).partition(b".")[0]


@mutant("NAME-STEM")
class StemEndsAtDotInDirectory(Writer):
    def folder_of(self, path):
        return os.path.basename(path.rpartition(b".")[0] or path)


@mutant("NAME-STEM")
class OnlyPtIsRemoved(Writer):
    def folder_of(self, path):
        return os.path.basename(path).removesuffix(b".pt")


@mutant("NAME-NO-STEM")
class EmptyStemIsTaken(Writer):
    def check_folder(self):
        pass


@mutant("NAME-KEEP")
class EmptyDirectoryIsRefused(Writer):
    def check_slash(self, record):
        require(not record.full_name.endswith(b"/"), "a directory")


@mutant("NAME-KEEP")
class LongestNameIsRefused(Writer):
    def check_name_length(self, record):
        require(len(record.full_name) < MAX_16, "a long name")


@mutant("NAME-KEEP")
class NamesAreLowered(Writer):
    def full_name(self, name):
        return super().full_name(name.lower())


@mutant("NAME-KEEP")
class LeadingSlashIsRemoved(Writer):
    def full_name(self, name):
        return super().full_name(name.lstrip(b"/"))


@mutant("NAME-KEEP")
class BackslashesAreWrittenAsSlashes(Writer):
    def full_name(self, name):
        return super().full_name(name.replace(b"\\", b"/"))


@mutant("NAME-KEEP")
class NamesAreWrittenComposed(Writer):
    def full_name(self, name):
        return super().full_name(unicodedata.normalize("NFC", name.decode()).encode())


@mutant("NAME-KEEP")
class NamesCollideInAnyCase(Writer):
    def check_unique(self, record):
        require(record.name.lower() not in map(bytes.lower, self.names), "written already")


@mutant("NAME-UTF8")
class Utf8FlagIsNeverSet(Writer):
    def flags(self, record):
        return super().flags(record) & ~UTF8


@mutant("NAME-UTF8")
class Utf8FlagIgnoresFolder(Writer):
    def flags(self, record):
        return super().flags(record) & ~UTF8 if record.name.isascii() else super().flags(record)


@mutant("NAME-UTF8")
class EmptyRecordHasNoFlags(Writer):
    def flags(self, record):
        return super().flags(record) if record.size else 0


@mutant("NAME-UNIQUE")
class DuplicatesAreWritten(Writer):
    def check_unique(self, record):
        pass


@mutant("NAME-UNIQUE")
class DuplicatesAreDropped(Writer):
    def is_dropped(self, record):
        return record.name in self.names or super().is_dropped(record)


@mutant("NAME-UNIQUE")
class OnlyLastNameIsCompared(Writer):
    def check_unique(self, record):
        require(not self.records or self.records[-1].name != record.name, "written already")


@mutant("NAME-UNIQUE")
class ReservingSkipsDuplicateCheck(Writer):
    def check_unique(self, record):
        if record.data is not None:
            super().check_unique(record)


@mutant("NAME-LIMIT")
class LongNameIsCut(Writer):
    def full_name(self, name):
        return super().full_name(name)[:MAX_16]


@mutant("NAME-LIMIT")
class NameLimitCountsCharacters(Writer):
    def full_name(self, name):
        return (
            super().full_name(name)[:MAX_16]
            if len(super().full_name(name).decode()) <= MAX_16
            else super().full_name(name)
        )


@mutant("NAME-SLASH")
class DataInDirectoryIsTaken(Writer):
    def check_slash(self, record):
        pass


@mutant("NAME-SLASH")
class SlashCheckIgnoresFolder(Writer):
    """The empty name ends in a slash only once the folder is before it."""

    def check_slash(self, record):
        require(not (record.size and record.name.endswith(b"/")), "data in a directory")


@mutant("NAME-NUL")
class NameIsCutAtNul(Writer):
    def full_name(self, name):
        return super().full_name(name.partition(b"\0")[0])
