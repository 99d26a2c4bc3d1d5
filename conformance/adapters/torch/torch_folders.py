"""Distributed checkpoints, on PyTorch's own converter."""

from __future__ import annotations

import importlib
import io
import logging
import os
from typing import Any, Callable

import torch
from torch_checkpoints import tensor_list


def tensors(request: dict[str, Any], otherwise: Callable[[Any], Any]) -> Any:
    if not os.path.isdir(path := request["path"]):
        return otherwise(request)
    dcp = importlib.import_module("torch.distributed.checkpoint")  # It takes seconds.
    logging.disable(logging.WARNING)  # It logs a traceback for each index that it does not find.
    names = os.listdir(path)
    has_shards = ".metadata" not in names and any(name.endswith(".safetensors") for name in names)
    try:
        return {"tensors": tensor_list(_from_shards(dcp, path) if has_shards else _converted(path))}
    except dcp.CheckpointException as error:  # It is no Exception.
        raise RuntimeError(*(repr(cause) for cause, _ in error.failures.values())) from None


def _converted(path: str) -> Any:
    converter = importlib.import_module("torch.distributed.checkpoint.format_utils")
    converter.dcp_to_torch_save(path, merged := io.BytesIO())
    merged.seek(0)
    return torch.load(merged, "cpu", weights_only=False)


def _from_shards(dcp: Any, path: str) -> Any:
    reader = dcp.HuggingFaceStorageReader(path)
    listed = reader.read_metadata().state_dict_metadata
    state = {name: torch.empty(m.size, dtype=m.properties.dtype) for name, m in listed.items()}
    dcp.load(state, storage_reader=reader, no_dist=True)
    return state
