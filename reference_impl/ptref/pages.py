"""Large buffers from the kernel. Getting their pages takes longer than reading a file into them."""

import contextlib
import ctypes
import mmap
import sys

_MAP_NORESERVE = 0x4000
_MADV_POPULATE_WRITE = 23
_WORTH_A_CALL = 1 << 18
# mmap has this method too, but keeps other threads waiting meanwhile.
_madvise = getattr(ctypes.CDLL(None), "madvise", None) if sys.platform == "linux" else None


def mapped(size: int, *, sparse: bool = False) -> mmap.mmap | None:
    """None if there is no room. A sparse one may be larger than memory."""
    try:
        if sys.platform == "win32":
            return mmap.mmap(-1, size)
        # The default is shared, so that a forked worker's writes would show in its parent.
        is_linux = sys.platform == "linux"
        space = mmap.mmap(-1, size, mmap.MAP_PRIVATE | _MAP_NORESERVE * (sparse and is_linux))
    except (OSError, OverflowError):
        return None
    if sparse and is_linux:  # Or each block would cost a huge page of 2 MiB.
        with contextlib.suppress(OSError):
            space.madvise(mmap.MADV_NOHUGEPAGE)
    return space


def populate(buffer: memoryview) -> None:
    """Ask for its pages at once, and not by a fault for each. It changes no byte, and may fail."""
    if _madvise and len(buffer) >= _WORTH_A_CALL:
        address = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
        before = address % mmap.PAGESIZE
        start, length = ctypes.c_void_p(address - before), ctypes.c_size_t(before + len(buffer))
        _madvise(start, length, _MADV_POPULATE_WRITE)
