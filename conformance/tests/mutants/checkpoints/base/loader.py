"""A correct reader of checkpoints, in steps so small that a mutant replaces only one."""

import io

from mutants.checkpoints.base.archives import Archives
from mutants.checkpoints.base.calls import Calls
from mutants.checkpoints.base.elements import Elements
from mutants.checkpoints.base.formats import Formats
from mutants.checkpoints.base.graphs import Graphs
from mutants.checkpoints.base.legacy import Legacy
from mutants.checkpoints.base.listing import Listing
from mutants.checkpoints.base.machine import Machine
from mutants.checkpoints.base.rebuilding import Rebuilding
from mutants.checkpoints.base.tars import Tars
from mutants.errors import require


class CountingFile(io.FileIO):
    count = 0

    def readinto(self, buffer):
        length = super().readinto(buffer)
        self.count += length
        return length


class Loader(
    Formats, Archives, Legacy, Tars, Machine, Calls, Rebuilding, Elements, Listing, Graphs
):
    def __init__(self, path):
        self.path = path
        self.file = self.stream = io.BufferedReader(CountingFile(path))

    def tensors(self):
        return self.listed(self.load_file(self.file))

    def read_value(self):
        return self.graph(self.load_file(self.file))

    # The calls of read_stream

    def call_decompress(self, codec):
        self.stream = self.decompressor(codec, self.file)

    def call_read(self, length):
        return self.stream.read(length).hex()

    def load_next(self):
        return self.load(self.stream)

    def call_load(self):
        return self.listed(self.load_next())

    def call_load_value(self):
        return self.graph(self.load_next())

    # The calls of read_lazily

    def open_lazily(self):
        self.largest_read_at_once = 0
        self.value = self.load_file(self.file)

    def call_describe(self):
        return [{"name": name} | self.described(each) for name, each in self.value.items()]

    def call_fetch(self, name):
        require(name in self.value, "no such tensor")
        return self.contents(self.value[name])

    def call_bytes_read(self):
        return self.file.raw.count

    def call_load_other(self, path):
        other = Loader(path)
        with other.file:
            other.tensors()
        return self.note_other(other.call_bytes_read())

    def note_other(self, count):
        pass
