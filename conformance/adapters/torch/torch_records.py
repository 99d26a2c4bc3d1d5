"""The container ops, on torch._C.PyTorchFileReader and PyTorchFileWriter."""

from __future__ import annotations

from typing import Any

import torch
from torch_replies import UnsupportedError, answer_each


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
    if kind in ("put", "put_repeated", "put_zeros"):
        data = bytes(call["size"]) if kind == "put_zeros" else bytes.fromhex(call["hex"])
        data *= call.get("times", 1)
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


def read_records(request: dict[str, Any]) -> dict[str, Any]:
    reader = torch._C.PyTorchFileReader(request["path"])
    return answer_each(request, lambda call: read(reader, call))


def write_records(request: dict[str, Any]) -> dict[str, Any]:
    writer = open_writer(request)
    return answer_each(request, lambda call: write(writer, call))
