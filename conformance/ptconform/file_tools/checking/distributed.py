"""A distributed checkpoint as a whole: the faults of its index and items, and its variants."""

import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ptconform.file_tools.checksums import OnProgress
from ptconform.quoting import counted
from ptref import FormatError, Global
from ptref.distributed import safetensors
from ptref.distributed.index import Chunk
from ptref.distributed.reader import INDEX, Checkpoint

_ALWAYS_INSTALLED = {"torch", *sys.stdlib_module_names}


class Faults(NamedTuple):
    errors: list[FormatError]
    notes: list[str]  # What could not be verified.


def find(checkpoint: Checkpoint, advance: OnProgress) -> Faults:
    errors = list(_in_the_index(checkpoint))
    lost: set[str] = set()  # A file that is missing or cut off is one error.
    bare = 0
    items = list(checkpoint.items())
    for item in items:
        try:
            bare += not checkpoint.check_item(item)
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
    return Faults(errors, [note] if bare else [])


def variants_of(checkpoint: Checkpoint, index_globals: Collection[Global]) -> list[str]:
    """Each is a feature."""
    if not (index := checkpoint.index_files[0]).endswith(INDEX):
        return ["hugging-face"]
    items = list(checkpoint.items())
    chunk_places = (item.place for item in items if isinstance(item, Chunk) and item.place)
    one_in_each_file = {place.file: place for place in chunk_places if not place.transforms}
    conditions = {
        "ranks": index != INDEX,
        "zstd": any(item.place and item.place.transforms for item in items),
        "safetensors": any(
            safetensors.is_at(checkpoint.folder.open(file), place.offset)
            for file, place in one_in_each_file.items()
            if file in checkpoint.folder.names
        ),
        "classes": any(g.module.partition(".")[0] not in _ALWAYS_INSTALLED for g in index_globals),
    }
    return [name for name, holds in conditions.items() if holds]


def _in_the_index(checkpoint: Checkpoint) -> Iterator[FormatError]:
    for entry in checkpoint.index.entries.values():
        try:
            checkpoint.check_entry(entry)
        except FormatError as error:
            yield error
