"""A reason why torch.load refuses or misreads a file."""

from typing import Literal, NamedTuple

# Mapping is taken with weights_only=False, and with every class that the file names at hand.
Mode = Literal["weights_only", "mmap"]

MISREAD = "would be misread without an error"


class Objection(NamedTuple):
    reason: str
    mode: Mode | None = None  # The only one that it holds in.
    release: str | None = None  # Likewise.

    def holds(self, mode: Mode, release: str) -> bool:
        return self.mode in (None, mode) and self.release in (None, release)
