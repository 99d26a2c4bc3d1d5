"""What a case asks of an implementation, and what follows from that for a run."""

from ptconform.cases import listing
from ptconform.catalog.features import opt_in_features
from ptconform.ops.interface import Case, Demands
from ptconform.ops.table import work_out_demands

_LARGE_TIMEOUTS = 60
_BULKY_TIMEOUTS = 6

# One for each id. A property's inputs all share theirs, and would make a cache of cases quadratic.
_latest: dict[str, tuple[Case, Demands]] = {}


def demands(case: Case) -> Demands:
    known = _latest.get(case.id)
    if known is None or known[0] != case:
        known = _latest[case.id] = (case, listing.looked_up(case) or work_out_demands(case))
    return known[1]


def needs(case: Case) -> frozenset[str]:
    """Every feature that the case needs."""
    return demands(case).features


def awaited_claims(case: Case, claims: frozenset[str]) -> frozenset[str]:
    """The opt-in features that it needs, and that are not claimed. With any, it is not sent."""
    return (needs(case) & opt_in_features()) - claims


def waits_for_large(case: Case, claims: frozenset[str]) -> bool:
    """Some loaders read the whole file into memory, so a huge one also waits for a claim."""
    if case.large:
        return case.covered_by is None or case.covered_by in claims
    return demands(case).needs_holes and "tensors.zip64" in needs(case) - claims


def timeout_factor(case: Case) -> int:
    """How many time-outs a reply may take."""
    if case.large:
        return _LARGE_TIMEOUTS
    own = demands(case)
    return _BULKY_TIMEOUTS if own.is_bulky or own.is_long or own.needs_holes else 1
