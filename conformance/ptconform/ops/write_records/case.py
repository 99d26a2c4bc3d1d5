"""A case of write_records: calls to make, after which the file is judged."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Literal

import msgspec

from ptconform.adapter.messages import Answer, Call, for_each_call
from ptconform.building import facts
from ptconform.building.archives import filler
from ptconform.building.archives.recipe import BULKY_BYTES, BULKY_RECORDS, Length
from ptconform.catalog.features import feature_of_call
from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.needs import forms, other_ops
from ptconform.ops.bases import obstacles
from ptconform.ops.bases.weighing import weigh_breaches
from ptconform.ops.exchanges import answered, written
from ptconform.ops.interface import Case, CaseContext, Demands, FileName, Golden, Op, without_some
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.write_records import calls, judge, read_back
from ptconform.ops.write_records.model import SAFE_ALIGNMENT, WriterModel
from ptconform.ops.write_records.steps import PutRepeatedStep, PutStep, Step, expand
from ptconform.quoting import brief
from ptconform.schemas import terms
from ptconform.verdict import Expect, Outcome, Verdict, worst
from ptconform.writer_rules.breach import Breach, UnparsableError


class WriteCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_records"

    calls: tuple[Step, ...]
    file_name: FileName = "model.pt"
    existing: Length | None = None  # The length of a file that is already at the path.
    obstacle: obstacles.Obstacle | None = None
    sha256: str | None = None  # Of the file that PyTorch writes for these calls.
    twice: bool = False  # Write it again elsewhere, and compare the ids.
    read_back: Literal["ptref", "itself"] | None = None

    def __post_init__(self) -> None:
        if calls.Close() not in self.calls:
            raise ValueError("calls: expected a close, without which the file is not judged")
        is_option = [isinstance(step, calls.SetAlignment | calls.SkipCrc) for step in self.calls]
        if is_option != sorted(is_option, reverse=True):
            raise ValueError("expected set_alignment and skip_crc before every other call")
        if self.obstacle and (self.expect != "either" or self.existing is not None):
            raise ValueError("obstacle: expected it beside expect: either, and no earlier file")


def _demands(case: WriteCase) -> Demands:
    steps = case.calls
    weight = sum(step.noise * step.times for step in steps if isinstance(step, PutRepeatedStep))
    zeros = sum(step.size for step in steps if isinstance(step, calls.Reserve | calls.PutZeros))
    puts = [step for step in steps if isinstance(step, PutStep)]
    lengths = [put.noise + put.prose + len(put.hex) // 2 for put in puts]
    has_many = any((put.series or 0) > BULKY_RECORDS for put in puts)
    has_much = max([weight, *lengths]) > BULKY_BYTES or sum(lengths) > 2 * BULKY_BYTES
    has_holes = any(isinstance(step, calls.Reserve) and step.size > 1 << 26 for step in steps)
    return Demands(
        frozenset(_features(case, weight + zeros)),
        weight,
        is_bulky=has_many or has_much,
        needs_holes=has_holes,
        writes_holes=has_holes,
        bulk_bytes=weight + zeros,
    )


def _features(case: WriteCase, bulk_bytes: int) -> set[str]:
    features = {feature_of_call(str(step.__struct_config__.tag)) for step in case.calls}
    adds = [step for step in case.calls if isinstance(step, PutStep | calls.Add)]
    names = {step.name + "0" * bool(getattr(step, "series", 0)) for step in adds}
    names |= {*VERSION_NAMES, "byteorder", ID_NAME}
    differ_only_in_case = len({name.encode().lower() for name in names}) < len(names)
    if differ_only_in_case or any(map(forms.is_odd_name, names)):
        features.add("write.odd-names")
    count = sum(getattr(step, "series", None) or 1 for step in adds)
    if forms.is_zip64(bulk_bytes + facts.ROOM_FOR_HEADERS, count + facts.CLOSING_RECORDS):
        features.add("write.zip64")
    if case.read_back == "itself":
        features |= other_ops.for_reading_back(features)
    return features


def _describe(case: WriteCase) -> str:
    sent = expand(case.calls)
    shown = sent if len(sent) <= 12 else [*sent[:6], f"{len(sent) - 9} more", *sent[-3:]]
    target = case.file_name + obstacles.described(case.obstacle)
    return brief(f"{target}: " + "; ".join(map(str, shown)), 600)


def _attempt(case: WriteCase, context: CaseContext) -> Verdict:
    path = obstacles.obstructed(context.path_for(case.file_name), case.obstacle)
    sent = expand(case.calls)
    model = WriterModel(case.file_name)
    verdict, closed = _write(case, path, sent, model, context)
    if not closed or verdict.outcome is not Outcome.PASS:
        return verdict
    findings = weigh_breaches(case, _comparisons(case, path, sent, context), context)
    if case.read_back == "ptref":
        findings.append(read_back.by_ptref(path, model))
    elif case.read_back == "itself":
        findings.append(read_back.by_itself(path, model, context))
    return worst([verdict, *findings])


def _smaller(case: WriteCase) -> Iterator[WriteCase]:
    for fewer in without_some(case.calls):
        if calls.Close() in fewer:
            yield msgspec.structs.replace(case, calls=fewer)


def _write(
    case: WriteCase, path: Path, sent: list[Call], model: WriterModel, context: CaseContext
) -> tuple[Verdict, bool]:
    """The verdict, and whether there is a finished file."""
    if case.existing is not None:
        path.write_bytes(filler.noise(b"existing", case.existing))
    reply = context.ask(case.op, path, sent)
    if isinstance(reply, Answer) and reply.kind == "unsupported":
        return Verdict(Outcome.UNSUPPORTED, detail=reply.content), False
    if case.obstacle and (unsaved := _unsaved(path, for_each_call(reply, sent))):
        return unsaved, False
    if not model.folder:
        return _judge_opening(case, reply, context), False
    if isinstance(reply, Answer):
        alignments = [step.alignment for step in sent if isinstance(step, calls.SetAlignment)]
        if any(not 0 < alignment <= SAFE_ALIGNMENT for alignment in alignments):
            return Verdict(Outcome.PASS, by_refusal=True), False
        return context.refusal(context.needs, "open", reply.content), False
    findings, finished = judge.judge_answers(case, model, sent, reply, context)
    if finished:
        findings += weigh_breaches(case, judge.breaches(path, model), context)
    refused = case.expect != "accept" and any(answer.kind == "rejected" for answer in reply)
    return worst([Verdict(Outcome.PASS, by_refusal=refused), *findings]), finished


def _judge_opening(case: WriteCase, reply: Answer | list[Answer], context: CaseContext) -> Verdict:
    if isinstance(reply, Answer) or reply[-1].kind == "rejected":
        return Verdict(Outcome.PASS, by_refusal=True)
    detail = f"expected a refusal of the name {case.file_name}"
    if reply[-1].kind == "unsupported":
        return Verdict(Outcome.UNSUPPORTED, "open", detail)
    return Verdict(Outcome.FALSE_ACCEPT, "open", detail).if_claimed(context.needs <= context.claims)


def _comparisons(
    case: WriteCase, path: Path, sent: list[Call], context: CaseContext
) -> Iterator[Breach]:
    if case.sha256 and (digest := judge.digest(path)) != case.sha256:
        yield Breach("WRITE-IDENTICAL", "file", f"expected SHA-256 {case.sha256}, got {digest}")
    if case.twice:
        other = context.path_for(f"again/{case.file_name}")
        verdict, closed = _write(case, other, sent, WriterModel(case.file_name), context)
        try:
            ids = [judge.stored_id(each) for each in (path, other)] if closed else []
        except (UnparsableError, OSError):
            ids = []
        if not ids or verdict.outcome is not Outcome.PASS:
            yield Breach(verdict.rule or "WRITE-CONTENT", "second time", verdict.summary)
        elif ids[0] != ids[1]:
            yield Breach("ID-STABLE", "id", f"it was {ids[0]!r}, and then {ids[1]!r}")


def _golden(case: WriteCase) -> Golden:
    model = WriterModel(case.file_name)
    listed = []
    for call in expand(case.calls):
        demand = model.demand(call) if model.folder else None
        listed.append(msgspec.to_builtins(call) | {"expect": demand.expect if demand else "reject"})
        if demand and demand.expect != "reject":
            model.apply(call)
    expectation = {"file_name": case.file_name, "calls": listed, "archive_name": model.folder}
    expectation |= {"obstacle": case.obstacle} if case.obstacle else {}
    records = {"records": [*model.records, *model.closing_names()]} if model.closed else {}
    return Golden(expectation | records | ({"written_sha256": case.sha256} if case.sha256 else {}))


def _unsaved(path: Path, answers: list[Answer]) -> Verdict | None:
    """The verdict on a path with an obstacle, unless the writer has got past it."""
    if any(answer.kind == "rejected" for answer in answers):
        return Verdict(Outcome.PASS, by_refusal=True)
    if path.is_file() or any(answer.kind == "unsupported" for answer in answers):
        return None
    detail = "no call reported an error, but there is no file at the path"
    return Verdict(Outcome.BAD_OUTPUT, "file", detail, "SAVE-NO-PLACE")


OP = Op(
    case_type=WriteCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=_golden,
    schemas=Schemas(
        calls=calls_in(calls, WriteCase.op),
        has_file=False,
        optional={
            "archive_name": terms.TEXT,
            "records": terms.TEXTS,
            "obstacle": obstacles.SCHEMA,
        },
        expected=lambda _: {"expect": terms.of_type(Expect)},
    ),
    writes=True,
    smaller=_smaller,
    # Of reading the file back. The writer chose its id.
    wrong_answers=lambda case, last, context: answered(last, without=["serialization_id"]),
    wrong_output=lambda case, path: written(path, as_records=True),
)
