"""Mistakes in writing a flatbuffer module."""

from mutants.modules.base.saver import ModuleSaver
from mutants.modules.base.schema import SCALAR_TYPES, TAGS, retyped, with_slots_swapped
from mutants.modules.mistakes.flatbuffers import exchanged
from mutants.modules.ops import FLAT, RESAVE
from mutants.registry import mutant, row_mutant


class RootField(ModuleSaver):
    def built(self, root):
        return super().built(root | {self.field: self.changed(root[self.field])})


for field, row, changed in [
    ("bytecode_version", "is-8", lambda number: 8),
    ("bytecode_version", "is-absent", lambda number: None),
    ("storage_data_size", "is-absent", lambda number: None),
    ("storage_data_size", "is-too-large", lambda number: number + 1),
    ("mobile_ivalue_size", "is-the-root", lambda number: number - 1),
]:
    attributes = {"field": field, "changed": staticmethod(changed)}
    row_mutant("FLAT-LOADABLE", RootField, f"{field}-{row}", FLAT, **attributes)


class OmitsEmpty(ModuleSaver):
    def is_written(self, name, value):
        return super().is_written(name, value) and (name != self.field or bool(value))


for field in ("extra_files", "sizes", "data", "items"):
    row_mutant("FLAT-LOADABLE", OmitsEmpty, field, FLAT, field=field)
for field in ("overload_name", "constants"):
    row_mutant("FLAT-LOADABLE", OmitsEmpty, field, RESAVE, field=field)


class Misaligns(ModuleSaver):
    def alignment_of(self, layout, what):
        return min(super().alignment_of(layout, what), 4 if what == self.what else 8)


for what in ("bare", "elements", "field"):
    row_mutant("FLAT-LOADABLE", Misaligns, what, FLAT, what=what)


class Encoding(ModuleSaver):
    pass


for rule, row, attributes in [
    ("FLAT-LOADABLE", "without-identifier", {"identifier": b""}),
    ("FLAT-LOADABLE", "without-terminators", {"terminator": b""}),
    ("FLAT-LOADABLE", "with-sizes-of-64-bits", {"schema": retyped("TensorMetadata", sizes="[q")}),
    (
        "MODULE-VALUE",
        "with-a-swapped-dict",
        {"schema": with_slots_swapped("Dict", "keys", "values")},
    ),
    ("MODULE-VALUE", "with-a-list-for-a-tuple", {"tags": exchanged(TAGS, "List", "Tuple")}),
    ("MODULE-VALUE", "with-int8-first", {"scalar_types": exchanged(SCALAR_TYPES, "int8", "uint8")}),
    ("MODULE-VALUE", "with-wide-bools", {"schema": retyped("BoolList", items="[i")}),
    ("FLAT-ALIGN", "aligned-to-4", {"storage_alignment": 4}),
    ("FLAT-ALIGN", "aligned-to-8", {"storage_alignment": 8}),
]:
    row_mutant(rule, Encoding, row, FLAT, **attributes)


@mutant("FLAT-ALIGN", FLAT, RESAVE)
class CountIsAligned(ModuleSaver):
    def add_bytes(self, data):
        self.pad(16)
        return self.add_counted(len(data), data, 4)


@mutant("FLAT-LOADABLE", FLAT)
class NoneIsNotFirst(ModuleSaver):
    def start_entries(self):
        pass


@mutant("FLAT-LOADABLE", FLAT, RESAVE)
class ParentComesFirst(ModuleSaver):
    def add_entry(self, value):
        self.entries.append(None)
        index = len(self.entries) - 1
        self.entries[index] = self.entry_table(*self.entry_of(value))
        return index


@mutant("FLAT-LOADABLE", FLAT)
class ClassHasNoKind(ModuleSaver):
    def is_written(self, name, value):
        return name != "type" and super().is_written(name, value)


@mutant("FLAT-LOADABLE", FLAT)
class SourceIsUnderItsPath(ModuleSaver):
    def add_source(self, qualifier, text):
        super().add_source(self.source_record(qualifier), text)


@mutant("MODULE-VALUE", FLAT)
class StringLengthIsInCharacters(ModuleSaver):
    def string_length(self, value, data):
        return len(value)


class ExtraFiles(ModuleSaver):
    def module_table(self, root, sources, extra_files, *rest, **named):
        return super().module_table(root, sources, self.changed(extra_files), *rest, **named)


for row, changed in {
    "are-dropped": lambda files: {},
    "end-at-a-zero": lambda files: {n: data.partition(b"\0")[0] for n, data in files.items()},
    "are-text": lambda files: {n: data.decode(errors="replace") for n, data in files.items()},
}.items():
    row_mutant("MODULE-KEEP", ExtraFiles, row, FLAT, changed=staticmethod(changed))


class Merges(ModuleSaver):
    def merge_key(self, value):
        key = self.key(value)
        return super().merge_key(value) if key is None else ("merged", key)


def is_plain(value):
    return isinstance(value, bool | int | float | str)


for row, key in {
    "equal-numbers": lambda v: v if isinstance(v, int | float) and v else None,
    "equal-floats": lambda v: v if isinstance(v, float) else None,
    "equal-complex-numbers": lambda v: v if isinstance(v, complex) else None,
    "equal-tuples": lambda v: v if isinstance(v, tuple) and all(map(is_plain, v)) else None,
    "equal-texts": lambda v: str(v) if is_plain(v) else None,
    "empty-lists": lambda v: () if v == [] else None,
    "views-of-one-storage": lambda v: v.storage.memory if hasattr(v, "storage") else None,
}.items():
    row_mutant("FLAT-KEEP", Merges, row, FLAT, key=staticmethod(key))


class Cuts(ModuleSaver):
    def view_arguments(self, tensor):
        arguments = list(super().view_arguments(tensor))
        found = arguments[self.place]
        arguments[self.place] = cut(found) if self.place == 1 else [*map(cut, found)]
        return arguments


def cut(number):
    return (number + 2**31) % 2**32 - 2**31


for place, row in enumerate(("offset", "sizes", "strides"), 1):
    row_mutant("FLAT-KEEP", Cuts, row, FLAT, place=place)


@mutant("FLAT-KEEP", FLAT)
class SizesAreUnsigned(ModuleSaver):
    def narrowed(self, number):
        return cut(number) if number < 2**32 else super().narrowed(number)


@mutant("FLAT-KEEP", FLAT)
class SparseIsItsValues(ModuleSaver):
    def special_table(self, tensor):
        values = tensor.parts.get("values")
        return self.tensor_table(values) if values else super().special_table(tensor)


@mutant("FLAT-KEEP", FLAT)
class FlagIsAppliedToTheSharedStorage(ModuleSaver):
    def unflagged(self, tensor):
        made = super().unflagged(tensor)
        if tensor.flags and made.storage.memory.size == tensor.storage.memory.size:
            self.datas[self.data_index(tensor.storage)] = self.storage_bytes(made.storage)
        return made
