"""What the features of one op come to in another, such as those of `tensors` when saving."""

from collections.abc import Iterable

from ptconform.catalog.features import all_features
from ptconform.errors import RecipeError


def _by_feature(table: dict[str | None, str]) -> dict[str, str | None]:
    """A row has the features of `tensors` that its key stands for. Those under None need none."""
    rows = {f"tensors.{name}": key for key, names in table.items() for name in names.split()}
    return rows | {"tensors": None}


_FOR_SAVING = _by_feature(
    {
        # A writer is also given each tensor's elements, so no view is a reason to refuse.
        None: "views permuted strides parameters attributes legacy cycles tensor-keys extra-state",
        "save.nesting": "nesting roots keys state-dict",
        "save.high-rank": "high-rank",
        "save.values": "values",
        "save.python-values": "python-values",
        "save.torch-values": "torch-values",
        "save.special": "sparse quantized meta storages",
        "save.dtypes": "dtype.float64 dtype.float16 dtype.bfloat16 dtype.bool dtype.complex "
        "dtype.int32 dtype.int16 dtype.int8 dtype.uint8",
        "save.new-dtypes": "dtype.unsigned dtype.float8 dtype.raw",
    }
)
# Each op on modules puts its own prefix before these.
_FOR_MODULES = _by_feature(
    {
        None: "script lite cpp-pickle any-name extra-records deflate foreign roots nesting keys "
        "older",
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
)
_FOR_READING_BACK = {
    "write.deflate": "read.deflate",
    "write.no-crc": "read.no-crc",
    "write.reserve": "read.no-crc",
    "write.odd-names": "read.odd-names",
    "write.zip64": "read.zip64",
}


def for_saving(features: Iterable[str]) -> set[str]:
    wanted = set(features)
    if others := wanted - _FOR_SAVING.keys():
        raise RecipeError(f"no writer is asked for what needs {min(others)}")
    return {feature for name in wanted if (feature := _FOR_SAVING[name])}


def for_modules(features: Iterable[str], prefix: str, free: Iterable[str] = ()) -> set[str]:
    """A category in `free` is a part of the op's core."""
    found = set()
    for name in features:
        category = "dtypes" if name.startswith("tensors.dtype.") else _FOR_MODULES.get(name, name)
        if category not in (None, *free):
            if f"{prefix}.{category}" not in all_features():
                raise RecipeError(f"no case of this op can need {name}")
            found.add(f"{prefix}.{category}")
    return found


def for_reading_back(features: set[str]) -> set[str]:
    """From those of `write_records` that it took to write the archive."""
    return {"read_records", *(read for name, read in _FOR_READING_BACK.items() if name in features)}
