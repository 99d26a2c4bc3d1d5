"""A value as the legacy stream."""

import struct
from collections.abc import Iterator
from typing import Any

from ptconform.building.checkpoints.dialects import Dialect
from ptconform.building.checkpoints.pickling import CheckpointDialect, Stored, address
from ptconform.building.formats.interface import Format, torch_save
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.files.sparse import SparseFile
from ptconform.values.model import content
from ptref import Storage
from ptref.checkpoint.legacy import MAGIC, VERSION
from ptref.pickles.writer import Distinct

COUNT = struct.Struct("<q")


class _LegacyDialect(CheckpointDialect):
    source_tag = ("module",)

    def usual_key(self, number: int) -> Any:
        return str(address(number))

    def identifier(self, storage: Storage) -> Any:
        key, size = self.store(storage).key, storage.element.size
        if isinstance(key, str):
            key = Distinct(key)  # PyTorch turns the address into text each time.
        view = (str(self.key_of(storage)), storage.start // size, storage.nbytes // size)
        return *self.described(storage, key), view if storage.is_view else None


def counted_data(stored: Stored, number: int, form: Form) -> Iterator[bytes | SparseFile]:
    count = stored.storage.nbytes // stored.storage.element.size
    yield COUNT.pack(form.counts.get(number, count))
    yield content(stored.storage.memory)


def system_info(version: int) -> dict[str, Any]:
    sizes = {"short": 2, "int": 4, "long": 4}
    return {"protocol_version": version, "little_endian": True, "type_sizes": sizes}


def _pieces(value: Any, form: Form) -> Iterator[bytes | SparseFile]:
    header = [evaluate(text).value for text in form.header or ()]
    yield from (
        Dialect(form).dump(part) for part in header or (MAGIC, VERSION, system_info(VERSION))
    )
    dialect = _LegacyDialect(form)
    yield dialect.dump(value)
    stored = list(dialect.stored.values())
    by_key = sorted(range(len(stored)), key=lambda number: stored[number].key)
    listed = by_key if form.listed is None else form.listed
    yield Dialect(form).dump([stored[number].key for number in listed] + ["1"] * form.stray_key)
    for number in listed:
        yield from counted_data(stored[number], number, form)
    yield COUNT.pack(0) * form.stray_key


FORMAT = Format(
    lambda value, form, _: SparseFile.joined(_pieces(value, form)),
    lambda form: torch_save(form, "_use_new_zipfile_serialization=False"),
)
