"""`load` and `save`: from whatever the caller has to the right format's reader or writer.

Tensors are read after `load` has returned, when the caller may have closed the stream. So wherever
it can, `load` takes a hold of its own on the bytes.
"""

import io
import os
import stat
import threading
import weakref
import zipfile
from functools import partial
from typing import IO, Any

from ptref.checkpoint import archive, formats, tar
from ptref.checkpoint import legacy as legacy_stream
from ptref.checkpoint.cursors import ForwardCursor, SourceCursor
from ptref.checkpoint.pickler import CheckpointPickler
from ptref.errors import EndOfStreamError
from ptref.source import FileSource, PathOrStream, Source, Window, open_source
from ptref.values.memory import Memory

_MOST_COMPRESSIONS = 2  # A server may compress again what was compressed already.
_REAL_FILES = (io.FileIO, io.BufferedReader, io.BufferedRandom)

Loaded = tuple[Any, list[Memory]]

# The saves of one stream all move its one position.
_stream_locks: "weakref.WeakKeyDictionary[Any, threading.Lock]" = weakref.WeakKeyDictionary()


def load(origin: PathOrStream, *, lazy: bool = True) -> Any:
    """What a checkpoint holds. Nothing that it names is imported or called.

    A stream is read from where it stands, and is left just past the checkpoint. With `lazy` off,
    all data is read and checked now, and the file is not needed again.
    """
    if not isinstance(origin, str | os.PathLike):
        value, memories = _from_stream(origin)
    elif stat.S_ISFIFO(os.stat(origin).st_mode):
        with open(origin, "rb") as pipe:
            value, memories = _from_stream(pipe)
    else:
        (value, memories), _ = _from_source(open_source(origin))
    for memory in () if lazy else memories:
        memory.fetch(0, memory.size)
    return value


def save(
    value: Any,
    target: PathOrStream,
    *,
    legacy: bool = False,
    weights_only: bool = True,
    keep_devices: bool = False,
    keep_numpy: bool = False,
) -> None:
    """Write a checkpoint. A file at the path is replaced only by a finished one.

    With `weights_only`, a value that `torch.load` would refuse by default is refused here.
    Every storage is said to be on the CPU, unless `keep_devices` is set. numpy's arrays become
    tensors and its scalars Python's, unless `keep_numpy` is set or an inert object holds them.
    """
    if not isinstance(target, str | os.PathLike) and not _is_binary(target, "write"):
        raise TypeError(f"expected a path or a binary stream, got {type(target).__name__}")
    pickler = partial(
        CheckpointPickler,
        weights_only=weights_only,
        keep_devices=keep_devices,
        keep_numpy=keep_numpy,
    )
    (legacy_stream if legacy else archive).write(value, target, pickler)


def _is_binary(stream: object, method: str) -> bool:
    return hasattr(stream, method) and not isinstance(stream, io.TextIOBase)


def _from_stream(stream: IO[bytes]) -> Loaded:
    if not _is_binary(stream, "read"):
        raise TypeError(f"expected a path or a binary stream, got {type(stream).__name__}")
    # A decompressor can seek, but only by starting again from its first byte.
    decompresses = isinstance(stream, (*formats.COMPRESSED_STREAMS, zipfile.ZipExtFile))
    if decompresses or not getattr(stream, "seekable", lambda: False)():
        cursor = ForwardCursor(stream)
        if not formats.is_legacy(cursor.look_ahead(formats.LEGACY_HEAD)):
            return _from_source(cursor.rest())[0]
        loaded = legacy_stream.read(cursor)
        if decompresses:
            cursor.check_trailer()
        return loaded
    start = stream.tell()
    loaded, length = _from_source(_hold(stream))
    stream.seek(start + length)
    return loaded


def _hold(stream: IO[bytes]) -> Source:
    file = getattr(stream, "file", stream)  # tempfile wraps its files.
    raw = getattr(file, "raw", file)
    if type(file) in _REAL_FILES and type(raw) is io.FileIO and file.readable():
        file.flush()
        own = io.FileIO(os.dup(raw.fileno()))
        return FileSource(own, raw.name if isinstance(raw.name, str) else None, file.tell())
    if type(stream) is io.BytesIO:
        copy = io.BytesIO(stream.getvalue())  # They share the bytes until one is written to.
        copy.seek(stream.tell())
        return Source(copy)
    try:
        return Source(stream, _stream_locks.setdefault(stream, threading.Lock()))
    except TypeError:  # It cannot be hashed, or weakly referred to.
        return Source(stream)


def _from_source(source: Source, compressions: int = 0) -> tuple[Loaded, int]:
    """What it holds, and how many of its bytes that took."""
    if not source.size:
        raise EndOfStreamError("STREAM-END", "the file is empty, or the stream is at its end")
    head = source.read(0, min(source.size, formats.LEGACY_HEAD))
    if formats.is_archive(head):
        return archive.read(source), source.size
    if formats.is_legacy(head):
        cursor = SourceCursor(source)
        return legacy_stream.read(cursor), cursor.tell()
    head = source.read(0, min(source.size, formats.HEAD))
    if formats.is_tar(head):
        return tar.read(source), source.size
    if (decompress := formats.decompressor(head)) and compressions < _MOST_COMPRESSIONS:
        cursor_within = ForwardCursor(decompress(io.BufferedReader(Window(source))))
        _refuse_early(cursor_within.look_ahead(formats.HEAD))
        return _from_source(cursor_within.rest(), compressions + 1)[0], source.size
    raise formats.refusal(head)


def _refuse_early(head: bytes) -> None:
    """Before gigabytes of something else are decompressed."""
    tests = (formats.is_archive, formats.is_legacy, formats.is_tar, formats.decompressor)
    if head and not any(test(head) for test in tests):
        raise formats.refusal(head)
