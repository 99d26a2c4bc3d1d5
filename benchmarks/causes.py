"""How often one bug is reported as one cause, and three unrelated ones as three or four.

python benchmarks/causes.py [SEED [MUTANTS]]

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

from ptconform.adapter import profile
from ptconform.cases.demands import demands, timeout_factor
from ptconform.cases.loader import bundled_cases, own_cases
from ptconform.locations import CASES
from ptconform.ops.interface import Case
from ptconform.run import causes, gate
from ptconform.run.results import Result
from ptconform.verdict import Outcome
from replaying import Replayer

sys.path.insert(0, str(Path(__file__).parents[1] / "conformance" / "tests"))
FAMILY = importlib.import_module("mutants.families").CHECKPOINTS
REGISTRY = importlib.import_module("mutants.registry")
MUTANTS = [mutant for mutant in REGISTRY.MUTANTS if mutant.family is FAMILY]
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
    chosen = (c for c in bundled_cases().values() if c.op in FAMILY.ops and c.id not in of_modules)
    return [case for case in chosen if timeout_factor(case) == 1 and demands(case).weight < 1 << 18]


def fails(result: Result, replayer: Replayer) -> bool:
    return gate.is_failure(result, replayer.claims, strict=False)


def drawn(replayer: Replayer, seed: int) -> Iterator[Bug]:
    # The family's correct implementation lacks some formats, and those failures are no mutant's.
    usable = {r.case.id for r in replayer.correct_results if not fails(r, replayer)}
    for mutant in random.Random(seed).sample(MUTANTS, len(MUTANTS)):
        own = replayer.changes(
            mutant.answer,
            lambda c, m=mutant: c.op in m.ops and m.rule in c.rules and c.expect == "accept",  # type: ignore[misc]
        )
        if any(result.outcome in WRONG_DATA for result in own):
            saves = mutant.ops[0] in FAMILY.saving_ops
            ops = FAMILY.saving_ops if saves else FAMILY.reading_ops
            changed = replayer.changes(mutant.answer, lambda c, ops=ops: c.op in ops)  # type: ignore[misc]
            failed = (r for r in changed if r.case.id in usable and fails(r, replayer))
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


def main(seed: int = 0, count: int = 40) -> None:
    gc.set_threshold(100_000)
    target = profile.from_function(FAMILY.correct).with_overrides(REGISTRY.EVERY_FEATURE, (), None)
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


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
