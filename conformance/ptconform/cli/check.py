"""ptconform check"""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click
import msgspec

from ptconform.cli.bytes_progress import BytesProgress
from ptconform.cli.file_commands import limits_options, path_error, within_memory
from ptconform.colours import styled
from ptconform.errors import SetupError
from ptconform.file_tools.checking import folders, text
from ptconform.file_tools.checking.findings import CheckResult, check
from ptconform.file_tools.checking.prediction import Prediction, TrackRecord, Trial, predict
from ptconform.file_tools.opening import open_file
from ptconform.quoting import counted, plain
from ptconform.reports import stored

FORMAT = 1

_COLOURS = {"ok": "green", "warning": "yellow", "error": "red"}
_LABEL_WIDTH = 13


@click.command("check")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
@click.option("--strict", is_flag=True, help="Warnings fail too.")
@click.option(
    "--report",
    "report_paths",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    multiple=True,
    help="Say whether the implementation of this JSON report will read each file.",
)
@click.option("--container", is_flag=True, help="Check only the ZIP container, and no pickle.")
@limits_options
def check_command(
    *,
    paths: tuple[Path, ...],
    as_json: bool,
    strict: bool,
    report_paths: tuple[Path, ...],
    container: bool,
) -> None:
    """Say which rules each file breaks, and what it needs of a loader. It runs nothing.

    \b
      ptconform check model.pt
      ptconform check --strict --json checkpoints/
      ptconform check --report my-loader.json model.pt
    """
    records = [_track_record(path) for path in report_paths]
    listed: list[dict[str, Any]] = []
    problems: list[str] = []
    skipped: list[Path] = []
    for path in folders.files_meant(paths, skipped):
        try:
            if isinstance(path, OSError):
                raise path
            work = partial(_checked, path, records, as_container=container)
            description, checked, predictions = within_memory(work)
        except OSError as error:
            problems.append(path_error(error, path))
            click.echo(f"error: {plain(problems[-1])}", err=True)
            continue
        passed = not checked.count("error") and not (strict and checked.count("warning"))
        entry = {"path": str(path), "passed": passed, **msgspec.to_builtins(checked)}
        listed.append(entry | {"read_by": msgspec.to_builtins(predictions)})
        if not as_json:
            _show(path, description, checked, predictions)
    if not listed and not problems:
        raise SetupError(f"found no PyTorch file in {', '.join(map(str, paths))}")
    failed = sum(not entry["passed"] for entry in listed)
    if as_json:
        verdict = {
            "passed": not failed and not problems,
            "problems": problems,
            "skipped": len(skipped),
        }
        click.echo(json.dumps({"format": FORMAT, "strict": strict, **verdict, "files": listed}))
    elif len(listed) > 1 or skipped:
        rest = f"; skipped {len(skipped):,} of other kinds" if skipped else ""
        if unverified := sum(bool(entry["passed"] and entry["notes"]) for entry in listed):
            rest += f"; {unverified:,} passed without being fully verified"
        click.echo(f"{counted(len(listed), 'file')}: {failed:,} failed{rest}")
    click.get_current_context().exit(2 if problems else 1 if failed else 0)


def _checked(
    path: Path, records: list[TrackRecord], *, as_container: bool
) -> tuple[str, CheckResult, list[Prediction]]:
    with (
        open_file(path, as_container=as_container) as opened,
        BytesProgress(path.name, opened.size) as progress,
    ):
        checked = check(opened, progress.advance)
        features = set(checked.needs.features) if checked.needs else None
        predictions = [predict(each, opened, features) for each in records if features]
    return opened.description, checked, predictions


def _track_record(path: Path) -> TrackRecord:
    report = stored.load(path)
    if report.seed is not None or not any(case.op == "tensors" for case in report.cases):
        raise SetupError(f"{path}: expected a report of `ptconform run` with cases of `tensors`")
    trials = [
        Trial(case.id, frozenset(case.features), case.outcome)
        for case in report.cases
        if case.op == "tensors" and case.expect == "accept"
    ]
    return TrackRecord(report.implementation, frozenset(report.claims), trials)


def _show(
    path: Path, description: str, checked: CheckResult, predictions: list[Prediction]
) -> None:
    counts = {severity: checked.count(severity) for severity in ("error", "warning")}
    words = [styled(counted(n, kind), _COLOURS[kind]) for kind, n in counts.items() if n]
    proviso = ", but not fully verified" if checked.notes else ""
    verdict = ", ".join(words) or styled("ok", _COLOURS["ok"]) + proviso
    click.echo(f"{plain(str(path))}: {verdict} ({description})")
    for each in checked.findings:
        label = styled(each.severity.ljust(_LABEL_WIDTH), _COLOURS[each.severity])
        click.echo(f"  {label}{plain(text.finding(each))}")
    for label, line in text.details(checked, predictions):
        click.echo(f"  {label:<{_LABEL_WIDTH}}{plain(line)}")
