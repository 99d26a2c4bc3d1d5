"""From a reader's answers to a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ptconform.adapter.messages import HEX, HEXES, Answer, Call, Reply
from ptconform.catalog.features import feature_of_call, feature_of_rule
from ptconform.ops.interface import CaseContext
from ptconform.ops.read_records import calls, mismatch
from ptconform.ops.read_records.model import Permitted, ReaderModel
from ptconform.verdict import Outcome, Verdict, worst


@dataclass(frozen=True)
class Question:
    call: Call
    deciding: bool  # Whether the case is about this call.
    also_permitted: Sequence[Any] = ()
    tolerated: Sequence[Any] = ()  # A fair reading of an ambiguous file, but not PyTorch's.

    def permitted(self, model: ReaderModel) -> Permitted:
        permitted = model.permitted(self.call)
        values = [value for value in permitted.values if value not in self.tolerated]
        return replace(permitted, values=[*values, *self.also_permitted])


@dataclass(frozen=True)
class Exam:
    model: ReaderModel
    questions: list[Question]
    expect: str
    file_needs: frozenset[str]  # The part of the case's features that any call on this file has.


def judge(exam: Exam, reply: Reply, context: CaseContext) -> Verdict:
    if isinstance(reply, Answer):
        if reply.kind == "unsupported":
            return Verdict(Outcome.UNSUPPORTED, detail=reply.content)
        if exam.expect == "accept":
            return context.refusal(context.needs, "open", reply.content)
        return Verdict(Outcome.PASS, by_refusal=True)

    findings = []
    for question, answer in zip(exam.questions, reply, strict=True):
        if finding := _judge_answer(exam, question, answer, context):
            findings.append(finding)
        if isinstance(question.call, calls.SkipDebug):
            exam.model.filtering = True
            exam.model.filter_in_doubt = answer.kind != "value"

    deciding = [(q.call, a) for q, a in zip(exam.questions, reply, strict=True) if q.deciding]
    answered = [call for call, answer in deciding if answer.kind == "value"]
    if exam.expect == "reject" and answered:
        taken = Verdict(Outcome.FALSE_ACCEPT, str(answered[0]), "expected a refusal, got an answer")
        findings.append(taken.if_claimed(context.needs <= context.claims))
    by_refusal = exam.expect != "accept" and not answered
    return worst([Verdict(Outcome.PASS, by_refusal=by_refusal), *findings])


def judge_survival(reply: Reply) -> Verdict:
    """For a file on which any answer will do. That there is a reply shows no crash and no hang."""
    answers = [reply] if isinstance(reply, Answer) else reply
    kinds = {answer.kind for answer in answers}
    if kinds == {"unsupported"}:
        return Verdict(Outcome.UNSUPPORTED, detail=answers[0].content)
    return Verdict(Outcome.PASS, by_refusal="value" not in kinds)


def _judge_answer(
    exam: Exam, question: Question, answer: Answer, context: CaseContext
) -> Verdict | None:
    call = question.call
    essential = question.deciding or isinstance(call, calls.SkipDebug)
    if answer.kind == "unsupported":
        return Verdict(Outcome.UNSUPPORTED, str(call), answer.content) if essential else None

    permitted = question.permitted(exam.model)
    if answer.kind == "rejected":
        if exam.expect != "accept" or permitted.refusable or not permitted.values:
            return None
        needed = {*exam.file_needs, feature_of_call(call.call)}
        needed |= {feature_of_call("skip_debug")} if exam.model.filtering else set()
        verdict = context.refusal(needed, call, answer.content)
        return verdict if essential or verdict.outcome is Outcome.FALSE_REJECT else None

    got = _normalised(call, answer.content)
    if got in permitted.values:
        return None
    detail = mismatch.describe(call, permitted, got)
    if got in question.tolerated and not context.needs <= context.claims:
        return Verdict(Outcome.WRONG_VALUE, str(call), detail).unclaimed()
    validation = permitted.rule and feature_of_rule(permitted.rule)
    if validation and permitted.unchecked is not None and got == permitted.unchecked:
        taken = Verdict(Outcome.FALSE_ACCEPT, str(call), detail, permitted.rule)
        return taken.if_claimed(validation in context.claims)
    return Verdict(Outcome.WRONG_VALUE, str(call), detail, permitted.rule)


def _normalised(call: Call, value: Any) -> Any:
    if call.value_type is HEXES:
        return [chunk.lower() for chunk in value]
    return value.lower() if call.value_type is HEX else value
