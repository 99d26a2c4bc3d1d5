"""A case of read_value: a checkpoint, whose whole graph a loader has to give."""

from typing import Any, ClassVar

from ptconform.catalog.features import feature_of_rule
from ptconform.graphs.compare import Finding, compare
from ptconform.graphs.nodes import Grapher
from ptconform.ops.checkpoint_case import CheckpointCase
from ptconform.ops.interface import Bench, Case
from ptconform.scripts.evaluator import evaluate
from ptconform.scripts.model import elements
from ptconform.verdict import Outcome, Verdict, worst

_RULE_OF_DETAIL = {
    "types": "VALUE-TYPES",
    "order": "VALUE-ORDER",
    "identity": "VALUE-IDENTITY",
    "views": "VIEW-KEEP",
    "traits": "VALUE-TRAITS",
}


def weigh(
    findings: list[Finding], rules: dict[str, str], failure: Outcome, case: Case, bench: Bench
) -> Verdict:
    """An unclaimed detail that is left out shows only in a case that cites its rule."""
    verdicts = [Verdict(Outcome.PASS)]
    for finding in findings:
        rule = rules.get(finding.detail or "")
        feature = feature_of_rule(rule or "", case.op)
        if not finding.is_shortfall or feature is None or feature in bench.claims:
            verdicts.append(Verdict(failure, finding.place, finding.problem, rule))
        elif rule in case.rules:
            verdicts.append(Verdict(Outcome.UNSUPPORTED, finding.place, finding.problem, rule))
    return worst(verdicts)


def judge_graph(value: Any, graph: Any, case: Case, bench: Bench) -> Verdict:
    findings = compare(Grapher(elements).node(value), graph)
    return weigh(findings, _RULE_OF_DETAIL, Outcome.WRONG_VALUE, case, bench)


class ValueCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_value"

    def attempt(self, bench: Bench) -> Verdict:
        path = self.placed(evaluate(self.value).value, bench)
        answer = bench.ask_once(self.op, path, "value", {})
        return self.judged(answer, lambda v: judge_graph(v, answer.content, self, bench), bench)

    def expectation(self, value: Any) -> dict[str, Any]:
        return {"value": Grapher(elements).node(value)}
