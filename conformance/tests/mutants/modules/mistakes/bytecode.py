"""Mistakes against spec/lite.md, and in the functions of a flatbuffer module."""

from dataclasses import replace

from mutants.errors import refuse, require
from mutants.modules.base.bytecode import CODE_TABLES
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.schema import OPCODES, retyped, with_slots_swapped
from mutants.modules.ops import BOTH, MODULE
from mutants.registry import mutant, row_mutant


@mutant("LITE-MODULE", *BOTH)
class BytecodeMeansAnotherFormat(ModuleLoader):
    def holds_module(self):
        return super().holds_module() and not self.archive.exists(b"bytecode.pkl")


@mutant("LITE-MODULE", *BOTH)
class EveryKeyIsANumber(ModuleLoader):
    def script_root(self):
        require(not any(name.endswith(".storage") for name in self.archive.list()), "no number")
        return super().script_root()


@mutant("LITE-MODULE", *BOTH)
class WeightsNeedTheNewestBytecode(ModuleLoader):
    def script_root(self):
        require(not self.archive.exists(b"bytecode.pkl") or self.bytecode()[0] == 8, "too old")
        return super().script_root()


class Functions(ModuleLoader):
    """One part of each function passes through `changed`."""

    def functions(self):
        found = super().functions()
        return [replace(f, **{self.part: self.changed(getattr(f, self.part))}) for f in found]


def each(change):
    return lambda rows: [change(*row) for row in rows]


for row, (part, changed) in {
    "swap-x-and-n": ("instructions", each(lambda op, x, n: [op, n, x])),
    "have-a-short-x": ("instructions", each(lambda op, x, n: [op, (x + 32768) % 65536 - 32768, n])),
    "drop-overloads": ("operators", each(lambda name, overload, count: [name, "", count])),
    "take-0-for-no-count": ("operators", each(lambda name, over, n: [name, over, n or None])),
    "merge-operators": ("operators", lambda rows: [*{tuple(r[:2]): r for r in rows}.values()]),
    "drop-none-constants": ("constants", lambda items: [c for c in items if c is not None]),
    "drop-types": ("types", lambda types: []),
    "drop-self": ("arguments", lambda rows: rows[1:]),
    "drop-false-defaults": ("arguments", each(lambda name, kind, d: [name, kind, d or None])),
    "have-short-names": ("name", lambda name: name.rpartition(".")[2]),
}.items():
    for rule in ("LITE-LAYOUT", "FLAT-FUNCTION"):
        row_mutant(rule, Functions, row, MODULE, part=part, changed=staticmethod(changed))


@mutant("LITE-LAYOUT", MODULE)
@mutant("FLAT-FUNCTION", MODULE)
class OnlyTheFirstFunction(ModuleLoader):
    def functions(self):
        return super().functions()[:1]


@mutant("LITE-LAYOUT", MODULE)
@mutant("FLAT-FUNCTION", MODULE)
class EmptyOverloadLeavesADot(ModuleLoader):
    def operator_name(self, name, overload, count):
        return f"{name}.{overload}"


class BytecodeFolder(ModuleLoader):
    def bytecode_folder(self):
        return self.always


row_mutant("LITE-LAYOUT", BytecodeFolder, "is-its-own", MODULE, always="bytecode")
row_mutant("LITE-OLD", BytecodeFolder, "is-constants", MODULE, always="constants")


@mutant("LITE-LAYOUT", MODULE)
class BytecodeVersionIsTheArchives(ModuleLoader):
    def script_bytecode_version(self):
        return self.archive.number


class Versions(ModuleLoader):
    pass


for version in range(4, 8):
    row_mutant(
        "LITE-OLD", Versions, f"lack-{version}", MODULE, versions={*range(4, 10)} - {version}
    )
row_mutant("LITE-VERSION", Versions, "have-no-end", MODULE, versions=range(4, 2**63))
row_mutant("LITE-VERSION", Versions, "end-at-10", MODULE, versions=range(4, 11))
row_mutant("LITE-VERSION", Versions, "end-at-8", MODULE, versions=range(4, 9))


