"""How many of the mutants the properties catch with no help from the cases.

python benchmarks/mutants_by_properties.py [SEED [container|checkpoint [STEP]]]

With a STEP of 10, only every tenth mutant is tried.
"""

import importlib
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ptconform.adapter import profile
from ptconform.catalog.rules import all_rules
from ptconform.properties.search import Search, search
from ptconform.properties.table import PROPERTIES
from ptconform.run.probe import probe
from ptconform.run.session import Settings, open_session

sys.path.insert(0, str(Path(__file__).parents[1] / "conformance" / "tests"))
REGISTERED = importlib.import_module("mutants").MUTANTS
MUTANTS = {
    family: [mutant for mutant in REGISTERED if mutant.family.name == family]
    for family in ("container", "checkpoint")
}
# A call that every property of the op makes. An op with one result counts as a call.
CALL_OF_OP = {"read_stream": "load", "read_lazily": "fetch", "write_stream": "save"}


def is_caught(index: int, family: str, seed: int) -> bool:
    mutant = MUTANTS[family][index]
    if family == "container":
        call = "get" if all_rules()[mutant.rule].role == "reader" else "put"
    else:
        call = CALL_OF_OP.get(mutant.ops[0], mutant.ops[0])
    topic = {"PAD": "padding"}.get(prefix := mutant.rule.split("-")[0], prefix.lower())
    relevant = [each for each in PROPERTIES.values() if call in each.calls]
    relevant.sort(key=lambda each: f"/{topic}" not in each.id)  # The likeliest first.
    settings = Search(seed, strict=True, shrink_seconds=0)
    target = profile.from_function(mutant.answer).with_overrides(["*"], [], None)
    with open_session(target, Settings()) as session:
        probe(session)
        return any(search(each, session, settings).failed for each in relevant)


def report(family: str, seed: int, step: int) -> None:
    indices = range(0, len(MUTANTS[family]), step)
    with ProcessPoolExecutor() as pool:
        caught = list(pool.map(partial(is_caught, family=family, seed=seed), indices))
    for mutant, was_caught in zip(MUTANTS[family][::step], caught, strict=True):
        if not was_caught:
            print(f"missed  {mutant.rule}  {mutant.name}")
    share = f"{sum(caught)} of {len(caught)} {family} mutants"
    print(f"{share} caught by properties alone, with seed {seed}")


def main() -> None:
    seed = int(sys.argv[1]) if sys.argv[1:] else 0
    step = int(sys.argv[3]) if sys.argv[3:] else 1
    for family in sys.argv[2:3] or MUTANTS:
        report(family, seed, step)


if __name__ == "__main__":
    main()
