"""Saves a few things with the PyTorch of this Python, in a folder named for its release.

`ptconform golden --capture --python EXE` runs it, and gives it as JSON the line that saves each
checkpoint of the cases. Runs on Python 3.8 and later.
"""

from __future__ import annotations

import argparse
import importlib.util
import io
import json
import shlex
import sys
from collections import OrderedDict
from pathlib import Path
from typing import Any

if importlib.util.find_spec("torch") is None:
    sys.exit(
        f"PyTorch is not installed. Run: {shlex.quote(sys.executable)} -m pip install torch==2.13.0"
    )

import capture_exports
import torch

# These are captured only for their layouts of an export.
ONLY_FROM_LINES = ("torch-2.5.1", "torch-2.8.0")
# Source given as text, so that the debug records hold no path of the capturing machine.
FORWARD = (
    "def forward(self, x):\n"
    + "".join(f"    x = torch.relu(x * self.scale + {n})\n" for n in range(4))
    + "    return x\n"
)


def main(folder: Path) -> None:
    folder.mkdir()
    if folder.name not in ONLY_FROM_LINES:
        save_archives(folder)
    for name, line in json.load(sys.stdin).items():
        if name.startswith(f"{folder.name}/"):
            with (folder.parent / name).open("wb") as file:
                exec(line, {"f": file, **words()})


def save_archives(folder: Path) -> None:
    # Twelve storages show whether the release orders data/10 before data/2.
    state = OrderedDict((f"layer{n}.weight", torch.arange(n * 3.0) + n) for n in range(12))
    torch.save(state, str(folder / "state-dict.pt"), _use_new_zipfile_serialization=True)

    stream = io.BytesIO()
    torch.save(torch.arange(5), stream, _use_new_zipfile_serialization=True)
    (folder / "stream.pt").write_bytes(stream.getvalue())

    if hasattr(torch.jit, "save"):
        module, files = script_module(), extra_files()
        torch.jit.save(module, str(folder / "script.pt"), _extra_files=files)
    if hasattr(torch.jit, "save") and hasattr(torch.jit, "save_jit_module_to_flatbuffer"):
        module._save_for_lite_interpreter(str(folder / "script-lite.pt"), _extra_files=files)
        torch.jit.save_jit_module_to_flatbuffer(module, str(folder / "script-flatbuffer.pt"), files)


def words() -> dict[str, object]:
    """What the lines of the cases may name."""
    plain = {"torch": torch, "nn": torch.nn, "OrderedDict": OrderedDict, "argparse": argparse}
    return {
        **plain,
        "exported": capture_exports.exported,
        "save_models": capture_exports.save_models,
    }


def script_module() -> Any:
    class Scaler(torch.jit.ScriptModule):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.scale = torch.nn.Parameter(torch.arange(1.0, 4.0))
            self.define(FORWARD)

    return Scaler()


def extra_files() -> object:
    files = torch._C.ExtraFilesMap() if hasattr(torch._C, "ExtraFilesMap") else {}
    files["notes.txt"] = "an extra file"
    return files


main(Path(sys.argv[1]) / f"torch-{torch.__version__.split('+')[0].split('.post')[0]}")
