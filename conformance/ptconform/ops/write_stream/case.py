"""A case of write_stream: values and other bytes to write to one open file."""

import io
from typing import Annotated, ClassVar

import msgspec

from ptconform.adapter.messages import Call, for_each_call
from ptconform.building.recipe import Codec
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.ops.bases import save_requests, stream_parts
from ptconform.ops.bases.saved_checkpoints import judge_save
from ptconform.ops.bases.saving_case import SavingCase, output
from ptconform.ops.bases.stream_parts import Part
from ptconform.ops.interface import Bench, Golden
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.write_stream import calls
from ptconform.quoting import first_difference
from ptconform.verdict import Outcome, Verdict, worst


class SaveStreamCase(SavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_stream"

    parts: Annotated[tuple[Part, ...], msgspec.Meta(min_length=1)]
    compress: Codec | None = None

    def __post_init__(self) -> None:
        if any(part.value is not None and part.file.format == "zip" for part in self.parts[:-1]):
            raise ValueError("parts: expected an archive only as the last, since it has no length")

    def _own_features(self) -> set[str]:
        saves = ["save_legacy" if p.file.format == "legacy" else "write" for p in self.parts]
        of_calls = set(map(feature_of_call, saves + ["compress"] * bool(self.compress)))
        return of_calls | save_requests.saving_features(stream_parts.features(self.parts))

    def is_bulky(self) -> bool:
        return False

    def describe(self) -> str:
        return f"the writer, in place of {stream_parts.describe(self.parts, self.compress)}"

    def _calls(self) -> list[Call]:
        sent: list[Call] = [calls.Compress(self.compress)] if self.compress else []
        for part in self.parts:
            if part.value is None:
                sent.append(calls.Write(part.data().hex()))
            else:
                kind = calls.SaveLegacy if part.file.format == "legacy" else calls.Save
                sent.append(kind(**save_requests.fields(evaluate(part.value).value)))
        return sent

    def attempt(self, bench: Bench) -> Verdict:
        path, sent = bench.path_for("stream.bin"), self._calls()
        reply = bench.ask(self.op, path, sent)
        answers = for_each_call(reply, sent)
        undone = (self._unless_done(a, c, bench) for c, a in zip(sent, answers, strict=True))
        data = next(filter(None, undone), None) or output(path, self.compress)
        if isinstance(data, Verdict):
            return data
        stream, findings = io.BytesIO(data), []
        for part in self.parts:
            if part.value is not None:
                legacy = part.file.format == "legacy"
                findings.append(judge_save(stream, evaluate(part.value).value, legacy, self, bench))
            elif (got := stream.read(len(part.data()))) != part.data():
                findings.append(_misplaced(first_difference(part.data(), got)))
        if rest := stream.read():
            findings.append(_misplaced(f"{len(rest)} more bytes follow the last part"))
        return worst([Verdict(Outcome.PASS), *findings])

    def golden(self) -> Golden:
        return Golden({"calls": msgspec.to_builtins(self._calls())})

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(calls=calls_in(calls, cls.op), has_file=False)


def _misplaced(detail: str) -> Verdict:
    return Verdict(Outcome.BAD_OUTPUT, "the stream", detail, "STREAM-APPEND")
