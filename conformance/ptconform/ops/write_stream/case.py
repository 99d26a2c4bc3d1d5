"""A case of write_stream: values and other bytes to write to one open file."""

import io
from pathlib import Path
from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.adapter.messages import Call, for_each_call
from ptconform.building.recipe import Codec
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.judging.hashes import outputs
from ptconform.needs import other_ops
from ptconform.ops.bases import save_requests, stream_parts
from ptconform.ops.bases.saved_checkpoints import judge_save
from ptconform.ops.bases.saving import output, recovered, unreported
from ptconform.ops.bases.stream_parts import Part
from ptconform.ops.interface import Case, CaseContext, Demands, Golden, Op
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.write_stream import calls
from ptconform.quoting import brief, first_difference
from ptconform.verdict import Outcome, Verdict, worst

_NEVER = 1 << 30


class Failure(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    after: int  # So many bytes. If it is negative, so many fewer than this writer needs.
    once: bool = False
    value: str | None = None  # What goes to the stream that fails, in place of the part's value.


class SaveStreamCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_stream"

    parts: Annotated[tuple[Part, ...], msgspec.Meta(min_length=1)]
    compress: Codec | None = None
    fails: Failure | None = None

    def __post_init__(self) -> None:
        if any(part.value is not None and part.file.format == "zip" for part in self.parts[:-1]):
            raise ValueError("parts: expected an archive only as the last, since it has no length")
        if self.fails and (self.compress or len(self.parts) > 1):
            raise ValueError("fails: expected it beside one part, and no compress")


def _failing(case: SaveStreamCase) -> SaveStreamCase:
    if not (case.fails and case.fails.value):
        return case
    part = msgspec.structs.replace(case.parts[0], value=case.fails.value)
    return msgspec.structs.replace(case, parts=(part,))


def _demands(case: SaveStreamCase) -> Demands:
    saves = ["save_legacy" if part.file.format == "legacy" else "write" for part in case.parts]
    wrappers = ["compress"] * bool(case.compress) + ["fail_after"] * bool(case.fails)
    of_calls = frozenset(map(feature_of_call, saves + wrappers))
    of_scripts = stream_parts.traits_of(case.parts)
    return Demands(
        of_calls | other_ops.for_saving(stream_parts.features(case.parts)),
        sum(each.weight for each in of_scripts),
        any(map(save_requests.is_bulky, of_scripts)),
    )


def _describe(case: SaveStreamCase) -> str:
    line = f"the writer, in place of {stream_parts.describe(case.parts, case.compress)}"
    if not case.fails:
        return line
    after = case.fails.after
    when = f"after {after} bytes" if after >= 0 else f"{-after} bytes before the end"
    other = f", as it gets {brief(case.fails.value, 200)}" if case.fails.value else ""
    return f"{line}; the stream fails{' once' * case.fails.once} {when}{other}"


def _calls(case: SaveStreamCase, room: int) -> list[Call]:
    """`room` is how many bytes a stream that fails takes first."""
    sent: list[Call] = [calls.Compress(case.compress)] if case.compress else []
    sent += [calls.FailAfter(room, case.fails.once)] if case.fails else []
    for part in case.parts:
        if part.value is None:
            sent.append(calls.Write(part.data().hex()))
        else:
            kind = calls.SaveLegacy if part.file.format == "legacy" else calls.Save
            sent.append(kind(**save_requests.fields(evaluate(part.value).value)))
    return sent


def _attempt(case: SaveStreamCase, context: CaseContext) -> Verdict:
    path = context.path_for("stream.bin")
    verdict = _write(case, path, _NEVER, context)
    if not case.fails or verdict.outcome is not Outcome.PASS or verdict.by_refusal:
        return verdict
    # Only now is it known that this writer can save the value, and where its output ends.
    room = _room(case, path.stat().st_size)
    verdict = _write(_failing(case), context.path_for("model.bin"), room, context)
    if verdict.by_refusal:
        path.unlink()
        following = _write(case, path, _NEVER, context)
        if following.by_refusal:
            following = context.refusal(context.needs, "save", "what it had saved before")
        return recovered(verdict, following)
    is_wrong = verdict.outcome is Outcome.BAD_OUTPUT
    return unreported(verdict, "STREAM-FAILURE") if is_wrong else verdict


def _room(case: SaveStreamCase, whole: int) -> int:
    after = case.fails.after if case.fails else _NEVER
    return after if after >= 0 else max(0, whole + after)


def _write(case: SaveStreamCase, path: Path, room: int, context: CaseContext) -> Verdict:
    sent = _calls(case, room)
    for call, answer in zip(
        sent, for_each_call(context.ask(case.op, path, sent), sent), strict=True
    ):
        if undone := context.unless_done(answer, call, may_refuse=case.expect == "either"):
            return undone
    data = output(path, case.compress)
    if isinstance(data, Verdict):
        return data
    stream, findings = io.BytesIO(data), []
    for part in case.parts:
        if part.value is not None:
            legacy = part.file.format == "legacy"
            findings.append(judge_save(stream, evaluate(part.value).value, legacy, case, context))
        elif (got := stream.read(len(part.data()))) != part.data():
            findings.append(_misplaced(first_difference(part.data(), got)))
    if rest := stream.read():
        findings.append(_misplaced(f"{len(rest)} more bytes follow the last part"))
    return worst([Verdict(Outcome.PASS), *findings])


def _wrong_output(case: SaveStreamCase, path: Path) -> Any:
    data = output(path, case.compress)
    if isinstance(data, Verdict):
        return None
    stream = io.BytesIO(data)
    found: list[Any] = []
    for part in case.parts:
        held = stream.read(len(part.data())) if part.value is None else outputs.saved(stream)
        if held is None:  # Nobody knows where the next part starts.
            return [*found, outputs.records(stream)]
        found.append(held)
    return [*found, len(stream.read())]


def _golden(case: SaveStreamCase) -> Golden:
    room = _room(case, len(case.parts[0].data())) if case.fails else _NEVER
    return Golden({"calls": msgspec.to_builtins(_calls(_failing(case), room))})


def _misplaced(detail: str) -> Verdict:
    return Verdict(Outcome.BAD_OUTPUT, "the stream", detail, "STREAM-APPEND")


OP = Op(
    case_type=SaveStreamCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=_golden,
    schemas=Schemas(calls=calls_in(calls, SaveStreamCase.op), has_file=False),
    writes=True,
    wrong_output=_wrong_output,
)
