"""The adapter of tinygrad's torch_load."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from tinygrad import Tensor, dtypes
from tinygrad.nn.state import torch_load


def entry(name: str, tensor: Any) -> dict[str, Any]:
    is_bfloat16 = tensor.dtype == dtypes.bfloat16  # numpy lacks it, so take its bits.
    array = (tensor.bitcast(dtypes.uint16) if is_bfloat16 else tensor).numpy()
    dtype = "bfloat16" if is_bfloat16 else array.dtype.name
    return {"name": name, "dtype": dtype, "shape": array.shape, "hex": array.tobytes().hex()}


def tensors(
    value: Any, path: tuple[object, ...] = (), holders: tuple[int, ...] = ()
) -> Iterator[dict[str, Any]]:
    if id(value) in holders:
        return
    holders += (id(value),)
    if isinstance(value, Tensor):
        yield entry(".".join(map(str, path)), value)
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from tensors(item, (*path, key), holders)
    elif type(value).__name__ == "Dummy":  # It stands for each class outside torch.
        yield from tensors(vars(value), path, holders)


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["op"] != "tensors":
        return {"unsupported": f"no op {request['op']}"}
    try:
        return {"tensors": list(tensors(torch_load(request["path"])))}
    except Exception as error:
        return {"rejected": f"{type(error).__name__}: {error}"}


for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
