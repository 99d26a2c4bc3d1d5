"""How much of a file an adapter took, as the operating system saw it and not as the adapter says.

Reads show in a process's count of bytes read, and mappings in the pages that the file has cached.
"""

import contextlib
import ctypes
import mmap
import sys
from pathlib import Path

import numpy as np

_SESSION_FIELD = 3  # Of /proc/PID/stat, after the program's name.


def bytes_read_by(session: int | None) -> int | None:
    """By all processes of a session, or by this one. None where the system does not tell."""
    if sys.platform != "linux":
        return None
    folders = [Path("/proc/self")] if session is None else list(Path("/proc").glob("[0-9]*"))
    counts = []
    for folder in folders:
        with contextlib.suppress(OSError, ValueError, IndexError):  # It ended, or is not ours.
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            if session in (None, int(fields[_SESSION_FIELD])):
                counts.append(int((folder / "io").read_bytes().split()[1]))
    return sum(counts) or None


def cached_bytes(path: Path) -> int | None:
    if sys.platform != "linux":
        return None
    with (
        contextlib.suppress(OSError, ValueError, AttributeError),
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped,
    ):
        start = np.frombuffer(mapped, np.uint8).ctypes.data
        pages = np.zeros(-(-len(mapped) // mmap.PAGESIZE), np.uint8)
        arguments = (ctypes.c_void_p(start), ctypes.c_size_t(len(mapped)), pages.ctypes)
        if ctypes.CDLL(None).mincore(*arguments) == 0:
            return int(np.count_nonzero(pages & 1)) * mmap.PAGESIZE
    return None
