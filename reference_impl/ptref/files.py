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
from collections.abc import Callable
from functools import partial
from typing import IO, Any

from ptref import collector
from ptref.checkpoint import archive
from ptref.checkpoint import legacy as legacy_stream
from ptref.checkpoint.cursors import ForwardCursor
from ptref.checkpoint.pickler import CheckpointPickler
from ptref.container import debug_filter
from ptref.limits import Limits
from ptref.modules import saving as modules
from ptref.modules.model import Module, ScriptObject
from ptref.recognition import dispatch, formats, relatives, unzipped
from ptref.recognition.dispatch import Loaded
from ptref.runtime.limit_setting import limits_for, unlimited
from ptref.source import FileSource, PathOrStream, Source, open_source

_MOST_WRAPPERS = 4
_REAL_FILES = (io.FileIO, io.BufferedReader, io.BufferedRandom)

# The saves of one stream all move its one position.
_stream_locks: "weakref.WeakKeyDictionary[Any, threading.Lock]" = weakref.WeakKeyDictionary()
# The saves of one file share one descriptor, since there may be thousands of them.
_held_files: "weakref.WeakValueDictionary[Any, FileSource]" = weakref.WeakValueDictionary()


def load(
    origin: PathOrStream, *, lazy: bool = True, limited: bool = True, skip_debug: bool = False
) -> Any:
    """What a checkpoint holds, or a Module. Nothing that it names is imported or called.

    A stream is read from where it stands, and is left just past the checkpoint. With `lazy` off,
    all data is read and checked now, and the file is not needed again. With `limited` off, a file
    may decompress to any size, and cost any amount of work. With `skip_debug`, a module comes
    without its debug records.
    """
    if not limited:
        with unlimited():
            return load(origin, lazy=lazy, skip_debug=skip_debug)
    if not isinstance(origin, str | os.PathLike):
        value, memories = _from_stream(origin)
    elif stat.S_ISFIFO(os.stat(origin).st_mode):
        with open(origin, "rb") as pipe:
            value, memories = _from_stream(pipe)
    else:
        relatives.check_folder(origin)
        with unzipped.named(origin):
            value, memories = _from_path(origin)
    if skip_debug and isinstance(value, Module):
        hidden = [name for name in value.other_records if debug_filter.matches(name)]
        unwanted = {value.other_records.pop(name).memory for name in hidden}
        memories = [memory for memory in memories if memory not in unwanted]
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
    for_cpp: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> None:
    """Write a checkpoint, or a module. A file at the path is replaced only by a finished one.

    With `weights_only`, a value that `torch.load` would refuse by default is refused here.
    Every storage is said to be on the CPU, unless `keep_devices` is set. numpy's arrays become
    tensors and its scalars Python's, unless `keep_numpy` is set or an inert object holds them.
    With `for_cpp`, the checkpoint is one for torch::pickle_load. A module takes no option.
    `progress` hears how many bytes of the storages are written, and how many they have.
    """
    if not isinstance(target, str | os.PathLike) and not _is_binary(target, "write"):
        raise TypeError(f"expected a path or a binary stream, got {type(target).__name__}")
    if for_cpp or isinstance(value, Module | ScriptObject):
        if legacy or keep_devices or keep_numpy or progress:
            raise ValueError("legacy, progress and the keep options are only for Python's files")
        modules.save(value, target)
        return
    pickler = partial(
        CheckpointPickler,
        weights_only=weights_only,
        keep_devices=keep_devices,
        keep_numpy=keep_numpy,
        progress=progress,
    )
    with collector.paused():
        (legacy_stream if legacy else archive).write(value, target, pickler)


def _is_binary(stream: object, method: str) -> bool:
    return hasattr(stream, method) and not isinstance(stream, io.TextIOBase)


def _from_path(path: str | os.PathLike[str]) -> Loaded:
    source = open_source(path)
    try:
        return _from_source(source, limits_for(source.size))[0]
    except BaseException:
        source.close()  # The caller may keep the error, and with it every frame.
        raise


def _from_stream(stream: IO[bytes]) -> Loaded:
    if not _is_binary(stream, "read"):
        raise TypeError(f"expected a path or a binary stream, got {type(stream).__name__}")
    decompresses = _decompresses(stream)
    if decompresses or not getattr(stream, "seekable", lambda: False)():
        limits = limits_for(_size_on_disk(stream))
        cursor = ForwardCursor(stream, limits)
        if not formats.is_legacy(cursor.look_ahead(formats.LEGACY_HEAD)):
            source = dispatch.rest(cursor)  # Only now is the size of a pipe known.
            return _from_source(source, limits if decompresses else limits_for(source.size))[0]
        loaded = legacy_stream.read(cursor, limits)
        if decompresses:
            cursor.check_trailer()
        return loaded
    start, source = stream.tell(), _hold(stream)
    loaded, length = _from_source(source, limits_for(source.size))
    stream.seek(start + length)
    return loaded


def _decompresses(stream: Any) -> bool:
    """A decompressor can seek, but only by starting again from its first byte."""
    for _ in range(_MOST_WRAPPERS):  # A buffer, or a member of a tar file, may stand before it.
        if isinstance(stream, (*formats.COMPRESSED_STREAMS, zipfile.ZipExtFile)):
            return True
        stream = getattr(stream, "raw", getattr(stream, "fileobj", None))
    return False


def _size_on_disk(stream: IO[bytes]) -> int | None:
    """The descriptor of a decompressor is that of the compressed file."""
    try:
        status = os.fstat(stream.fileno())
    except (AttributeError, OSError):
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _hold(stream: IO[bytes]) -> Source:
    file = getattr(stream, "file", stream)  # tempfile wraps its files.
    raw = getattr(file, "raw", file)
    is_real = type(file) in _REAL_FILES and type(raw) is io.FileIO and file.readable()
    if is_real and _size_on_disk(file) is not None:
        file.flush()
        status, path = os.fstat(raw.fileno()), raw.name if isinstance(raw.name, str) else None
        identity = (status.st_dev, status.st_ino or raw, path)
        if (held := _held_files.get(identity)) is None or held.has_let_go:
            held = _held_files[identity] = FileSource(io.FileIO(os.dup(raw.fileno())), path)
        return held.onward_from(file.tell())
    if type(stream) is io.BytesIO:
        copy = io.BytesIO(stream.getvalue())  # They share the bytes until one is written to.
        copy.seek(stream.tell())
        return Source(copy)
    try:
        return Source(stream, _stream_locks.setdefault(stream, threading.Lock()))
    except TypeError:  # It cannot be hashed, or weakly referred to.
        return Source(stream)


def _from_source(source: Source, limits: Limits) -> tuple[Loaded, int]:
    """What it holds, and how many of its bytes that took."""
    found = dispatch.identify(source, limits)
    loaded, length = dispatch.read(found, limits)
    return loaded, source.size if found.codecs else length
