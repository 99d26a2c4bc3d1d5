"""What the features of `tensors` come to in the ops on modules."""

from collections.abc import Iterable

from ptconform.catalog.features import all_features
from ptconform.errors import RecipeError

# The ops on modules have coarser features than `tensors`, and none for what is listed under None.
_COARSER = {
    None: "script lite cpp-pickle any-name extra-records deflate foreign roots nesting keys older",
    "values": "script.values values python-values torch-values",
    "objects": "script.objects",
    "views": "views permuted strides high-rank",
    "special": "sparse quantized meta flags",
    "devices": "devices",
    "big-endian": "big-endian",
    "old": "script.old",
    "flatbuffer": "flatbuffer",
    "bare": "flatbuffer.bare",
    "lowered": "lowered",
    "early-lite": "early-lite",
}
_CATEGORY = {f"tensors.{name}": key for key, names in _COARSER.items() for name in names.split()}


def coarser(features: Iterable[str], prefix: str, free: Iterable[str] = ()) -> set[str]:
    """From those of `tensors`. A category in `free` is a part of the op's core."""
    found = set()
    for name in features:
        category = "dtypes" if name.startswith("tensors.dtype.") else _CATEGORY.get(name, name)
        if category not in (None, "tensors", *free):
            if f"{prefix}.{category}" not in all_features():
                raise RecipeError(f"no case of this op can need {name}")
            found.add(f"{prefix}.{category}")
    return found
