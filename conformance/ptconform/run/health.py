"""What the replies so far say of an implementation, and whether the run should go on."""

import re
from dataclasses import dataclass, field
from typing import Self

from ptconform.run.results import Result
from ptconform.verdict import Outcome, Verdict

MAX_SILENT_STARTS = 3
MAX_TIMEOUTS_IN_A_ROW = 10
# How each adapter from `init` refuses every file, until its function has been written.
UNFILLED = re.compile(r"(load|save)\(\) in adapter\.\w+ is not filled in yet")

BREAKDOWNS = (Outcome.TIMEOUT, Outcome.CRASH, Outcome.PROTOCOL_ERROR)


@dataclass
class Health:
    has_replied: bool = False
    answered_ops: set[str] = field(default_factory=set)
    answered_calls: set[str] = field(default_factory=set)
    # For each op that was in doubt: the verdict on all its cases, or None if they have to be sent.
    declined_ops: dict[str, Verdict | None] = field(default_factory=dict)
    ended_early: str | None = None
    _silent_starts: int = 0
    _timeouts: int = 0

    def note_reply(self, op: str, answered: list[str]) -> None:
        self.has_replied = True
        self.answered_calls.update(answered)
        if answered:
            self.answered_ops.add(op)

    def note_result(self, result: Result) -> None:
        """In the order of the cases, so that no number of jobs changes where a run ends."""
        if result.outcome is Outcome.SKIPPED or result.is_lacking:
            return
        self._timeouts = self._timeouts + 1 if result.outcome is Outcome.TIMEOUT else 0
        self._silent_starts += result.outcome in BREAKDOWNS and not self.has_replied
        if unfilled := UNFILLED.search(result.verdict.detail):
            self.ended_early = f'{unfilled[0]}; call your own code there, where it says "FILL IN"'
        elif self._silent_starts >= MAX_SILENT_STARTS:
            self.ended_early = f"the adapter gave no valid reply in {MAX_SILENT_STARTS} starts"
        elif self._timeouts >= MAX_TIMEOUTS_IN_A_ROW:
            self.ended_early = f"the adapter timed out {MAX_TIMEOUTS_IN_A_ROW} times in a row"

    def learn_from(self, other: "Health") -> Self:
        """What the replies to another job have shown."""
        self.has_replied |= other.has_replied
        self.answered_ops |= other.answered_ops
        self.answered_calls |= other.answered_calls
        self.declined_ops = other.declined_ops | self.declined_ops
        return self
