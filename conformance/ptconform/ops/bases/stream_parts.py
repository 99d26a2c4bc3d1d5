"""What a stream holds, one part after another, for the cases that read or write one."""

from collections.abc import Iterable

from ptconform.building import builder, facts, traits
from ptconform.building.archives.builder import bytes_of
from ptconform.building.archives.recipe import Data
from ptconform.building.recipe import AS_SAVED, Codec, Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.needs import forms
from ptconform.ops.bases.checkpoint_case import made_by


class Part(Data, frozen=True, kw_only=True):
    """A save if it has a value, and otherwise bytes of the caller's own."""

    value: str | None = None
    file: Form = AS_SAVED
    skipped: bool = False  # Whether the caller reads past this save, as bytes.

    @property
    def is_save(self) -> bool:
        return self.value is not None and not self.skipped

    def data(self) -> bytes:
        if self.value is None:
            return bytes_of(self, b"stream")
        return builder.build(evaluate(self.value).value, self.file).to_bytes()


def features(parts: Iterable[Part]) -> set[str]:
    """Those of the tensors op that its saves need."""
    found: set[str] = set()
    for part in parts:
        if part.value is not None:
            found |= traits.of(part.value).features
            found |= forms.to_load(facts.of_form(part.file, ".pt", sound=True))
    return found - {"tensors"}


def traits_of(parts: Iterable[Part]) -> list[traits.Traits]:
    return [traits.of(part.value) for part in parts if part.value]


def describe(parts: Iterable[Part], codec: Codec | None) -> str:
    lines = [
        made_by(part.value, part.file)
        if part.value is not None
        else f"f.write({len(part.data())} bytes)"
        for part in parts
    ]
    return "; ".join(lines) + (f"; all through {codec}" if codec else "")
