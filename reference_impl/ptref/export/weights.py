"""From an export's indexes and records to its parameters, buffers and constants.

A raw record is a storage, and is read when a tensor's elements are asked for. Any other record is
a checkpoint or a pickle of its own, which the usual readers take. The graph is not opened.
"""

import io
from collections.abc import Iterator
from typing import Any

from ptref.checkpoint import archive as checkpoint
from ptref.container import directory, layout, payload
from ptref.container.directory import Entry, label
from ptref.container.reader import Archive
from ptref.errors import FormatError
from ptref.export import documents
from ptref.export.documents import Item, TensorMeta
from ptref.export.layouts import CONSTANTS, Export, Model, Part
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.pickles import reader as pickles
from ptref.source import BytesSource, Source
from ptref.values import dtypes, views
from ptref.values.calls import ValueHandler
from ptref.values.composite import MetaTensor
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor

_TENSOR, _SCRIPT_OBJECT, _PYTHON_OBJECT = "tensor_", "custom_obj_", "opaque_obj_"
_ITEM_MEMORY = 512


def read(export: Export, limits: Limits) -> tuple[dict[str, Any], list[Memory]]:
    """One model's values by name, or for several models a dict of those (EXPORT-MODELS)."""
    directory.spend_on_reading(export.entries, export.source, limits, "the bytes of its records")
    reader = _Reader(export, limits)
    models = {model.name: reader.values_of(model) for model in export.models}
    return models if len(models) > 1 else models[export.models[0].name], reader.memories()


