"""A format's records as an archive, with the edits that a form asks for."""

import msgspec

from ptconform.building.archives import builder as archives
from ptconform.building.archives.recipe import Data, Record
from ptconform.building.recipe import ALL_OTHERS, Form
from ptconform.files.sparse import SparseFile

_PAYLOAD = (*Data.__struct_fields__, "hole", "islands")


def byte_order(form: Form) -> Record:
    return Record(name="byteorder", text="big" if form.big_endian else "little")


def archived(own: list[Record], form: Form, folder: str) -> SparseFile:
    kept = [
        msgspec.structs.replace(record, name=form.renamed.get(record.name, record.name))
        for record in own
        if record.name not in form.without
    ]
    records = _edited(kept, form.archive.records)
    archive = msgspec.structs.replace(
        form.archive,
        records=records,
        folder=folder if form.archive.folder == "archive" else form.archive.folder,
        omit=(*form.archive.omit, "byteorder"),
    )
    return archives.build(archive).file


def _edited(own: list[Record], edits: tuple[Record, ...]) -> tuple[Record, ...]:
    """An edit with the name of a checkpoint's record restyles it, and any other is added."""
    by_name = {record.name: record for record in own}

    def merged(edit: Record) -> Record:
        original = None if edit.outside else by_name.get(edit.name)
        if original is None or archives.bytes_of(edit):
            return edit
        style = [key for key in Record.__struct_fields__ if key not in _PAYLOAD]
        return msgspec.structs.replace(original, **{key: getattr(edit, key) for key in style})

    named = {edit.name: merged(edit) for edit in edits}
    if ALL_OTHERS not in named:
        in_place = [named.get(record.name, record) for record in own]
        return (*in_place, *(edit for edit in edits if edit.name not in by_name))
    others = [record for record in own if record.name not in named]
    return tuple(r for e in edits for r in (others if e.name == ALL_OTHERS else [merged(e)]))
