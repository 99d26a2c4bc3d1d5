"""A case of write_stream: values and other bytes to write to one open file."""

import io
from pathlib import Path
from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.adapter.messages import Call, for_each_call
from ptconform.building import traits
from ptconform.building.recipe import Codec
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.judging.hashes import outputs
from ptconform.needs import other_ops
from ptconform.ops.bases import save_requests, stream_parts
from ptconform.ops.bases.saved_checkpoints import judge_save
from ptconform.ops.bases.saving_case import SavingCase, output, recovered, unreported
from ptconform.ops.bases.stream_parts import Part
from ptconform.ops.interface import Bench, Golden
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.write_stream import calls
from ptconform.quoting import first_difference
from ptconform.verdict import Outcome, Verdict, worst

_NEVER = 1 << 30


class Failure(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    after: int  # So many bytes. If it is negative, so many fewer than this writer needs.
    once: bool = False


class SaveStreamCase(SavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_stream"

    parts: Annotated[tuple[Part, ...], msgspec.Meta(min_length=1)]
    compress: Codec | None = None
    fails: Failure | None = None

    def __post_init__(self) -> None:
        if any(part.value is not None and part.file.format == "zip" for part in self.parts[:-1]):
            raise ValueError("parts: expected an archive only as the last, since it has no length")
        if self.fails and (self.compress or len(self.parts) > 1):
            raise ValueError("fails: expected it beside one part, and no compress")

    def _own_features(self) -> set[str]:
        saves = ["save_legacy" if p.file.format == "legacy" else "write" for p in self.parts]
        wrappers = ["compress"] * bool(self.compress) + ["fail_after"] * bool(self.fails)
        of_calls = set(map(feature_of_call, saves + wrappers))
        return of_calls | other_ops.for_saving(stream_parts.features(self.parts))

    def is_bulky(self) -> bool:
        return any(save_requests.is_bulky(part.value) for part in self.parts if part.value)

    def weight(self) -> int:
        return sum(traits.of(part.value).weight for part in self.parts if part.value)

    def describe(self) -> str:
        line = f"the writer, in place of {stream_parts.describe(self.parts, self.compress)}"
        if not self.fails:
            return line
        after = self.fails.after
        when = f"after {after} bytes" if after >= 0 else f"{-after} bytes before the end"
        return f"{line}; the stream fails{' once' * self.fails.once} {when}"

    def _calls(self, room: int) -> list[Call]:
        """`room` is how many bytes a stream that fails takes first."""
        sent: list[Call] = [calls.Compress(self.compress)] if self.compress else []
        sent += [calls.FailAfter(room, self.fails.once)] if self.fails else []
        for part in self.parts:
            if part.value is None:
                sent.append(calls.Write(part.data().hex()))
            else:
                kind = calls.SaveLegacy if part.file.format == "legacy" else calls.Save
                sent.append(kind(**save_requests.fields(evaluate(part.value).value)))
        return sent

    def attempt(self, bench: Bench) -> Verdict:
        path = bench.path_for("stream.bin")
        verdict = self._write(path, _NEVER, bench)
        if not self.fails or verdict.outcome is not Outcome.PASS or verdict.by_refusal:
            return verdict
        # Only now is it known that this writer can save the value, and where its output ends.
        room = self._room(path.stat().st_size)
        verdict = self._write(bench.path_for("model.bin"), room, bench)
        if verdict.by_refusal:
            path.unlink()
            following = self._write(path, _NEVER, bench)
            if following.by_refusal:
                following = bench.refusal(self.needs(), "save", "what it had saved before")
            return recovered(verdict, following)
        is_wrong = verdict.outcome is Outcome.BAD_OUTPUT
        return unreported(verdict, "STREAM-FAILURE") if is_wrong else verdict

    def _room(self, whole: int) -> int:
        after = self.fails.after if self.fails else _NEVER
        return after if after >= 0 else max(0, whole + after)

    def _write(self, path: Path, room: int, bench: Bench) -> Verdict:
        sent = self._calls(room)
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

    def wrong_output(self, path: Path) -> Any:
        data = output(path, self.compress)
        if isinstance(data, Verdict):
            return None
        stream = io.BytesIO(data)
        found: list[Any] = []
        for part in self.parts:
            held = stream.read(len(part.data())) if part.value is None else outputs.saved(stream)
            if held is None:  # Nobody knows where the next part starts.
                return [*found, outputs.records(stream)]
            found.append(held)
        return [*found, len(stream.read())]

    def golden(self) -> Golden:
        room = self._room(len(self.parts[0].data())) if self.fails else _NEVER
        return Golden({"calls": msgspec.to_builtins(self._calls(room))})

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(calls=calls_in(calls, cls.op), has_file=False)


def _misplaced(detail: str) -> Verdict:
    return Verdict(Outcome.BAD_OUTPUT, "the stream", detail, "STREAM-APPEND")
