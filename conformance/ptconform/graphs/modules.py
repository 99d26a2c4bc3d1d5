"""Comparing the values of modules, and their functions as JSON."""

from collections.abc import Iterator
from typing import Any

from ptconform.graphs.compare import Finding, compare
from ptconform.graphs.nodes import Grapher, Node
from ptconform.quoting import brief
from ptref import Function


def without(graph: Any, *keys: str) -> Any:
    """A copy, in which no node has these keys."""
    root: list[Any] = [graph]
    waiting: list[Any] = [root]
    while waiting:  # A reply can be nested too deeply for recursion.
        holder = waiting.pop()
        for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
            if isinstance(part := holder[key], dict):
                holder[key] = {name: each for name, each in part.items() if name not in keys}
                waiting.append(holder[key])
            elif isinstance(part, list):
                holder[key] = [*part]
                waiting.append(holder[key])
    return root[0]


def compare_values(expected: Node, got: Any, *ignored: str, is_copy: bool = False) -> list[Finding]:
    """A loader of modules puts each tensor on the device that it is asked to, so none is judged."""
    both = (without(each, "device", "parameter", *ignored) for each in (expected, got))
    return compare(*both, is_copy=is_copy)


def function_fields(function: Function, grapher: Grapher) -> dict[str, Any]:
    def rows(arguments: Any) -> list[dict[str, Any]]:
        return [{"name": n, "type": t, "default": grapher.node(d)} for n, t, d in arguments or ()]

    return {
        "name": function.name,
        "instructions": [list(each) for each in function.instructions],
        "operators": [list(each) for each in function.operators],
        "constants": [grapher.node(each) for each in function.constants],
        "types": list(function.types),
        "register_size": function.register_size,
        "arguments": rows(function.arguments),
        "returns": rows(function.returns),
    }


def function_differences(
    expected: list[dict[str, Any]], got: list[dict[str, Any]]
) -> Iterator[Finding]:
    names = [sorted(str(each.get("name")) for each in side) for side in (expected, got)]
    if names[0] != names[1]:
        yield Finding(
            "the functions", f"expected {brief(str(names[0]))}, got {brief(str(names[1]))}"
        )
        return
    for want in expected:
        have = next(each for each in got if each["name"] == want["name"])
        for key in want:
            yield from _differences(want[key], have.get(key), f"{want['name']}: {key}")


def _differences(want: Any, have: Any, place: str) -> Iterator[Finding]:
    if isinstance(want, dict) and "name" in want and isinstance(have, dict):
        for key in want:
            yield from _differences(want[key], have.get(key), f"{place}.{key}")
    elif isinstance(want, dict) and "name" not in want:
        found = compare_values(want, have, "storage", "id")
        yield from (Finding(place, each.problem) for each in found if not each.is_shortfall)
    elif isinstance(want, list) and isinstance(have, list) and len(want) == len(have):
        for index, both in enumerate(zip(want, have, strict=True)):
            yield from _differences(*both, f"{place}[{index}]")
    elif _spaceless(want) != _spaceless(have):
        yield Finding(place, f"expected {brief(repr(want), 100)}, got {brief(repr(have), 100)}")


def _spaceless(value: Any) -> Any:
    return value.replace(" ", "") if isinstance(value, str) else value
