"""The index of an export. spec/golden-files.md explains each key."""

from ptconform.ops.interface import Case, Origin
from ptconform.ops.schemas import Schemas
from ptconform.ops.table import OPS
from ptconform.publishing.export_layout import Filter, Index
from ptconform.publishing.golden.render import FORMAT
from ptconform.schemas.terms import (
    HEX,
    NULL,
    SHA256,
    TEXT,
    TEXTS,
    TRUE,
    WHOLE,
    Schema,
    any_of,
    closed_object,
    keys_of,
    list_of,
    of_type,
    open_object,
    ref,
    tagged_union,
)

_CONTENT = {"sha256": SHA256, "extents": list_of(closed_object({"offset": WHOLE, "hex": HEX}))}
_FILE = {"file": TEXT, "size": WHOLE, **_CONTENT}
_FOLDER = {
    "folder": TEXT,
    "members": list_of(closed_object({"name": TEXT, "size": WHOLE}, _CONTENT)),
}


def index() -> Schema:
    keys = keys_of(Index) | {
        "format": {"const": FORMAT},
        "selection": closed_object(keys_of(Filter)),
    }
    entries = list_of(open_object({"name": any_of(TEXT, NULL)}) | ref("elements"))
    definitions = {"case": _case(), "entries": entries}
    definitions |= {op: _of_op(op, kind.schemas) for op, kind in OPS.items()}
    return closed_object(keys) | {"$defs": definitions}


def _case() -> Schema:
    own = keys_of(Case)
    head = {"id": own["id"], "rules": own["rules"], "features": TEXTS, "why": TEXT}
    head |= {"expect": own["expect"], "origin": of_type(Origin)}
    schema = tagged_union("op", {op: ref(op) for op in OPS})
    schema["properties"] |= head | {"twin": own["id"], "only_as_twin": TRUE, "large": TRUE}
    schema["required"] += list(head)
    has_twin = any_of(open_object({"expect": {"const": "accept"}}), {"required": ["twin"]})
    return schema | has_twin | {"unevaluatedProperties": False}


def _of_op(op: str, schemas: Schemas) -> Schema:
    required = ({"calls": _calls(schemas)} if schemas.calls else {}) | dict(schemas.required)
    if not schemas.has_file:
        return open_object(
            required, {"file_name": TEXT, **schemas.optional, "written_sha256": SHA256}
        )

    expected = required | dict(schemas.optional)
    others = list_of(closed_object({}, {key: ref(f"{op}/properties/{key}") for key in expected}))
    optional = {"file_name": TEXT} | _FILE | expected | {"made_by": TEXT, "any_answer": TRUE}
    inputs = [["file", "size", "sha256"], ["size", "extents"]]
    if op == "tensors":
        optional |= _FOLDER
        inputs.append(list(_FOLDER))
    has_file = any_of(*({"required": keys} for keys in inputs))
    has_expectation = any_of({"required": list(required)}, {"required": ["any_answer"]})
    schema = open_object({}, optional | {"allowed": others, "tolerated": others})
    return schema | {"allOf": [has_file, has_expectation]}


def _calls(schemas: Schemas) -> Schema:
    """Those of the protocol, each with its expectation."""
    each = {
        name: closed_object(keys_of(call), schemas.expected(call))
        for name, call in schemas.calls.items()
    }
    return list_of(tagged_union("call", each))
