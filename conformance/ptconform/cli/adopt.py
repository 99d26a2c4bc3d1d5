"""ptconform adopt"""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click

from ptconform.adapter import profile
from ptconform.adapter.profile import Target
from ptconform.adoption import plan, recording
from ptconform.adoption.baseline import NotAdoptedError
from ptconform.adoption.plan import Choices, Plan
from ptconform.adoption.summary import summary
from ptconform.cases import loader
from ptconform.catalog import features, levels
from ptconform.cli.targets import TargetChoice, jobs_option, large_option, python_option
from ptconform.errors import SetupError
from ptconform.properties.search import DEFAULT_EXAMPLES, Search, hypothesis_home
from ptconform.properties.table import PROPERTIES
from ptconform.quoting import plain
from ptconform.reports import progress, terminal
from ptconform.reports.report import Report, Rows
from ptconform.run import gate, known_failures, known_failures_update, releases
from ptconform.run.gate import Gate, Graded
from ptconform.run.known_failures import KnownFailures
from ptconform.run.session import Settings

_SHRINK_SECONDS = 5.0  # Enough to tell the kind of input.


@click.command("adopt")
@click.argument("path", metavar="PROFILE.yaml", type=click.Path(path_type=Path))
@python_option
@click.option(
    "--claim", "claims", metavar="FEATURE", multiple=True, help="Claim this, whatever passes."
)
@click.option("--strict", is_flag=True, help="Record what breaks a SHOULD too.")
@large_option
@jobs_option
@click.option(
    "--examples",
    metavar="N",
    type=click.IntRange(0),
    default=DEFAULT_EXAMPLES,
    show_default=True,
    help="Inputs for each property, as in your CI; 0 leaves them out.",
)
@click.option("--accept-regressions", is_flag=True, help="Record even what did not fail before.")
@click.option("--dry-run", is_flag=True, help="Only say what would change.")
def adopt_command(
    *,
    path: Path,
    python: str | None,
    claims: tuple[str, ...],
    strict: bool,
    large: bool,
    jobs: int | None,
    examples: int,
    accept_regressions: bool,
    dry_run: bool,
) -> None:
    """Claim the features that work, and record what still fails, so that the gate is green.

    Run again, it only tightens: it adds claims, removes the entries that now pass, and stops at
    a regression.

    \b
      ptconform adopt conformance/profile.yaml
      ptconform adopt conformance/profile.yaml --dry-run
    """
    if not path.is_file():
        raise SetupError(f"{path}: expected a profile of your own; `ptconform init` writes one")
    target = profile.from_profile(path, python)
    files = recording.Files.of(path, target)
    known = known_failures.load_optional(files.known_failures, may_be_absent=True)
    known_failures_update.check_not_newer(known)
    target, known = releases.installed(target, known)
    recording.check(files, target)
    search = Search(examples=examples, strict=strict, shrink_seconds=_SHRINK_SECONDS)
    settings = Settings(jobs or target.jobs, large)
    choices = Choices(settings, search, _forced(target, claims), accept_regressions)
    choice = TargetChoice((str(path),), python=python, strict=strict)
    cases = loader.with_own_cases(target.cases)

    try:
        with hypothesis_home():
            made = plan.make(target, known, cases, choices, _progress)
    except NotAdoptedError as refusal:
        _show_failures(refusal.gate, choice, examples)
        click.echo(f"\nNothing was written: {refusal}.")
        click.get_current_context().exit(1)
    forced_levels = sorted(levels.named(claims) - target.levels)
    decided = gate.with_levels(_gate_after(made, strict), target.levels.union(forced_levels))
    lines = summary(target, known, made, decided)
    if not dry_run:
        updated = recording.record(files, target, known, made, settings, forced_levels)
        lines += known_failures_update.summary(files.known_failures, known, updated, cases)
    click.echo("\n".join(map(plain, lines)))
    if left := [each.finding.result for each in made.exclusions if not each.kind]:
        _show_failures(plan.as_gate(left[0]), choice, examples)
        click.echo(
            "\nThis property fails on the plainest input, so no known failure can cover it."
            "\n`ptconform properties` fails until you fix it. Until then, leave it out of CI."
        )
    gate_line = choice.command_line("run", *["--large"] * large)
    click.echo("Nothing was written." if dry_run else plain(f"The gate is now: {gate_line}"))
    click.get_current_context().exit(1 if left or decided.problems else 0)


def _gate_after(made: Plan, strict: bool) -> Gate:
    known = KnownFailures(made.baseline.entries)
    return gate.decide(made.baseline.run, known, known.entries, full=True, strict=strict)


def _forced(target: Target, patterns: tuple[str, ...]) -> frozenset[str]:
    named = features.resolved(patterns, levels.claimable)
    if both := named & target.disclaims:
        raise SetupError(f"the profile disclaims {min(both)}; take it out there first")
    return features.with_core(named) - target.disclaims


@contextlib.contextmanager
def _progress(heading: str, unit: str) -> Iterator[progress.Show]:
    click.echo(f"running {heading}")
    with progress.shown(unit) as show:
        yield show


def _show_failures(shown: Gate, choice: TargetChoice, examples: int) -> None:
    more = ["--examples", str(examples)] * (examples != DEFAULT_EXAMPLES)

    def rerun(graded: Graded) -> Rows:
        name = graded.result.case.id
        if name in PROPERTIES:
            return [("rerun", choice.command_line("properties", "--only", name, *more))]
        return choice.rerun(graded)

    terminal.show_causes(Report("", shown, 0.0, rerun, {}))
    for problem in shown.problems:
        click.echo(f"\n{plain(problem)}")
