"""From a writer's answers, and the file that it left, to a verdict."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from ptconform.adapter.messages import Answer, Call
from ptconform.catalog.features import feature_of_rule
from ptconform.catalog.record_names import ID_NAME
from ptconform.ops.interface import Case, CaseContext
from ptconform.ops.write_records import content_rules
from ptconform.ops.write_records.model import WriterModel
from ptconform.verdict import Outcome, Verdict
from ptconform.writer_rules import form_rules, written
from ptconform.writer_rules.breach import Breach, UnparsableError
from ptref.container.layout import PADDING_FIELD_ID, ZIP64_FIELD_ID

_UNHASHED_SIZE = 1 << 30
_MOVING_PAYLOADS = ("ZIP-DESCRIPTOR-USE", "ZIP64-SHAPE", "PAD-ALIGN", "PAD-FIELD", "PAD-LENGTH")


def judge_answers(
    case: Case,
    model: WriterModel,
    calls: Sequence[Call],
    answers: list[Answer],
    context: CaseContext,
) -> tuple[list[Verdict], bool]:
    """What is amiss in the answers, and whether the model now tells what the file must hold."""
    findings = []
    for call, answer in zip(calls, answers, strict=True):
        demand = model.demand(call)
        if answer.kind == "unsupported":
            findings.append(Verdict(Outcome.UNSUPPORTED, str(call), answer.content))
        elif answer.kind == "rejected" and demand.expect == "accept":
            findings.append(context.refusal(context.needs, call, answer.content))
            return findings, False
        elif answer.kind == "value" and demand.expect == "reject":
            claimed = (feature_of_rule(demand.rule or "") or case.op) in context.claims
            detail = "expected a refusal, but it was taken"
            taken = Verdict(Outcome.FALSE_ACCEPT, str(call), detail, demand.rule)
            return [*findings, taken.if_claimed(claimed)], False
        elif answer.kind == "value":
            model.apply(call)
    # Of a call that was unsupported, nobody knows what it left in the file.
    return findings, model.closed and not findings


def breaches(path: Path, model: WriterModel) -> list[Breach]:
    """The first breach of each rule."""
    if not path.is_file():
        return [
            Breach("WRITE-CONTENT", "file", "close was taken, but there is no file at the path")
        ]
    first: dict[str, Breach] = {}
    with path.open("rb") as file:
        try:
            for breach in _check(written.parse(written.bytes_of(file)), model):
                first.setdefault(breach.rule, breach)
        except UnparsableError as error:
            first.setdefault(error.breach.rule, error.breach)
            if feature_of_rule(error.breach.rule):  # Waiving that rule must not excuse the rest.
                first.setdefault("ZIP-WELL-FORMED", error.breach._replace(rule="ZIP-WELL-FORMED"))
    return list(first.values())


def _check(archive: written.Written, model: WriterModel) -> Iterator[Breach]:
    yield from content_rules.check(archive, model)
    promises_offsets = ".format_version" in model.records
    for breach in form_rules.check(archive, model.alignment):
        yield breach
        if promises_offsets and breach.rule in _MOVING_PAYLOADS:
            yield breach._replace(rule="PAD-PREDICTABLE")
    for part in archive.parts if promises_offsets else ():
        if any(key not in (ZIP64_FIELD_ID, PADDING_FIELD_ID) for key, _ in part.local_fields):
            yield part.breach("PAD-PREDICTABLE", "its local header has another extra field")


def digest(path: Path) -> str:
    """The SHA-256 of a sound file, less its payloads of 1 GiB and more, which are holes."""
    hashed = hashlib.sha256()
    with path.open("rb") as file:
        archive = written.parse(written.bytes_of(file))
        skipped = [(p.offset, p.offset + p.size) for p in archive.parts if p.size >= _UNHASHED_SIZE]
        position = 0
        for start, end in [*skipped, (archive.data.size, 0)]:
            hashed.update(archive.data.read(position, start - position))
            position = end
    return hashed.hexdigest()


def stored_id(path: Path) -> bytes | None:
    with path.open("rb") as file:
        archive = written.parse(written.bytes_of(file))
        parts = [part for part in archive.parts if part.full_name.endswith(b"/" + ID_NAME.encode())]
        return content_rules.payload(archive, parts[-1], 4096) if parts else None
