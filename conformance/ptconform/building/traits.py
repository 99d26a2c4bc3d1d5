"""What is asked again and again about the value of a script: its features, and its size."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from ptconform.building.archives.recipe import BULKY_BYTES, BULKY_RECORDS
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.dtypes import all_dtypes
from ptconform.needs import forms, values
from ptconform.values.model import LARGEST_NOISE, Blank, Written, content
from ptconform.values.parts import all_parts, storages
from ptref import Tensor

_BULKY_PARTS = 1500
_LONG_PATHS = 200
_BULKY_ELEMENTS = 4 * BULKY_BYTES


class Traits(NamedTuple):
    features: frozenset[str]
    is_bulky: bool
    has_holes: bool
    is_long: bool  # Whether it has so many paths that a slow loader needs more time.
    weight: int  # The bytes of its data, or of its tensors' elements if those are more.


@lru_cache(maxsize=4096)
def of(script: str) -> Traits:
    root = evaluate(script).value
    while isinstance(root, Written):
        root = root.value
    found = values.to_load(root)
    parts = list(all_parts(root))
    memories = {each.memory for each in storages(parts)}
    found |= {"tensors.zip64"} if forms.is_zip64(sum(each.size for each in memories)) else set()
    held = sum(map(_held_bytes, (*memories, *parts)))
    given = sum(_logical_bytes(part) for part in parts if isinstance(part, Tensor))
    has_many = len(parts) > _BULKY_PARTS or len(memories) > BULKY_RECORDS
    return Traits(
        frozenset(found),
        has_many or held > BULKY_BYTES + 1024 or given > _BULKY_ELEMENTS,
        any(isinstance(memory, Blank) for memory in memories),
        sum(len(part) for part in parts if isinstance(part, (dict, list, tuple))) > _LONG_PATHS,
        max(held, given),
    )


def _logical_bytes(tensor: Tensor) -> int:
    """A huge one is there to be described or refused, and is never sent."""
    size = math.prod(tensor.shape) * all_dtypes()[tensor.dtype].size
    return size if size <= LARGEST_NOISE and not isinstance(tensor.storage.memory, Blank) else 0


def _held_bytes(part: Any) -> int:
    if isinstance(part, Blank) and content(part).has_holes:
        return sum(map(len, part.islands.values())) * 10  # Each is a line of a golden file.
    return len(part) if isinstance(part, (str, bytes)) else getattr(part, "size", 0)
