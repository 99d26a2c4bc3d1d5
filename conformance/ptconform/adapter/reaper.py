"""A program that cleans up after a run, even one that is killed.

The runner tells it each adapter's process group: "+ID" on start and "-ID" once ended. On an empty
line, or when its input closes for whatever reason, it ends what is left and removes the scratch
folder. It is run by path, and so uses the standard library alone.
"""

import contextlib
import itertools
import os
import shutil
import signal
import sys
import time

_REMOVALS = 20
_PAUSE_SECONDS = 0.1


def _main(scratch: str) -> None:
    groups = set()
    for line in itertools.takewhile(str.strip, sys.stdin):
        if line.startswith("+"):
            groups.add(int(line[1:]))
        else:
            groups.discard(int(line[1:]))
    if sys.platform != "win32":  # There, a job object ends with the runner that holds it.
        for leader in groups:
            with contextlib.suppress(OSError):
                os.killpg(leader, signal.SIGKILL)
    for _ in range(_REMOVALS):  # A process that is being ended may still hold a file, or make one.
        shutil.rmtree(scratch, ignore_errors=True)
        if not os.path.exists(scratch):
            break
        time.sleep(_PAUSE_SECONDS)


if __name__ == "__main__":
    _main(sys.argv[1])
