"""A case of bulk_write: tensors to save that are too large for a request, and come in a file."""

import io
import math
from typing import Any, ClassVar

from ptconform.building import traits
from ptconform.building.recipe import AS_SAVED
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.dtypes import all_dtypes
from ptconform.errors import RecipeError
from ptconform.files.sparse import SparseFile
from ptconform.needs import other_ops
from ptconform.ops.bases import save_requests
from ptconform.ops.bases.checkpoint_case import made_by
from ptconform.ops.bases.saved_checkpoints import judge_save
from ptconform.ops.bases.saving_case import SavingCase, output
from ptconform.ops.interface import Bench, Golden, Prepared
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.schemas import values
from ptconform.schemas.terms import TEXT, WHOLE, closed, list_of
from ptconform.values.model import content, elements
from ptconform.verdict import Verdict
from ptref import Tensor
from ptref.values.views import contiguous_strides

_FILE_NAME = "model.pt"
_RANGE = {"start": WHOLE, "length": WHOLE}
_TENSOR = {"name": TEXT, "dtype": values.DTYPE, "shape": values.SHAPE, **_RANGE}
_VIEW = {"storage": WHOLE, "offset": WHOLE, "stride": list_of(WHOLE)}
_KEYS = {"tensors": list_of(closed(_TENSOR | _VIEW)), "storages": list_of(closed(_RANGE))}


class BulkCase(SavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "bulk_write"

    value: str
    after: tuple[str, ...] = ()  # Values that the same process first saves, with the same paths.

    def _own_features(self) -> set[str]:
        return other_ops.for_saving(traits.of(self.value).features)

    def is_bulky(self) -> bool:
        return any(map(save_requests.is_bulky, (*self.after, self.value)))

    def weight(self) -> int:
        return max(traits.of(line).weight for line in (*self.after, self.value))

    def bulk_bytes(self) -> int:
        return self.weight()

    def describe(self) -> str:
        target = repr(_FILE_NAME)
        lines = (made_by(line, AS_SAVED, target=target) for line in (*self.after, self.value))
        return f"the writer, in place of {'; then '.join(lines)}"

    def _laid_out(self, line: str) -> tuple[SparseFile, dict[str, Any]]:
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

    def _ask(self, line: str, bench: Bench) -> Verdict | None:
        """The data is let go before the output is read."""
        file, fields = self._laid_out(line)
        file.write(data := bench.path_for("input.bin"))
        del file
        path = bench.path_for(_FILE_NAME)
        answer = bench.ask_once(self.op, path, "written", {"data": str(data), **fields})
        return self._unless_done(answer, "save", bench)

    def prepare(self) -> Prepared:
        return Prepared(kept=evaluate(self.value))

    def attempt(self, bench: Bench) -> Verdict:
        for line in self.after:
            if verdict := self._ask(line, bench):
                return verdict
        data = self._ask(self.value, bench) or output(bench.path_for(_FILE_NAME))
        if isinstance(data, Verdict):
            return data
        return judge_save(io.BytesIO(data), evaluate(self.value).value, False, self, bench)

    def golden(self) -> Golden:
        file, fields = self._laid_out(self.value)
        return Golden({"made_by": self.describe(), **fields}, file)

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(request={"data": TEXT, **_KEYS}, result=WRITTEN, required=_KEYS)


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
