"""Mistakes in reading the archives of the C++ API."""

from dataclasses import replace
from itertools import count, takewhile

from mutants.checkpoints.base.model import Tensor, contiguous, tensor_of
from mutants.errors import refuse, require
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.model import Instance
from mutants.modules.base.optimizers import OLD_LISTS
from mutants.modules.mistakes.scripts import CONVERSIONS, ORDERS, Converts
from mutants.modules.ops import CPP
from mutants.registry import mutant, row_mutant


class ListsKeys(ModuleLoader):
    def call_list_keys(self, within):
        archive = self.within(within)
        pairs = sorted(archive.attributes.items(), key=lambda pair: self.key(archive, *pair))
        return [name for name, value in pairs if self.is_listed(value)]

    def key(self, archive, name, value):
        return 0

    def is_listed(self, value):
        return True


for row, key in ORDERS.items():
    row_mutant("CPP-KEYS", ListsKeys, row, CPP, key=staticmethod(key))
for row, is_listed in {
    "of-tensors": lambda value: isinstance(value, Tensor | Instance),
    "without-archives": lambda value: not isinstance(value, Instance),
    "without-none": lambda value: value is not None,
}.items():
    row_mutant("CPP-KEYS", ListsKeys, row, CPP, is_listed=staticmethod(is_listed))
for row in ("int-to-double", "bool-to-int", "float-to-single", "whole-float-to-int"):
    kind, convert = CONVERSIONS[row]
    row_mutant("CPP-KEYS", Converts, row, CPP, kind=kind, convert=staticmethod(convert))


@mutant("CPP-KEYS", CPP)
class PrivateKeysAreHidden(ModuleLoader):
    def keys_of(self, archive):
        return {key: v for key, v in super().keys_of(archive).items() if not key.startswith("_")}


class SplitsKeys(ModuleLoader):
    def call_read_key(self, within, key):
        *path, last = key.split(self.separator)
        return super().call_read_key([*within, *path], last)


row_mutant("CPP-KEYS", SplitsKeys, "at-slashes", CPP, separator="/")
row_mutant("CPP-KEYS", SplitsKeys, "at-dots", CPP, separator=".")


@mutant("CPP-KEYS", CPP)
class OnlyOneArchiveDeep(ModuleLoader):
    def within(self, keys):
        return super().within(keys[:1])


@mutant("CPP-KEYS", CPP)
class KeyCannotBeEmpty(ModuleLoader):
    def unquoted(self, text):
        return super().unquoted(text) or refuse("no name")


class Tries(ModuleLoader):
    def call_try_read_key(self, within, key):
        found = self.found_under(self.within(within).attributes, key)
        return self.graph(found[0]) if found else None


def nested(keys, key):
    inner = [nested(v.attributes, key) for v in keys.values() if isinstance(v, Instance)]
    return [keys[key]] if key in keys else [value for found in inner for value in found]


def by_path(keys, key):
    first, _, rest = key.partition(".")
    is_path = key not in keys and isinstance(keys.get(first), Instance)
    return by_path(keys[first].attributes, rest) if is_path else [keys[k] for k in keys if k == key]


for row, found_under in {
    "and-refuses": lambda keys, key: [keys[key]] if key in keys else refuse("no such key"),
    "without-none": lambda keys, key: [] if keys.get(key) is None else [keys[key]],
    "without-false": lambda keys, key: (
        [keys[key]] if keys.get(key) or keys.get(key, 0) is None else []
    ),
    "a-prefix": lambda keys, key: [keys[k] for k in sorted(keys) if k.startswith(key)],
    "any-case": lambda keys, key: [keys[k] for k in keys if k.lower() == key.lower()],
    "archives-within": nested,
    "a-dotted-path": by_path,
}.items():
    row_mutant("CPP-TRY", Tries, row, CPP, found_under=staticmethod(found_under))


class Vector(ModuleLoader):
    def vector(self, archive):
        keys = self.keys_of(archive)
        return [keys[name] for name in self.names(keys, super().vector(archive))]


def tensor_keys(keys):
    return [name for name in keys if name.isdecimal() and isinstance(keys[name], Tensor)]


