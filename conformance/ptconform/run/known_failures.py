"""Reading a known-failures file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from ptconform.cases.kinds import all_kinds
from ptconform.errors import SetupError, suggestion
from ptconform.files import yaml_document
from ptconform.files.yaml_document import Document, check_format, listed
from ptconform.verdict import Outcome

FORMAT = 1
RECORDABLE = tuple(
    outcome
    for outcome in Outcome
    if outcome not in (Outcome.SKIPPED, Outcome.INCONCLUSIVE, Outcome.PROTOCOL_ERROR)
)


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    case: str
    outcome: str | list[str]
    reason: str
    excludes: str | list[str] = []
    releases: str | list[str] | None = None


class KnownFailuresFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int = FORMAT
    suite: str | None = None
    failures: list[_Entry] = []


@dataclass(frozen=True)
class KnownFailure:
    outcomes: tuple[Outcome, ...]
    reason: str
    excludes: tuple[str, ...] = ()
    place: tuple[str, int] | None = field(default=None, compare=False)  # Its file and line.


@dataclass(frozen=True)
class Row:
    """An entry as the file lists it. A case can have one for each release."""

    case: str
    failure: KnownFailure
    releases: tuple[str, ...] = ()  # Empty, it stands for all.

    def holds_on(self, release: str | None) -> bool:
        return not self.releases or release in self.releases


@dataclass(frozen=True)
class KnownFailures:
    entries: dict[str, KnownFailure]  # Those that hold on `release`, by case id.
    suite: str | None = None
    document: Document | None = None
    rows: tuple[Row, ...] = ()  # Of every release, in the file's order.
    release: str | None = None
    releases: tuple[str, ...] = ()  # All that the profile lists.

    def on_release(self, release: str | None, releases: tuple[str, ...]) -> "KnownFailures":
        entries = {row.case: row.failure for row in self.rows if row.holds_on(release)}
        return replace(self, entries=entries, release=release, releases=releases)

    def check_releases(self, names: Sequence[str]) -> None:
        """An entry with a mistyped name would never be checked."""
        for index, row in enumerate(self.rows):
            if self.document and (unknown := [each for each in row.releases if each not in names]):
                choices = ", ".join(names) or "it lists none"
                message = f"expected a release of the profile ({choices}), got {unknown[0]}"
                raise self.document.error(message, "failures", index, "releases")

    @property
    def excludes(self) -> frozenset[str]:
        """The kinds of input that the properties leave out."""
        return frozenset(kind for entry in self.entries.values() for kind in entry.excludes)

    def predates(self, version: str) -> bool:
        """Whether the file was written by a suite older than that version."""
        return self.suite is not None and _numbers(self.suite) < _numbers(version)


def load_optional(path: Path | None, *, may_be_absent: bool = False) -> KnownFailures:
    if path is None or (may_be_absent and not path.exists()):
        return KnownFailures({})
    if not path.exists():
        raise SetupError(f"{path} does not exist; a run with --update-known-failures makes it")
    return load(path)


def load(path: Path) -> KnownFailures:
    return from_document(yaml_document.read(path, scalars_as_text=True))


def from_document(document: Document) -> KnownFailures:
    check_format(document, FORMAT)
    stored = document.decode(KnownFailuresFile)
    if stored.suite is not None and not re.fullmatch(r"v?\d{1,9}(\.\d{1,9})*", stored.suite):
        raise document.error(f"expected a version such as 0.1.0, got {stored.suite}", "suite")
    rows: list[Row] = []
    taken: dict[str, set[str]] = {}  # The releases of each case so far.
    for index, entry in enumerate(stored.failures):
        releases = tuple(listed(entry.releases or []))
        if entry.releases is not None and not releases:
            message = "expected the name of a release; without the key, the entry holds on all"
            raise document.error(message, "failures", index, "releases")
        earlier = taken.get(entry.case)
        if earlier is not None and not (earlier and releases and earlier.isdisjoint(releases)):
            raise document.error(f"{entry.case} is listed twice", "failures", index, "case")
        taken.setdefault(entry.case, set()).update(releases)
        try:
            outcomes = _outcomes(listed(entry.outcome))
        except ValueError as error:
            raise document.error(str(error), "failures", index, "outcome") from None
        for kind in listed(entry.excludes):
            if kind not in all_kinds():
                message = f"expected a kind from `ptconform list kinds`, or a feature, got {kind}"
                raise document.error(
                    message + suggestion(kind, all_kinds()), "failures", index, "excludes"
                )
        node = document.node("failures", index)
        place = (str(document.path), node.start_mark.line + 1) if node else None
        excludes = tuple(listed(entry.excludes))
        failure = KnownFailure(outcomes, entry.reason, excludes, place)
        rows.append(Row(entry.case, failure, releases))
    return KnownFailures({}, stored.suite, document, tuple(rows)).on_release(None, ())


def _outcomes(names: list[str]) -> tuple[Outcome, ...]:
    if Outcome.PROTOCOL_ERROR in names:
        raise ValueError("a protocol-error is the adapter's own fault, and cannot be recorded")
    for name in names:
        if name not in RECORDABLE:
            hint = suggestion(name, RECORDABLE)
            raise ValueError(f"expected one of {', '.join(RECORDABLE[1:])}, got {name}{hint}")
    if set(names) <= {Outcome.PASS}:
        raise ValueError("expected a failure; pass can be listed only beside one")
    return tuple(map(Outcome, names))


def _numbers(version: str) -> list[int]:
    numbers = [int(number) for number in re.findall(r"\d+", version)]
    return numbers + [0] * (3 - len(numbers))
