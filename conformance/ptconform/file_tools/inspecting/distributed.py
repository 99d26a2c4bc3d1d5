"""Where the values of a distributed checkpoint lie, as its index tells."""

from collections import Counter
from typing import Any

from ptconform.file_tools.inspecting.outline import LONGEST_TEXT
from ptconform.file_tools.opening import Save
from ptconform.quoting import brief, counted
from ptref import Memory
from ptref.distributed.assembly import Assembly
from ptref.distributed.index import Chunk, Item
from ptref.distributed.reader import Checkpoint


def records(checkpoint: Checkpoint, *, abridged: bool) -> list[dict[str, Any]]:
    """One for each item; or, since each rank has a chunk of every tensor, one for each file."""
    if not abridged:
        return [_record(item) for item in checkpoint.items()]
    sizes, counts = Counter[str](), Counter[str]()
    for place in (item.place for item in checkpoint.items() if item.place):
        sizes[place.file] += place.length
        counts[place.file] += 1
    return [
        {"name": brief(file, LONGEST_TEXT), "size": sizes[file], "items": counts[file]}
        for file in sorted(sizes, key=lambda name: (len(name), name))  # Rank 10 comes after 9.
    ]


def storage_names(save: Save) -> dict[Memory, str]:
    return {
        memory: counted(len(place.chunks), "chunk")
        for memory, place in save.places.items()
        if isinstance(place, Assembly)
    }


def _record(item: Item) -> dict[str, Any]:
    place = item.place
    return {
        "name": item.name,
        "file": place and place.file,
        "offset": place and place.offset,
        "size": place and place.length,
        "transforms": place and place.transforms,
        "chunk": {"offsets": item.offsets, "sizes": item.sizes}
        if isinstance(item, Chunk)
        else None,
    }