for row, names in {
    "sorted-as-text": lambda keys, right: sorted(map(str, range(len(right)))),
    "in-the-file's-order": lambda keys, right: [
        k for k in tensor_keys(keys) if int(k) < len(right)
    ],
    "past-a-gap": lambda keys, right: sorted(tensor_keys(keys), key=int),
    "of-any-values": lambda keys, right: takewhile(keys.__contains__, map(str, count())),
    "as-long-as-the-keys": lambda k, r: list(k) if len(k) == len(r) else refuse("a key is missing"),
    "never-empty": lambda keys, right: map(str, range(len(right) or refuse("no tensor"))),
}.items():
    row_mutant("CPP-VECTOR", Vector, row, CPP, names=staticmethod(names))


@mutant("CPP-VECTOR", CPP)
class TensorIsTheFirstKey(ModuleLoader):
    def single_tensor(self, archive):
        return self.needed(archive, next(iter(self.keys_of(archive)), "0"), Tensor)


@mutant("CPP-VECTOR", CPP)
class TensorIsTheWholeStorage(ModuleLoader):
    def check_bounds(self, tensor):
        require(self.last_position(tensor) + 1 == self.capacity(tensor), "another size")


@mutant("CPP-MODULE", CPP)
class RoleHasToMatch(ModuleLoader):
    def filled_tensor(self, archive, name, dtype, role, path):
        require(name in getattr(archive, role) or name not in archive.attributes, "another role")
        return super().filled_tensor(archive, name, dtype, role, path)


@mutant("CPP-MODULE", CPP)
class PlainTensorIsNoKey(ModuleLoader):
    def filled_tensor(self, archive, name, dtype, role, path):
        require(name in self.state_names(archive), f"no {'.'.join((*path, name))}")
        return super().filled_tensor(archive, name, dtype, role, path)


@mutant("CPP-MODULE", CPP)
class BuffersAreLeft(ModuleLoader):
    def filled(self, archive, outline, path):
        return super().filled(archive, outline | {"buffers": []}, path)


def outline_names(outline):
    return [name for part in ("parameters", "buffers", "children") for name, _ in outline[part]]


@mutant("CPP-MODULE", CPP)
class FurtherKeysAreRefused(ModuleLoader):
    def filled(self, archive, outline, path):
        require({*archive.attributes} <= {*outline_names(outline)}, "an unexpected key")
        return super().filled(archive, outline, path)


@mutant("CPP-MODULE", CPP)
class FilledByPosition(ModuleLoader):
    def filled(self, archive, outline, path):
        names, keys = outline_names(outline), archive.attributes
        if {*names} == {*keys}:
            archive = Instance("", dict(zip(names, keys.values(), strict=True)))
        return super().filled(archive, outline, path)


@mutant("CPP-MODULE", CPP)
class WholeFileIsLoaded(ModuleLoader):
    def call_load_module(self, module):
        super().call_load_module(module)
        return self.listed(self.root())


@mutant("CPP-MODULE", CPP)
class EmptyArchiveIsMissing(ModuleLoader):
    def filled(self, archive, outline, path):
        require(archive.attributes, "no such archive")
        return super().filled(archive, outline, path)


@mutant("CPP-MODULE", CPP)
class ModuleTakesNoView(ModuleLoader):
    def fitted(self, tensor, dtype):
        return super().fitted(replace(tensor, offset=0, strides=contiguous(tensor.size)), dtype)


@mutant("CPP-SKIPPED", CPP)
class SkippedChildIsLookedFor(ModuleLoader):
    def saved_children(self, outline):
        empty = {"parameters": [], "buffers": [], "children": []}
        return [(name, child or empty) for name, child in outline["children"]]


@mutant("CPP-SKIPPED", CPP)
class SkippedChildEndsTheModule(ModuleLoader):
    def saved_children(self, outline):
        return list(takewhile(lambda pair: pair[1], outline["children"]))


@mutant("CPP-SKIPPED", CPP)
class GapIsClosed(ModuleLoader):
    def saved_children(self, outline):
        found = enumerate(super().saved_children(outline))
        return [(str(at) if name.isdecimal() else name, child) for at, (name, child) in found]


class Reinterprets(ModuleLoader):
    def fitted(self, tensor, dtype):
        if not self.applies(tensor.dtype, dtype):
            return super().fitted(tensor, dtype)
        data = self.elements(tensor)
        length = len(data) // tensor.dtype.size * dtype.size
        return tensor_of(data[:length].ljust(length, b"\0"), dtype, tensor.size)


for row, applies in {
    "always": lambda found, wanted: True,
    "at-equal-sizes": lambda found, wanted: found.size == wanted.size,
}.items():
    row_mutant("CPP-DTYPE", Reinterprets, row, CPP, applies=staticmethod(applies))


