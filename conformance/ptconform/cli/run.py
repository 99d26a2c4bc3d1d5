"""ptconform run"""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ptconform.adapter.profile import Target
from ptconform.cases import loader
from ptconform.cli.targets import (
    FILE,
    FOLDER,
    TargetChoice,
    TargetCommand,
    load_known_failures,
    target_options,
)
from ptconform.errors import SetupError
from ptconform.files.atomic import replace_file
from ptconform.quoting import plain
from ptconform.reports import json_report, junit, terminal
from ptconform.reports.report import Report
from ptconform.run import gate, known_failures_update
from ptconform.run.gate import Graded
from ptconform.run.runner import Settings, open_session
from ptconform.verdict import Outcome

_RENDERERS: dict[str, Callable[[Report], bytes]] = {
    "json": json_report.render,
    "junit": junit.render,
}


@click.command("run", cls=TargetCommand)
@target_options
@click.option("--only", metavar="GLOB", multiple=True, help="Run only the cases whose id matches.")
@click.option(
    "--jobs", metavar="N", type=click.IntRange(1, 256), default=1, help="Adapters to run at once."
)
@click.option("--large", is_flag=True, help="Also run cases that read or write gigabytes.")
@click.option("--update-known-failures", "update", is_flag=True, help="Record this run's failures.")
@click.option("--keep", type=FOLDER, help="Copy the files of failed cases here.")
@click.option("--json", type=FILE, help="Write a JSON report.")
@click.option("--junit", type=FILE, help="Write a JUnit XML report.")
def run_command(
    *,
    only: tuple[str, ...],
    jobs: int,
    large: bool,
    update: bool,
    keep: Path | None,
    **options: Any,
) -> None:
    """Run the suite against an implementation, and decide the gate.

    \b
      ptconform run                        the reference
      ptconform run torch                  a bundled adapter
      ptconform run my/profile.yaml        your profile
      ptconform run -- node adapter.js     any program that speaks the protocol
    """
    outputs = {kind: path for kind in _RENDERERS if (path := options.pop(kind))}
    choice = TargetChoice(**options)
    target = choice.target()
    if update and target.known_failures is None:
        raise SetupError(
            "--update-known-failures needs --known-failures FILE, or known_failures in the profile"
        )
    known = load_known_failures(target, may_be_absent=update)
    _check_outputs(list(outputs.values()), target)
    cases = loader.bundled_cases()
    selected = loader.select(cases, only)
    full = len(selected) == len(cases)

    started = time.monotonic()
    click.echo(f"{plain(target.name)}: {len(selected)} of {len(cases)} cases")
    settings = Settings(jobs, choice.timeout, large, keep)
    with open_session(target, settings) as session, terminal.progress(len(selected)) as advance:
        run = session.run(selected, cases, advance)
    if all(result.outcome is Outcome.SKIPPED for result in run.results):
        raise SetupError(f"no case ran: {run.results[0].case.id} {run.results[0].verdict.detail}")

    decided = gate.decide(run, known, cases, full=full, strict=choice.strict)
    if update and target.known_failures and not run.ended_early:
        updated = known_failures_update.update(target.known_failures, known, decided, set(cases))
        click.echo("\n".join(known_failures_update.summary(target.known_failures, known, updated)))
        decided = gate.decide(run, updated, cases, full=full, strict=choice.strict)

    def rerun(graded: Graded) -> str:
        case = graded.result.case
        return choice.command_line("run", "--only", case.id, *["--large"] * case.large)

    report = Report(target.name, decided, time.monotonic() - started, rerun)
    try:
        for kind, path in outputs.items():
            replace_file(path, _RENDERERS[kind](report))
    finally:
        terminal.show(report)
    click.get_current_context().exit(0 if decided.passed else 1)


def _check_outputs(outputs: list[Path], target: Target) -> None:
    """Before the run, so that a wrong path costs neither its time nor another file."""
    taken = [os.path.realpath(path) for path in (target.profile, target.known_failures) if path]
    for path in outputs:
        if str(path) == "-":
            raise SetupError("a report goes to a file; standard output has the text for people")
        if os.path.realpath(path) in taken:
            raise SetupError(f"cannot write a report to {path}: this run uses that file already")
        taken.append(os.path.realpath(path))
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        if not (path.exists() or (nearest.is_dir() and os.access(nearest, os.W_OK))):
            raise SetupError(f"cannot write a report to {path}: {nearest} is not a writable folder")
