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
import subprocess
import sys
import zlib
from pathlib import Path

# Two marks that every descendant of an adapter inherits, even one that leaves its process group:
# a variable, and for one that clears its environment, a limit that Linux keeps but never enforces.
MARK_VARIABLE = "PTCONFORM_SCRATCH"
_RLIMIT_LOCKS = 10


def _mark_limit(scratch: str) -> int:
    return (1 << 48) + zlib.crc32(os.fsencode(scratch))


def mark(pid: int, scratch: str) -> None:
    if sys.platform == "linux":
        import resource  # Windows has no such module

        with contextlib.suppress(OSError, ValueError):
            resource.prlimit(pid, _RLIMIT_LOCKS, (_mark_limit(scratch), resource.RLIM_INFINITY))


def end_group(leader: int) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True, check=False
            )
        else:
            os.killpg(leader, signal.SIGKILL)


def _end_marked(scratch: str) -> bool:
    """End the processes that carry this run's mark, where /proc tells. Were there any?"""
    variable = os.fsencode(f"{MARK_VARIABLE}={scratch}")
    found = False
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if (process / "stat").read_bytes().rpartition(b")")[2].split()[0] == b"Z":
                continue
            limits = (process / "limits").read_text().split()
            marked = str(_mark_limit(scratch)) in limits
            if marked or variable in (process / "environ").read_bytes().split(b"\0"):
                os.kill(int(process.name), signal.SIGKILL)
                found = True
    return found


def _main(scratch: str) -> None:
    groups = set()
    for line in itertools.takewhile(str.strip, sys.stdin):
        if line.startswith("+"):
            groups.add(int(line[1:]))
        else:
            groups.discard(int(line[1:]))
    for leader in groups:
        end_group(leader)
    for _ in range(100):  # One may have forked while the others were ended.
        if not _end_marked(scratch):
            break
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    _main(sys.argv[1])
