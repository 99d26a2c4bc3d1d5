"""What to run and what it claims: from a profile, or from a bare command."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from ptconform import locations
from ptconform.adapter.in_process import AdapterFunction
from ptconform.adapter.output import REPLY_MIB
from ptconform.adapter.workspace import Launch
from ptconform.catalog import features, levels
from ptconform.errors import SetupError, suggestion
from ptconform.files import yaml_document
from ptconform.files.yaml_document import Document, as_list, check_format
from ptconform.files.yaml_mistakes import Steps

FORMAT = 1
MOST_JOBS = 256
DEFAULT_TIMEOUT = 10.0
_PYTHON = "{python}"


class _OptionalFeatures(msgspec.Struct, forbid_unknown_fields=True):
    check: str | list[str]
    features: str | list[str]


class _Release(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    check: str | list[str] | None = None
    claims: str | list[str] = []
    disclaims: str | list[str] = []


class ProfileFile(msgspec.Struct, forbid_unknown_fields=True):
    command: str | list[str]
    format: int = FORMAT
    name: str | None = None
    prepare: str | list[str] | None = None
    env: dict[str, str] = {}
    claims: str | list[str] | None = None
    disclaims: str | list[str] = []
    optional: _OptionalFeatures | None = None
    releases: list[_Release] = []
    known_failures: str | None = None
    cases: str | list[str] = []
    match_by: Literal["name", "content"] = "name"
    timeout: Annotated[float, msgspec.Meta(gt=0, le=1e6)] = DEFAULT_TIMEOUT
    reply_mib: Annotated[int, msgspec.Meta(ge=1, le=1 << 20)] = REPLY_MIB
    jobs: Annotated[int, msgspec.Meta(ge=1, le=MOST_JOBS)] = 1


@dataclass(frozen=True)
class Release:
    """Its claims and disclaims override those that the profile makes for all releases."""

    name: str
    check: Launch | None  # Without one, it stands for every release that is left.
    claims: frozenset[str]
    disclaims: frozenset[str]
    claim_patterns: frozenset[str] = frozenset()  # The ids, globs and levels behind `claims`.


@dataclass(frozen=True)
class Target:
    name: str
    launch: Launch | AdapterFunction
    prepare: Launch | None = None
    claims: frozenset[str] = frozenset()
    disclaims: frozenset[str] = frozenset()
    claim_patterns: frozenset[str] = frozenset()  # The ids, globs and levels behind `claims`.
    check: Launch | None = None  # If it fails, the implementation lacks the `optional` features.
    optional: frozenset[str] = frozenset()
    releases: tuple[Release, ...] = ()
    release: str | None = None  # The one that is installed, once the checks have told.
    claims_what_it_answers: bool = True  # The core of each op, that is.
    known_failures: Path | None = None
    cases: tuple[Path, ...] = ()  # The user's own files and folders of cases.
    profile: Path | None = None
    by_content: bool = False  # Whether the names of tensors are ignored.
    timeout: float = DEFAULT_TIMEOUT
    reply_mib: int = REPLY_MIB
    jobs: int = 1  # Adapters at once, unless the command says otherwise.

    @property
    def files(self) -> list[Path]:
        """Those that a run reads."""
        return [path for path in (self.profile, self.known_failures, *self.cases) if path]

    @property
    def levels(self) -> frozenset[str]:
        return levels.named(self.claim_patterns)

    @property
    def title(self) -> str:
        return self.name if self.release is None else f"{self.name}, release {self.release}"

    def for_release(self, release: Release) -> "Target":
        return replace(
            self,
            prepare=None,
            release=release.name,
            claims=self.claims | release.claims,
            claim_patterns=self.claim_patterns | release.claim_patterns,
            disclaims=(self.disclaims - release.claims) | release.disclaims,
        )

    def claims_given(self, answered_ops: set[str]) -> frozenset[str]:
        implied = features.core_of(answered_ops if self.claims_what_it_answers else ())
        return (features.with_core(self.claims) | implied) - self.disclaims

    def with_overrides(
        self,
        claims: Iterable[str],
        disclaims: Iterable[str],
        known_failures: Path | None,
        *,
        by_content: bool = False,
        timeout: float | None = None,
    ) -> "Target":
        """With a caller's choices, which override the profile's."""
        claims, disclaims = (
            [each] if isinstance(each, str) else list(each) for each in (claims, disclaims)
        )
        more = features.resolved(claims, levels.claimable)
        less = features.resolved(disclaims, features.disclaimable)
        return replace(
            self,
            claims=self.claims | more,
            claim_patterns=self.claim_patterns.union(claims),
            disclaims=(self.disclaims - more) | less,
            releases=tuple(
                replace(each, claims=each.claims - less, disclaims=each.disclaims - more)
                for each in self.releases
            ),
            known_failures=known_failures or self.known_failures,
            by_content=by_content or self.by_content,
            timeout=timeout or self.timeout,
        )


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in locations.ADAPTERS.glob("*/profile.yaml"))


def from_command(command: list[str], python: str | None = None) -> Target:
    if not command:
        raise SetupError("expected a command after --")
    return Target(shlex.join(command), Launch(_with_python(command, python)))


def from_function(answer: AdapterFunction) -> Target:
    return Target(getattr(answer, "__qualname__", type(answer).__name__), answer)


def from_name(name: str, python: str | None = None) -> Target:
    """A bundled adapter, or else the profile at that path."""
    if name in bundled_names():
        return from_profile(locations.ADAPTERS / name / "profile.yaml", python)
    if not os.path.exists(name):
        raise SetupError(
            f"{name} is neither a file nor a bundled adapter ({', '.join(bundled_names())})"
            + (suggestion(name, bundled_names()) or "; to run a program, put -- before it")
        )
    try:
        return from_profile(Path(name), python)
    except SetupError as error:
        if Path(name).suffix.lower() in (".yaml", ".yml"):
            raise
        raise SetupError(
            f"{error}\n{name} was read as a profile; to run a program, put -- before it"
        ) from None


def from_profile(path: Path, python: str | None = None) -> Target:
    document = yaml_document.read(path, scalars_as_text=True)
    check_format(document, FORMAT)
    profile = document.decode(ProfileFile)
    folder = path.absolute().parent

    def launch(command: str | list[str], *at: str | int) -> Launch:
        return Launch(
            _with_python(_command_words(document, command, at), python), folder, profile.env
        )

    def release(stated: _Release, *at: str | int) -> Release:
        return Release(
            stated.name,
            None if stated.check is None else launch(stated.check, *at, "check"),
            _features(document, stated.claims, levels.claimable, *at, "claims"),
            _features(document, stated.disclaims, features.disclaimable, *at, "disclaims"),
            frozenset(as_list(stated.claims)),
        )

    _check_releases(document, profile.releases)
    known, optional = profile.known_failures, profile.optional
    own_cases = [profile.cases] if isinstance(profile.cases, str) else profile.cases
    return Target(
        name=profile.name or path.stem,
        launch=launch(profile.command, "command"),
        prepare=None if profile.prepare is None else launch(profile.prepare, "prepare"),
        claims=_features(document, profile.claims or [], levels.claimable, "claims"),
        claim_patterns=frozenset(as_list(profile.claims or [])),
        disclaims=_features(document, profile.disclaims, features.disclaimable, "disclaims"),
        check=None if optional is None else launch(optional.check, "optional"),
        optional=_features(
            document, optional.features if optional else [], features.matching, "optional"
        ),
        releases=tuple(release(each, "releases", n) for n, each in enumerate(profile.releases)),
        claims_what_it_answers=profile.claims is None,
        known_failures=None if known is None else path.parent / os.path.expanduser(known),
        cases=tuple(path.parent / os.path.expanduser(each) for each in own_cases),
        profile=path,
        by_content=profile.match_by == "content",
        timeout=profile.timeout,
        reply_mib=profile.reply_mib,
        jobs=profile.jobs,
    )


def _check_releases(document: Document, releases: list[_Release]) -> None:
    seen: set[str] = set()
    for index, release in enumerate(releases):
        if not re.fullmatch(r"[\w.+-]+", release.name):
            message = f"expected one word, such as 2.16 or nightly, got {release.name}"
            raise document.error(message, "releases", index, "name")
        if release.name in seen:
            raise document.error(f"{release.name} is listed twice", "releases", index, "name")
        if release.check is None and index + 1 < len(releases):
            message = "expected the key check, which only the last release may leave out"
            raise document.error(message, "releases", index)
        seen.add(release.name)


def _command_words(document: Document, command: str | list[str], at: Steps) -> list[str]:
    if isinstance(command, str) and os.name == "nt":
        command = command.replace("\\", "\\\\")
    try:
        words = shlex.split(command) if isinstance(command, str) else command
    except ValueError as error:
        raise document.error(f"expected a command line: {str(error).lower()}", *at) from None
    if not words or not words[0]:
        raise document.error("expected a program and its arguments", *at)
    if isinstance(command, str) and {"&&", "||", "|", ">", "<", ";", "2>&1"} & set(words):
        raise document.error("expected one program, as no shell runs it; try [sh, -c, '...']", *at)
    return [os.path.expanduser(words[0]), *words[1:]]


def _with_python(words: list[str], python: str | None) -> tuple[str, ...]:
    found = sys.executable if python is None else shutil.which(python)
    if found is None:
        raise SetupError(f"--python {python}: no such program")
    # Absolute but not resolved: a virtual environment's Python is a link to another.
    return tuple(word.replace(_PYTHON, os.path.abspath(found)) for word in words)


def _features(
    document: Document,
    patterns: str | list[str],
    resolve: Callable[[str], set[str]],
    *at: str | int,
) -> frozenset[str]:
    found: set[str] = set()
    for index, pattern in enumerate(as_list(patterns)):
        try:
            found |= resolve(pattern)
        except ValueError as error:
            raise document.error(str(error), *at, index) from None
    return frozenset(found)
