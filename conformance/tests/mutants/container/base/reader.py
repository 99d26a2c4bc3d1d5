"""A correct reader, in steps so small that a mutant replaces only one."""

import os
import re
import struct
import zlib

from mutants.container.base.layout import (
    DEFLATED,
    END,
    ENTRY,
    ID_NAME,
    LOCAL,
    LOCATOR,
    MAX_16,
    MAX_32,
    NEW_VERSION_NAME,
    OLD_VERSION_NAME,
    STORED,
    ZIP64_END,
    ZIP64_ID,
    extra_fields,
)
from mutants.errors import capped, require


class Reader:
    end_window = END.size + MAX_16
    zip64_order = ("size", "compressed", "offset")
    version_names = (NEW_VERSION_NAME, OLD_VERSION_NAME)
    known_versions = range(1, 11)
    forbidden_flags = 0x2061
    filtering = False

    def __init__(self, file):
        self.file = file
        self.length = file.seek(0, os.SEEK_END)
        self.check_preview()
        totals = self.totals(self.find_end())
        self.check_disks(totals)
        self.entries = self.read_entries(totals)
        self.open_archive()

    def open_archive(self):
        require(self.entries, "no entries")
        self.folder = self.find_folder()
        self.records = [(self.name_of(e), e) for e in self.entries if self.is_inside(e)]
        self.index = {}
        for name, entry in self.records:
            self.index.setdefault(self.key(name), []).append((name, entry))
        self.number = self.read_version()

    def read(self, offset, size):
        self.check_bounds(offset, size)
        self.file.seek(offset)
        return self.file.read(capped(size))

    def check_bounds(self, offset, size):
        require(offset + size <= self.length, "past the end of the file")

    # The end records

    def check_preview(self):
        require(self.read(0, 8) != b"PYTORCH1", "the preview's format")

    def find_end(self):
        start = max(0, self.length - self.end_window)
        at = self.search_end(self.read(start, self.length - start))
        require(at >= 0, "no end record")
        return start + at

    def search_end(self, tail):
        return tail.rfind(END.magic, 0, max(0, len(tail) - END.size + 4))

    def totals(self, end_offset):
        classic = END.unpack(self.read(end_offset, END.size))
        locator = self.locator(end_offset)
        if not locator:
            return self.classic_totals(classic)
        self.check_locator(locator)
        wide = self.zip64_end(self.zip64_end_offset(locator, end_offset))
        if wide["magic"] != ZIP64_END.magic:
            return classic
        self.check_zip64_end(wide)
        return self.merge_totals(classic, wide)

    def locator(self, end_offset):
        if end_offset < LOCATOR.size:
            return None
        locator = LOCATOR.unpack(self.read(end_offset - LOCATOR.size, LOCATOR.size))
        return locator if locator["magic"] == LOCATOR.magic else None

    def check_locator(self, locator):
        require(locator["disks"] == 1, "several disks")

    def zip64_end_offset(self, locator, end_offset):
        return locator["offset"]

    def zip64_end(self, offset):
        return ZIP64_END.unpack(self.read(offset, ZIP64_END.size))

    def check_zip64_end(self, wide):
        require(wide["length"] >= 44, "a short ZIP64 end record")

    def classic_totals(self, classic):
        return classic

    def merge_totals(self, classic, wide):
        return wide

    def check_disks(self, totals):
        require(totals["count"] == totals["count_here"], "the counts differ")
        require(max(totals["disk"], totals["directory_disk"]) <= 1, "another disk")

    # The directory

    def directory(self, totals):
        return self.read(totals["offset"], totals["size"])

    def read_entries(self, totals):
        directory, entries, at = self.directory(totals), [], 0
        for _ in range(totals["count"]):
            entry = ENTRY.unpack(directory, at)
            name_at = at + ENTRY.size
            extra_at = name_at + entry["name_length"]
            entry["full_name"] = directory[name_at:extra_at]
            entry["extra"] = directory[extra_at : extra_at + entry["extra_length"]]
            at += self.entry_length(entry)
            self.check_entry_fits(at, directory)
            self.check_signature(entry, ENTRY)
            self.check_entry_disk(entry)
            entries.append(self.widen(entry))
        return entries

    def entry_length(self, entry):
        return ENTRY.size + entry["name_length"] + entry["extra_length"] + entry["comment_length"]

    def check_entry_fits(self, end, directory):
        require(end <= len(directory), "past the end of the directory")

    def check_signature(self, header, layout):
        require(header["magic"] == layout.magic, "a wrong signature")

    def check_entry_disk(self, entry):
        require(entry["disk"] <= 1, "an entry on another disk")

    def widen(self, entry):
        moved = self.moved(entry)
        body = self.zip64_body(entry["extra"]) if moved else None
        if body is None:
            return entry
        return entry | dict(zip(moved, self.zip64_values(body, len(moved)), strict=False))

    def moved(self, entry):
        return [key for key in self.zip64_order if entry[key] == MAX_32]

    def zip64_body(self, extra):
        for field_id, length, body in extra_fields(extra):
            require(len(body) == length, "an extra field overruns")
            if field_id == ZIP64_ID:
                return body
        return None

    def zip64_values(self, body, count):
        return struct.unpack_from(f"<{count}Q", body)

    # Names

    def find_folder(self):
        folder, slash, _ = self.entries[0]["full_name"].partition(b"/")
        require(slash, "no folder")
        return folder + slash

    def is_inside(self, entry):
        return entry["full_name"][: len(self.folder)].lower() == self.folder.lower()

    def name_of(self, entry):
        return entry["full_name"][len(self.folder) :]

    def key(self, name):
        return name.lower()

    def decode(self, name):
        return name.decode(errors="replace")

    def exists(self, name):
        return self.key(name) in self.index

    def find(self, name):
        require(self.exists(name), "no such record")
        return self.choose(name, self.index.get(self.key(name), []))

    def choose(self, name, candidates):
        best = [pair for pair in candidates if pair[0] == name] or candidates
        require(len(best) == 1, "an ambiguous name")
        return best[0][1]

    # The version

    def read_version(self):
        number = self.parse_version(self.version_text())
        self.check_version(number)
        return number

    def version_text(self):
        present = [name for name in self.version_names if self.exists(name)]
        return self.contents(self.find(present[0])) if present else self.missing_version()

    def missing_version(self):
        require(False, "no version")

    def parse_version(self, text):
        match = re.match(rb"[ \t\n\v\f\r]*([+-]?)([0-9]+)", text)
        require(match, "an unparsable version")
        number = int(match[2])
        return -number % 2**64 if match[1] == b"-" and number < 2**64 else number

    def check_version(self, number):
        require(number in self.known_versions, "an unknown version")

    # Payloads

    def local_header(self, entry):
        header = LOCAL.unpack(self.read(entry["offset"], LOCAL.size))
        self.check_signature(header, LOCAL)
        return header

    def payload_offset(self, entry):
        header = self.local_header(entry)
        return entry["offset"] + LOCAL.size + header["name_length"] + header["extra_length"]

    def payload(self, entry):
        return self.read(self.payload_offset(entry), entry["compressed"])

    def check_readable(self, entry):
        require(not entry["flags"] & self.forbidden_flags, "encrypted")
        self.check_method(entry)
        self.check_stored_size(entry)

    def check_method(self, entry):
        require(entry["method"] in (STORED, DEFLATED), "an unknown method")

    def check_stored_size(self, entry):
        require(entry["method"] != STORED or entry["size"] == entry["compressed"], "two sizes")

    def is_deflated(self, entry):
        return entry["method"] == DEFLATED

    def inflater(self):
        return zlib.decompressobj(-15)

    def inflate(self, payload, size):
        inflater = self.inflater()
        data = inflater.decompress(payload, capped(size) + 1)
        return self.finish_inflating(data, size, inflater.eof)

    def finish_inflating(self, data, size, ended):
        require(ended and len(data) == size, "a stream of another length")
        return data

    def unchecked_contents(self, entry):
        self.check_readable(entry)
        payload = self.payload(entry)
        return self.inflate(payload, entry["size"]) if self.is_deflated(entry) else payload

    def contents(self, entry):
        data = self.unchecked_contents(entry)
        self.check_crc(entry, data)
        return data

    def check_crc(self, entry, data):
        require(entry["crc"] in (0, zlib.crc32(data)), "a wrong CRC")

    def part(self, entry, start, length):
        if self.is_deflated(entry):
            return self.contents(entry)[start : start + length]
        self.check_readable(entry)
        offset = self.payload_offset(entry)
        self.check_bounds(offset, entry["size"])
        return self.read(offset + start, length)

    def whole(self, name):
        return self.contents(self.find(name))

    def filled(self, name, size):
        self.check_buffer(self.find(name), size)
        return self.whole(name)

    def check_buffer(self, entry, size):
        require(size == entry["size"], "a buffer of another size")

    def split(self, data, chunk_size):
        return [data[at : at + chunk_size] for at in range(0, len(data), chunk_size)]

    def in_chunks(self, data, chunk_size):
        return data

    def in_parallel(self, data, readers):
        return data

    # The filter

    def is_debug(self, name):
        return name.endswith(b".debug_pkl")

    def hides(self, name):
        return self.filtering and self.is_debug(name)

    # The protocol's calls

    def list(self):
        return [self.decode(name) for name, _ in self.records if not self.hides(name)]

    def has(self, name):
        return not self.hides(name) and self.exists(name)

    def get(self, name):
        return b"" if self.hides(name) else self.whole(name)

    def size(self, name):
        return self.find(name)["size"]

    def offset(self, name):
        return self.payload_offset(self.find(name))

    def header_offset(self, name):
        return self.find(name)["offset"]

    def version(self):
        return self.number

    def serialization_id(self):
        return self.decode(self.whole(ID_NAME)) if self.exists(ID_NAME) else ""

    def archive_name(self):
        return self.decode(self.folder[:-1])

    def skip_debug(self):
        self.filtering = True

    def get_range(self, name, start, length):
        return b"" if self.hides(name) else self.part(self.find(name), start, length)

    def get_into(self, name, size):
        return b"" if self.hides(name) else self.filled(name, size)

    def get_into_chunked(self, name, size, chunk_size):
        return b"" if self.hides(name) else self.in_chunks(self.filled(name, size), chunk_size)

    def chunks(self, name, chunk_size):
        return self.split(self.whole(name), chunk_size)

    def get_parallel(self, name, readers):
        return b"" if self.hides(name) else self.in_parallel(self.whole(name), readers)

    def get_into_parallel(self, name, size, readers):
        return b"" if self.hides(name) else self.in_parallel(self.filled(name, size), readers)
