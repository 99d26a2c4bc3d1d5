"""The report for programs: its layout, and writing and reading it. docs/ci.md explains each key."""

import json
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from ptconform import __version__
from ptconform.errors import SetupError
from ptconform.reports.report import TALLIES, Report, tallies_by_feature, tally
from ptconform.run.gate import Graded, Standing
from ptconform.verdict import Outcome

FORMAT = 1
LARGEST = 256 << 20


class StoredCase(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    op: str
    outcome: Outcome
    rules: tuple[str, ...]
    features: tuple[str, ...]
    expect: Literal["accept", "reject", "either"]
    standing: Standing
    seconds: float
    broken_rule: str = ""
    detail: str = ""
    log: str = ""
    known_reason: str = ""
    known_outcomes: tuple[Outcome, ...] = ()
    newer_than_known_failures: bool = False
    # The rest is what a merged report needs to explain a failure.
    known_place: tuple[str, int] | None = None
    since: str = ""
    why: str = ""
    made_by: str = ""
    rerun: str = ""


class StoredWhole(Struct, frozen=True):
    """What a shard is a part of."""

    full: bool
    cases: int
    ids: str  # A digest of the ids of all its cases.
    setup: dict[str, str]  # What else its shards must share, each as text or a digest.


class StoredGate(Struct, frozen=True):
    passed: bool
    problems: tuple[str, ...]


class StoredReport(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    suite: str
    implementation: str
    full: bool
    strict: bool
    shard: tuple[int, int] | None = None
    shard_of: StoredWhole | None = None
    seed: int | None = None  # This and the next two are only from the properties.
    examples: dict[str, int] | None = None
    saved: dict[str, str] | None = None
    claims: tuple[str, ...]
    gate: StoredGate
    features: dict[str, dict[str, int]]
    cases: tuple[StoredCase, ...]


def stored(report: Report) -> StoredReport:
    gate = report.gate
    made = StoredReport(
        format=FORMAT,
        suite=__version__,
        implementation=report.implementation,
        full=gate.full,
        strict=gate.strict,
        claims=tuple(sorted(gate.claims)),
        gate=StoredGate(gate.passed, tuple(gate.problems)),
        features={
            feature: {name: counts[name] for name in TALLIES}
            for feature, counts in tallies_by_feature(gate).items()
        },
        cases=tuple(_case(each, report) for each in gate.graded),
    )
    return msgspec.structs.replace(made, **report.details)


def render(report: Report) -> bytes:
    # Not msgspec's encoder, which refuses the lone surrogates that a name can have.
    return json.dumps(msgspec.to_builtins(stored(report)), indent=1).encode() + b"\n"


def load(path: Path) -> StoredReport:
    with path.open("rb") as file:
        text = file.read(LARGEST + 1)
    advice = "expected a report of `ptconform run --json`"
    if len(text) > LARGEST:
        raise SetupError(f"{path}: {advice}, which has at most {LARGEST >> 20} MiB")
    try:
        document = json.loads(text)
        stated = document.get("format") if isinstance(document, dict) else None
        if isinstance(stated, int) and stated > FORMAT:
            raise SetupError(f"{path}: a report of the format {stated} needs a newer ptconform")
        return msgspec.convert(document, StoredReport)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise SetupError(f"{path}: {advice}: {error if text else 'the file is empty'}") from None


def _case(graded: Graded, report: Report) -> StoredCase:
    result, case, entry = graded.result, graded.result.case, graded.entry
    made = StoredCase(
        id=case.id,
        op=case.op,
        outcome=result.outcome,
        rules=case.rules,
        features=tuple(sorted(case.needs())),
        expect=case.expect,
        standing=graded.standing,
        seconds=round(result.seconds, 4),
        broken_rule=result.verdict.rule or "",
        detail=result.verdict.summary,
        log=result.log,
        known_reason=entry.reason if entry else "",
        known_outcomes=entry.outcomes if entry else (),
        newer_than_known_failures=graded.newer,
    )
    if tally(graded) not in ("failed", "warned"):
        return made
    rerun = dict(report.rerun(graded)).get("rerun", "")
    return msgspec.structs.replace(
        made,
        known_place=entry.place if entry else None,
        since=case.since,
        why=case.why,
        made_by=case.describe(),
        rerun=rerun,
    )
