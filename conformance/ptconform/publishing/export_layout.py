"""The index of an export, for its writer and its schema. spec/golden-files.md explains each key."""

from typing import Annotated, Any, Literal

from msgspec import Struct, field

from ptconform.schemas.terms import published_as, ref

Omission = Literal["large", "sparse", "twin"]  # Why a case is left out.


class Filter(Struct, frozen=True):
    """A case has to pass each part that is given."""

    only: tuple[str, ...] = ()
    ops: tuple[str, ...] = ()
    features: tuple[str, ...] = ()  # It needs one of these.
    claims: tuple[str, ...] = ()  # It needs nothing but these.
    disclaims: tuple[str, ...] = ()
    large: bool = False
    extents: bool = False


class ListedFeature(Struct, forbid_unknown_fields=True):
    id: str
    summary: str


class ListedRule(Struct, forbid_unknown_fields=True):
    id: str
    role: Literal["reader", "writer"]
    level: Literal["MUST", "SHOULD", "MAY"]
    sentence: str
    chapter: str


class LeftOut(Struct, forbid_unknown_fields=True):
    id: str
    reason: Omission


class Index(Struct, kw_only=True):
    schema: str = field(name="$schema")
    format: int
    suite: str
    selection: Filter
    features: list[ListedFeature]
    rules: list[ListedRule]
    left_out: list[LeftOut]
    cases: list[Annotated[Any, published_as(ref("case"))]]
