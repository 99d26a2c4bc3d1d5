"""Progress in a log: seldom, and with an estimate that knows what is still to come."""

from dataclasses import replace

import msgspec
import pytest

from ptconform.cases.loader import bundled_cases
from ptconform.reports import progress
from ptconform.run.results import Result
from ptconform.verdict import Outcome, Verdict

LOAD, SAVE = (bundled_cases()[name] for name in ("tensor/basic/one-tensor", "save/basic/flat-dict"))


def copies(case, count):
    return [msgspec.structs.replace(case, id=f"{case.id}-{number}") for number in range(count)]


def shares(results, claims=frozenset()):
    seen = []
    cases = [result.case for result in results]
    advance = progress.over_cases(cases, claims, lambda done, total, share: seen.append(share))
    for result in results:
        advance(result)
    return seen


def passed(cases):
    return [Result(case, Verdict(Outcome.PASS), 0.1) for case in cases]


@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        (9, []),
        (40, ["10/40 cases, about 30 s left", "30/40 cases, about 10 s left"]),
        (600, [
            "10/600 cases", "30/600 cases, about 10 min left",
            "90/600 cases, about 8 min left", "330/600 cases, about 4 min left",
            "570/600 cases, about 30 s left",
        ]),
    ],
)  # fmt: skip
def test_a_log_gets_few_lines(capsys, seconds, expected):
    now = [0]
    with progress.shown("cases", lambda: now[0]) as show:
        for now[0] in range(1, seconds + 1):
            show(now[0], seconds, now[0] / seconds)
    assert capsys.readouterr().out.splitlines() == expected


@pytest.mark.parametrize("name", ["past-16-mib-float32", "thousands-of-storages-zip"])
def test_a_large_case_counts_as_many(name):
    first, last = shares(passed([LOAD, bundled_cases()[f"tensor/size/{name}"]]))
    assert (first < 0.05, last) == (True, pytest.approx(1))


def test_one_slow_case_does_not_set_the_pace_of_the_rest():
    results = passed(copies(LOAD, 110))
    results[9] = replace(results[9], seconds=9.1)
    assert shares(results)[9] == pytest.approx(0.5)  # Ten seconds have gone, and ten are left.


def test_an_op_that_is_not_there_counts_for_nothing():
    unsent = [Result(case, Verdict(Outcome.UNSUPPORTED)) for case in copies(SAVE, 8)]
    loads = passed(copies(LOAD, 2))
    assert shares([*loads, *unsent], claims={"tensors"})[0] == pytest.approx(0.5)
    assert shares([unsent[0], *loads, *unsent[1:]])[1] == pytest.approx(0.5)
