"""The tar format, the oldest: `storages`, `tensors` and `pickle`. Nothing is extracted."""

import re
import struct
import tarfile
from collections.abc import Iterator
from typing import Any

from ptref.checkpoint.cursors import SourceCursor
from ptref.checkpoint.legacy import is_key, little_endian_memory, storage_view
from ptref.errors import FormatError
from ptref.limits import Limits, past_limit
from ptref.memory import Memory
from ptref.pickles import reader as pickles
from ptref.pickles.inert import Global
from ptref.source import Source
from ptref.values import dtypes, views
from ptref.values.calls import ValueHandler
from ptref.values.dtypes import storage_dtype
from ptref.values.storage import Storage

_MEMBERS = ("storages", "tensors", "pickle")
_NUMBER_SIZE = 8
_OPCODES_PER_MEMBER, _MEMORY_PER_ENTRY = 200, 2048
_BLOCK = tarfile.BLOCKSIZE
_PAX_SIZE = re.compile(rb"(?m)^\d+ size=(\d+)$")


def read(source: Source, limits: Limits) -> tuple[Any, list[Memory]]:
    found = dict(_members(source, limits))
    if missing := [name for name in _MEMBERS if name not in found]:
        message = f"this tar file has no member {missing[0]!r}: it is cut off, or no checkpoint"
        raise FormatError("TAR-DAMAGED", message)
    limits.check("pickle", len(found["tensors"]), "the bytes that list its tensors")
    storages, tensors, pickle = (
        SourceCursor(source, found[name].start, found[name].stop) for name in _MEMBERS
    )
    values = _TarHandler(limits)
    values.read_storages(storages)
    limits.spend_data(sum(memory.size for memory in values.memories))
    values.read_tensors(tensors)
    return pickles.read(pickle, values, limits), values.memories


def _members(source: Source, limits: Limits) -> Iterator[tuple[str, range]]:
    """Each file's name and place. tarfile's own walk reads whatever size a pax header claims."""
    position, stated_size = 0, None
    while True:
        limits.spend("opcodes", _OPCODES_PER_MEMBER, "the work on its members")
        header = source.read(position, _BLOCK) if position + _BLOCK <= source.size else b""
        if not any(header):
            return
        try:
            member = tarfile.TarInfo.frombuf(header, "utf-8", "replace")
        except tarfile.TarError as error:
            raise FormatError("TAR-DAMAGED", f"the tar file has an {error}", position) from None
        start, size = position + _BLOCK, int(stated_size[1]) if stated_size else member.size
        if not 0 <= size <= source.size - start:
            raise FormatError("TAR-DAMAGED", "the tar file is cut off", position)
        extension = source.read(start, min(size, _BLOCK)) if member.type == tarfile.XHDTYPE else b""
        stated_size = _PAX_SIZE.search(extension)  # The next member has 8 GiB or more.
        if member.type in (tarfile.REGTYPE, tarfile.AREGTYPE):
            yield member.name, range(start, start + size)
        position = start + size + -size % _BLOCK


def _damaged(cursor: SourceCursor, problem: str) -> FormatError:
    return FormatError("TAR-DAMAGED", f"in the tar file, {problem}", cursor.tell())


def _numbers(cursor: SourceCursor, count: int) -> tuple[int, ...]:
    data = cursor.read_exactly(count * _NUMBER_SIZE)
    if len(data) < count * _NUMBER_SIZE:
        raise _damaged(cursor, "a member is cut off")
    return struct.unpack(f"<{count}q", data)


class _TarHandler(ValueHandler):
    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self._limits = limits
        self.memories: list[Memory] = []
        self._by_key: dict[int, Any] = {}  # Storages and tensors alike.

    def read_storages(self, cursor: SourceCursor) -> None:
        for _ in self._count(cursor):
            match self._unpickle(cursor):
                case int(key), str(device), cls if is_key(key):
                    dtype, (count,) = storage_dtype(cls), _numbers(cursor, 1)
                    element = dtypes.element_of(dtype)
                    memory = little_endian_memory(cursor.source, count * element.size, element)
                    memory.payload = cursor.set_aside(memory.size) if count >= 0 else None
                    if memory.payload is None:
                        raise _damaged(cursor, "a storage's count does not fit its member")
                    self.memories.append(memory)
                    self._by_key[key] = self.storage(memory, dtype, device)
                case _:
                    raise _damaged(cursor, "a storage is not (key, device, class)")
        listed = self._unpickle(cursor)
        for view in listed if isinstance(listed, list) else [None]:
            match view:
                case int(key), root, offset, count if is_key(key):
                    self._by_key[key] = storage_view(self._storage(root, cursor), offset, count)
                case _:
                    raise _damaged(cursor, "a storage view is not (key, root, offset, count)")

    def read_tensors(self, cursor: SourceCursor) -> None:
        for _ in self._count(cursor):
            match self._unpickle(cursor):
                case int(key), storage_key, _ if is_key(key):
                    storage = self._storage(storage_key, cursor)
                    rank = _numbers(cursor, 1)[0] & 0xFFFFFFFF  # The upper half may be junk.
                    if rank > views.MOST_DIMENSIONS:
                        problem = f"{rank} dimensions are past the limit of {views.MOST_DIMENSIONS}"
                        raise past_limit("dimensions", problem, "TAR-DAMAGED", cursor.tell())
                    *both, offset = _numbers(cursor, 2 * rank + 1)
                    view = (offset, both[:rank], both[rank:])
                    self._by_key[key] = self.view(storage, storage.element, view)
                case _:
                    raise _damaged(cursor, "a tensor is not (key, storage, class)")

    def persistent(self, identifier: Any) -> Any:
        self.budget.spend_on(identifier, 1)
        match identifier:
            case Global() as cls, _, _:  # A module's class, with its source.
                return cls
            case _ if is_key(identifier) and int(identifier) in self._by_key:
                return self._by_key[int(identifier)]
        raise FormatError("TAR-DAMAGED", "a persistent id names no tensor or storage")

    def _unpickle(self, cursor: SourceCursor) -> Any:
        self._limits.spend("memory", _MEMORY_PER_ENTRY, "the bytes that its tensors take in memory")
        return pickles.read(cursor, limits=self._limits)

    def _count(self, cursor: SourceCursor) -> range:
        if type(count := self._unpickle(cursor)) is not int:
            raise _damaged(cursor, "a member does not start with a count")
        return range(count)

    def _storage(self, key: Any, cursor: SourceCursor) -> Storage:
        storage = self._by_key.get(key) if is_key(key) else None
        if not isinstance(storage, Storage):
            raise _damaged(cursor, "a key names no storage")
        return storage
