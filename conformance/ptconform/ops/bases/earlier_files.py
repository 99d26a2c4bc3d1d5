"""Files that an adapter gets before a case's own, so that what it carries over shows."""

import os
import shutil
import time
from pathlib import Path

from ptconform.ops.interface import UnusableNameError

_STEP_SECONDS = 0.05


def first_moment() -> float:
    """Early in a past second, and unlike that of any other case."""
    second, fraction = divmod(time.time(), 1)
    return second - 60 + fraction / 4


def stamp(path: Path, start: float, step: int) -> None:
    """The files of a case differ in their times, but by less than a second, as quick saves do.

    So a cache that goes by the exact time of a change is right, however coarse the clock is.
    """
    moment = start + step * _STEP_SECONDS
    for part in (path, *path.glob("*")):
        os.utime(part, (moment, moment))


def remove(path: Path) -> None:
    """Before another takes its place. Writing into it could crash a loader that has it mapped."""
    try:
        (shutil.rmtree if path.is_dir() else os.unlink)(path)
    except PermissionError:
        raise UnusableNameError("this system cannot replace an open file") from None
