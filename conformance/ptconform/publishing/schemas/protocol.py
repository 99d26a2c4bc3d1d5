"""Requests and replies."""

from ptconform.ops.schemas import RESULTS
from ptconform.ops.table import OPS
from ptconform.schemas.terms import (
    NULL,
    TEXT,
    WHOLE,
    Schema,
    closed,
    either,
    keys_of,
    list_of,
    record,
    ref,
    tagged,
)

_REASONS = ("rejected", "unsupported", "error")


def request() -> Schema:
    definitions = {}
    for op, kind in OPS.items():
        schemas = kind.schemas()
        keys = {"id": WHOLE, "op": {"const": op}, "path": TEXT, **schemas.request}
        if each := {name: closed(keys_of(call)) for name, call in schemas.calls.items()}:
            keys["calls"] = list_of(tagged("call", each))
        definitions[op] = closed(keys)
    return tagged("op", {op: ref(op) for op in OPS}) | {"$defs": definitions}


def reply() -> Schema:
    """A reply does not name its op, so each op and each call has a definition to check against."""
    definitions, of_ops = {}, {op: kind.schemas() for op, kind in OPS.items()}
    for op, schemas in of_ops.items():
        definitions[op] = record({"id": WHOLE}) | _answer(*schemas.result)
        for name, call in schemas.calls.items():
            definitions[f"{op}.{name}"] = _answer("value", call.value_type.schema)
    definitions["answer"] = _answer("value", {})
    definitions["reason"] = _exactly_one(dict.fromkeys(_REASONS, TEXT))
    definitions["no-reason"] = record({}, dict.fromkeys(_REASONS, NULL))
    results = dict([*(each.result for each in of_ops.values() if not each.calls), RESULTS])
    any_op = either(
        _exactly_one(results) | ref("no-reason"),
        record({}, dict.fromkeys(results, NULL)) | ref("reason"),
    )
    return record({"id": WHOLE}) | any_op | {"$defs": definitions}


def _answer(key: str, result: Schema) -> Schema:
    return either(record({key: result}) | ref("no-reason"), record({}, {key: NULL}) | ref("reason"))


def _exactly_one(keys: dict[str, Schema]) -> Schema:
    """The others are absent, or null."""
    return either(
        *(
            record({key: schema}, {other: NULL for other in keys if other != key})
            for key, schema in keys.items()
        )
    )
