"""Which tensors a loader has to give for a value, which it may give, and under what names."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ptconform.catalog.dtypes import all_dtypes
from ptconform.errors import RecipeError
from ptconform.judging.elements import Elements
from ptconform.values import nn_modules
from ptconform.values.graphs import as_read
from ptconform.values.model import Written, elements
from ptconform.values.parts import PLAIN, all_parts, children, state_paths
from ptref import (
    Device,
    FormatError,
    Global,
    JaggedTensor,
    MetaTensor,
    Module,
    NestedTensor,
    QuantizedTensor,
    SparseTensor,
    Storage,
    Tensor,
)

_MOST_PATHS = 200_000
_DEEPEST = 200


@dataclass(frozen=True, eq=False)
class Leaf:
    name: str | None  # Without one, it is matched by content.
    forms: list[Elements]  # Any of them is right.
    label: str
    value: Any


@dataclass
class Leaves:
    required: list[Leaf] = field(default_factory=list)
    optional: list[Leaf] = field(default_factory=list)
    of_modules: list[Leaf] = field(default_factory=list)  # Required of one who claims modules.
    other_kinds: list[Any] = field(default_factory=list)  # What else a path leads to.


def leaves(value: Any) -> Leaves:
    found = Leaves()
    if isinstance(module := value.value if isinstance(value, Written) else value, Module):
        for path, tensor in state_paths(module.root):
            _add(found, path, tensor)
        required = {id(leaf.value) for leaf in found.required}
        others = (each for each in all_parts(module) if id(each) not in required and forms_of(each))
        found.optional += [Leaf(None, forms_of(each), "", each) for each in others]
        found.optional += _on_other_paths(module, found)
        return found
    # Each part comes with its path, and the ids of the containers that the path is in.
    waiting: list[tuple[tuple[Any, ...], tuple[int, ...], Any]] = [((), (), value)]
    for _ in range(_MOST_PATHS):
        if not waiting:
            return found
        path, within, part = waiting.pop()
        if len(path) > _DEEPEST:
            break
        if type(part) in PLAIN:
            continue
        pickled = part.pickled if isinstance(part, Written) else None
        part = part.value if isinstance(part, Written) else part
        if id(part) in within:  # VALUE-CYCLE
            continue
        if isinstance(part, dict | list | tuple):
            within = (*within, id(part))
            steps = list(part.items() if isinstance(part, dict) else enumerate(part))
            waiting += [((*path, key), within, child) for key, child in reversed(steps)]
            hidden = [*part, getattr(part, "__dict__", None)] if isinstance(part, dict) else []
        else:
            # The file may hold a tensor of another kind in other parts than its value has.
            hidden = [*children(part), None if isinstance(part, Tensor) else pickled]
            _add(found, path, part)
        inner = ((each, forms_of(each)) for each in all_parts(hidden))
        found.optional += [Leaf(None, forms, _label(path), each) for each, forms in inner if forms]
    limits = f"{_DEEPEST} levels and {_MOST_PATHS} paths"
    raise RecipeError(f"a tensors case can have at most {limits}")


def _on_other_paths(module: Module, found: Leaves) -> list[Leaf]:
    """A tensor of the state dict may be a plain attribute or a constant as well."""
    holders = Counter(id(child) for part in all_parts(module) for child in children(part))
    again = {id(leaf.value): leaf for leaf in found.required if holders[id(leaf.value)] > 1}
    return [replace(leaf, name=None) for leaf in again.values()]


def _add(found: Leaves, path: tuple[Any, ...], part: Any) -> None:
    # Adapters differ on what an empty key adds to a longer name.
    is_nameable = all(type(key) in (str, int) for key in path) and (len(path) < 2 or "" not in path)
    if forms := forms_of(part):
        leaf = Leaf(_label(path) if is_nameable else None, forms, _label(path), part)
        (found.required if isinstance(part, Tensor) else found.optional).append(leaf)
    if not isinstance(part, Tensor):
        found.other_kinds.append(part)
    if isinstance(part, NestedTensor | JaggedTensor):
        found.optional += [Leaf(None, forms_of(each), _label(path), each) for each in part.unbind()]
    if nn_modules.is_module(part):
        for name, tensor in nn_modules.state_dict(part).items():
            found.of_modules.append(Leaf(None, forms_of(tensor), _label((*path, name)), tensor))


def _label(path: tuple[Any, ...]) -> str:
    shown = str | int | float | bytes | Global | Device | None
    return ".".join(str(key) if isinstance(key, shown) else "(...)" for key in path)


def forms_of(part: Any) -> list[Elements]:
    if type(part) in PLAIN:
        return []
    match part:
        case Tensor():
            return [Elements(part.dtype, part.shape, elements(part))]
        case Storage():
            data, element = elements(part), part.element
            typed = Elements(element.name, (len(data) // element.size,), data)
            return [typed, Elements("uint8", (len(data),), data)]
        case np.ndarray() | np.generic() if part.dtype.name in all_dtypes():
            data = np.asarray(part, part.dtype.newbyteorder("<")).tobytes()
            return [Elements(part.dtype.name, part.shape, data)]
        case QuantizedTensor():
            return list(_quantized_forms(part))
        case SparseTensor():
            try:
                return [Elements(part.dtype, part.shape, as_read(part))]
            except FormatError:  # It has no dense form.
                return []
        case MetaTensor():
            return [Elements(part.dtype, part.shape, b"")]
    return []


def _quantized_forms(tensor: QuantizedTensor) -> Iterator[Elements]:
    dtype = all_dtypes()[tensor.dtype]
    for name in (dtype.name, dtype.numpy.name):
        yield Elements(name, tensor.shape, elements(tensor))
        if dtype.per_byte > 1:
            packed = elements(tensor.storage)
            yield from (Elements(name, shape, packed) for shape in (tensor.shape, (len(packed),)))
    real = as_read(tensor.dequantize())
    yield Elements("float32", tensor.shape, real)
    yield Elements(dtype.name, tensor.shape, real, "float32")
