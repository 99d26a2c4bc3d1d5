"""A case is plain data. An op is the few functions that build, try and describe its cases."""

import errno
import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

import msgspec

from ptconform import __version__
from ptconform.adapter.messages import Answer, Call, Message, Reply
from ptconform.files.sparse import SparseFile, SparseFolder
from ptconform.ops.exchanges import Exchange, answered, written
from ptconform.ops.schemas import Schemas
from ptconform.verdict import Expect, Outcome, Verdict

Origin = Literal["built", "captured", "imitated"]
CaseId = Annotated[
    str, msgspec.Meta(pattern=r"^[a-z0-9][a-z0-9_-]*(/[a-z0-9][a-z0-9_.-]*)+\Z", max_length=200)
]
FileName = Annotated[
    str,
    msgspec.Meta(
        pattern=r"^(?!\.\.?(/|\Z))[^/\x00]+(/(?!\.\.?(/|\Z))[^/\x00]+)*\Z", max_length=250
    ),
]

_PORTABLE_NAME = re.compile(r"(input|model|stream|original)\.(pt|ptl|bin)")  # Not worth a trial.
# Windows gives the last for a path of over 259 characters.
_NAME_ERRORS = (errno.EINVAL, errno.EILSEQ, errno.ENAMETOOLONG, errno.ENOENT)


Item = TypeVar("Item")


def without_some(items: tuple[Item, ...]) -> Iterator[tuple[Item, ...]]:
    """Without each half, then each quarter, and at last each single item. Never empty."""
    length = len(items) // 2
    while length:
        yield from (items[:at] + items[at + length :] for at in range(0, len(items), length))
        length //= 2


class UnusableNameError(Exception):
    """The case is skipped."""


@dataclass(frozen=True)
class CaseContext:
    """What a case has to work with."""

    folder: Path
    needs: frozenset[str]  # Every feature that the case needs.
    claims: frozenset[str]
    ask: Callable[[str, Path, Sequence[Call]], Reply]
    ask_once: Callable[[str, Path, str, Message], Answer]  # With the result's key, and more fields.
    session_id: Callable[[], int | None]  # Of the adapter's processes; None if it is in this one.
    by_content: bool = False  # Whether the names of tensors are ignored.

    def path_for(self, file_name: str) -> Path:
        """Raises UnusableNameError where the system or the locale has no such names."""
        path = self.folder / file_name
        try:
            if not _PORTABLE_NAME.fullmatch(file_name):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch()
                path.unlink()
        except (OSError, UnicodeEncodeError) as error:
            if isinstance(error, OSError) and error.errno not in _NAME_ERRORS:
                raise
            raise UnusableNameError(f"no file can be named {file_name!r} here") from None
        return path

    def place(self, file_name: str, file: SparseFile) -> Path:
        path = self.path_for(file_name)
        file.write(path)
        return path

    def place_folder(self, name: str, files: SparseFolder) -> Path:
        (path := self.path_for(name)).mkdir(parents=True)
        for own_name, file in files.items():
            file.write(path / own_name)
        return path

    def refusal(self, needed: Set[str], subject: object, reason: str) -> Verdict:
        """The verdict on refusing something good, which takes the features `needed`."""
        outcome = Outcome.FALSE_REJECT if needed <= self.claims else Outcome.UNSUPPORTED
        return Verdict(outcome, str(subject), f"refused: {reason}")

    def unless_done(self, answer: Answer, subject: object, *, may_refuse: bool) -> Verdict | None:
        """The verdict on an answer that is no value."""
        if answer.kind == "unsupported":
            return Verdict(Outcome.UNSUPPORTED, str(subject), answer.content)
        if answer.kind == "rejected" and may_refuse:
            return Verdict(Outcome.PASS, by_refusal=True)
        if answer.kind == "rejected":
            return self.refusal(self.needs, subject, answer.content)
        return None


@dataclass(frozen=True)
class Golden:
    """A case as plain data, for use without this package."""

    expectation: dict[str, Any]
    file: SparseFile | None = None
    origin: Origin = "built"
    folder: SparseFolder | None = None  # In place of a file.

    @property
    def has_holes(self) -> bool:
        return any(file and file.has_holes for file in (self.file, *(self.folder or {}).values()))


class Case(
    msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    """The keys of an entry in a case file. Each op's kind of case adds its own."""

    op: ClassVar[str]

    id: CaseId
    rules: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]  # The first decides.
    why: str
    expect: Expect = "accept"
    twin: str | None = None
    features: tuple[str, ...] = ()  # Beyond those that follow from the rest of the case.
    since: str = __version__
    large: bool = False  # Whether it really reads or writes gigabytes.
    # With `large`: it waits only under a claim to this feature, whose cases show the same fault.
    covered_by: str | None = None
    factors: dict[str, str] | None = None  # The conditions that it combines, each with its value.

    def __hash__(self) -> int:
        """Some fields are dicts, which have no hash."""
        return hash(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        """By its keys. msgspec knows a default by its identity, which a pickled copy would lose."""
        return msgspec.convert, (msgspec.to_builtins(self), type(self))


class ReportedCase(Case, frozen=True, kw_only=True):
    """All that a report says of a case, which may be a user's own. It has all its `features`."""

    of_op: str
    made_by: str
    rerun: str

    @property
    def op(self) -> str:  # type: ignore[override]
        return self.of_op


class Demands(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a case asks of an implementation, and of the machine."""

    features: frozenset[str] = frozenset()
    weight: int = 0  # The bytes of tensor data that the adapter handles. They earn it more time.
    is_bulky: bool = False  # Whether its golden files are too big for a repository.
    is_long: bool = False  # Whether it has so many tensors that a slow loader needs more time.
    needs_holes: bool = False
    writes_holes: bool = False  # Whether it is the adapter that has to leave the holes.
    bulk_bytes: int = 0  # How much the adapter has to write or skip, beyond what the request holds.


OwnCase = TypeVar("OwnCase", bound=Case)


@dataclass(frozen=True, kw_only=True)
class Op(Generic[OwnCase]):
    case_type: type[OwnCase]
    demands: Callable[[OwnCase], Demands]  # Without the features that the case or its rules name.
    attempt: Callable[[OwnCase, CaseContext], Verdict]  # Builds the input, asks, and judges.
    describe: Callable[[OwnCase], str]  # One line on what the adapter is given.
    golden: Callable[[OwnCase], Golden]
    schemas: Schemas

    writes: bool = False
    # Whether a claim can fail an answer that passed without it, as by asking for more detail.
    claims_tighten_passes: bool = True
    # Raises for a mistake in a part of the case that `golden` does not build.
    validate: Callable[[OwnCase], None] = lambda case: None
    # The case with fewer calls, in every way worth trying, the biggest cuts first.
    smaller: Callable[[OwnCase], Iterable[OwnCase]] = lambda case: ()
    # What to hash after a `wrong-value`, given the last request; after a `bad-output`, its path.
    wrong_answers: Callable[[OwnCase, Exchange, CaseContext], Any] = lambda case, last, context: (
        answered(last, without=["bytes_read"])
    )
    wrong_output: Callable[[OwnCase, Path], Any] = lambda case, path: written(path)
