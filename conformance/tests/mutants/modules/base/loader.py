"""A correct reader of modules, in steps so small that a mutant replaces only one."""

from mutants.checkpoints.base.loader import Loader
from mutants.errors import require
from mutants.modules.base.answers import Answers
from mutants.modules.base.bytecode import Bytecode
from mutants.modules.base.cpp import InputArchives
from mutants.modules.base.declarations import Declarations
from mutants.modules.base.dialect import Dialect
from mutants.modules.base.entries import Entries
from mutants.modules.base.optimizers import Optimizers
from mutants.modules.base.scripts import Scripts
from mutants.modules.base.tables import Tables

READING = (Declarations, Dialect, Scripts, Bytecode, Tables, Entries)


class ModuleLoader(*READING, Answers, InputArchives, Optimizers, Loader):
    without_debug = False

    def __init__(self, path):
        super().__init__(path)
        self.declared, self.loaded = {}, []

    def root(self):
        if not self.loaded:
            self.stream.seek(0)
            self.loaded.append(self.load(self.stream))
        return self.loaded[0]

    def is_flat(self):
        self.root()
        require(self.in_module or self.flat, "no module")
        return bool(self.flat)

    def source_of(self, qualifier):
        return self.flat_source(qualifier) if self.flat else self.script_source(qualifier)

    def functions(self):
        return self.flat_functions() if self.is_flat() else self.script_functions()

    # The calls of read_module

    def call_without_debug(self):
        self.without_debug = True

    def call_attributes(self):
        self.is_flat()
        return self.graph(self.root())

    def call_constants(self):
        return self.graph(self.flat_constants() if self.is_flat() else self.script_constants())

    def call_extra_file(self, name):
        return (self.flat_extra_file if self.is_flat() else self.script_extra_file)(name).hex()

    def call_source(self, qualifier):
        self.is_flat()
        require((source := self.source_of(qualifier)) is not None, "no such source")
        return source

    def call_bytecode_version(self):
        return self.flat_bytecode_version() if self.is_flat() else self.script_bytecode_version()

    def call_operator_version(self):
        return self.flat_operator_version() if self.is_flat() else self.script_operator_version()

    def call_operators(self):
        return [self.operator_name(*each) for f in self.functions() for each in f.operators]

    def call_functions(self):
        return [*map(self.function_fields, self.functions())]

    def call_debug_handles(self, name):
        return self.flat_handles(name) if self.is_flat() else self.script_handles(name)
