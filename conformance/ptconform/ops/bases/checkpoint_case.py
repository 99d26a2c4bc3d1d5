"""What the cases of all ops on one checkpoint have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import msgspec

from ptconform.adapter.messages import Answer
from ptconform.building import builder, facts, traits
from ptconform.building.archives.recipe import BULKY_RECORDS
from ptconform.building.formats.interface import torch_save
from ptconform.building.formats.table import FORMATS
from ptconform.building.recipe import AS_SAVED, Form
from ptconform.building.scripts import torchscript
from ptconform.building.scripts.evaluator import Script, evaluate
from ptconform.catalog.features import feature_of_rule
from ptconform.files.sparse import SparseFile
from ptconform.needs import forms
from ptconform.ops.interface import BULK_PATIENCE, Bench, Case, FileName, Golden, Prepared
from ptconform.quoting import brief
from ptconform.verdict import MADE_THE_CALL, Outcome, Verdict

_HUGE = "tensors.zip64"
NOT_REFUSED = Verdict(Outcome.FALSE_ACCEPT, "load", "expected a refusal, got a value")
_USUAL_NAME = "input.pt"


def saving_line(script: Script, form: Form, target: str = "f") -> str:
    saver = FORMATS[form.format].saver or torch_save
    return script.setup + saver(form).format(value=script.expression, target=target)


def lines_to_capture(cases: Iterable[Case]) -> dict[str, str]:
    return {
        case.file.capture: saving_line(evaluate(case.value), case.file)
        for case in cases
        if isinstance(case, CheckpointCase) and case.file.capture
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
    edits = msgspec.json.encode(msgspec.structs.replace(form, protocol=2, format=saved_as)).decode()
    line = brief(line, 600) + (f", but with {brief(edits, 300)}" if edits != "{}" else "")
    return f"{line}, to imitate {imitates}" if imitates else line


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

    def _own_features(self) -> set[str]:
        sound = self.expect == "accept"
        found = forms.to_load(facts.of_form(self.file, self.file_name, sound=sound))
        # Or a reader that refuses objects on purpose could never be held to calling none.
        of_value = set() if self._binding_feature() else traits.of(self.value).features
        return (found | of_value) - {"tensors"}

    def _binding_feature(self) -> str | None:
        """The one whose claim alone makes the tolerated values wrong."""
        return feature_of_rule(self.rules[0], self.op) if self.tolerate else None

    def is_bulky(self) -> bool:
        many = any((record.series or 0) > BULKY_RECORDS for record in self.file.archive.records)
        return many or traits.of(self.value).is_bulky

    def needs_holes(self) -> bool:
        return self._needs_holes

    @cached_property
    def _needs_holes(self) -> bool:
        return traits.of(self.value).has_holes or self.file.archive.has_huge_hole()

    def waits_for_large(self, claims: frozenset[str]) -> bool:
        """Some loaders read the whole file into memory."""
        return self.large or (self.needs_holes() and _HUGE in self.needs() and _HUGE not in claims)

    def patience(self) -> int:
        return max(super().patience(), BULK_PATIENCE * traits.of(self.value).is_long)

    def weight(self) -> int:
        return traits.of(self.value).weight

    def describe(self) -> str:
        target = "f" if self.file_name == _USUAL_NAME else brief(repr(self.file_name), 100)
        return made_by(self.value, self.file, self.imitates, target)

    def smaller(self) -> Iterator["CheckpointCase"]:
        return iter(())

    def held(self, value: Any) -> Any:
        """The value, as far as this form of file keeps it."""
        return (
            torchscript.without_sources(value) if "no-sources" in self.file.module.habits else value
        )

    def built(self, value: Any) -> SparseFile:
        """As PyTorch does, it names the archive's folder after the file."""
        name = PurePosixPath(self.file_name).name
        return builder.build(value, self.file, name.rpartition(".")[0] or name)

    def prepare(self) -> Prepared:
        script = evaluate(self.value)
        return Prepared(self.built(script.value), script)

    def judged(self, answer: Answer, judge: Callable[[Any], Verdict], bench: Bench) -> Verdict:
        """`judge` holds the answer to one value."""
        if answer.kind == "unsupported":
            return Verdict(Outcome.UNSUPPORTED, detail=answer.content)
        if answer.kind == "rejected":
            if self.expect == "accept":
                return bench.refusal(self.needs(), "load", answer.content)
            return Verdict(Outcome.PASS, by_refusal=True)
        if self.any_answer:
            return Verdict(Outcome.PASS)
        verdict, is_claimed = judge(evaluate(self.value).value), self.needs() <= bench.claims

        def fits(scripts: tuple[str, ...]) -> bool:
            return any(judge(evaluate(each).value).outcome is Outcome.PASS for each in scripts)

        if verdict.outcome is Outcome.WRONG_VALUE:
            binding = self._binding_feature()
            is_bound = binding in bench.claims if binding else is_claimed
            if self.rules[0] == "GLOBAL-INERT" and fits(self.tolerate):
                verdict = replace(verdict, rule=None, cause=MADE_THE_CALL)
            if not is_bound and fits(self.tolerate):
                return replace(verdict, rule=None).unclaimed()
            if not fits(self.allow):
                return self._in_context(verdict)
            verdict = Verdict(Outcome.PASS)
        if self.expect == "reject":
            return NOT_REFUSED.if_claimed(is_claimed)
        return verdict

    def _in_context(self, verdict: Verdict) -> Verdict:
        if self.expect != "reject":
            return verdict
        # A likely cause is worked out from the valid value, which this file does not hold.
        detail = "this bad file was not refused, nor read as the valid one would be"
        return Verdict(verdict.outcome, verdict.subject, f"{detail}: {verdict.detail}")

    @abstractmethod
    def expectation(self, value: Any) -> dict[str, Any]:
        """For a golden file."""
        raise NotImplementedError

    def golden(self) -> Golden:
        script, file = evaluate(self.value), self.prepared().file
        listed: dict[str, Any] = {"made_by": self.describe(), "file_name": self.file_name}
        listed |= {"any_answer": True} if self.any_answer else self.expectation(script.value)
        for key, others in (("allowed", self.allow), ("tolerated", self.tolerate)):
            if others:
                listed[key] = [self.expectation(evaluate(each).value) for each in others]
        if self.file.capture:
            return Golden(listed, file, "captured")
        imitated = self.imitates or script.imitated or self.file.big_endian
        imitated = imitated or not FORMATS[self.file.format].saver or "python2" in self.file.habits
        return Golden(listed, file, "imitated" if imitated else "built")
