"""Writing to a path that a user has named for an output, so that no other file is lost."""

import os
import stat
from collections.abc import Callable
from pathlib import Path

from ptconform.errors import SetupError
from ptconform.files.atomic import replace_file
from ptref.runtime.sinks import descriptor_named


def is_replaced(path: Path) -> bool:
    """Whether writing there takes the place of a file's content. A log is only added to."""
    if descriptor_named(path) is not None or _is_step_summary(path) or not path.exists():
        return False
    return not (stat.S_ISCHR(mode := path.stat().st_mode) or stat.S_ISFIFO(mode))


def check(path: Path, kind: str, is_earlier: Callable[[Path], bool]) -> None:
    """Only an earlier output of that kind, or an empty file, may be replaced."""
    if is_replaced(path):
        if not (path.is_file() and (is_blank(path) or is_earlier(path))):
            raise refusal(path, kind)
        if not os.access(path, os.W_OK):
            raise SetupError(f"cannot write {path}: the file is read-only")
    elif not path.exists() and descriptor_named(path) is None:
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise SetupError(f"cannot write {path}: {nearest} is not a writable folder")


def refusal(path: Path, kind: str) -> SetupError:
    return SetupError(
        f"{path} is not an earlier {kind}, and would be lost; remove it, or name another place"
    )


def is_blank(path: Path) -> bool:
    return path.stat().st_size < 16 and not head_and_tail(path)[0].strip()


def head_and_tail(path: Path, length: int = 1 << 14) -> tuple[str, str]:
    """The start and the end of a text file of any size, with plain line feeds."""
    with path.open("rb") as file:
        head = file.read(length)
        file.seek(max(0, path.stat().st_size - length))
        first, last = (
            part.decode("utf-8-sig", "replace").replace("\r\n", "\n")
            for part in (head, file.read())
        )
    return first, last


def write(path: Path, data: bytes) -> None:
    if not _is_step_summary(path):
        replace_file(path, data)
        return
    try:
        with path.open("ab") as summary:  # Earlier commands of the step may have written to it.
            summary.write(b"\n\n" * bool(summary.tell()) + data)
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None


def _is_step_summary(path: Path) -> bool:
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    return summary is not None and os.path.realpath(summary) == os.path.realpath(path)
