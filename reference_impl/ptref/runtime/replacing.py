"""Replacing a file: a draft is written beside it, and is renamed over it once it is finished."""

import contextlib
import errno
import os
import shutil
import sys
import weakref
from functools import partial
from pathlib import Path
from typing import IO

from ptref.runtime import sources

_BUFFER = 1 << 18


class Draft:
    """Until `commit`, the file at the path is untouched. A draft that is dropped is removed."""

    def __init__(self, path: Path) -> None:
        self._target = Path(os.path.realpath(path))  # A symbolic link stays one.
        is_replacing = self._target.exists()
        # A rename needs only the folder's permission, and would replace a read-only file.
        if is_replacing and not os.access(self._target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        self._path = self._target.with_name(f".{os.urandom(8).hex()}.partial")
        # Before the draft exists, since an interrupt can come at any moment.
        opened: list[IO[bytes]] = []
        self.discard = weakref.finalize(self, _remove, opened, self._path, os.getpid())
        # The old file may be private, so nobody else can open the draft until it has that mode.
        opener = partial(os.open, mode=0o600 if is_replacing else 0o666)
        try:
            opened.append(open(self._path, "xb", _BUFFER, opener=opener))  # noqa: SIM115
        except OSError as error:
            self.discard.detach()
            if is_replacing:
                error.strerror = f"{error.strerror}, for a new file beside the old one"
            raise
        self.stream = opened[0]

    def commit(self) -> None:
        self.stream.flush()
        if self._target.exists():
            self._copy_owner_and_mode()
            # Or a power cut just after the rename could leave neither the old data nor the new.
            os.fsync(self.stream.fileno())
            if sys.platform == "win32":  # It cannot rename over a file that is open.
                sources.let_go_of(self._target)
        self.stream.close()
        try:
            os.replace(self._path, self._target)
        except OSError as error:
            problem = (
                f"a new file cannot be renamed over it ({error.strerror}), so it is unchanged; "
                "it may be mounted by itself, or open in another program"
            )
            raise OSError(error.errno, problem) from None
        self.discard.detach()

    def _copy_owner_and_mode(self) -> None:
        """Each as far as the process may set it, and the file system has it."""
        old = self._target.stat()
        if sys.platform != "win32":
            for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
                with contextlib.suppress(OSError):
                    os.fchown(self.stream.fileno(), owner, group)
        with contextlib.suppress(OSError):
            shutil.copystat(self._target, self._path)  # With the mode goes any access control list.
            os.utime(self._path)


def _remove(opened: list[IO[bytes]], draft: Path, owner: int) -> None:
    if os.getpid() != owner:  # A forked child is exiting; its parent still writes.
        return
    for stream in opened:
        with contextlib.suppress(OSError):  # Closing flushes, which fails again on a full disk.
            stream.close()
    draft.unlink(missing_ok=True)
