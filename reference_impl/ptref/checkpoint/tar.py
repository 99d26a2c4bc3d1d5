"""The tar format, the oldest: `storages`, `tensors` and `pickle`. Nothing is extracted."""

import io
import struct
import tarfile
from typing import Any

from ptref.checkpoint.cursors import SourceCursor
from ptref.checkpoint.legacy import little_endian_memory, storage_view
from ptref.errors import FormatError
from ptref.pickles import reader as pickles
from ptref.pickles.inert import Global
from ptref.source import Source, Window
from ptref.values import dtypes
from ptref.values.meaning import Values, storage_dtype
from ptref.values.memory import Memory
from ptref.values.storage import Storage

_MEMBERS = ("storages", "tensors", "pickle")
_MOST_MEMBERS = 100
_MOST_DIMENSIONS = 1 << 16
_NUMBER_SIZE = 8


def read(source: Source) -> tuple[Any, list[Memory]]:
    storages, tensors, pickle = _members(source)
    values = _TarValues()
    try:
        values.read_storages(storages)
        values.read_tensors(tensors)
        return pickles.read(pickle, values), values.memories
    finally:
        values.finish()


def _members(source: Source) -> list[SourceCursor]:
    found = {}
    try:
        with tarfile.open(fileobj=io.BufferedReader(Window(source), 512), mode="r:") as archive:
            for _, member in zip(range(_MOST_MEMBERS), archive, strict=False):
                if member.isreg() and not member.issparse():
                    found[member.name] = (member.offset_data, member.offset_data + member.size)
    except (tarfile.TarError, ValueError, OverflowError, RecursionError) as error:
        raise FormatError("TAR-DAMAGED", f"the tar file is cut off or damaged: {error}") from None
    if missing := [name for name in _MEMBERS if name not in found]:
        message = f"this tar file has no member {missing[0]!r}: it is cut off, or no checkpoint"
        raise FormatError("TAR-DAMAGED", message)
    if any(not start <= end <= source.size for start, end in found.values()):
        raise FormatError("TAR-DAMAGED", "the tar file is cut off", source.size)
    return [SourceCursor(source, *found[name]) for name in _MEMBERS]


def _damaged(cursor: SourceCursor, problem: str) -> FormatError:
    return FormatError("TAR-DAMAGED", f"in the tar file, {problem}", cursor.tell())


def _count(cursor: SourceCursor) -> range:
    if type(count := pickles.read(cursor)) is not int:
        raise _damaged(cursor, "a member does not start with a count")
    return range(count)


def _numbers(cursor: SourceCursor, count: int) -> tuple[int, ...]:
    data = cursor.read_exactly(count * _NUMBER_SIZE)
    if len(data) < count * _NUMBER_SIZE:
        raise _damaged(cursor, "a member is cut off")
    return struct.unpack(f"<{count}q", data)


class _TarValues(Values):
    def __init__(self) -> None:
        super().__init__()
        self.memories: list[Memory] = []
        self._by_key: dict[int, Any] = {}  # Storages and tensors alike.

    def read_storages(self, cursor: SourceCursor) -> None:
        for _ in _count(cursor):
            match pickles.read(cursor):
                case int(key), str(device), cls:
                    dtype, (count,) = storage_dtype(cls), _numbers(cursor, 1)
                    memory = little_endian_memory(count, dtypes.element_of(dtype))
                    memory.payload = cursor.set_aside(memory.size) if count >= 0 else None
                    if memory.payload is None:
                        raise _damaged(cursor, "a storage's count does not fit its member")
                    self.memories.append(memory)
                    self._by_key[key] = self.storage(memory, dtype, device)
                case _:
                    raise _damaged(cursor, "a storage is not (key, device, class)")
        views = pickles.read(cursor)
        for view in views if isinstance(views, list) else [None]:
            match view:
                case int(key), root, offset, count:
                    self._by_key[key] = storage_view(self._storage(root, cursor), offset, count)
                case _:
                    raise _damaged(cursor, "a storage view is not (key, root, offset, count)")

    def read_tensors(self, cursor: SourceCursor) -> None:
        for _ in _count(cursor):
            match pickles.read(cursor):
                case int(key), storage_key, _:
                    storage = self._storage(storage_key, cursor)
                    rank = _numbers(cursor, 1)[0] & 0xFFFFFFFF  # The upper half may be junk.
                    if rank > _MOST_DIMENSIONS:
                        raise _damaged(cursor, f"a tensor has {rank} dimensions")
                    *both, offset = _numbers(cursor, 2 * rank + 1)
                    view = (offset, both[:rank], both[rank:])
                    self._by_key[key] = self.rebuilder.view(storage, storage.element, *view)
                case _:
                    raise _damaged(cursor, "a tensor is not (key, storage, class)")

    def persistent(self, identifier: Any) -> Any:
        match identifier:
            case Global() as cls, _, _:  # A module's class, with its source.
                return cls
            case str() | int() if int(identifier) in self._by_key:
                return self._by_key[int(identifier)]
        raise FormatError("TAR-DAMAGED", "a persistent id names no tensor or storage")

    def _storage(self, key: Any, cursor: SourceCursor) -> Storage:
        storage = self._by_key.get(key) if isinstance(key, int) else None
        if not isinstance(storage, Storage):
            raise _damaged(cursor, "a key names no storage")
        return storage
