"""The weights of a .pt2 file, on torch.export."""

from __future__ import annotations

import zipfile
from typing import Any, Callable

import torch
from torch_checkpoints import tensor_list


def tensors(request: dict[str, Any], otherwise: Callable[[Any], Any]) -> Any:
    """torch.load opens no export, so its users too choose the call by the file's name."""
    if not request["path"].endswith(".pt2"):
        return otherwise(request)
    models = {
        name: {**program.state_dict, **program.constants}
        for name, program in _programs(request["path"]).items()
    }
    return {"tensors": tensor_list(next(iter(models.values())) if len(models) == 1 else models)}


def _programs(path: str) -> Any:
    """Only load_pt2 gives several models, and only torch.export.load opens the flat layout."""
    from torch.export.pt2_archive._package import load_pt2

    with zipfile.ZipFile(path) as file:
        is_flat = "version" in file.namelist()
    return {"model": torch.export.load(path)} if is_flat else load_pt2(path).exported_programs
