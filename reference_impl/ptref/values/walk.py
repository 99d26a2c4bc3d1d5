"""Finding every tensor in a loaded value, with its name.

Shared containers multiply: a pickle of 300 bytes can have 2^80 paths. So each container is first
looked at once, and then only the steps that lead to a tensor are walked.
"""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import numpy as np

from ptref.limits import Limits, limits_for, past_limit
from ptref.pickles.inert import Object
from ptref.values.composite import WrapperTensor
from ptref.values.tensor import AnyTensor

PLAIN = frozenset({str, int, float, bool, bytes, type(None)})  # The types that hold no other value.

_CHARACTERS_PER_TENSOR, _CHARACTERS_PER_REPEAT = 256, 32
_ROWS, _SHORT_ROW = {list, tuple, set, dict}, 16
_TOO_MANY = "shared containers make too many paths"
_MODULE_PARTS = ("_parameters", "_buffers", "_modules")
NO_KEY = object()  # A step with this key adds nothing to the name.

Step = tuple[Any, Any]  # A key, and what it leads to.
Steps = Callable[[Any], Iterable[Step]]
Graph = dict[int, list[Step]]  # By the id of the container.


class Holder:
    """A value of another layer that can lead to tensors."""

    __slots__ = ()

    def steps(self) -> Iterable[Step]:
        raise NotImplementedError


_CONTAINERS = (dict, list, tuple, set, frozenset, Object, AnyTensor, Holder)


def tensors(value: Any, limits: Limits | None = None) -> Iterator[tuple[str, AnyTensor]]:
    """Each path to a tensor of any kind: the keys and indices on the way, joined by dots.

    An inert object's attributes count as keys, and a pickled nn.Module's tensors have the names
    that its state dict gives them. A path never enters a container that it is already in.
    """
    return find(value, named_steps, limits)


def leading_to_tensors(value: Any) -> Collection[int]:
    """The ids of the tensors that `tensors` finds, and of the containers on the way."""
    return _graph(value, named_steps).keys()


def find(
    value: Any, steps_of: Steps, limits: Limits | None = None
) -> Iterator[tuple[str, AnyTensor]]:
    with contextlib.suppress(MemoryError):  # Leaving the block frees what the refusal needs.
        return iter(_found(value, _graph(value, steps_of), limits or limits_for()))
    raise past_limit("memory", "the value has more containers than this process has memory for")


def _found(value: Any, graph: Graph, limits: Limits) -> list[tuple[str, AnyTensor]]:
    spare = limits.left("repeats")
    steps_left = spare + sum(map(len, graph.values()))
    most_characters = _CHARACTERS_PER_REPEAT * spare + _CHARACTERS_PER_TENSOR * len(graph)
    # All is spent until the walk has ended well, so that a refusal is not as slow the next time.
    limits.spent["repeats"] += spare
    if _fewest_steps(graph, id(value), steps_left + 1) > steps_left:
        raise limits.refusal("repeats", _TOO_MANY)
    found, characters = [], 0
    names: list[str] = []
    # For each container on the path: the steps left, and how many names and characters led to it.
    path = {0: (iter([(NO_KEY, value)] if id(value) in graph else []), 0, 0)}
    while path:
        steps, depth, length = next(reversed(path.values()))
        if (step := next(steps, None)) is None:
            path.popitem()
            continue
        if steps_left < 0:  # Only cycles can make the count above too low.
            raise limits.refusal("repeats", _TOO_MANY)
        steps_left -= 1
        key, child = step
        names[depth:] = added = [] if key is NO_KEY else [key_name(key)]
        own = sum(len(name) + 1 for name in added)
        characters += own + length * isinstance(child, AnyTensor)
        if characters > most_characters:
            raise limits.refusal("repeats", "the tensors' names repeat long keys")
        if isinstance(child, AnyTensor):
            found.append((".".join(names), child))
        if graph[id(child)] and id(child) not in path:
            path[id(child)] = (iter(graph[id(child)]), len(names), length + own)
    unused = min(max(0, steps_left), (most_characters - characters) // _CHARACTERS_PER_REPEAT)
    limits.spent["repeats"] -= min(unused, spare)
    return found


def _graph(root: Any, steps_of: Steps) -> Graph:
    """The steps that lead to a tensor, out of every tensor and container that has any."""
    graph: Graph = {}
    holders: defaultdict[int, list[int]] = defaultdict(list)
    pending, leading = [root] if isinstance(root, _CONTAINERS) else [], []
    while pending:
        if id(value := pending.pop()) not in graph:
            steps = () if _is_plain_row(value) else steps_of(value)
            graph[id(value)] = [step for step in steps if _may_lead_on(step[1])]
            leading += [id(value)] if isinstance(value, AnyTensor) else []
            for _, child in graph[id(value)]:
                holders[id(child)].append(id(value))
                pending.append(child)
    for each in leading:  # It grows on the way.
        leading += holders.pop(each, ())
    kept = set(leading)
    return {each: [step for step in graph[each] if id(step[1]) in kept] for each in kept}


def _may_lead_on(value: Any) -> bool:
    """A file can have millions of short rows, which need no place in the graph."""
    if type(value) in _ROWS and len(value) <= _SHORT_ROW:
        return not _is_plain_row(value)
    return isinstance(value, _CONTAINERS)


def _is_plain_row(value: Any) -> bool:
    items = value.values() if type(value) is dict else value
    return type(value) in _ROWS and PLAIN.issuperset(map(type, items))


def _fewest_steps(graph: Graph, root: int, enough: int) -> int:
    """The steps of the walk, counted without taking them. It is exact unless there is a cycle."""
    counts: dict[int, int] = {}
    pending = [(root, False)] if root in graph else []
    while pending:
        each, is_done = pending.pop()
        children = (id(child) for _, child in graph[each])
        if is_done:
            counts[each] = min(enough, sum(1 + counts.get(child, 0) for child in children))
        elif each not in counts:
            counts[each] = 0
            pending += [(each, True), *((child, False) for child in children if graph[child])]
    return counts.get(root, 0)


def named_steps(value: Any) -> Iterable[Step]:
    if isinstance(value, dict):
        is_module = all(part in value for part in _MODULE_PARTS)
        hidden = _MODULE_PARTS if is_module else ()
        return ((NO_KEY if type(k) is str and k in hidden else k, v) for k, v in value.items())
    if isinstance(value, AnyTensor):
        return [(NO_KEY, value.attributes)] if isinstance(value, WrapperTensor) else []
    if isinstance(value, Holder):
        return value.steps()
    if isinstance(value, Object):
        parts = (value.args, value.kwargs, value.items, value.pairs, value.state)
        return [(NO_KEY, part) for part in parts]
    return enumerate(value)


def key_name(key: Any) -> str:
    if isinstance(key, tuple):
        return f"({', '.join(map(_simple_name, key))})"
    return _simple_name(key)


def _simple_name(key: Any) -> str:
    # The text of a huge integer, or of an inert object, could cost more than the whole file.
    is_short = isinstance(key, int) and key.bit_length() < 1000
    if is_short or key is None or isinstance(key, str | float | np.number | np.bool_):
        return str(key)
    return repr(key) if isinstance(key, bytes) else f"<{type(key).__name__}>"
