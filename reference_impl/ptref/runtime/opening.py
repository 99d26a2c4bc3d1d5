"""From a path or a stream to the source that a format's reader takes.

Tensors are read after `load` has returned, when the caller may have closed the stream. So a file's
descriptor is duplicated, a BytesIO's bytes are shared, and a pipe or a decompressor is copied.
"""

import io
import os
import stat
import zipfile
from typing import IO, Any

from ptref.checkpoint import legacy
from ptref.distributed import lone_shard
from ptref.limits import Limits, limits_for, past_limit
from ptref.recognition import dispatch, formats
from ptref.recognition.dispatch import Loaded
from ptref.runtime import folders, shards, survey
from ptref.runtime.lazy_memory import LazyMemory
from ptref.runtime.sources import FileSource, StreamSource, open_source
from ptref.runtime.spooling import ForwardCursor
from ptref.source import BytesSource, Source, Window

_MOST_LAYERS = 2  # A server may compress again what was compressed already.
_OPCODES_PER_INNER_BYTE = 4
_MOST_WRAPPERS = 4
_REAL_FILES = (io.FileIO, io.BufferedReader, io.BufferedRandom)


def read_path(path: str | os.PathLike[str]) -> Loaded:
    if stat.S_ISFIFO(os.stat(path).st_mode):
        with open(path, "rb") as pipe:
            return read_stream(pipe)
    if shards.is_checkpoint(path):
        return shards.open_checkpoint(path).load()
    with folders.naming_unzipped(path):
        source = open_source(path)
        try:
            return _read(source, _limits(source.size))[0]
        except BaseException:
            source.close()  # The caller may keep the error, and with it every frame.
            raise


def read_stream(stream: IO[bytes]) -> Loaded:
    """It is left just past the checkpoint."""
    decompresses = _decompresses(stream)
    if not decompresses and getattr(stream, "seekable", lambda: False)():
        start, source = stream.tell(), _source_of(stream)
        loaded, length = _read(source, _limits(source.size))
        stream.seek(start + length)
        return loaded
    limits = _limits(_size_on_disk(stream))
    cursor = ForwardCursor(stream, limits)
    if not formats.is_legacy(cursor.look_ahead(formats.LEGACY_HEAD)):
        source = _rest(cursor)  # Only now is the size of a pipe known.
        return _read(source, limits if decompresses else _limits(source.size))[0]
    loaded = legacy.read(cursor, limits)
    if decompresses:
        cursor.check_trailer()
    return loaded


def decompressed(source: Source, limits: Limits) -> tuple[Source, tuple[str, ...]]:
    """What lies within any gzip, bzip2 or xz, and the names of those from the outside in."""
    lone_shard.refuse(source)
    codecs: tuple[str, ...] = ()
    while not dispatch.format_of(head := dispatch.head_of(source)):
        if (codec := formats.codec_of(head)) is None:
            raise formats.refusal(head)
        if len(codecs) == _MOST_LAYERS:
            problem = f"the file is compressed again, past the limit of {_MOST_LAYERS} layers"
            raise past_limit("layers", problem)
        if codecs:  # Python's decompressors are slow on input that gives no output.
            work = _OPCODES_PER_INNER_BYTE * source.size
            limits.spend("opcodes", work, "the work on bytes that are compressed twice")
        source = copy_of(codec.open(io.BufferedReader(Window(source))), limits)
        codecs += (codec.name,)
    return source, codecs


def copy_of(stream: IO[bytes], limits: Limits) -> Source:
    """Of a stream that cannot seek."""
    return _rest(ForwardCursor(stream, limits))


def _rest(cursor: ForwardCursor) -> Source:
    """Something else than a checkpoint is refused before gigabytes of it are copied."""
    head = cursor.look_ahead(formats.HEAD)
    if head and not (dispatch.format_of(head) or formats.codec_of(head)):
        raise formats.refusal(head)
    return cursor.rest()


def _read(source: Source, limits: Limits) -> tuple[Loaded, int]:
    inner, codecs = decompressed(source, limits)
    loaded, length = dispatch.read(inner, limits)
    return loaded, source.size if codecs else length


def _limits(size: int | None) -> Limits:
    limits = limits_for(size)
    limits.survey = survey.current.get()
    return limits


def _decompresses(stream: Any) -> bool:
    """A decompressor says that it can seek, but does so by starting again from its first byte."""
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


class _SharedBytes(BytesSource):
    memory_type = LazyMemory


def _source_of(stream: IO[bytes]) -> Source:
    if type(stream) is io.BytesIO:  # It shares the bytes until it is written to.
        return _SharedBytes(stream.getvalue(), stream.tell())
    file = getattr(stream, "file", stream)  # tempfile wraps its files.
    raw = getattr(file, "raw", file)
    is_real = type(file) in _REAL_FILES and file.readable()
    if is_real and type(raw) is io.FileIO and _size_on_disk(file) is not None:
        file.flush()
        return FileSource.beside(raw, file.tell())
    return StreamSource(stream)
