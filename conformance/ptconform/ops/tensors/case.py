"""A case of tensors: a checkpoint, all of whose tensors a loader has to give."""

import os
import time
from dataclasses import replace
from typing import Any, ClassVar

import msgspec

from ptconform.adapter.messages import Answer
from ptconform.building.recipe import AS_SAVED, Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.judging.elements import Elements
from ptconform.judging.hashes.replies import in_any_order, of_elements
from ptconform.judging.tensors import delivery, matching
from ptconform.judging.tensors.leaves import Leaf, leaves
from ptconform.ops.bases.checkpoint_case import CheckpointCase, made_by
from ptconform.ops.exchanges import Exchange
from ptconform.ops.interface import Bench, UnusableNameError
from ptconform.ops.schemas import Schemas
from ptconform.schemas import values
from ptconform.verdict import Outcome, Verdict


def judge_tensors(value: Any, tensors: Any, bench: Bench, *, big_endian: bool = False) -> Verdict:
    expected, sent = leaves(value), matching.parse(tensors)
    if fault := matching.fault(expected, sent, by_content=bench.by_content, big_endian=big_endian):
        return fault
    if lacking := matching.lacking_of_modules(expected, sent):
        detail = "this tensor of a module is missing"
        verdict = Verdict(Outcome.WRONG_VALUE, lacking.label, detail, "VALUE-MODULE")
        return verdict.if_claimed("tensors.modules" in bench.claims)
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
    """A file that the adapter loads first. Its answer is not judged."""

    value: str
    file: Form = AS_SAVED
    same_path: bool = False  # Whether the case's own file then replaces it.


class TensorsCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "tensors"
    claims_tighten_passes: ClassVar[bool] = False

    after: tuple[Earlier, ...] = ()

    def describe(self) -> str:
        earlier = (
            f"; after loading{' from the same path' * each.same_path}: "
            + made_by(each.value, each.file)
            for each in self.after
        )
        return super().describe() + "".join(earlier)

    def rehearse(self) -> None:
        super().rehearse()
        for each in self.after:
            self._as_case(each).prepare()

    def _as_case(self, earlier: Earlier) -> "TensorsCase":
        return msgspec.structs.replace(self, value=earlier.value, file=earlier.file, after=())

    def _load_earlier(self, bench: Bench) -> None:
        """The same process gets them, so that what it carries from file to file shows."""
        for number, each in enumerate(self.after):
            path = bench.path_for(("" if each.same_path else f"{number}/") + self.file_name)
            self._as_case(each).prepare().file.write(path)
            # A cache that goes by the time of a change is right, however coarse the clock is.
            os.utime(path, (moment := time.time() - 60 * (len(self.after) - number), moment))
            bench.ask_once(self.op, path, "tensors", {})
            if each.same_path:
                try:
                    path.unlink()  # Writing into it could crash a loader that has it mapped.
                except PermissionError:
                    raise UnusableNameError("this system cannot replace an open file") from None

    def attempt(self, bench: Bench) -> Verdict:
        self._load_earlier(bench)
        path = bench.place(self.file_name)
        answer = bench.ask_once(self.op, path, "tensors", {})
        big_endian = self.file.big_endian
        return self.judged(
            answer,
            lambda value: judge_tensors(
                self.held(value), answer.content, bench, big_endian=big_endian
            ),
            bench,
        )

    def wrong_answers(self, last: Exchange, bench: Bench) -> Any:
        """Only the wrong tensors, so that a loader may start to give optional ones."""
        assert isinstance(last.reply, Answer)
        expected = leaves(self.held(evaluate(self.value).value))
        sent = matching.parse(last.reply.content)
        missing, strays = matching.unmatched(expected, sent, by_content=bench.by_content)
        wrong = ([None if bench.by_content else s.name, *of_elements(s.elements)] for s in strays)
        of_modules = matching.unmatched(
            replace(expected, required=expected.of_modules), sent, by_content=True
        )[0]
        return [in_any_order(wrong), sorted(leaf.name or "" for leaf in missing), len(of_modules)]

    def expectation(self, value: Any) -> dict[str, Any]:
        return listed_tensors(self.held(value))

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(
            result=("tensors", values.TENSORS),
            required={"tensors": values.LISTED_TENSORS["tensors"]},
            optional=values.LISTED_TENSORS,
        )