class LeavesMissing(ModuleLoader):
    def filled_tensor(self, archive, name, dtype, role, path):
        if self.is_left(role, path, archive.attributes.get(name)):
            return []
        return super().filled_tensor(archive, name, dtype, role, path)

    def filled_child(self, archive, name, outline, path):
        role = "children" if outline_names(outline) else "empty"
        if self.is_left(role, path, archive.attributes.get(name)):
            return []
        return super().filled_child(archive, name, outline, path)


for row, is_left in {
    "parameter": lambda role, path, value: role == "parameters" and value is None,
    "child": lambda role, path, value: role == "children" and value is None,
    "empty-child": lambda role, path, value: role == "empty",
    "within-a-child": lambda role, path, value: path and value is None,
    "tensor-for-a-number": lambda role, path, value: isinstance(value, int | float | str),
}.items():
    row_mutant("CPP-MISSING", LeavesMissing, row, CPP, is_left=staticmethod(is_left))


@mutant("CPP-MISSING", CPP)
class MissingKeyIsNone(ModuleLoader):
    def call_read_key(self, within, key):
        return self.graph(self.value_at(self.within(within), key))


@mutant("CPP-MISSING", CPP)
class TensorIsAnyValue(ModuleLoader):
    def single_tensor(self, archive):
        return self.needed(archive, "0")


class Path(ModuleLoader):
    pass


for row, path_text in {
    "is-the-key": lambda path: path[-1],
    "has-slashes": "/".join,
    "has-the-last-two": lambda path: ".".join(path[-2:]),
    "lacks-the-key": lambda path: ".".join(path[:-1]),
}.items():
    row_mutant("CPP-PATH", Path, row, CPP, path_text=staticmethod(path_text))


class HandsOver(ModuleLoader):
    def handed_over(self, source, data):
        return self.changed(data) if source == self.faulty else data


for source in ("stream", "callback"):
    for row, changed in {
        "as-a-c-string": lambda data: data.partition(b"\0")[0],
        "64-kib": lambda data: data[: 1 << 16],
    }.items():
        attributes = {"faulty": source, "changed": staticmethod(changed)}
        row_mutant("CPP-SOURCE", HandsOver, f"{source}-{row}", CPP, **attributes)


# Optimizers


class Assigns(ModuleLoader):
    def assigned(self, states, keys):
        return self.given(states, keys, super().assigned(states, keys))


def in_turn(values, right):
    values = iter(values)
    return [state and next(values) for state in right]


for row, given in {
    "in-the-file's-order": lambda states, keys, right: in_turn(states.values(), right),
    "by-sorted-keys": lambda states, keys, right: [states.get(key) for key in sorted(keys)],
    "without-gaps": lambda states, keys, right: sorted(right, key=lambda state: state is None),
    "to-all": lambda s, keys, right: refuse("no state") if None in right else right,
    "at-least-one": lambda states, keys, right: right if states else refuse("no state"),
}.items():
    row_mutant("OPTIM-STATE", Assigns, row, CPP, given=staticmethod(given))


class SeriesAsText(ModuleLoader):
    def series(self, archive, name, kind):
        items = super().series(archive, name, kind)
        order = sorted(range(len(items)), key=str if self.applies(name) else None)
        return [items[index] for index in order]


for rule, row in [("OPTIM-STATE", "params"), ("OPTIM-STATE", "groups"), ("OPTIM-OLD", "buffers")]:
    applies = staticmethod(lambda name, end=row: name.endswith(end))
    row_mutant(rule, SeriesAsText, row, CPP, applies=applies)


@mutant("OPTIM-STATE", CPP)
class OptionsOfTheFirstGroup(ModuleLoader):
    def options_of(self, group):
        return vars(self).setdefault("first_options", super().options_of(group))


@mutant("OPTIM-STATE", CPP)
class EmptyGroupIsRefused(ModuleLoader):
    def check_counts(self, found, wanted):
        require(0 not in found, "an empty group")


class Forgets(ModuleLoader):
    def graphs(self, fields):
        return super().graphs(fields and {k: v for k, v in fields.items() if k != self.field})


for field in ("step", "max_exp_avg_sq", "line_search_fn"):
    row_mutant("OPTIM-STATE", Forgets, field, CPP, field=field)
