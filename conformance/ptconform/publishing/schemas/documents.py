"""Profiles, known failures and reports, from the types that read them."""

from ptconform.adapter import profile as profiles
from ptconform.reports import stored
from ptconform.run import known_failures as failures
from ptconform.schemas.terms import (
    NULL,
    TEXT,
    Schema,
    any_of,
    enum_of,
    list_of,
    map_of,
    of_type,
    rewritten,
)


def profile() -> Schema:
    return _as_yaml(_of_format(profiles.ProfileFile, profiles.FORMAT))


def known_failures() -> Schema:
    flat = _of_format(failures.FlatFile, 1)
    grouped = _of_format(failures.KnownFailuresFile, failures.FORMAT)
    grouped["properties"]["format"]["minimum"] = failures.FORMAT
    entry = grouped["properties"]["causes"]["items"]["properties"]["cases"]["items"]["properties"]
    names = "|".join(failures.RECORDABLE)
    entry["outcome"] = flat["properties"]["failures"]["items"]["properties"]["outcome"] = any_of(
        TEXT | {"pattern": f"^({names})([, ]+({names}))*$"},
        list_of(enum_of(failures.RECORDABLE)) | {"minItems": 1},
    )
    data = TEXT | {"pattern": f"^({failures.DATA_PATTERN})$"}
    entry["data"] = any_of(data, map_of(data))
    return any_of(_as_yaml(grouped), _as_yaml(flat), NULL)  # An empty file lists none.


def report() -> Schema:
    return _of_format(stored.StoredReport, stored.FORMAT)


def _of_format(kind: type, newest: int) -> Schema:
    schema = of_type(kind)
    schema["properties"]["format"] |= {"minimum": 1, "maximum": newest}
    return schema


def _as_yaml(schema: Schema) -> Schema:
    """The suite takes any scalar as text, and a key without a value as absent."""

    def loosened(part: Schema) -> Schema:
        if part == TEXT:
            return {"type": ["string", "number", "boolean"]}
        for key, each in part.get("properties", {}).items():
            choices = each.get("anyOf", [each])
            is_optional = key not in part.get("required", ()) and NULL not in choices
            part["properties"][key] = any_of(*choices, *[NULL] * is_optional)
        return part

    return dict(rewritten(schema, loosened))
