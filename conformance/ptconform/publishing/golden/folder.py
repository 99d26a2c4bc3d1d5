"""Comparing a folder with the golden files, and bringing it up to date."""

import contextlib
import json
import re
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ptconform.errors import SetupError
from ptconform.files import outputs
from ptconform.files.atomic import replace_file
from ptconform.files.sparse import SparseFile, supports_holes
from ptconform.locations import GOLDEN_INDEX
from ptconform.publishing.golden.render import FOLDER_SUFFIX

Files = Iterable[tuple[str, SparseFile]]

_HEAD = 512
_OTHER_STARTS = re.compile(
    r'{\n "format": \d+,\n "suite": "[^"]*",\n "cases": \[\n  {"id": "[^"]*", "op": "\w+", "files"'
    r'|{\n "\$schema": "[^"]*",\n "\$comment": "Made by `ptconform golden --schemas`'
)


@dataclass
class Differences:
    total: int = 0
    changed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    stray: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def regenerate(folder: Path, files: Callable[[], Files], *, has_index: bool) -> Differences:
    """Only earlier files of this command are replaced, and only those of an index are removed."""
    ours = _listed_in_index(folder) if has_index else set()
    others = {name for name in _names_in(folder) - ours if not _is_earlier(folder, name)}
    # Making the files takes seconds, and nearly always none of these has the name of one.
    for name, content in files() if others else ():
        if name in others and not _holds(folder / name, content):
            raise outputs.refusal(folder / name, "file of `ptconform golden`")
    found = compare(folder, files(), repair=True)
    found.removed = [name for name in found.stray if name in ours]
    found.stray = [name for name in found.stray if name not in ours]
    for name in found.removed:
        (folder / name).unlink()
    return found


def _names_in(folder: Path) -> set[str]:
    if folder.exists() and not folder.is_dir():
        raise SetupError(f"{folder} is not a folder")
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


def _is_earlier(folder: Path, name: str) -> bool:
    """An index, a schema, or a case's expectation and the file beside it, by how they start."""
    path = folder / name
    if not path.is_file():
        return False
    if path.parent.suffix == FOLDER_SUFFIX:
        return _is_earlier(folder, f"{name.rpartition(FOLDER_SUFFIX + '/')[0]}.json")
    if path.suffix not in (".pt", ".json") or outputs.is_blank(path):
        return outputs.is_blank(path)
    described = path.with_suffix(".json")
    head = outputs.head_and_tail(described, _HEAD)[0] if described.is_file() else ""
    case = f'{{\n "id": {json.dumps(name.removesuffix(path.suffix))},\n "op": '
    return head.startswith(case) or (path == described and _OTHER_STARTS.match(head) is not None)


def compare(folder: Path, files: Files, *, repair: bool = False) -> Differences:
    present = _names_in(folder)
    found = Differences()
    for name, content in files:
        found.total += 1
        if name not in present or not _holds(folder / name, content):
            (found.changed if name in present else found.missing).append(name)
            if repair:
                write(folder / name, content)
        present.discard(name)
    found.stray = sorted(present)
    return found


def _holds(path: Path, content: SparseFile) -> bool:
    if not path.is_file() or path.stat().st_size != content.size:
        return False
    if not content.has_holes:
        return path.read_bytes() == content.to_bytes()
    with path.open("rb") as file:  # The holes are not read: they run to gigabytes.
        return all(
            file.seek(at) == at and file.read(len(data)) == data for at, data in content.extents
        )


def write(path: Path, content: SparseFile) -> None:
    if not content.has_holes:
        replace_file(path, content.to_bytes())
        return
    require_holes(path.parent)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        content.write(draft)
        draft.replace(path)


def require_holes(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:  # The probe's name may be taken.
        if not supports_holes(Path(scratch)):
            raise SetupError(f"the sparse files need a file system with holes, unlike {folder}")


def _listed_in_index(folder: Path) -> set[str]:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        index = json.loads((folder / GOLDEN_INDEX).read_bytes())
        return {name for case in index["cases"] for name in case["files"]}
    return set()
