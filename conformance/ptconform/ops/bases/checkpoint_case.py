"""What the cases of all ops on one checkpoint have in common."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

import msgspec

from ptconform.adapter.messages import Answer
from ptconform.building import builder, facts, traits
from ptconform.building.archives.recipe import BULKY_RECORDS
from ptconform.building.distributed import items
from ptconform.building.formats.interface import torch_save
from ptconform.building.formats.table import FORMATS
from ptconform.building.recipe import AS_SAVED, USUAL_EXPORT, ExportForm, Form
from ptconform.building.scripts import torchscript
from ptconform.building.scripts.evaluator import Script, evaluate
from ptconform.catalog.features import feature_of_rule
from ptconform.files.sparse import SparseFile, SparseFolder
from ptconform.needs import forms
from ptconform.ops.interface import Case, CaseContext, Demands, FileName, Golden
from ptconform.quoting import brief
from ptconform.verdict import MADE_THE_CALL, Outcome, Verdict

NOT_REFUSED = Verdict(Outcome.FALSE_ACCEPT, "load", "expected a refusal, got a value")
_USUAL_NAME, _USUAL_FOLDER = "input.pt", "checkpoint"
_BULKY_ITEMS = 4  # Each is an archive, and most are files of their own.


def saving_line(script: Script, form: Form, target: str = "f") -> str:
    saver = FORMATS[form.format].saver or torch_save
    return script.setup + saver(form).format(value=script.expression, target=target)


def lines_to_capture(cases: Iterable[Case]) -> dict[str, str]:
    return {
        case.file.capture: saving_line(evaluate(case.value), case.file)
        for case in cases
        if isinstance(case, CheckpointCase) and case.file.capture
        if not builder.is_folder(case.file)  # Those take several processes, and their own script.
        if not evaluate(case.value).by_hand  # The capturing script has such a module itself.
    }


def made_by(value: str, form: Form, imitates: str | None = None, target: str = "f") -> str:
    """The line of PyTorch that makes the file, and what was then done to it."""
    script, kind = evaluate(value), FORMATS[form.format]
    line = saving_line(script, form, target)
    if script.by_hand:
        line = f"{kind.by_hand} put together by hand: {script.setup}{script.expression}"
    if form.capture and script.by_hand:
        line = "the module of conformance/cases/captured/capture.py"
    if form.capture:
        return brief(
            f"PyTorch {form.capture.partition('/')[0].removeprefix('torch-')}: {line}", 600
        )
    saved_as = AS_SAVED.format if kind.saver else form.format  # Unless the line says it already.
    unsaid = msgspec.structs.replace(form, protocol=2, format=saved_as, export=_unsaid(form.export))
    edits = msgspec.json.encode(unsaid).decode()
    line = brief(line, 600) + (f", but with {brief(edits, 300)}" if edits != "{}" else "")
    return f"{line}, to imitate {imitates}" if imitates else line


def _unsaid(export: ExportForm) -> ExportForm:
    """Without what the line says already."""
    rest = msgspec.structs.replace(export, several=False, constants=(), non_persistent=())
    return USUAL_EXPORT if rest == USUAL_EXPORT else rest


class CheckpointCase(Case, frozen=True, kw_only=True):
    value: str
    file: Form = AS_SAVED
    file_name: FileName = _USUAL_NAME
    imitates: str | None = None
    allow: tuple[str, ...] = ()  # Other values that are right too.
    tolerate: tuple[str, ...] = ()  # Wrong only if its rule's feature, or else it, is claimed.
    any_answer: bool = False

    def __post_init__(self) -> None:
        if self.any_answer and self.expect != "either":
            raise ValueError("any_answer: expected it beside expect: either")


def demands(case: CheckpointCase) -> Demands:
    of_script = traits.of(case.value)
    of_form = forms.to_load(facts.of_form(case.file, case.file_name, sound=case.expect == "accept"))
    # Or a reader that refuses objects on purpose could never be held to calling none.
    of_value = frozenset() if _binding_feature(case) else of_script.features
    has_many_records = any((r.series or 0) > BULKY_RECORDS for r in case.file.archive.records)
    folder = case.file.folder
    return Demands(
        (of_value | of_form) - {"tensors"},
        of_script.weight,
        is_bulky=has_many_records or of_script.is_bulky or _has_many_items(case),
        is_long=of_script.is_long,
        needs_holes=of_script.has_holes or case.file.archive.has_huge_hole() or folder.gap > 0,
    )


def _has_many_items(case: CheckpointCase) -> bool:
    is_built = builder.is_folder(case.file) and not case.file.capture
    return is_built and items.count(evaluate(case.value).value, case.file.folder) > _BULKY_ITEMS


def with_features(demands: Demands, features: Iterable[str]) -> Demands:
    return msgspec.structs.replace(demands, features=frozenset(features))


def _binding_feature(case: CheckpointCase) -> str | None:
    """The one whose claim alone makes the tolerated values wrong."""
    return feature_of_rule(case.rules[0], case.op) if case.tolerate else None


def describe(case: CheckpointCase) -> str:
    target = "f" if case.file_name == _USUAL_NAME else brief(repr(case.file_name), 100)
    return made_by(case.value, case.file, case.imitates, target)


def held(case: CheckpointCase, value: Any) -> Any:
    """The value, as far as this form of file keeps it."""
    return torchscript.without_sources(value) if "no-sources" in case.file.module.habits else value


def built(case: CheckpointCase) -> SparseFile:
    """As PyTorch does, it names the archive's folder after the file."""
    name = PurePosixPath(case.file_name).name
    return builder.build(evaluate(case.value).value, case.file, name.rpartition(".")[0] or name)


