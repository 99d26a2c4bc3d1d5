"""Short ways to write a JSON Schema, and to get one from a type."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

Schema = dict[str, Any]
Keys = Mapping[str, Schema]

NULL: Schema = {"type": "null"}
BOOLEAN: Schema = {"type": "boolean"}
TRUE: Schema = {"const": True}
TEXT: Schema = {"type": "string"}
INTEGER: Schema = {"type": "integer"}
WHOLE: Schema = {"type": "integer", "minimum": 0}
# Not pairs of digits: repeating a group over megabytes overflows the stack of some engines.
HEX: Schema = {"type": "string", "pattern": "^[0-9a-fA-F]*$"}
TEXTS: Schema = {"type": "array", "items": TEXT}
SHA256: Schema = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def enum_of(values: Iterable[str]) -> Schema:
    return {"enum": list(values)}


def any_of(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)} if len(choices) > 1 else choices[0]


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def tuple_of(*items: Schema) -> Schema:
    return {"type": "array", "prefixItems": list(items), "minItems": len(items), "items": False}


def map_of(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def open_object(required: Keys, optional: Mapping[str, Schema] = {}) -> Schema:
    """An object that may have further keys."""
    schema = {"type": "object", "properties": {**required, **optional}}
    return schema | ({"required": list(required)} if required else {})


def closed_object(required: Keys, optional: Mapping[str, Schema] = {}) -> Schema:
    return open_object(required, optional) | {"additionalProperties": False}


def adapter_object(required: Keys, optional: Mapping[str, Schema] = {}) -> Schema:
    """An object from an adapter. Typed languages send null for a key that they leave out."""
    return open_object(required, {key: any_of(schema, NULL) for key, schema in optional.items()})


def tagged_union(key: str, variants: Mapping[str, Schema]) -> Schema:
    """With `if`, a validator tells what is wrong in the one variant, and not in each of them."""
    alike: dict[str, list[str]] = {}
    for tag, schema in variants.items():
        alike.setdefault(repr(schema), []).append(tag)
    branches = [
        {"if": {"properties": {key: enum_of(tags)}, "required": [key]}, "then": variants[tags[0]]}
        for tags in alike.values()
    ]
    return open_object({key: enum_of(variants)}) | {"allOf": branches}


def rewritten(schema: Any, change: Callable[[Schema], Schema]) -> Any:
    """With `change` applied to each schema within it, the innermost first."""
    if not isinstance(schema, dict):
        return schema
    inner = dict(schema)
    for key in {"properties", "$defs"} & set(schema):
        inner[key] = {name: rewritten(each, change) for name, each in schema[key].items()}
    for key in {"anyOf", "prefixItems"} & set(schema):
        inner[key] = [rewritten(each, change) for each in schema[key]]
    for key in {"items", "additionalProperties"} & set(schema):
        inner[key] = rewritten(schema[key], change)
    return change(inner)


def of_type(kind: Any) -> Schema:
    """In one piece, so that no name of a class is published. The type must not hold itself."""
    made = msgspec.json.schema(kind)
    definitions = made.pop("$defs", {})

    def portable(schema: Schema) -> Schema:
        if named := definitions.get(schema.get("$ref", "").rpartition("/")[2]):
            del schema["$ref"]
            return dict(rewritten(named, portable)) | schema
        if "pattern" in schema:  # Python's own syntax.
            is_hex = "0-9a-fA-F" in schema["pattern"]
            schema["pattern"] = HEX["pattern"] if is_hex else schema["pattern"].replace(r"\Z", "$")
        return {key: value for key, value in schema.items() if key not in ("title", "description")}

    return dict(rewritten(made, portable))


def keys_of(kind: type) -> dict[str, Schema]:
    """The fields of a type that is always written whole, so that no default applies."""
    return {
        name: {key: value for key, value in schema.items() if key != "default"}
        for name, schema in of_type(kind)["properties"].items()
    }


def published_as(schema: Schema) -> msgspec.Meta:
    """For `Annotated`, where a type says less than the protocol does. Decoding ignores it."""
    return msgspec.Meta(extra_json_schema=schema)
