"""The adapter of ptloader."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import ml_dtypes  # noqa: F401 (ptloader reads bfloat16 only if numpy has it by then)
import numpy as np
import ptloader
from ptloader.loader import _TorchScriptUnknown


def tensors(value: Any, path: tuple[object, ...] = ()) -> Iterator[dict[str, Any]]:
    if isinstance(value, np.ndarray):
        name, data = ".".join(map(str, path)), value.tobytes()
        yield {"name": name, "dtype": value.dtype.name, "shape": value.shape, "hex": data.hex()}
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from tensors(item, (*path, key))
    elif isinstance(value, _TorchScriptUnknown):
        yield from tensors(vars(value), path)


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["op"] != "tensors":
        return {"unsupported": f"no op {request['op']}"}
    try:
        return {"tensors": list(tensors(ptloader.load(request["path"])))}
    except Exception as error:
        return {"rejected": f"{type(error).__name__}: {error}"}


for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
