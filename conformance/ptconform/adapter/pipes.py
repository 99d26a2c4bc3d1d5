"""Whether a pipe can be used without blocking. Where nothing can tell, the answer is no."""

import errno
import select
import sys
from typing import IO

CAN_POLL = hasattr(select, "poll")


def has_no_reader(error: OSError) -> bool:
    """Windows reports a write to such a pipe as an invalid argument."""
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


def has_input(pipe: IO[bytes], *, wait: bool = False) -> bool:
    return CAN_POLL and _is_ready(pipe, select.POLLIN, wait)


def has_room(pipe: IO[bytes], length: int) -> bool:
    return CAN_POLL and length <= select.PIPE_BUF and _is_ready(pipe, select.POLLOUT, False)


def _is_ready(pipe: IO[bytes], event: int, wait: bool) -> bool:
    poll = select.poll()
    try:
        poll.register(pipe, event)
    except ValueError:  # It is closed.
        return False
    return bool(poll.poll(None if wait else 0))
