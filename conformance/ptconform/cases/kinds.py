"""Kinds of input, by which a known failure keeps its fault out of the properties."""

from collections.abc import Callable
from dataclasses import dataclass

from ptconform.archives.builder import bytes_of
from ptconform.archives.recipe import Data, Record
from ptconform.catalog.features import all_features
from ptconform.ops.interface import Case
from ptconform.ops.read_records import calls as reads
from ptconform.ops.read_records.case import ReadCase
from ptconform.ops.write_records import calls as writes
from ptconform.ops.write_records.case import WriteCase
from ptconform.ops.write_records.model import ID_NAME, SAFE_ALIGNMENT, VERSION_NAMES, WriterModel
from ptconform.ops.write_records.steps import PutStep
from ptref.container.layout import DESCRIPTOR_32


@dataclass(frozen=True)
class _Input:
    """What a case gives an implementation, whichever its op."""

    folder: str
    names: list[str]  # Of the records, once for each time that one is added.
    payloads: list[bytes]
    calls: list[object]
    alignment: int
    deflates: bool
    damaged: bool = False

    @property
    def texts(self) -> list[str]:
        return [
            self.folder,
            *self.names,
            *(c.name for c in self.calls if isinstance(c, reads.Named)),
        ]

    def has_call(self, *kinds: type) -> bool:
        return any(isinstance(call, kinds) for call in self.calls)

    def puts(self, *names: str) -> bool:
        return any(isinstance(c, PutStep | writes.Add) and c.name in names for c in self.calls)


@dataclass(frozen=True)
class Kind:
    summary: str
    applies: Callable[[_Input], bool]


KINDS = {
    "non-ascii-names": Kind(
        "A name or folder that is not ASCII.", lambda i: not "".join(i.texts).isascii()
    ),
    "nul-in-names": Kind("A name with a NUL.", lambda i: "\0" in "".join(i.texts)),
    "long-names": Kind(
        "A full name of 512 bytes or more.",
        lambda i: any(len(f"{i.folder}/{name}".encode()) >= 512 for name in i.names),
    ),
    "names-differing-in-case": Kind(
        "Two records whose names differ only in ASCII case.",
        lambda i: len({name.encode().lower() for name in i.names}) < len(set(i.names)),
    ),
    "repeated-names": Kind(
        "A name that is added twice.", lambda i: len(set(i.names)) < len(i.names)
    ),
    "empty-records": Kind("A record of no bytes.", lambda i: b"" in i.payloads),
    "descriptor-lookalikes": Kind(
        "A payload that begins like a descriptor.",
        lambda i: any(payload.startswith(DESCRIPTOR_32.magic) for payload in i.payloads),
    ),
    "other-alignments": Kind("An alignment other than 64.", lambda i: i.alignment != 64),
    "zero-alignment": Kind("An alignment of 0.", lambda i: i.alignment == 0),
    "huge-alignments": Kind(
        f"An alignment above {SAFE_ALIGNMENT}.", lambda i: i.alignment > SAFE_ALIGNMENT
    ),
    "callers-id": Kind("The caller puts a serialization id.", lambda i: i.puts(ID_NAME)),
    "callers-version": Kind("The caller puts a version record.", lambda i: i.puts(*VERSION_NAMES)),
    "calls-after-close": Kind(
        "Any call after close.",
        lambda i: any(isinstance(call, writes.Close) for call in i.calls[:-1]),
    ),
    "parallel-with-deflate": Kind(
        "Several handles, on an archive with a deflated record.",
        lambda i: i.deflates and i.has_call(reads.GetParallel, reads.GetIntoParallel),
    ),
    "parallel-with-damage": Kind(
        "Several handles, on a damaged file.",
        lambda i: i.damaged and i.has_call(reads.GetParallel, reads.GetIntoParallel),
    ),
    "damage": Kind("A damaged file.", lambda i: i.damaged),
    "damage-with-deflate": Kind(
        "A damaged file with a deflated record.", lambda i: i.damaged and i.deflates
    ),
}


def all_kinds() -> list[str]:
    """Every feature is a kind too: that of the inputs that need it."""
    return [*KINDS, *all_features()]


def is_any_of(case: Case, kinds: frozenset[str]) -> bool:
    if not kinds:
        return False
    given = _input_of(case)
    return bool(kinds & case.needs()) or any(
        KINDS[kind].applies(given) for kind in kinds & set(KINDS)
    )


def _start(item: Data | writes.Add) -> bytes:
    """Enough of a payload to tell its kind."""
    match item:
        case Record(hole=int(size)) | Record(until=int(size)):
            return bytes(min(size, 8))
        case writes.Reserve(size=size) | writes.PutZeros(size=size):
            return bytes(min(size, 8))
        case Data():
            return bytes_of(item)[:8]
    return b""


def _input_of(case: Case) -> _Input:
    if isinstance(case, WriteCase):
        adds = [step for step in case.calls if isinstance(step, PutStep | writes.Add)]
        alignments = [
            step.alignment for step in case.calls if isinstance(step, writes.SetAlignment)
        ]
        return _Input(
            folder=WriterModel(case.file_name).folder,
            names=[step.name for step in adds],
            payloads=list(map(_start, adds)),
            calls=list(case.calls),
            alignment=[*alignments, 64][0],
            deflates="write.deflate" in case.needs(),
        )
    assert isinstance(case, ReadCase)
    assert case.archive
    return _Input(
        folder=case.archive.folder or "",
        names=[record.name for record in case.archive.records],
        payloads=list(map(_start, case.archive.records)),
        calls=[*(case.calls or ()), *case.also],
        alignment=case.archive.alignment,
        deflates="read.deflate" in case.needs(),
        damaged=case.any_answer,
    )
