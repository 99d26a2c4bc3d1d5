"""The factors of exports. They have rows of their own, since few other factors apply to them."""

from typing import Any

from ptconform.cases.combinations import factors
from ptconform.cases.combinations.factors import Row
from ptconform.cases.combinations.lines import line_of

FACTORS: dict[str, tuple[str, ...]] = {
    "dtype": ("float32", "float16", "bfloat16", "int64", "uint8", "bool", "complex128"),
    "view": factors.FACTORS["view"],
    "rank": ("1d", "2d", "3d", "4d", "0d"),
    "sharing": factors.FACTORS["sharing"],
    "kind": ("buffer", "parameter", "constant", "nonpersistent"),
    "layout": ("indexed", "checkpoints", "flat"),
}

_KEY_OF_KIND = {"constant": "constants", "nonpersistent": "non_persistent"}
RULE_OF_LAYOUT = {
    "indexed": "EXPORT-VIEW",
    "checkpoints": "EXPORT-CHECKPOINTS",
    "flat": "EXPORT-FLAT",
}


def entry_of(row: Row) -> dict[str, Any]:
    plain = {factor: values[0] for factor, values in factors.FACTORS.items()}
    flag = "parameter" if row["kind"] == "parameter" else "plain"
    size = "tiny" if row["rank"] == "0d" else "128kib"  # Too large for a committed golden file.
    export: dict[str, Any] = {"layout": row["layout"]}
    if key := _KEY_OF_KIND.get(row["kind"]):
        export[key] = ["w", *{"tied": ["tied"], "shared": ["head"]}.get(row["sharing"], [])]
    return {
        "factors": {"format": "export", **row},
        "value": line_of({**plain, **row, "flag": flag, "size": size}),
        "rules": [RULE_OF_LAYOUT[row["layout"]], "EXPORT-WEIGHTS"],
        "file": {"format": "export", "export": export},
        "file_name": "model.pt2",
    }
