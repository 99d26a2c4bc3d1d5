"""The ops on modules, on torch.jit and the lite interpreter."""

from __future__ import annotations

import importlib
from typing import Any, Callable

import torch
from torch_checkpoints import tensor_list
from torch_graphs import Grapher
from torch_replies import UnsupportedError, answer_each
from torch_values import Valuer

HAS_TORCHSCRIPT = hasattr(getattr(torch, "jit", None), "load")


def jit() -> Any:
    if not HAS_TORCHSCRIPT:
        raise UnsupportedError(f"torch {torch.__version__} has no TorchScript")
    return torch.jit


def mobile() -> Any:
    return importlib.import_module(f"{jit().__name__}.mobile")


def tensors(request: dict[str, Any], otherwise: Callable[[Any], Any]) -> Any:
    """torch.load hands a TorchScript archive to torch.jit.load, but not a flatbuffer."""
    with open(request["path"], "rb") as file:
        if file.read(8)[4:] != b"PTMF":
            return otherwise(request)
    module = jit().load(request["path"], "cpu")  # It has to outlive its tensors.
    return {"tensors": tensor_list(module)}


def _is_opaque(module: Any) -> bool:
    return all(map(module._has_method, ("__getstate__", "__setstate__")))


class ModuleGrapher(Grapher):
    def _fields(self, value: Any) -> dict[str, Any]:
        if isinstance(value, torch._C.ScriptModule) and not _is_opaque(value):
            named = torch._C._jit_debug_module_iterators(value)["named_attributes"]
            pairs = [self._nodes(pair) for pair in named]
            return {"type": "module", "class": value.qualified_name, "pairs": pairs}
        if isinstance(value, torch._C.ScriptObject):
            raise UnsupportedError("Python cannot look into this object")
        return super()._fields(value)

    def _place(self, tensor: Any) -> dict[str, Any]:
        return {}


def load(path: str, extra_files: dict[str, Any]) -> Any:
    return jit().load(path, "cpu", extra_files)


def read_module(request: dict[str, Any]) -> dict[str, Any]:
    def make(call: dict[str, Any]) -> object:
        if call["call"] == "attributes":
            module = load(path, {})
            return ModuleGrapher().node(module._c)
        if call["call"] == "extra_file":
            files: dict[str, Any] = {call["name"]: b""}
            load(path, files)
            return bytes(files[call["name"]]).hex()
        if call["call"] not in ("bytecode_version", "operators"):
            raise UnsupportedError(f"PyTorch's Python has no {call['call']}")
        lite = mobile()._load_for_lite_interpreter(path, "cpu")
        if call["call"] == "operators":
            return list(mobile()._export_operator_list(lite))
        return mobile()._get_model_bytecode_version(path)

    path = request["path"]
    return answer_each(request, make)


def write_module(request: dict[str, Any]) -> dict[str, Any]:
    files = dict.fromkeys(request["extra_files"], b"")
    module = load(request["original"], files)
    valuer = Valuer(map(bytes.fromhex, request["storages"]))
    for change in request["changes"]:
        holder = module._c
        for name in change["name"][:-1]:
            holder = holder.getattr(name)
        holder.setattr(change["name"][-1], valuer.value(change["value"]))
    if request["format"] == "lite":
        module._save_for_lite_interpreter(request["path"], _extra_files=files)
    elif request["format"] == "flatbuffer":
        jit().save_jit_module_to_flatbuffer(module, request["path"], files)
    else:
        jit().save(module, request["path"], files)
    return {"written": True}
