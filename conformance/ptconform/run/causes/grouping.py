"""Sorting failures into groups, each of which one bug would explain.

Failures with one symptom are first split by the conditions under which they occur. That gives small
groups that seldom mix two bugs. Then the two groups with the most points for being one bug are
joined, again and again. How many points are enough depends on how many bugs the run seems to have.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from ptconform.run.causes import evidence, symptoms, traits
from ptconform.run.causes.evidence import Index
from ptconform.run.causes.symptoms import Symptom
from ptconform.run.causes.traits import Traits
from ptconform.run.results import Result

_ENOUGH = 3
# One new bug is likelier than several, so the joins that leave one cause may lack this much in all.
_SPARED_FOR_ONE_CAUSE = 3.5
# Among many bugs, two are often alike by chance. So each cause beyond a few raises what is enough.
_FEW_CAUSES, _MORE_FOR_EACH, _MOST_NEEDED = 4, 2, 13

_MOST_GROUPS = 120  # Each pair of them is weighed.
_STRONGEST_TRAITS = 40
_MANY_FAILURES = 20

Vector = dict[Any, float]  # By trait, kind, symptom or rule.


@dataclass(frozen=True, eq=False)
class Failure:
    result: Result
    traits: Traits
    symptom: Symptom

    @cached_property
    def look(self) -> str:
        """Every group that this failure joins asks for it."""
        return symptoms.look(self.result.verdict)


class Group:
    """Some failures, and what sets them apart from the cases that pass."""

    def __init__(self, failures: Sequence[Failure], counts: Counter[str], passing: Index) -> None:
        self.failures, self.size = failures, len(failures)
        self.counts = counts  # How many of them have each trait.
        self.shared = frozenset(trait for trait, count in counts.items() if count == self.size)
        self.condition = evidence.common_condition(self.shared, self.size, passing)
        # A trait tells more, the more of these failures have it and the fewer passing cases do.
        shares = {trait: count / self.size for trait, count in counts.items()}
        self.telling = {t: s * math.log(s / passing.share(t)) for t, s in shares.items()}
        self.topic = _unit({t: w for t, w in self.telling.items() if traits.is_label(t)})
        # An input that only some of them have is not what the bug needs, so the share counts twice.
        inputs = (trait for trait in counts if not traits.is_label(trait))
        self.input = _unit({trait: self.telling[trait] * shares[trait] for trait in inputs})
        shown = [each.symptom for each in failures]
        self.symptoms = _spread(shown)
        self.messages = _spread(each.message for each in shown)
        self.hints = _spread(each.hint for each in shown)
        self.broken_rules = _spread(each.rule for each in shown)
        definite = [each for each in failures if each.symptom.is_definite]
        self.kinds = _spread(each.symptom.kind for each in definite)
        self.looks = _spread(each.look for each in definite)
        # A combination is not written for one rule or topic.
        aimed = [each.result.case for each in failures if not each.result.case.factors]
        self.tested_rules = _spread(case.rules[0] for case in aimed)
        self.folders = _spread(case.id.rpartition("/")[0] for case in aimed)
        self.is_damaged = all(each.result.case.expect != "accept" for each in failures)

    @classmethod
    def of(cls, failures: Sequence[Failure], passing: Index) -> "Group":
        return cls(failures, Counter(trait for each in failures for trait in each.traits), passing)

    @classmethod
    def joining(cls, parts: Sequence["Group"], passing: Index) -> "Group":
        counts: Counter[str] = Counter()
        for part in parts:
            counts.update(part.counts)
        return cls([each for part in parts for each in part.failures], counts, passing)


class _Stage(NamedTuple):
    groups: list[Group]
    points: float  # Those of the best pair, which the next stage has joined.


def groups(failures: Sequence[Failure], passing: Index) -> list[Group]:
    stages = list(_stages(_first_groups(failures, passing), passing))
    stop = next(n for n, stage in enumerate(stages) if stage.points < _ENOUGH)
    if sum(_ENOUGH - stage.points for stage in stages[stop:-1]) <= _SPARED_FOR_ONE_CAUSE:
        return stages[-1].groups
    beyond = max(0, len(stages[stop].groups) - _FEW_CAUSES)
    needed = min(_ENOUGH + _MORE_FOR_EACH * beyond, _MOST_NEEDED)
    return next(stage.groups for stage in stages if stage.points < needed)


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
        rest[part[0].symptom._replace(message="")] += part
    return [Group.of(part, passing) for part in (*parts[:_MOST_GROUPS], *rest.values())]


def _stages(found: list[Group], passing: Index) -> Iterator[_Stage]:
    """Joins the best pair until one group is left."""
    pairs = {pair: _points(*pair, passing) for pair in combinations(found, 2)}
    while pairs:
        best = max(pairs, key=pairs.__getitem__)
        yield _Stage(found, pairs[best])
        joined, others = Group.joining(best, passing), [g for g in found if g not in best]
        pairs = {(a, b): n for (a, b), n in pairs.items() if a not in best and b not in best}
        pairs |= {(other, joined): _points(other, joined, passing) for other in others}
        found = [*others, joined]
    yield _Stage(found, -math.inf)


def _points(one: Group, other: Group, passing: Index) -> float:
    """For being one bug. The weights are fitted to planted bugs; docs/causes.md lists them."""
    small, large = sorted((one, other), key=lambda group: group.size)
    having = sum(weight**2 * small.counts.get(trait, 0) for trait, weight in large.input.items())
    common = evidence.common_condition(one.shared & other.shared, one.size + other.size, passing)
    apart = min(one.condition.precision, other.condition.precision)
    # Damaged files are much alike, but each rule needs a check of its own.
    weight_of_rule = 8 if one.is_damaged and other.is_damaged else 2
    of_cases = (
        7 * having / small.size
        + 5 * _cosine(one.input, other.input)
        + 7 * math.sqrt(_cosine(one.topic, other.topic))
        + 4 * common.precision
        - 5 * max(0, apart - common.precision)
        - weight_of_rule * _difference(one.tested_rules, other.tested_rules)
    )
    if one.is_damaged != other.is_damaged:  # What misreads a part does not check it either.
        of_cases += 7 * math.sqrt(_cosine(one.folders, other.folders))
    # One bug may give a few odd failures, but seldom many of another kind.
    weight_of_kind = 1.5 + 1.5 * min(1, math.log(small.size, _MANY_FAILURES))
    of_symptoms = (
        2 * _cosine(one.symptoms, other.symptoms)
        + 9 * _cosine(one.messages, other.messages)
        + 7 * _cosine(one.broken_rules, other.broken_rules)
        - 2 * _difference(one.broken_rules, other.broken_rules)
        - weight_of_kind * _difference(one.kinds, other.kinds)
        - 3 * _difference(one.looks, other.looks)
        - 5 * _difference(one.hints, other.hints)
    )
    return of_cases + of_symptoms


def _spread(names: Iterable[str | Symptom]) -> Vector:
    return _unit({name: math.sqrt(count) for name, count in Counter(names).items() if name})


def _unit(vector: Mapping[Any, float]) -> Vector:
    strongest = sorted((-weight, name) for name, weight in vector.items() if weight > 0)
    kept = {name: -weight for weight, name in strongest[:_STRONGEST_TRAITS]}
    length = math.hypot(*kept.values())
    return {name: weight / length for name, weight in kept.items()}


def _cosine(one: Vector, other: Vector) -> float:
    return math.fsum(one[name] * other[name] for name in one.keys() & other.keys())


def _difference(one: Vector, other: Vector) -> float:
    """What only one group shows is no sign against the other."""
    return 1 - _cosine(one, other) if one and other else 0
