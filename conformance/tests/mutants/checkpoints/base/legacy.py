"""The legacy stream (spec/legacy.md)."""

from dataclasses import replace

from mutants.checkpoints.base.calls import items_of, typed
from mutants.checkpoints.base.model import Memory, Storage
from mutants.errors import require

MAGIC = 0x1950A86A20F9469CFC6C
VERSION = 1001


def read_exactly(stream, length):
    data = stream.read(length)
    require(len(data) == length, "cut off")
    return data


class Legacy:
    def load_legacy(self, stream):
        self.roots = self.new_roots()
        self.check_magic(self.unpickle(stream))
        self.check_version(self.unpickle(stream))
        self.note_machine(self.unpickle(stream))
        value = self.unpickle(stream, self.legacy_id)
        for key in self.listed_keys(typed(self.unpickle(stream), list)):
            self.read_storage(stream, self.listed_storage(key))
        self.check_all_listed()
        return value

    def new_roots(self):
        return {}

    def check_magic(self, number):
        require(number == MAGIC, "another magic number")

    def check_version(self, number):
        require(number == VERSION, "another version")

    def note_machine(self, machine):
        pass

    def legacy_id(self, identifier):
        if typed(identifier, tuple)[:1] == ("module",):
            return self.module_class(*items_of(identifier, 4)[1:])
        kind, key, device, count, view = self.id_items(identifier, 6)
        dtype = self.class_dtype(kind)
        memory = Memory(self.byte_count(count, dtype))
        storage = self.root_storage(typed(key, str | int), Storage(memory, dtype, count, device))
        return storage if view is None else self.storage_view(storage, *items_of(view, 3))

    def module_class(self, kind, file, source):
        return kind

    def root_storage(self, key, storage):
        first = self.roots.setdefault(key, storage)
        require(first.memory.size == storage.memory.size, "two sizes")
        return replace(storage, memory=first.memory)

    def storage_view(self, storage, key, offset, count):
        require(self.natural(offset) + self.natural(count) <= storage.count, "a long view")
        return replace(storage, start=offset * storage.dtype.size, count=count)

    def listed_keys(self, keys):
        return keys

    def listed_storage(self, key):
        require(typed(key, str | int) in self.roots, "a key that no id names")
        return self.roots[key]

    def read_count(self, stream):
        return int.from_bytes(read_exactly(stream, 8), "little")

    def check_count(self, count, storage):
        require(count == storage.count, "another count")

    def read_storage(self, stream, storage):
        self.check_count(self.read_count(stream), storage)
        self.read_data(stream, storage.memory)

    def read_data(self, stream, memory):
        if memory.size <= self.largest_read_at_once:
            memory.fill(read_exactly(stream, memory.size))
        else:
            self.skip_data(stream, memory)

    def skip_data(self, stream, memory):
        base = stream.tell()

        def read(start, length):
            require(base + start < 2**63, "cut off")
            stream.seek(base + start)
            return read_exactly(stream, length)

        memory.read = read
        read(memory.size - 1, 1)

    def check_all_listed(self):
        require(all(storage.memory.read for storage in self.roots.values()), "an unlisted key")
