"""Which cases an export holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ptconform.cases import loader
from ptconform.cases.demands import demands, needs
from ptconform.catalog import features, levels
from ptconform.ops import table
from ptconform.ops.interface import Case, Golden
from ptconform.ops.table import OPS
from ptconform.publishing.export_layout import Filter, Omission


@dataclass
class Selection:
    cases: list[tuple[Case, Golden]] = field(default_factory=list)
    only_as_twins: set[str] = field(default_factory=set)
    left_out: dict[str, Omission] = field(default_factory=dict)


def select(cases: Mapping[str, Case], wanted: Filter) -> Selection:
    """A refusal means nothing without the valid twin, so a case comes with it or not at all."""
    harmless = features.all_features().keys() - features.opt_in_features()
    claimed = features.with_core(features.resolved(wanted.claims, levels.claimable) or harmless)
    claimed |= features.opt_in_features().intersection(wanted.features)
    claimed -= features.resolved(wanted.disclaims, features.disclaimable)
    about = features.resolved(wanted.features, features.matching)
    asked = [
        case
        for case in loader.select(cases, wanted.only)
        if case.op in (wanted.ops or OPS)
        and needs(case) <= claimed
        and (not about or needs(case) & about)
    ]
    built: dict[str, Golden] = {}

    def too_big(case: Case) -> Omission | None:
        if not wanted.large and (case.large or demands(case).is_bulky):
            return "large"
        golden = built[case.id] = built.get(case.id) or table.golden(case)
        return "sparse" if golden.has_holes and not (wanted.large or wanted.extents) else None

    selection, kept = Selection(), set()
    for case in asked:
        twin = cases[case.twin] if case.twin else case
        reason = (too_big(case) or too_big(twin)) if needs(twin) <= claimed else "twin"
        if reason:
            selection.left_out[case.id] = reason
        else:
            kept |= {case.id, twin.id}
    selection.cases = [(case, built[name]) for name, case in cases.items() if name in kept]
    selection.only_as_twins = kept - {case.id for case in asked}
    return selection
