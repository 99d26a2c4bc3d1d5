"""ptconform run"""

import re
import time
from functools import partial
from pathlib import Path
from typing import Any

import click

from ptconform.cases import loader
from ptconform.cli.reporting import ReportFiles, finish, report_options, verbose_option
from ptconform.cli.targets import (
    FOLDER,
    TargetChoice,
    TargetCommand,
    jobs_option,
    large_option,
    target_options,
)
from ptconform.errors import SetupError
from ptconform.quoting import plain
from ptconform.reports import merging, progress
from ptconform.reports.report import Report
from ptconform.run import (
    causes,
    gate,
    keeping,
    known_failures,
    known_failures_update,
    releases,
    retrying,
    shards,
    stability,
)
from ptconform.run.runner import run_cases
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome


def _parse_shard(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter("expected I/N with I from 1 to N, such as 2/4")
    return int(match[1]), int(match[2])


@click.command("run", cls=TargetCommand)
@target_options
@click.option("--only", metavar="GLOB", multiple=True, help="Run only the cases whose id matches.")
@click.option(
    "--cases",
    "case_paths",
    type=click.Path(path_type=Path),
    multiple=True,
    help="Run the cases of this file or folder, and no others.",
)
@click.option(
    "--shard", metavar="I/N", default="1/1", callback=_parse_shard, help="Run one part of N."
)
@jobs_option
@large_option
@click.option("--update-known-failures", "update", is_flag=True, help="Record this run's failures.")
@click.option("--keep", type=FOLDER, help="Copy the files of failed cases here.")
@verbose_option
@report_options
def run_command(
    *,
    only: tuple[str, ...],
    case_paths: tuple[Path, ...],
    shard: tuple[int, int],
    jobs: int | None,
    large: bool,
    update: bool,
    keep: Path | None,
    verbose: bool,
    **options: Any,
) -> None:
    """Run the suite against an implementation, and decide the gate.

    \b
      ptconform run                        the reference
      ptconform run torch                  a bundled adapter
      ptconform run my/profile.yaml        your profile
      ptconform run -- node adapter.js     any program that speaks the protocol
    """
    files = ReportFiles(options)
    choice = TargetChoice(**options)
    target = choice.target()
    if update and target.known_failures is None:
        raise SetupError(
            "--update-known-failures needs --known-failures FILE, or known_failures in the profile"
        )
    known = known_failures.load_optional(target.known_failures, may_be_absent=update)
    files.check([*target.files, *case_paths])
    cases = loader.with_own_cases(target.cases + case_paths)
    candidates = loader.own_cases(case_paths, cases) if case_paths else cases
    whole = loader.select(candidates, only)
    selected = shards.shard(whole, *shard)
    if not selected:
        raise SetupError(
            "no case ran: " + ("this shard is empty" if candidates else "the case files hold none")
        )
    full = len(selected) == len(cases)
    decide = partial(gate.decide, all_ids=cases, full=full, strict=choice.strict)
    if keep:
        keeping.check(keep, selected)

    target, known = releases.installed(target, known)
    started = time.monotonic()
    click.echo(f"{plain(target.title)}: {len(selected)} of {len(cases)} cases")
    settings = Settings(jobs or target.jobs, large, keep)
    with open_session(target, settings) as session:
        with progress.shown("cases") as show:
            advance = progress.over_cases(selected, session.claims, show)
            run = run_cases(session, selected, cases, advance)
        failing = decide(run, known).new_failures
        simplest = [cause.cases[0] for cause in causes.find(run.results, failing)]
        run = retrying.retried(run, simplest, session)
    if all(r.outcome is Outcome.SKIPPED and not r.verdict.unmeasured for r in run.results):
        raise SetupError(f"no case ran: {run.results[0].case.id} {run.results[0].verdict.detail}")

    decided = decide(run, known)
    if update and target.known_failures and not run.ended_early:
        entries = known_failures_update.entries_after(known, decided, cases)
        entries = stability.confirmed(entries, known, cases, target, settings)
        updated = known_failures_update.write(
            target.known_failures, known, entries, run.results, full=full
        )
        changes = known_failures_update.summary(target.known_failures, known, updated, cases)
        click.echo("\n".join(changes))
        decided = decide(run, updated)
    decided = gate.with_levels(decided, target.levels)

    details: dict[str, object] = {}
    if shard[1] > 1:
        setup = merging.setup(target, session.assumed_claims, known, large=large)
        details = {"shard": shard, "shard_of": merging.sharded_run(whole, len(cases), setup)}
    rerun = partial(choice.rerun, case_paths=case_paths)
    report = Report(target.name, decided, time.monotonic() - started, rerun, details)
    finish(report, files, verbose=verbose)
