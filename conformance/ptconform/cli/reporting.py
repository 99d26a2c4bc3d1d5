"""The flags that ask for report files."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from ptconform.cli.targets import FILE, Function
from ptconform.errors import SetupError
from ptconform.files.atomic import replace_file
from ptconform.reports import annotations, json_report, junit, markdown
from ptconform.reports.report import Report

_FORMATS: dict[str, tuple[str, Callable[[Report], bytes]]] = {
    "json": ("Write a JSON report.", json_report.render),
    "junit": ("Write a JUnit XML report.", junit.render),
    "markdown": ("Write a summary in Markdown.", markdown.render),
    "annotations": ("Write annotations for GitHub Actions to print.", annotations.render),
}


def report_options(function: Function) -> Function:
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
        for path in self._paths.values():
            if str(path) == "-":
                raise SetupError("a report goes to a file; standard output has the text for people")
            if os.path.realpath(path) in taken:
                raise SetupError(
                    f"cannot write a report to {path}: this run uses that file already"
                )
            taken.append(os.path.realpath(path))
            nearest = next(folder for folder in path.absolute().parents if folder.exists())
            if not (path.exists() or (nearest.is_dir() and os.access(nearest, os.W_OK))):
                raise SetupError(
                    f"cannot write a report to {path}: {nearest} is not a writable folder"
                )

    def write(self, report: Report) -> None:
        for name, path in self._paths.items():
            replace_file(path, _FORMATS[name][1](report))
