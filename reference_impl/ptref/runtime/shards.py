"""The folder of a distributed checkpoint on disk. Only a few of its files are open at a time."""

import functools
import os
import stat
import threading
from collections.abc import Callable
from pathlib import Path

from ptref.distributed import reader
from ptref.distributed.folder import Folder, Scratch
from ptref.errors import FormatError
from ptref.limits import limits_for
from ptref.runtime import survey
from ptref.runtime.lazy_memory import LazyMemory
from ptref.runtime.sources import FileSource
from ptref.runtime.spooling import Spool
from ptref.source import Source

_MOST_OPEN = 32

_Stamp = tuple[int, int]


def is_checkpoint(path: str | os.PathLike[str]) -> bool:
    return os.path.isdir(path) and any(map(reader.is_part, os.listdir(path)))


def open_checkpoint(path: str | os.PathLike[str]) -> reader.Checkpoint:
    folder = DiskFolder(path)
    limits = limits_for(folder.size)
    limits.survey = survey.current.get()
    return reader.Checkpoint(folder, limits)


class DiskFolder(Folder):
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.path.realpath(path)
        with os.scandir(self.path) as entries:
            found = {entry.name: os.stat(entry) for entry in entries if os.path.exists(entry)}
        # Opening a pipe or a device could wait for ever.
        self.names = self._files = {n: s for n, s in found.items() if stat.S_ISREG(s.st_mode)}
        self.size = sum(status.st_size for status in self._files.values())
        self._homes = _homes(Path(self.path))
        self._open = functools.lru_cache(_MOST_OPEN)(_open)
        self._shards: dict[str, Source] = {}

    def open(self, name: str) -> Source:
        if name not in self._shards:
            target = os.path.realpath(os.path.join(self.path, name))
            if not any(map(Path(target).is_relative_to, self._homes)):
                problem = "the file is a link that leads out of the folder"
                raise FormatError("DIST-INSIDE", f"{problem}; if you trust it, copy it with cp -rL")
            self._shards[name] = _Shard(target, _stamp(self._files[name]), self._open)
        return self._shards[name]

    def scratch(self) -> Scratch:
        return _SpooledScratch()

    def new_lock(self) -> threading.Lock:
        return threading.Lock()


def _homes(folder: Path) -> list[Path]:
    """Where a link may lead (DIST-INSIDE). In Hugging Face's cache, every file is a link.

    It leads from CACHE/models--NAME/snapshots/ to CACHE/models--NAME/blobs/, or on to CACHE/blobs/.
    """
    snapshots = (each for each in folder.parents if each.name == "snapshots")
    repositories = [each.parent for each in snapshots if "--" in each.parent.name]
    return [folder, *(home / "blobs" for each in repositories for home in (each, each.parent))]


class _Shard(Source):
    memory_type = LazyMemory

    def __init__(self, path: str, stamp: _Stamp, opener: Callable[[str, _Stamp], Source]) -> None:
        self.path, self.size = path, stamp[0]
        self._file = functools.partial(opener, path, stamp)

    def _read(self, offset: int, length: int) -> bytes:
        return self._file().read(offset, length)

    def read_into(self, offset: int, buffer: memoryview) -> int:
        return self._file().read_into(offset, buffer)

    def has_changed(self) -> bool:
        return self._file().has_changed()


def _open(path: str, stamp: _Stamp) -> Source:
    if not os.path.isfile(path) or _stamp(os.stat(path)) != stamp:
        message = "the file was changed after it was opened; load it again, or with lazy=False"
        raise FormatError("LAZY-SAME", message)
    return FileSource.owning(open(path, "rb", buffering=0), path)


def _stamp(status: os.stat_result) -> _Stamp:
    return status.st_size, status.st_mtime_ns


class _SpooledScratch(Scratch):
    def __init__(self) -> None:
        self._start = 0

    @functools.cached_property
    def _spool(self) -> Spool:
        return Spool()

    def append(self, data: bytes) -> None:
        self._spool.append(data)

    def cut(self) -> Source:
        start, self._start = self._start, self._spool.size
        return self._spool.part(start, self._start)
