"""Comparing a graph with the right one.

A **detail** is something that a graph may leave out and still be right, such as strides. Leaving
one out is a shortfall under that detail's rule; stating it wrongly is as wrong as wrong data.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ptconform.adapter.messages import protocol_error
from ptconform.catalog.dtypes import all_dtypes
from ptconform.judging import elements
from ptconform.quoting import brief
from ptconform.values.graphs import Node

_PLAINER = {
    "tuple": ("list",),
    "size": ("tuple", "list"),
    "ordered_dict": ("dict",),
    "counter": ("dict",),
    "frozenset": ("set",),
    "bytearray": ("bytes",),
}
_WITH_ELEMENTS = ("tensor", "array", "quantized")
_TRAITS = {"requires_grad": False, "parameter": False, "class": None, "device": "cpu"}
_WITH_CLASS = ("object", "module", "instance", "opaque", "enum")
_HEX_KEYS = ("bits", "real", "imag", "hex")
_NAN_BITS = 0x7FF0 << 48
_DEEPEST = 300
_DEEPEST_KEY, _WIDEST_KEY = 3, 16  # What is looked at in order to sort; a reply may have cycles.


@dataclass(frozen=True)
class Finding:
    place: str
    problem: str
    detail: str | None = None  # Such as types or views; None for the value itself.
    is_shortfall: bool = False
    cause: str = ""


class _DifferenceError(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def compare(expected: Node, got: Any, *, is_copy: bool = False) -> list[Finding]:
    """The first difference, if any, and the first shortfall in each detail.

    A copy, which a writer makes, may lay its storages out anew, as long as views overlap alike.
    """
    comparison = _Comparison(expected, got, is_copy)
    try:
        comparison.nodes(expected, got, "value", 0)
    except _DifferenceError as error:
        return [error.finding, *comparison.shortfalls.values()]
    return list(comparison.shortfalls.values())


def _index(root: Any) -> dict[str, Node]:
    found, waiting = {}, [root]
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict) and part.get("id") is not None and part.get("type") != "ref":
            found[repr(part["id"])] = part
        if isinstance(part, dict | list):
            waiting += part.values() if isinstance(part, dict) else part
    return found


def _shown(value: Any) -> str:
    return brief(json.dumps(value, ensure_ascii=False, default=lambda _: "..."), 100)


def _is_nan(digits: Any) -> bool:
    try:
        return int(digits, 16) & ~(1 << 63) > _NAN_BITS
    except (TypeError, ValueError):
        return False


def _label(key: Node) -> str:
    return _shown(key["value"]) if key["type"] == "str" else str(key.get("value", key["type"]))


class _Comparison:
    def __init__(self, expected: Node, got: Any, is_copy: bool) -> None:
        self.shortfalls: dict[str, Finding] = {}
        self._roots = (expected, got)
        self._is_copy = is_copy
        self._partners: dict[int, int] = {}  # By the identity of each node that was sent.
        self._met: set[int] = set()
        self._storages: dict[str, tuple[int, int]] = {}
        self._met_storages: set[int] = set()

    @cached_property
    def _by_id(self) -> list[dict[str, Node]]:
        """Most graphs have no reference, and so need no index."""
        return [_index(root) for root in self._roots]

    def nodes(self, expected: Node, got: Any, place: str, depth: int) -> None:
        if expected["type"] in ("str", "int") and expected == got:  # Most nodes of a long value.
            return
        expected, got = self._resolved(expected, 0, place), self._resolved(got, 1, place)
        if depth > _DEEPEST:
            raise protocol_error(f"the graph is nested more than {_DEEPEST} deep")
        if self._partners.get(id(got)) == id(expected):
            return
        if id(got) in self._partners and _is_mutable(expected):
            self._differ(place, "it is one object with another that it should not be", "identity")
        self._partners[id(got)] = id(expected)
        if id(expected) in self._met:
            self._fall_short(place, "it is a copy of an object that it should be", "identity")
        self._met.add(id(expected))
        self._types(expected["type"], got["type"], place)
        if expected["type"] in _WITH_ELEMENTS:
            self._elements(expected, got, place)
        else:
            self._scalars(expected, got, place)
        self._children(expected, got, place, depth + 1)
        self._declared(expected, got, place)
        if "storage" in expected:
            self._view(expected, got, place)
        if "dtype" in expected and expected["type"] != "array":
            self._traits(expected, got, place)

    def _resolved(self, node: Any, side: int, place: str) -> Node:
        if not isinstance(node, dict) or not isinstance(node.get("type"), str):
            raise protocol_error(f'{place}: expected a node with a "type", got {_shown(node)}')
        if node["type"] == "ref" and repr(node.get("id")) not in self._by_id[side]:
            raise protocol_error(f"{place}: no node has the id {_shown(node.get('id'))}")
        return self._by_id[side][repr(node["id"])] if node["type"] == "ref" else node

    def _sort_key(self, node: Any, side: int, depth: int = 0) -> str:
        """Of a key, or an item of a set; alike for a node and for its plainer form."""
        node = self._resolved(node, side, "a key")
        items = (
            node["items"] if isinstance(node.get("items"), list) and depth < _DEEPEST_KEY else ()
        )
        scalars = [str(node.get(key) or "").lower() for key in _HEX_KEYS]
        within = [self._sort_key(item, side, depth + 1) for item in items[:_WIDEST_KEY]]
        return repr((node.get("value"), node["type"] == "int", scalars, sorted(within)))

    def _differ(self, place: str, problem: str, detail: str | None = None) -> None:
        raise _DifferenceError(Finding(place, problem, detail))

    def _fall_short(self, place: str, problem: str, detail: str) -> None:
        self.shortfalls.setdefault(detail, Finding(place, problem, detail, is_shortfall=True))

    def _types(self, expected: str, got: str, place: str) -> None:
        problem = f"expected the type {expected}, got {brief(got, 60)}"
        if got in _PLAINER.get(expected, ()):
            self._fall_short(place, problem, "types")
        elif (expected, got) == ("instance", "module"):  # Only the declaration tells them apart.
            self._fall_short(place, problem, "roles")
        elif got != expected:
            self._differ(place, problem, "types" if expected in _PLAINER.get(got, ()) else None)

    def _parsed(self, node: Node, place: str) -> elements.Elements:
        if self._is_copy and isinstance(node.get("hex"), bytes):  # No adapter has sent it.
            return elements.Elements(node["dtype"], tuple(node["shape"]), node["hex"])
        return elements.parse(node, place)

    def _elements(self, expected: Node, got: Node, place: str) -> None:
        want, have = self._parsed(expected, place), self._parsed(got, place)
        if not want.matches(have):
            index, problem = elements.difference(want, have)
            self._differ(place + index, problem)
        if expected.get("axis") != got.get("axis"):
            self._differ(
                place, f"expected the axis {expected.get('axis')}, got {_shown(got.get('axis'))}"
            )

    def _scalars(self, expected: Node, got: Node, place: str) -> None:
        keys = ["value", "dtype", "shape", "layout", *_HEX_KEYS]
        for key in filter(
            expected.__contains__, keys + ["class"] * (expected["type"] in _WITH_CLASS)
        ):
            want, have = expected[key], got.get(key)
            have = have.lower() if key in _HEX_KEYS and isinstance(have, str) else have
            if key != "hex" and key in _HEX_KEYS and _is_nan(want) and _is_nan(have):
                continue  # Many languages keep no NaN's bits.
            if want != have or (isinstance(want, bool) and want is not have):
                self._differ(place, f"expected the {key} {_shown(want)}, got {_shown(have)}")

    def _children(self, expected: Node, got: Node, place: str, depth: int) -> None:
        for key in ("args", "items", "indices", "pairs"):
            want, have = expected.get(key, []), got.get(key) or []
            is_pairs = key == "pairs"
            if not isinstance(have, list) or (is_pairs and not all(map(_is_pair, have))):
                raise protocol_error(f'{place}: "{key}" must be a list{" of pairs" * is_pairs}')
            if len(want) != len(have):
                self._differ(place, f"expected {len(want)} {key}, got {len(have)}")
            if is_pairs:
                self._pairs(want, have, place, depth)
                continue
            if expected["type"] in ("set", "frozenset"):
                want = sorted(want, key=lambda item: self._sort_key(item, 0))
                have = sorted(have, key=lambda item: self._sort_key(item, 1))
            for index, both in enumerate(zip(want, have, strict=True)):
                self.nodes(*both, f"{place}{'' if key == 'items' else '.' + key}[{index}]", depth)
        for key in ("state", "values", "scale", "zero_point", "attributes"):
            if key in expected and got.get(key) is not None:
                self.nodes(expected[key], got[key], f"{place}.{key}", depth)
            elif key == "attributes" and key in expected and expected["type"] != "wrapper":
                self._fall_short(place, "its attributes are missing", "traits")
            elif key in expected:
                self._differ(place, f"its {key} is missing")
            elif isinstance(extra := got.get(key), dict) and (
                extra.get("pairs") or extra.get("items")
            ):
                self._differ(place, f"expected no {key}, got {_shown(extra)}")

    def _pairs(self, want: list[Any], have: list[Any], place: str, depth: int) -> None:
        keys = [
            [self._sort_key(k, side) for k, _ in each] for side, each in enumerate((want, have))
        ]
        if keys[0] != keys[1] and sorted(keys[0]) == sorted(keys[1]):
            self._fall_short(place, "its keys are in another order", "order")
            by_key = dict(zip(keys[1], have, strict=True))
            have = [by_key[key] for key in keys[0]]
        for index, ((key, value), (got_key, got_value)) in enumerate(zip(want, have, strict=True)):
            self.nodes(key, got_key, f"key {index} of {place}", depth)
            self.nodes(value, got_value, f"{place}[{_label(key)}]", depth)

    def _declared(self, expected: Node, got: Node, place: str) -> None:
        """What only the values of a module have: a container's type, and the tensors' roles."""
        for key, detail in (("tag", "tags"), ("parameters", "roles"), ("buffers", "roles")):
            want, have = expected.get(key), got.get(key)
            if want is None or want == have:
                continue
            problem = f"expected the {key} {_shown(want)}, got {_shown(have)}"
            if want and have is None:
                self._fall_short(place, problem, detail)
            elif have is not None and _unordered(want) != _unordered(have):
                is_free = self._is_copy and detail == "roles"  # The C++ API loads either.
                (self._fall_short if is_free else self._differ)(place, problem, detail)

    def _traits(self, expected: Node, got: Node, place: str) -> None:
        for key, default in _TRAITS.items():
            want, have = expected.get(key, default), got.get(key)
            if (default if have is None else have) != want:
                report = self._fall_short if have is None else self._differ
                report(place, f"expected {key} {_shown(want)}, got {_shown(have)}", "traits")

    def _view(self, expected: Node, got: Node, place: str) -> None:
        keys = [key for key in ("storage", "offset", "stride") if key in expected]
        if missing := [key for key in keys if got.get(key) is None]:
            self._fall_short(place, f"its {missing[0]} is missing", "views")
            return
        if not expected["hex"]:  # No element shows where an empty view is.
            return
        strides = [_stepped(expected, each.get("stride", [])) for each in (expected, got)]
        if not elements.is_whole(offset := got["offset"]):
            raise protocol_error(f'{place}: "offset" must be a whole number, got {_shown(offset)}')
        # In bytes, since views of several widths can share a storage.
        shift = int(offset - expected["offset"]) * all_dtypes()[expected["dtype"]].size
        label, is_shared = repr(got["storage"]), expected["storage"] in self._met_storages
        if label not in self._storages and is_shared:
            report = self._fall_short if self._is_copy else self._differ
            report(place, "it should share the storage of an earlier tensor", "views")
        number, first_shift = self._storages.setdefault(label, (expected["storage"], shift))
        self._met_storages.add(expected["storage"])
        if number != expected["storage"]:
            self._differ(place, "it shares a storage with a tensor that it should not", "views")
        if shift != (first_shift if self._is_copy else 0):
            self._differ(
                place, f"expected the offset {expected['offset']}, got {got['offset']}", "views"
            )
        if "stride" in expected and strides[0] != strides[1]:
            report = self._fall_short if self._is_copy else self._differ
            report(
                place,
                f"expected the strides {expected['stride']}, got {_shown(got['stride'])}",
                "views",
            )


def _unordered(value: Any) -> Any:
    return sorted(map(repr, value)) if isinstance(value, list) else str(value).replace(" ", "")


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2


def _is_mutable(node: Node) -> bool:
    kinds = ("list", "dict", "ordered_dict", "counter", "set", "bytearray", "tensor", "object")
    return node["type"] in (*kinds, "module", "instance")


def _stepped(expected: Node, strides: Any) -> Any:
    """The strides that matter: those of dimensions longer than 1."""
    shape = expected.get("shape", [])
    if not isinstance(strides, list) or len(strides) != len(shape):
        return strides
    return [step for length, step in zip(shape, strides, strict=True) if length > 1]
