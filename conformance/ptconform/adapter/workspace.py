"""A run's scratch folder and child processes, none of which outlives it."""

import contextlib
import errno
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from ptconform.adapter import reaper
from ptconform.adapter.process_groups import AWAY_FROM_CTRL_C, ProcessGroup
from ptconform.errors import SetupError
from ptconform.files.sparse import supports_holes
from ptconform.quoting import plain_lines

LACKING_STATUS = 77  # As for a skipped test in Automake.
PREPARE_SECONDS = 1800
WAKE_SECONDS = 0.1  # On Windows, Ctrl-C is noticed only once a wait has ended.
ROOM = 16 << 20  # More than an adapter has to write for any case that is not large.
_KEPT_PREPARE_BYTES = 4000


@dataclass(frozen=True)
class Launch:
    command: tuple[str, ...]
    folder: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)


class Workspace:
    def __init__(self) -> None:
        self.cancelled = threading.Event()
        try:
            self._scratch = Path(tempfile.mkdtemp(prefix="ptconform-")).resolve()
        except OSError as error:
            raise SetupError(f"cannot make a temporary folder: {error}; set TMPDIR") from None
        self._numbers = itertools.count()
        self._emptied: list[Path] = []
        self._reaper = subprocess.Popen(
            [sys.executable, "-I", "-S", reaper.__file__, str(self._scratch)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            **AWAY_FROM_CTRL_C,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.cancelled.set()
        self._reaper.communicate(b"\n")  # A fork of this process may hold the pipe open.

    @cached_property
    def has_holes(self) -> bool:
        with self._naming_errors(), self.folder() as folder:
            return supports_holes(folder)

    @cached_property
    def seeking_leaves_holes(self) -> bool:
        with self._naming_errors(), self.folder() as folder:
            return supports_holes(folder, by_seeking_alone=True)

    def require_room(self, size: int = ROOM) -> None:
        """After a failure, which is not the program's own if it had no room for its files."""
        with self._naming_errors(), self.folder() as folder:
            (folder / "room.probe").write_bytes(b"x")  # A quota or a lack of inodes shows only so.
            if shutil.disk_usage(folder).free < size:
                cause = f"{os.strerror(errno.ENOSPC)} (less than {size >> 20} MiB is free)"
                raise OSError(errno.ENOSPC, cause)
            if sys.platform != "win32":
                import resource

                if 0 <= resource.getrlimit(resource.RLIMIT_FSIZE)[0] < size:
                    raise OSError(errno.EFBIG, f"ulimit -f allows no file of {size >> 20} MiB")

    def described(self, error: OSError) -> str:
        """An error in writing names no file, and the scratch folder is gone when this is read."""
        if error.filename and not Path(error.filename).is_relative_to(self._scratch):
            return f"cannot use {error.filename}: {error.strerror}"
        problem = f"cannot use the temporary folder {self._scratch.parent}: {error.strerror}"
        return f"{problem}; TMPDIR can name another"

    @contextlib.contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SetupError(self.described(error)) from None

    @contextlib.contextmanager
    def folder(self) -> Iterator[Path]:
        """An empty folder with a path never used before, so that no cache can answer for it."""
        folder = self._scratch / str(next(self._numbers))
        try:  # On a disk, making and removing a folder costs several times more than this.
            self._emptied.pop().rename(folder)
        except (IndexError, OSError):
            folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            self._empty(folder)

    def _empty(self, folder: Path) -> None:
        if folder.is_symlink():  # What it leads to is not the run's.
            return
        try:
            for name in os.listdir(folder):
                os.unlink(os.path.join(folder, name))
            self._emptied.append(folder)
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)

    def start(self, launch: Launch, output: int = subprocess.PIPE) -> ProcessGroup:
        try:
            group = ProcessGroup(
                launch.command,
                cwd=launch.folder,
                env={**os.environ, **launch.environment},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                bufsize=0,
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            place = f" in {launch.folder}" if launch.folder else ""
            raise SetupError(f"cannot start {launch.command[0]}{place}: {cause}") from None
        self._tell_reaper(f"+{group.process.pid}\n")
        return group

    def end(self, group: ProcessGroup) -> None:
        group.end()
        self._tell_reaper(f"-{group.process.pid}\n")

    def prepare(self, launch: Launch) -> None:
        """Run a profile's set-up step, such as a compiler, to its end."""
        status, lines = self._run(launch)
        if status:
            head = f"preparing the adapter failed with status {status}:"
            raise SetupError("\n  ".join([head, *lines]))

    def succeeds(self, launch: Launch) -> bool:
        """A profile's check says no with a status that no traceback or crash has."""
        status, lines = self._run(launch)
        if status not in (0, LACKING_STATUS):
            head = f"the profile's check ended with status {status}, not 0 or {LACKING_STATUS}:"
            raise SetupError("\n  ".join([head, *lines]))
        return not status

    def _run(self, launch: Launch) -> tuple[int, list[str]]:
        with self._naming_errors(), self.folder() as folder, (folder / "log").open("w+b") as log:
            group = self.start(launch, log.fileno())
            try:
                status = _wait(group.process)
            finally:
                self.end(group)
            if status not in (0, LACKING_STATUS):
                self.require_room()
            log.seek(max(0, log.seek(0, os.SEEK_END) - _KEPT_PREPARE_BYTES))
            return status, plain_lines(log.read().decode("utf-8", "replace").strip())

    def _tell_reaper(self, line: str) -> None:
        if self._reaper.stdin:
            with contextlib.suppress(OSError, ValueError):
                self._reaper.stdin.write(line.encode())


def _wait(process: subprocess.Popen[bytes]) -> int:
    assert process.stdin
    process.stdin.close()
    deadline = time.monotonic() + PREPARE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(subprocess.TimeoutExpired):
            return process.wait(WAKE_SECONDS)
    raise SetupError(f"preparing the adapter took over {PREPARE_SECONDS} s")
