"""How far a long run has come, and about how long the rest will take."""

import bisect
import contextlib
import itertools
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import click

from ptconform.cases.demands import awaited_claims, demands
from ptconform.ops.interface import Case
from ptconform.run.results import Result
from ptconform.verdict import Outcome

# Takes the steps that are done, all the steps, and the share of the work that is done.
ShowProgress = Callable[[int, int, float], None]

_FIRST_LINES = (10, 30, 90)  # In seconds. A short run prints none.
_SECONDS_BETWEEN_LINES = 240  # Some services end a job that is silent for ten minutes.
_SECONDS_TO_ESTIMATE = 3
_SHARE_TO_ESTIMATE = 0.05  # Before that, the adapter's start would count for too much.
# In small cases, as fitted to the runs of seven loaders.
_BYTES_LIKE_A_CASE = 1 << 15
_COST_OF_A_LONG_CASE = 100


@contextlib.contextmanager
def shown(unit: str, clock: Callable[[], float] = time.monotonic) -> Iterator[ShowProgress]:
    """A bar on a terminal, which is gone afterwards. Elsewhere, a line now and then."""
    started = clock()

    def described(done: int, total: int, share: float) -> str:
        return f"{done}/{total} {unit}{_time_left(clock() - started, share)}"

    if sys.stdout.isatty():
        from rich import progress as bars

        columns = (bars.BarColumn(), bars.TimeElapsedColumn(), "{task.description}")
        with bars.Progress(*columns, transient=True) as bar:
            task = bar.add_task(unit, total=1)
            yield lambda done, total, share: bar.update(
                task, completed=share, description=described(done, total, share)
            )
        return
    moments = itertools.chain(
        _FIRST_LINES,
        itertools.count(_FIRST_LINES[-1] + _SECONDS_BETWEEN_LINES, _SECONDS_BETWEEN_LINES),
    )
    due = next(moments)

    def show(done: int, total: int, share: float) -> None:
        nonlocal due
        if (elapsed := clock() - started) >= due and done < total:
            click.echo(described(done, total, share))
            due = next(moment for moment in moments if moment > elapsed)

    yield show


def _time_left(elapsed: float, share: float) -> str:
    if elapsed < _SECONDS_TO_ESTIMATE or not _SHARE_TO_ESTIMATE <= share < 1:
        return ""
    left = round(elapsed * (1 - share) / share) or 1
    rounded = f"{5 * math.ceil(left / 5)} s" if left <= 90 else f"{round(left / 60)} min"
    return f", about {rounded} left"


def over_cases(
    cases: Sequence[Case], claims: frozenset[str], show: ShowProgress
) -> Callable[[Result], None]:
    """A few large cases take half of the time, and those of an op that is not there take none."""
    costs = {case.id: _cost(case, claims) for case in cases}
    left: dict[str, float] = defaultdict(float)
    for case in cases:
        left[case.op] += costs[case.id]
    expected = {op for op in left if op in claims} or set(left)
    paces: list[float] = []  # Seconds for each unit of cost, in ascending order.
    done, spent = 0, 0.0

    def advance(result: Result) -> None:
        nonlocal done, spent
        op, cost, was_sent = result.case.op, costs[result.case.id], bool(result.seconds)
        done, spent = done + 1, spent + result.seconds
        left[op] -= cost
        if result.outcome is Outcome.UNSUPPORTED:
            expected.difference_update(() if was_sent or result.is_lacking else (op,))
        elif was_sent:
            expected.add(op)
        if was_sent and op in expected:
            bisect.insort(paces, result.seconds / (cost or 1))
        # The median, since a start, a hang or one slow file says nothing of the other cases.
        pace = paces[len(paces) // 2] if paces else 0
        to_come = pace * sum(left[each] for each in expected)
        show(done, len(cases), spent / (spent + to_come) if paces else 0)

    return advance


def _cost(case: Case, claims: frozenset[str]) -> float:
    if awaited_claims(case, claims):
        return 0
    if case.large:  # Most runs skip it.
        return 1
    own = demands(case)
    return 1 + math.sqrt(own.weight / _BYTES_LIKE_A_CASE) + _COST_OF_A_LONG_CASE * own.is_long


def over_properties(
    done: int, total: int, examples: int, show: ShowProgress
) -> Callable[[Case], None]:
    """Gives a function to call after each example of the property that comes after `done`."""
    tried = itertools.count(1)
    return lambda _: show(done, total, (done + min(1, next(tried) / examples)) / total)
