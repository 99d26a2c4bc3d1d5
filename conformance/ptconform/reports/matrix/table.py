"""The rows and cells that each form of the matrix shows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ptconform import __version__
from ptconform.catalog.features import all_features
from ptconform.errors import SetupError, suggestion
from ptconform.quoting import counted
from ptconform.reports.levels import highest
from ptconform.reports.matrix import blame, groups
from ptconform.reports.matrix.blame import Mark
from ptconform.reports.matrix.columns import Column
from ptconform.reports.matrix.kinds import FAULTS, Kind
from ptconform.reports.stored import StoredCase

_DECIDED = (*FAULTS, Kind.PASSED_OVER, Kind.PASSED)


@dataclass(frozen=True)
class Cell:
    own: list[Mark]
    elsewhere: list[Mark]  # Failures that need the row's features, but count for others.
    not_run: int

    @property
    def faults(self) -> list[Mark]:
        failed = (mark for mark in self.own if mark.kind in FAULTS)
        return sorted(failed, key=lambda mark: FAULTS.index(mark.kind))

    @property
    def counts(self) -> list[tuple[Kind, int]]:
        """The worst first. What was not decided is told only if nothing else was."""
        found = Counter(mark.kind for mark in self.own)
        counts = [(kind, found[kind]) for kind in _DECIDED if found[kind]]
        if not counts and (undecided := found[Kind.UNDECIDED] + len(self.elsewhere)):
            counts = [(Kind.UNDECIDED, undecided)]
        if not counts:
            return [(Kind.ABSENT if self.own else Kind.NOT_RUN, 0)]
        return counts + [(Kind.NOT_RUN, self.not_run)] * bool(self.not_run)


@dataclass(frozen=True)
class Row:
    name: str
    summary: str
    cases: list[StoredCase]  # Of all reports together.
    cells: list[Cell]


@dataclass(frozen=True)
class Group:
    total: Row
    rows: list[Row]


@dataclass(frozen=True)
class Matrix:
    columns: Sequence[Column]
    marks: list[dict[str, Mark]]  # For each column, by case.
    groups: list[Group]
    total: Row

    def kinds(self, rows: Sequence[Row]) -> list[Kind]:
        """Those that these rows show."""
        shown = {kind for row in rows for cell in row.cells for kind, _ in cell.counts}
        return [kind for kind in Kind if kind in shown]

    def levels(self) -> list[str]:
        """For each column, or for none if no report has levels."""
        stated = [column.report.levels for column in self.columns]
        return [highest(each) for each in stated] if any(stated) else []

    def caveats(self, column: Column) -> list[str]:
        """What a reader has to know before comparing this column with others."""
        report, found = column.report, []
        if report.shard:
            found.append(f"shard {report.shard[0]} of {report.shard[1]}")
        elif not report.full:
            found.append(f"a part of a run, with {counted(len(report.cases), 'case')}")
        found += [problem for problem in report.gate.problems if "ended early" in problem]
        if report.suite != __version__:
            found.append(f"run by ptconform {report.suite}")
        return found


def build(columns: Sequence[Column], ops: Collection[str] = ()) -> Matrix:
    present = {case.op for column in columns for case in column.report.cases}
    for op in ops:
        if op not in present:
            raise SetupError(f"no report has a case of the op {op}{suggestion(op, present)}")
    marks = [
        {name: mark for name, mark in every.items() if not ops or mark.case.op in ops}
        for every in (blame.marks(column.report) for column in columns)
    ]
    # Reports of other suites may differ on what a case needs, so each has its say.
    cases: dict[str, dict[str, StoredCase]] = defaultdict(dict)
    for mark in (mark for each in marks for mark in each.values()):
        for feature in blame.own_features(mark.case) | mark.features:
            cases[feature].setdefault(mark.case.id, mark.case)

    def row(name: str, summary: str, features: Collection[str]) -> Row:
        held = {key: case for feature in features for key, case in cases[feature].items()}
        ordered = sorted(held.values(), key=lambda case: case.id)
        return Row(name, summary, ordered, [_cell(ordered, set(features), each) for each in marks])

    known = all_features()
    members: dict[str, list[str]] = defaultdict(list)
    for name in [*(name for name in known if name in cases), *sorted(set(cases) - set(known))]:
        members[groups.group_of(name)].append(name)
    made = [
        Group(
            row(title, "", members[title]),
            [row(name, known[name].summary if name in known else "", [name]) for name in names],
        )
        for title in groups.titles()
        if (names := members[title])
    ]
    return Matrix(columns, marks, made, row("All cases", "", list(cases)))


def _cell(cases: Sequence[StoredCase], features: set[str], marks: dict[str, Mark]) -> Cell:
    own, elsewhere, not_run = [], [], 0
    for case in cases:
        mark = marks.get(case.id)
        if mark and not features.isdisjoint(mark.features):
            own.append(mark)
        elif features.isdisjoint(blame.own_features(case)):
            continue  # It is in this row only for another column's failure.
        elif mark is None:
            not_run += 1
        elif mark.kind in FAULTS:
            elsewhere.append(mark)
    return Cell(own, elsewhere, not_run)
