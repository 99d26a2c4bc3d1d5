"""The adapter protocol around a loader class and a saver class."""

import numpy as np

from mutants.checkpoints.base.adapter import REFUSALS, result_of

READING_OPS = ("tensors", "read_module", "read_cpp")
SAVING_OPS = ("write_module", "write_flatbuffer", "write_cpp")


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
        return {"results": [result_of(loader, **call) for call in request["calls"]]}


def _save(saver, request):
    if request["op"] == "write_cpp":
        return {"results": [result_of(saver, **call) for call in request["calls"]]}
    getattr(saver, request["op"])(**request)
    return {"written": True}
