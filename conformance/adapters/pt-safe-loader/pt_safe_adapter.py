"""The adapter of pt-safe-loader. To mypy, a second adapter.py outside a package is a duplicate."""

import json
import sys
from typing import Any

from pt_loader import PtCheckpoint


def entry(name: str, array: Any) -> dict[str, Any]:
    # The loader widens float16 and bfloat16, and does not say what a float32 was saved as.
    key = "as" if array.dtype.name == "float32" else "dtype"
    return {"name": name, key: array.dtype.name, "shape": array.shape, "hex": array.tobytes().hex()}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["op"] != "tensors":
        return {"unsupported": f"no op {request['op']}"}
    try:
        arrays = PtCheckpoint.load(request["path"]).state_dict(backend="numpy")
    except Exception as error:  # A Rust panic is no Exception, and ends the process.
        return {"rejected": f"{type(error).__name__}: {error}"}
    return {"tensors": [entry(name, array) for name, array in arrays.items()]}


for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
