"""A case of tensors: a checkpoint, all of whose tensors a loader has to give."""

from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from ptconform.adapter.messages import Answer
from ptconform.building import builder
from ptconform.building.recipe import AS_SAVED, Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.judging.elements import Elements
from ptconform.judging.hashes.replies import in_any_order, of_elements
from ptconform.judging.tensors import delivery, matching
from ptconform.judging.tensors.leaves import Leaf, leaves
from ptconform.ops.bases import checkpoint_case, earlier_files
from ptconform.ops.bases.checkpoint_case import CheckpointCase, made_by
from ptconform.ops.exchanges import Exchange
from ptconform.ops.interface import CaseContext, Golden, Op
from ptconform.ops.schemas import Schemas
from ptconform.schemas import values
from ptconform.verdict import Outcome, Verdict


def judge_tensors(
    value: Any, tensors: Any, context: CaseContext, *, big_endian: bool = False
) -> Verdict:
    expected, sent = leaves(value), matching.parse(tensors)
    if fault := matching.fault(
        expected, sent, by_content=context.by_content, big_endian=big_endian
    ):
        return fault
    if lacking := matching.lacking_of_modules(expected, sent):
        detail = "this tensor of a module is missing"
        verdict = Verdict(Outcome.WRONG_VALUE, lacking.label, detail, "VALUE-MODULE")
        return verdict.if_claimed("tensors.modules" in context.claims)
    return delivery.passed(expected, sent)


def listed_tensors(value: Any) -> dict[str, Any]:
    """As spec/golden-files.md gives them."""
    expected = leaves(value)
    optional = [_entry(leaf, form) for leaf in expected.optional for form in leaf.forms]
    required = [_entry(leaf, leaf.forms[0]) for leaf in expected.required]
    return {"tensors": required} | ({"optional": optional} if optional else {})


def _entry(leaf: Leaf, form: Elements) -> dict[str, Any]:
    digits = form.canonical().hex()
    entry = {"name": leaf.name, "dtype": form.dtype, "shape": form.shape, "hex": digits}
    return entry | ({"as": form.widened} if form.widened else {})


class Earlier(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A file or folder that the adapter loads first. Its answer is not judged."""

    value: str
    file: Form = AS_SAVED
    same_path: bool = False  # Whether the case's own file then replaces it.


class TensorsCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "tensors"

    after: tuple[Earlier, ...] = ()


def _describe(case: TensorsCase) -> str:
    earlier = (
        f"; after loading{' from the same path' * each.same_path}: "
        + made_by(each.value, each.file)
        for each in case.after
    )
    return checkpoint_case.describe(case) + "".join(earlier)


def _as_case(case: TensorsCase, earlier: Earlier) -> TensorsCase:
    return msgspec.structs.replace(case, value=earlier.value, file=earlier.file)


def _placed(case: TensorsCase, name: str, context: CaseContext) -> Path:
    if builder.is_folder(case.file):
        return context.place_folder(name, checkpoint_case.built_folder(case))
    return context.place(name, checkpoint_case.built(case))


def _placed_after_earlier(case: TensorsCase, context: CaseContext) -> Path:
    start = earlier_files.first_moment()
    for number, each in enumerate(case.after):
        name = ("" if each.same_path else f"{number}/") + checkpoint_case.input_name(case)
        path = _placed(_as_case(case, each), name, context)
        earlier_files.stamp(path, start, number)
        context.ask_once(case.op, path, "tensors", {})
        if each.same_path:
            earlier_files.remove(path)
    path = _placed(case, checkpoint_case.input_name(case), context)
    if case.after:
        earlier_files.stamp(path, start, len(case.after))
    return path


def _attempt(case: TensorsCase, context: CaseContext) -> Verdict:
    path = _placed_after_earlier(case, context)
    answer = context.ask_once(case.op, path, "tensors", {})
    big_endian = case.file.big_endian
    return checkpoint_case.judged(
        case,
        answer,
        lambda value: judge_tensors(
            checkpoint_case.held(case, value), answer.content, context, big_endian=big_endian
        ),
        context,
    )


def _wrong_answers(case: TensorsCase, last: Exchange, context: CaseContext) -> Any:
    """Only the wrong tensors, so that a loader may start to give optional ones."""
    assert isinstance(last.reply, Answer)
    expected = leaves(checkpoint_case.held(case, evaluate(case.value).value))
    sent = matching.parse(last.reply.content)
    missing, strays = matching.unmatched(expected, sent, by_content=context.by_content)
    wrong = ([None if context.by_content else s.name, *of_elements(s.elements)] for s in strays)
    of_modules = matching.unmatched(
        replace(expected, required=expected.of_modules), sent, by_content=True
    )[0]
    return [in_any_order(wrong), sorted(leaf.name or "" for leaf in missing), len(of_modules)]


def _golden(case: TensorsCase) -> Golden:
    golden = checkpoint_case.golden(case, lambda v: listed_tensors(checkpoint_case.held(case, v)))
    return replace(golden, expectation=golden.expectation | {"made_by": _describe(case)})


def _validate(case: TensorsCase) -> None:
    for each in case.after:
        build = (
            checkpoint_case.built_folder if builder.is_folder(each.file) else checkpoint_case.built
        )
        build(_as_case(case, each))


OP = Op(
    case_type=TensorsCase,
    demands=checkpoint_case.demands,
    attempt=_attempt,
    describe=_describe,
    golden=_golden,
    schemas=Schemas(
        result=("tensors", values.TENSORS),
        required={"tensors": values.LISTED_TENSORS["tensors"]},
        optional=values.LISTED_TENSORS,
    ),
    claims_tighten_passes=False,
    validate=_validate,
    wrong_answers=_wrong_answers,
)
