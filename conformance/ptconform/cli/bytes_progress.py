"""How far the work on a large file has got. It goes to standard error, and only after a while."""

import sys
import time
from contextlib import AbstractContextManager

import click

from ptconform.quoting import brief, plain

_QUIET_SECONDS = 0.3
_REDRAW_SECONDS = 0.1
_LINES = 10
_MEGABYTE = 10**6


class BytesProgress(AbstractContextManager["BytesProgress"]):
    """One line that is drawn again on a terminal; elsewhere, a line for each tenth."""

    def __init__(self, label: str, total: int = 0) -> None:
        self._label, self._total = plain(brief(label, 30)), total
        self._done = self._tenths = self._width = 0
        self._is_terminal = sys.stderr.isatty()
        self._next = time.monotonic() + _QUIET_SECONDS

    def advance(self, length: int) -> None:
        self.reach(self._done + length, self._total)

    def reach(self, done: int, total: int) -> None:
        self._done = done
        if time.monotonic() < self._next or not total:
            return
        done = min(done, total)
        text = f"{self._label}: {done // _MEGABYTE:,} of {total // _MEGABYTE:,} MB"
        text += f" ({done * 100 // total}%)"
        if self._is_terminal:
            click.echo(f"\r{text}", err=True, nl=False)
            self._width, self._next = len(text), time.monotonic() + _REDRAW_SECONDS
        elif (tenths := done * _LINES // total) > self._tenths:
            click.echo(text, err=True)
            self._tenths = tenths

    def __exit__(self, *_: object) -> None:
        if self._width:
            click.echo(f"\r{' ' * self._width}\r", err=True, nl=False)