class CountFrom(ModuleLoader):
    def check_bytecode_version(self, version):
        self.has_counts = version >= self.first

    def operator(self, items):
        require(len(items) == 3 or not self.has_counts, "no count")
        return super().operator(items if self.has_counts else items[:2])


for first in (5, 7):
    row_mutant("LITE-OLD", CountFrom, first, MODULE, first=first)


@mutant("LITE-OLD", MODULE)
class MissingCountIsZero(ModuleLoader):
    def operator(self, items):
        return [*items, 0][:3]


@mutant("LITE-OLD", MODULE)
class OwnFolderBefore6(ModuleLoader):
    def check_bytecode_version(self, version):
        require(version != 5 or not self.memories, "no such record")


@mutant("LITE-HANDLES", MODULE)
class HandlesOfTheFirstFunction(ModuleLoader):
    def script_handles(self, name):
        return super().script_handles(next(iter(self.handles_by_function())))


class Handles(ModuleLoader):
    def call_debug_handles(self, name):
        return self.changed(super().call_debug_handles(name))


for row, changed in {
    "are-dropped": lambda handles: [],
    "lose-negative-ones": lambda handles: [handle for handle in handles if handle >= 0],
    "have-32-bits": lambda handles: [(handle + 2**31) % 2**32 - 2**31 for handle in handles],
}.items():
    for rule in ("LITE-HANDLES", "FLAT-HANDLES"):
        row_mutant(rule, Handles, row, MODULE, changed=staticmethod(changed))


@mutant("LITE-LAYOUT", MODULE)
class HandlesAreNeeded(ModuleLoader):
    def script_functions(self):
        self.handles_by_function()
        return super().script_functions()


class IgnoresTableName(ModuleLoader):
    def table(self, pair, name):
        return pair[1] if name in self.names else super().table(pair, name)


for name in (*CODE_TABLES, "arguments", "returns", "default_value"):
    row_mutant("LITE-MALFORMED", IgnoresTableName, name, MODULE, names=[name])


@mutant("LITE-MALFORMED", MODULE)
class MissingTableIsEmpty(ModuleLoader):
    def tables(self, pairs, names):
        return super().tables((*pairs, *((name, ()) for name in names[len(pairs) :])), names)


@mutant("LITE-MALFORMED", MODULE)
class ShortInstructionIsFilled(ModuleLoader):
    def instruction(self, items):
        return super().instruction((*items, *(0,) * (3 - len(items))))


@mutant("LITE-MALFORMED", MODULE)
class LongInstructionIsCut(ModuleLoader):
    def instruction(self, items):
        return super().instruction(items[:3])


class FunctionLayout(ModuleLoader):
    pass


for row, attributes in {
    "has-a-signed-n": {"schema": retyped("Function", instructions="[bxhi")},
    "swaps-the-schema": {"schema": with_slots_swapped("Schema", "arguments", "returns")},
    "has-no-default-count": {"defaults": {}},
    "ends-at-opcode-30": {"opcodes": OPCODES[:31]},
    "ends-before-warn": {"opcodes": OPCODES[: OPCODES.index("WARN")]},
    "lacks-profile-op": {"opcodes": [name for name in OPCODES if name != "PROFILE_OP"]},
}.items():
    row_mutant("FLAT-FUNCTION", FunctionLayout, row, MODULE, **attributes)


@mutant("FLAT-FUNCTION", MODULE)
class CountStaysNegative(ModuleLoader):
    def flat_operator(self, table):
        return list(table.values())


@mutant("FLAT-OBJECT", *BOTH)
class FunctionIsAnUnknownTag(ModuleLoader):
    def entry_function(self, table):
        refuse("an unknown tag")


@mutant("LITE-EARLY", MODULE)
class EveryKeyIsWithinTheFolder(ModuleLoader):
    def is_record_name(self, key):
        return False


@mutant("LITE-UNNUMBERED", MODULE)
class BytecodeStartsWithItsVersion(ModuleLoader):
    def unnumbered_function(self, parts):
        refuse("the version is no number")


@mutant("LITE-UNNUMBERED", MODULE)
class EveryFunctionHasTypes(ModuleLoader):
    def with_types(self, code):
        return code
