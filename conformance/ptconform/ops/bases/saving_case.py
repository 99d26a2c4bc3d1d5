"""What the cases of all ops that save a value have in common."""

import lzma
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from ptconform.adapter.messages import Answer
from ptconform.building import compression
from ptconform.building.recipe import Codec
from ptconform.ops.bases.saved_checkpoints import LARGEST_OUTPUT
from ptconform.ops.interface import Bench, Case
from ptconform.verdict import Outcome, Verdict


class SavingCase(Case, frozen=True, kw_only=True):
    writes: ClassVar[bool] = True

    def needs_holes(self) -> bool:
        return False

    def smaller(self) -> Iterator["SavingCase"]:
        return iter(())

    def _unless_done(self, answer: Answer, subject: object, bench: Bench) -> Verdict | None:
        if answer.kind == "unsupported":
            return Verdict(Outcome.UNSUPPORTED, str(subject), answer.content)
        if answer.kind == "rejected" and self.expect == "either":
            return Verdict(Outcome.PASS, by_refusal=True)
        if answer.kind == "rejected":
            return bench.refusal(self.needs(), subject, answer.content)
        return None


def unreported(verdict: Verdict, rule: str) -> Verdict:
    """What is wrong with the output of a save that could not succeed, but was said to."""
    return replace(verdict, detail=f"the save reported no error, but {verdict.detail}", rule=rule)


def recovered(refusal: Verdict, following: Verdict) -> Verdict:
    """A save that has failed must leave nothing behind that spoils the next."""
    if following.outcome is Outcome.PASS:
        return refusal
    return replace(following, subject=f"{following.subject} after a save that failed")


def output(path: Path, codec: Codec | None = None) -> bytes | Verdict:
    try:
        with compression.OPENERS[codec](path) if codec else path.open("rb") as file:
            data: bytes = file.read(LARGEST_OUTPUT + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        rule = "STREAM-THROUGH" if codec else None
        return Verdict(Outcome.BAD_OUTPUT, "file", f"it cannot be read: {error}", rule)
    if len(data) > LARGEST_OUTPUT:
        return Verdict(Outcome.BAD_OUTPUT, "file", f"it has more than {LARGEST_OUTPUT} bytes")
    return data
