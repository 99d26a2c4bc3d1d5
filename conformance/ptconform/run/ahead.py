"""Preparing the coming cases while the adapter works on this one."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ptconform.errors import SetupError
from ptconform.ops.interface import Case

_MOST_READY = 1000  # About as many as can be prepared while an adapter writes 65,536 records.
_MOST_BULKY = 1  # The others take a few kilobytes each.


class Lookahead:
    """Gives the cases in order. One thread uses it, so no request ever overtakes another."""

    def __init__(self, cases: Iterable[Case], will_be_sent: Callable[[Case], bool]) -> None:
        self._coming = deque(cases)
        self._unprepared = deque(self._coming)
        self._will_be_sent = will_be_sent
        self._ready: dict[str, Any] = {}
        self._bulky: set[str] = set()

    def __iter__(self) -> Iterator[Case]:
        while self._coming:
            case = self._coming.popleft()
            if self._unprepared and self._unprepared[0] is case:
                self._unprepared.popleft()
            yield case
            self._ready.pop(case.id, None)  # If it was not sent after all.
            self._bulky.discard(case.id)

    def take(self, case: Case) -> Any:
        self._bulky.discard(case.id)
        return self._ready.pop(case.id) if case.id in self._ready else case.prepare()

    def prepare_one(self) -> bool:
        """False if there is nothing to do for now."""
        if not self._unprepared or len(self._ready) >= _MOST_READY:
            return False
        case = self._unprepared.popleft()
        with contextlib.suppress(SetupError):  # It is raised again in the case's own turn.
            if not self._will_be_sent(case):
                return True
            if case.is_bulky():
                if len(self._bulky) >= _MOST_BULKY:
                    return True
                self._bulky.add(case.id)
            case.needs()
            self._ready[case.id] = case.prepare()
        return True
