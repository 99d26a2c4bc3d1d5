"""Finding every tensor in a loaded value, with its name."""

from collections.abc import Iterable, Iterator
from typing import Any

from ptref.errors import FormatError
from ptref.pickles.inert import Object
from ptref.values.composite import WrapperTensor
from ptref.values.tensor import AnyTensor

# Shared containers multiply: a pickle of 300 bytes can have 2^80 paths.
MOST_PATHS = 20_000_000
DEEPEST = 10_000

_MODULE_PARTS = ("_parameters", "_buffers", "_modules")
_CONTAINERS = (dict, list, tuple, set, frozenset, Object, WrapperTensor)

Step = tuple[str | None, Any]  # A step with no name adds nothing to the name.


def tensors(value: Any, *, most_paths: int = MOST_PATHS) -> Iterator[tuple[str, AnyTensor]]:
    """Each path to a tensor of any kind: the keys and indices on the way, joined by dots.

    An inert object's attributes count as keys, and a pickled nn.Module's tensors have the names
    that its state dict gives them. A path never enters a container that it is already in.
    """
    names: list[str | None] = []
    entered: dict[int, Iterator[Step]] = {0: iter([(None, value)])}
    paths = 0
    while entered:
        step = next(next(reversed(entered.values())), None)
        if step is None:
            entered.popitem()
            del names[-1:]
            continue
        name, child = step
        paths += 1
        if paths > most_paths or len(entered) > DEEPEST:
            message = f"the value is past the limit of {most_paths} paths, or {DEEPEST} levels"
            raise FormatError("PICKLE-ANY-INPUT", message)
        if isinstance(child, AnyTensor):
            yield ".".join(part for part in (*names, name) if part is not None), child
        if isinstance(child, _CONTAINERS) and id(child) not in entered:
            entered[id(child)] = iter(_steps(child))
            names.append(name)


def _steps(value: Any) -> Iterable[Step]:
    if isinstance(value, dict):
        return ((_name(key), item) for key, item in value.items())
    if isinstance(value, WrapperTensor):
        return [(None, value.attributes)]
    if isinstance(value, Object):
        parts = [value.args, value.kwargs, value.items, value.pairs]
        return [*((None, part) for part in parts), *_state_steps(value.state)]
    return ((str(index), item) for index, item in enumerate(value))


def _state_steps(state: Any) -> list[Step]:
    if isinstance(state, dict) and all(part in state for part in _MODULE_PARTS):
        return [(None if key in _MODULE_PARTS else name, state[key]) for key, name in _named(state)]
    return [(None, state)]


def _named(keys: Iterable[Any]) -> Iterator[tuple[Any, str]]:
    return ((key, _name(key)) for key in keys)


def _name(key: Any) -> str:
    if isinstance(key, str):
        return key
    # The text of a huge integer, or of an inert object, could cost more than the whole file.
    is_short = key is None or (isinstance(key, int | float) and abs(key) < 1 << 1000)
    return str(key) if is_short else f"<{type(key).__name__}>"
