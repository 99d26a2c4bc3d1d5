"""A case of read_value: a checkpoint, whose whole graph a loader has to give."""

from typing import Any, ClassVar

from ptconform.judging.graphs import compare
from ptconform.ops.bases import checkpoint_case
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.bases.weighing import weigh
from ptconform.ops.interface import Case, CaseContext, Demands, Golden, Op
from ptconform.ops.schemas import Schemas
from ptconform.schemas import values
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.verdict import Outcome, Verdict

_RULE_OF_DETAIL = {
    "types": "VALUE-TYPES",
    "order": "VALUE-ORDER",
    "identity": "VALUE-IDENTITY",
    "views": "VIEW-KEEP",
    "traits": "VALUE-TRAITS",
}


def judge_graph(value: Any, graph: Any, case: Case, context: CaseContext) -> Verdict:
    findings = compare(Grapher(elements).node(value), graph)
    return weigh(findings, _RULE_OF_DETAIL, Outcome.WRONG_VALUE, case, context)


class ValueCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_value"


def _demands(case: ValueCase) -> Demands:
    """In a graph, a cycle is a matter of value.identity."""
    demands = checkpoint_case.demands(case)
    return checkpoint_case.with_features(demands, demands.features - {"tensors.cycles"})


def _attempt(case: ValueCase, context: CaseContext) -> Verdict:
    path = context.place(case.file_name, checkpoint_case.built(case))
    answer = context.ask_once(case.op, path, "value", {})
    return checkpoint_case.judged(
        case, answer, lambda v: judge_graph(v, answer.content, case, context), context
    )


def _golden(case: ValueCase) -> Golden:
    return checkpoint_case.golden(case, lambda value: {"value": Grapher(elements).node(value)})


OP = Op(
    case_type=ValueCase,
    demands=_demands,
    attempt=_attempt,
    describe=checkpoint_case.describe,
    golden=_golden,
    schemas=Schemas(result=("value", values.NODE), required={"value": values.NODE}),
)
