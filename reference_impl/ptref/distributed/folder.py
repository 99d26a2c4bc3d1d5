"""The interface through which a distributed checkpoint is read: files by name.

`BytesFolder` is all that the reader needs. Folders on disk are in `runtime/`.
"""

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager, nullcontext

from ptref.source import BytesSource, Source


class Scratch:
    """Room for what had to be decompressed."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def append(self, data: bytes) -> None:
        self._pieces.append(data)

    def cut(self) -> Source:
        """What was appended since the last cut."""
        pieces, self._pieces = self._pieces, []
        return BytesSource(b"".join(pieces))


class Folder:
    names: Collection[str]  # Of the files directly in it.

    def open(self, name: str) -> Source:
        """One of `names`. Any number can be in use at once."""
        raise NotImplementedError

    def scratch(self) -> Scratch:
        return Scratch()

    def new_lock(self) -> AbstractContextManager[object]:
        return nullcontext()


class BytesFolder(Folder):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.names = self._files = files

    def open(self, name: str) -> Source:
        return BytesSource(self._files[name])
