"""From the command's arguments to named reports."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ptconform.errors import SetupError
from ptconform.quoting import brief, plain
from ptconform.reports import stored
from ptconform.reports.stored import StoredReport


@dataclass(frozen=True)
class Column:
    name: str
    path: Path
    report: StoredReport


def load(arguments: Sequence[str]) -> list[Column]:
    """Each is REPORT or NAME=REPORT."""
    split = [_split(argument) for argument in arguments]
    reports = [_report(path) for _, path in split]
    names = [
        name or report.implementation.strip() or path.stem
        for (name, path), report in zip(split, reports, strict=True)
    ]
    columns: list[Column] = []
    for name, (given, path), report in zip(names, split, reports, strict=True):
        shown = name if given or names.count(name) == 1 else f"{name} ({path})"
        if any(column.name == shown for column in columns):
            raise SetupError(f"two columns are named {brief(shown)}; name each, as in NAME={path}")
        columns.append(Column(shown, path, report))
    return columns


def _split(argument: str) -> tuple[str, Path]:
    """A name may hold an equals sign, and so may a path: the longest path that exists wins."""
    cuts = [0, *(at + 1 for at, letter in enumerate(argument) if letter == "=")]
    cut = next((at for at in cuts if os.path.exists(argument[at:])), cuts[-1])
    if not argument[cut:]:
        raise SetupError(f"expected REPORT or NAME=REPORT, got '{plain(argument)}'")
    return argument[: max(cut - 1, 0)].strip(), Path(argument[cut:])


def _report(path: Path) -> StoredReport:
    report = stored.load(path)
    if report.seed is not None:
        raise SetupError(f"{path}: this is from `ptconform properties`; expected a report of `run`")
    if not report.cases:
        raise SetupError(f"{path}: the report has no case")
    name, times = Counter(case.id for case in report.cases).most_common(1)[0]
    if times > 1:
        raise SetupError(f"{path}: the case {brief(name)} is listed twice")
    return report
