"""How many bytes have been read from a file, for a caller who shows how far a lazy load has got."""

import os
import threading
import weakref
from typing import Self

counters: "set[weakref.ref[ReadCounter]]" = set()  # Not a WeakSet, which is slow to ask if empty.
_lock = threading.Lock()


class ReadCounter:
    """Counts ptref's reads of the file at `path`, on any thread, until it is closed or dropped."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.path.realpath(path)
        self.bytes_read = 0
        with _lock:
            counters.add(weakref.ref(self, counters.discard))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop counting. `bytes_read` keeps its value."""
        with _lock:
            counters.discard(weakref.ref(self))


def count(real_path: str, length: int) -> None:
    with _lock:
        for reference in list(counters):
            if (counter := reference()) and counter.path == real_path:
                counter.bytes_read += length
