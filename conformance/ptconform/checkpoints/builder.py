"""From a value and a form to a file. No expectation passes through a reader."""

import io
import struct
import tarfile
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ptconform.archives import builder as archives
from ptconform.archives import captures
from ptconform.archives.recipe import Data, Record
from ptconform.checkpoints import compression
from ptconform.checkpoints.dialects import Dialect
from ptconform.checkpoints.pickling import CheckpointDialect, Stored, storage_class
from ptconform.checkpoints.recipe import ALL_OTHERS, Form
from ptconform.errors import RecipeError
from ptconform.files.sparse import SparseFile
from ptconform.modules import flatbuffer
from ptconform.modules import records as module_records
from ptconform.scripts.evaluator import MISTAKES, evaluate
from ptconform.scripts.model import content
from ptref import Global
from ptref.checkpoint.legacy import MAGIC, VERSION

_COUNT = struct.Struct("<q")


def build(value: Any, form: Form, folder: str = "archive") -> SparseFile:
    """`folder` is the archive's, unless the form names another."""
    try:
        if form.replace_with is not None:
            file = SparseFile.of(archives.bytes_of(form.replace_with))
        elif form.capture:
            file = SparseFile.of(captures.verified(form.capture))
        elif form.format == "zip":
            file = _archive(_checkpoint_records(value, form), form, folder)
        elif form.format == "flatbuffer":
            file = SparseFile.of(flatbuffer.build(value, form.module))
        elif form.format not in ("legacy", "tar"):
            file = _archive(module_records.of(value, form), form, folder)
        else:
            file = SparseFile.joined((_legacy if form.format == "legacy" else _tar)(value, form))
    except (*MISTAKES, struct.error) as error:
        raise RecipeError(f"the checkpoint cannot be built: {error}") from None
    if form.compress:
        file = SparseFile.of(compression.compress(file, form.compress))
    file = SparseFile.joined([file, archives.bytes_of(form.suffix, b"suffix")])
    return archives.damaged(file, form.patches, form.cut)


def _checkpoint_records(value: Any, form: Form) -> list[Record]:
    dialect = CheckpointDialect(form)
    return [
        Record(name="data.pkl", hex=dialect.dump(value).hex()),
        Record(name=".format_version", text="1"),
        Record(name=".storage_alignment", text=str(form.archive.alignment)),
        Record(name="byteorder", text="big" if form.big_endian else "little"),
        *(stored.record("data/", form) for stored in dialect.stored.values()),
    ]


def _archive(own: list[Record], form: Form, folder: str) -> SparseFile:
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
        payload = (*Data.__struct_fields__, "hole", "islands")
        return msgspec.structs.replace(edit, **{key: getattr(original, key) for key in payload})

    named = {edit.name: merged(edit) for edit in edits}
    if ALL_OTHERS not in named:
        in_place = [named.get(record.name, record) for record in own]
        return (*in_place, *(edit for edit in edits if edit.name not in by_name))
    others = [record for record in own if record.name not in named]
    return tuple(r for e in edits for r in (others if e.name == ALL_OTHERS else [merged(e)]))


def _data(stored: Stored, number: int, form: Form) -> Iterator[bytes | SparseFile]:
    count = stored.storage.nbytes // stored.storage.element.size
    yield _COUNT.pack(form.counts.get(number, count))
    yield content(stored.storage.memory)


def _system(version: int) -> dict[str, Any]:
    sizes = {"short": 2, "int": 4, "long": 4}
    return {"protocol_version": version, "little_endian": True, "type_sizes": sizes}


def _legacy(value: Any, form: Form) -> Iterator[bytes | SparseFile]:
    header = [evaluate(text).value for text in form.header or ()]
    yield from (Dialect(form).dump(part) for part in header or (MAGIC, VERSION, _system(VERSION)))
    dialect = CheckpointDialect(form)
    yield dialect.dump(value)
    stored = list(dialect.stored.values())
    by_key = sorted(range(len(stored)), key=lambda number: stored[number].key)
    listed = by_key if form.listed is None else form.listed
    yield Dialect(form).dump([stored[number].key for number in listed] + ["1"] * form.stray_key)
    for number in listed:
        yield from _data(stored[number], number, form)
    yield _COUNT.pack(0) * form.stray_key


def _tar(value: Any, form: Form) -> Iterator[bytes]:
    dialect = CheckpointDialect(form)
    members = {
        "sys_info": [Dialect(form).dump(_system(1000))],
        "pickle": [dialect.dump(value)],
        "tensors": _tar_tensors(dialect, form),
        "storages": _tar_storages(dialect, form),
    }
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:", format=tarfile.USTAR_FORMAT) as archive:
        for name, parts in members.items():
            member, data = tarfile.TarInfo(name), SparseFile.joined(parts).to_bytes()
            member.size = len(data)
            if name not in form.without:
                archive.addfile(member, io.BytesIO(data))
    yield stream.getvalue()


def _tar_tensors(dialect: CheckpointDialect, form: Form) -> Iterable[bytes | SparseFile]:
    yield Dialect(form).dump(len(dialect.tensors))
    for tensor, key in dialect.tensors.items():
        cls = Global("torch", storage_class(tensor.storage).name.replace("Storage", "Tensor"))
        yield Dialect(form).dump((key, dialect.key_of(tensor.storage), cls))
        numbers = (len(tensor.shape), *tensor.shape, *tensor.stride, tensor.offset)
        yield b"".join(map(_COUNT.pack, numbers))


def _tar_storages(dialect: CheckpointDialect, form: Form) -> Iterable[bytes | SparseFile]:
    yield Dialect(form).dump(len(dialect.stored))
    for number, stored in enumerate(dialect.stored.values()):
        yield Dialect(form).dump((stored.key, stored.storage.device, storage_class(stored.storage)))
        yield from _data(stored, number, form)
    views = [
        (key, dialect.store(v).key, v.start // v.element.size, v.nbytes // v.element.size)
        for v, key in dialect.views.items()
    ]
    yield Dialect(form).dump(views)
