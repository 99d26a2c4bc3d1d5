"""The stream of the call fail_after."""

import errno
import math


class FailingStream:
    def __init__(self, file, room, once):
        self.file, self.room, self.once = file, room, once

    def write(self, data):
        if len(data) > self.room:
            self.room = math.inf if self.once else -1
            raise OSError(errno.ENOSPC, "the stream is full")
        self.room -= len(data)
        return self.file.write(data)

    def close(self):
        self.file.close()
