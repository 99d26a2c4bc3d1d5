"""Saying how a value is wrong, and why where the wrong value has a known signature."""

import json
from typing import Any

from ptconform.adapter.messages import HEX, HEXES, TEXTS, Call
from ptconform.ops.read_records.model import Permitted
from ptconform.quoting import brief, first_difference, quoted
from ptref.container.layout import MAX_32


def describe(call: Call, permitted: Permitted, got: Any) -> str:
    if not permitted.values:
        return f"expected a refusal, got {_shown(got)}"
    expected = permitted.values[0]
    if call.value_type is HEX:
        return _bytes(permitted, bytes.fromhex(expected), bytes.fromhex(got))
    if call.value_type is HEXES and "".join(expected) != "".join(got):
        return _bytes(permitted, bytes.fromhex("".join(expected)), bytes.fromhex("".join(got)))
    if call.value_type is HEXES:
        lengths = [[len(chunk) // 2 for chunk in chunks] for chunks in (expected, got)]
        return f"expected chunks of {_shown(lengths[0])} bytes, got {_shown(lengths[1])}"
    if call.value_type is TEXTS:
        return _names(expected, got)
    choices = " or ".join(map(_shown, permitted.values))
    return f"expected {choices}, got {_shown(got)}{_cause(expected, got)}"


def _shown(value: Any) -> str:
    return (
        quoted(value)
        if isinstance(value, str)
        else brief(json.dumps(value, ensure_ascii=False), 100)
    )


def _cause(expected: Any, got: Any) -> str:
    if type(expected) is not int or expected < 1 << 31:
        return ""
    if got == MAX_32:
        return "; that is the placeholder, so the ZIP64 field was not read"
    return "; it was cut to 32 bits" if (got - expected) % (1 << 32) == 0 else ""


def _bytes(permitted: Permitted, expected: bytes, got: bytes) -> str:
    difference = first_difference(expected, got)
    record = permitted.record
    if record and got == record.decoy:
        return f"{difference}; this offset was cut to 32 bits, or taken without its ZIP64 field"
    if record and record.header_offset > MAX_32:
        return f"{difference}; the record lies past 4 GiB, so check for an offset cut to 32 bits"
    return difference


def _names(expected: list[str], got: list[str]) -> str:
    if sorted(expected) == sorted(got):
        at = next(
            i for i, (want, have) in enumerate(zip(expected, got, strict=True)) if want != have
        )
        return f"wrong order: expected {quoted(expected[at])} at index {at}, got {quoted(got[at])}"
    wanted, given = set(expected), set(got)
    parts = [f"expected {len(expected)} names, got {len(got)}"]
    for label, names in (
        ("missing", [name for name in expected if name not in given]),
        ("unexpected", [name for name in got if name not in wanted]),
    ):
        if names:
            parts.append(f"{label} {', '.join(map(quoted, names[:3]))}{', ...' * (len(names) > 3)}")
    return "; ".join(parts)
