"""A value in the tar format."""

import io
import tarfile
from collections.abc import Iterable
from typing import Any

from ptconform.building.checkpoints.dialects import Dialect
from ptconform.building.checkpoints.pickling import CheckpointDialect, address, storage_class
from ptconform.building.formats.interface import Format
from ptconform.building.formats.legacy import COUNT, counted_data, system_info
from ptconform.building.recipe import Form
from ptconform.files.sparse import SparseFile
from ptref import Global, Storage, Tensor
from ptref.pickles.writer import PersistentId


class _TarDialect(CheckpointDialect):
    source_tag = ()

    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self.tensors: dict[Tensor, int] = {}  # They are kept outside the pickle.

    def usual_key(self, number: int) -> Any:
        return address(number)

    def identifier(self, storage: Storage) -> Any:
        self.store(storage)
        return str(self.key_of(storage))

    def reduce(self, value: Any) -> Any:
        if not isinstance(value, Tensor):
            return super().reduce(value)
        self.identifier(value.storage)
        return PersistentId(str(self.tensors.setdefault(value, address(len(self.tensors) + 1000))))


def _build(value: Any, form: Form, _folder: str) -> SparseFile:
    dialect = _TarDialect(form)
    members = {
        "sys_info": [Dialect(form).dump(system_info(1000))],
        "pickle": [dialect.dump(value)],
        "tensors": _tensors(dialect, form),
        "storages": _storages(dialect, form),
    }
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:", format=tarfile.USTAR_FORMAT) as archive:
        for name, parts in members.items():
            member, data = tarfile.TarInfo(name), SparseFile.joined(parts).to_bytes()
            member.size = len(data)
            if name not in form.without:
                archive.addfile(member, io.BytesIO(data))
    return SparseFile.of(stream.getvalue())


def _tensors(dialect: _TarDialect, form: Form) -> Iterable[bytes | SparseFile]:
    yield Dialect(form).dump(len(dialect.tensors))
    for tensor, key in dialect.tensors.items():
        cls = Global("torch", storage_class(tensor.storage).name.replace("Storage", "Tensor"))
        yield Dialect(form).dump((key, dialect.key_of(tensor.storage), cls))
        numbers = (len(tensor.shape), *tensor.shape, *tensor.stride, tensor.offset)
        yield b"".join(map(COUNT.pack, numbers))


def _storages(dialect: _TarDialect, form: Form) -> Iterable[bytes | SparseFile]:
    yield Dialect(form).dump(len(dialect.stored))
    for number, stored in enumerate(dialect.stored.values()):
        yield Dialect(form).dump((stored.key, stored.storage.device, storage_class(stored.storage)))
        yield from counted_data(stored, number, form)
    views = [
        (key, dialect.store(v).key, v.start // v.element.size, v.nbytes // v.element.size)
        for v, key in dialect.views.items()
    ]
    yield Dialect(form).dump(views)


FORMAT = Format(_build)
