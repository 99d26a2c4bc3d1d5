"""Record names, and the folder that all of them sit in.

In a file a name is bytes. Callers see UTF-8 text, with any other byte as a lone surrogate, the
way Python shows file names.
"""

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ptref.container.directory import Entry
from ptref.container.layout import MAX_16
from ptref.errors import FormatError

STREAM_FOLDER = "archive"

# The macOS archiver keeps file metadata in this tree, beside the real folder.
_MACOS_TREE = b"__MACOSX/"


def encode(name: str) -> bytes:
    if not isinstance(name, str):
        raise TypeError(f"expected a record name as str, got {type(name).__name__}")
    try:
        return name.encode() if name.isascii() else name.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        raise FormatError("NAME-KEEP", f"the name {name[:80]!r} is not valid Unicode") from None


def decode(name: bytes) -> str:
    return name.decode("utf-8", "surrogateescape")


def is_utf8(name: bytes) -> bool:
    return name.isascii() or name.decode("utf-8", "replace").encode() == name


def folder_for(path: str | os.PathLike[str]) -> str:
    """A file's name less its last extension (NAME-STEM)."""
    file_name = re.split(r"[/\\]", os.fspath(path))[-1]
    return file_name.rpartition(".")[0] if "." in file_name else file_name


def check_folder(folder: str) -> None:
    if not folder or "/" in folder or "\0" in folder:
        message = (
            f"{folder!r} cannot name the archive's folder, which is the file's name by default"
        )
        raise FormatError("NAME-NO-STEM", message)


def full_name(prefix: bytes, name: bytes, size: int) -> bytes:
    """The name to write for a record of this size, if it can be written."""
    full = prefix + name
    if len(full) > MAX_16:
        raise FormatError("NAME-LIMIT", f"a full name of {len(full)} bytes is over {MAX_16}")
    if 0 in full:
        raise FormatError(
            "NAME-NUL", f"PyTorch could never look up {decode(name)!r}: it holds a NUL"
        )
    if size and full.endswith(b"/"):
        raise FormatError(
            "NAME-SLASH", f"{decode(name)!r} names a directory, so it cannot hold data"
        )
    return full


class Index:
    """The entries inside an archive's folder, by record name."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        first = next((e for e in entries if not e.full_name.startswith(_MACOS_TREE)), entries[0])
        folder, slash, _ = first.full_name.partition(b"/")
        if not slash:
            message = f"the first entry, {decode(folder)[:80]!r}, is in no folder"
            message += "; if this is a checkpoint that was zipped, unzip it"
            raise FormatError("NAME-NO-FOLDER", message, first.header_offset)
        self.folder = decode(folder)
        self._prefix = folder + slash
        self._entries = entries
        self._exact = _by_key(entries, [entry.full_name for entry in entries])

    def names(self) -> list[str]:
        inside = (e.full_name for e in self._entries if e.full_name.startswith(self._prefix))
        return [decode(name[len(self._prefix) :]) for name in inside]

    def __contains__(self, name: str) -> bool:
        full = self._prefix + encode(name)
        return full in self._exact or full.lower() in self._folded

    def find(self, name: str) -> Entry | None:
        """The entry of this name, or else the one that differs only in ASCII case (NAME-CASE)."""
        full = self._prefix + encode(name)
        if entry := self._exact.get(full):
            return entry
        table, key = (self._exact, full) if full in self._exact else (self._folded, full.lower())
        if key in table and table[key] is None:
            # PyTorch picks one by an accident of sorting, so no choice here would be its choice.
            raise FormatError("NAME-DUPLICATE", f"more than one record answers to {name!r}")
        return table.get(key)

    @cached_property
    def _folded(self) -> dict[bytes, Entry | None]:
        return _by_key(self._entries, [entry.full_name.lower() for entry in self._entries])


def _by_key(entries: Sequence[Entry], keys: Sequence[bytes]) -> dict[bytes, Entry | None]:
    """A key that several entries share maps to None."""
    table: dict[bytes, Entry | None] = dict(zip(keys, entries, strict=True))
    if len(table) < len(keys):
        table |= {key: None for key, count in Counter(keys).items() if count > 1}
    return table
