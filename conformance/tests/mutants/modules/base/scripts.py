"""The records of a TorchScript archive (spec/script.md)."""

from mutants.checkpoints.base.calls import typed
from mutants.errors import require
from mutants.modules.base.model import is_module


class Scripts:
    def holds_module(self):
        return self.archive.exists(b"constants.pkl")

    def load_archive(self, stream):
        start = stream.tell()
        self.archive = self.open_archive(stream)
        if self.holds_module():
            return self.load_script()
        stream.seek(start)
        return super().load_archive(stream)

    def load_script(self):
        self.in_module, self.memories_by_folder = True, {}
        self.archive.filtering = self.without_debug
        self.is_big_endian = self.read_byteorder()
        return self.script_root()

    def script_root(self):
        root = self.read_pickle("data")
        self.check_root(root)
        return root

    def check_root(self, root):
        is_opaque_module = hasattr(root, "state") and not self.is_cpp_class(root.name)
        require(is_module(root) or is_opaque_module, "the root is no module")

    def source_record(self, qualifier):
        return f"code/{qualifier.replace('.', '/')}.py".encode()

    def script_source(self, qualifier):
        name = self.source_record(qualifier)
        return self.source_text(self.archive.whole(name)) if self.archive.exists(name) else None

    def source_text(self, data):
        return data.decode()

    def script_constants(self):
        return typed(self.read_pickle("constants"), tuple)

    def script_extra_file(self, name):
        return self.archive.whole(b"extra/" + name.encode())

    def script_operator_version(self):
        return self.archive.number
