"""A case of write_flatbuffer: a module without methods, to save as a flatbuffer."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from ptconform.building.scripts.evaluator import evaluate
from ptconform.judging.graphs import Finding
from ptconform.ops.bases import module_saving
from ptconform.ops.bases.module_saving import ModuleSavingCase, extra_file_differences, held
from ptconform.ops.bases.save_requests import storages_of
from ptconform.ops.interface import CaseContext, Golden, Op
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.quoting import brief
from ptconform.schemas import terms, values
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.values.module_graphs import without
from ptconform.verdict import Verdict
from ptref import Module


class SaveFlatbufferCase(ModuleSavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_flatbuffer"


def _fields(case: SaveFlatbufferCase) -> dict[str, Any]:
    module, grapher = evaluate(case.value).value, Grapher(elements, flags=True)
    return {
        "value": without(grapher.node(module.root), "class"),
        "storages": storages_of(grapher),
        "extra_files": [[name, data.hex()] for name, data in module.extra_files.items()],
    }


def _findings(case: SaveFlatbufferCase, context: CaseContext, got: Module) -> Iterator[Finding]:
    expected = evaluate(case.value).value
    # Without sources, nothing says which tensors are parameters.
    unstated = () if got.sources else ("parameters", "buffers")
    # A flag can be kept only by applying it, to a copy.
    copied = ("storage",) if "flat.special" in context.needs else ()
    yield from held(expected.root, got.root, "class", *unstated, *copied)
    yield from extra_file_differences(expected, got)


def _attempt(case: SaveFlatbufferCase, context: CaseContext) -> Verdict:
    path = context.path_for("model.ptl")
    answer = context.ask_once(case.op, path, "written", _fields(case))
    return module_saving.judged(
        case, answer, path, "flatbuffer", partial(_findings, case, context), context
    )


_KEYS = values.GRAPH | {"extra_files": terms.list_of(terms.tuple_of(terms.TEXT, terms.HEX))}
OP = Op(
    case_type=SaveFlatbufferCase,
    demands=lambda case: module_saving.demands(case, "flat", ["views"]),
    attempt=_attempt,
    describe=lambda case: f"the writer, given {brief(case.value, 600)}",
    golden=lambda case: Golden(_fields(case)),
    schemas=Schemas(request=_KEYS, result=WRITTEN, has_file=False, required=_KEYS),
    writes=True,
)