class _Reader:
    def __init__(self, export: Export, limits: Limits) -> None:
        self._source, self._archive, self._limits = export.source, export.archive, limits
        self._records = export.archive and checkpoint.Records(export.archive, limits)
        self._storages = ValueHandler()
        self._unpickled: dict[Entry, Any] = {}
        self._inner_memories: list[Memory] = []

    def memories(self) -> list[Memory]:
        return [*(self._records.all_memories() if self._records else ()), *self._inner_memories]

    def values_of(self, model: Model) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for part in model.parts:
            for name, value in self._named_values(part):
                if name in values:
                    message = f"{name[:80]!r} is both a weight and a constant"
                    raise FormatError("EXPORT-INDEX", message, part.entry.header_offset)
                self._limits.spend("memory", _ITEM_MEMORY, "the bytes that its names take")
                values[name] = value
        return values

    def _named_values(self, part: Part) -> Iterator[tuple[str, Any]]:
        if part.folder is None:
            yield from self._dict_in(part.entry).items()
            return
        index = documents.parse(
            documents.Index, self._source, part.entry, self._limits, "EXPORT-INDEX"
        )
        for name, item in index.config.items():
            try:
                yield name, self._value(item, part.folder)
            except FormatError as error:
                offset = part.entry.header_offset if error.offset is None else error.offset
                message = f"{name[:80]!r}: {error.message}"
                raise FormatError(error.rule, message, offset, error.limit) from None

    def _dict_in(self, entry: Entry) -> dict[str, Any]:
        values = self._checkpoint(entry) if entry.size else {}  # PyTorch's form of an empty one.
        if not isinstance(values, dict) or not all(isinstance(name, str) for name in values):
            message = f"the record {label(entry)} holds no dict of names"
            raise FormatError("EXPORT-CHECKPOINTS", message, entry.header_offset)
        return values

    def _value(self, item: Item, folder: str) -> Any:
        assert self._archive
        record = folder + item.path_name
        if not self._archive.has(record):
            raise FormatError("EXPORT-MISSING", f"the archive has no record {record[:120]!r}")
        entry = self._archive.entry(record)
        if folder == CONSTANTS and not item.path_name.startswith(_TENSOR):
            if item.path_name.startswith(_SCRIPT_OBJECT):
                return self._checkpoint(entry)
            if item.path_name.startswith(_PYTHON_OBJECT):
                return self._pickle(entry)
            message = f"{item.path_name[:80]!r} is the name of no known kind of constant"
            raise FormatError("EXPORT-INDEX", message)
        if item.use_pickle:
            return self._checkpoint(entry)
        if item.tensor_meta is None:
            raise FormatError("EXPORT-INDEX", "a raw record has no tensor_meta")
        tensor = self._tensor(item.tensor_meta, record)
        tensor.requires_grad, tensor.is_parameter = item.tensor_meta.requires_grad, item.is_param
        return tensor

    def _tensor(self, meta: TensorMeta, record: str) -> AnyTensor:
        assert self._records
        element = _element_of(meta)
        if any(each.as_int is None for each in (meta.storage_offset, *meta.sizes, *meta.strides)):
            raise FormatError("EXPORT-INDEX", "a size, a stride or the offset is no plain integer")
        offset, shape, stride = views.checked(
            meta.storage_offset.as_int,
            [size.as_int for size in meta.sizes],
            [step.as_int for step in meta.strides],
        )
        memory = self._records.memory(record, element)
        # A fake tensor has an empty record, from which PyTorch makes up zeros (EXPORT-NO-DATA).
        if meta.device.type == "meta" or (not memory.size and 0 not in shape):
            return MetaTensor(element.name, shape, stride)
        if memory.size % element.size:
            message = f"a record of {memory.size} bytes holds no whole number of {element.name}"
            raise FormatError("EXPORT-INDEX", message)
        views.check_bounds(offset, shape, stride, memory.size // element.size)
        typed = element.storage and element.name
        storage: Storage = self._storages.storage(memory, typed, str(meta.device))
        return Tensor(storage, element.name, offset, shape, stride)

    def _checkpoint(self, entry: Entry) -> Any:
        if entry not in self._unpickled:
            inner, start = self._source_within(entry)
            try:
                archive = Archive(inner, self._limits)
                checkpoint.check_names(archive)
                self._unpickled[entry], memories = checkpoint.read(archive, self._limits)
            except FormatError as error:
                raise _within(entry, error, start) from None
            self._inner_memories += memories
        return self._unpickled[entry]

    def _source_within(self, entry: Entry) -> tuple[Source, int | None]:
        """A stored checkpoint stays in the file, where its own CRCs guard its records."""
        payload.check_readable(entry)
        if entry.method != layout.STORED:
            return BytesSource(documents.contents(self._source, entry, self._limits)), None
        start = payload.locate(self._source, entry)
        return self._source.part(start, start + entry.size), start

    def _pickle(self, entry: Entry) -> Any:
        if entry not in self._unpickled:
            stream = io.BytesIO(documents.contents(self._source, entry, self._limits))
            try:
                self._unpickled[entry] = pickles.read(stream, ValueHandler(), self._limits)
            except FormatError as error:
                raise _within(entry, error, None) from None
        return self._unpickled[entry]


def _element_of(meta: TensorMeta) -> dtypes.DType:
    if meta.dtype not in documents.DTYPES:
        raise FormatError("EXPORT-DTYPE-UNKNOWN", f"no dtype has the number {meta.dtype}")
    if meta.layout != documents.STRIDED:
        message = f"a raw record cannot hold the layout {meta.layout}, which is not strided"
        raise FormatError("EXPORT-LAYOUT", message)
    element = dtypes.BY_NAME[documents.DTYPES[meta.dtype]]
    if meta.requires_grad and element.kind not in ("float", "complex"):
        raise FormatError("EXPORT-INDEX", f"a {element.name} tensor cannot require a gradient")
    return element


def _within(entry: Entry, error: FormatError, start: int | None) -> FormatError:
    """The same refusal, with the record's name and an offset in the whole file."""
    is_placed = start is not None and error.offset is not None
    offset = (start or 0) + (error.offset or 0) if is_placed else entry.header_offset
    return FormatError(error.rule, f"in {label(entry)}, {error.message}", offset, error.limit)
