"""Going through every part of a value, once each."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ptconform.scripts.model import Written
from ptref import AnyTensor, Module, Object, OpaqueObject, ScriptObject, Tensor

_TENSOR_PARTS = (
    "values",
    "buffer",
    "sizes",
    "strides",
    "offsets",
    "lengths",
    "scale",
    "zero_point",
)


def children(value: Any) -> Iterable[Any]:
    match value:
        case Written():
            return [value.value]
        case dict():
            attributes = vars(value).values() if isinstance(value, OrderedDict) else ()
            return [*value, *value.values(), *attributes]
        case list() | tuple() | set() | frozenset():
            return value
        case Object():
            return [value.args, value.state, value.items, value.pairs, *value.kwargs.values()]
        case Module():
            return [value.root, value.constants, *(each.constants for each in value.functions)]
        case ScriptObject():
            return value.attributes.values()
        case OpaqueObject():
            return [value.state]
        case AnyTensor():
            parts = [getattr(value, name, None) for name in _TENSOR_PARTS]
            inner = [part for part in parts if isinstance(part, Tensor)]
            return [*inner, *getattr(value, "indices", ()), *filter(None, [value.attributes])]
    return ()


def all_parts(value: Any, within: Callable[[Any], Iterable[Any]] = children) -> Iterator[Any]:
    waiting, seen = [value], {}
    while waiting:
        part = waiting.pop()
        if id(part) not in seen:
            seen[id(part)] = part
            yield part
            waiting += within(part)
