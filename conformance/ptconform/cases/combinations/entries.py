"""From a row to the keys of its case."""

from typing import Any

from ptconform.cases.combinations.factors import MODULE_FORMATS, Row
from ptconform.cases.combinations.lines import line_of
from ptconform.catalog.dtypes import all_dtypes

# The least usual first, since the first rule of a case decides.
_RULE_OF_VALUE = {
    "gzip": "FORMAT-COMPRESSED",
    "conj": "VIEW-CONJ",
    "neg": "VIEW-NEG",
    **dict.fromkeys(("permuted", "narrowed", "stepped", "expanded"), "VIEW-STRIDES"),
    "offset": "VIEW-OFFSET",
    "whole": "STORAGE-COUNT",
    "shared": "STORAGE-SHARED",
    "parameter": "REBUILD-PARAMETER",
    "legacy": "LEGACY-LAYOUT",
    "tar": "TAR-LAYOUT",
    "script": "SCRIPT-TENSOR",
    "lite": "LITE-MODULE",
    "flatbuffer": "FLAT-TENSOR",
}


def entry_of(row: Row, op: str) -> dict[str, Any]:
    entry = {"factors": dict(row), "value": line_of(row)}
    if op == "write_value":
        return entry | {"rules": ["SAVE-VALUE", "SAVE-LOADABLE"]}
    if (row["format"], row["place"]) == ("legacy", "pickled"):
        entry["imitates"] = "a release from before 1.6"  # The source of the class is made up.
    rules = [rule for value, rule in _RULE_OF_VALUE.items() if value in row.values()]
    return entry | {"rules": [*_storage_rules(row), *rules], "file": _file(row)}


def _storage_rules(row: Row) -> list[str]:
    rules = ["STORAGE-DEFLATED"] * (row["records"] == "deflated")
    if row["order"] == "little":
        return rules
    if row["format"] in MODULE_FORMATS:
        return [*rules, "SCRIPT-BYTEORDER"]
    return [*rules, "ORDER-BIG" if all_dtypes()[row["dtype"]].storage else "ORDER-UNTYPED"]


def _file(row: Row) -> dict[str, Any]:
    file: dict[str, Any] = {"format": row["format"], "big_endian": row["order"] == "big"}
    if row["records"] == "deflated":
        file["archive"] = {"each": {"deflate": "mostly-stored"}}
    if row["compression"] != "uncompressed":
        file["compress"] = row["compression"]
    return file
