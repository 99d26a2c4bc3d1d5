"""Mistakes in writing the archives of the C++ API."""

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import Tensor, tensor_of
from mutants.modules.base.model import Instance
from mutants.modules.base.outputs import archive_of
from mutants.modules.base.saver import ModuleSaver
from mutants.modules.mistakes import saving
from mutants.modules.mistakes.scripts import CONVERSIONS
from mutants.modules.ops import SAVE_CPP
from mutants.registry import mutant, row_mutant


class VectorKeys(ModuleSaver):
    def vector_archive(self, tensors):
        return archive_of(self.keyed(tensors))


for row, keyed in {
    "count-from-1": lambda tensors: {str(n): each for n, each in enumerate(tensors, 1)},
    "are-hexadecimal": lambda tensors: {f"{n:x}": each for n, each in enumerate(tensors)},
    "have-a-length": lambda tensors: {str(n): t for n, t in enumerate(tensors)} | {"size": 1},
    "skip-repeats": lambda tensors: {str(n): t for n, t in enumerate(dict.fromkeys(tensors))},
}.items():
    row_mutant("CPP-SAVE", VectorKeys, row, SAVE_CPP, keyed=staticmethod(keyed))


class Saves(ModuleSaver):
    def is_saved(self, module, name, value):
        return self.saves(module, name, value)


for row, saves in {
    "undefined-parameters": lambda module, name, v: v is not None or name in module.parameters,
    "skipped-children": lambda module, name, v: v is not None or name not in module.parameters,
    "no-buffers": lambda module, name, value: value is not None and name not in module.buffers,
    "no-empty-children": lambda m, n, v: v.attributes if isinstance(v, Instance) else v is not None,
}.items():
    row_mutant("CPP-SAVE", Saves, row, SAVE_CPP, saves=staticmethod(saves))


@mutant("CPP-SAVE", SAVE_CPP)
class KeysAreFlat(ModuleSaver):
    def module_archive(self, module):
        made, keys = super().module_archive(module), {}
        for name, value in made.attributes.items():
            inner = value.attributes.items() if isinstance(value, Instance) else None
            keys |= {name: value} if inner is None else {f"{name}.{k}": v for k, v in inner}
        return archive_of(keys)


@mutant("CPP-SAVE", SAVE_CPP)
class LayersAreRenumbered(ModuleSaver):
    def module_archive(self, module):
        made = super().module_archive(module)
        if all(name.isdecimal() for name in made.attributes):
            made.attributes = {str(n): each for n, each in enumerate(made.attributes.values())}
        return made


class Sink(ModuleSaver):
    def write(self, data):
        super().write(self.changed(data) if self.sink == self.faulty else data)


for sink in ("stream", "callback"):
    for row, changed in {
        "is-not-flushed": lambda data: data[:-22],
        "takes-64-kib": lambda data: data[: 1 << 16],
    }.items():
        attributes = {"faulty": sink, "changed": staticmethod(changed)}
        row_mutant("CPP-SAVE", Sink, f"{sink}-{row}", SAVE_CPP, **attributes)


class Optimizer(ModuleSaver):
    pass


for row, attributes in {
    "has-the-release": {"layout_version": "2.13.0"},
    "has-int-sizes": {"size_value": lambda self, size: size},
    "has-vectors-for-sizes": {
        "size_value": lambda _, size: tensor_of(size.to_bytes(8, "little"), DTYPES["int64"], (1,))
    },
    "has-sizes-of-32-bits": {
        "size_value": lambda _, size: tensor_of(size.to_bytes(4, "little"), DTYPES["int32"], ())
    },
}.items():
    row_mutant("OPTIM-SAVE", Optimizer, row, SAVE_CPP, **attributes)

for row, key in {
    "hexadecimal": lambda group, place, position: hex(4096 + position),
    "named": lambda group, place, position: f"p{position}",
    "by-place": lambda group, place, position: str(place),
    "past-64-bits": lambda group, place, position: str(2**64 + position),
    "negative": lambda group, place, position: str(-1 - position),
    "run-together": lambda group, place, position: f"{group + 1}{place}",
}.items():
    row_mutant("OPTIM-SAVE", Optimizer, f"keys-{row}", SAVE_CPP, parameter_key=staticmethod(key))


