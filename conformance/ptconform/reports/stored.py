"""The layout of the JSON report, and reading one. docs/ci.md explains each key."""

import json
from pathlib import Path

import msgspec
from msgspec import Struct

from ptconform.errors import SetupError
from ptconform.verdict import Expect, Outcome, Standing

FORMAT = 1
LARGEST = 256 << 20


class StoredCase(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    op: str
    outcome: Outcome
    rules: tuple[str, ...]
    features: tuple[str, ...]
    expect: Expect
    standing: Standing
    seconds: float
    factors: dict[str, str] | None = None
    broken_rule: str = ""
    detail: str = ""
    unchecked: bool = False  # An `unsupported` for taking what could have been refused.
    unmeasured: bool = False  # Skipped after right answers, whose cost could not be measured.
    subject: str = ""  # This and the hint are parts of the detail.
    hint: str = ""
    passes_alone: bool = False
    fails_after: str = ""
    data: str = ""  # A hash of the wrong data.
    delivered: tuple[str, ...] = ()  # These two are features whose data may be left out.
    passed_over: tuple[str, ...] = ()
    log: str = ""
    known_reason: str = ""
    known_outcomes: tuple[Outcome, ...] = ()
    known_data: str = ""
    newer_than_known_failures: bool = False
    # The rest is what a merged report needs to explain a failure.
    known_place: tuple[str, int] | None = None
    since: str = ""
    why: str = ""
    made_by: str = ""
    rerun: str = ""


class StoredCause(Struct, frozen=True, kw_only=True, omit_defaults=True):
    title: str
    rule: str
    outcome: Outcome
    cases: tuple[str, ...]  # The simplest first.
    condition: str = ""
    level: str = ""
    pytorch: str = ""
    rerun: str = ""


class StoredShardedRun(Struct, frozen=True):
    """What a shard is a part of."""

    full: bool
    cases: int
    ids: str  # A digest of the ids of all its cases.
    setup: dict[str, str]  # What else its shards must share, each as text or a digest.


class StoredGate(Struct, frozen=True):
    passed: bool
    problems: tuple[str, ...]


class StoredLevel(Struct, frozen=True, omit_defaults=True):
    name: str
    met: bool
    claimed: bool = False
    missed: bool = False  # A case shows that it is not met. Otherwise, some did not run.


class StoredReport(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    suite: str
    implementation: str
    full: bool
    strict: bool
    shard: tuple[int, int] | None = None
    shard_of: StoredShardedRun | None = None
    seed: int | None = None  # This and the next two are only from the properties.
    examples: dict[str, int] | None = None
    saved: dict[str, str] | None = None
    claims: tuple[str, ...]
    gate: StoredGate
    calls_what_files_name: bool = False
    causes: tuple[StoredCause, ...] | None = None  # None in a report of 0.1.0.
    known_causes: tuple[StoredCause, ...] = ()
    levels: tuple[StoredLevel, ...] = ()
    features: dict[str, dict[str, int]]
    cases: tuple[StoredCase, ...]


def load(path: Path) -> StoredReport:
    try:
        with path.open("rb") as file:
            text = file.read(LARGEST + 1)
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None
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
