"""What a case's input is like, in far more detail than its features tell.

A trait is a phrase that can follow "cases with", so a report can print it as it is.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import msgspec
import numpy as np

from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases.demands import demands, needs
from ptconform.catalog.dtypes import all_dtypes
from ptconform.ops.interface import Case
from ptconform.values.model import Written, packed_strides
from ptconform.values.parts import all_parts
from ptref import Tensor
from ptref.values.views import contiguous_strides, extent

Traits = frozenset[str]

# These tell what a case was written for, and not what its file holds.
RULE, FOLDER, WORD = "the rule ", "an id under ", "the word "
SEVERAL_STORAGES = "at least 2 storages"

_NOT_INPUT = {*Case.__struct_fields__, "value", "allow", "tolerate", "imitates", "stored"}
_MOST_PARTS = 3000
_MOST_ITEMS = 20
_LONGEST_SETTING = 24
_LONGEST_TEXT = 1000
_HEAVIEST = 1 << 18  # Making a heavier value again takes longer than its details are worth.
_COUNTS = (2, 11, 256, 1000, 1 << 15, 1 << 16, 1 << 31)
_TEXT_LENGTHS = (32, 64, 128)  # Where buffers for names tend to end.
_BYTES = (1 << 8, 1 << 12, 1 << 16, 1 << 17, 1 << 20, 1 << 22, 1 << 24, 1 << 31)


@dataclass(frozen=True)
class Profile:
    of_file: Traits
    of_tensors: Traits  # Those that any of its tensors has.
    by_name: dict[str, Traits]  # Those of each tensor that has a name.

    def about(self, subject: str = "") -> Traits:
        """Where a verdict names the wrong tensor, the file's other tensors do not count."""
        name = re.sub(r"\[[\d, ]+\]$", "", subject)
        if steps := re.findall(r'\["([^"]*)"\]', name):
            name = ".".join(steps)
        return self.of_file | self.by_name.get(name, self.of_tensors)


def profile(case: Case) -> Profile:
    found = {f"the op {case.op}", f"a file to {case.expect}", *needs(case) - {case.op}}
    found |= {RULE + rule for rule in case.rules}
    folders = case.id.split("/")[:-1]
    found |= {FOLDER + "/".join(folders[: n + 1]) for n in range(1, len(folders))}
    found |= {WORD + name for name in (case.id, case.twin) if name}  # Twins share one.
    found |= {f"{factor}={value}" for factor, value in (case.factors or {}).items()}
    found |= set(_at_least("{} bytes of data", demands(case).weight, _BYTES))
    fields = {key: getattr(case, key) for key in case.__struct_fields__ if key not in _NOT_INPUT}
    found |= {trait for key, value in fields.items() for trait in _settings(key, value)}
    if not case.factors:
        found |= _words(f"{case.id.rpartition('/')[2]} {case.why}")
    inputs = [each for each in (case, *getattr(case, "parts", ())) if getattr(each, "value", None)]
    of_tensors: set[str] = set()
    by_name: dict[str, Traits] = {}
    for script in (each.value for each in inputs):  # type: ignore[union-attr]
        found |= _words(script)
        if demands(case).weight > _HEAVIEST and not case.factors:
            continue
        root = evaluate(script).value
        parts = list(islice(all_parts(root), _MOST_PARTS))
        tensors = [part for part in parts if isinstance(part, Tensor)]
        users = Counter(id(tensor.storage.memory) for tensor in tensors)
        own = {id(t): frozenset(_of_tensor(t, users[id(t.storage.memory)])) for t in tensors}
        found |= {trait for part in parts for trait in _of_part(part)}
        found |= set(_at_least("{} storages", len(users), _COUNTS))
        of_tensors.update(*own.values())
        for name, holders, tensor in _named(root):
            by_name[name] = own.get(id(tensor), frozenset()).union(_of_place(holders))
            of_tensors |= by_name[name]
    return Profile(frozenset(found), frozenset(of_tensors), by_name)


def _words(text: str) -> set[str]:
    words = re.findall(r"\w{3,}", text[:_LONGEST_TEXT].lower())
    return {WORD + word.removesuffix("s") for word in words}


def _at_least(phrase: str, number: int, steps: tuple[int, ...]) -> Iterator[str]:
    return (phrase.format(f"at least {step:,}") for step in steps if number >= step)


def _settings(key: str, value: Any) -> Iterator[str]:
    """Each key of the recipe that is set, and its value if that is short."""
    if isinstance(value, Form):
        yield f"the format {value.format}"
        yield from ["a format from before archives"] * (value.format in ("legacy", "tar"))
    if isinstance(value, msgspec.Struct):
        if tag := value.__struct_config__.tag:
            yield f"{key}: {tag}"
        for field in _fields(type(value)):
            if field.name != "value" and (inner := getattr(value, field.name)) != field.default:
                yield from _settings(field.name, inner)
    elif isinstance(value, tuple | list):
        for item in value[:_MOST_ITEMS]:
            yield from _settings(key, item)
    elif value not in (None, {}) and (key, value) != ("any_answer", False):
        yield f"{key} set"
        if isinstance(value, str | int) and len(str(value)) <= _LONGEST_SETTING:
            yield f"{key}: {value}"
        if isinstance(value, str) and not value.isascii():
            yield f"{key} beyond ASCII"


