"""The tar format (spec/tar.md)."""

import io
import struct
import tarfile

from mutants.checkpoints.base.calls import items_of, typed
from mutants.checkpoints.base.legacy import read_exactly
from mutants.checkpoints.base.machine import parsed
from mutants.checkpoints.base.model import Memory, Storage
from mutants.errors import capped, require


class Tars:
    def load_tar(self, stream):
        self.members, self.by_key = self.read_members(stream), {}
        self.read_tar_storages(self.member("storages"))
        self.read_tar_tensors(self.member("tensors"))
        return self.unpickle(self.member("pickle"), self.tar_id)

    def read_members(self, stream):
        with tarfile.open(fileobj=stream, mode="r:") as tar:
            return {each.name: tar.extractfile(each).read() for each in tar if each.isfile()}

    def member(self, name):
        require(name in self.members, f"no member {name}")
        return io.BytesIO(self.members[name])

    def known(self, key):
        require(key in self.by_key, "an unknown key")
        return self.by_key[key]

    def read_tar_storages(self, member):
        for _ in range(self.natural(self.unpickle(member))):
            key, device, kind = items_of(self.unpickle(member), 3)
            dtype, count = self.class_dtype(kind), self.read_count(member)
            memory = Memory(capped(count * dtype.size))
            self.read_data(member, memory)
            self.by_key[key] = Storage(memory, dtype, count, device)
        for view_key, key, offset, count in self.tar_views(member):
            self.by_key[view_key] = self.storage_view(self.known(key), view_key, offset, count)

    def tar_views(self, member):
        return [items_of(view, 4) for view in typed(self.unpickle(member), list)]

    def read_rank(self, member):
        return self.read_count(member) & 0xFFFFFFFF

    def read_numbers(self, member, count):
        return struct.unpack(f"<{count}q", read_exactly(member, capped(8 * count)))

    def read_geometry(self, member):
        rank = self.read_rank(member)
        size, strides, (offset,) = (self.read_numbers(member, n) for n in (rank, rank, 1))
        return offset, size, strides

    def read_tar_tensors(self, member):
        for _ in range(self.natural(self.unpickle(member))):
            key, storage_key, _ = items_of(self.unpickle(member), 3)
            self.by_key[key] = self.make_tensor(
                self.known(storage_key), *self.read_geometry(member)
            )

    def tar_id(self, identifier):
        if isinstance(identifier, tuple):
            return self.module_class(*items_of(identifier, 3))
        return self.known(parsed(int, identifier))
