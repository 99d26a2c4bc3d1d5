"""The errors of a save: all that shows that its data is damaged, or cannot be read."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Any

from zlib_ng import zlib_ng

from ptconform.file_tools.opening import OnProgress, Save
from ptref import (
    ArchiveReader,
    FormatError,
    Global,
    JaggedTensor,
    NestedTensor,
    Object,
    ScriptObject,
    SparseTensor,
    Tensor,
    optimizer_state,
)
from ptref.checkpoint.archive import PICKLE, ArchiveHandler, Records
from ptref.container import directory, layout, payload
from ptref.container.payload import Record
from ptref.export import graph
from ptref.limits import MIB
from ptref.runtime.sources import THREADS
from ptref.source import Source, Stretch

_SHORTEST_STRETCH, _LONGEST_STRETCH = 2 * MIB, 32 * MIB  # What one thread takes at a time.
_RECORDS = "the bytes of its records"
_MOST_IN_A_PICKLE = 1000
# Once a storage is missing, so are the arguments of its tensor.
_FOLLOWING_RULE = "REBUILD-ARGUMENTS"


def find(save: Save, advance: OnProgress) -> Iterator[FormatError]:
    """The same error may come twice."""
    if save.error:
        yield save.error
        yield from _later_in_the_pickle(save) if _is_of_one_value(save.error) else ()
    yield from _in_records(save, advance)
    if save.has_value:
        yield from in_indices(save)
        yield from _in_an_optimizer(save)
        yield from against_the_graphs(save)


def _in_records(save: Save, advance: OnProgress) -> Iterator[FormatError]:
    try:
        directory.spend_on_reading(save.entries, save.source, save.limits, _RECORDS)
    except FormatError as error:
        yield error
        return
    with ThreadPoolExecutor(THREADS) as pool:
        for entry in save.entries:
            try:
                _check_crc(save.source, entry, pool, advance)
            except FormatError as error:
                yield error


def _check_crc(source: Source, entry: directory.Entry, pool: Executor, advance: OnProgress) -> None:
    """A large record is shared among threads."""
    if entry.method != layout.STORED or (entry.crc and entry.size <= _SHORTEST_STRETCH):
        for piece in payload.pieces(source, entry):
            advance(len(piece) * entry.compressed_size // max(1, entry.size))
        return
    payload.check_readable(entry)
    crc, offset = 0, payload.locate(source, entry)
    if entry.crc:  # Without one, reading it would tell nothing.
        whole = range(offset, offset + entry.size)
        length = min(entry.size // THREADS + 1, _LONGEST_STRETCH)
        stretches = [whole[start : start + length] for start in range(0, entry.size, length)]
        crcs = pool.map(partial(_crc_of, source), stretches)
        for stretch, own in zip(stretches, crcs, strict=True):
            crc = zlib_ng.crc32_combine(crc, own, len(stretch))
            advance(len(stretch))
        payload.check_crc(entry, crc, offset)


def _crc_of(source: Source, stretch: range) -> int:
    crc, buffer = 0, memoryview(bytearray(MIB))
    for start in stretch[::MIB]:
        piece = buffer[: stretch.stop - start]
        crc = zlib_ng.crc32_combine(crc, source.read_into(start, piece), len(piece))
    return crc


def in_indices(save: Save) -> Iterator[FormatError]:
    """Loading looks at no data, but these kinds of tensor keep their layout in it."""
    for part in save.parts:
        try:
            if isinstance(part, SparseTensor):
                part.check(save.limits)
            elif isinstance(part, NestedTensor | JaggedTensor):
                part.unbind(save.limits)
        except FormatError as error:
            index = part.indices[0] if isinstance(part, SparseTensor) else part.offsets
            error.offset = error.offset or _offset_of(save, index)
            yield error


def _offset_of(save: Save, tensor: Tensor) -> int | None:
    place = save.places.get(tensor.storage.memory)
    if isinstance(place, Record):
        with contextlib.suppress(FormatError):
            return payload.locate(save.source, place.entry)
    return place.offset if isinstance(place, Stretch) else None


def _in_an_optimizer(save: Save) -> Iterator[FormatError]:
    root = save.module.root if save.module else None
    if isinstance(root, ScriptObject) and "pytorch_version" in root and "param_groups" in root:
        try:
            optimizer_state(root, save.limits)
        except FormatError as error:
            yield error


def against_the_graphs(save: Save) -> Iterator[FormatError]:
    if not (export := save.export):
        return
    for model in export.models:
        values = save.value[model.name] if len(export.models) > 1 else save.value
        try:
            for problem in graph.disagreements(export, model, values, save.limits):
                yield FormatError("EXPORT-GRAPH", problem, model.graph.header_offset)
        except FormatError as error:
            yield error


def _is_of_one_value(error: FormatError) -> bool:
    return error.rule.startswith(("STORAGE-", "VIEW-", "DTYPE-", "REBUILD-"))


class _TolerantHandler(ArchiveHandler):
    """Notes what it would refuse, and leaves an inert object in its place."""

    def __init__(self, records: Records, archive: ArchiveReader) -> None:
        super().__init__(records, "data/")
        self.errors: list[FormatError] = []
        self._start, self._is_stored = archive.offset(PICKLE), not archive.entry(PICKLE).method

    def persistent(self, identifier: Any) -> Any:
        try:
            return super().persistent(identifier)
        except FormatError as error:
            return self._in_place_of(error)

    def call(self, callee: Global | Object, args: tuple[Any, ...], *, new: bool) -> Any:
        try:
            return super().call(callee, args, new=new)
        except FormatError as error:
            return self._in_place_of(error)

    def _in_place_of(self, error: FormatError) -> Object:
        if not _is_of_one_value(error) or len(self.errors) >= _MOST_IN_A_PICKLE:
            raise error
        if error.rule != _FOLLOWING_RULE:
            offset = self._start + (self.budget.bytes_read() - 1) * self._is_stored
            self.errors.append(FormatError(error.rule, error.message, offset))
        return Object(Global("", ""))


def _later_in_the_pickle(save: Save) -> list[FormatError]:
    # The storages of version 1 may be in another folder.
    if not save.archive or save.format != "zip" or save.archive.version == 1:
        return []
    records = Records(save.archive, save.limits)
    values = _TolerantHandler(records, save.archive)
    with contextlib.suppress(FormatError):  # It may follow from an object that stands in.
        records.unpickle(PICKLE, values)
    return values.errors
