"""Kinds of input, by which a known failure keeps its fault out of the properties."""

from ptconform.cases import checkpoint_kinds, container_kinds
from ptconform.cases.demands import needs
from ptconform.catalog.features import all_features
from ptconform.ops.interface import Case

_FAMILIES = (checkpoint_kinds, container_kinds)

JOINT = "+"  # Between several kinds, for the inputs that are of them all.
SUMMARIES = {name: text for family in _FAMILIES for name, (text, _) in family.KINDS.items()}


def all_kinds() -> list[str]:
    """Every feature is a kind too: that of the inputs that need it."""
    return [*SUMMARIES, *all_features()]


def named_kinds(case: Case) -> tuple[str, ...]:
    """Those of SUMMARIES that the case is of, in that order."""
    inputs = ((family.KINDS, family.input_of(case)) for family in _FAMILIES)
    return tuple(
        name for tests, given in inputs if given for name, (_, test) in tests.items() if test(given)
    )


def is_any_of(case: Case, kinds: frozenset[str]) -> bool:
    if kinds and kinds & needs(case):
        return True
    for joined in (kind for kind in kinds if JOINT in kind):
        if all(is_any_of(case, frozenset([kind])) for kind in joined.split(JOINT)):
            return True
    for family in _FAMILIES:
        tests = [family.KINDS[kind][1] for kind in kinds if kind in family.KINDS]
        if tests and (given := family.input_of(case)) and any(test(given) for test in tests):
            return True
    return False
