"""Standard output and error, such that a write either arrives whole or ends the command.

Python's own streams drop the rest of a short write when they are unbuffered, and a full disk gives
just that. Their errors also name no place, and look like those of any file.
"""

import io
import os
import sys
from typing import Any, TextIO

from ptconform.adapter import pipes


class StreamError(Exception):
    """Not an OSError, which a command would take for a problem with the file that it works on."""

    def __init__(self, place: str, cause: OSError) -> None:
        super().__init__(f"cannot write to {place}: {cause.strerror}")
        self.is_closed_pipe = pipes.has_no_reader(cause)


class _CheckedStream(io.RawIOBase):
    def __init__(self, raw: Any, place: str) -> None:
        self._raw = raw
        self._place = place
        self._has_failed = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._raw.fileno())

    def isatty(self) -> bool:
        return bool(self._raw.isatty())

    def write(self, data: Any) -> int | None:
        if self._has_failed:  # Or Python's last flush would report it again, with status 120.
            return len(data)
        try:
            written: int | None = self._raw.write(data)
        except OSError as error:
            self._has_failed = True
            raise StreamError(self._place, error) from None
        return written


def install() -> None:
    sys.stdout = _checked(sys.stdout, "standard output")
    sys.stderr = _checked(sys.stderr, "standard error")


def _checked(stream: TextIO | None, place: str) -> TextIO:
    if stream is None:  # It was closed before the start.
        return open(os.devnull, "w", encoding="utf-8", errors="backslashreplace")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    raw = getattr(stream.buffer, "raw", stream.buffer)
    # For a file or a pipe, Windows would take a code page, which lacks the letters of most names.
    is_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    return io.TextIOWrapper(
        io.BufferedWriter(_CheckedStream(raw, place)),  # It goes on after a short write.
        "utf-8" if is_utf8 else stream.encoding,
        errors="backslashreplace",  # A name may not fit the terminal's encoding.
        line_buffering=True,
    )
