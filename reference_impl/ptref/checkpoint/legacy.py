"""The legacy stream: five pickles, and then each storage's count and elements."""

import sys
from functools import partial
from typing import Any

import numpy as np

from ptref.checkpoint.cursors import Cursor
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.pickles import reader as pickles
from ptref.pickles.inert import Global, Object
from ptref.pickles.opcodes import U64
from ptref.pickles.writer import Pickler
from ptref.sink import Sink
from ptref.source import Source
from ptref.values import dtypes
from ptref.values.calls import ValueHandler
from ptref.values.dtypes import storage_dtype
from ptref.values.storage import Pieces, Storage

MAGIC = 0x1950A86A20F9469CFC6C
VERSION = 1001
_SYSTEM = {
    "protocol_version": VERSION,
    "little_endian": True,
    "type_sizes": {"short": 2, "int": 4, "long": 4},
}


def little_endian_memory(source: Source, size: int, element: dtypes.DType) -> Memory:
    """The data is little-endian whatever machine wrote it (LEGACY-INFO)."""
    return source.memory_type(size, swap=1 if sys.byteorder == "little" else element.unit)


def is_key(key: Any) -> bool:
    """Keys are addresses. Longer ones would cost time, since a file can give many the same hash."""
    return (isinstance(key, str) and len(key) < 256) or (type(key) is int and abs(key) < 1 << 64)


def storage_view(root: Storage, offset: Any, count: Any) -> Storage:
    size = root.element.size
    are_natural = all(type(number) is int and number >= 0 for number in (offset, count))
    if not are_natural or (offset + count) * size > root.nbytes:
        raise FormatError("LEGACY-VIEW-BOUNDS", "a storage view does not lie within its storage")
    return Storage(root.memory, root.dtype, count * size, root.device, root.start + offset * size)


def read(cursor: Cursor, limits: Limits) -> tuple[Any, list[Memory]]:
    unpickle = partial(pickles.read, cursor, limits=limits)
    for expected, what in ((MAGIC, "magic number"), (VERSION, "version")):
        start = cursor.tell()
        if type(found := unpickle()) is not int or found != expected:
            raise FormatError("LEGACY-HEADER", f"the legacy stream has an unknown {what}", start)
    unpickle()
    values = _LegacyHandler(cursor.source)
    value = unpickle(values)
    start = cursor.tell()
    keys = unpickle()
    if not isinstance(keys, list) or not all(map(is_key, keys)):
        raise FormatError("LEGACY-DAMAGED", "the fifth pickle is no list of keys", start)
    if len(set(keys)) < len(keys) or set(keys) - set(values.roots):
        raise FormatError("LEGACY-DAMAGED", "a key is listed twice, or names no storage", start)
    if len(keys) < len(values.roots):
        raise FormatError("LEGACY-UNLISTED", "the stream has no data for a storage", start)
    for key in keys:  # Only the pickle says how wide the elements are (LEGACY-COUNT).
        root, start = values.roots[key], cursor.tell()
        count = cursor.read_exactly(U64.size)
        if len(count) == U64.size and U64.unpack(count)[0] * root.element.size != root.nbytes:
            message = f"a storage has {U64.unpack(count)[0]} elements, unlike its persistent id"
            raise FormatError("LEGACY-DAMAGED", message, start)
        root.memory.payload = cursor.set_aside(root.nbytes) if len(count) == U64.size else None
        if root.memory.payload is None:
            raise FormatError("LEGACY-DAMAGED", "the file is cut off within its data", start)
    limits.spend_data(sum(root.nbytes for root in values.roots.values()))
    return value, [root.memory for root in values.roots.values()]


class _LegacyHandler(ValueHandler):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        self.roots: dict[str | int, Storage] = {}
        self._views: dict[tuple[Storage, str | int], Storage] = {}

    def persistent(self, identifier: Any) -> Any:
        self.budget.spend_on(identifier, 1)
        match identifier:
            case "module", (Global() | Object()) as cls, _, _:  # With its source (LEGACY-MODULE).
                return cls
            case "storage", cls, key, str(device), int(count), view if is_key(key):
                storage = self._root(key, storage_dtype(cls), device, count)
                match view:
                    case None:
                        return storage
                    case view_key, offset, length if is_key(view_key):
                        made = storage_view(storage, offset, length)
                        return self._views.setdefault((storage, view_key), made)
        message = "a persistent id is not (storage, class, key, device, count, view)"
        raise FormatError("STORAGE-ID", message)

    def _root(self, key: str | int, dtype: str | None, device: str, count: int) -> Storage:
        element = dtypes.element_of(dtype)
        if not 0 <= count < 1 << 63:
            raise FormatError("STORAGE-SIZE", "a storage's count is negative, or 2^63 or more")
        if key not in self.roots:
            memory = little_endian_memory(self._source, count * element.size, element)
            self.roots[key] = self.storage(memory, dtype, device)
        if self.roots[key].nbytes != count * element.size:
            raise FormatError("STORAGE-SIZE", "two references give one storage different sizes")
        return self.storage(self.roots[key].memory, dtype, device)


def _little_endian(piece: bytes | memoryview, element: dtypes.DType) -> bytes | memoryview:
    is_so = sys.byteorder == "little"
    return piece if is_so else np.frombuffer(piece, f"u{element.unit}").byteswap().tobytes()


def write(pickle: bytes, storages: dict[str, Storage], sink: Sink, pieces: Pieces) -> None:
    keys = sorted(storages)
    sink.write(b"".join(Pickler().dump(each) for each in (MAGIC, VERSION, _SYSTEM)))
    sink.write(pickle + Pickler().dump(keys))
    for storage in map(storages.__getitem__, keys):
        sink.write(U64.pack(storage.nbytes // storage.element.size))
        for piece in pieces(storage):
            sink.write(_little_endian(piece, storage.element))
