"""A value as a ZIP checkpoint."""

from typing import Any

from ptconform.building.archives.recipe import Record
from ptconform.building.archiving import archived, byte_order
from ptconform.building.checkpoints.pickling import CheckpointDialect
from ptconform.building.formats.interface import Format, torch_save
from ptconform.building.recipe import Form
from ptconform.files.sparse import SparseFile
from ptref import Storage
from ptref.pickles.writer import Distinct


class _ZipDialect(CheckpointDialect):
    def usual_key(self, number: int) -> Any:
        return Distinct(number)

    def identifier(self, storage: Storage) -> Any:
        if storage.is_view:
            raise ValueError("only the legacy stream and the tar format have storage views")
        return self.described(storage, self.store(storage).key)


def _build(value: Any, form: Form, folder: str) -> SparseFile:
    dialect = _ZipDialect(form)
    records = [
        Record(name="data.pkl", hex=dialect.dump(value).hex()),
        Record(name=".format_version", text="1"),
        Record(name=".storage_alignment", text=str(form.archive.alignment)),
        byte_order(form),
        *(stored.record("data/", form) for stored in dialect.stored.values()),
    ]
    return archived(records, form, folder)


def _saver(form: Form) -> str:
    # A capture may be of a release before 1.6, whose default was the legacy stream.
    return torch_save(form, *["_use_new_zipfile_serialization=True"] * bool(form.capture))


FORMAT = Format(_build, _saver)
