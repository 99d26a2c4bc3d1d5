"""Going through every part of a value, once each."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ptconform.values.model import Written
from ptref import (
    AnyTensor,
    Module,
    Object,
    OpaqueObject,
    ScriptObject,
    Storage,
    Tensor,
)

PLAIN = frozenset({str, int, float, bool, bytes, type(None)})  # The types that hold no other value.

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
    if type(value) in PLAIN:  # Most parts, and the last that a match would come to.
        return ()
    match value:
        case Written():
            return [value.value]
        case dict():
            attributes = vars(value).values() if isinstance(value, OrderedDict) else ()
            return [*value, *value.values(), *attributes]
        case list() | tuple() | set() | frozenset():
            return value
        case Object():
            return [
                value.args,
                value.state,
                value.items,
                value.pairs,
                *filter(None, [value.kwargs]),
                *[value.callable] * isinstance(value.callable, Object),
            ]
        case Module():
            return [value.root, value.constants, *(each.constants for each in value.functions)]
        case ScriptObject():
            return value.attributes.values()
        case OpaqueObject():
            return [value.state]
        case Tensor():
            return [value.attributes] * value.has_attributes
        case AnyTensor():
            parts = [getattr(value, name, None) for name in _TENSOR_PARTS]
            inner = [part for part in parts if isinstance(part, Tensor)]
            return [
                *inner,
                *getattr(value, "indices", ()),
                *[value.attributes] * value.has_attributes,
            ]
    return ()


def all_parts(value: Any, within: Callable[[Any], Iterable[Any]] = children) -> Iterator[Any]:
    waiting, seen = [value], {}
    while waiting:
        part = waiting.pop()
        if id(part) not in seen:
            seen[id(part)] = part
            yield part
            waiting += within(part)


def compound_parts(value: Any) -> list[Any]:
    """Without the numbers and texts within it, of which a file can have millions."""
    return list(all_parts(value, _compound_children))


def _compound_children(part: Any) -> Iterable[Any]:
    held = children(part)
    return () if PLAIN.issuperset(map(type, held)) else [c for c in held if type(c) not in PLAIN]


def has_cycle(value: Any) -> bool:
    # The parts are kept, so that no other can come to have the id of one.
    left: dict[int, Any] = {}
    path = {id(value): (value, iter(_compound_children(value)))}
    while path:
        part, rest = next(reversed(path.values()))
        for child in rest:
            if id(child) in path:
                return True
            if id(child) not in left and (held := _compound_children(child)):
                path[id(child)] = (child, iter(held))
                break
        else:
            left[path.popitem()[0]] = part
    return False


def storages(parts: Iterable[Any]) -> list[Storage]:
    """Those that stand alone, and those of tensors."""
    return [each for part in parts if isinstance(each := getattr(part, "storage", part), Storage)]


def has_two_dtypes(among: Iterable[Storage]) -> bool:
    """Whether one memory is named with two classes, which PyTorch cannot load."""
    typed = {(each.memory, each.element) for each in among}
    return len(typed) > len({memory for memory, _ in typed})


def state_paths(holder: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The state dict, by the formula of SCRIPT-STATE-DICT."""
    holder = holder.value if isinstance(holder, Written) else holder
    if isinstance(holder, ScriptObject) and holder.is_module:
        for name, value in holder.attributes.items():
            if name in holder.parameters + holder.buffers and value is not None:
                yield (*path, name), value.value if isinstance(value, Written) else value
            yield from state_paths(value, (*path, name))
