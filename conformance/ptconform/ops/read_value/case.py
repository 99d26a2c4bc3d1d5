"""A case of read_value: a checkpoint, whose whole graph a loader has to give."""

from typing import Any, ClassVar

from ptconform.judging.graphs import compare
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.bases.weighing import weigh
from ptconform.ops.interface import Bench, Case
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


def judge_graph(value: Any, graph: Any, case: Case, bench: Bench) -> Verdict:
    findings = compare(Grapher(elements).node(value), graph)
    return weigh(findings, _RULE_OF_DETAIL, Outcome.WRONG_VALUE, case, bench)


class ValueCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_value"

    def _own_features(self) -> set[str]:
        """In a graph, a cycle is a matter of value.identity."""
        return super()._own_features() - {"tensors.cycles"}

    def attempt(self, bench: Bench) -> Verdict:
        path = bench.place(self.file_name)
        answer = bench.ask_once(self.op, path, "value", {})
        return self.judged(answer, lambda v: judge_graph(v, answer.content, self, bench), bench)

    def expectation(self, value: Any) -> dict[str, Any]:
        return {"value": Grapher(elements).node(value)}

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(result=("value", values.NODE), required={"value": values.NODE})
