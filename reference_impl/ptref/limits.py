"""How much a file may cost for its size (PICKLE-ANY-INPUT). docs/ptref.md lists the figures.

No limit is on the size itself: a file that has the bytes may be as large as it likes.
"""

import sys
from typing import NamedTuple

from ptref.errors import FormatError

MIB = 1 << 20


class Limits(NamedTuple):
    """The most bytes that a file may decompress to. Deflate cannot pass a ratio of 1032."""

    pickle: int
    data: int
    items_per_byte: int = 8  # How many items a pickle may have copied or hashed for its length.

    @property
    def opcodes(self) -> int:
        """One opcode, of one byte, can make an object of 200."""
        return self.pickle // 4

    @classmethod
    def of_file(cls, size: int | None) -> "Limits":
        if size is None:
            return cls(64 * MIB, 65_536 * MIB)
        return cls(4 * MIB + 100 * size, 256 * MIB + 1100 * size)


UNLIMITED = Limits(sys.maxsize, sys.maxsize, sys.maxsize)
USUAL = Limits.of_file(None)


ADVICE = "if you trust the file, pass limited=False"


def past_limit(problem: str) -> FormatError:
    return FormatError("PICKLE-ANY-INPUT", problem)


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise past_limit(
            f"{what} would have {size} bytes or more, and the limit for this file is {limit}. "
            f"It is cut off, damaged or a decompression bomb; {ADVICE}"
        )
