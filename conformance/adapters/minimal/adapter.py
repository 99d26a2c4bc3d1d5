"""The adapter of minimal_reader.py."""

import json
import sys
from collections.abc import Iterator
from typing import Any

import minimal_reader


def tensors(value: Any, path: tuple[object, ...] = ()) -> Iterator[dict[str, Any]]:
    if isinstance(value, minimal_reader.Tensor):
        name, data = ".".join(map(str, path)), value.array.tobytes()
        yield {"name": name, "dtype": value.dtype, "shape": value.array.shape, "hex": data.hex()}
    elif isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from tensors(item, (*path, key))


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["op"] != "tensors":
        return {"unsupported": f"no op {request['op']}"}
    try:
        return {"tensors": list(tensors(minimal_reader.load(request["path"])))}
    except (minimal_reader.FormatError, RecursionError, MemoryError) as error:
        return {"rejected": str(error)}


for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
