"""The features of spec/features.yaml, and what it means to claim them."""

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from functools import cache

import msgspec

from ptconform import locations
from ptconform.errors import SetupError, suggestion
from ptconform.files import yaml_document


class Feature(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    op: str
    summary: str
    core: bool = False
    by_name: bool = False  # No glob claims it.
    opt_in: bool = False  # Its cases could hang or mislead an adapter that does not expect them.
    calls: tuple[str, ...] = ()
    format: str | None = None  # Every file of this format needs the feature.
    rules: tuple[str, ...] = ()  # These bind only an implementation that claims the feature.

    def __post_init__(self) -> None:
        if self.id == self.op and not self.core:  # Or refusing all its cases would pass the gate.
            raise ValueError("core: expected true for the feature that has its op's name")


@cache
def all_features() -> dict[str, Feature]:
    listed = yaml_document.read_bundled(locations.SPEC / "features.yaml").decode(list[Feature])
    return {feature.id: feature for feature in listed}


@cache
def opt_in_features() -> frozenset[str]:
    return frozenset(feature.id for feature in all_features().values() if feature.opt_in)


@cache
def feature_by_format() -> dict[str, str]:
    return {feature.format: feature.id for feature in all_features().values() if feature.format}


@cache
def feature_of_call(call: str) -> str:
    return next(feature.id for feature in all_features().values() if call in feature.calls)


@cache
def feature_of_rule(rule: str, op: str | None = None) -> str | None:
    """A rule can have a feature for each op. An op without one takes that of `tensors`."""
    binding = {f.op: f.id for f in all_features().values() if rule in f.rules}
    return binding.get(op or "") or binding.get("tensors") or next(iter(binding.values()), None)


def core_of(ops: Iterable[str]) -> frozenset[str]:
    wanted = set(ops)
    return frozenset(f.id for f in all_features().values() if f.core and f.op in wanted)


def matching(pattern: str) -> set[str]:
    """The features that an id or a glob names. Raises ValueError if there are none."""
    found = {name for name in all_features() if fnmatchcase(name, pattern)}
    if not found:
        hint = suggestion(pattern, all_features())
        raise ValueError(f"expected a feature from `ptconform list features`, got {pattern}{hint}")
    return found


def claimable(pattern: str) -> set[str]:
    """A glob may be older than a feature that needs a change to the adapter."""
    found = matching(pattern)
    if claimed := {name for name in found if name == pattern or not all_features()[name].by_name}:
        return claimed
    raise ValueError(f"no glob claims {min(found)}; name it in full")


def disclaimable(pattern: str) -> set[str]:
    found = matching(pattern)
    for name in found:
        if all_features()[name].op == name:
            raise ValueError(
                f"{name} is an op, and cannot be disclaimed; leave it out of the claims"
            )
    return found


def with_core(claimed: Iterable[str]) -> frozenset[str]:
    """A claim to any feature of an op is a claim to that op's core as well."""
    named = frozenset(claimed)
    return named | core_of(all_features()[name].op for name in named)


def resolved(patterns: Iterable[str], resolve: Callable[[str], set[str]]) -> set[str]:
    """All features that a user's patterns name."""
    try:
        return {name for pattern in patterns for name in resolve(pattern)}
    except ValueError as error:
        raise SetupError(str(error)) from None
