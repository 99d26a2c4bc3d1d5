"""A distributed checkpoint as a whole: the faults of its index and items, and its variants."""

import sys
from collections.abc import Collection
from typing import NamedTuple

from ptconform.file_tools.opening import OnProgress
from ptconform.needs import values
from ptconform.quoting import counted
from ptref import FormatError, Global, Tensor
from ptref.container.payload import Record
from ptref.distributed.reader import INDEX, Checkpoint

_ALWAYS_INSTALLED = {"torch", *sys.stdlib_module_names}


class Examined(NamedTuple):
    errors: list[FormatError]
    notes: list[str]  # What could not be verified.
    features: set[str]  # For how its chunks are laid out, which the whole tensors do not show.


def examine(checkpoint: Checkpoint, advance: OnProgress) -> Examined:
    errors, features = [], set()
    for entry in checkpoint.index.entries.values():
        try:
            checkpoint.check_entry(entry)
        except FormatError as error:
            errors.append(error)
    lost: set[str] = set()  # A file that is missing or cut off is one error.
    bare, items = 0, list(checkpoint.items())
    for item in items:
        try:
            stored, memories = checkpoint.check_item(item)
            features |= values.to_load_view(stored) if isinstance(stored, Tensor) else set()
            records = (each.payload for each in memories if each.size)
            bare += any(isinstance(each, Record) and not each.entry.crc for each in records)
        except FormatError as error:
            if not (item.place and error.rule == "DIST-FILE"):
                errors.append(error)
            elif item.place.file not in lost:
                lost.add(item.place.file)
                errors.append(error)
            if error.limit:
                break
        advance(item.place.length if item.place else 0)
    note = f"{counted(bare, 'item')} of {len(items):,} cannot be verified, for want of a CRC"
    return Examined(errors, [note] if bare else [], features)


def variants_of(checkpoint: Checkpoint, index_globals: Collection[Global]) -> list[str]:
    """Each is a feature."""
    if not (index := checkpoint.index_files[0]).endswith(INDEX):
        return ["hugging-face"]
    conditions = {
        "ranks": index != INDEX,
        "zstd": any(item.place and item.place.transforms for item in checkpoint.items()),
        "safetensors": checkpoint.has_safetensors(),
        "classes": any(g.module.partition(".")[0] not in _ALWAYS_INSTALLED for g in index_globals),
    }
    return [name for name, holds in conditions.items() if holds]
