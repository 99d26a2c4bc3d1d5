"""The flags that ask for report files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

import click

from ptconform.cli.targets import FILE, Decorated
from ptconform.errors import SetupError
from ptconform.files import outputs
from ptconform.reports import annotations, badge, json_report, junit, markdown, terminal
from ptconform.reports.report import Report


class _ReportFormat(Protocol):
    def render(self, report: Report) -> bytes: ...
    def is_earlier(self, path: Path) -> bool: ...


_FORMATS: dict[str, tuple[str, _ReportFormat]] = {
    "json": ("Write a JSON report.", json_report),
    "junit": ("Write a JUnit XML report.", junit),
    "markdown": ("Write a summary in Markdown.", markdown),
    "annotations": ("Write annotations for GitHub Actions to print.", annotations),
    "badge": ("Write the highest level that is met, as an SVG image.", badge),
}


verbose_option = click.option(
    "--verbose", is_flag=True, help="Also list every failure, and the table of features."
)


def report_options(function: Decorated) -> Decorated:
    for name, (summary, _) in reversed(_FORMATS.items()):
        function = click.option(f"--{name}", type=FILE, help=summary)(function)
    return function


class ReportFiles:
    def __init__(self, options: dict[str, Any]) -> None:
        """Takes its own options out of `options`."""
        self._paths: dict[str, Path] = {
            name: path for name in _FORMATS if (path := options.pop(name.replace("-", "_")))
        }

    def check(self, inputs: Iterable[Path]) -> None:
        """Before the run, so that a wrong path costs neither its time nor another file."""
        taken = [os.path.realpath(path) for path in inputs]
        for name, path in self._paths.items():
            if str(path) == "-":
                raise SetupError("a report goes to a file; /dev/stdout adds it to the usual output")
            if os.path.realpath(path) in taken:
                raise SetupError(
                    f"cannot write a report to {path}: this run uses that file already"
                )
            if outputs.is_replaced(path) or not path.exists():
                taken.append(os.path.realpath(path))
            _check(name, path)

    def write(self, report: Report) -> None:
        for name, path in self._paths.items():
            _check(name, path)  # A run takes long enough for a file to appear.
            outputs.write(path, _FORMATS[name][1].render(report))


def finish(report: Report, files: ReportFiles, *, verbose: bool) -> None:
    """The result is shown even if a report cannot be written."""
    try:
        files.write(report)
    finally:
        terminal.show(report, verbose=verbose)
    click.get_current_context().exit(0 if report.gate.passed else 1)


def _check(name: str, path: Path) -> None:
    outputs.check(path, f"report of --{name}", _FORMATS[name][1].is_earlier)
