"""A case of write_value: a value to save, after which the file is judged."""

import hashlib
import io
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from ptconform.building import builder, traits
from ptconform.building.archives import filler
from ptconform.building.archives.recipe import Length
from ptconform.building.recipe import AS_SAVED
from ptconform.building.scripts.evaluator import evaluate
from ptconform.needs import other_ops
from ptconform.ops.bases import obstacles, save_requests
from ptconform.ops.bases.checkpoint_case import made_by
from ptconform.ops.bases.saved_checkpoints import judge_save
from ptconform.ops.bases.saving_case import SavingCase, output, recovered, unreported
from ptconform.ops.interface import Bench, FileName, Golden, Prepared
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.quoting import first_difference
from ptconform.schemas import terms, values
from ptconform.verdict import Outcome, Verdict
from ptref.container.names import STREAM_FOLDER, folder_for

_IDENTICAL = "SAVE-IDENTICAL"


class SaveCase(SavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_value"

    value: str
    file_name: FileName = "model.pt"
    existing: Length | None = None  # The length of a file that is already at the path.
    after: tuple[str, ...] = ()  # Values that the same process first saves there, or refuses.
    obstacle: obstacles.Obstacle | None = None

    def __post_init__(self) -> None:
        if self.obstacle and (self.expect != "either" or self.after or self.existing is not None):
            raise ValueError("obstacle: expected it beside expect: either, and no earlier file")

    def _own_features(self) -> set[str]:
        lines = (*self.after, self.value)
        return other_ops.for_saving(f for v in lines for f in traits.of(v).features)

    def prepare(self) -> Prepared:
        return Prepared(kept=evaluate(self.value))

    def is_bulky(self) -> bool:
        return any(map(save_requests.is_bulky, (*self.after, self.value)))

    def weight(self) -> int:
        return traits.of(self.value).weight

    def describe(self) -> str:
        lines = (
            made_by(v, AS_SAVED, target=repr(self.file_name)) for v in (*self.after, self.value)
        )
        return (
            f"the writer, in place of {'; then '.join(lines)}{obstacles.described(self.obstacle)}"
        )

    def _pytorchs_bytes(self, path: str) -> bytes:
        folder = folder_for(path) if path.isascii() else STREAM_FOLDER
        return builder.build(evaluate(self.value).value, AS_SAVED, folder).to_bytes()

    def _save(self, line: str, path: Path, bench: Bench, *, may_refuse: bool) -> Verdict:
        value = evaluate(line).value
        answer = bench.ask_once(self.op, path, "written", save_requests.fields(value))
        if may_refuse and answer.kind == "rejected":
            return Verdict(Outcome.PASS, by_refusal=True)
        if answer.kind == "rejected":
            return bench.refusal(self.needs(), "save", answer.content)
        data = self._unless_done(answer, "save", bench) or output(path)
        if isinstance(data, Verdict):
            return data
        return judge_save(io.BytesIO(data), value, False, self, bench)

    def _past_the_obstacle(self, path: Path, bench: Bench) -> Verdict:
        blocked = obstacles.obstructed(path, self.obstacle)
        verdict = self._save(self.value, blocked, bench, may_refuse=True)
        if verdict.outcome is Outcome.BAD_OUTPUT and not blocked.is_file():
            return unreported(verdict, "SAVE-NO-PLACE")
        if not verdict.by_refusal:
            return verdict
        return recovered(verdict, self._save(self.value, path, bench, may_refuse=False))

    def attempt(self, bench: Bench) -> Verdict:
        path = bench.path_for(self.file_name)
        if self.obstacle:
            return self._past_the_obstacle(path, bench)
        if self.existing is not None:
            path.write_bytes(filler.noise(b"existing", self.existing))
        for number, line in enumerate((*self.after, self.value), 1):
            may_refuse = number <= len(self.after) or self.expect == "either"
            verdict = self._save(line, path, bench, may_refuse=may_refuse)
            if verdict.outcome is not Outcome.PASS:
                which = f" of save {number}" if self.after else ""
                return replace(verdict, subject=verdict.subject + which)
        if _IDENTICAL not in self.rules or verdict.by_refusal:
            return verdict
        expected, data = self._pytorchs_bytes(str(path)), path.read_bytes()
        if data == expected:
            return verdict
        verdict = Verdict(Outcome.BAD_OUTPUT, "file", first_difference(expected, data), _IDENTICAL)
        return verdict.if_claimed(self.needs() <= bench.claims)

    def golden(self) -> Golden:
        *earlier, own = (save_requests.fields(evaluate(v).value) for v in (*self.after, self.value))
        listed: dict[str, Any] = {"file_name": self.file_name, **own}
        listed |= {"after": earlier} if earlier else {}
        listed |= {"obstacle": self.obstacle} if self.obstacle else {}
        if _IDENTICAL in self.rules:
            written = self._pytorchs_bytes(self.file_name)
            listed["written_sha256"] = hashlib.sha256(written).hexdigest()
        return Golden(listed)

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(
            request=values.GRAPH,
            result=WRITTEN,
            has_file=False,
            required=values.GRAPH,
            optional={
                "after": terms.list_of(terms.closed(values.GRAPH)),
                "obstacle": obstacles.SCHEMA,
            },
        )
