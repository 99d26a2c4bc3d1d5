"""The factors of distributed checkpoints. They have rows of their own, as few others apply."""

from typing import Any

from ptconform.cases.combinations import factors
from ptconform.cases.combinations.factors import Row
from ptconform.cases.combinations.lines import line_of

FACTORS: dict[str, tuple[str, ...]] = {
    "sharding": ("rows", "columns", "grid", "unsplit"),
    "variant": ("plain", "ranks", "zstd", "safetensors", "huggingface"),
    "dtype": ("float32", "bfloat16", "int64", "uint8", "bool", "complex64"),
    "rank": ("1d", "2d", "3d", "4d"),
    "place": ("flat", "nested", "listed"),
    "view": ("whole", "permuted"),
}

_RULE_OF_VARIANT = {
    "ranks": "DIST-RANKS",
    "zstd": "DIST-ZSTD",
    "safetensors": "DIST-SAFETENSORS",
    "huggingface": "DIST-HUGGING-FACE",
}


def entry_of(row: Row) -> dict[str, Any]:
    """Its tensor has 130 KiB, and odd lengths, so that every split is uneven."""
    plain = {factor: values[0] for factor, values in factors.FACTORS.items()}
    line = line_of({**plain, **{f: row[f] for f in ("dtype", "rank", "view")}, "size": "128kib"})
    setup, _, tensors = line.rpartition("; ")
    value, name = {
        "flat": (tensors, "w"),
        "nested": (f'{{"model": {{"encoder": {tensors}}}}}', "model.encoder.w"),
        "listed": (f'{{"groups": [torch.arange(2), {tensors}]}}', "groups.1.w"),
    }[row["place"]]
    inner = [1] * (int(row["rank"].removesuffix("d")) - 2)
    parts = {"rows": [3], "columns": [1, *inner, 2], "grid": [2, *inner, 2], "unsplit": []}
    variant = row["variant"].replace("huggingface", "hugging-face")
    rules = [_RULE_OF_VARIANT[row["variant"]]] if variant != "plain" else []
    return {
        "factors": {"format": "distributed", **row},
        "value": f"{setup}; {value}",
        "rules": [*rules, *["DIST-VIEW"] * (row["view"] == "permuted"), "DIST-CHUNKS"],
        "file": {
            "format": "distributed",
            "folder": {"split": {name: parts[row["sharding"]]}, "variant": variant},
        },
    }
