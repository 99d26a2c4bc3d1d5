"""A case of read_stream: saves and other bytes in one open file, read in turn."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.adapter.messages import Call, for_each_call
from ptconform.building import compression
from ptconform.building.archives.builder import damaged
from ptconform.building.archives.recipe import Patch
from ptconform.building.recipe import Codec
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.files.sparse import SparseFile
from ptconform.ops.bases import stream_parts
from ptconform.ops.bases.checkpoint_case import NOT_REFUSED
from ptconform.ops.bases.stream_parts import Part
from ptconform.ops.interface import Case, CaseContext, Demands, Golden, Op
from ptconform.ops.read_stream import calls
from ptconform.ops.read_value.case import judge_graph
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.tensors.case import judge_tensors, listed_tensors
from ptconform.quoting import first_difference
from ptconform.schemas import terms, values
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.verdict import Outcome, Verdict, worst


class StreamCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_stream"

    parts: Annotated[tuple[Part, ...], msgspec.Meta(min_length=1)]
    compress: Codec | None = None
    as_graph: bool = False  # Whether it asks for load_value, and not for load.
    past_end: bool = False  # Whether it loads once more at the end, which must be refused.
    imitates: str | None = None
    patches: tuple[Patch, ...] = ()
    cut: int | None = None


def _demands(case: StreamCase) -> Demands:
    found = stream_parts.features(case.parts)
    found |= {feature_of_call(call.call) for call, _ in _steps(case)} - {"stream.gzip"}
    found |= {f"stream.{case.compress}"} if case.compress else set()
    if case.past_end or any(part.is_save for part in case.parts[:-1]):
        found.add("stream.several")
    of_scripts = stream_parts.traits_of(case.parts)
    weight = sum(each.weight for each in of_scripts)
    return Demands(frozenset(found), weight, any(each.is_bulky for each in of_scripts))


def _describe(case: StreamCase) -> str:
    line = stream_parts.describe(case.parts, case.compress)
    return line + "; then damaged" * bool(case.patches or case.cut)


def _steps(case: StreamCase) -> list[tuple[Call, Part | None]]:
    load = calls.LoadValue() if case.as_graph else calls.Load()
    steps: list[tuple[Call, Part | None]] = [
        (load if part.is_save else calls.Read(len(part.data())), part) for part in case.parts
    ]
    opening = [(calls.Decompress(case.compress), None)] if case.compress else []
    return [*opening, *steps, *[(load, None)] * case.past_end]


def _built(case: StreamCase) -> SparseFile:
    file = SparseFile.joined(part.data() for part in case.parts)
    if case.compress:
        file = SparseFile.of(compression.compress(file, case.compress))
    return damaged(file, case.patches, case.cut)


def _attempt(case: StreamCase, context: CaseContext) -> Verdict:
    path = context.place("stream.bin", _built(case))
    steps = _steps(case)
    reply = context.ask(case.op, path, [call for call, _ in steps])
    answers = for_each_call(reply, steps)
    findings = [Verdict(Outcome.PASS)]
    for number, ((call, part), answer) in enumerate(zip(steps, answers, strict=True), 1):
        subject = f"call {number}, {call}"
        is_past_end = case.past_end and number == len(steps)
        may_refuse = is_past_end or (case.expect != "accept" and not case.past_end)
        # After a refusal, nobody knows where the stream stands.
        if undone := context.unless_done(answer, subject, may_refuse=may_refuse):
            return worst([undone, *findings] if undone.by_refusal else [*findings, undone])
        if is_past_end:
            findings.append(Verdict(Outcome.WRONG_VALUE, subject, "got a value past the end"))
        elif part is not None:
            found = _judge(case, part, answer.content, context)
            where = f"{subject}: {found.subject}" if found.subject else subject
            findings.append(replace(found, subject=where))
    if case.expect == "reject":
        findings.append(NOT_REFUSED.if_claimed(context.needs <= context.claims))
    return worst(findings)


def _judge(case: StreamCase, part: Part, got: Any, context: CaseContext) -> Verdict:
    if part.value is None or part.skipped:
        if bytes.fromhex(got) == part.data():
            return Verdict(Outcome.PASS)
        detail = first_difference(part.data(), bytes.fromhex(got))
        if "stream.several" in context.needs - context.claims:
            return Verdict(Outcome.WRONG_VALUE, detail=detail).unclaimed()
        return Verdict(Outcome.WRONG_VALUE, detail=f"{detail}; the stream stands elsewhere")
    value = evaluate(part.value).value
    if case.as_graph:
        return judge_graph(value, got, case, context)
    return judge_tensors(value, got, context, big_endian=part.file.big_endian)


def _golden(case: StreamCase) -> Golden:
    listed = []
    for call, part in _steps(case):
        entry = msgspec.to_builtins(call)
        if part is None:
            entry |= {} if isinstance(call, calls.Decompress) else {"must_reject": True}
        elif part.value is None or part.skipped:
            entry["hex"] = part.data().hex()
        elif case.as_graph:
            entry["value"] = Grapher(elements).node(evaluate(part.value).value)
        else:
            entry |= listed_tensors(evaluate(part.value).value)
        listed.append(entry)
    expectation = {"made_by": _describe(case), "calls": listed}
    return Golden(expectation, _built(case), "imitated" if case.imitates else "built")


_EXPECTED = values.LISTED_TENSORS | {"value": values.NODE, "hex": terms.HEX}
OP = Op(
    case_type=StreamCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=_golden,
    schemas=Schemas(
        calls=calls_in(calls, StreamCase.op),
        expected=lambda _: _EXPECTED | {"must_reject": terms.TRUE},
    ),
)
