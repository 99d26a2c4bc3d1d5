"""What a writer's output holds, apart from times, ids, the folder's name and the keys of storages.

Bytes that cannot be parsed count for nothing, since a time or an address may lie anywhere in them.
"""

import lzma
import struct
import zipfile
import zlib
from typing import IO, Any

import ptref
from ptconform.catalog.record_names import ID_NAME
from ptconform.judging.hashes.replies import canonical, in_any_order
from ptconform.values.graphs import UnsentGrapher, as_read

_MOST_READ = 1 << 27
_NOT_A_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    struct.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def saved(stream: IO[bytes]) -> Any:
    """The value of the save that starts where the stream stands, or None if it does not load."""
    try:
        loaded = ptref.load(stream, lazy=False)
        if isinstance(loaded, ptref.Module):
            loaded = [loaded.root, loaded.constants, loaded.extra_files, loaded.sources]
        return canonical(UnsentGrapher(_bounded).node(loaded))
    except (ptref.FormatError, RecursionError, ValueError):
        return None


def records(stream: IO[bytes]) -> Any:
    """Those of an archive, or None. zipfile reads many that the suite's own parsers refuse."""
    try:
        with zipfile.ZipFile(stream) as archive:
            found, room = [], _MOST_READ
            for entry in sorted(archive.infolist(), key=lambda each: each.orig_filename):
                name = entry.orig_filename.split("/", 1)[-1]
                if name.endswith((ID_NAME, ".debug_pkl")):  # The latter hold paths.
                    continue
                stated = [name, entry.file_size, entry.CRC]
                fits = entry.file_size <= room
                room -= entry.file_size * fits
                found.append([*stated, _payload(archive, entry) if fits else None])
            return in_any_order(found)
    except _NOT_A_ZIP:
        return None


def _payload(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes | None:
    del entry.CRC  # Or a wrong CRC would hide the bytes.
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except _NOT_A_ZIP:
        return None


def _bounded(tensor: Any) -> bytes:
    """Zero strides make any number of elements from a few bytes."""
    return as_read(tensor) if tensor.numpy().nbytes <= _MOST_READ else b""
