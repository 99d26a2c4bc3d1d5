"""The adapter of real PyTorch. Runs on Python 3.8 and later.

With --check, it only says whether PyTorch is installed; with --since 2.16, whether it is that
release or a later one; with --check-jit, whether it can save TorchScript. With --weights-only or
--mmap, it passes that option to torch.load, and has only the ops that load a checkpoint.
"""

import importlib.util
import json
import os
import re
import runpy
import shlex
import sys
import warnings
from functools import partial

LACKING = 77  # The status by which a profile's check says no.


def numbers(version: str) -> "list[int]":
    return [int(number) for number in re.findall(r"\d+", version)[:2]]


found = importlib.util.find_spec("torch")
if found is None or found.origin is None:
    print(
        "PyTorch is not installed.\n"
        f"Run: {shlex.quote(sys.executable)} -m pip install torch==2.13.0 numpy\n"
        "or name a Python that has it with --python EXE.",
        file=sys.stderr,
    )
    sys.exit(2)
if sys.argv[1:] == ["--check"]:
    sys.exit(0)
if sys.argv[1:2] == ["--since"]:  # Importing all of torch would take seconds.
    installed = runpy.run_path(os.path.join(os.path.dirname(found.origin), "version.py"))
    sys.exit(0 if numbers(installed["__version__"]) >= numbers(sys.argv[2]) else LACKING)

warnings.simplefilter("ignore")  # Deprecations, by the hundred.
import torch_checkpoints  # noqa: E402
import torch_exports  # noqa: E402
import torch_folders  # noqa: E402
import torch_modules  # noqa: E402
import torch_records  # noqa: E402
from torch_replies import attempt  # noqa: E402


def serve() -> None:
    loader = torch_checkpoints.Loader("--weights-only" in sys.argv, "--mmap" in sys.argv)
    ops = {"tensors": loader.tensors, "read_value": loader.read_value}
    ops.update(
        {"read_lazily": loader.read_lazily} if loader.mmap else {"read_stream": loader.read_stream}
    )
    if not sys.argv[1:]:
        ops["write_value"] = torch_checkpoints.write_value
        ops["write_stream"] = torch_checkpoints.write_stream
        ops["bulk_write"] = torch_checkpoints.bulk_write
        ops["tensors"] = partial(torch_modules.tensors, otherwise=loader.tensors)
        ops["tensors"] = partial(torch_exports.tensors, otherwise=ops["tensors"])
        ops["tensors"] = partial(torch_folders.tensors, otherwise=ops["tensors"])
        ops["read_module"] = torch_modules.read_module
        ops["write_module"] = torch_modules.write_module
        ops["read_records"] = torch_records.read_records
        ops["write_records"] = torch_records.write_records
    for line in sys.stdin.buffer:
        request = json.loads(line)
        op = ops.get(request["op"], lambda request: {"unsupported": f"no op {request['op']}"})
        print(json.dumps({"id": request["id"], **attempt(op, request)}), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--check-jit"]:
        sys.exit(0 if torch_modules.HAS_TORCHSCRIPT else LACKING)
    serve()
