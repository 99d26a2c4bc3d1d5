"""Writing into a folder of the user's, with a record of which files there are ours."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

import msgspec

from ptconform.errors import SetupError
from ptconform.files.sparse import SparseFile
from ptconform.publishing.golden.folder import require_holes, write
from ptconform.publishing.golden.render import as_json
from ptconform.quoting import abridged

LEDGER = "ptconform-written.json"

_NAMED = 10
_Count = Annotated[int, msgspec.Meta(ge=0, lt=1 << 53)]
_Path = Annotated[str, msgspec.Meta(pattern=r"^((?!\.\.?(/|\Z))[a-z0-9_.-]+(/(?!\Z)|\Z))+\Z")]


class _WrittenFile(msgspec.Struct, frozen=True, omit_defaults=True):
    path: _Path
    size: _Count
    sha256: str
    # For a sparse file, the offsets and lengths that are hashed. Its holes run to gigabytes.
    ranges: tuple[tuple[_Count, Annotated[int, msgspec.Meta(ge=0, le=1 << 28)]], ...] = ()


class _Ledger(msgspec.Struct):
    ptconform_ledger: Literal[1]
    files: list[_WrittenFile]


@dataclass(frozen=True)
class Changes:
    written: int
    removed: int
    kept: list[str]  # No longer wanted, but changed since they were written.


def update(
    folder: Path, files: Mapping[str, SparseFile], optional: Mapping[str, SparseFile]
) -> Changes:
    """Changes nothing if a user's file is in the way. An `optional` file is then just left out."""
    if not next(each for each in (folder, *folder.parents) if os.path.lexists(each)).is_dir():
        raise SetupError(f"{folder} is not a folder, and cannot be made one")
    earlier = _read(folder / LEDGER)
    ours = {each.path: each for each in earlier if _is_as_we_left_it(folder, each)}
    contents = {**optional, **files}
    wanted = {name: _entry(name, content) for name, content in contents.items()}
    # A file of the user's that has the right content serves, and stays theirs.
    needed = [name for name, each in wanted.items() if not _is_on_disk(folder, each)]
    blocked = {name: at for name in needed if name not in ours and (at := _obstacle(folder, name))}
    if obstacles := sorted({at for name, at in blocked.items() if name in files}):
        raise SetupError(
            f"nothing was changed, because these in {folder} are not as an export left them; "
            "move them away, or name another folder:\n  " + "\n  ".join(abridged(obstacles, _NAMED))
        )
    needed = [name for name in needed if name not in blocked]
    if any(contents[name].has_holes for name in needed):
        require_holes(folder)

    final = {name: wanted[name] for name in (*ours, *needed) if name in wanted}
    if needed:  # First both the old and the new, so that an interrupted export can be run again.
        _write(folder, [*ours.values(), *(wanted[name] for name in needed)])
    for name in needed:
        write(folder / name, contents[name])
    stale = [name for name in ours if name not in wanted]
    for name in stale:
        _remove(folder, name)
    _write(folder, final.values())
    unwanted = {each.path for each in earlier} - set(wanted)
    kept = sorted(name for name in unwanted if os.path.lexists(folder / name))
    return Changes(len(needed), len(stale), kept)


def _entry(name: str, content: SparseFile) -> _WrittenFile:
    ranges = tuple((at, len(data)) for at, data in content.extents) if content.has_holes else ()
    data = b"".join(content.read(*each) for each in ranges) if ranges else content.to_bytes()
    return _WrittenFile(name, content.size, hashlib.sha256(data).hexdigest(), ranges)


def _is_on_disk(folder: Path, entry: _WrittenFile) -> bool:
    path = folder / entry.path
    if not os.path.isfile(path) or path.stat().st_size != entry.size:
        return False
    with path.open("rb") as file:
        digest = hashlib.sha256() if entry.ranges else hashlib.file_digest(file, "sha256")
        for offset, length in entry.ranges:
            file.seek(offset)
            digest.update(file.read(length))
    return digest.hexdigest() == entry.sha256


def _is_as_we_left_it(folder: Path, entry: _WrittenFile) -> bool:
    """An export makes no link, and what lies behind one is outside the folder."""
    has_link = any((folder / step).is_symlink() for step in _steps(entry.path))
    return not has_link and _is_on_disk(folder, entry)


def _steps(name: str) -> list[str]:
    """Each folder on the way, and then the file."""
    return [*map(str, reversed(PurePosixPath(name).parents[:-1])), name]


def _obstacle(folder: Path, name: str) -> str | None:
    for step in _steps(name):
        path = folder / step
        if path.is_symlink() or (path.exists() and (step == name or not path.is_dir())):
            return step
    return None


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with contextlib.suppress(OSError):  # At the first folder that is not empty.
        for step in reversed(_steps(name)[:-1]):
            (folder / step).rmdir()


def _read(path: Path) -> list[_WrittenFile]:
    if not os.path.lexists(path):
        return []
    with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        if path.is_file() and not path.is_symlink():
            return msgspec.json.decode(path.read_bytes(), type=_Ledger).files
    raise SetupError(
        f"{path} is not this ptconform's record of an export; restore it, or name another folder"
    )


def _write(folder: Path, entries: Iterable[_WrittenFile]) -> None:
    ledger = _Ledger(1, sorted(entries, key=lambda entry: entry.path))
    write(folder / LEDGER, as_json(msgspec.to_builtins(ledger)))
