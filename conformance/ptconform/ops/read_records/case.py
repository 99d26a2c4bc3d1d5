"""A case of read_records: an archive, and the calls to make on it."""

from typing import Any, ClassVar

import msgspec

from ptconform.archives import builder, captures, needs
from ptconform.archives.contents import Specimen
from ptconform.archives.recipe import Archive
from ptconform.catalog.features import feature_of_call
from ptconform.ops.interface import Bench, Case, FileName, Golden
from ptconform.ops.read_records.calls import ReadCall, SkipDebug
from ptconform.ops.read_records.judge import Exam, Question, judge
from ptconform.ops.read_records.model import ReaderModel
from ptconform.verdict import Verdict

_BULKY_RECORDS = 1000
_BULKY_BYTES = 1 << 17


class Allowance(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A value that is permitted beside those that follow from the archive."""

    when: ReadCall
    value: Any


class ReadCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_records"

    archive: Archive | None = None
    capture: str | None = None
    imitates: str | None = None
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

    def _file_features(self) -> set[str]:
        if self.archive is None:
            return set()
        form = needs.form_features(self.archive) if self.expect == "accept" else set()
        return needs.content_features(self.archive) | form

    def _own_features(self) -> set[str]:
        filters = any(isinstance(call, SkipDebug) for call in (*(self.calls or ()), *self.also))
        return self._file_features() | set(
            map(feature_of_call, [*self.about, *["skip_debug"] * filters])
        )

    def is_bulky(self) -> bool:
        records = self.archive.records if self.archive else ()
        return any(
            (r.series or 0) > _BULKY_RECORDS or r.noise + r.prose > _BULKY_BYTES for r in records
        )

    def needs_holes(self) -> bool:
        records = self.archive.records if self.archive else ()
        return any((record.hole or record.until or 0) > _BULKY_BYTES for record in records)

    def describe(self) -> str:
        if self.capture:
            return f"PyTorch itself ({self.capture})"
        return f"a recipe that imitates {self.imitates}" if self.imitates else "a recipe"

    def specimen(self) -> Specimen:
        return builder.build(self.archive) if self.archive else captures.load(self.capture or "")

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

    def attempt(self, bench: Bench) -> Verdict:
        specimen = self.specimen()
        path = bench.folder / self.file_name
        path.parent.mkdir(parents=True, exist_ok=True)
        specimen.file.write(path)
        exam = self.exam(specimen)
        return judge(exam, bench.ask(self.op, path, [q.call for q in exam.questions]), bench)

    def golden(self) -> Golden:
        specimen = self.specimen()
        exam = self.exam(specimen)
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
