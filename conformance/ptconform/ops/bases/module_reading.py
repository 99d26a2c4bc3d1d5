"""What the ops that read a module by calls have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import msgspec

from ptconform.adapter.messages import NULL, Answer, Call, for_each_call
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.judging.graphs import Finding
from ptconform.judging.modules import compare_values
from ptconform.needs import other_ops
from ptconform.ops.bases import checkpoint_case
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.bases.weighing import weigh
from ptconform.ops.interface import CaseContext, Demands, Golden
from ptconform.quoting import brief
from ptconform.schemas.terms import TEXT, TRUE, Keys
from ptconform.values.graphs import Node
from ptconform.values.model import Written
from ptconform.verdict import Outcome, Verdict, worst

OwnCase = TypeVar("OwnCase", bound=CheckpointCase)
Check = Callable[[Any], list[Finding]]


@dataclass(frozen=True)
class Right:
    """The answer to a call."""

    value: Any = None
    check: Check | None = None  # Without one, an answer has to be equal.
    must_reject: bool = False
    may_reject: bool = False
    mention: str | None = None  # What a good refusal says.

    @classmethod
    def graph(cls, node: Node, *ignored: str) -> "Right":
        return cls(node, lambda got: compare_values(node, got, *ignored))

    def findings(self, got: Any) -> list[Finding]:
        if self.must_reject:
            return [Finding("", f"the file has no such thing, but got {brief(repr(got), 100)}")]
        if self.check:
            return self.check(got)
        shown = f"expected {brief(repr(self.value), 100)}, got {brief(repr(got), 100)}"
        return [] if got == self.value else [Finding("", shown)]


@dataclass(frozen=True)
class ModuleReading(Generic[OwnCase]):
    """The functions of such an op, given what is particular to it."""

    prefix: str  # Of its op's features.
    free: tuple[str, ...]
    rule_of_detail: dict[str, str]  # A shortfall in any other detail is not judged.
    sent: Callable[[OwnCase], Sequence[Call]]
    right: Callable[[OwnCase, Any, Any], Right]  # Given a call, and the value that the file holds.

    def demands(self, case: OwnCase, *more: str) -> Demands:
        demands = checkpoint_case.demands(case)
        of_calls = {feature_of_call(call.call) for call in self.sent(case)}
        of_file = other_ops.for_modules(demands.features, self.prefix, self.free)
        return checkpoint_case.with_features(demands, {*of_calls, *of_file, *more})

    def _right(self, case: OwnCase, call: Call, value: Any) -> Right:
        value = value.value if isinstance(value, Written) else value
        return self.right(case, call, checkpoint_case.held(case, value))

    def attempt(self, case: OwnCase, context: CaseContext) -> Verdict:
        sent = self.sent(case)
        reply = context.ask(
            case.op, context.place(case.file_name, checkpoint_case.built(case)), sent
        )
        answers = for_each_call(reply, sent)
        verdicts = [  # A call without a value only changes how the file is read.
            self._judge_answer(case, call, answer, context, alone=not isinstance(reply, Answer))
            for call, answer in zip(sent, answers, strict=True)
            if call.value_type is not NULL or answer.kind != "value"
        ]
        return worst(verdicts)

    def _judge_answer(
        self, case: OwnCase, call: Call, answer: Answer, context: CaseContext, *, alone: bool
    ) -> Verdict:
        def judge(value: Any) -> Verdict:
            found = [
                replace(f, place=f"{call.call}: {f.place}".strip(": "))
                for f in self._right(case, call, value).findings(answer.content)
                if not f.is_shortfall or f.detail in self.rule_of_detail
            ]
            return weigh(found, self.rule_of_detail, Outcome.WRONG_VALUE, case, context)

        if answer.kind == "rejected" and call.value_type is not NULL:
            right = self._right(case, call, evaluate(case.value).value)
            if right.mention and right.mention not in answer.content and "CPP-PATH" in case.rules:
                detail = f"expected the path {right.mention!r} in: {answer.content}"
                return Verdict(Outcome.WARNING, call.call, detail, "CPP-PATH", by_refusal=True)
            if right.may_reject and alone:
                return Verdict(Outcome.PASS)
        return checkpoint_case.judged(case, answer, judge, context)

    def golden(self, case: OwnCase) -> Golden:
        return checkpoint_case.golden(case, lambda value: self._expectation(case, value))

    def _expectation(self, case: OwnCase, value: Any) -> dict[str, Any]:
        listed = []
        for call in self.sent(case):
            entry = msgspec.to_builtins(call)
            if call.value_type is not NULL:
                right = self._right(case, call, value)
                entry |= {"must_reject": True} if right.must_reject else {"value": right.value}
                entry |= {"may_reject": True} if right.may_reject else {}
                entry |= {"mention": right.mention} if right.mention else {}
            listed.append(entry)
        return {"calls": listed}


def expected_keys(kind: type[Call]) -> Keys:
    """Those that an exported case adds to a call."""
    value = kind.value_type.schema
    return {"value": value, "must_reject": TRUE, "may_reject": TRUE, "mention": TEXT}
