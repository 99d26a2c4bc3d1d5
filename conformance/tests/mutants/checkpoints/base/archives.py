"""Checkpoints in archives (spec/storages.md and spec/byte-order.md)."""

import io
import os
from functools import partial

from mutants.checkpoints.base.calls import items_of, typed
from mutants.checkpoints.base.dtypes import CLASSES
from mutants.checkpoints.base.model import Memory, Storage, is_global
from mutants.container.base.reader import Reader
from mutants.errors import MEMORY_CAP, refuse, require

OTHER_KINDS = (b"constants.pkl", b"model.json", b"archive_format", b".data/extern_modules")


class Window:
    """A stream from `base` on, as a file of its own."""

    def __init__(self, stream, base):
        self.stream, self.base, self.read = stream, base, stream.read

    def seek(self, offset, whence=os.SEEK_SET):
        start = self.base if whence == os.SEEK_SET else 0
        return self.stream.seek(start + offset, whence) - self.base


class Archives:
    container = Reader
    largest_read_at_once = MEMORY_CAP

    def load_archive(self, stream):
        self.archive = self.open_archive(stream)
        self.memories = self.new_memories()
        self.is_big_endian = self.read_byteorder()
        return self.unpickle(io.BytesIO(self.main_pickle()), self.archive_storage)

    def open_archive(self, stream):
        return self.container(Window(stream, stream.tell()))

    def new_memories(self):
        return {}

    def main_pickle(self):
        require(not any(map(self.archive.exists, OTHER_KINDS)), "no checkpoint")
        return self.archive.whole(b"data.pkl")

    def read_byteorder(self):
        if not self.archive.exists(b"byteorder"):
            return False
        return self.parse_byteorder(self.archive.whole(b"byteorder"))

    def parse_byteorder(self, text):
        require(text in (b"little", b"big"), "an unknown byte order")
        return text == b"big"

    def id_items(self, identifier, count):
        tag, *items = items_of(typed(identifier, tuple), count)
        require(tag == "storage", "another tag")
        return items

    def class_dtype(self, kind):
        require(is_global(kind), "no class")
        return CLASSES.get(kind.name) or self.unknown_class(kind.name)

    def unknown_class(self, name):
        refuse(f"the unknown class {name}")

    def device_of(self, device):
        return typed(device, str)

    def byte_count(self, count, dtype):
        return self.natural(count) * dtype.size

    def archive_storage(self, identifier):
        kind, key, device, count = self.id_items(identifier, 5)
        dtype = self.class_dtype(kind)
        memory = self.memory_of(typed(key, str | int), self.byte_count(count, dtype))
        return Storage(memory, dtype, count, self.device_of(device))

    def memory_of(self, key, size):
        if key not in self.memories:
            self.memories[key] = self.record_memory(self.storage_entry(key))
        self.check_size(self.memories[key].size, size)
        return self.memories[key]

    def storage_folder(self):
        is_first = self.archive.number == 1 and any(
            name.startswith(b"tensors/") for name, _ in self.archive.records
        )
        return b"tensors/" if is_first else b"data/"

    def storage_name(self, key):
        return self.storage_folder() + str(key).encode()

    def storage_entry(self, key):
        return self.archive.find(self.storage_name(key))

    def check_size(self, found, stated):
        require(found == stated, "a record of another size")

    def record_memory(self, entry):
        memory = Memory(entry["size"], partial(self.archive.part, entry), self.is_big_endian)
        if entry["size"] <= self.largest_read_at_once:
            memory.fill(self.record_data(entry))
        return memory

    def record_data(self, entry):
        return self.archive.contents(entry)
