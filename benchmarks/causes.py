"""How often one bug is reported as one cause, and three unrelated ones as three or four.

python benchmarks/causes.py [SEED [MUTANTS]]        measure
python benchmarks/causes.py SEED MUTANTS --fit      print weights for run/causes/weights.py

The mutants are drawn from those of checkpoints that give wrong data. Each gets all cases of its
side, reading or saving, but the bulky ones. In a set of three, a case has the result of the first
mutant that fails it.
"""

import gc
import importlib
import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from pathlib import Path

import numpy as np

from ptconform.adapter import profile
from ptconform.cases.loader import bundled_cases, own_cases
from ptconform.locations import CASES
from ptconform.ops.interface import Case
from ptconform.run import causes, gate
from ptconform.run.causes import grouping
from ptconform.run.causes.weights import WEIGHTS
from ptconform.run.results import Result
from ptconform.verdict import Outcome
from replaying import Replayer

sys.path.insert(0, str(Path(__file__).parents[1] / "conformance" / "tests"))
FAMILY = importlib.import_module("mutants.checkpoints")
EVERY_FEATURE = importlib.import_module("mutants.variants").EVERY_FEATURE
WRONG_DATA = (Outcome.WRONG_VALUE, Outcome.BAD_OUTPUT)
SETS_OF_THREE = 100


@dataclass(frozen=True)
class Bug:
    name: str
    rule: str
    saves: bool
    failures: dict[str, Result]


def quick_cases() -> list[Case]:
    of_modules = own_cases(CASES.glob("module-*.yaml"), bundled_cases())
    chosen = (c for c in bundled_cases().values() if c.op in FAMILY.OPS and c.id not in of_modules)
    return [case for case in chosen if case.patience() == 1 and case.weight() < 1 << 18]


def drawn(replayer: Replayer, seed: int) -> Iterator[Bug]:
    for mutant in random.Random(seed).sample(FAMILY.MUTANTS, len(FAMILY.MUTANTS)):
        own = replayer.changes(
            mutant.answer,
            lambda c, m=mutant: c.op in m.ops and m.rule in c.rules and c.expect == "accept",  # type: ignore[misc]
        )
        if any(result.outcome in WRONG_DATA for result in own):
            saves = mutant.ops[0] in FAMILY.SAVING_OPS
            ops = FAMILY.SAVING_OPS if saves else FAMILY.READING_OPS
            changed = replayer.changes(mutant.answer, lambda c, ops=ops: c.op in ops)  # type: ignore[misc]
            failed = (r for r in changed if gate.is_failure(r, replayer.claims, strict=False))
            yield Bug(mutant.name, mutant.rule, saves, {r.case.id: r for r in failed})


def are_unrelated(one: Bug, other: Bug) -> bool:
    """They break different rules of one side, and neither hides most failures of the other."""
    hidden = len(one.failures.keys() & other.failures.keys())
    fewest = min(len(one.failures), len(other.failures))
    return one.saves == other.saves and one.rule != other.rule and 2 * hidden <= fewest


def sets_of_three(bugs: list[Bug], seed: int) -> list[tuple[Bug, ...]]:
    sets = [s for s in combinations(bugs, 3) if all(are_unrelated(*p) for p in combinations(s, 2))]
    return list(random.Random(seed).sample(sets, min(SETS_OF_THREE, len(sets))))


def run_with(bugs: tuple[Bug, ...], correct: list[Result]) -> tuple[list[Result], list[str]]:
    failures = {name: result for bug in reversed(bugs) for name, result in bug.failures.items()}
    return [failures.get(result.case.id, result) for result in correct], list(failures)


def examples(bugs: tuple[Bug, ...], correct: list[Result]) -> Iterator[tuple[list[float], bool]]:
    """It joins groups as the suite does, but never wrongly. It gives each join, and its rival."""
    ((failures, passing),) = causes.sides(*run_with(bugs, correct))
    groups = grouping.first_groups(failures, passing)

    def bug_of(group: grouping.Group) -> str:
        name = group.failures[0].result.case.id
        return next(bug.name for bug in bugs if name in bug.failures)

    while True:
        odds = {(a, b): grouping.log_odds(a, b, passing) for a, b in combinations(groups, 2)}
        best = {bug_of(a) == bug_of(b): (a, b) for a, b in sorted(odds, key=odds.__getitem__)}
        for is_one_bug, pair in best.items():
            signs = grouping.signs(*pair, passing)
            yield [signs[name] for name in WEIGHTS], is_one_bug
        if True not in best:
            return
        joined = grouping.Group([each for group in best[True] for each in group.failures], passing)
        groups = [joined, *(group for group in groups if group not in best[True])]


def fitted(runs: list[tuple[Bug, ...]], correct: list[Result]) -> dict[str, float]:
    """A logistic regression with a ridge, by Newton's method."""
    rows, truths = zip(*(each for bugs in runs for each in examples(bugs, correct)), strict=True)
    signs, weights = np.array(rows), np.zeros(len(WEIGHTS))
    for _ in range(25):
        chance = 1 / (1 + np.exp(-signs @ weights))
        curvature = (signs.T * chance * (1 - chance)) @ signs + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, signs.T @ (chance - truths) + weights)
    return dict(zip(WEIGHTS, weights.round(1).tolist(), strict=True))


def main(seed: int = 0, count: int = 40, *, fit: bool) -> None:
    gc.set_threshold(100_000)
    target = profile.from_function(FAMILY.correct).adjusted(EVERY_FEATURE, (), None)
    with Replayer(target, FAMILY.correct, quick_cases()) as replayer:
        correct, bugs, ones = replayer.correct_results, [], 0
        for bug in islice(drawn(replayer, seed), count):
            bugs.append(bug)
            found = causes.find(*run_with((bug,), correct))
            ones += len(found) == 1
            print(bug.name, [(len(cause.cases), cause.title) for cause in found], flush=True)
    sets = sets_of_three(bugs, seed)
    counts = Counter(len(causes.find(*run_with(three, correct))) for three in sets)
    print(f"One mutant as one cause: {ones} of {len(bugs)}")
    print(f"Three as three or four: {counts[3] + counts[4]} of {len(sets)}", sorted(counts.items()))
    if fit:
        print(fitted([*((bug,) for bug in bugs), *sets], correct))


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word != "--fit"), fit="--fit" in sys.argv)
