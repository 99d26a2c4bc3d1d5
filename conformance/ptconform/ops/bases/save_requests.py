"""What a writer is asked to save, and which features that takes."""

from collections.abc import Iterable
from typing import Any

from ptconform.building import needs
from ptconform.errors import RecipeError
from ptconform.values.graphs import Grapher
from ptconform.values.model import content, elements

_BULKY_BYTES = 1 << 14  # A request has them as hex, and twice.

# A writer is also given each tensor's elements, so no view is a reason to refuse.
_SAVING_NEEDS = {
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
_FOR_SAVING = {f"tensors.{n}": key for key, names in _SAVING_NEEDS.items() for n in names.split()}


def fields(value: Any) -> dict[str, Any]:
    grapher = Grapher(elements)
    return {"value": grapher.node(value), "storages": storages_of(grapher)}


def is_bulky(line: str) -> bool:
    traits = needs.traits(line)
    return traits.is_bulky or traits.weight > _BULKY_BYTES


def saving_features(for_loading: Iterable[str]) -> set[str]:
    wanted = set(for_loading) - {"tensors"}
    if others := wanted - set(_FOR_SAVING):
        raise RecipeError(f"no writer is asked for what needs {min(others)}")
    return {feature for name in wanted if (feature := _FOR_SAVING[name])}


def storages_of(grapher: Grapher) -> list[str]:
    return [content(memory).to_bytes().hex() for memory in grapher.memories]
