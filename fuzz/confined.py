"""The hard inputs, for every reader within 1 GB: python fuzz/confined.py [--together] [GLOB...]

It prints the seconds of CPU that each reader took. The status is 1 if one did anything but answer
or refuse. With --together, one process takes a file through all the readers.
"""

import contextlib
import fnmatch
import gc
import json
import os
import resource
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each would reserve a good part of the address space.
sys.path.append(str(Path(__file__).resolve().parents[1] / "conformance/adapters/reference"))

from adapter import reply_to

import ptref
from folders import place
from hard_folders import HARD_FOLDERS
from hard_inputs import HARD, ONE, saved
from ptref.limits import Limits
from using import command, read

MOST_MEMORY = 1 << 30
MOST_SECONDS = 60  # Of CPU, for one process, on however slow a machine.


def _load(path: Path) -> None:
    # Each call has its limits anyway. These make them hold for all calls together.
    with contextlib.suppress(ptref.FormatError):
        read(ptref.load(path), Limits.of_file(path.stat().st_size))


def _ask(op: str, calls: list[dict[str, str]], path: Path) -> None:
    reply = reply_to(json.dumps({"id": 1, "op": op, "path": str(path), "calls": calls}).encode())
    assert not reply.startswith(b'{"id": 1, "error"'), reply[:300]
    assert b'"rejected": ""' not in reply  # That is a MemoryError.


_OF_MODULES = [{"call": call} for call in ("attributes", "constants", "functions")]
_OF_RECORDS = [{"call": "list"}, *({"call": "get", "name": n} for n in ("data.pkl", "data/0"))]

READERS: dict[str, Callable[[Path], object]] = {
    "load": _load,
    "check": partial(command, "check"),
    "inspect": partial(command, "inspect"),
    "--json": partial(command, "inspect", "--json"),
    "convert": lambda path: command("convert", "--drop", path, os.devnull),
    "tensors": partial(_ask, "tensors", []),
    "read_value": partial(_ask, "read_value", []),
    "read_module": partial(_ask, "read_module", _OF_MODULES),
    "read_records": partial(_ask, "read_records", _OF_RECORDS),
}


def problem_of(readers: list[str], path: Path) -> tuple[str, float]:
    """What went wrong in a child process, if anything did, and the seconds that it took."""
    sys.stdout.flush()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
            resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
            for reader in readers:
                READERS[reader](path)
            os._exit(0)
        except BaseException:
            traceback.print_exc(-4)
        finally:
            os._exit(1)
    _, status, used = os.wait4(child, 0)
    code = os.waitstatus_to_exitcode(status)
    problem = signal.Signals(-code).name if code < 0 else "FAILED" * bool(code)
    return problem, used.ru_utime + used.ru_stime


def main(patterns: list[str], *, together: bool) -> int:
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "in.pt")).write_bytes(saved(ONE))
        for reader in READERS.values():  # So that the children have nothing to import.
            reader(path)
        gc.set_threshold(100_000)  # As the commands have it.
        gc.freeze()
        for name, make in (HARD | HARD_FOLDERS).items():
            if any(fnmatch.fnmatch(name, pattern) for pattern in patterns):
                print(f"{name:<24}{place(make(), path):>9} bytes", end="")
                for each in ["all"] if together else READERS:
                    problem, seconds = problem_of([*READERS] if together else [each], path)
                    print(f"  {each} {problem or format(seconds, '.1f')}", end="")
                    failed |= bool(problem)
                print()
    return int(failed)


if __name__ == "__main__":
    globs = [word for word in sys.argv[1:] if word != "--together"]
    sys.exit(main(globs or ["*"], together="--together" in sys.argv))
