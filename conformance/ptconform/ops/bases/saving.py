"""What the cases of all ops that save a value have in common."""

import io
import lzma
import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ptconform.building import compression
from ptconform.building.recipe import AS_SAVED, Codec
from ptconform.ops.bases.checkpoint_case import made_by
from ptconform.ops.bases.saved_checkpoints import LARGEST_OUTPUT, judge_save
from ptconform.ops.interface import Case, CaseContext
from ptconform.verdict import Outcome, Verdict


def describe(lines: Iterable[str], file_name: str) -> str:
    saves = (made_by(line, AS_SAVED, target=repr(file_name)) for line in lines)
    return f"the writer, in place of {'; then '.join(saves)}"


def judge_file(path: Path, value: Any, case: Case, context: CaseContext) -> Verdict:
    if isinstance(data := output(path), Verdict):
        return data
    return judge_save(io.BytesIO(data), value, False, case, context)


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
