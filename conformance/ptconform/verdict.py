"""What one case came to."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

MADE_THE_CALL = "the loader calls what a file names"  # As the `cause` of a verdict.

Expect = Literal["accept", "reject", "either"]


class Outcome(StrEnum):
    """From best to worst. Of several findings in one case, the worst decides."""

    PASS = "pass"
    SKIPPED = "skipped"
    INCONCLUSIVE = "inconclusive"
    UNSUPPORTED = "unsupported"
    WARNING = "warning"
    FALSE_REJECT = "false-reject"
    FALSE_ACCEPT = "false-accept"
    BAD_OUTPUT = "bad-output"
    WRONG_VALUE = "wrong-value"
    TIMEOUT = "timeout"
    CRASH = "crash"
    PROTOCOL_ERROR = "protocol-error"

    @property
    def severity(self) -> int:
        return _SEVERITIES[self]


_SEVERITIES = {outcome: rank for rank, outcome in enumerate(Outcome)}
WITH_DATA = frozenset({Outcome.WRONG_VALUE, Outcome.BAD_OUTPUT})


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    subject: str = ""  # The call or the part of the file that was wrong.
    detail: str = ""
    rule: str | None = None  # The rule that was broken, where it is not the case's own.
    by_refusal: bool = False  # A pass that counts only if the valid twin was not refused too.
    by_answer: bool = False  # An `unsupported` for what was answered, and not for a refusal.
    unmeasured: bool = False  # A skip after right answers, whose cost the system cannot measure.
    is_excused: bool = False  # An `unsupported` in a rare case, which only a level claims.
    cause: str = ""  # The likely mistake behind a wrong value.
    data: str = ""  # A hash of the wrong data, for the outcomes of WITH_DATA.
    # Of a pass: the features of the kinds that a loader may leave out, by whether it sent them.
    delivered: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        text = f"{self.subject}: {self.detail}" if self.subject else self.detail
        return f"{text}; likely cause: {self.cause}" if self.cause else text

    def unclaimed(self) -> "Verdict":
        """This fault of an answer, for an implementation that does not claim to avoid it."""
        return replace(self, outcome=Outcome.UNSUPPORTED, by_answer=True)

    def if_claimed(self, is_claimed: bool) -> "Verdict":
        return self if is_claimed else self.unclaimed()


def worst(verdicts: list[Verdict]) -> Verdict:
    """The first of the most severe."""
    return max(verdicts, key=lambda verdict: verdict.outcome.severity)


class Standing(StrEnum):
    OK = "ok"
    KNOWN = "known"  # Fails as its entry says.
    FAILED = "failed"
    CHANGED = "changed"  # Has an entry, but fails in another way.
    FIXED = "fixed"  # Has an entry, but does not fail.
