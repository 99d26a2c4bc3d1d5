"""Starting a program so that it can be ended with all that it starts.

That takes a process group, or on Windows a job object. Ctrl-C reaches neither, so the runner
alone decides what ends, and when.
"""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

if sys.platform == "win32":
    from ptconform.adapter import job_objects

    _SUSPENDED = 0x4
    # Keywords of Popen. With no console in common, Ctrl-Break does not reach the process either.
    AWAY_FROM_CTRL_C: dict[str, Any] = {
        "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    }

    class ProcessGroup:
        def __init__(
            self, command: Sequence[str], *, cwd: Path | None, env: dict[str, str], **streams: Any
        ) -> None:
            env = {name.upper(): value for name, value in env.items()}  # Windows ignores the case.
            program = windows_program(command[0], cwd or Path.cwd(), env)
            # Suspended, or it could start another process before it is in the job.
            flags = AWAY_FROM_CTRL_C["creationflags"] | _SUSPENDED
            self.process: subprocess.Popen[bytes] = subprocess.Popen(
                [program, *command[1:]], cwd=cwd, env=env, creationflags=flags, **streams
            )
            try:
                self._job = job_objects.resume_in_job(self.process.pid)
            except BaseException:
                self.process.kill()
                raise

        def end(self) -> None:
            job_objects.end(self._job)
            self.process.wait()

else:
    AWAY_FROM_CTRL_C: dict[str, Any] = {"start_new_session": True}

    class ProcessGroup:
        def __init__(
            self, command: Sequence[str], *, cwd: Path | None, env: dict[str, str], **streams: Any
        ) -> None:
            self.process: subprocess.Popen[bytes] = subprocess.Popen(
                command, cwd=cwd, env=env, **AWAY_FROM_CTRL_C, **streams
            )

        def end(self) -> None:
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


def windows_program(name: str, folder: Path, environment: Mapping[str, str]) -> str:
    """The file that cmd.exe would run in that folder and environment.

    Windows itself looks from the parent's folder, on the parent's PATH, and only for `.exe`.
    """
    suffixes = environment.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").lower().split(";")
    # The bare name is not tried otherwise: beside npm.cmd lies npm, a script for another shell.
    names = [name] * bool(Path(name).suffix) + [name + suffix for suffix in suffixes if suffix]
    on_path = [] if os.path.dirname(name) else environment.get("PATH", "").split(";")
    paths = (folder / place.strip('"') / each for place in ["", *on_path] for each in names)
    return str(next(filter(os.path.isfile, paths), folder / name))
