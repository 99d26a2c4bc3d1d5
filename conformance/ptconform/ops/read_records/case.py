"""A case of read_records: an archive, and the calls to make on it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, get_args

import msgspec

from ptconform.building import facts
from ptconform.building.archives import builder, by_ptref, captures
from ptconform.building.archives.contents import Specimen
from ptconform.building.archives.recipe import BULKY_BYTES, BULKY_RECORDS, Archive
from ptconform.catalog.features import feature_of_call
from ptconform.needs import forms
from ptconform.ops.bases import earlier_files
from ptconform.ops.interface import Case, CaseContext, Demands, FileName, Golden, Op, without_some
from ptconform.ops.read_records import calls
from ptconform.ops.read_records.calls import ReadCall, SkipDebug
from ptconform.ops.read_records.judge import Exam, Question, judge, judge_survival
from ptconform.ops.read_records.model import ReaderModel
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.quoting import brief
from ptconform.schemas import terms
from ptconform.verdict import Verdict


class Allowance(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A value that is permitted beside those that follow from the archive."""

    when: ReadCall
    value: Any


class ReadCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_records"

    archive: Archive | None = None
    capture: str | None = None
    imitates: str | None = None
    written_by_ptref: bool = False
    any_answer: bool = False  # Only a crash, a hang or a broken reply fails it.
    file_name: FileName = "input.pt"  # Unlike any folder, for readers that confuse the two.
    after: Archive | None = None  # It is at the same path first. Its answers are not judged.
    calls: tuple[ReadCall, ...] | None = None  # By default, a survey of the whole archive.
    also: tuple[ReadCall, ...] = ()
    about: tuple[str, ...] = ("get",)
    about_record: str | None = None
    allow: tuple[Allowance, ...] = ()
    tolerate: tuple[Allowance, ...] = ()  # Only from a reader that does not claim the case.

    def __post_init__(self) -> None:
        if (self.archive is None) == (self.capture is None):
            raise ValueError("expected one of the keys archive and capture")
        if unknown := set(self.about) - {kind.__struct_config__.tag for kind in get_args(ReadCall)}:
            raise ValueError(f"about: expected the names of read calls, got {min(unknown)}")
        if self.any_answer and self.expect != "either":
            raise ValueError("any_answer: expected it beside expect: either")
        if self.calls == ():
            raise ValueError("calls: expected at least one")


def _file_features(case: ReadCase) -> set[str]:
    if case.archive is None:
        return set()
    return forms.to_read_records(facts.of_archive(case.archive, sound=case.expect == "accept"))


def _demands(case: ReadCase) -> Demands:
    filters = any(isinstance(call, SkipDebug) for call in (*(case.calls or ()), *case.also))
    of_calls = frozenset(map(feature_of_call, [*case.about, *["skip_debug"] * filters]))
    records = case.archive.records if case.archive else ()
    return Demands(
        of_calls | _file_features(case),
        is_bulky=any(
            (r.series or 0) > BULKY_RECORDS or r.noise + r.prose > BULKY_BYTES for r in records
        ),
        needs_holes=case.archive is not None and case.archive.has_huge_hole(),
    )


def _describe(case: ReadCase) -> str:
    if case.capture:
        return f"PyTorch itself ({case.capture})"
    if case.imitates:
        return f"a recipe that imitates {case.imitates}"
    maker = "ptref, from the recipe" if case.written_by_ptref else "the recipe"
    earlier = f"; after reading from the same path: {_shown(case.after)}" if case.after else ""
    return f"{maker} {_shown(case.archive)}{earlier}"


def _shown(archive: Archive | None) -> str:
    return brief(msgspec.json.encode(archive).decode(), 400)


def specimen_of(case: ReadCase) -> Specimen:
    if case.archive is None:
        return captures.load(case.capture or "")
    return (by_ptref.write if case.written_by_ptref else builder.build)(case.archive)


def questions_for(case: ReadCase, model: ReaderModel) -> list[Question]:
    first = model.survey(thorough=case.expect == "accept") if case.calls is None else case.calls
    return [
        Question(
            call,
            call.call in case.about and case.about_record in (None, getattr(call, "name", None)),
            [allowance.value for allowance in case.allow if allowance.when == call],
            [allowance.value for allowance in case.tolerate if allowance.when == call],
        )
        for call in (*first, *case.also)
    ]


def _placed_after_earlier(case: ReadCase, own: Specimen, context: CaseContext) -> Path:
    if case.after is None:
        return context.place(case.file_name, own.file)
    earlier, start = builder.build(case.after), earlier_files.first_moment()
    earlier_files.stamp(path := context.place(case.file_name, earlier.file), start, 0)
    context.ask(case.op, path, ReaderModel(earlier).survey(thorough=True))
    earlier_files.remove(path)
    earlier_files.stamp(context.place(case.file_name, own.file), start, 1)
    return path


def _attempt(case: ReadCase, context: CaseContext) -> Verdict:
    specimen = specimen_of(case)
    path, model = _placed_after_earlier(case, specimen, context), ReaderModel(specimen)
    file_needs = frozenset({case.op, *case.features, *_file_features(case)})
    exam = Exam(model, questions_for(case, model), case.expect, file_needs)
    reply = context.ask(case.op, path, [question.call for question in exam.questions])
    if case.any_answer:
        return judge_survival(reply)
    return judge(exam, reply, context)


def _smaller(case: ReadCase) -> Iterator[ReadCase]:
    asked: Any = tuple(each.call for each in questions_for(case, ReaderModel(specimen_of(case))))
    for fewer in without_some(asked):
        yield msgspec.structs.replace(case, calls=fewer, also=())
    named = {getattr(call, "name", None) for call in asked}
    # Without a version record, the case might come to expect something else.
    named |= {"version", ".data/version"}
    records = case.archive.records if case.archive and not case.any_answer else ()
    for index, record in enumerate(records):
        if case.archive and record.name not in named:
            archive = msgspec.structs.replace(
                case.archive, records=records[:index] + records[index + 1 :]
            )
            yield msgspec.structs.replace(case, archive=archive)


def _golden(case: ReadCase) -> Golden:
    specimen = specimen_of(case)
    model = ReaderModel(specimen)
    questions = questions_for(case, model)
    if case.any_answer:
        asked = [msgspec.to_builtins(question.call) for question in questions]
        return Golden({"any_answer": True, "calls": asked}, specimen.file)
    listed = []
    for question in questions:
        permitted = question.permitted(model)
        refusable = case.expect != "accept" or permitted.refusable or not permitted.values
        listed.append(
            msgspec.to_builtins(question.call)
            | {"values": permitted.values}
            | ({"tolerated": question.tolerated} if question.tolerated else {})
            | ({"may_reject": True} if refusable else {})
            | ({"deciding": True} if question.deciding else {})
        )
        model.filtering |= isinstance(question.call, SkipDebug)
    if case.capture:
        return Golden({"calls": listed}, specimen.file, "captured")
    return Golden({"calls": listed}, specimen.file, "imitated" if case.imitates else "built")


_BESIDE_VALUES = {"tolerated": terms.list_of({}), "may_reject": terms.TRUE, "deciding": terms.TRUE}
OP = Op(
    case_type=ReadCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=_golden,
    schemas=Schemas(
        calls=calls_in(calls, ReadCase.op),
        expected=lambda kind: {"values": terms.list_of(kind.value_type.schema)} | _BESIDE_VALUES,
    ),
    smaller=_smaller,
)
