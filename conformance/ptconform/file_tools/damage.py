"""The errors of a save: all that shows that its data is damaged, or cannot be read."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from ptconform.file_tools import checksums
from ptconform.file_tools.checksums import OnProgress
from ptconform.file_tools.opening import Save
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
from ptref.container import payload
from ptref.container.payload import Record
from ptref.export import graph
from ptref.export.layouts import Export
from ptref.source import Stretch

_MOST_IN_A_PICKLE = 1000
# Once a storage is missing, so are the arguments of its tensor.
_FOLLOWING_RULE = "REBUILD-ARGUMENTS"
_RULES_OF_ONE_VALUE = ("STORAGE-", "VIEW-", "DTYPE-", "REBUILD-")


def find(save: Save, advance: OnProgress) -> Iterator[FormatError]:
    """The same error may come twice."""
    if save.error:
        yield save.error
        if (
            save.archive
            and save.format == "zip"
            and save.error.rule.startswith(_RULES_OF_ONE_VALUE)
        ):
            yield from _later_in_the_pickle(save, save.archive)
    if save.entries:
        yield from checksums.check(save.source, save.entries, save.limits, advance)
    if save.has_value:
        yield from in_indices(save)
        yield from _in_an_optimizer(save)
        yield from against_the_graphs(save, save.export) if save.export else ()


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


def against_the_graphs(save: Save, export: Export) -> Iterator[FormatError]:
    for model in export.models:
        values = save.value[model.name] if len(export.models) > 1 else save.value
        try:
            for problem in graph.disagreements(export, model, values, save.limits):
                yield FormatError("EXPORT-GRAPH", problem, model.graph.header_offset)
        except FormatError as error:
            yield error


class _TolerantHandler(ArchiveHandler):
    """Notes what it would refuse, and leaves an inert object in its place."""

    def __init__(self, records: Records, pickle_offset: int, *, is_stored: bool) -> None:
        super().__init__(records, "data/")
        self.errors: list[FormatError] = []
        self._offset: Callable[[], int] = lambda: (
            pickle_offset + (self.budget.bytes_read() - 1) * is_stored
        )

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
        if not error.rule.startswith(_RULES_OF_ONE_VALUE) or len(self.errors) >= _MOST_IN_A_PICKLE:
            raise error
        if error.rule != _FOLLOWING_RULE:
            self.errors.append(FormatError(error.rule, error.message, self._offset()))
        return Object(Global("", ""))


def _later_in_the_pickle(save: Save, archive: ArchiveReader) -> list[FormatError]:
    if archive.version == 1:  # Its storages may be in another folder.
        return []
    records, is_stored = Records(archive, save.limits), not archive.entry(PICKLE).method
    values = _TolerantHandler(records, archive.offset(PICKLE), is_stored=is_stored)
    # What ends this reading may follow from an object that stands in.
    with save.surveying(), contextlib.suppress(FormatError):
        records.unpickle(PICKLE, values)
    return values.errors
