"""The adapter protocol around a reader class and a writer class."""

import os
import struct
import zlib

from mutants.errors import RefusalError

READING_OPS = ("read_records",)
SAVING_OPS = ("write_records",)

# Not every exception: a slip in a mutant must not pass for the mistake that it models.
_REFUSALS = (RefusalError, OSError, OverflowError, ValueError, struct.error, zlib.error)


def answerer(reader_class, writer_class):
    def answer(request):
        path, calls = os.fsencode(request["path"]), request.get("calls", [])
        try:
            if request["op"] == "read_records":
                with open(path, "rb") as file:
                    return _results(reader_class(file), calls)
            if request["op"] == "write_records":
                writer = writer_class(path)
                with writer.file:
                    return _results(writer, calls)
        except _REFUSALS as error:
            return {"rejected": repr(error)}
        return {"unsupported": "no such op"}

    return answer


def _results(target, calls):
    return {"results": [_result(target, **call) for call in calls]}


def _result(target, call, **arguments):
    method = getattr(target, call, None)
    if method is None or call not in getattr(target, "only_calls", [call]):
        return {"unsupported": "no such call"}
    if "name" in arguments:
        arguments["name"] = arguments["name"].encode()
    if "hex" in arguments:
        arguments["data"] = bytes.fromhex(arguments.pop("hex"))
    try:
        return {"value": _as_json(method(**arguments))}
    except _REFUSALS as error:
        return {"rejected": repr(error)}


def _as_json(value):
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    return value.hex() if isinstance(value, bytes) else value
