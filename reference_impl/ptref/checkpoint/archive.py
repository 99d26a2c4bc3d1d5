"""A checkpoint in an archive: `data.pkl`, and a record `data/KEY` for each storage."""

import io
from typing import Any

from ptref.container import byte_order, directory, layout, names, payload
from ptref.container.directory import Entry
from ptref.container.payload import Record
from ptref.container.reader import Archive
from ptref.container.writer import RecordWriter
from ptref.errors import FormatError, MissingRecordError
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.pickles import reader as pickles
from ptref.pickles.budget import BYTES_PER_ITEM
from ptref.sink import Sink
from ptref.values import dtypes
from ptref.values.calls import ValueHandler
from ptref.values.dtypes import storage_dtype
from ptref.values.storage import Pieces, Storage

PICKLE = "data.pkl"


def read(archive: Archive, limits: Limits) -> tuple[Any, list[Memory]]:
    if not archive.has(PICKLE):
        message = f"the archive has no {PICKLE}, so it is no checkpoint, or its save failed"
        raise FormatError("FORMAT-UNKNOWN", message)
    # Release 1.4 has its storages in another place (STORAGE-FIRST-FOLDER).
    is_first = archive.version == 1 and any(n.startswith("tensors/") for n in archive.names())
    records = Records(archive, limits)
    value = records.unpickle(PICKLE, ArchiveHandler(records, "tensors/" if is_first else "data/"))
    return value, records.all_memories()


def check_names(archive: Archive) -> None:
    # A missing storage shows by itself, and the debug records are not to be touched.
    for entry in archive.entries:
        if b"/data/" not in entry.full_name and not entry.full_name.endswith(b".debug_pkl"):
            payload.check_name(archive.source, entry)


class Records:
    """An archive's records as pickles, and as the memories of storages."""

    def __init__(self, archive: Archive, limits: Limits) -> None:
        self.names: dict[Memory, str] = {}
        self._archive = archive
        self._source = archive.source
        self._limits = limits
        self._entries: list[Entry] = []
        self._memories: dict[tuple[str, int], Memory] = {}  # By record, and by what is swapped.
        self.is_foreign = byte_order.is_foreign(archive)

    def unpickle(self, name: str, values: ValueHandler) -> Any:
        self._limits.check("pickle", self._archive.size(name), pickles.BYTES)
        stream = io.BytesIO(self._archive.get(name))
        try:
            return pickles.read(stream, values, self._limits)
        except FormatError as error:
            if error.offset == stream.tell() - 1 or not stream.tell():  # Within the pickle.
                stored = self._archive.entry(name).method == layout.STORED
                error.offset = self._archive.offset(name) + (error.offset or 0) * stored
            raise

    def memory(self, name: str, element: dtypes.DType) -> Memory:
        key = (name, element.unit if self.is_foreign else 1)
        if (memory := self._memories.get(key)) is None:
            try:
                entry = self._archive.entry(name)
            except MissingRecordError:
                message = f"the archive has no record {name[:80]!r}"
                raise FormatError("STORAGE-MISSING", message) from None
            payload.check_readable(entry)
            memory = self._memories[key] = self._memory_of(name, entry, key[1])
        return memory

    def unread(self, name: str) -> Memory:
        return self._memory_of(name, self._archive.entry(name), 1)

    def _memory_of(self, name: str, entry: Entry, swap: int) -> Memory:
        memory = self._source.memory_type(entry.size, Record(self._source, entry), swap)
        self.names[memory] = name
        self._entries.append(entry)
        return memory

    def all_memories(self) -> list[Memory]:
        directory.spend_on_reading(self._entries, self._source, self._limits)
        return list(self.names)


class ArchiveHandler(ValueHandler):
    def __init__(self, records: Records, folder: str) -> None:
        super().__init__()
        self._records = records
        self._folder = folder

    def persistent(self, identifier: Any) -> Storage:
        match identifier:
            case tuple(("storage", cls, key, device, count)) if _is_id(key, device, count):
                dtype = storage_dtype(cls)
                element = dtypes.element_of(dtype)
                name = f"{self._folder}{key}"
                self.budget.spend(len(identifier) + (len(name) + len(device)) // BYTES_PER_ITEM)
                memory = self._records.memory(name, element)
                if not self.fits(memory.size, count, element):
                    message = (
                        f"the storage {str(key)[:80]!r} should have {count * element.size} bytes, "
                        f"but its record has {memory.size}"
                    )
                    raise FormatError("STORAGE-SIZE", message)
                return self.storage(memory, dtype, device)
        raise FormatError(
            "STORAGE-ID", "a persistent id is not (storage, class, key, device, count)"
        )

    def fits(self, size: int, count: int, element: dtypes.DType) -> bool:
        return size == count * element.size

    def whole(self, storage: Storage, element: dtypes.DType) -> Storage:
        """Only the tensor knows how wide an untyped storage's elements are (ORDER-UNTYPED)."""
        if not self._records.is_foreign:
            return storage
        memory = self._records.memory(self._records.names[storage.memory], element)
        return self.storage(memory, storage.dtype, storage.device)


def _is_id(key: Any, device: Any, count: Any) -> bool:
    is_count = isinstance(count, int) and count < 1 << 63
    return is_count and isinstance(key, (str, int)) and isinstance(device, str)


def open_writer(sink: Sink) -> RecordWriter:
    # PyTorch opens a path that is not ASCII itself, and so writes to it as to any stream.
    path = sink.path if sink.path is not None and sink.path.isascii() else None
    return RecordWriter(sink, names.STREAM_FOLDER if path is None else names.folder_for(path))


def write(pickle: bytes, storages: dict[str, Storage], sink: Sink, pieces: Pieces) -> None:
    archive = open_writer(sink)
    archive.put(PICKLE, pickle)
    archive.put(".format_version", b"1")
    archive.put(".storage_alignment", b"%d" % layout.DEFAULT_ALIGNMENT)
    archive.put(byte_order.NAME, byte_order.NATIVE)
    for key, storage in storages.items():
        archive.put_pieces(f"data/{key}", storage.nbytes, pieces(storage))
    archive.close()
