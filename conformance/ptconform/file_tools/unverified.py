"""The data that no CRC vouches for, and the data that is missing from a file that loads."""

import contextlib
from collections.abc import Iterator

from ptconform.file_tools.opening import OnProgress, OpenedFile, Save, title_of
from ptconform.quoting import brief, counted, quoted
from ptconform.writer_rules.breach import Breach
from ptref import FormatError, MetaTensor
from ptref.container import layout, payload
from ptref.container.directory import Entry

_INDEX_VERSION = "1.0.0"
_UNSEEN = "so its data is not verified"


def notes(opened: OpenedFile) -> list[str]:
    """Each names a part of the file in which damage would not be seen."""
    saves = [save for save in opened.saves if not save.error]
    found = [note for save in saves for note in _of_its_format(save)]
    entries = [entry for save in saves for entry in save.entries if entry.size]
    if bare := sum(not entry.crc for entry in entries):
        some = (
            f"{counted(bare, 'record')} of {len(entries):,} cannot be verified, for want of a CRC"
        )
        found.append(f"it was written with CRCs off, {_UNSEEN}" if bare == len(entries) else some)
    return list(dict.fromkeys(found))


def _of_its_format(save: Save) -> Iterator[str]:
    if save.is_container_only:
        yield "only its container is checked"
    if save.export and (count := sum(isinstance(part, MetaTensor) for part in save.parts)):
        yield f"it has no data for {counted(count, 'tensor')}, as if exported meta or fake"
    if checkpoint := save.distributed:
        if checkpoint.has_safetensors():
            yield "its chunks are safetensors, which have no CRC, and are not verified"
        if checkpoint.index_files[0].endswith(".safetensors"):
            yield "it has no index, so the loss of a tensor's last shards would not be seen"
        if (version := checkpoint.index.version) not in (None, _INDEX_VERSION):
            yield f"its index has the unknown version {brief(repr(version))}"
    elif not save.entries:
        yield f"a {title_of(save.format)} has no CRC, {_UNSEEN}"


def missing_data(save: Save, advance: OnProgress) -> Iterator[Breach]:
    if save.distributed:
        index = save.distributed.index
        problem = "it is in planner_data or storage_data, but not in state_dict_metadata"
        for name in sorted(index.mentioned - index.entries.keys()):
            yield Breach("DIST-INDEX", quoted(name), f"{problem}, so no reader loads it")
    yield from _unfilled(save, advance)


def _unfilled(save: Save, advance: OnProgress) -> Iterator[Breach]:
    """A reserved record has no CRC, and holds zeros until it is filled."""
    entries = [entry for entry in save.archive.entries if entry.size] if save.archive else []
    if any(entry.crc for entry in entries):
        found = [entry for entry in entries if _is_blank(save, entry, advance)]
        problem = "it was reserved and never filled, as under skip_data: it holds only zeros"
    else:  # With CRCs off, a saved storage of zeros has the very bytes of a reserved one.
        found = [entry for entry in save.storage_entries if entry.size]
        if not all(_is_blank(save, entry, advance) for entry in found):
            return
        problem = "every storage holds only zeros, as if reserved under skip_data and never filled"
    for entry in found:
        offset = payload.locate(save.source, entry)
        yield Breach("WRITE-RESERVE", quoted(entry.full_name), problem, offset)


def _is_blank(save: Save, entry: Entry, advance: OnProgress) -> bool:
    if entry.crc or entry.method != layout.STORED:
        return False
    with contextlib.suppress(FormatError):  # Damage is an error, and is found elsewhere.
        for piece in payload.pieces(save.source, entry):
            if piece != bytes(len(piece)):
                return False
            advance(len(piece))
        return True
    return False
