"""The graphs that only modules have: their functions, and the state of an optimizer."""

from collections.abc import Mapping
from typing import Any

from ptconform.values.graphs import Grapher, Node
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


Rows = list[dict[str, Node] | None] | None


def optimizer_rows(fields: list[Any] | None, grapher: Grapher) -> Rows:
    """For each parameter or group, a node under the name of each field."""

    def nodes(row: Mapping[str, Any]) -> dict[str, Node]:
        return {name: grapher.node(value) for name, value in row.items()}

    return None if fields is None else [None if row is None else nodes(row) for row in fields]


def optimizer_fields(
    states: list[Any], options: list[Any] | None, grapher: Grapher
) -> dict[str, Rows]:
    return {"state": optimizer_rows(states, grapher), "options": optimizer_rows(options, grapher)}
