"""Preparing the coming cases while the adapter works on this one."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from ptconform.errors import SetupError
from ptconform.ops.interface import Case, Prepared

# Several times as much goes to the values and expectations that are kept with the files.
_MOST_BYTES = 8 << 20
_BYTES_OF_A_CASE = 1 << 10


class Lookahead:
    """Gives the cases in order. One thread uses it, so no request ever overtakes another."""

    def __init__(
        self,
        cases: Sequence[Case],
        will_be_sent: Callable[[Case], bool],
        is_in_doubt: Callable[[str], bool] = lambda op: False,
    ) -> None:
        """It waits at a case whose op is in doubt, since the adapter may yet decline that."""
        self._is_in_doubt = is_in_doubt
        self._cases = cases
        self._will_be_sent = will_be_sent
        self._turn = 0
        self._put_off: set[int] = set()  # Bulky ones, which would leave no room for the others.
        self._next = 0  # The first case that has neither had its turn nor been prepared.
        self._ready: dict[str, Prepared] = {}
        self._bytes = 0

    def __iter__(self) -> Iterator[Case]:
        for number, case in enumerate(self._cases):
            self._turn, self._next = number, max(self._next, number + 1)
            yield case
            self._release(case)  # If it was not sent after all.

    def take(self, case: Case) -> Prepared:
        return self._release(case) or case.prepared()

    def prepare_one(self) -> bool:
        """False if there is nothing to do for now."""
        if (number := self._turn + 1) in self._put_off:
            self._put_off.remove(number)
        elif self._next < len(self._cases) and self._bytes < _MOST_BYTES:
            if self._is_in_doubt(self._cases[self._next].op):
                return False
            number, self._next = self._next, self._next + 1
        else:
            return False
        with contextlib.suppress(SetupError):  # It is raised again in the case's own turn.
            self._prepare(number)
        return True

    def _prepare(self, number: int) -> None:
        case = self._cases[number]
        if not self._will_be_sent(case):
            return
        case.needs()
        if number > self._turn + 1 and case.is_bulky():
            self._put_off.add(number)
        else:
            self._ready[case.id] = prepared = case.prepared()
            self._bytes += _size(prepared)

    def _release(self, case: Case) -> Prepared | None:
        if prepared := self._ready.pop(case.id, None):
            self._bytes -= _size(prepared)
        return prepared


def _size(prepared: Prepared) -> int:
    return prepared.file.held_bytes + _BYTES_OF_A_CASE
