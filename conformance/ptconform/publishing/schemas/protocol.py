"""Requests and replies."""

from ptconform.ops.schemas import RESULTS
from ptconform.ops.table import OPS
from ptconform.schemas.terms import (
    NULL,
    TEXT,
    WHOLE,
    Schema,
    any_of,
    closed_object,
    keys_of,
    list_of,
    open_object,
    ref,
    tagged_union,
)

_REASONS = ("rejected", "unsupported", "error")


def request() -> Schema:
    definitions = {}
    for op, kind in OPS.items():
        schemas = kind.schemas
        keys = {"id": WHOLE, "op": {"const": op}, "path": TEXT, **schemas.request}
        if each := {name: closed_object(keys_of(call)) for name, call in schemas.calls.items()}:
            keys["calls"] = list_of(tagged_union("call", each))
        definitions[op] = closed_object(keys)
    return tagged_union("op", {op: ref(op) for op in OPS}) | {"$defs": definitions}


def reply() -> Schema:
    """A reply does not name its op, so each op and each call has a definition to check against."""
    definitions, of_ops = {}, {op: kind.schemas for op, kind in OPS.items()}
    for op, schemas in of_ops.items():
        definitions[op] = open_object({"id": WHOLE}) | _answer(*schemas.result)
        for name, call in schemas.calls.items():
            definitions[f"{op}.{name}"] = _answer("value", call.value_type.schema)
    definitions["answer"] = _answer("value", {})
    definitions["reason"] = _exactly_one(dict.fromkeys(_REASONS, TEXT))
    definitions["no-reason"] = open_object({}, dict.fromkeys(_REASONS, NULL))
    results = dict([*(each.result for each in of_ops.values() if not each.calls), RESULTS])
    any_op = any_of(
        _exactly_one(results) | ref("no-reason"),
        open_object({}, dict.fromkeys(results, NULL)) | ref("reason"),
    )
    return open_object({"id": WHOLE}) | any_op | {"$defs": definitions}


def _answer(key: str, result: Schema) -> Schema:
    return any_of(
        open_object({key: result}) | ref("no-reason"), open_object({}, {key: NULL}) | ref("reason")
    )


def _exactly_one(keys: dict[str, Schema]) -> Schema:
    """The others are absent, or null."""
    return any_of(
        *(
            open_object({key: schema}, {other: NULL for other in keys if other != key})
            for key, schema in keys.items()
        )
    )
