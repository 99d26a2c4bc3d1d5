"""Sorting failures into groups, each of which one bug would explain.

Failures with one symptom are first split by the conditions under which they occur. That gives small
groups that seldom mix two bugs. Then the two groups with the most points for being one bug are
joined, again and again, while they have enough.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from ptconform.run.causes import evidence, traits
from ptconform.run.causes.evidence import Index
from ptconform.run.causes.symptoms import Symptom
from ptconform.run.causes.traits import Traits
from ptconform.run.results import Result

# What each sign is worth at its fullest. They are set by hand; docs/causes.md explains them.
POINTS = {
    "alike inputs": 12,
    "alike topics": 12,
    "foreseen": 8,
    "same kind": 2,
    "same symptom": 2,
    "same distinct symptom": 5,
    "same message": 5,
    "same broken rule": 5,
    "another task": 2,
    "a vague symptom": 4,
    "two sure conditions": -6,
}
ENOUGH = 8
# One new bug is likelier than several, so this will do if it leaves a single cause.
ENOUGH_FOR_ONE_CAUSE = 4

_MOST_GROUPS = 120  # Each pair of them is weighed.
_STRONGEST_TRAITS = 40
_SURE = 0.8  # A precision that takes five failures and no pass.

Vector = dict[Any, float]  # By trait, kind, symptom or rule.


@dataclass(frozen=True, eq=False)
class Failure:
    result: Result
    traits: Traits
    symptom: Symptom


class Group:
    """Some failures, and what sets them apart from the cases that pass."""

    def __init__(self, failures: Sequence[Failure], counts: Counter[str], passing: Index) -> None:
        self.failures = failures
        self.counts = counts  # How many of them have each trait.
        self.shared = frozenset(trait for trait, count in counts.items() if count == len(failures))
        self.condition = evidence.common_condition(self.shared, len(failures), passing)
        # A trait tells more, the more of these failures have it and the fewer passing cases do.
        shares = ((trait, count / len(failures)) for trait, count in counts.items())
        self.telling = {t: share * math.log(share / passing.share(t)) for t, share in shares}
        self.input = _unit({t: w for t, w in self.telling.items() if not traits.is_label(t)})
        self.topic = _unit({t: w for t, w in self.telling.items() if traits.is_label(t)})
        symptoms = [each.symptom for each in failures]
        self.kinds = _spread(each.kind for each in symptoms)
        self.symptoms = _spread(symptoms)
        self.distinct_symptoms = _spread(each for each in symptoms if each.is_distinct)
        self.rules = _spread(each.rule for each in symptoms)
        self.is_vague = all(each.is_vague for each in symptoms)
        self.messages = {each.result.verdict.detail for each in failures}
        self.tasks = {(each.result.case.op, each.result.case.expect) for each in failures}

    @classmethod
    def of(cls, failures: Sequence[Failure], passing: Index) -> "Group":
        return cls(failures, Counter(trait for each in failures for trait in each.traits), passing)

    @classmethod
    def joining(cls, parts: Sequence["Group"], passing: Index) -> "Group":
        counts: Counter[str] = Counter()
        for part in parts:
            counts.update(part.counts)
        return cls([each for part in parts for each in part.failures], counts, passing)


def groups(failures: Sequence[Failure], passing: Index) -> list[Group]:
    sure = _joined(_first_groups(failures, passing), ENOUGH, passing)
    likely = _joined(sure, ENOUGH_FOR_ONE_CAUSE, passing)
    return likely if len(likely) == 1 else sure


def _first_groups(failures: Sequence[Failure], passing: Index) -> list[Group]:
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
        rest[part[0].symptom._replace(wording="")] += part
    return [Group.of(part, passing) for part in (*parts[:_MOST_GROUPS], *rest.values())]


def _joined(start: Sequence[Group], enough: float, passing: Index) -> list[Group]:
    found = list(start)
    pairs = {pair: _points(*pair, passing) for pair in combinations(found, 2)}
    while pairs and pairs[best := max(pairs, key=pairs.__getitem__)] >= enough:
        joined = Group.joining(best, passing)
        found = [group for group in found if group not in best]
        pairs = {(a, b): n for (a, b), n in pairs.items() if a not in best and b not in best}
        pairs |= {(other, joined): _points(other, joined, passing) for other in found}
        found.append(joined)
    return found


def _points(one: Group, other: Group, passing: Index) -> float:
    signs = _signs(one, other, passing)
    return sum(POINTS[name] * strength for name, strength in signs.items())


def _signs(one: Group, other: Group, passing: Index) -> dict[str, float]:
    """How far each sign holds. Different broken rules count against one cause."""
    small, large = sorted((one, other), key=lambda group: len(group.failures))
    having = sum(weight**2 * small.counts.get(trait, 0) for trait, weight in large.input.items())
    same_rule = _cosine(one.rules, other.rules)
    return {
        "alike inputs": having / len(small.failures),
        "alike topics": _cosine(one.topic, other.topic),
        "foreseen": _foreseen(one, other) + _foreseen(other, one),
        "same kind": _cosine(one.kinds, other.kinds),
        "same symptom": _cosine(one.symptoms, other.symptoms),
        "same distinct symptom": _cosine(one.distinct_symptoms, other.distinct_symptoms),
        "same message": not one.messages.isdisjoint(other.messages),
        "same broken rule": (same_rule or -1) if one.rules and other.rules else 0,
        # Then one bug would show in two ways, so it means less that the symptoms differ.
        "another task": one.tasks.isdisjoint(other.tasks),
        "a vague symptom": one.is_vague or other.is_vague,
        "two sure conditions": _are_apart(one, other, passing),
    }


def _are_apart(one: Group, other: Group, passing: Index) -> bool:
    """Each has a condition that explains it well, and none explains both."""
    if min(one.condition.precision, other.condition.precision) <= _SURE:
        return False
    count = len(one.failures) + len(other.failures)
    return evidence.common_condition(one.shared & other.shared, count, passing).precision <= _SURE


def _foreseen(group: Group, other: Group) -> float:
    """The share of a group's cases that the other's bug would have failed anyway."""
    condition = other.condition
    if not all(trait in group.counts for trait in condition.traits):
        return 0
    meeting = sum(condition.traits <= each.traits for each in group.failures)
    return condition.precision * meeting / len(group.failures)


def _spread(names: Iterable[str | Symptom]) -> Vector:
    return _unit({name: math.sqrt(count) for name, count in Counter(names).items() if name})


def _unit(vector: Mapping[Any, float]) -> Vector:
    strongest = sorted((-weight, name) for name, weight in vector.items() if weight > 0)
    kept = {name: -weight for weight, name in strongest[:_STRONGEST_TRAITS]}
    length = math.hypot(*kept.values())
    return {name: weight / length for name, weight in kept.items()}


def _cosine(one: Vector, other: Vector) -> float:
    return math.fsum(one[name] * other[name] for name in one.keys() & other.keys())
