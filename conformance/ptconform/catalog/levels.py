"""The levels of spec/levels.yaml: sets of features, by how often real files need them."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cache

import msgspec

from ptconform import locations
from ptconform.catalog import features
from ptconform.files import yaml_document


class _Stated(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    summary: str
    adds: list[str]
    rare: frozenset[str] = frozenset()
    rare_kinds: frozenset[str] = frozenset()
    may_pass_over: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Level:
    name: str
    summary: str
    features: frozenset[str]  # With those of the lower levels.
    rare: frozenset[str]  # The ids of cases that count only from the next level on.
    rare_kinds: frozenset[str]  # Generated inputs have no ids to list.
    may_pass_over: frozenset[str]


@cache
def all_levels() -> tuple[Level, ...]:
    """The lowest first."""
    levels = []
    held: frozenset[str] = frozenset()
    for each in yaml_document.read_bundled(locations.SPEC / "levels.yaml").decode(list[_Stated]):
        held |= {name for pattern in each.adds for name in _of_sound_files(pattern)}
        rare = (each.rare, each.rare_kinds)
        levels.append(Level(each.name, each.summary, held, *rare, each.may_pass_over))
    return tuple(levels)


def lowest_with(needs: Set[str]) -> Level | None:
    """The first level that has all these features."""
    return next((level for level in all_levels() if needs <= level.features), None)


def named(patterns: Iterable[str]) -> frozenset[str]:
    """The levels among some claims. No glob claims one."""
    return frozenset(patterns) & {level.name for level in all_levels()}


def claimable(pattern: str) -> set[str]:
    """The features that a level, an id or a glob claims."""
    level = next((level for level in all_levels() if level.name == pattern), None)
    return set(level.features) if level else features.claimable(pattern)


def _of_sound_files(pattern: str) -> set[str]:
    """A level says what loads. What a loader refuses, or never calls, is claimed apart."""
    guards = features.matching("tensors.check.*") | {"tensors.inert", "tensors.like-pytorch"}
    return features.matching(pattern) - guards
