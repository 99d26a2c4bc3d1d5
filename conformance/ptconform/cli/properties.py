"""ptconform properties"""

import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from ptconform.cases import loader, saving
from ptconform.cli.reporting import ReportFiles, report_options
from ptconform.cli.targets import FOLDER, TargetChoice, TargetCommand, target_options
from ptconform.errors import SetupError
from ptconform.properties.search import DEFAULT_EXAMPLES, Finding, Search, hypothesis_home, search
from ptconform.properties.table import OPS, PROPERTIES
from ptconform.quoting import listed, plain
from ptconform.reports import progress, terminal
from ptconform.reports.report import Report, Rows
from ptconform.run import gate, known_failures, releases
from ptconform.run.gate import Graded
from ptconform.run.known_failures import KnownFailures
from ptconform.run.probe import probe
from ptconform.run.results import Run
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome

_FEW_PROPERTIES = 10  # Of more, those with one outcome share a line.
_NAMED = 3


@click.command("properties", cls=TargetCommand)
@target_options
@click.option(
    "--seed",
    metavar="N",
    type=int,
    default=0,
    show_default=True,
    help="Another seed gives other inputs.",
)
@click.option(
    "--examples",
    metavar="N",
    type=click.IntRange(1),
    default=DEFAULT_EXAMPLES,
    show_default=True,
    help="Inputs for each property.",
)
@click.option("--only", metavar="GLOB", multiple=True, help="Only the properties whose id matches.")
@click.option(
    "--save",
    type=FOLDER,
    default="ptconform-failures",
    show_default=True,
    help="Where failures go, as case files.",
)
@click.option("--verbose", is_flag=True, help="Also list every property, and every failure.")
@report_options
def properties_command(
    *, seed: int, examples: int, only: tuple[str, ...], save: Path, verbose: bool, **options: Any
) -> None:
    """Search generated inputs for a failure, shrink it, and save it as a case.

    \b
      ptconform properties -- node adapter.js
      ptconform properties my/profile.yaml --seed 7 --examples 5000
    """
    files = ReportFiles(options)
    choice = TargetChoice(**options)
    target = choice.target()
    known = known_failures.load_optional(target.known_failures)
    files.check(target.files)
    selected = loader.select(PROPERTIES, only, "properties")
    target, known = releases.installed(target, known)
    settings = Search(seed, examples, choice.strict, known.excludes)

    started = time.monotonic()
    click.echo(
        f"{plain(target.title)}: {len(selected)} of {len(PROPERTIES)} properties, seed {seed}"
    )
    findings: list[Finding] = []
    lists_each = verbose or len(selected) <= _FEW_PROPERTIES
    with open_session(target, Settings()) as session, hypothesis_home():
        probed = probe(session)
        tried = [prop for prop in selected if session.answered_calls >= set(prop.calls)]
        with progress.shown("properties") as show:
            for prop in selected:
                if not session.ended_early:
                    done = sum(finding.property in tried for finding in findings)
                    advance = progress.over_properties(done, len(tried), examples, show)
                    findings.append(search(prop, session, settings, advance))
                    if lists_each:
                        click.echo(_line(findings[-1]))
    if not lists_each:
        _show_outcomes([finding for finding in findings if finding.property in tried])
        if rest := sum(finding.property not in tried for finding in findings):
            click.echo(f"{Outcome.UNSUPPORTED:<14} {rest} more, whose calls the adapter lacks")
    # An adapter that never got as far as a property is shown by its probes.
    results = [finding.result for finding in findings] or probed
    if not session.ended_early and all(result.outcome is Outcome.SKIPPED for result in results):
        raise SetupError(f"no property ran: {results[0].verdict.detail}")
    run = Run(results, session.claims, session.ended_early)
    full = len(selected) == len(PROPERTIES)
    decided = gate.decide(run, KnownFailures({}), (), full=full, strict=choice.strict, ops=OPS)
    saved = {f.property.id: _save(f, save, seed) for f in findings if f.failed}
    details = {"seed": seed, "examples": {f.property.id: f.examples for f in findings}}
    details["saved"] = {name: str(path) for name, path in saved.items() if path}
    report = Report(
        target.name,
        decided,
        time.monotonic() - started,
        partial(rerun, choice, settings, saved),
        details,
    )
    try:
        files.write(report)
    finally:
        if verbose:
            terminal.show_findings(report, every=False)
        terminal.show_causes(report)
        click.echo(
            f"\n{sum(finding.examples for finding in findings)} examples in {report.seconds:.1f} s"
        )
        terminal.show_gate(report, verbose=verbose)
    click.get_current_context().exit(0 if decided.passed else 1)


def rerun(
    choice: TargetChoice, settings: Search, saved: Mapping[str, Path | None], graded: Graded
) -> Rows:
    name = graded.result.case.id
    if name not in PROPERTIES:
        return choice.rerun(graded)
    words = ["--only", name, "--seed", str(settings.seed)]
    words += ["--examples", str(settings.examples)] * (settings.examples != DEFAULT_EXAMPLES)
    rows = [("seed", str(settings.seed)), ("rerun", choice.command_line("properties", *words))]
    if path := saved.get(name):
        rows += [("saved", str(path)), ("replay", choice.command_line("run", "--cases", str(path)))]
    return rows


def _show_outcomes(findings: list[Finding]) -> None:
    for outcome in Outcome:
        if names := [each.property.id for each in findings if each.result.outcome is outcome]:
            which = "" if outcome is Outcome.PASS else f": {listed(names, _NAMED)}"
            click.echo(f"{outcome:<14} {len(names)} of the properties{which}")


def _line(finding: Finding) -> str:
    result = finding.result
    remark = f"{finding.examples} examples" if finding.examples else result.verdict.detail
    return (
        f"{result.outcome:<14} {finding.property.id:<31} {'after ' * finding.failed}{plain(remark)}"
    )


def _save(finding: Finding, folder: Path, seed: int) -> Path | None:
    """A folder that cannot be written must not hide the finding."""
    try:
        return saving.save(
            finding.result.case, folder, f"Found by {finding.property.id} with seed {seed}."
        )
    except SetupError as error:
        click.echo(plain(str(error)), err=True)
        return None
