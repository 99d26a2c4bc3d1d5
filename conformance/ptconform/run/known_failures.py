"""Reading a known-failures file, of either format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from ptconform.cases.kinds import JOINT, all_kinds
from ptconform.errors import SetupError, suggestion
from ptconform.files import yaml_document
from ptconform.files.yaml_document import Document, as_list, check_format
from ptconform.files.yaml_mistakes import Steps
from ptconform.judging.hashes.replies import DIGITS
from ptconform.verdict import Outcome

FORMAT = 2
VARIES = "varies"
DATA_PATTERN = f"{VARIES}|[0-9a-f]{{{DIGITS}}}"
RECORDABLE = tuple(
    outcome
    for outcome in Outcome
    if outcome not in (Outcome.SKIPPED, Outcome.INCONCLUSIVE, Outcome.PROTOCOL_ERROR)
)


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    case: str
    outcome: str | list[str]
    data: str | dict[str, str] | None = None
    excludes: str | list[str] = []
    releases: str | list[str] | None = None


class _Cause(msgspec.Struct, forbid_unknown_fields=True):
    reason: str
    cases: list[_Entry] = []


class KnownFailuresFile(msgspec.Struct, forbid_unknown_fields=True):
    format: int = FORMAT
    suite: str | None = None
    causes: list[_Cause] = []


class _FlatEntry(msgspec.Struct, forbid_unknown_fields=True):
    case: str
    outcome: str | list[str]
    reason: str
    excludes: str | list[str] = []
    releases: str | list[str] | None = None


class FlatFile(msgspec.Struct, forbid_unknown_fields=True):
    """Format 1, in which each entry has a reason of its own."""

    format: int = 1
    suite: str | None = None
    failures: list[_FlatEntry] = []


@dataclass(frozen=True)
class KnownFailure:
    outcomes: tuple[Outcome, ...]
    reason: str
    excludes: tuple[str, ...] = ()
    place: tuple[str, int] | None = field(default=None, compare=False)  # Its file and line.
    data: str = ""  # The hash of the wrong data, or VARIES. Empty, it was never recorded.

    @property
    def has_hash(self) -> bool:
        return self.data not in ("", VARIES)


@dataclass(frozen=True)
class Row:
    """An entry as the file lists it. A case can have one for each release."""

    case: str
    failure: KnownFailure  # Without its data.
    releases: tuple[str, ...] = ()  # Empty, it stands for all.
    data: str | Mapping[str, str] = ""  # One for all its releases, or by release.
    at: Steps = field(default=(), compare=False)  # Its place in the document.

    def on(self, release: str | None) -> KnownFailure:
        data = self.data if isinstance(self.data, str) else self.data.get(release or "", "")
        return replace(self.failure, data=data)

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
        entries = {row.case: row.on(release) for row in self.rows if row.holds_on(release)}
        return replace(self, entries=entries, release=release, releases=releases)

    def check_releases(self, names: Sequence[str]) -> None:
        """An entry with a mistyped name would never be checked."""
        for row in self.rows:
            with_data = () if isinstance(row.data, str) else row.data
            for key, named in (("releases", row.releases), ("data", with_data)):
                if self.document and (unknown := [each for each in named if each not in names]):
                    choices = ", ".join(names) or "it lists none"
                    message = f"expected a release of the profile ({choices}), got {unknown[0]}"
                    raise self.document.error(message, *row.at, key)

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
    stored = document.decode(FlatFile) if is_flat(document) else document.decode(KnownFailuresFile)
    if stored.suite is not None and not re.fullmatch(r"v?\d{1,9}(\.\d{1,9})*", stored.suite):
        raise document.error(f"expected a version such as 0.1.0, got {stored.suite}", "suite")
    rows: list[Row] = []
    taken: dict[str, set[str]] = {}  # The releases of each case so far.
    for at, entry, reason in _entries(stored):
        releases = tuple(as_list(entry.releases or []))
        if entry.releases is not None and not releases:
            message = "expected the name of a release; without the key, the entry holds on all"
            raise document.error(message, *at, "releases")
        earlier = taken.get(entry.case)
        if earlier is not None and not (earlier and releases and earlier.isdisjoint(releases)):
            raise document.error(f"{entry.case} is listed twice", *at, "case")
        taken.setdefault(entry.case, set()).update(releases)
        try:
            outcomes = _outcomes(as_list(entry.outcome))
        except ValueError as error:
            raise document.error(str(error), *at, "outcome") from None
        for kind in (kind for each in as_list(entry.excludes) for kind in each.split(JOINT)):
            if kind not in all_kinds():
                message = f"expected a kind from `ptconform list kinds`, or a feature, got {kind}"
                raise document.error(message + suggestion(kind, all_kinds()), *at, "excludes")
        node = document.node(*at)
        place = (str(document.path), node.start_mark.line + 1) if node else None
        excludes = tuple(as_list(entry.excludes))
        failure = KnownFailure(outcomes, reason, excludes, place)
        data = entry.data or ""
        for each in data.values() if isinstance(data, dict) else filter(None, [data]):
            if not re.fullmatch(DATA_PATTERN, each):
                message = f"expected {VARIES}, or the {DIGITS} hex digits of a hash, got {each}"
                raise document.error(message, *at, "data")
        rows.append(Row(entry.case, failure, releases, data, at))
    return KnownFailures({}, stored.suite, document, tuple(rows)).on_release(None, ())


def is_flat(document: Document) -> bool:
    """Whether it has format 1, which need not say so."""
    keys = document.data if isinstance(document.data, dict) else {}
    return str(keys["format"]) == "1" if "format" in keys else "causes" not in keys


def _entries(stored: FlatFile | KnownFailuresFile) -> Iterator[tuple[Steps, _Entry, str]]:
    """Each with its place and its reason."""
    if isinstance(stored, FlatFile):
        for index, flat in enumerate(stored.failures):
            entry = _Entry(flat.case, flat.outcome, None, flat.excludes, flat.releases)
            yield ("failures", index), entry, flat.reason
        return
    for number, cause in enumerate(stored.causes):
        for index, entry in enumerate(cause.cases):
            yield ("causes", number, "cases", index), entry, cause.reason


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
