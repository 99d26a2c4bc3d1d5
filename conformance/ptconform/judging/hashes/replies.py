"""The hash of data in the protocol's JSON. It is equal for replies that say the same.

Users keep these hashes in their known failures, so a change to this module fails their gates.
"""

import hashlib
import json
import math
import struct
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ptconform.adapter.messages import AdapterError, from_hex
from ptconform.judging import elements
from ptconform.judging.elements import Elements

DIGITS = 12

# An adapter may add keys of its own, such as a time or a message.
_KEYS = frozenset({
    "args", "arguments", "as", "attributes", "axis", "bits", "buffers", "class", "conj",
    "constants", "default", "device", "dtype", "hex", "imag", "indices", "instructions", "items",
    "layout", "name", "neg", "offset", "operators", "options", "pairs", "parameter", "parameters",
    "real", "register_size", "requires_grad", "returns", "scale", "shape", "state", "storage",
    "stride", "tag", "type", "types", "value", "values", "zero_point",
})  # fmt: skip
_FLOATS = ("bits", "real", "imag")


def digest(data: Any) -> str:
    """Of anything that JSON can hold, and of bytes."""
    return hashlib.sha256(_text(data).encode()).hexdigest()[:DIGITS]


def in_any_order(items: Iterable[Any]) -> list[str]:
    return sorted(map(_text, items))


def of_elements(got: Elements) -> list[Any]:
    return [got.dtype, got.widened, got.shape, got.canonical()]


def canonical(value: Any) -> Any:
    """The value of an answer, without the choices that the protocol leaves to an adapter."""
    try:
        return _Walk(dict(_labelled(value))).part(value)
    except RecursionError:
        return "too deep"


def _text(data: Any) -> str:
    return json.dumps(data, sort_keys=True, default=lambda raw: hashlib.sha256(raw).hexdigest())


def _labelled(value: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    pending = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, list):
            pending += part
        elif isinstance(part, dict):
            pending += part.values()
            if part.get("id") is not None and part.get("type") != "ref":
                yield repr(part["id"]), part


class _Walk:
    """Visits a graph in an order of its own, and numbers nodes and storages as it meets them.

    The adapter's labels may be addresses, and its order decides which of two places has the `ref`.
    """

    def __init__(self, nodes: dict[str, dict[str, Any]] | None) -> None:
        """Without `nodes` it ignores sharing, which gives a key to sort by."""
        self._nodes = nodes
        self._met: dict[int, int] = {}
        self._storages: dict[str, int] = {}

    def part(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.part(each) for each in value]
        if isinstance(value, dict):
            return self._node(value) if value.keys() & _KEYS else self._fields(value)
        return int(value) if elements.is_whole(value) else value

    def _fields(self, fields: dict[str, Any]) -> Any:
        """Those of an optimizer, whose keys are data."""
        return {key: self.part(fields[key]) for key in sorted(fields) if fields[key] is not None}

    def _node(self, node: dict[str, Any]) -> Any:
        if self._nodes is not None:
            if node.get("type") == "ref":
                node = self._nodes.get(repr(node.get("id")), node)
            if id(node) in self._met:
                return {"ref": self._met[id(node)]}
            self._met[id(node)] = len(self._met)
        stated = [key for key in sorted(node.keys() & _KEYS) if not _is_default(key, node[key])]
        return {key: self._field(key, node) for key in stated}

    def _field(self, key: str, node: dict[str, Any]) -> Any:
        value = node[key]
        if key == "hex":
            return _bytes(node)
        if key in _FLOATS:
            return _float(value)
        if key == "storage" and self._nodes is None:
            return None
        if key == "storage":
            return self._storages.setdefault(repr(value), len(self._storages))
        is_set = key == "items" and node.get("type") in ("set", "frozenset")
        if isinstance(value, list) and (is_set or key in ("parameters", "buffers")):
            return self._sorted(value, lambda item: item)
        if isinstance(value, list) and key == "pairs":
            return self._sorted(value, lambda pair: pair[:1] if isinstance(pair, list) else pair)
        return self.part(value)

    def _sorted(self, items: list[Any], key: Callable[[Any], Any]) -> list[Any]:
        if self._nodes is None:
            return sorted(map(self.part, items), key=_text)
        ordered = sorted(items, key=lambda item: _text(_Walk(None).part(key(item))))
        return [self.part(item) for item in ordered]


def _is_default(key: str, value: Any) -> bool:
    return value is None or value is False or value in ("", []) or (key, value) == ("device", "cpu")


def _bytes(node: dict[str, Any]) -> Any:
    if isinstance(node["hex"], bytes):  # From a graph that was never sent.
        return node["hex"]
    try:
        return elements.parse({"shape": []} | node, "").canonical()
    except AdapterError:
        return from_hex(node["hex"])


def _float(bits: Any) -> str | None:
    """Processors differ in the NaN that they make."""
    raw = from_hex(bits)
    if raw is None or len(raw) != 8:
        return None
    return "nan" if math.isnan(struct.unpack(">d", raw)[0]) else raw.hex()
