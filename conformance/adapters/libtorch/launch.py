"""Compiles adapter.cc against this Python's torch wheel unless that is cached, and becomes it.

With --api, it is the adapter in ../libtorch-api. With --build, it stops after compiling. Any other
argument goes to the adapter. Runs on Python 3.8 and later.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve().parent
IS_API = "--api" in sys.argv
FOLDER = HERE.with_name("libtorch-api") if IS_API else HERE
SOURCES = (FOLDER / "adapter.cc", *sorted({*HERE.glob("*.h"), *FOLDER.glob("*.h")}))


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def torch_folder() -> Path:
    found = importlib.util.find_spec("torch")  # Importing it would take seconds.
    if found is None or found.origin is None:
        fail(
            "PyTorch is not installed.\n"
            f"Run: {shlex.quote(sys.executable)} -m pip install torch==2.13.0\n"
            "or name a Python that has it with --python EXE."
        )
    return Path(found.origin).parent


def compiler() -> list[str]:
    named = shlex.split(os.environ.get("CXX", ""))
    for candidate in [named] if named else [["c++"], ["g++"], ["clang++"]]:
        if shutil.which(candidate[0]):
            return candidate
    fail(
        (
            f"The C++ compiler that CXX names, {named[0]}, was not found."
            if named
            else "No C++ compiler was found."
        )
        + " Run: apt-get install g++ (on macOS: xcode-select --install), or set CXX to one."
    )


def build() -> Path:
    torch = torch_folder()
    libraries = torch / "lib"
    flags = ["-std=c++20", "-fno-access-control", f"-I{torch / 'include'}", f"-L{libraries}"]
    flags += ["-O0", f"-I{torch / 'include/torch/csrc/api/include'}"] if IS_API else ["-O1"]
    flags += ["-Xlinker", "-rpath", "-Xlinker", str(libraries), "-ltorch_cpu", "-lc10", "-pthread"]
    inputs = [
        repr(flags).encode(),
        *(path.read_bytes() for path in (*SOURCES, torch / "version.py")),
    ]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ptconform"
    program = cache / f"{FOLDER.name}-{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}"
    if program.exists():
        return program
    command = [*compiler(), str(SOURCES[0]), *flags]
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:  # Another run may be compiling too.
        draft = Path(scratch) / "adapter"
        if subprocess.run([*command, "-o", str(draft)], stdout=sys.stderr, check=False).returncode:
            fail(
                f"Compiling failed. It needs C++20 and torch 2.13.0 or later: {shlex.join(command)}"
            )
        draft.replace(program)
    return program


if __name__ == "__main__":
    try:
        built = build()
    except OSError as error:
        fail(f"Cannot build the adapter: {error}. XDG_CACHE_HOME says where it is kept.")
    if "--build" not in sys.argv:
        os.execv(built, [str(built), *sys.argv[1:]])
