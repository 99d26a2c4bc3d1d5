"""What one case came to."""

from dataclasses import dataclass
from enum import StrEnum

LIKELY_CAUSE = "; likely cause: "  # What follows it ends a detail.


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
        return list(Outcome).index(self)


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    subject: str = ""  # The call or the part of the file that was wrong.
    detail: str = ""
    rule: str | None = None  # The rule that was broken, where it is not the case's own.
    by_refusal: bool = False  # A pass that counts only if the valid twin was not refused too.

    @property
    def summary(self) -> str:
        return f"{self.subject}: {self.detail}" if self.subject else self.detail


def worst(verdicts: list[Verdict]) -> Verdict:
    """The first of the most severe."""
    return max(verdicts, key=lambda verdict: verdict.outcome.severity)
