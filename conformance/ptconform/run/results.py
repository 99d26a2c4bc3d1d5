"""What a run came to, before the gate is decided."""

from dataclasses import dataclass, replace

from ptconform.ops.interface import Case
from ptconform.verdict import Outcome, Verdict

_TWIN_WAS_TAKEN = (Outcome.PASS, Outcome.WARNING, Outcome.WRONG_VALUE, Outcome.BAD_OUTPUT)


@dataclass(frozen=True)
class Retry:
    """A failed case has passed on a fresh adapter."""

    fails_after: str  # The earlier case that brings the failure back, if one was found.


@dataclass(frozen=True)
class Result:
    case: Case
    verdict: Verdict
    seconds: float = 0.0
    log: str = ""
    is_lacking: bool = False  # Whether the profile's check has ruled the case out.
    retry: Retry | None = None

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome

    @property
    def rule(self) -> str:
        """The one that it broke, or else its case's first."""
        return self.verdict.rule or self.case.rules[0]

    def given_twin(self, twin: "Result | None") -> "Result":
        """A refusal earns credit only from an implementation that took the valid twin."""
        if not self.verdict.by_refusal or (twin and twin.outcome in _TWIN_WAS_TAKEN):
            return self
        detail = f"refused, but its twin {self.case.twin} was not accepted either"
        return replace(self, verdict=Verdict(Outcome.INCONCLUSIVE, detail=detail))


@dataclass(frozen=True)
class Run:
    results: list[Result]
    claims: frozenset[str]
    ended_early: str | None = None
