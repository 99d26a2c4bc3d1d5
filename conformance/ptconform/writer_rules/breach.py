"""How a file breaks a writer rule."""

from typing import NamedTuple


class Breach(NamedTuple):
    rule: str
    subject: str
    detail: str
    offset: int | None = None


class UnparsableError(Exception):
    """A breach that leaves nothing after it to be judged."""

    def __init__(self, rule: str, subject: str, detail: str, offset: int | None = None) -> None:
        super().__init__(detail)
        self.breach = Breach(rule, subject, detail, offset)
