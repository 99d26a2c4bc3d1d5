"""What the cases of all ops that save a value have in common."""

import lzma
import zlib
from dataclasses import replace
from pathlib import Path

from ptconform.adapter.messages import Answer
from ptconform.building import compression
from ptconform.building.recipe import Codec
from ptconform.ops.bases.saved_checkpoints import LARGEST_OUTPUT
from ptconform.ops.interface import Case, CaseContext
from ptconform.verdict import Outcome, Verdict


def unless_done(
    case: Case, answer: Answer, subject: object, context: CaseContext
) -> Verdict | None:
    """The verdict on a save that the writer did not carry out."""
    if answer.kind == "unsupported":
        return Verdict(Outcome.UNSUPPORTED, str(subject), answer.content)
    if answer.kind == "rejected" and case.expect == "either":
        return Verdict(Outcome.PASS, by_refusal=True)
    if answer.kind == "rejected":
        return context.refusal(context.needs, subject, answer.content)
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
