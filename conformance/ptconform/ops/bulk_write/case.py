"""A case of bulk_write: tensors to save that are too large for a request, and come in a file."""

import math
from typing import Any, ClassVar

from ptconform.building import traits
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.dtypes import all_dtypes
from ptconform.errors import RecipeError
from ptconform.files.sparse import SparseFile
from ptconform.needs import other_ops
from ptconform.ops.bases import save_requests, saving
from ptconform.ops.interface import Case, CaseContext, Demands, Golden, Op
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.schemas import values
from ptconform.schemas.terms import TEXT, WHOLE, closed_object, list_of
from ptconform.values.model import content, elements
from ptconform.verdict import Verdict
from ptref import Tensor
from ptref.values.views import contiguous_strides

_FILE_NAME = "model.pt"
_RANGE = {"start": WHOLE, "length": WHOLE}
_TENSOR = {"name": TEXT, "dtype": values.DTYPE, "shape": values.SHAPE, **_RANGE}
_VIEW = {"storage": WHOLE, "offset": WHOLE, "stride": list_of(WHOLE)}
_KEYS = {
    "tensors": list_of(closed_object(_TENSOR | _VIEW)),
    "storages": list_of(closed_object(_RANGE)),
}


class BulkCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "bulk_write"

    value: str
    after: tuple[str, ...] = ()  # Values that the same process first saves, with the same paths.


def _demands(case: BulkCase) -> Demands:
    of_scripts = [traits.of(line) for line in (*case.after, case.value)]
    weight = max(each.weight for each in of_scripts)
    features = frozenset(other_ops.for_saving(f for each in of_scripts for f in each.features))
    return Demands(
        features, weight, any(map(save_requests.is_bulky, of_scripts)), bulk_bytes=weight
    )


def _describe(case: BulkCase) -> str:
    return saving.describe((*case.after, case.value), _FILE_NAME)


def _laid_out(line: str) -> tuple[SparseFile, dict[str, Any]]:
    """The file of data, and the keys of the request that point into it."""
    value = _checked(evaluate(line).value)
    pieces: list[bytes] = []
    ends = [0]

    def added(data: bytes) -> dict[str, int]:
        pieces.append(data)
        ends.append(ends[-1] + len(data))
        return {"start": ends[-2], "length": len(data)}

    distinct = dict.fromkeys(tensor.storage.memory for tensor in value.values())
    memories = {memory: number for number, memory in enumerate(distinct)}
    storages = [added(content(memory).to_bytes()) for memory in memories]
    tensors = []
    for name, tensor in value.items():
        number = memories[tensor.storage.memory]
        entry = {"name": name, "dtype": tensor.dtype, "shape": list(tensor.shape)}
        place = _run_within(storages[number], tensor) or added(elements(tensor))
        view = {"storage": number, "offset": tensor.offset, "stride": list(tensor.stride)}
        tensors.append({**entry, **place, **view})
    return SparseFile.joined(pieces), {"tensors": tensors, "storages": storages}


def _attempt(case: BulkCase, context: CaseContext) -> Verdict:
    path = context.path_for(_FILE_NAME)
    for line in (*case.after, case.value):
        file, fields = _laid_out(line)
        data = context.place("input.bin", file)
        del file  # The data is let go before the output is read.
        answer = context.ask_once(case.op, path, "written", {"data": str(data), **fields})
        if verdict := context.unless_done(answer, "save", may_refuse=case.expect == "either"):
            return verdict
    return saving.judge_file(path, evaluate(case.value).value, case, context)


def _golden(case: BulkCase) -> Golden:
    file, fields = _laid_out(case.value)
    return Golden({"made_by": _describe(case), **fields}, file)


def _checked(value: Any) -> dict[str, Tensor]:
    """A request can say no more than this."""
    is_flat = type(value) is dict and all(
        type(name) is str and type(each) is Tensor and not each.has_attributes
        for name, each in value.items()
    )
    if not is_flat or any(each.requires_grad or each.is_parameter for each in value.values()):
        raise RecipeError("expected a dict of plain dense tensors, with texts for keys")
    if len(set(map(id, value.values()))) < len(value):
        raise RecipeError("expected each tensor only once; detach() gives another view of it")
    return dict(value)


def _run_within(storage: dict[str, int], tensor: Tensor) -> dict[str, int] | None:
    """The elements of a contiguous tensor are in the file already."""
    if 0 in tensor.shape or tensor.stride != contiguous_strides(tensor.shape):
        return None
    size = all_dtypes()[tensor.dtype].size
    length = size * math.prod(tensor.shape)
    return {"start": storage["start"] + tensor.offset * size, "length": length}


OP = Op(
    case_type=BulkCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=_golden,
    schemas=Schemas(request={"data": TEXT, **_KEYS}, result=WRITTEN, required=_KEYS),
    writes=True,
)
