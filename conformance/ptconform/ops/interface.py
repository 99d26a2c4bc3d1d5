"""What every op provides: a kind of case that can try itself on an adapter."""

import errno
import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

import msgspec

from ptconform import __version__
from ptconform.adapter.messages import Answer, Call, Message, Reply
from ptconform.catalog.features import feature_of_rule, opt_in_features
from ptconform.files.sparse import SparseFile
from ptconform.ops.exchanges import Exchange, answered, written
from ptconform.ops.schemas import Schemas
from ptconform.verdict import Outcome, Verdict

CaseId = Annotated[
    str, msgspec.Meta(pattern=r"^[a-z0-9][a-z0-9_-]*(/[a-z0-9][a-z0-9_.-]*)+\Z", max_length=200)
]
FileName = Annotated[
    str,
    msgspec.Meta(
        pattern=r"^(?!\.\.?(/|\Z))[^/\x00]+(/(?!\.\.?(/|\Z))[^/\x00]+)*\Z", max_length=250
    ),
]

NO_FILE = SparseFile(0, ())
LARGE_PATIENCE = 60
BULK_PATIENCE = 6

_PORTABLE_NAME = re.compile(r"(input|model|stream|original)\.(pt|ptl|bin)")  # Not worth a trial.
_LARGEST_KEPT = 1 << 14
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
class Prepared:
    """The part of an attempt that needs no adapter. Attempts can share one, so leave it be."""

    file: SparseFile = NO_FILE
    kept: Any = None  # What else the case wants back, or kept alive.


@dataclass(frozen=True)
class Bench:
    """What a case has to work with."""

    folder: Path
    claims: frozenset[str]
    ask: Callable[[str, Path, Sequence[Call]], Reply]
    ask_once: Callable[[str, Path, str, Message], Answer]  # With the result's key, and more fields.
    session_id: Callable[[], int | None]  # Of the adapter's processes; None if it is in this one.
    prepared: Prepared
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

    def place(self, file_name: str) -> Path:
        """Write the file that was prepared."""
        path = self.path_for(file_name)
        self.prepared.file.write(path)
        return path

    def refusal(
        self,
        needed: set[str] | frozenset[str],
        subject: object,
        reason: str,
        rule: str | None = None,
    ) -> Verdict:
        """The verdict on refusing something good, which takes the features `needed`."""
        if needed <= self.claims:
            return Verdict(Outcome.FALSE_REJECT, str(subject), f"refused: {reason}", rule)
        return Verdict(Outcome.UNSUPPORTED, str(subject), f"refused: {reason}")


@dataclass(frozen=True)
class Golden:
    """A case as plain data, for use without this package."""

    expectation: dict[str, Any]
    file: SparseFile | None = None
    origin: Literal["built", "captured", "imitated"] = "built"


class Case(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    dict=True,
):
    op: ClassVar[str]
    writes: ClassVar[bool] = False  # Whether the implementation makes the file, or reads it.
    # Whether a claim can fail an answer that passed without it, as by asking for more detail.
    claims_tighten_passes: ClassVar[bool] = True

    id: CaseId
    rules: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]  # The first decides.
    why: str
    expect: Literal["accept", "reject", "either"] = "accept"
    twin: str | None = None
    features: tuple[str, ...] = ()  # Beyond those that follow from the rest of the case.
    since: str = __version__
    large: bool = False  # Whether it really reads or writes gigabytes.
    factors: dict[str, str] | None = None  # The conditions that it combines, each with its value.

    def needs(self) -> frozenset[str]:
        """Every feature that the case needs."""
        return self._needs

    def knowing(self, needs: frozenset[str], *, holes: bool | None = None) -> Self:
        """Told its needs by a process that has worked them out already."""
        vars(self).update({"_needs": needs} | ({} if holes is None else {"_needs_holes": holes}))
        return self

    @cached_property
    def _needs(self) -> frozenset[str]:
        bound = {feature for rule in self.rules if (feature := feature_of_rule(rule, self.op))}
        return frozenset({self.op, *self.features, *bound, *self._own_features()})

    def waits_for_large(self, claims: frozenset[str]) -> bool:
        return self.large

    def awaited_claims(self, claims: frozenset[str]) -> frozenset[str]:
        """The opt-in features that it needs, and that are not claimed. With any, it is not sent."""
        return (self.needs() & opt_in_features()) - claims

    def patience(self) -> int:
        """How many time-outs a reply may take."""
        if self.large:
            return LARGE_PATIENCE
        return BULK_PATIENCE if self.is_bulky() or self.needs_holes() else 1

    def weight(self) -> int:
        """The bytes of tensor data that the adapter handles. They earn it more time and room."""
        return 0

    @abstractmethod
    def _own_features(self) -> set[str]:
        raise NotImplementedError

    @abstractmethod
    def is_bulky(self) -> bool:
        """Whether its golden files take too much room to be kept in a repository."""
        raise NotImplementedError

    @abstractmethod
    def needs_holes(self) -> bool:
        raise NotImplementedError

    def writes_holes(self) -> bool:
        """Whether it is the adapter that has to leave them."""
        return False

    def bulk_bytes(self) -> int:
        """How much the adapter has to write or skip, beyond what the request holds."""
        return 0

    @abstractmethod
    def describe(self) -> str:
        """One line on what the adapter is given."""
        raise NotImplementedError

    def rehearse(self) -> None:
        """Raises for any mistake in the case. A small file is kept for its turn."""
        self.needs()
        made = vars(self)["_rehearsed"] = self.prepare()
        self.golden()
        if made.file.held_bytes > _LARGEST_KEPT or self.is_bulky():
            del vars(self)["_rehearsed"]

    def prepared(self) -> Prepared:
        return vars(self).get("_rehearsed") or self.prepare()

    def prepare(self) -> Prepared:
        """It may be called long before the attempt, which then finds the result on its bench."""
        return Prepared()

    @abstractmethod
    def attempt(self, bench: Bench) -> Verdict:
        raise NotImplementedError

    def wrong_answers(self, last: Exchange, bench: Bench) -> Any:
        """What to hash after a `wrong-value`. `last` is the attempt's last request."""
        return answered(last, without=["bytes_read"])

    def wrong_output(self, path: Path) -> Any:
        """What to hash after a `bad-output`. `path` is where the adapter last had to write."""
        return written(path)

    @abstractmethod
    def smaller(self) -> Iterator["Case"]:
        """The case with fewer calls, in every way worth trying, the biggest cuts first."""
        raise NotImplementedError

    @abstractmethod
    def golden(self) -> Golden:
        raise NotImplementedError

    @classmethod
    @abstractmethod
    def schemas(cls) -> Schemas:
        raise NotImplementedError
