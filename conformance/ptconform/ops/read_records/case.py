"""A case of read_records: an archive, and the calls to make on it."""

from collections.abc import Iterator
from typing import Any, ClassVar, get_args

import msgspec

from ptconform.building import facts
from ptconform.building.archives import builder, by_ptref, captures
from ptconform.building.archives.contents import Specimen
from ptconform.building.archives.recipe import BULKY_BYTES, BULKY_RECORDS, Archive
from ptconform.catalog.features import feature_of_call
from ptconform.needs import forms
from ptconform.ops.interface import Bench, Case, FileName, Golden, Prepared, without_some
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

    def _file_features(self) -> set[str]:
        if self.archive is None:
            return set()
        return forms.to_read_records(facts.of_archive(self.archive, sound=self.expect == "accept"))

    def _own_features(self) -> set[str]:
        filters = any(isinstance(call, SkipDebug) for call in (*(self.calls or ()), *self.also))
        return self._file_features() | set(
            map(feature_of_call, [*self.about, *["skip_debug"] * filters])
        )

    def is_bulky(self) -> bool:
        records = self.archive.records if self.archive else ()
        return any(
            (r.series or 0) > BULKY_RECORDS or r.noise + r.prose > BULKY_BYTES for r in records
        )

    def needs_holes(self) -> bool:
        return self.archive is not None and self.archive.has_huge_hole()

    def describe(self) -> str:
        if self.capture:
            return f"PyTorch itself ({self.capture})"
        if self.imitates:
            return f"a recipe that imitates {self.imitates}"
        maker = "ptref, from the recipe" if self.written_by_ptref else "the recipe"
        return f"{maker} {brief(msgspec.json.encode(self.archive).decode(), 400)}"

    def specimen(self) -> Specimen:
        if self.archive is None:
            return captures.load(self.capture or "")
        return (by_ptref.write if self.written_by_ptref else builder.build)(self.archive)

    def exam(self, specimen: Specimen) -> Exam:
        model = ReaderModel(specimen)
        first = model.survey(thorough=self.expect == "accept") if self.calls is None else self.calls
        questions = [
            Question(
                call,
                call.call in self.about
                and self.about_record in (None, getattr(call, "name", None)),
                [allowance.value for allowance in self.allow if allowance.when == call],
                [allowance.value for allowance in self.tolerate if allowance.when == call],
            )
            for call in (*first, *self.also)
        ]
        file_needs = frozenset({self.op, *self.features, *self._file_features()})
        return Exam(model, questions, self.expect, self.needs(), file_needs)

    def prepare(self) -> Prepared:
        specimen = self.specimen()
        return Prepared(specimen.file, specimen)

    def attempt(self, bench: Bench) -> Verdict:
        path, exam = bench.place(self.file_name), self.exam(bench.prepared.kept)
        reply = bench.ask(self.op, path, [question.call for question in exam.questions])
        if self.any_answer:
            return judge_survival(reply)
        return judge(exam, reply, bench)

    def smaller(self) -> Iterator["ReadCase"]:
        asked: Any = tuple(question.call for question in self.exam(self.specimen()).questions)
        for fewer in without_some(asked):
            yield msgspec.structs.replace(self, calls=fewer, also=())
        named = {getattr(call, "name", None) for call in asked}
        # Without a version record, the case might come to expect something else.
        named |= {"version", ".data/version"}
        records = self.archive.records if self.archive and not self.any_answer else ()
        for index, record in enumerate(records):
            if self.archive and record.name not in named:
                archive = msgspec.structs.replace(
                    self.archive, records=records[:index] + records[index + 1 :]
                )
                yield msgspec.structs.replace(self, archive=archive)

    def golden(self) -> Golden:
        specimen = self.prepared().kept
        exam = self.exam(specimen)
        if self.any_answer:
            asked = [msgspec.to_builtins(question.call) for question in exam.questions]
            return Golden({"any_answer": True, "calls": asked}, specimen.file)
        listed = []
        for question in exam.questions:
            permitted = question.permitted(exam.model)
            refusable = self.expect != "accept" or permitted.refusable or not permitted.values
            listed.append(
                msgspec.to_builtins(question.call)
                | {"values": permitted.values}
                | ({"tolerated": question.tolerated} if question.tolerated else {})
                | ({"may_reject": True} if refusable else {})
                | ({"deciding": True} if question.deciding else {})
            )
            exam.model.filtering |= isinstance(question.call, SkipDebug)
        if self.capture:
            return Golden({"calls": listed}, specimen.file, "captured")
        return Golden({"calls": listed}, specimen.file, "imitated" if self.imitates else "built")

    @classmethod
    def schemas(cls) -> Schemas:
        others = {"tolerated": terms.list_of({}), "may_reject": terms.TRUE, "deciding": terms.TRUE}
        return Schemas(
            calls=calls_in(calls, cls.op),
            expected=lambda kind: {"values": terms.list_of(kind.value_type.schema)} | others,
        )
