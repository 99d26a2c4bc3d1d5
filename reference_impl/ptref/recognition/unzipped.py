"""Naming what is left when a browser or a user has unzipped a checkpoint."""

import contextlib
import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from ptref.container import versions
from ptref.errors import FormatError

PICKLE_START = rb"\x80\x02.*X\x07\0\0\0storage(q.|r.{4})?ctorch"  # With a persistent id.
PART = "a part of an unzipped checkpoint"

_LEVELS = 2  # A storage is at archive/data/0.


def advice(name: str = "FOLDER") -> str:
    return f"zip the folder that holds data.pkl again, from beside it: zip -r again.pt {name}"


def is_folder(path: Path) -> bool:
    return (path / "data.pkl").is_file() and any((path / n).is_file() for n in versions.NAMES)


@contextlib.contextmanager
def named(path: str | os.PathLike[str]) -> Iterator[None]:
    """Within it, the refusal of a folder or of an unknown file says so if it is such a part."""
    try:
        yield
    except (FormatError, IsADirectoryError, PermissionError) as error:
        given = Path(os.path.abspath(path))
        if given.is_dir():
            near, what = [given, *given.glob("*")], "an unzipped checkpoint"
        elif getattr(error, "rule", None) == "FORMAT-UNKNOWN":
            near, what = list(given.parents[:_LEVELS]), PART
        else:
            raise
        if (folder := next(filter(is_folder, near), None)) is None:
            raise
        message = f"this is {what}; {advice(shlex.quote(folder.name))}"
        raise FormatError("FORMAT-UNKNOWN", message, 0) from None