def built_folder(case: CheckpointCase) -> SparseFolder:
    return builder.build_folder(evaluate(case.value).value, case.file)


def input_name(case: CheckpointCase) -> str:
    is_unnamed_folder = builder.is_folder(case.file) and case.file_name == _USUAL_NAME
    return _USUAL_FOLDER if is_unnamed_folder else case.file_name


def judged(
    case: CheckpointCase, answer: Answer, judge: Callable[[Any], Verdict], context: CaseContext
) -> Verdict:
    """`judge` holds the answer to one value."""
    if answer.kind == "unsupported":
        return Verdict(Outcome.UNSUPPORTED, detail=answer.content)
    if answer.kind == "rejected":
        if case.expect == "accept":
            return context.refusal(context.needs, "load", answer.content)
        return Verdict(Outcome.PASS, by_refusal=True)
    if case.any_answer:
        return Verdict(Outcome.PASS)
    verdict, is_claimed = judge(evaluate(case.value).value), context.needs <= context.claims

    def fits(scripts: tuple[str, ...]) -> bool:
        return any(judge(evaluate(each).value).outcome is Outcome.PASS for each in scripts)

    if verdict.outcome is Outcome.WRONG_VALUE:
        binding = _binding_feature(case)
        is_bound = binding in context.claims if binding else is_claimed
        if case.rules[0] == "GLOBAL-INERT" and fits(case.tolerate):
            verdict = replace(verdict, rule=None, cause=MADE_THE_CALL)
        if not is_bound and fits(case.tolerate):
            return replace(verdict, rule=None).unclaimed()
        if not fits(case.allow):
            return _worded_for_a_bad_file(case, verdict)
        verdict = Verdict(Outcome.PASS)
    if case.expect == "reject":
        return NOT_REFUSED.if_claimed(is_claimed)
    return verdict


def _worded_for_a_bad_file(case: CheckpointCase, verdict: Verdict) -> Verdict:
    if case.expect != "reject":
        return verdict
    # A likely cause is worked out from the valid value, which this file does not hold.
    detail = "this bad file was not refused, nor read as the valid one would be"
    return Verdict(verdict.outcome, verdict.subject, f"{detail}: {verdict.detail}")


def golden(case: CheckpointCase, expectation: Callable[[Any], dict[str, Any]]) -> Golden:
    """`expectation` gives the keys that state one value as the right answer."""
    script = evaluate(case.value)
    is_folder = builder.is_folder(case.file) and case.op == "tensors"
    file, folder = (None, built_folder(case)) if is_folder else (built(case), None)
    listed: dict[str, Any] = {"made_by": describe(case), "file_name": input_name(case)}
    listed |= {"any_answer": True} if case.any_answer else expectation(script.value)
    for key, others in (("allowed", case.allow), ("tolerated", case.tolerate)):
        if others:
            listed[key] = [expectation(evaluate(each).value) for each in others]
    if case.file.capture:
        return Golden(listed, file, "captured", folder)
    imitated = case.imitates or script.imitated or case.file.big_endian
    imitated = imitated or not FORMATS[case.file.format].saver or "python2" in case.file.habits
    imitated = imitated or case.file.format == "export"  # Its graph is not the one of the line.
    return Golden(listed, file, "imitated" if imitated else "built", folder)
