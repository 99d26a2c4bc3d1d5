"""The stream of the call fail_after."""

import errno
import io
import math
from typing import Any


class FailingStream(io.RawIOBase):
    """It passes on so many bytes, and then reports a full disk."""

    def __init__(self, file: Any, room: int, once: bool) -> None:
        self._file, self._once = file, once
        self._room: float = room

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        size = memoryview(data).nbytes
        if size > self._room:
            self._room = math.inf if self._once else -1
            raise OSError(errno.ENOSPC, "the stream is full")
        self._room -= size
        self._file.write(data)
        return size
