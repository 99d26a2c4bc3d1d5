"""What the index of the golden files says of a case, which spares evaluating its script."""

import hashlib
from functools import cache

import msgspec

from ptconform import locations
from ptconform.cases.kinds import named_kinds
from ptconform.ops.interface import Case

_DIGEST_DIGITS = 16


class Listing(msgspec.Struct, frozen=True, omit_defaults=True):
    recipe: str = ""  # A digest, so that a case that has changed since is not found.
    features: tuple[str, ...] = ()
    holes: bool = False
    weight: int = 0
    kinds: tuple[str, ...] = ()


class _Index(msgspec.Struct):
    cases: list[Listing]


def worked_out(case: Case) -> Listing:
    features = tuple(sorted(case.needs()))
    return Listing(_digest(case), features, case.needs_holes(), case.weight(), named_kinds(case))


def looked_up(case: Case) -> Listing | None:
    return _by_recipe().get(_digest(case))


def _digest(case: Case) -> str:
    encoded = msgspec.json.encode([case.op, case])
    return hashlib.sha256(encoded).hexdigest()[:_DIGEST_DIGITS]


@cache
def _by_recipe() -> dict[str, Listing]:
    try:
        text = (locations.GOLDEN / locations.GOLDEN_INDEX).read_bytes()
        return {each.recipe: each for each in msgspec.json.decode(text, type=_Index).cases}
    except (OSError, msgspec.DecodeError):  # A run is slower without the index, and no different.
        return {}
