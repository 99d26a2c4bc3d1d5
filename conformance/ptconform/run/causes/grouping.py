"""Sorting failures into groups, each of which one bug would explain.

Failures with one symptom are first split by the conditions under which they occur. That gives small
groups that seldom mix two bugs. Then the two groups that are likeliest to have one cause are
joined, again and again, while that is likelier than not.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from ptconform.run.causes import evidence, traits
from ptconform.run.causes.evidence import Index
from ptconform.run.causes.symptoms import Symptom
from ptconform.run.causes.traits import Traits
from ptconform.run.causes.weights import WEIGHTS
from ptconform.run.results import Result

_MOST_GROUPS = 150  # Each pair of them is weighed.
_STRONGEST_TRAITS = 40
_SURE = 0.8  # A precision that takes five failures and no pass.

Vector = dict[str, float]


@dataclass(frozen=True, eq=False)
class Failure:
    result: Result
    traits: Traits
    symptom: Symptom
    marks: frozenset[str]


class Group:
    def __init__(self, failures: Sequence[Failure], passing: Index) -> None:
        self.failures = failures
        counts = Counter(trait for each in failures for trait in each.traits)
        self.shares = {trait: count / len(failures) for trait, count in counts.items()}
        self.shared = frozenset(trait for trait, share in self.shares.items() if share == 1)
        self.condition = evidence.common_condition(self.shared, len(failures), passing)
        # A trait tells more, the more of these failures have it and the fewer passing cases do.
        telling = {t: s * math.log(s / passing.share(t)) for t, s in sorted(self.shares.items())}
        self.rules = {t: weight for t, weight in telling.items() if t.startswith(traits.RULE)}
        symptoms = [each.symptom for each in failures]
        self.vectors = {
            "input": _unit({t: w for t, w in telling.items() if not traits.is_label(t)}),
            "labels": _unit({t: w for t, w in telling.items() if traits.is_label(t)}),
            "wording": _spread(each.wording for each in symptoms if each.wording != each.kind),
            "symptom": _spread(repr(each) for each in symptoms),
            "hint": _spread(each.hint for each in symptoms),
            "broken rule": _spread(each.rule for each in symptoms),
            "marks": _spread(mark for each in failures for mark in sorted(each.marks)),
            "op": _spread(each.result.case.op for each in failures),
        }


def groups(failures: Sequence[Failure], passing: Index) -> list[Group]:
    found = dict(enumerate(first_groups(failures, passing)))
    odds = {(a, b): log_odds(found[a], found[b], passing) for a, b in combinations(found, 2)}
    while odds and odds[pair := max(odds, key=odds.__getitem__)] > 0:
        number = max(found) + 1
        joined = Group([each for side in pair for each in found.pop(side).failures], passing)
        odds = {(a, b): value for (a, b), value in odds.items() if a in found and b in found}
        odds |= {(n, number): log_odds(other, joined, passing) for n, other in found.items()}
        found[number] = joined
    return list(found.values())


def first_groups(failures: Sequence[Failure], passing: Index) -> list[Group]:
    by_symptom: dict[Symptom, list[Failure]] = defaultdict(list)
    for each in failures:
        by_symptom[each.symptom].append(each)
    parts = [
        [alike[number] for number in numbers]
        for alike in by_symptom.values()
        for numbers in evidence.split([each.traits for each in alike], passing)
    ]
    parts.sort(key=len, reverse=True)
    rest: dict[Symptom, list[Failure]] = defaultdict(list)
    for part in parts[_MOST_GROUPS:]:
        rest[replace(part[0].symptom, wording="")] += part
    return [Group(part, passing) for part in (*parts[:_MOST_GROUPS], *rest.values())]


def signs(one: Group, other: Group, passing: Index) -> Vector:
    """What speaks for one cause, or against it."""
    small, large = sorted((one, other), key=lambda group: len(group.failures))
    count = len(small.failures) + len(large.failures)
    joint = evidence.common_condition(small.shared & large.shared, count, passing)
    saved = small.condition.bits + large.condition.bits - joint.bits
    found = {name: _dot(vector, large.vectors[name]) for name, vector in small.vectors.items()}
    for name in ("hint", "broken rule"):
        differs = small.vectors[name] and large.vectors[name] and not found[name]
        found[f"another {name}"] = float(bool(differs))
    is_sure = min(small.condition.precision, large.condition.precision) > _SURE
    return found | {
        "always": 1.0,
        "bits saved": math.asinh(saved / 10),
        "rarity of what is shared": math.log((passing.count + 1) / (joint.passes + 1)) / 5,
        # Each is explained well alone, and nothing explains both.
        "two sure conditions": float(is_sure and joint.precision < _SURE and not found["hint"]),
        "fits the larger": _fit(small, large),
        "fits the smaller": _fit(large, small),
        "expected by the larger": _expected(small, large),
        "expected by the smaller": _expected(large, small),
        "size of the smaller": math.log(len(small.failures)) / 3,
        "size of the larger": math.log(len(large.failures)) / 3,
        "precision of the larger": large.condition.precision,
    }


def log_odds(one: Group, other: Group, passing: Index) -> float:
    return sum(WEIGHTS[name] * value for name, value in signs(one, other, passing).items())


def _fit(group: Group, other: Group) -> float:
    """How far a group's cases have what is telling about the other's."""
    telling = other.vectors["input"]
    return sum(weight**2 * group.shares.get(trait, 0) for trait, weight in telling.items())


def _expected(group: Group, other: Group) -> float:
    """The share of a group's cases that the other's bug would have failed anyway."""
    meeting = sum(other.condition.traits <= each.traits for each in group.failures)
    return other.condition.precision * meeting / len(group.failures)


def _spread(names: Iterable[str]) -> Vector:
    return _unit({name: math.sqrt(count) for name, count in Counter(names).items() if name})


def _unit(vector: Mapping[str, float]) -> Vector:
    strongest = sorted(vector.items(), key=lambda item: -item[1])[:_STRONGEST_TRAITS]
    kept = {name: weight for name, weight in strongest if weight > 0}
    length = math.hypot(*kept.values())
    return {name: weight / length for name, weight in kept.items()}


def _dot(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(name, 0) for name, weight in one.items())
