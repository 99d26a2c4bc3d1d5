"""What the index of the golden files says of a case, which spares evaluating its script."""

import hashlib
from functools import cache

import msgspec

from ptconform import locations
from ptconform.ops.interface import Case, Demands

_DIGEST_DIGITS = 16


class Listing(Demands, frozen=True):
    recipe: str = ""  # The case's digest, so that a case that has changed since is not found.
    kinds: tuple[str, ...] = ()


class _Index(msgspec.Struct):
    cases: list[Listing]


def looked_up(case: Case) -> Listing | None:
    return _by_recipe().get(digest(case))


def digest(case: Case) -> str:
    encoded = msgspec.json.encode([case.op, case, Listing.__struct_fields__])
    return hashlib.sha256(encoded).hexdigest()[:_DIGEST_DIGITS]


@cache
def _by_recipe() -> dict[str, Listing]:
    try:
        text = (locations.GOLDEN / locations.GOLDEN_INDEX).read_bytes()
        return {each.recipe: each for each in msgspec.json.decode(text, type=_Index).cases}
    except (OSError, msgspec.DecodeError):  # A run is slower without the index, and no different.
        return {}
