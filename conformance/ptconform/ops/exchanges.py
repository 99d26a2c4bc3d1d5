"""A request with its reply, and the data that it delivered."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ptconform.adapter.messages import HEX, HEXES, TENSORS, Answer, Call, Reply, from_hex
from ptconform.judging.hashes import outputs, replies

_IN_ANY_ORDER = ("list", "list_keys", "describe", "operators", "functions")


class Exchange(NamedTuple):
    op: str
    path: Path
    calls: Sequence[Call]
    reply: Reply


def answered(exchange: Exchange, *, without: Sequence[str] = ()) -> Any:
    """The values of its answers. A refusal has none, whatever it says."""
    if isinstance(exchange.reply, Answer):
        return replies.canonical(exchange.reply.content) if exchange.reply.kind == "value" else None
    return [
        [call.call, _value(call, answer.content)]
        for call, answer in zip(exchange.calls, exchange.reply, strict=True)
        if answer.kind == "value" and call.call not in without
    ]


def written(path: Path, *, as_records: bool = False) -> Any:
    """The value that the file holds, or failing that its records."""
    try:
        if not path.is_file():
            return "no file"
        with path.open("rb") as file:
            return (None if as_records else outputs.saved(file)) or outputs.records(file)
    except OSError:
        return None


def _value(call: Call, value: Any) -> Any:
    if call.value_type is HEX:
        return from_hex(value)
    if call.value_type is HEXES:
        return list(map(from_hex, value))
    if isinstance(value, list) and (call.value_type is TENSORS or call.call in _IN_ANY_ORDER):
        return sorted(set(value)) if call.call == "operators" else _unordered(value)
    return replies.canonical(value)


def _unordered(items: list[Any]) -> list[str]:
    return replies.in_any_order(map(replies.canonical, items))
