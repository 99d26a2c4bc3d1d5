"""The features that a checkpoint needs, told from its recipe so that no case can forget one."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from ptconform.building.archives import needs as archive_needs
from ptconform.building.archives.needs import BULKY_BYTES
from ptconform.building.recipe import UNNUMBERED, Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.features import USUAL_EXTENSIONS, ZIP64_BYTES, feature_by_format
from ptconform.values import value_needs
from ptconform.values.model import LARGEST_NOISE, Blank, Written, content
from ptconform.values.parts import all_parts, storages
from ptref import Tensor

_BULKY_PARTS = 1500
_LONG_PATHS = 200
_BULKY_ELEMENTS = 4 * BULKY_BYTES


class Traits(NamedTuple):
    """What is asked again and again about a script."""

    features: frozenset[str]
    is_bulky: bool
    has_holes: bool
    is_long: bool  # Whether it has so many paths that a slow loader needs more time.
    weight: int  # The bytes of its data, or of its tensors' elements if those are more.


@lru_cache(maxsize=4096)
def traits(script: str) -> Traits:
    root = evaluate(script).value
    while isinstance(root, Written):
        root = root.value
    found = value_needs.of(root)
    parts = list(all_parts(root))
    memories = {each.memory for each in storages(parts)}
    found |= {"tensors.zip64"} if sum(memory.size for memory in memories) >= ZIP64_BYTES else set()
    held = sum(map(_held_bytes, (*memories, *parts)))
    given = sum(_logical_bytes(part) for part in parts if isinstance(part, Tensor))
    return Traits(
        frozenset(found),
        len(parts) > _BULKY_PARTS or held > BULKY_BYTES + 1024 or given > _BULKY_ELEMENTS,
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


def form_features(form: Form, file_name: str, *, sound: bool) -> set[str]:
    """What an unsound file has wrong is no feature of its form."""
    archive = form.archive
    of_archive = archive_needs.content_features(archive)
    of_archive |= archive_needs.form_features(archive) if sound else set()
    # Nothing refers to a filler, so no loader needs its CRC.
    of_archive -= {"read.no-crc"} if archive.crc else set()
    names = {record.name for record in archive.records}
    applies = {
        f"protocol-{min(form.protocol, 4)}": form.protocol != 2,
        "python2": "python2" in form.habits,
        "foreign-pickle": set(form.habits) - {"python2"},
        "big-endian": form.big_endian,
        "compressed": form.compress,
        "script.old": "old" in form.module.habits,
        "flatbuffer.bare": "no-sources" in form.module.habits or form.module.without_sources,
        "early-lite": "early" in form.module.habits or form.module.bytecode_version == UNNUMBERED,
        "any-name": not file_name.endswith(USUAL_EXTENSIONS),
        "alignments": archive.alignment != 64,
        "older": sound and form.format == "zip" and (form.keys or form.without or archive.omit),
        "extra-records": sound and names and not (of_archive - {"read.odd-names"}),
    }
    found = {name for name, needed in applies.items() if needed}
    found |= {name.removeprefix("read.") for name in of_archive}
    named = {f"tensors.{'foreign' if name == 'odd-names' else name}" for name in found}
    return (named | {feature_by_format()[form.format]}) - {"tensors"}


def is_huge(form: Form) -> bool:
    return any((record.hole or record.until or 0) > BULKY_BYTES for record in form.archive.records)
