"""The bytecode of a lite archive (spec/lite.md)."""

from mutants.checkpoints.base.calls import items_of, typed
from mutants.errors import require
from mutants.modules.base.model import Function

CODE_TABLES = ("instructions", "operators", "constants", "types", "register_size")


class Bytecode:
    versions = range(4, 10)

    def bytecode_folder(self):
        is_old = any(name.startswith(b"bytecode/") for name, _ in self.archive.records)
        return "bytecode" if is_old else "constants"

    def bytecode(self):
        entries = typed(self.read_pickle("bytecode", self.bytecode_folder()), tuple)
        if entries and isinstance(entries[0], tuple):
            return 3, [*map(self.unnumbered_function, entries)]
        version, *functions = entries
        self.check_bytecode_version(version)
        return version, functions

    def unnumbered_function(self, parts):
        name, code = items_of(parts, 2)
        return name, self.with_types(code), (("arguments", ()), ("returns", ()))

    def with_types(self, code):
        return (*code[:3], ("types", ()), code[3]) if len(code) == 4 else code

    def is_record_name(self, key):
        return self.in_module and "/" in str(key)

    def storage_name(self, key):
        return key.encode() if self.is_record_name(key) else super().storage_name(key)

    def check_bytecode_version(self, version):
        require(version in self.versions, "an unknown version")

    def tables(self, pairs, names):
        require(len(typed(pairs, tuple)) >= len(names), "a table is missing")
        return [self.table(pair, name) for pair, name in zip(pairs, names, strict=False)]

    def table(self, pair, name):
        require(items_of(pair, 2)[0] == name, "a misnamed table")
        return pair[1]

    def instruction(self, items):
        return list(items_of(items, 3))

    def operator(self, items):
        return [*items_of(items, 2, 3), None][:3]

    def lite_arguments(self, arguments):
        return [self.tables(each, ("name", "type", "default_value")) for each in arguments]

    def lite_function(self, parts):
        name, code, schema = items_of(parts, 3)
        instructions, operators, constants, types, registers = self.tables(code, CODE_TABLES)
        return Function(
            name,
            [*map(self.instruction, instructions)],
            [*map(self.operator, operators)],
            list(constants),
            list(types),
            registers,
            *map(self.lite_arguments, self.tables(schema, ("arguments", "returns"))),
        )

    def script_functions(self):
        return [*map(self.lite_function, self.bytecode()[1])]

    def script_bytecode_version(self):
        self.script_functions()
        return self.bytecode()[0]

    def handles_by_function(self):
        return dict(typed(self.read_pickle("mobile_debug_handles"), tuple)[1:])

    def script_handles(self, name):
        found = self.handles_by_function()
        require(name in found, "no such function")
        return list(self.tables(found[name], ["function_debug_handles"])[0][0])
