"""Copying the files of failed cases to the folder of --keep, over none but earlier copies."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from ptconform.errors import SetupError
from ptconform.files import outputs
from ptconform.ops import table
from ptconform.ops.interface import Case
from ptref.recognition import dispatch, formats

# A failed writer can leave any bytes, so only this list tells them from a user's own file.
# Several jobs add to it at once, so it is a line for each file, unlike the ledger of an export.
_LEDGER = ".kept-by-ptconform"
_LARGEST = 1 << 28
_KIND = "copy of a case's file"
_SUFFIXES = (".pt", ".ptl", ".bin", ".distcp", ".safetensors")


def check(folder: Path, cases: Iterable[Case]) -> None:
    """Before the run. A user's notes beside the copies are in nobody's way."""
    listed = _read_ledger(folder)
    for case in cases if folder.is_dir() else ():
        own_name = Path(getattr(case, "file_name", "")).name
        for path in _files_in(folder / case.id):
            if path.suffix in _SUFFIXES or path.name == own_name or path.name.endswith(".metadata"):
                _check_replaceable(folder, path, listed, case)


def keep(scratch: Path, folder: Path, case: Case) -> None:
    # Read for each case, since another job may have kept this one earlier in the run.
    listed = _read_ledger(folder) if (folder / case.id).exists() else set()
    for path in _files_in(scratch):
        if path.stat().st_size <= _LARGEST:  # A copy would fill in the holes of a sparse file.
            kept = folder / case.id / path.relative_to(scratch)
            if kept.exists():
                _check_replaceable(folder, kept, listed, case)
            try:
                kept.parent.mkdir(parents=True, exist_ok=True)
                if (line := _ledger_line(folder, kept, path)) not in listed:
                    with (folder / _LEDGER).open("a", encoding="ascii") as ledger:
                        ledger.write(f"{line}\n")
                shutil.copyfile(path, kept)
            except OSError as error:
                raise SetupError(f"cannot write {kept}: {error.strerror}") from None


def _check_replaceable(folder: Path, path: Path, listed: set[str], case: Case) -> None:
    if not (
        _ledger_line(folder, path, path) in listed
        or outputs.is_blank(path)
        or _is_file_of(case, path)
    ):
        raise outputs.refusal(path, _KIND)


def _is_file_of(case: Case, path: Path) -> bool:
    """Without a list, it is the case's own input, or what a writer made of the case."""
    golden = table.golden(case)
    own = golden.file or (golden.folder or {}).get(path.name)
    if own and own.size == path.stat().st_size:
        return own.to_bytes() == path.read_bytes()
    with path.open("rb") as file:
        is_pytorchs = dispatch.format_of(file.read(formats.HEAD)) is not None
    return is_pytorchs and table.OPS[case.op].writes


def _files_in(folder: Path) -> Iterator[Path]:
    return filter(Path.is_file, folder.rglob("*"))


def _ledger_line(folder: Path, path: Path, content: Path) -> str:
    with content.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return f"{digest} {path.relative_to(folder).as_posix()!a}"


def _read_ledger(folder: Path) -> set[str]:
    ledger = folder / _LEDGER
    return set(ledger.read_text("ascii", "replace").splitlines()) if ledger.is_file() else set()
