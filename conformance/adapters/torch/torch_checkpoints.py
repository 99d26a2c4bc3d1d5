"""The checkpoint ops, on torch.load and torch.save."""

from __future__ import annotations

import bz2
import gzip
import inspect
import lzma
from typing import Any, Iterator

import torch
from torch_failing import FailingStream
from torch_graphs import Grapher, entry, is_wrapper
from torch_replies import UnsupportedError, answer_each
from torch_values import Valuer

OPENERS: dict[str | None, Any] = {None: open, "gzip": gzip.open, "bz2": bz2.open, "xz": lzma.open}
UNINITIALIZED = ("UninitializedParameter", "UninitializedBuffer")  # These have no elements.


def walk(
    value: Any, path: tuple[str, ...] = (), within: tuple[int, ...] = ()
) -> Iterator[tuple[str, Any]]:
    """`within` has the ids of the containers that the path is in, and so does not enter again."""
    if id(value) in within or type(value).__name__ in UNINITIALIZED:
        return
    if isinstance(value, torch.Tensor) and getattr(value, "is_nested", False):
        yield from walk(value.unbind(), path)
    elif isinstance(value, torch.Tensor) and is_wrapper(value):
        yield from walk(vars(value), path, (*within, id(value)))
    elif isinstance(value, torch.Tensor):
        yield ".".join(path), value.dequantize() if value.is_quantized else value
    elif torch.is_storage(value):
        yield ".".join(path), torch.empty(0, dtype=getattr(value, "dtype", torch.uint8)).set_(value)
    elif type(value).__module__ == "numpy" and getattr(value, "dtype", None) is not None:
        if value.dtype.kind in "biufc":
            yield ".".join(path), torch.tensor(value.astype(value.dtype.newbyteorder("=")))
    elif isinstance(value, torch.nn.Module):
        yield from walk(value.state_dict(), path)
    elif isinstance(value, (dict, list, tuple)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(item, (*path, str(key)), (*within, id(value)))


def tensor_list(value: Any) -> list[dict[str, Any]]:
    return [{"name": name, **entry(tensor)} for name, tensor in walk(value)]


def open_stream(request: dict[str, Any], mode: str) -> Any:
    return OPENERS[request["calls"][0].get("codec")](request["path"], mode)


class Loader:
    def __init__(self, weights_only: bool, mmap: bool) -> None:
        self.mmap = mmap
        self._options = {"weights_only": weights_only, "mmap": mmap}

    def load(self, origin: Any, grapher: Grapher | None = None) -> Any:
        known = inspect.signature(torch.load).parameters
        if any(chosen and name not in known for name, chosen in self._options.items()):
            raise UnsupportedError(f"torch {torch.__version__} lacks one of {list(self._options)}")
        options = {name: chosen for name, chosen in self._options.items() if name in known}
        return torch.load(origin, grapher.keep_on_cpu if grapher else "cpu", **options)

    def graph(self, origin: Any) -> dict[str, Any]:
        grapher = Grapher()
        try:
            value = self.load(origin, grapher)
        except RuntimeError as error:
            if "Callable map_location" not in str(error):  # Wrapper subclasses take none.
                raise
            value = self.load(origin)
        return grapher.node(value)

    def tensors(self, request: dict[str, Any]) -> dict[str, Any]:
        return {"tensors": tensor_list(self.load(request["path"]))}

    def read_value(self, request: dict[str, Any]) -> dict[str, Any]:
        return {"value": self.graph(request["path"])}

    def read_stream(self, request: dict[str, Any]) -> dict[str, Any]:
        def make(call: dict[str, Any]) -> object:
            if call["call"] == "read":
                return stream.read(call["length"]).hex()
            if call["call"] == "load":
                return tensor_list(self.load(stream))
            if call["call"] == "load_value":
                return self.graph(stream)
            return _taken_on_opening(call, "decompress")

        with open_stream(request, "rb") as stream:
            return answer_each(request, make)

    def read_lazily(self, request: dict[str, Any]) -> dict[str, Any]:
        def make(call: dict[str, Any]) -> object:
            if call["call"] == "fetch":
                return entry(found[call["name"]])
            if call["call"] == "describe":
                return [{"name": n, **entry(t, with_data=False)} for n, t in found.items()]
            raise UnsupportedError(f"PyTorch has no {call['call']}")

        found = dict(walk(self.load(request["path"])))
        return answer_each(request, make)


def _taken_on_opening(call: dict[str, Any], name: str) -> Any:
    if call["call"] != name:
        raise UnsupportedError(f"no call {call['call']}")


def save(fields: dict[str, Any], target: Any, as_zip: bool = True) -> None:
    value = Valuer(map(bytes.fromhex, fields["storages"])).value(fields["value"])
    torch.save(value, target, _use_new_zipfile_serialization=as_zip)


def write_value(request: dict[str, Any]) -> dict[str, Any]:
    save(request, request["path"])
    return {"written": True}


def bulk_write(request: dict[str, Any]) -> dict[str, Any]:
    def read(place: dict[str, int]) -> bytes:
        file.seek(place["start"])
        return file.read(place["length"])

    with open(request["data"], "rb") as file:
        valuer = Valuer(map(read, request["storages"]))
    value = {each["name"]: valuer.value({"type": "tensor", **each}) for each in request["tensors"]}
    torch.save(value, request["path"])
    return {"written": True}


def write_stream(request: dict[str, Any]) -> dict[str, Any]:
    def make(call: dict[str, Any]) -> None:
        if call["call"] == "write":
            stream.write(bytes.fromhex(call["hex"]))
        elif call["call"] in ("save", "save_legacy"):
            save(call, stream, call["call"] == "save")
        elif call["call"] != "fail_after":
            _taken_on_opening(call, "compress")

    with open_stream(request, "wb") as file:
        first = request["calls"][0]
        fails = first["call"] == "fail_after"
        stream = FailingStream(file, first["length"], first["once"]) if fails else file
        return answer_each(request, make)
