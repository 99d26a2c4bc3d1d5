"""A case of write_value: a value to save, after which the file is judged."""

import hashlib
import io
from typing import ClassVar

from ptconform.building import builder, needs
from ptconform.building.archives import filler
from ptconform.building.archives.recipe import Length
from ptconform.building.recipe import AS_SAVED
from ptconform.building.scripts.evaluator import evaluate
from ptconform.ops.bases import save_requests
from ptconform.ops.bases.checkpoint_case import made_by
from ptconform.ops.bases.saved_checkpoints import judge_save
from ptconform.ops.bases.saving_case import SavingCase, output
from ptconform.ops.interface import Bench, FileName, Golden, Prepared
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.quoting import first_difference
from ptconform.schemas import values
from ptconform.verdict import Outcome, Verdict
from ptref.container.names import STREAM_FOLDER, folder_for

_IDENTICAL = "SAVE-IDENTICAL"


class SaveCase(SavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_value"

    value: str
    file_name: FileName = "model.pt"
    existing: Length | None = None  # The length of a file that is already at the path.

    def _own_features(self) -> set[str]:
        return save_requests.saving_features(needs.traits(self.value).features)

    def prepare(self) -> Prepared:
        return Prepared(kept=evaluate(self.value))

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
        answer = bench.ask_once(self.op, path, "written", save_requests.fields(value))
        data = self._unless_done(answer, "save", bench) or output(path)
        if isinstance(data, Verdict):
            return data
        verdict = judge_save(io.BytesIO(data), value, False, self, bench)
        expected = self._pytorchs_bytes(str(path)) if _IDENTICAL in self.rules else data
        if verdict.outcome is not Outcome.PASS or data == expected:
            return verdict
        verdict = Verdict(Outcome.BAD_OUTPUT, "file", first_difference(expected, data), _IDENTICAL)
        return verdict.if_claimed(self.needs() <= bench.claims)

    def golden(self) -> Golden:
        listed = {"file_name": self.file_name, **save_requests.fields(evaluate(self.value).value)}
        if _IDENTICAL in self.rules:
            written = self._pytorchs_bytes(self.file_name)
            listed["written_sha256"] = hashlib.sha256(written).hexdigest()
        return Golden(listed)

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(request=values.GRAPH, result=WRITTEN, has_file=False, required=values.GRAPH)
