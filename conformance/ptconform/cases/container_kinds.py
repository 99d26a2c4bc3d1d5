"""The kinds of archive and of call that no feature sets apart."""

from collections.abc import Callable
from dataclasses import dataclass

from ptconform.building.archives.builder import bytes_of
from ptconform.building.archives.recipe import Data, Record
from ptconform.cases.demands import needs
from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.ops.interface import Case
from ptconform.ops.read_records import calls as reads
from ptconform.ops.read_records.case import ReadCase
from ptconform.ops.write_records import calls as writes
from ptconform.ops.write_records.case import WriteCase
from ptconform.ops.write_records.model import SAFE_ALIGNMENT, WriterModel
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


KINDS: dict[str, tuple[str, Callable[[_Input], bool]]] = {
    "non-ascii-names": (
        "A name or folder that is not ASCII.",
        lambda i: not "".join(i.texts).isascii(),
    ),
    "nul-in-names": ("A name with a NUL.", lambda i: "\0" in "".join(i.texts)),
    "long-names": (
        "A full name of 512 bytes or more.",
        lambda i: any(len(f"{i.folder}/{name}".encode()) >= 512 for name in i.names),
    ),
    "names-differing-in-case": (
        "Two records whose names differ only in ASCII case.",
        lambda i: len({name.encode().lower() for name in i.names}) < len(set(i.names)),
    ),
    "repeated-names": ("A name that is added twice.", lambda i: len(set(i.names)) < len(i.names)),
    "empty-records": ("A record of no bytes.", lambda i: b"" in i.payloads),
    "descriptor-lookalikes": (
        "A payload that begins like a descriptor.",
        lambda i: any(payload.startswith(DESCRIPTOR_32.magic) for payload in i.payloads),
    ),
    "other-alignments": ("An alignment other than 64.", lambda i: i.alignment != 64),
    "zero-alignment": ("An alignment of 0.", lambda i: i.alignment == 0),
    "huge-alignments": (
        f"An alignment above {SAFE_ALIGNMENT}.",
        lambda i: i.alignment > SAFE_ALIGNMENT,
    ),
    "callers-id": ("The caller puts a serialization id.", lambda i: i.puts(ID_NAME)),
    "callers-version": ("The caller puts a version record.", lambda i: i.puts(*VERSION_NAMES)),
    "calls-after-close": (
        "Any call after close.",
        lambda i: any(isinstance(call, writes.Close) for call in i.calls[:-1]),
    ),
    "parallel-with-deflate": (
        "Several handles, on an archive with a deflated record.",
        lambda i: i.deflates and i.has_call(reads.GetParallel, reads.GetIntoParallel),
    ),
    "parallel-with-damage": (
        "Several handles, on a damaged file.",
        lambda i: i.damaged and i.has_call(reads.GetParallel, reads.GetIntoParallel),
    ),
    "damage": ("A damaged file.", lambda i: i.damaged),
    "damage-with-deflate": (
        "A damaged file with a deflated record.",
        lambda i: i.damaged and i.deflates,
    ),
}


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


def input_of(case: Case) -> _Input | None:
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
            deflates="write.deflate" in needs(case),
        )
    if not isinstance(case, ReadCase) or not case.archive:
        return None
    return _Input(
        folder=case.archive.folder or "",
        names=[record.name for record in case.archive.records],
        payloads=list(map(_start, case.archive.records)),
        calls=[*(case.calls or ()), *case.also],
        alignment=case.archive.alignment,
        deflates="read.deflate" in needs(case),
        damaged=case.any_answer,
    )
