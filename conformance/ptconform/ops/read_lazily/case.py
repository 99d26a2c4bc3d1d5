"""A case of read_lazily: a huge checkpoint, of which a loader is asked for very little."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.adapter.messages import Answer, Call, for_each_call, protocol_error
from ptconform.building import builder
from ptconform.building.recipe import AS_SAVED
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.features import feature_of_call, feature_of_rule
from ptconform.errors import RecipeError
from ptconform.ops.bases import checkpoint_case
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.interface import CaseContext, Demands, Op
from ptconform.ops.read_lazily import calls, meters
from ptconform.ops.read_lazily.calls import LazyCall
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.tensors.case import judge_tensors, listed_tensors
from ptconform.quoting import brief
from ptconform.schemas import terms, values
from ptconform.values.model import positions
from ptconform.verdict import Outcome, Verdict, worst
from ptref import Tensor

# Both are far above any buffer, and the second above what a system reads ahead of a mapping.
MOST_READ = 1 << 24
MOST_CACHED = 1 << 27
_COUNTING_SLACK = 1 << 16
_OTHER = "{'w': torch.arange(50000.)}"


class LazyCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_lazily"

    calls: Annotated[tuple[LazyCall, ...], msgspec.Meta(min_length=1)]


def _demands(case: LazyCase) -> Demands:
    demands = checkpoint_case.demands(case)
    of_calls = {feature_of_call(call.call) for call in case.calls}
    return checkpoint_case.with_features(demands, demands.features | of_calls)


def _flat(case: LazyCase, value: Any) -> dict[str, Tensor]:
    is_flat = isinstance(value, dict) and all(isinstance(t, Tensor) for t in value.values())
    if not is_flat or any(c.name not in value for c in case.calls if isinstance(c, calls.Fetch)):
        raise RecipeError("a lazy case needs a flat dict of tensors, with each that it fetches")
    return dict(value)


def _attempt(case: LazyCase, context: CaseContext) -> Verdict:
    value = evaluate(case.value).value
    tensors, other = _flat(case, value), context.path_for("other/other.pt")
    builder.build(evaluate(_OTHER).value, AS_SAVED).write(other)
    # What an adapter reads to start up, such as its own libraries, must not count.
    first = context.ask(case.op, other, [calls.Describe(), calls.Fetch("w")])
    if isinstance(first, Answer) and first.kind == "unsupported":
        return Verdict(Outcome.UNSUPPORTED, detail=first.content)
    path = context.place(case.file_name, checkpoint_case.built(case))
    sent = [calls.LoadOther(str(other)) if c == calls.LoadOther() else c for c in case.calls]
    before = _measure(path, context)
    reply = context.ask(case.op, path, sent)
    read, cached = (
        None if None in pair else pair[1] - pair[0]  # type: ignore[operator]
        for pair in zip(before, _measure(path, context), strict=True)
    )
    answers = for_each_call(reply, sent)
    findings = [
        _judge_answer(case, *pair, tensors, context) for pair in zip(sent, answers, strict=True)
    ]
    if (verdict := worst(findings)).outcome is not Outcome.PASS:
        return verdict
    if read is None:  # Cached pages alone miss a plain read on some file systems.
        detail = "this system does not count what a process reads"
        return Verdict(Outcome.SKIPPED, detail=detail, unmeasured=True)
    counted = _judge_counts(sent, answers, tensors, max(read, cached or 0))
    return worst([_judge_amount(case, read, cached or 0, path), *counted])


def _judge_answer(
    case: LazyCase, call: Call, answer: Answer, tensors: dict[str, Tensor], context: CaseContext
) -> Verdict:
    if undone := context.unless_done(answer, call, may_refuse=False):
        return undone
    if isinstance(call, calls.Fetch):
        if not isinstance(answer.content, dict):
            raise protocol_error(f"{call}: expected a tensor, got {brief(repr(answer.content))}")
        entry, value = answer.content | {"name": call.name}, {call.name: tensors[call.name]}
        return judge_tensors(value, [entry], context, big_endian=case.file.big_endian)
    if isinstance(call, calls.Describe):
        expected, keys = _described(tensors), ("name", "dtype", "shape")
        listed = answer.content if isinstance(answer.content, list) else [answer.content]
        got = [{k: e.get(k) for k in keys} if isinstance(e, dict) else e for e in listed]
        if len(got) != len(expected) or any(each not in got for each in expected):
            detail = f"expected {brief(str(expected))}, got {brief(str(got))}"
            return Verdict(Outcome.WRONG_VALUE, str(call), detail, "LAZY-SAME")
    return Verdict(Outcome.PASS)


def _judge_amount(case: LazyCase, read: int, cached: int, path: Path) -> Verdict:
    if (read <= MOST_READ and cached <= MOST_CACHED) or not feature_of_rule(case.rules[0]):
        return Verdict(Outcome.PASS)
    taken, size = (f"{n >> 20} MiB" for n in (max(read, cached), path.stat().st_size))
    return Verdict(Outcome.UNSUPPORTED, "not lazy", f"it read {taken} of a file of {size}")


def _expectation(case: LazyCase, value: Any) -> dict[str, Any]:
    tensors, listed = _flat(case, value), []
    for call in case.calls:
        entry = msgspec.to_builtins(call)
        if isinstance(call, calls.Fetch):
            entry |= listed_tensors({call.name: tensors[call.name]})
        elif isinstance(call, calls.Describe):
            entry["tensors"] = _described(tensors)
        listed.append(entry)
    return {"calls": listed, "most_read": MOST_READ}


def _measure(path: Path, context: CaseContext) -> tuple[int | None, int | None]:
    return meters.bytes_read_by(context.session_id()), meters.cached_bytes(path)


def _described(tensors: dict[str, Tensor]) -> list[dict[str, Any]]:
    return [{"name": n, "dtype": t.dtype, "shape": list(t.shape)} for n, t in tensors.items()]


def _judge_counts(
    sent: Sequence[Call], answers: list[Answer], tensors: dict[str, Tensor], taken: int
) -> Iterator[Verdict]:
    """A count lies between what the fetched elements need and what the system saw being read."""
    needed: dict[str, int] = {}
    last, may_grow = 0, True
    for call, answer in zip(sent, answers, strict=True):
        if isinstance(call, calls.Fetch):
            tensor = tensors[call.name]
            needed[call.name] = (
                len(set(positions(tensor).tolist())) * all_dtypes()[tensor.dtype].size
            )
        if not isinstance(call, calls.BytesRead):
            may_grow |= not isinstance(call, calls.LoadOther)
            continue
        count, least = answer.content, max(1, last, *needed.values())
        for is_wrong, problem in (
            (count < least, f"but at least {least} have been read"),
            (count > last and not may_grow, f"up from {last}, though this file was not read since"),
            (count > taken + _COUNTING_SLACK, f"but the system saw only {taken} read in all"),
        ):
            if is_wrong:
                yield Verdict(
                    Outcome.WRONG_VALUE, str(call), f"{count} bytes, {problem}", "LAZY-COUNT"
                )
        last, may_grow = count, False


_DESCRIBED = {"tensors": calls.Describe.value_type.schema}
OP = Op(
    case_type=LazyCase,
    demands=_demands,
    attempt=_attempt,
    describe=checkpoint_case.describe,
    golden=lambda case: checkpoint_case.golden(case, lambda value: _expectation(case, value)),
    schemas=Schemas(
        calls=calls_in(calls, LazyCase.op),
        required={"most_read": terms.WHOLE},
        expected=lambda kind: _DESCRIBED if kind is calls.Describe else values.LISTED_TENSORS,
    ),
)
