"""How much one file may cost the machine (PICKLE-ANY-INPUT). docs/ptref.md explains each figure.

Each limit has a floor, which is all that a small compressed file gets, and grows with the file's
size on disk. It grows so fast that only a file which is compressed, or repeats itself, reaches it.

A public call asks `limits_for` once for what the caller has chosen, and passes that down.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Literal, Protocol, get_args

from ptref.errors import FormatError

MIB = 1 << 20
RULE_OF_LIMITS = "PICKLE-ANY-INPUT"
ADVICE = "raise it with ptref.limited_to"

Name = Literal["data", "pickle", "opcodes", "memory", "repeats"]
NAMES: tuple[Name, ...] = get_args(Name)

_ASSUMED_SIZE = 16 * MIB  # Of a file whose size is unknown.
_NONE = sys.maxsize
_chosen: ContextVar[Mapping[str, Any]] = ContextVar("chosen", default=MappingProxyType({}))


class Survey(Protocol):
    """Is told what a file's pickles are made of."""

    def note(
        self, kind: Literal["opcodes", "protocol", "global", "class", "bytes"], found: Any
    ) -> None: ...


@dataclass(slots=True)
class Limits:
    """Those of one file, and how much of them all its saves and pickles have spent together."""

    data: int  # Bytes that are read or written in one pass over the records and storages.
    pickle: int  # Bytes that have to be held in memory to be parsed.
    opcodes: int  # Steps of parsing.
    memory: int  # Bytes of the objects that parsing makes, by an estimate.
    repeats: int  # Steps that the file did not pay for, because it shares or expands a value.

    spent: Counter[str] = field(default_factory=Counter, repr=False)
    survey: Survey | None = None  # It too has to reach every pickle of the file.

    @classmethod
    def of_file(cls, size: int | None) -> "Limits":
        known = _ASSUMED_SIZE if size is None else size
        return cls(
            # Deflate cannot pass a ratio of 1032.
            data=2 * MIB * MIB if size is None else 8192 * MIB + 1100 * size,
            pickle=512 * MIB + 100 * known,
            opcodes=50_000_000 + 10 * known,
            memory=400 * MIB + 256 * known,  # An opcode of one byte can make an object of 232.
            repeats=1_000_000,
        )

    def left(self, limit: Name) -> int:
        return int(getattr(self, limit)) - self.spent[limit]

    def check(self, limit: Name, amount: int, what: str) -> None:
        """Refuse unless so much more fits."""
        if amount > self.left(limit):
            raise self.refusal(limit, f"{what} would come to {self.spent[limit] + amount} or more")

    def spend(self, limit: Name, amount: int, what: str) -> None:
        self.check(limit, amount, what)
        self.spent[limit] += amount

    def spend_data(self, amount: int, what: str = "the bytes of its data") -> None:
        """Each pass, which `what` names, has the whole limit to itself."""
        self.check("data", self.spent[what] + amount, what)
        self.spent[what] += amount

    def refusal(self, limit: Name, problem: str) -> FormatError:
        advice = f"unless the file is cut off, damaged or a decompression bomb, {ADVICE}"
        message = f"{problem}, past the limit {limit}={getattr(self, limit)}; {advice}"
        return FormatError(RULE_OF_LIMITS, message, limit=limit)


def past_limit(
    limit: str, problem: str, rule: str = RULE_OF_LIMITS, offset: int | None = None
) -> FormatError:
    """For a limit that a caller cannot set: a fixed one, or one of the process."""
    return FormatError(rule, problem, offset, limit)


def limits_for(size: int | None = None) -> Limits:
    """For a file of that size; without one, also for a call on a value that is loaded already."""
    return replace(Limits.of_file(size), **_chosen.get())


def limited_to(**figures: int | None) -> AbstractContextManager[None]:
    """Within its `with` block, this thread has these limits. None lifts one altogether."""
    for name, figure in figures.items():
        if name not in NAMES:
            raise TypeError(f"{name!r} is none of the limits: {', '.join(NAMES)}")
        if figure is not None and (not isinstance(figure, int) or figure < 0):
            raise ValueError(f"expected None or a count for the limit {name}, got {figure!r}")
    return _choosing({name: _NONE if n is None else min(n, _NONE) for name, n in figures.items()})


def unlimited() -> AbstractContextManager[None]:
    """Within its `with` block, this thread has none."""
    return _choosing(dict.fromkeys(NAMES, _NONE))


@contextmanager
def _choosing(figures: Mapping[str, int]) -> Iterator[None]:
    token = _chosen.set({**_chosen.get(), **figures})
    try:
        yield
    finally:
        _chosen.reset(token)
