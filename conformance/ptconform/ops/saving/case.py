"""The cases of write_value and write_stream: values to save, after which the file is judged."""

import hashlib
import io
import lzma
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, ClassVar

import msgspec

from ptconform.adapter.messages import Answer, Call
from ptconform.archives import filler
from ptconform.archives.recipe import Length
from ptconform.catalog.features import feature_of_call
from ptconform.checkpoints import builder, compression, needs
from ptconform.checkpoints.recipe import AS_SAVED, Codec
from ptconform.ops import stream_parts
from ptconform.ops.checkpoint_case import made_by
from ptconform.ops.interface import Bench, Case, FileName, Golden
from ptconform.ops.saving import requests
from ptconform.ops.saving.judge import LARGEST_OUTPUT, judge_save
from ptconform.ops.stream_parts import Part
from ptconform.quoting import first_difference
from ptconform.scripts.evaluator import evaluate
from ptconform.verdict import Outcome, Verdict, worst
from ptref.container.names import STREAM_FOLDER, folder_for

_IDENTICAL = "SAVE-IDENTICAL"


class SavingCase(Case, frozen=True, kw_only=True):
    def needs_holes(self) -> bool:
        return False

    def smaller(self) -> Iterator["SavingCase"]:
        return iter(())

    def _unless_done(self, answer: Answer, subject: object, bench: Bench) -> Verdict | None:
        if answer.kind == "unsupported":
            return Verdict(Outcome.UNSUPPORTED, str(subject), answer.content)
        if answer.kind == "rejected" and self.expect == "either":
            return Verdict(Outcome.PASS, by_refusal=True)
        if answer.kind == "rejected":
            return bench.refusal(self.needs(), subject, answer.content)
        return None


def output(path: Path, codec: Codec | None = None) -> bytes | Verdict:
    try:
        with compression.OPENERS[codec](path) if codec else path.open("rb") as file:
            data: bytes = file.read(LARGEST_OUTPUT + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        rule = "STREAM-THROUGH" if codec else None
        return Verdict(Outcome.BAD_OUTPUT, "file", f"it cannot be read: {error}", rule)
    if len(data) > LARGEST_OUTPUT:
        return Verdict(Outcome.BAD_OUTPUT, "file", f"it has more than {LARGEST_OUTPUT} bytes")
    return data


class SaveCase(SavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_value"

    value: str
    file_name: FileName = "model.pt"
    existing: Length | None = None  # The length of a file that is already at the path.

    def _own_features(self) -> set[str]:
        return requests.saving_features(needs.traits(self.value).features)

    def is_bulky(self) -> bool:
        return needs.traits(self.value).is_bulky

    def describe(self) -> str:
        return (
            f"the writer, in place of {made_by(self.value, AS_SAVED, target=repr(self.file_name))}"
        )

    def _pytorchs_bytes(self, path: str) -> bytes:
        folder = folder_for(path) if path.isascii() else STREAM_FOLDER
        return builder.build(evaluate(self.value).value, AS_SAVED, folder).to_bytes()

    def attempt(self, bench: Bench) -> Verdict:
        path, value = bench.path_for(self.file_name), evaluate(self.value).value
        if self.existing is not None:
            path.write_bytes(filler.noise(b"existing", self.existing))
        answer = bench.ask_once(self.op, path, "written", requests.fields(value))
        data = self._unless_done(answer, "save", bench) or output(path)
        if isinstance(data, Verdict):
            return data
        verdict = judge_save(io.BytesIO(data), value, False, self, bench)
        expected = self._pytorchs_bytes(str(path)) if _IDENTICAL in self.rules else data
        if verdict.outcome is not Outcome.PASS or data == expected:
            return verdict
        outcome = Outcome.BAD_OUTPUT if self.needs() <= bench.claims else Outcome.UNSUPPORTED
        return Verdict(outcome, "file", first_difference(expected, data), _IDENTICAL)

    def golden(self) -> Golden:
        listed = {"file_name": self.file_name, **requests.fields(evaluate(self.value).value)}
        if _IDENTICAL in self.rules:
            written = self._pytorchs_bytes(self.file_name)
            listed["written_sha256"] = hashlib.sha256(written).hexdigest()
        return Golden(listed)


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
        return of_calls | requests.saving_features(stream_parts.features(self.parts))

    def is_bulky(self) -> bool:
        return False

    def describe(self) -> str:
        return f"the writer, in place of {stream_parts.describe(self.parts, self.compress)}"

    def _calls(self) -> list[Call]:
        sent: list[Call] = [requests.Compress(self.compress)] if self.compress else []
        for part in self.parts:
            if part.value is None:
                sent.append(requests.Write(part.data().hex()))
            else:
                kind = requests.SaveLegacy if part.file.format == "legacy" else requests.Save
                sent.append(kind(**requests.fields(evaluate(part.value).value)))
        return sent

    def attempt(self, bench: Bench) -> Verdict:
        path, sent = bench.path_for("stream.bin"), self._calls()
        reply = bench.ask(self.op, path, sent)
        answers = [reply] * len(sent) if isinstance(reply, Answer) else reply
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


def _misplaced(detail: str) -> Verdict:
    return Verdict(Outcome.BAD_OUTPUT, "the stream", detail, "STREAM-APPEND")
