"""Saving to a stream that fails, and from data in a file."""

import errno
import io
import math
from typing import Any

import numpy as np
from reference_replies import Message

import ptref
from ptref import Memory
from ptref.values import dtypes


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


def bulk_write(request: Message) -> Message:
    memories = [
        Memory.holding(np.fromfile(request["data"], np.uint8, each["length"], offset=each["start"]))
        for each in request["storages"]
    ]
    value = {}
    for each in request["tensors"]:
        memory, dtype = memories[each["storage"]], each["dtype"]
        storage = ptref.Storage(memory, dtypes.BY_NAME[dtype].storage and dtype, memory.size)
        view = (each["offset"], tuple(each["shape"]), tuple(each["stride"]))
        value[each["name"]] = ptref.Tensor(storage, dtype, *view)
    ptref.save(value, request["path"])
    return {"written": True}
