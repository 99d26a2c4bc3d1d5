"""The adapter of torch._C.PyTorchFileReader and PyTorchFileWriter. Runs on Python 3.8 and later.

With --check, it only says whether PyTorch is installed.
"""

from __future__ import annotations

import importlib.util
import json
import shlex
import sys
import warnings
from typing import Any, Callable

if importlib.util.find_spec("torch") is None:
    print(
        "PyTorch is not installed.\n"
        f"Run: {shlex.quote(sys.executable)} -m pip install torch==2.13.0\n"
        "or name a Python that has it with --python EXE.",
        file=sys.stderr,
    )
    sys.exit(2)
if sys.argv[1:] == ["--check"]:
    sys.exit(0)

warnings.filterwarnings("ignore", "Failed to initialize NumPy")
import torch  # noqa: E402


class UnsupportedError(Exception):
    pass


def method(target: object, name: str) -> Any:
    """Older releases lack some methods."""
    if not hasattr(target, name):
        raise UnsupportedError(f"torch {torch.__version__} has no {name}")
    return getattr(target, name)


def read(reader: object, call: dict[str, Any]) -> object:
    kind = call["call"]
    named = {
        "has": "has_record",
        "size": "get_record_size",
        "offset": "get_record_offset",
        "header_offset": "get_record_header_offset",
    }
    if kind in named:
        return method(reader, named[kind])(call["name"])
    if kind == "get":
        return method(reader, "get_record")(call["name"]).hex()
    if kind == "get_range":  # PyTorch reads only whole records.
        return method(reader, "get_record")(call["name"])[call["start"] :][: call["length"]].hex()
    if kind == "list":
        return method(reader, "get_all_records")()
    if kind == "serialization_id":
        return method(reader, "serialization_id")()
    raise UnsupportedError(f"PyTorch's Python reader has no {kind}")


def write(writer: object, call: dict[str, Any]) -> None:
    kind = call["call"]
    if kind in ("put", "put_zeros"):
        data = bytes.fromhex(call["hex"]) if kind == "put" else bytes(call["size"])
        method(writer, "write_record")(call["name"], data, len(data))
    elif kind == "reserve":
        method(writer, "write_record_metadata")(call["name"], call["size"])
    elif kind == "min_version":
        method(writer, "set_min_version")(call["version"])
    elif kind == "close":
        method(writer, "write_end_of_file")()
    elif kind not in ("set_alignment", "skip_crc"):  # Those two took effect on opening.
        raise UnsupportedError(f"PyTorch's Python writer has no {kind}")


def open_writer(request: dict[str, Any]) -> object:
    options = {}
    for call in request["calls"]:
        if call["call"] == "set_alignment":
            options["storage_alignment"] = call["alignment"]
        elif call["call"] == "skip_crc":
            options["compute_crc32"] = False
    try:
        return torch._C.PyTorchFileWriter(request["path"], **options)
    except TypeError:
        raise UnsupportedError(f"torch {torch.__version__} lacks one of {list(options)}") from None


def attempt(key: str, action: Callable[..., object], *arguments: object) -> dict[str, object]:
    try:
        return {key: action(*arguments)}
    except UnsupportedError as error:
        return {"unsupported": str(error)}
    except Exception as error:
        return {"rejected": f"{type(error).__name__}: {error}"}


def results(request: dict[str, Any]) -> list[dict[str, object]]:
    if request["op"] == "read_records":
        reader = torch._C.PyTorchFileReader(request["path"])
        return [attempt("value", read, reader, call) for call in request["calls"]]
    if request["op"] == "write_records":
        writer = open_writer(request)
        return [attempt("value", write, writer, call) for call in request["calls"]]
    raise UnsupportedError(f"no op {request['op']}")


def serve() -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **attempt("results", results, request)}), flush=True)


if __name__ == "__main__":
    serve()
