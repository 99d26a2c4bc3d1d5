"""The faults of a distributed checkpoint as a whole: in its index, and in every item."""

from collections.abc import Iterator
from typing import NamedTuple

from ptconform.file_tools.checksums import OnProgress
from ptconform.quoting import counted
from ptref import FormatError
from ptref.distributed.reader import Checkpoint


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


def _in_the_index(checkpoint: Checkpoint) -> Iterator[FormatError]:
    for entry in checkpoint.index.entries.values():
        try:
            checkpoint.check_entry(entry)
        except FormatError as error:
            yield error