for row in ("float-to-single", "int-to-32-bits", "whole-float-to-int", "bool-to-int"):
    kind, convert = CONVERSIONS[row]
    row_mutant("OPTIM-STATE", Converts, row, CPP, kind=kind, convert=staticmethod(convert))


@mutant("OPTIM-STATE", CPP)
class OptionalFieldIsNeeded(ModuleLoader):
    def state_fields(self, state):
        fields = super().state_fields(state)
        require("exp_avg" not in fields or "max_exp_avg_sq" in fields, "a field is missing")
        return fields


class ParsesKeys(ModuleLoader):
    pass


def number(text):
    return int(text, 16 if text.startswith("0x") else 10)


for row, state_key in {
    "as-decimal": lambda text: int(text) if text.isdecimal() else 0,
    "as-doubles": lambda text: float(number(text)),
    "to-32-bits": lambda text: number(text) % 2**32,
    "as-signed": lambda text: min(number(text), 2**63 - 1),
}.items():
    row_mutant("OPTIM-KEYS", ParsesKeys, row, CPP, state_key=staticmethod(state_key))


class OldLists(ModuleLoader):
    pass


for kind, name in [
    ("SGD", "momentum_buffers"),
    ("Adagrad", "step_buffers"),
    ("Adam", "max_exp_average_sq_buffers"),
]:
    lists = OLD_LISTS | {kind: {k: v for k, v in OLD_LISTS[kind].items() if k != name}}
    row_mutant("OPTIM-OLD", OldLists, f"{kind}-lacks-{name}", CPP, old_lists=lists)


class StaysATensor(ModuleLoader):
    def old_field(self, field, tensor):
        return tensor if field == self.field else super().old_field(field, tensor)


for field in ("step", "prev_loss"):
    row_mutant("OPTIM-OLD", StaysATensor, field, CPP, field=field)


@mutant("OPTIM-OLD", CPP)
class OldLayoutIsRefused(ModuleLoader):
    def is_new_layout(self, archive):
        return True


@mutant("OPTIM-OLD", CPP)
class ListsReachTheLastParameter(ModuleLoader):
    def old_state(self, columns, index):
        return super().old_state(columns, index) or refuse("too few items")


@mutant("OPTIM-OLD", CPP)
class EveryParameterHasTheFirstStep(ModuleLoader):
    def old_field(self, field, tensor):
        value = super().old_field(field, tensor)
        return vars(self).setdefault("first_step", value) if field == "step" else value


@mutant("OPTIM-OLD", CPP)
class OldLbfgsSwapsItsLists(ModuleLoader):
    def old_lbfgs(self, archive):
        state = super().old_lbfgs(archive)
        return state | {"old_dirs": state["old_stps"], "old_stps": state["old_dirs"]}


class LayoutVersion(ModuleLoader):
    def check_layout_version(self, version):
        require(self.is_known(str(version)), "an unknown version")


for row, is_known in {
    "is-any": lambda text: True,
    "is-any-later": lambda text: text >= "1.5.0",
    "has-a-prefix": lambda text: text.startswith("1.5"),
}.items():
    row_mutant("OPTIM-DAMAGED", LayoutVersion, row, CPP, is_known=staticmethod(is_known))


class MissingIsEmpty(ModuleLoader):
    def needed(self, archive, key, kind=object, path=()):
        is_missing = key == self.key and key not in archive.attributes
        return Instance("") if is_missing else super().needed(archive, key, kind, path)


for key in ("state", "options"):
    row_mutant("OPTIM-DAMAGED", MissingIsEmpty, key, CPP, key=key)


class SeriesEndsEarly(ModuleLoader):
    def series(self, archive, name, kind):
        if not name.endswith(self.end):
            return super().series(archive, name, kind)
        values = (archive.attributes.get(f"{name}/{index}") for index in count())
        return list(takewhile(lambda value: value is not None, values))

    def check_counts(self, found, wanted):
        pass


for end in ("params", "groups", "buffers"):
    row_mutant("OPTIM-DAMAGED", SeriesEndsEarly, end, CPP, end=end)


class ComparesGroups(ModuleLoader):
    def check_counts(self, found, wanted):
        super().check_counts(self.measure(found), self.measure(wanted))


for row, measure in {"by-their-number": len, "by-their-sum": sum, "in-any-order": sorted}.items():
    row_mutant("OPTIM-GROUPS", ComparesGroups, row, CPP, measure=staticmethod(measure))
