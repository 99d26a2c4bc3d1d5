"""End each writer at random moments, or fill its disk: python fuzz/interrupting.py [TRIALS [DISK]]

Every file has to be the old one or the new one, whole. A moment is a count of Python's calls since
the writing began, so a trial repeats exactly. DISK is a folder on a small file system to fill up;
without it, the limit on a file's size stands in for a full disk.
"""

import contextlib
import gc
import io
import os
import resource
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import FrameType
from typing import NamedTuple
from unittest import mock

import numpy as np

import ptref
from ptconform.cases.loader import bundled_cases
from ptconform.cli import golden, main
from ptconform.locations import GOLDEN_INDEX
from ptref.runtime import replacing
from ptref.runtime.sinks import open_sink

Files = dict[str, bytes]

_VALUE = [np.arange(count) for count in (100_000, 3, 50_000)]
_SIGNALS = (signal.SIGKILL, signal.SIGTERM, signal.SIGINT)
_CASE = "tensor/basic/ones-in-shape-leading"
_KNOWN = b"format: 1\nfailures: []\n"
_REFUSING = ("sed", "-u", 's/,.*/, "rejected": "no"}/')  # An adapter that starts at once.


class Job(NamedTuple):
    old: Files
    write: Callable[[], object]  # Into the current folder.


def _command(*arguments: str) -> None:
    sys.argv = ["ptconform", *arguments]
    main()


def _golden() -> None:
    """With one case, since thousands would make every trial take seconds."""
    with mock.patch.object(golden, "bundled_cases", return_value={_CASE: bundled_cases()[_CASE]}):
        _command("golden", "--out", ".")


def _jobs(source: Path) -> dict[str, Job]:
    old = {"out.pt": b"old"}
    run = ["run", "--only", _CASE, "--known-failures", "known.yaml"]
    return {
        "save": Job(old, lambda: ptref.save(_VALUE, "out.pt")),
        "save legacy": Job(old, lambda: ptref.save(_VALUE, "out.pt", legacy=True)),
        "convert": Job(old, lambda: _command("convert", str(source), "out.pt")),
        "golden": Job(dict.fromkeys([f"{_CASE}.pt", GOLDEN_INDEX], b""), _golden),
        "schemas": Job(
            {"reply.schema.json": b"", "profile.schema.json": b""},
            lambda: _command("golden", "--schemas", "--out", "."),
        ),
        "known failures": Job(
            {"known.yaml": _KNOWN},
            lambda: _command(
                *run, "--claim", "tensors", "--update-known-failures", "--", *_REFUSING
            ),
        ),
    }


def _run(job: Job, folder: Path, at_moment: Callable[[int], object]) -> Files:
    """What is in the folder after a child process has done the job there."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, content in job.old.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    moment = 0

    def on_call(frame: FrameType, *_: object) -> None:
        nonlocal moment
        # Calls of other packages would be most of the moments, and no file changes during them.
        is_own = frame.f_code.co_filename in (open_sink.__code__.co_filename, replacing.__file__)
        if is_own and (moment or frame.f_code is open_sink.__code__):
            at_moment(moment := moment + 1)

    sys.stdout.flush()
    if not (child := os.fork()):
        try:
            os.chdir(folder)
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            signal.signal(signal.SIGINT, signal.default_int_handler)
            sys.setprofile(on_call)
            with contextlib.suppress(BaseException):
                job.write()
            gc.collect()  # As a real exit does, which removes a draft that nothing holds.
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _signal_at(chosen: int, number: int) -> Callable[[int], object]:
    return lambda moment: os.kill(os.getpid(), number) if moment == chosen else None


def _leave_room(room: int, disk: Path | None) -> Callable[[int], object]:
    def fill(moment: int) -> None:
        if moment == 1 and disk:
            (disk / "ballast").write_bytes(bytes(max(0, shutil.disk_usage(disk).free - room)))
        elif moment == 1:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    return fill


def try_job(name: str, job: Job, trials: int, scratch: Path, disk: Path | None) -> None:
    folder, count = (disk or scratch) / "out", scratch / "count"
    new = _run(job, folder, lambda moment: count.write_text(str(moment)))
    assert all(new[each] != job.old[each] for each in job.old), f"{name} changes nothing"
    random, kept, drafts = Random(name), 0, 0
    for trial in range(trials):
        if trial % 4 < len(_SIGNALS):
            trouble = _signal_at(random.randint(1, int(count.read_text())), _SIGNALS[trial % 4])
        else:
            trouble = _leave_room(random.randrange(max(map(len, new.values()))), disk)
        left = _run(job, folder, trouble)
        (folder.parent / "ballast").unlink(missing_ok=True)
        for each in {*job.old, *left}:
            if each.endswith(".partial") and trial % 4 < 2:  # These signals let nothing clean up.
                drafts += 1
            else:
                whole = [job.old.get(each), new.get(each)]
                assert left[each] in whole, f"{name}, trial {trial}: {each} is not whole"
        kept += any(left[each] == job.old[each] for each in job.old)
    print(f"{name}: {trials} trials, {kept} left an old file, {drafts} a hidden draft")
    assert kept


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        ptref.save(_VALUE, source := Path(temporary, "in.pt"), legacy=True)
        for name, job in _jobs(source).items():
            # Once in this process, so that the children find all imported and parsed.
            with (
                contextlib.chdir(tempfile.mkdtemp(dir=temporary)),
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.redirect_stderr(io.StringIO()),
                contextlib.suppress(SystemExit),
            ):
                arguments = sys.argv
                job.write()
            sys.argv = arguments
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            trials, *disk = sys.argv[1:] or ["100"]
            try_job(name, job, int(trials), Path(temporary), Path(*disk) if disk else None)