class Fields(ModuleSaver):
    def field_values(self, fields):
        return self.changed(super().field_values(fields))


def converting(kind, convert):
    return lambda fields: {k: convert(v) if type(v) is kind else v for k, v in fields.items()}


def without(name):
    return lambda fields: {key: value for key, value in fields.items() if key != name}


for row, changed in {
    **{row: converting(*CONVERSIONS[row]) for row in ("whole-float-to-int", "bool-to-int")},
    "float-to-single": converting(*CONVERSIONS["float-to-single"]),
    "int-to-float": converting(int, float),
    "int-to-tensor": converting(int, ModuleSaver("").size_value),
    "tuple-to-list": converting(tuple, list),
    "without-zeros": lambda fields: {k: v for k, v in fields.items() if v != 0},
    "without-empty-lists": lambda fields: {k: v for k, v in fields.items() if v != []},
    "with-undefined-ones": lambda f: {"max_exp_avg_sq": None} | f if "exp_avg" in f else f,
    **{f"without-{name}": without(name) for name in ("max_exp_avg_sq", "grad_avg", "al")},
}.items():
    row_mutant("OPTIM-SAVE", Fields, row, SAVE_CPP, changed=staticmethod(changed))


@mutant("OPTIM-SAVE", SAVE_CPP)
class ParameterWithoutAStateHasAnEmptyOne(ModuleSaver):
    def state_keys(self, keys, states):
        return super().state_keys(keys, [state or {} for state in states])


@mutant("OPTIM-SAVE", SAVE_CPP)
class StatesCloseTheirGaps(ModuleSaver):
    def state_keys(self, keys, states):
        return super().state_keys(keys, sorted(states, key=lambda state: state is None))


@mutant("OPTIM-SAVE", SAVE_CPP)
class EveryGroupHasTheFirstOptions(ModuleSaver):
    def group_keys(self, keys, options):
        return super().group_keys(keys, vars(self).setdefault("first_options", options))


@mutant("OPTIM-SAVE", SAVE_CPP)
class EmptyStateIsLeftOut(ModuleSaver):
    def optimizer_keys(self, optimizer):
        keys = super().optimizer_keys(optimizer)
        return keys if keys["state"].attributes else without("state")(keys)


@mutant("OPTIM-SAVE", SAVE_CPP)
class SlashMakesAnArchive(ModuleSaver):
    def series(self, name, items):
        keys = super().series(name, items)
        return {name: archive_of({key.partition("/")[2]: value for key, value in keys.items()})}


@mutant("OPTIM-SAVE", SAVE_CPP)
class KeysOfAGroupAreInts(ModuleSaver):
    def group_keys(self, keys, options):
        return super().group_keys([*map(int, keys)], options)


@mutant("CPP-SAVE-PICKLE", SAVE_CPP)
class PickleHasConstants(ModuleSaver):
    def checkpoint_records(self, value):
        return super().checkpoint_records(value) | self.pickle_records("constants", ())


@mutant("CPP-SAVE-PICKLE", SAVE_CPP)
class PickleIsBare(ModuleSaver):
    def call_pickle_save(self, value, storages):
        self.write(self.pickled_value(self.requested(value, storages))[0])


@mutant("CPP-SAVE-PICKLE", SAVE_CPP)
class StateDictIsOrdered(ModuleSaver):
    def save_container(self, value):
        if isinstance(value, dict) and all(isinstance(v, Tensor) for v in value.values()):
            self.save_call("collections.OrderedDict")
            self.save_marked([each for pair in value.items() for each in pair], "setitems")
        else:
            super().save_container(value)


mutant("CPP-SAVE-PICKLE", SAVE_CPP)(saving.ShortStrings)
mutant("CPP-SAVE-PICKLE", SAVE_CPP)(saving.ParameterIsRebuilt)
mutant("CPP-SAVE-PICKLE", SAVE_CPP)(saving.NewDtypeHasVersion3)
