"""How many of the mutants the properties catch with no help from the cases.

python benchmarks/mutants_by_properties.py [SEED]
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
from ptconform.run.runner import Settings, open_session

sys.path.insert(0, str(Path(__file__).parents[1] / "conformance" / "tests"))
MUTANTS = importlib.import_module("mutants").MUTANTS


def is_caught(index: int, seed: int) -> bool:
    mutant = MUTANTS[index]
    call = "get" if all_rules()[mutant.rule].role == "reader" else "put"
    topic = {"PAD": "padding"}.get(prefix := mutant.rule.split("-")[0], prefix.lower())
    relevant = [each for each in PROPERTIES.values() if call in each.calls]
    relevant.sort(key=lambda each: f"/{topic}/" not in each.id)  # The likeliest first.
    settings = Search(seed, strict=True, shrink_seconds=0)
    target = profile.from_function(mutant.answer).adjusted(["*"], [], None)
    with open_session(target, Settings()) as session:
        probe(session)
        return any(search(each, session, settings).failed for each in relevant)


def main() -> None:
    seed = int(sys.argv[1]) if sys.argv[1:] else 0
    with ProcessPoolExecutor() as pool:
        caught = list(pool.map(partial(is_caught, seed=seed), range(len(MUTANTS))))
    for mutant, was_caught in zip(MUTANTS, caught, strict=True):
        if not was_caught:
            print(f"missed  {mutant.rule}  {mutant.name}")
    print(f"{sum(caught)} of {len(MUTANTS)} mutants caught by properties alone, with seed {seed}")


if __name__ == "__main__":
    main()
