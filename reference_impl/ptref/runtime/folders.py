"""Naming an unzipped checkpoint, whose folder or one of whose files is given for a checkpoint."""

import contextlib
import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from ptref.container import versions
from ptref.errors import FormatError
from ptref.recognition import formats

_LEVELS = 2  # A storage is at archive/data/0.


def is_unzipped(path: Path) -> bool:
    return (path / "data.pkl").is_file() and any((path / n).is_file() for n in versions.NAMES)


@contextlib.contextmanager
def naming_unzipped(path: str | os.PathLike[str]) -> Iterator[None]:
    """Within it, the refusal of a folder or of an unknown file says so if it is such a part."""
    try:
        yield
    except (FormatError, IsADirectoryError, PermissionError) as error:
        given = Path(os.path.abspath(path))
        if given.is_dir():
            near, what = [given, *given.glob("*")], "an unzipped checkpoint"
        elif getattr(error, "rule", None) == "FORMAT-UNKNOWN":
            near, what = list(given.parents[:_LEVELS]), formats.UNZIPPED_PART
        else:
            raise
        if (folder := next(filter(is_unzipped, near), None)) is None:
            raise
        message = f"this is {what}; {formats.HOW_TO_ZIP} {shlex.quote(folder.name)}"
        raise FormatError("FORMAT-UNKNOWN", message, 0) from None
