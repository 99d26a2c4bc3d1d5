"""Paths at which a writer can make no file, or only after making a folder (SAVE-NO-PLACE)."""

from pathlib import Path
from typing import Literal

from ptconform.schemas import terms

Obstacle = Literal["no-folder", "file-as-folder", "folder-as-file"]

_WORDS = {
    "no-folder": "whose folder does not exist",
    "file-as-folder": "whose folder is a file",
    "folder-as-file": "which is a folder",
}
SCHEMA = terms.of_type(Obstacle)


def described(obstacle: Obstacle | None) -> str:
    return f", to a path {_WORDS[obstacle]}" if obstacle else ""


def obstructed(path: Path, obstacle: Obstacle | None) -> Path:
    """A path with the same name. With an obstacle it is another, so that `path` stays free."""
    if obstacle is None:
        return path
    path = path.parent / "output" / path.name
    if obstacle == "folder-as-file":
        path.mkdir(parents=True)
    elif obstacle == "file-as-folder":
        path.parent.touch()
    return path
