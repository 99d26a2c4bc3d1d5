"""A correct writer, in steps so small that a mutant replaces only one."""

import os
import struct
import sys
import zlib
from dataclasses import dataclass

from mutants.container.base.layout import (
    DEFLATED,
    DESCRIPTOR_32,
    DESCRIPTOR_64,
    DIRECTORY_ATTRIBUTE,
    END,
    END_PLACEHOLDERS,
    ENTRY,
    HAS_DESCRIPTOR,
    ID_NAME,
    LOCAL,
    LOCATOR,
    MAX_16,
    MAX_32,
    MAX_64,
    NEW_VERSION_NAME,
    OLD_VERSION_NAME,
    PADDING_ID,
    STORED,
    UTF8,
    ZIP64_END,
    ZIP64_ID,
    extra_field,
)
from mutants.errors import capped, require
from ptref.container import serialization_id


@dataclass
class Record:
    name: bytes
    size: int
    data: bytes | None  # None if it is reserved.
    method: int = STORED
    full_name: bytes = b""
    payload: bytes | None = None
    compressed: int = 0
    crc: int = 0
    offset: int = 0


class Writer:
    alignment = 64
    number = 3
    computes_crcs = True
    closing = False
    closed = False

    def __init__(self, path):
        self.folder = self.folder_of(path)
        self.check_folder()
        self.records = []
        self.names = set()
        self.folded = []
        self.file = self.open(path)

    def open(self, path):
        return open(path, "wb")

    # Names

    def folder_of(self, path):
        base = os.path.basename(path)
        return base.rpartition(b".")[0] if b"." in base else base

    def check_folder(self):
        require(self.folder, "no folder")

    def full_name(self, name):
        return self.folder + b"/" + name

    def check_name(self, record):
        self.check_unique(record)
        self.check_name_length(record)
        self.check_slash(record)

    def check_unique(self, record):
        require(record.name not in self.names, "written already")

    def check_name_length(self, record):
        require(len(record.full_name) <= MAX_16, "a long name")

    def check_slash(self, record):
        require(not (record.size and record.full_name.endswith(b"/")), "data in a directory")

    # Records

    def add(self, record):
        self.check_open()
        if self.is_dropped(record):
            return
        record.full_name = self.full_name(record.name)
        self.check_name(record)
        self.emit(record)

    def check_open(self):
        require(not self.closed, "closed")

    def is_dropped(self, record):
        return record.name == ID_NAME

    def emit(self, record):
        record.full_name = self.full_name(record.name)
        record.offset = self.file.tell()
        record.method = self.method(record)
        record.payload = self.deflate(record.data) if record.method == DEFLATED else record.data
        record.compressed = record.size if record.payload is None else len(record.payload)
        record.crc = self.crc(record)
        self.file.write(self.local_bytes(record))
        self.write_payload(record)
        self.file.write(self.descriptor(record))
        self.records.append(record)
        self.names.add(record.name)
        self.folded += self.false_crcs(record) + self.true_crcs(record)

    def method(self, record):
        return record.method if record.size > 3 else STORED

    def deflate(self, data):
        return zlib.compress(data, wbits=-15)

    def crc(self, record):
        return zlib.crc32(record.data) if self.computes_crcs and record.data else 0

    def write_payload(self, record):
        if record.payload is None:
            self.file.seek(record.size, os.SEEK_CUR)
        else:
            self.file.write(record.payload)

    def uses_descriptor(self, record):
        return record.size > 0

    def flags(self, record):
        return UTF8 | (HAS_DESCRIPTOR if self.uses_descriptor(record) else 0)

    def shared_fields(self, record):
        return {
            "needed": 20 if record.method == DEFLATED else 0,
            "flags": self.flags(record),
            "method": record.method,
            "name_length": len(record.full_name),
        }

    def sums(self, record):
        return {"crc": record.crc, "compressed": record.compressed, "size": record.size}

    def narrow_sums(self, record):
        return {key: min(value, MAX_32) for key, value in self.sums(record).items()}

    def local_fields(self, record, extra):
        sums = {} if self.uses_descriptor(record) else self.narrow_sums(record)
        return self.shared_fields(record) | sums | {"extra_length": self.extra_length(extra)}

    def extra_length(self, extra):
        require(len(extra) <= MAX_16, "too much padding")
        return len(extra)

    def local_extra(self, record):
        return self.local_zip64(record) + self.padding(record)

    def local_bytes(self, record):
        extra = self.local_extra(record)
        return LOCAL.pack(self.local_fields(record, extra)) + record.full_name + extra

    def descriptor_fields(self, record):
        return self.sums(record)

    def descriptor(self, record):
        if not self.uses_descriptor(record):
            return b""
        fields = self.descriptor_fields(record)
        if self.has_wide_descriptor(record):
            return DESCRIPTOR_64.pack(fields)
        return DESCRIPTOR_32.pack(fields | {k: fields[k] & MAX_32 for k in ("compressed", "size")})

    # Padding

    def unpadded(self, record):
        return record.offset + LOCAL.size + len(record.full_name) + self.zip64_length(record) + 4

    def zip64_length(self, record):
        return len(self.local_zip64(record))

    def alignment_of(self, record):
        return self.alignment

    def filler_length(self, record):
        return -self.unpadded(record) % self.alignment_of(record)

    def filler(self, length):
        return b"Z" * length

    def padding(self, record):
        length = capped(self.filler_length(record))
        return struct.pack("<2H", PADDING_ID, length & MAX_16) + self.filler(length)

    # ZIP64

    def size_is_wide(self, record):
        return max(record.size, record.compressed) >= MAX_32

    def offset_is_wide(self, record):
        return record.offset >= MAX_32

    def moved(self, record):
        sizes = {"size": record.size, "compressed": record.compressed}
        offset = {"offset": record.offset} if self.offset_is_wide(record) else {}
        return (sizes if self.size_is_wide(record) else {}) | offset

    def zip64_field(self, moved):
        body = struct.pack(f"<{len(moved)}Q", *moved.values())
        return extra_field(ZIP64_ID, body) if body else b""

    def local_moved(self, record):
        moved = self.moved(record)
        is_deferred = "compressed" in moved and self.uses_descriptor(record)
        return moved | {"compressed": 0} if is_deferred else moved

    def local_zip64(self, record):
        return self.zip64_field(self.local_moved(record))

    def has_wide_descriptor(self, record):
        return bool(self.local_zip64(record)) or self.size_is_wide(record)

    # The directory and the end records

    def central_extra(self, record):
        return self.zip64_field(self.moved(record))

    def placeholders(self, record):
        return dict.fromkeys(self.moved(record), MAX_32)

    def entry_fields(self, record):
        values = self.sums(record) | {"offset": record.offset}
        return (
            self.shared_fields(record)
            | {key: value & MAX_32 for key, value in values.items()}
            | self.placeholders(record)
            | {"external": DIRECTORY_ATTRIBUTE if record.full_name.endswith(b"/") else 0}
        )

    def entry(self, record):
        extra = self.central_extra(record)
        fields = self.entry_fields(record) | {"extra_length": len(extra)}
        return ENTRY.pack(fields) + record.full_name + extra

    def listed(self):
        return self.records

    def write_directory(self):
        offset, listed = self.file.tell(), self.listed()
        size = self.file.write(b"".join(map(self.entry, listed)))
        return {"count_here": len(listed), "count": len(listed), "size": size, "offset": offset}

    def uses_zip64_end(self, totals):
        return True

    def zip64_end_fields(self, totals):
        return totals | {"length": 44, "made_by": 0x31E, "needed": 45}

    def locator_fields(self, offset):
        return {"offset": offset, "disks": 1}

    def end_fields(self, totals):
        return {key: min(totals[key], most) for key, most in END_PLACEHOLDERS.items()}

    def write_end(self, totals):
        if self.uses_zip64_end(totals):
            offset = self.file.tell()
            self.file.write(ZIP64_END.pack(self.zip64_end_fields(totals)))
            self.file.write(LOCATOR.pack(self.locator_fields(offset)))
        self.file.write(END.pack(self.end_fields(totals)))

    # The closing records

    def add_closing(self, name, data):
        self.emit(Record(name, len(data), data))

    def add_closing_records(self):
        self.add_version()
        self.add_byteorder()
        self.add_id()

    def has_own_version(self):
        return OLD_VERSION_NAME in self.names or NEW_VERSION_NAME in self.names

    def version_name(self):
        return OLD_VERSION_NAME if self.number <= 5 else NEW_VERSION_NAME

    def version_text(self):
        return b"%d\n" % self.number

    def add_version(self):
        if not self.has_own_version():
            self.add_closing(self.version_name(), self.version_text())

    def byteorder(self):
        return sys.byteorder.encode()

    def add_byteorder(self):
        if b"byteorder" not in self.names:
            self.add_closing(b"byteorder", self.byteorder())

    def add_id(self):
        self.add_closing(ID_NAME, self.id_text(self.name_half(), self.crc_half()))

    def id_text(self, name_half, crc_half):
        return b"%020d%020d" % (name_half, crc_half)

    def hashed_names(self):
        return [record.name for record in self.records]

    def name_half(self):
        return int(serialization_id.compute(self.hashed_names(), [])[:20])

    def crc_half(self):
        state = 0
        for value in self.folded:
            state = self.fold(state, value)
        return state

    def fold(self, state, value):
        return state ^ (value + 0x9E3779B9 + (state << 6) + (state >> 2)) & MAX_64

    def true_crcs(self, record):
        return [record.crc] if record.size else []

    def quirky_pieces(self, record):
        stored = record.data if record.method == STORED else None
        return [record.full_name, stored or b""]

    def looks_like_descriptor(self, piece):
        return len(piece) >= 8 and piece.startswith(DESCRIPTOR_32.magic)

    def false_crcs(self, record):
        pieces = filter(self.looks_like_descriptor, self.quirky_pieces(record))
        return [int.from_bytes(piece[4:8], "little") for piece in pieces]

    # The protocol's calls

    def put(self, name, data):
        self.add(Record(name, len(data), data))

    def put_deflated(self, name, data):
        self.add(Record(name, len(data), data, DEFLATED))

    def put_repeated(self, name, data, times):
        self.put(name, data * times)

    def put_zeros(self, name, size):
        self.put(name, bytes(capped(size)))

    def reserve(self, name, size):
        self.add(Record(name, size, None))

    def min_version(self, version):
        self.number = max(self.number, version)

    def set_alignment(self, alignment):
        require(alignment > 0, "an alignment of 0")
        self.alignment = alignment

    def skip_crc(self):
        self.computes_crcs = False

    def close(self):
        self.check_open()
        self.closing = True
        self.add_closing_records()
        self.write_end(self.write_directory())
        self.closed = True
