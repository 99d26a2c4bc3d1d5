"""Telling an adapter that lacks an op from one that lacks only some of its calls or formats."""

from collections.abc import Callable

from ptconform.cases.loader import bundled_cases
from ptconform.ops.interface import Case
from ptconform.verdict import Outcome, Verdict

# Between them, these small cases make every call that a property uses. One request for each
# optional call, since an adapter may answer a whole request as unsupported.
_OF_CHECKPOINTS = (
    "tensor/basic/one-tensor", "value/basic/flat-dict", "stream/offset/zip-1",
    "stream/compressed/zip-gzip", "lazy/same/small-file", "save/basic/flat-dict",
    "save/stream/archive-at-an-offset", "save/legacy/flat-dict", "save/stream/zip-gzip",
    "save/bulk/one-view",
)  # fmt: skip
_OF_MODULES = (
    "module/script/parameter-buffer-child", "module/flatbuffer/plain", "resave/script/arguments",
    "flat/tensors", "cpp/module/nested", "cpp/keys/list", "cpp/keys/value-int", "cpp/optimizer/sgd",
    "save-cpp/module/nested", "save-cpp/keys/elements", "save-cpp/optimizer/sgd",
)  # fmt: skip
_OF_CONTAINERS = (
    "basic/one-record", "write/one-record", "basic/read-again", "read/range-stored", "read/into",
    "read/chunks-stored-7", "read/parallel-2", "filter/on-list", "write/deflated-100",
    "write/zeros-100", "write/reserved-100", "version/write-min-4", "padding/write-alignment-16",
    "write/no-crc",
)  # fmt: skip
OF_EACH_CALL = (*_OF_CHECKPOINTS, *_OF_MODULES, *(f"container/{name}" for name in _OF_CONTAINERS))

# An adapter may also have an op for just one of these formats.
_OF_THE_REST = (
    "tensor/legacy/no-dimensions", "tensor/cpp/tensor", "tensor/lite/empty-child",
    "tensor/flatbuffer/empty-child", "value/legacy/devices", "stream/several/first-without-tensors",
    "module/lite/holding-the-identifier", "module/captured/torch-2.3.1/operators-lite",
    "resave/lite/version-4", "resave/flatbuffer/alignment", "cpp/pickle/tensor",
    "save-cpp/pickle/gradient",
)  # fmt: skip


def verdict_on_op(first: Verdict, op: str, attempt: Callable[[Case], Verdict]) -> Verdict | None:
    """That of each case of the op, if all its samples are unsupported for the same reason."""
    subjects = {first.subject}
    for name in (*OF_EACH_CALL, *_OF_THE_REST):
        if (sample := bundled_cases()[name]).op == op:
            verdict = attempt(sample)
            if (verdict.outcome, verdict.detail) != (Outcome.UNSUPPORTED, first.detail):
                return None
            subjects.add(verdict.subject)
    return first if len(subjects) == 1 else Verdict(Outcome.UNSUPPORTED, detail=first.detail)
