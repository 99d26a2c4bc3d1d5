"""How much each sign speaks for one cause of two groups, in log odds.

They are from a logistic regression on planted bugs: mutants, and faults in an independent loader
and writer. `benchmarks/causes.py` measures them, and fits new ones to the mutants.
"""

WEIGHTS = {
    "input": 0.5,
    "labels": 1.6,
    "wording": 0.9,
    "symptom": 2.3,
    "hint": 0.5,
    "broken rule": 1.3,
    "marks": 0.8,
    "op": 0.2,
    "another hint": -0.2,
    "another broken rule": -0.8,
    "always": -3.0,
    "bits saved": 0.6,
    "joint precision": 0.3,
    "rarity of what is shared": 0.4,
    "fits the larger": 1.9,
    "fits the smaller": 0.6,
    "expected by the larger": 0.7,
    "expected by the smaller": 0.5,
    "size of the smaller": 0.2,
    "size of the larger": 1.4,
    "precision of the larger": -0.4,
}
