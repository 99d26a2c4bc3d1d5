"""How much a file may cost for its size (PICKLE-ANY-INPUT). docs/ptref.md explains each figure.

No limit is on the size itself: a file that has the bytes may be as large as it likes.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, fields
from types import MappingProxyType
from typing import TypeVar

from ptref.errors import FormatError

MIB = 1 << 20
RULE_OF_LIMITS = "PICKLE-ANY-INPUT"
ADVICE = "if you trust the file, raise it with ptref.limited_to"

_NONE = sys.maxsize
_Value = TypeVar("_Value")


@dataclass(slots=True)
class Limits:
    """Those of one file, and how much of them all its saves and pickles have spent together."""

    # These five grow with the file. Here they are for one of unknown size.
    pickle: int = 256 * MIB
    opcodes: int = 64 * MIB
    records: int = 4 * MIB
    data: int = 2 * MIB * MIB
    inner_layer: int = 2 * MIB * MIB

    layers: int = 2  # A server may compress again what was compressed already.
    listed: int = 2 * MIB  # Numbers cost little, and a long list of them can compress to nothing.
    copies: int = 100_000
    key_depth: int = 100  # Python hashes and compares a tuple by recursion.
    alike_keys: int = 256  # It compares a key with every other of the same hash.
    line: int = 1 << 16
    global_name: int = 1 << 12
    type_name: int = 1 << 16
    type_depth: int = 100
    short_record: int = MIB  # Real version and id records have at most 40 bytes.
    dimensions: int = 256
    repeats: int = 1_000_000
    names: int = 32 * MIB
    expanded: int = 1 << 20
    dense: int = 1024 * MIB

    spent: defaultdict[str, int] = field(default_factory=lambda: defaultdict(int), repr=False)

    @classmethod
    def of_file(cls, size: int | None) -> "Limits":
        figures = {} if size is None else _in_proportion(size)
        return cls(**{**figures, **_chosen.get()})  # type: ignore[arg-type]

    def refusal(
        self, limit: str, problem: str, rule: str = RULE_OF_LIMITS, offset: int | None = None
    ) -> FormatError:
        message = f"{problem}, past the limit {limit}={getattr(self, limit)}; {ADVICE}"
        return FormatError(rule, message, offset, limit)

    def check(self, limit: str, amount: int, what: str) -> None:
        """Whether so much more fits. Each `what` has the whole limit to itself."""
        if (total := self.spent[what] + amount) > getattr(self, limit):
            problem = f"{what} would come to {total} or more"
            if limit not in _chosen.get():  # A caller's own limit can be below a sound file's need.
                causes = "the file is cut off, damaged, or as repetitive as a decompression bomb"
                problem = f"{causes}: {problem}"
            raise self.refusal(limit, problem)

    def spend(self, limit: str, amount: int, what: str) -> None:
        self.check(limit, amount, what)
        self.spent[what] += amount

    def spend_data(self, amount: int) -> None:
        self.spend("data", amount, "the bytes of its data")

    def allow(self, limit: str, amount: int, what: str) -> int:
        """Spend as much of the amount as is left, and say how much that was."""
        allowed = min(amount, getattr(self, limit) - self.spent[what])
        self.spent[what] += allowed
        return int(allowed)

    def shared(self) -> AbstractContextManager[None]:
        """Within it, all calls on loaded values count against these limits together."""
        return _setting(_shared, self)


NAMES = tuple(each.name for each in fields(Limits) if each.name != "spent")
_chosen: ContextVar[Mapping[str, int]] = ContextVar("chosen", default=MappingProxyType({}))
_shared: ContextVar[Limits | None] = ContextVar("shared", default=None)


def _in_proportion(size: int) -> dict[str, int]:
    return {
        "pickle": 16 * MIB + 100 * size,
        "opcodes": MIB // 4 + 10 * size,  # One opcode, of one byte, can make an object of 200.
        "records": MIB // 8 + size // 2,
        "data": 256 * MIB + 1100 * size,  # Deflate cannot pass a ratio of 1032.
        "inner_layer": MIB + 4 * size,  # What is compressed hardly shrinks again.
    }


def current() -> Limits:
    """For work on a value that is loaded already."""
    return _shared.get() or Limits.of_file(None)


def limited_to(**figures: int | None) -> AbstractContextManager[None]:
    """Within its `with` block, this thread has these limits. None lifts one altogether."""
    for name, figure in figures.items():
        if name not in NAMES:
            raise TypeError(f"{name!r} is none of the limits: {', '.join(NAMES)}")
        if figure is not None and (not isinstance(figure, int) or figure < 0):
            raise ValueError(f"expected None or a count for the limit {name}, got {figure!r}")
    chosen = {name: _NONE if each is None else min(each, _NONE) for name, each in figures.items()}
    return _setting(_chosen, {**_chosen.get(), **chosen})


def unlimited() -> AbstractContextManager[None]:
    """Within its `with` block, this thread has none."""
    return limited_to(**dict.fromkeys(NAMES))


def past_limit(limit: str, problem: str) -> FormatError:
    """One of those above, or the process's own on `memory` or `recursion`."""
    return FormatError(RULE_OF_LIMITS, problem, limit=limit)


@contextmanager
def _setting(variable: ContextVar[_Value], value: _Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
