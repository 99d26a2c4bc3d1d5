"""From the paths that a user gives to the files that are meant."""

import contextlib
import os
import pickle
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ptref.container.layout import LOCAL_HEADER
from ptref.distributed.reader import INDEX, is_part
from ptref.recognition import formats
from ptref.runtime import folders

_PACKED = r"(\.tar)?(\.(gz|bz2|xz))?\Z"
_NAMED_AS_ONE = re.compile(
    r"(\.(pt|pth|ptl|pt2|ckpt|distcp)|\Apytorch_model.*\.bin)" + _PACKED, re.I
)
_NAMED_AS_MANY_ARE = re.compile(r"\.bin" + _PACKED, re.I)  # Other programs use this name too.
_FIRST_RECORD = re.compile(
    rb"[^/]+/(data\.pkl|version|byteorder|\.format_version|\.storage_alignment"
    rb"|\.data/\w+|data/\w+|code/.*|extra/.*)"
)
_LONGEST_HEAD = 1024


def files_meant(paths: Iterable[Path], skipped: list[Path]) -> Iterator[Path | OSError]:
    """A distributed checkpoint comes as its folder. Files of other kinds are added to `skipped`."""
    for path in paths:
        yield from _within(path, skipped) if path.is_dir() else [path]


def _within(folder: Path, skipped: list[Path]) -> Iterator[Path | OSError]:
    """In order, and at any depth. A link to a file counts, and one to a folder is not followed."""
    waiting = [folder]
    while waiting:
        try:
            with os.scandir(current := waiting.pop()) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield error
            continue
        waiting += [Path(e.path) for e in reversed(entries) if e.is_dir(follow_symlinks=False)]
        parts = [entry for entry in entries if is_part(entry.name) and not entry.is_dir()]
        if _are_a_checkpoint(parts):
            yield current
            entries = [entry for entry in entries if not is_part(entry.name)]
        for entry in entries:
            try:
                if _is_meant(entry):
                    yield Path(entry.path)
                elif entry.is_file():
                    skipped.append(Path(entry.path))
            except OSError as error:
                yield error


def _are_a_checkpoint(parts: list[os.DirEntry[str]]) -> bool:
    """Other programs have a `.metadata` too. One that cannot be read is left to the check."""
    if [part.name for part in parts] == [INDEX] and parts[0].is_file():
        with contextlib.suppress(OSError), open(parts[0].path, "rb") as file:
            return file.read(1) == pickle.PROTO
    return bool(parts)


def _is_meant(entry: os.DirEntry[str]) -> bool:
    """By its name, so that a failed download is found; or else by its start."""
    is_named = _NAMED_AS_ONE.search(entry.name) is not None
    may_be_one = _NAMED_AS_MANY_ARE.search(entry.name) is not None
    if not entry.is_file():
        return (is_named or may_be_one) and entry.is_symlink() and not os.path.exists(entry.path)
    if is_named:
        return True
    if entry.name == "data.pkl" and folders.is_unzipped(Path(entry.path).parent):
        return True
    with open(entry.path, "rb") as file:
        head = file.read(_LONGEST_HEAD)
    if may_be_one and formats.is_failed_download(head):
        return True
    if formats.is_archive(head) and len(head) >= LOCAL_HEADER.size:
        name = head[LOCAL_HEADER.size :][: LOCAL_HEADER.unpack(head).name_length]
        return _FIRST_RECORD.fullmatch(name) is not None
    return formats.is_legacy(head) or formats.is_flatbuffer(head)
