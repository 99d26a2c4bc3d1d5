"""A case of tensors: a checkpoint, all of whose tensors a loader has to give."""

from typing import Any, ClassVar

from ptconform.judging.elements import Elements
from ptconform.judging.tensors import matching
from ptconform.judging.tensors.leaves import Leaf, leaves
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.interface import Bench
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
    return Verdict(Outcome.PASS)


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


class TensorsCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "tensors"

    def attempt(self, bench: Bench) -> Verdict:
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

    def expectation(self, value: Any) -> dict[str, Any]:
        return listed_tensors(self.held(value))

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(
            result=("tensors", values.TENSORS),
            required={"tensors": values.LISTED_TENSORS["tensors"]},
            optional=values.LISTED_TENSORS,
        )
