"""A correct writer of modules, in steps so small that a mutant replaces only one."""

import os

from mutants.checkpoints.base.saver import MemoryWriter
from mutants.modules.base.building import Building
from mutants.modules.base.declaring import Declaring
from mutants.modules.base.flattening import Flattening
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.outputs import OutputArchives
from mutants.modules.base.pickling import Pickling
from mutants.modules.base.requests import Requests

# The container's writer adds these.
CLOSING = ("version", ".data/version", "byteorder", ".data/serialization_id")


class ModuleSaver(Requests, Declaring, Pickling, Flattening, Building, OutputArchives):
    loader = ModuleLoader

    def __init__(self, path):
        self.path = path

    def write(self, data):
        with open(self.path, "wb") as file:
            file.write(data)

    # Archives

    def pickle_records(self, name, value):
        pickle, storages = self.pickled_value(value)
        return {f"{name}/{key}": data for key, data in storages.items()} | {f"{name}.pkl": pickle}

    def source_record(self, qualifier):
        return f"code/{qualifier.replace('.', '/')}.py"

    def script_records(self, root, sources):
        code = {self.source_record(name): text.encode() for name, text in sources.items()}
        return self.pickle_records("data", root) | code | self.pickle_records("constants", ())

    def put_record(self, writer, name, data):
        writer.put(name.encode(), data)

    def write_archive(self, records, version=3):
        writer = MemoryWriter(b"archive" if self.sink else os.fsencode(self.path))
        writer.number = version
        for name, data in records.items():
            self.put_record(writer, name, data)
        writer.close()
        self.write(writer.file.getvalue())

    # Saving a module again

    def change(self, root, path, value):
        for name in path[:-1]:
            root = root.attributes[name]
        root.attributes[path[-1]] = value

    def write_module(self, original, changes, storages, **_):
        self.original = self.loader(original)
        with self.original.file:
            root = self.original.root()
            self.take_storages(storages)
            for each in changes:
                self.change(root, each["name"], self.value_of(each["value"]))
            (self.resave_flatbuffer if self.original.flat else self.resave_archive)(root)

    def kept_records(self):
        archive = self.original.archive
        names = [name for name in archive.list() if name not in CLOSING]
        return {n: archive.get(n.encode()) for n in names if not n.startswith(("data/", "data."))}

    def kept_version(self):
        return self.original.call_operator_version()

    def resave_archive(self, root):
        records = self.pickle_records("data", root) | self.kept_records()
        if self.original.is_big_endian:
            records |= self.pickle_records("constants", self.original.script_constants())
        self.write_archive(records, self.kept_version())

    def kept_parts(self):
        return {
            "sources": self.original.files("jit_sources"),
            "extra_files": self.original.files("extra_files"),
            "functions": self.original.flat_functions(),
            "constants": self.original.flat_constants(),
            "version": self.kept_version(),
        }

    def resave_flatbuffer(self, root):
        self.write(self.built(self.module_table(root, **self.kept_parts())))

    # A new flatbuffer

    def write_flatbuffer(self, value, storages, extra_files=(), **_):
        root = self.requested(value, storages)
        contents = {name: bytes.fromhex(data) for name, data in extra_files}
        self.write(self.built(self.module_table(root, self.declare_all(root), contents)))
