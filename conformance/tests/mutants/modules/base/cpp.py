"""The calls of read_cpp, but for optimizers (spec/cpp.md)."""

import io
from itertools import count, takewhile

from mutants.checkpoints.base.calls import typed
from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import Special, Tensor
from mutants.errors import refuse, require
from mutants.modules.base.model import Instance


class InputArchives:
    def call_read_via(self, source):
        self.stream = io.BytesIO(self.handed_over(source, self.file.read()))

    def handed_over(self, source, data):
        return data

    def keys_of(self, archive):
        return typed(archive, Instance).attributes

    def has_key(self, archive, key):
        return key in self.keys_of(archive)

    def value_at(self, archive, key):
        return self.keys_of(archive).get(key)

    def path_text(self, path):
        return ".".join(path)

    def needed(self, archive, key, kind=object, path=()):
        if not self.has_key(archive, key) or not isinstance(self.value_at(archive, key), kind):
            refuse(f"there is no {self.path_text((*path, key))}")
        return self.value_at(archive, key)

    def within(self, keys):
        archive = self.root()
        for key in keys:
            archive = self.needed(archive, key, Instance)
        return archive

    def call_list_keys(self, within):
        return list(self.keys_of(self.within(within)))

    def call_read_key(self, within, key):
        return self.graph(self.needed(self.within(within), key))

    def call_try_read_key(self, within, key):
        return self.call_read_key(within, key) if self.has_key(self.within(within), key) else None

    def single_tensor(self, archive):
        return self.needed(archive, "0", Tensor | Special)

    def call_load_tensor(self):
        return self.graph(self.single_tensor(self.root()))

    def vector(self, archive):
        values = (self.value_at(archive, str(index)) for index in count())
        return list(takewhile(lambda value: isinstance(value, Tensor | Special), values))

    def call_load_vector(self):
        return self.graph(self.vector(self.root()))

    def fitted(self, tensor, dtype):
        require(dtype == tensor.dtype or (dtype.numpy and tensor.dtype.numpy), "another dtype")
        return self.converted(tensor, dtype)

    def filled_tensor(self, archive, name, dtype, role, path):
        return [((*path, name), self.fitted(self.needed(archive, name, Tensor, path), dtype))]

    def filled_child(self, archive, name, outline, path):
        return self.filled(self.needed(archive, name, Instance, path), outline, (*path, name))

    def saved_children(self, outline):
        return [(name, child) for name, child in outline["children"] if child is not None]

    def filled(self, archive, outline, path):
        found = []
        for role in ("parameters", "buffers"):
            for name, dtype in outline[role]:
                found += self.filled_tensor(archive, name, DTYPES[dtype], role, path)
        for name, child in self.saved_children(outline):
            found += self.filled_child(archive, name, child, path)
        return found

    def call_load_module(self, module):
        return [self.entry(*each) for each in self.filled(self.root(), module, ())]

    def call_pickle_load(self):
        return self.graph(self.root())
