"""Which of the features that a case needs its result counts for. docs/matrix.md gives the rules."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ptconform.catalog.features import all_features
from ptconform.reports.matrix.kinds import FAULTS, Kind, kind_of
from ptconform.reports.stored import StoredCase, StoredReport
from ptconform.run import passing_over
from ptconform.verdict import Outcome


@dataclass(frozen=True)
class Mark:
    case: StoredCase
    kind: Kind
    features: frozenset[str]  # Those that it counts for.


def own_features(case: StoredCase) -> frozenset[str]:
    """The features of its own op that it needs, or else the op itself."""
    known = all_features()
    own = {name for name in case.features if name not in known or known[name].op == case.op}
    return frozenset(own - {case.op} or {case.op})


def marks(report: StoredReport) -> dict[str, Mark]:
    by_op: dict[str, list[StoredCase]] = defaultdict(list)
    for case in report.cases:
        by_op[case.op].append(case)
    found: dict[str, Mark] = {}
    blamed: dict[Kind, set[str]] = defaultdict(set)
    # The files of other ops need the features of `tensors`, so those are settled first.
    for op in sorted(by_op, key=lambda op: op != "tensors"):
        for mark in list(_of_op(op, by_op[op], frozenset(report.claims), blamed)):
            found[mark.case.id] = mark
            blamed[mark.kind] |= mark.features
    return found


def _of_op(
    op: str, cases: Sequence[StoredCase], claims: frozenset[str], blamed: dict[Kind, set[str]]
) -> Iterator[Mark]:
    outcomes = {case.outcome for case in cases} - {Outcome.SKIPPED}
    if op not in claims and outcomes == {Outcome.UNSUPPORTED}:
        yield from (Mark(case, Kind.ABSENT, own_features(case)) for case in cases)
        return
    by_kind: dict[Kind, list[StoredCase]] = defaultdict(list)
    for case in cases:
        by_kind[kind_of(case)].append(case)
    yield from (Mark(case, Kind.UNDECIDED, own_features(case)) for case in by_kind[Kind.UNDECIDED])
    never = passing_over.never_delivered(cases)
    for case in by_kind[Kind.PASSED]:
        left_out = passing_over.features_of(op, case, never) & own_features(case)
        yield Mark(
            case, Kind.PASSED_OVER if left_out else Kind.PASSED, left_out or own_features(case)
        )

    passes = Counter(name for case in by_kind[Kind.PASSED] for name in {op, *case.features})
    works = any(case.expect == "accept" for case in by_kind[Kind.PASSED])
    for kind in FAULTS:
        failed = by_kind[kind]
        if not works and any(own_features(case) == {op} for case in failed):
            yield from (Mark(case, kind, frozenset({op})) for case in failed)
            continue
        suspects = [_suspects(case, claims, blamed[kind]) for case in failed]
        for case, features in zip(failed, _likeliest(suspects, passes), strict=True):
            yield Mark(case, kind, features)


def _suspects(case: StoredCase, claims: frozenset[str], blamed: Collection[str]) -> frozenset[str]:
    """A feature of another op is one only if it fails in this way there."""
    suspects = own_features(case) | {name for name in case.features if name in blamed}
    return (suspects - claims or suspects) if case.outcome is Outcome.UNSUPPORTED else suspects


def _likeliest(suspects: Sequence[frozenset[str]], passes: Counter[str]) -> list[frozenset[str]]:
    """The feature that fails most surely takes all its failures. Then the rest are weighed anew."""
    unexplained: dict[str, set[int]] = defaultdict(set)
    for number, names in enumerate(suspects):
        for name in names:
            unexplained[name].add(number)

    def weight(name: str) -> Fraction:
        # One pass is granted to each, so that 2 failures of 2 weigh less than 19 of 20.
        return Fraction(len(unexplained[name]), passes[name] + 1)

    culprits: dict[int, frozenset[str]] = {}
    while unexplained:
        weights = {name: weight(name) for name in unexplained}
        heaviest = max(weights.values())
        tied = {name for name in weights if weights[name] == heaviest}
        taken = {number for name in tied for number in unexplained[name]}
        culprits |= {number: suspects[number] & tied for number in taken}
        unexplained = {name: rest for name, each in unexplained.items() if (rest := each - taken)}
    return [culprits[number] for number in range(len(suspects))]
