"""A case of write_records: calls to make, after which the file is judged."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, Literal

import msgspec

from ptconform.adapter.messages import Answer, Call, for_each_call
from ptconform.building import facts
from ptconform.building.archives import filler
from ptconform.building.archives.recipe import BULKY_BYTES, BULKY_RECORDS, Length
from ptconform.catalog.features import feature_of_call
from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.needs import forms
from ptconform.ops.bases import obstacles
from ptconform.ops.bases.weighing import weigh_breaches
from ptconform.ops.exchanges import Exchange, answered, written
from ptconform.ops.interface import Bench, Case, FileName, Golden, without_some
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.write_records import calls, judge, read_back
from ptconform.ops.write_records.model import SAFE_ALIGNMENT, WriterModel
from ptconform.ops.write_records.steps import PutRepeatedStep, PutStep, Step, expand
from ptconform.quoting import brief
from ptconform.schemas import terms, values
from ptconform.verdict import Outcome, Verdict, worst
from ptconform.writer_rules.breach import Breach, UnparsableError

_TO_READ = {
    "write.deflate": "read.deflate",
    "write.no-crc": "read.no-crc",
    "write.reserve": "read.no-crc",
    "write.odd-names": "read.odd-names",
    "write.zip64": "read.zip64",
}


class WriteCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_records"
    writes: ClassVar[bool] = True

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

    def weight(self) -> int:
        return sum(s.noise * s.times for s in self.calls if isinstance(s, PutRepeatedStep))

    def bulk_bytes(self) -> int:
        return self.weight() + sum(
            step.size for step in self.calls if isinstance(step, calls.Reserve | calls.PutZeros)
        )

    def _own_features(self) -> set[str]:
        features = {feature_of_call(str(step.__struct_config__.tag)) for step in self.calls}
        adds = [step for step in self.calls if isinstance(step, PutStep | calls.Add)]
        names = {step.name + "0" * bool(getattr(step, "series", 0)) for step in adds}
        names |= {*VERSION_NAMES, "byteorder", ID_NAME}
        if any(map(forms.is_odd_name, names)) or len(
            {name.encode().lower() for name in names}
        ) < len(names):
            features.add("write.odd-names")
        count = sum(getattr(step, "series", None) or 1 for step in adds)
        if forms.is_zip64(
            self.bulk_bytes() + facts.ROOM_FOR_HEADERS, count + facts.CLOSING_RECORDS
        ):
            features.add("write.zip64")
        if self.read_back == "itself":
            features |= {"read_records", *(_TO_READ[each] for each in features & set(_TO_READ))}
        return features

    def is_bulky(self) -> bool:
        puts = [step for step in self.calls if isinstance(step, PutStep)]
        return self.weight() > BULKY_BYTES or any(
            (s.series or 0) > BULKY_RECORDS or s.noise + s.prose > BULKY_BYTES for s in puts
        )

    def needs_holes(self) -> bool:
        return any(isinstance(step, calls.Reserve) and step.size > 1 << 26 for step in self.calls)

    def writes_holes(self) -> bool:
        return self.needs_holes()

    def describe(self) -> str:
        sent = expand(self.calls)
        shown = sent if len(sent) <= 12 else [*sent[:6], f"{len(sent) - 9} more", *sent[-3:]]
        target = self.file_name + obstacles.described(self.obstacle)
        return brief(f"{target}: " + "; ".join(map(str, shown)), 600)

    def attempt(self, bench: Bench) -> Verdict:
        path = obstacles.obstructed(bench.path_for(self.file_name), self.obstacle)
        sent = expand(self.calls)
        model = WriterModel(self.file_name)
        verdict, closed = self._write(path, sent, model, bench)
        if not closed or verdict.outcome is not Outcome.PASS:
            return verdict
        findings = weigh_breaches(self, self._comparisons(path, sent, bench), bench)
        if self.read_back == "ptref":
            findings.append(read_back.by_ptref(path, model))
        elif self.read_back == "itself":
            findings.append(read_back.by_itself(path, model, self.needs(), bench))
        return worst([verdict, *findings])

    def wrong_answers(self, last: Exchange, bench: Bench) -> Any:
        """Of reading the file back. The writer chose its id."""
        return answered(last, without=["serialization_id"])

    def wrong_output(self, path: Path) -> Any:
        return written(path, as_records=True)

    def smaller(self) -> Iterator["WriteCase"]:
        for fewer in without_some(self.calls):
            if calls.Close() in fewer:
                yield msgspec.structs.replace(self, calls=fewer)

    def _write(
        self, path: Path, sent: list[Call], model: WriterModel, bench: Bench
    ) -> tuple[Verdict, bool]:
        """The verdict, and whether there is a finished file."""
        if self.existing is not None:
            path.write_bytes(filler.noise(b"existing", self.existing))
        reply = bench.ask(self.op, path, sent)
        if isinstance(reply, Answer) and reply.kind == "unsupported":
            return Verdict(Outcome.UNSUPPORTED, detail=reply.content), False
        if self.obstacle and (unsaved := _unsaved(path, for_each_call(reply, sent))):
            return unsaved, False
        if not model.folder:
            return self._judge_opening(reply, bench), False
        if isinstance(reply, Answer):
            alignments = [step.alignment for step in sent if isinstance(step, calls.SetAlignment)]
            if any(not 0 < alignment <= SAFE_ALIGNMENT for alignment in alignments):
                return Verdict(Outcome.PASS, by_refusal=True), False
            return bench.refusal(self.needs(), "open", reply.content), False
        findings, finished = judge.judge_answers(self, model, sent, reply, bench)
        if finished:
            findings += weigh_breaches(self, judge.breaches(path, model), bench)
        refused = self.expect != "accept" and any(answer.kind == "rejected" for answer in reply)
        return worst([Verdict(Outcome.PASS, by_refusal=refused), *findings]), finished

    def _judge_opening(self, reply: Answer | list[Answer], bench: Bench) -> Verdict:
        if isinstance(reply, Answer) or reply[-1].kind == "rejected":
            return Verdict(Outcome.PASS, by_refusal=True)
        detail = f"expected a refusal of the name {self.file_name}"
        if reply[-1].kind == "unsupported":
            return Verdict(Outcome.UNSUPPORTED, "open", detail)
        return Verdict(Outcome.FALSE_ACCEPT, "open", detail).if_claimed(
            self.needs() <= bench.claims
        )

    def _comparisons(self, path: Path, sent: list[Call], bench: Bench) -> list[Breach]:
        found = []
        if self.sha256:
            digest = judge.digest(path)
            if digest != self.sha256:
                found.append(
                    Breach(
                        "WRITE-IDENTICAL", "file", f"expected SHA-256 {self.sha256}, got {digest}"
                    )
                )
        if self.twice:
            other = bench.path_for(f"again/{self.file_name}")
            verdict, closed = self._write(other, sent, WriterModel(self.file_name), bench)
            try:
                ids = [judge.stored_id(each) for each in (path, other)] if closed else []
            except (UnparsableError, OSError):
                ids = []
            if not ids or verdict.outcome is not Outcome.PASS:
                found.append(
                    Breach(verdict.rule or "WRITE-CONTENT", "second time", verdict.summary)
                )
            elif ids[0] != ids[1]:
                found.append(Breach("ID-STABLE", "id", f"it was {ids[0]!r}, and then {ids[1]!r}"))
        return found

    def golden(self) -> Golden:
        model = WriterModel(self.file_name)
        listed = []
        for call in expand(self.calls):
            demand = model.demand(call) if model.folder else None
            listed.append(
                msgspec.to_builtins(call) | {"expect": demand.expect if demand else "reject"}
            )
            if demand and demand.expect != "reject":
                model.apply(call)
        expectation = {"file_name": self.file_name, "calls": listed, "archive_name": model.folder}
        expectation |= {"obstacle": self.obstacle} if self.obstacle else {}
        records = {"records": [*model.records, *model.closing_names()]} if model.closed else {}
        return Golden(
            expectation | records | ({"written_sha256": self.sha256} if self.sha256 else {})
        )

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(
            calls=calls_in(calls, cls.op),
            has_file=False,
            optional={
                "archive_name": terms.TEXT,
                "records": terms.TEXTS,
                "obstacle": obstacles.SCHEMA,
            },
            expected=lambda _: {"expect": values.EXPECT},
        )


def _unsaved(path: Path, answers: list[Answer]) -> Verdict | None:
    """The verdict on a path with an obstacle, unless the writer has got past it."""
    if any(answer.kind == "rejected" for answer in answers):
        return Verdict(Outcome.PASS, by_refusal=True)
    if path.is_file() or any(answer.kind == "unsupported" for answer in answers):
        return None
    detail = "no call reported an error, but there is no file at the path"
    return Verdict(Outcome.BAD_OUTPUT, "file", detail, "SAVE-NO-PLACE")