_fields = cache(msgspec.structs.fields)


def _named(root: Any) -> Iterator[tuple[str, tuple[str, ...], Tensor]]:
    """Tensors with their names, and the types of the containers that they are in."""
    waiting: list[tuple[tuple[Any, ...], tuple[str, ...], Any]] = [((), (), root)]
    for _ in range(_MOST_PARTS):  # A value may hold itself.
        if not waiting:
            return
        path, holders, part = waiting.pop()
        part = part.value if isinstance(part, Written) else part
        if isinstance(part, Tensor):
            yield ".".join(map(str, path)) or "the tensor", holders, part
        elif isinstance(part, dict | list | tuple) and len(path) < _MOST_ITEMS:
            steps = part.items() if isinstance(part, dict) else enumerate(part)
            waiting += [
                ((*path, key), (*holders, type(part).__name__), child)
                for key, child in islice(steps, _MOST_ITEMS)
                if isinstance(key, str) or (isinstance(key, int) and key.bit_length() < 64)
            ]


def _of_place(holders: tuple[str, ...]) -> Iterator[str]:
    yield from (f"a tensor within some {kind}" for kind in holders)
    yield from (
        "a tensor within a list or a tuple" for kind in holders if kind in ("list", "tuple")
    )
    yield from _at_least("a tensor {} levels deep", len(holders), (2, 3, 5, 10))


def _of_part(part: Any) -> Iterator[str]:
    kind = type(part).__name__
    yield f"a value of type {kind}"
    if isinstance(part, dict | list | tuple | set | str | bytes):
        yield from [f"an empty {kind}"] * (not part)
        yield from _at_least(f"a {kind} of length {{}}", len(part), _COUNTS[1:])
    if isinstance(part, str):
        yield from _at_least("text of {} characters", len(part), _TEXT_LENGTHS)
    if isinstance(part, tuple) and len(part) < 5:
        yield f"a tuple of {len(part)}"
    if isinstance(part, str) and not part.isascii():
        yield "text beyond ASCII"
    if type(part) is int:
        yield from ["a negative integer"] * (part < 0)
        yield from _at_least("an integer of {}", abs(part), _COUNTS[2:])
    if isinstance(part, np.ndarray):
        yield from (f"the dtype {part.dtype.name}", f"{part.itemsize}-byte elements")
        yield from ["a tensor that is not contiguous"] * (not part.flags.c_contiguous)
    for key in islice(part, _MOST_ITEMS) if isinstance(part, dict) else ():
        yield f"a key of type {type(key).__name__}"
        if isinstance(key, str) and not key.isidentifier():
            yield "a key with a dot" if "." in key else "a key that is not a word"
        if isinstance(key, str):
            yield from ["a key with a capital letter"] * (key != key.lower())
            yield from ["a key that starts with an underscore"] * key.startswith("_")


def _of_tensor(tensor: Tensor, users_of_storage: int) -> Iterator[str]:
    dtype, shape, stride = all_dtypes()[tensor.dtype], tensor.shape, tensor.stride
    count = math.prod(shape)
    yield from (f"the dtype {dtype.name}", f"a {dtype.kind} dtype", f"{dtype.size}-byte elements")
    yield f"a tensor of {len(shape)} dimensions"
    yield from _at_least("a tensor of {} dimensions", len(shape), (2, 3, 4, 5))
    yield from _at_least("a tensor of {} elements", count, _COUNTS)
    yield from _at_least("a storage of {} bytes", tensor.storage.nbytes, _BYTES)
    yield from _at_least("an offset of {}", tensor.offset, _COUNTS[2:])
    is_contiguous = stride == contiguous_strides(shape)
    is_packed = is_contiguous or stride == packed_strides(tensor)
    applies = {
        "elements of several bytes": dtype.size > 1,
        "a dtype that has no storage class": not dtype.storage,
        "an empty tensor": not count,
        "a dimension of length 1": 1 in shape,
        "a storage offset": tensor.offset,
        "no storage offset": not tensor.offset,
        "a contiguous tensor": is_contiguous,
        "a tensor that is not contiguous": not is_contiguous,
        "permuted dimensions": is_packed and not is_contiguous,
        "gaps or overlaps between elements": not is_packed,
        "a stride of 0": 0 in stride,
        "a last stride other than 1": stride and stride[-1] != 1,
        "a view of part of a storage": extent(shape, stride) * dtype.size != tensor.storage.nbytes,
        "as many elements as the storage": count * dtype.size == tensor.storage.nbytes,
        "a shared storage": users_of_storage > 1,
        "a view of a storage": tensor.storage.is_view,
        "a device other than the CPU": tensor.storage.device != "cpu",
        "the conj flag": tensor.conj,
        "the neg flag": tensor.neg,
        "a Parameter": tensor.is_parameter,
        "requires_grad": tensor.requires_grad,
        "a tensor with attributes": tensor.has_attributes,
    }
    yield from (phrase for phrase, holds in applies.items() if holds)


def is_label(trait: str) -> bool:
    return trait.startswith((RULE, FOLDER, WORD))
