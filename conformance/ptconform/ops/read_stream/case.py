"""A case of read_stream: saves and other bytes in one open file, read in turn."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.adapter.messages import Call, for_each_call
from ptconform.building import compression, traits
from ptconform.building.archives.builder import damaged
from ptconform.building.archives.recipe import Patch
from ptconform.building.recipe import Codec
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.files.sparse import SparseFile
from ptconform.ops.bases import stream_parts
from ptconform.ops.bases.checkpoint_case import NOT_REFUSED
from ptconform.ops.bases.stream_parts import Part
from ptconform.ops.interface import Bench, Case, Golden
from ptconform.ops.read_stream import calls
from ptconform.ops.read_value.case import judge_graph
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.tensors.case import judge_tensors, listed_tensors
from ptconform.quoting import first_difference
from ptconform.schemas import terms, values
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.verdict import Outcome, Verdict, worst


class StreamCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_stream"

    parts: Annotated[tuple[Part, ...], msgspec.Meta(min_length=1)]
    compress: Codec | None = None
    as_graph: bool = False  # Whether it asks for load_value, and not for load.
    past_end: bool = False  # Whether it loads once more at the end, which must be refused.
    imitates: str | None = None
    patches: tuple[Patch, ...] = ()
    cut: int | None = None

    def _own_features(self) -> set[str]:
        found = stream_parts.features(self.parts)
        found |= {feature_of_call(call.call) for call, _ in self._steps()} - {"stream.gzip"}
        found |= {f"stream.{self.compress}"} if self.compress else set()
        follows_a_save = any(part.is_save for part in self.parts[:-1])
        return found | ({"stream.several"} if follows_a_save or self.past_end else set())

    def _traits(self) -> list[traits.Traits]:
        return [traits.of(part.value) for part in self.parts if part.value]

    def is_bulky(self) -> bool:
        return any(each.is_bulky for each in self._traits())

    def weight(self) -> int:
        return sum(each.weight for each in self._traits())

    def needs_holes(self) -> bool:
        return False

    def describe(self) -> str:
        line = stream_parts.describe(self.parts, self.compress)
        return line + "; then damaged" * bool(self.patches or self.cut)

    def smaller(self) -> Iterator["StreamCase"]:
        return iter(())

    def _steps(self) -> list[tuple[Call, Part | None]]:
        load = calls.LoadValue() if self.as_graph else calls.Load()
        steps: list[tuple[Call, Part | None]] = [
            (load if part.is_save else calls.Read(len(part.data())), part) for part in self.parts
        ]
        opening = [(calls.Decompress(self.compress), None)] if self.compress else []
        return [*opening, *steps, *[(load, None)] * self.past_end]

    def built(self) -> SparseFile:
        file = SparseFile.joined(part.data() for part in self.parts)
        if self.compress:
            file = SparseFile.of(compression.compress(file, self.compress))
        return damaged(file, self.patches, self.cut)

    def attempt(self, bench: Bench) -> Verdict:
        path = bench.path_for("stream.bin")
        self.built().write(path)
        steps = self._steps()
        reply = bench.ask(self.op, path, [call for call, _ in steps])
        answers = for_each_call(reply, steps)
        findings = [Verdict(Outcome.PASS)]
        for number, ((call, part), answer) in enumerate(zip(steps, answers, strict=True), 1):
            subject = f"call {number}, {call}"
            is_past_end = self.past_end and number == len(steps)
            if answer.kind == "unsupported":
                return worst([*findings, Verdict(Outcome.UNSUPPORTED, subject, answer.content)])
            if answer.kind == "rejected":  # Nobody knows where the stream now stands.
                if is_past_end or (self.expect != "accept" and not self.past_end):
                    return worst([Verdict(Outcome.PASS, by_refusal=True), *findings])
                return worst([*findings, bench.refusal(self.needs(), subject, answer.content)])
            if is_past_end:
                findings.append(Verdict(Outcome.WRONG_VALUE, subject, "got a value past the end"))
            elif part is not None:
                found = self._judge(part, answer.content, bench)
                where = f"{subject}: {found.subject}" if found.subject else subject
                findings.append(replace(found, subject=where))
        if self.expect == "reject":
            findings.append(NOT_REFUSED.if_claimed(self.needs() <= bench.claims))
        return worst(findings)

    def _judge(self, part: Part, got: Any, bench: Bench) -> Verdict:
        if part.value is None or part.skipped:
            if bytes.fromhex(got) == part.data():
                return Verdict(Outcome.PASS)
            detail = first_difference(part.data(), bytes.fromhex(got))
            if "stream.several" in self.needs() - bench.claims:
                return Verdict(Outcome.WRONG_VALUE, detail=detail).unclaimed()
            return Verdict(Outcome.WRONG_VALUE, detail=f"{detail}; the stream stands elsewhere")
        value = evaluate(part.value).value
        if self.as_graph:
            return judge_graph(value, got, self, bench)
        return judge_tensors(value, got, bench, big_endian=part.file.big_endian)

    def golden(self) -> Golden:
        listed = []
        for call, part in self._steps():
            entry = msgspec.to_builtins(call)
            if part is None:
                entry |= {} if isinstance(call, calls.Decompress) else {"must_reject": True}
            elif part.value is None or part.skipped:
                entry["hex"] = part.data().hex()
            elif self.as_graph:
                entry["value"] = Grapher(elements).node(evaluate(part.value).value)
            else:
                entry |= listed_tensors(evaluate(part.value).value)
            listed.append(entry)
        expectation = {"made_by": self.describe(), "calls": listed}
        return Golden(expectation, self.built(), "imitated" if self.imitates else "built")

    @classmethod
    def schemas(cls) -> Schemas:
        listed = values.LISTED_TENSORS | {"value": values.NODE, "hex": terms.HEX}
        expected = listed | {"must_reject": terms.TRUE}
        return Schemas(calls=calls_in(calls, cls.op), expected=lambda _: expected)
