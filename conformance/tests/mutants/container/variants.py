"""Implementations that take other choices which the specification permits."""

import hashlib
import re

from mutants.container.base.layout import (
    DEFLATED,
    DIRECTORY_ATTRIBUTE,
    END,
    END_PLACEHOLDERS,
    HAS_DESCRIPTOR,
    LOCAL,
    MAX_16,
    STORED,
    UTF8,
)
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.container.mistakes import padding, zip32, zip64
from mutants.errors import require
from mutants.registry import variant

IDENTICAL, PREDICTABLE, LIKE_PYTORCH = "write.identical", "write.predictable", "read.like-pytorch"

# These break only a SHOULD, or a rule of the feature that they disclaim.
variant(disclaims=(LIKE_PYTORCH,))(zip32.CaseIsNotFolded)
variant(disclaims=(LIKE_PYTORCH,))(zip32.LastDuplicateWins)
variant(disclaims=(IDENTICAL,))(zip32.DateIs1980)
variant(disclaims=(IDENTICAL, PREDICTABLE))(zip32.NoDescriptors)
variant(disclaims=(IDENTICAL,))(zip64.Zip64EndOnlyWhereNeeded)
variant(disclaims=(IDENTICAL,))(zip64.ClassicValuesAreAlwaysPlaceholders)
variant(disclaims=(IDENTICAL, PREDICTABLE))(zip64.LocalFieldHasNoOffset)
variant(disclaims=(IDENTICAL, PREDICTABLE))(padding.FurtherLocalField)


@variant()
class RefusesHiddenNames(Reader):
    def get(self, name):
        require(not self.hides(name), "hidden")
        return super().get(name)

    def get_into(self, name, size):
        require(not self.hides(name), "hidden")
        return super().get_into(name, size)


@variant()
class TakesOnlyPlainVersions(Reader):
    def parse_version(self, text):
        require(re.fullmatch(rb"[1-9][0-9]*(\r?\n)?", text), "an odd spelling")
        return int(text)


@variant()
class RefusesIrregularFiles(Reader):
    forbidden_flags = MAX_16 & ~(UTF8 | HAS_DESCRIPTOR | 0x6)

    def merge_totals(self, classic, wide):
        for key, most in END_PLACEHOLDERS.items():
            require(classic[key] in (most, wide[key]), "the end records disagree")
        return wide

    def check_disks(self, totals):
        require(totals["disk"] == totals["directory_disk"] == 0, "another disk")
        super().check_disks(totals)

    def choose(self, name, candidates):
        require(len(candidates) == 1, "an ambiguous name")
        return candidates[0][1]

    def check_readable(self, entry):
        header = self.local_header(entry)
        name = self.read(entry["offset"] + LOCAL.size, header["name_length"])
        require(name == entry["full_name"], "two names")
        require(all(header[key] == entry[key] for key in ("flags", "method")), "two headers")
        require(entry["needed"] <= 45, "too new")
        require(not (entry["size"] and entry["external"] & DIRECTORY_ATTRIBUTE), "a directory")
        super().check_readable(entry)


@variant()
class ChecksEveryRecordOnOpening(Reader):
    def open_archive(self):
        super().open_archive()
        for _, entry in self.records:
            self.check_readable(entry)
            self.check_bounds(self.payload_offset(entry), entry["compressed"])


@variant()
class OmitsDirectories(Reader):
    def is_inside(self, entry):
        return not entry["full_name"].endswith(b"/") and super().is_inside(entry)


@variant()
class StepsOverMacosTreeAndSearchesFurther(Reader):
    end_window = 1 << 20

    def find_folder(self):
        self.entries.sort(key=lambda entry: entry["full_name"].startswith(b"__MACOSX/"))
        return super().find_folder()


@variant()
class RefusesToListOutsidersOrSplitStreams(Reader):
    def list(self):
        require(len(self.records) == len(self.entries), "an entry outside the folder")
        return super().list()

    def get_parallel(self, name, readers):
        require(not self.is_deflated(self.find(name)), "deflated")
        return super().get_parallel(name, readers)


@variant(disclaims=("read.check.*",))
class ValidatesOnlyWhatGuardsData(Reader):
    def skip(self, *_):
        pass

    check_preview = check_locator = check_zip64_end = check_disks = check_entry_disk = skip
    check_version = skip

    def missing_version(self):
        return b"3"


@variant(disclaims=(IDENTICAL,))
class HasNoQuirk(Writer):
    def false_crcs(self, record):
        return []


@variant(disclaims=(IDENTICAL,))
class HashesNamesWithSha256(Writer):
    def name_half(self):
        return int.from_bytes(hashlib.sha256(b"\0".join(self.hashed_names())).digest()) % 10**20


@variant(disclaims=(IDENTICAL,))
class FillsHeadersAsOtherToolsDo(Writer):
    def flags(self, record):
        return super().flags(record) & ~(UTF8 if record.full_name.isascii() else 0)

    def shared_fields(self, record):
        return super().shared_fields(record) | {"needed": 45}

    def local_fields(self, record, extra):
        sums = {} if self.size_is_wide(record) else self.sums(record)
        return super().local_fields(record, extra) | sums

    def local_moved(self, record):
        return self.moved(record)

    def entry_fields(self, record):
        return super().entry_fields(record) | {"made_by": 0x31E, "external": 0o100644 << 16}


@variant(disclaims=(IDENTICAL,))
class WritesComment(Writer):
    def write_end(self, totals):
        super().write_end(totals)
        self.file.seek(-END.size, 1)
        self.file.write(END.pack(self.end_fields(totals) | {"comment_length": 5}) + b"hello")


@variant()
class StoresWhatDoesNotHalve(Writer):
    def method(self, record):
        halves = record.method == DEFLATED and 2 * len(self.deflate(record.data)) <= record.size
        return DEFLATED if halves else STORED


@variant()
class DeflatesEvenNothing(Writer):
    def method(self, record):
        return record.method


@variant()
class RefusesAllThatItMay(Writer):
    def set_alignment(self, alignment):
        require(alignment <= 65504, "a large alignment")
        super().set_alignment(alignment)

    def min_version(self, version):
        self.check_open()
        require(version <= 10, "an unknown version")
        super().min_version(version)

    def check_name(self, record):
        require(b"\0" not in record.name, "a NUL")
        if record.name in Reader.version_names:
            require(re.fullmatch(rb"([1-9]|10)(\r?\n)?", record.data or b""), "an unknown version")
        super().check_name(record)


@variant(claims=())
class ReadsWithCoreCalls(Reader):
    only_calls = ("list", "has", "get")


@variant(claims=())
class WritesWithCoreCalls(Writer):
    only_calls = ("put", "close")
