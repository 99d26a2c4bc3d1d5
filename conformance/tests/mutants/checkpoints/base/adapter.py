"""The adapter protocol around a loader class and a saver class."""

import lzma
import struct
import tarfile
import zlib

import numpy as np

from mutants.errors import RefusalError

READING_OPS = ("tensors", "read_value", "read_stream", "read_lazily")
SAVING_OPS = ("write_value", "write_stream", "bulk_write")

# Not every exception: a slip in a mutant must not pass for the mistake that it models.
REFUSALS = (
    *(RefusalError, OSError, EOFError, RecursionError, UnicodeError),
    *(struct.error, zlib.error, lzma.LZMAError, tarfile.TarError),
)


def answerer(loader_class, saver_class):
    def answer(request):
        try:
            with np.errstate(all="ignore"):
                if request["op"] in READING_OPS:
                    return _read(loader_class(request["path"]), request)
                if request["op"] in SAVING_OPS:
                    return _save(saver_class(request["path"]), request)
        except REFUSALS as error:
            return {"rejected": repr(error)}
        return {"unsupported": "no such op"}

    return answer


def _read(loader, request):
    with loader.file:
        if request["op"] == "tensors":
            return {"tensors": loader.tensors()}
        if request["op"] == "read_value":
            return {"value": loader.read_value()}
        if request["op"] == "read_lazily":
            loader.open_lazily()
        return {"results": [result_of(loader, **call) for call in request["calls"]]}


def _save(saver, request):
    with saver.file:
        if request["op"] == "write_value":
            saver.write_value(request["value"], request["storages"])
            return {"written": True}
        if request["op"] == "bulk_write":
            saver.write_value(*_from_file(request))
            return {"written": True}
        results = [result_of(saver, **call) for call in request["calls"]]
        saver.stream.close()
        return {"results": results}


def _from_file(request):
    def read(place):
        file.seek(place["start"])
        return file.read(place["length"])

    with open(request["data"], "rb") as file:
        pairs = [
            [{"type": "str", "value": each["name"]}, {"type": "tensor", "hex": read(each), **each}]
            for each in request["tensors"]
        ]
        return {"type": "dict", "pairs": pairs}, [*map(read, request["storages"])]


def result_of(target, call, **arguments):
    method = getattr(target, f"call_{call}", None)
    if method is None:
        return {"unsupported": "no such call"}
    try:
        return {"value": method(**arguments)}
    except REFUSALS as error:
        return {"rejected": repr(error)}
