"""The interface through which every format is written. Files and streams are in `runtime/`."""

from typing import Protocol


class Sink(Protocol):
    position: int  # Counted from the first byte that was written here.
    path: str | None  # An archive's folder is named after it.

    def write(self, data: bytes | memoryview) -> None: ...

    def skip(self, length: int) -> None:
        """Go on after so many bytes, which read as zeros."""
