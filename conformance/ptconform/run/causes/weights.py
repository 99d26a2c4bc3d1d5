"""How much each sign speaks for one cause of two groups, in log odds.

They are from a logistic regression on planted bugs: mutants, and faults in an independent loader
and writer. "always" and "two sure conditions" are then set by trial.
`benchmarks/causes.py` measures them, and fits new ones to the mutants alone.
"""

WEIGHTS = {
    "input": 0.6,
    "labels": 3.1,
    "wording": 1.0,
    "symptom": 0.9,
    "hint": 0.3,
    "broken rule": 1.9,
    "marks": 1.8,
    "op": 0.6,
    "another hint": -0.8,
    "another broken rule": -1.5,
    "always": -2.8,
    "bits saved": 0.5,
    "rarity of what is shared": 0.6,
    "two sure conditions": -2.0,
    "fits the larger": 1.5,
    "fits the smaller": 0.3,
    "expected by the larger": 0.8,
    "expected by the smaller": 0.8,
    "size of the smaller": 0.2,
    "size of the larger": 1.1,
    "precision of the larger": -0.2,
}
