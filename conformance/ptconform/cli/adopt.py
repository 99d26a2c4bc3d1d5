"""ptconform adopt"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from ptconform.adapter import profile
from ptconform.adapter.profile import Target
from ptconform.adoption import recording
from ptconform.adoption.plan import Adoption, NotAdoptedError
from ptconform.adoption.summary import summary
from ptconform.cases import loader
from ptconform.catalog import features, levels
from ptconform.cli.properties import rerun
from ptconform.cli.targets import TargetChoice, jobs_option, large_option, python_option
from ptconform.errors import SetupError
from ptconform.properties.search import DEFAULT_EXAMPLES, Search, hypothesis_home
from ptconform.quoting import plain
from ptconform.reports import terminal
from ptconform.reports.report import Report
from ptconform.run import gate, known_failures, known_failures_update, releases
from ptconform.run.gate import Gate, Graded
from ptconform.run.known_failures import KnownFailures
from ptconform.run.session import Settings
from ptconform.verdict import Standing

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
    known_path = recording.known_failures_path(path, target)
    known = known_failures.load_optional(known_path, may_be_absent=True)
    known_failures_update.check_not_newer(known)
    target, known = releases.installed(target, known)
    recording.check(path, target)
    search = Search(examples=examples, strict=strict, shrink_seconds=_SHRINK_SECONDS)
    choice = TargetChoice((str(path),), python=python, strict=strict)
    cases = loader.with_own_cases(target.cases)
    settings = Settings(jobs or target.jobs, large)
    adoption = Adoption(target, known, cases, settings, search, accept_regressions)

    try:
        with hypothesis_home():
            plan = adoption.plan(_forced(target, claims))
    except NotAdoptedError as refusal:
        _show_failures(refusal.failures, refusal.problems, choice, search)
        click.echo(f"\nNothing was written: {refusal}.")
        click.get_current_context().exit(1)
    forced_levels = sorted(levels.named(claims) - target.levels)
    decided = gate.decide(plan.run, KnownFailures(plan.entries), cases, full=True, strict=strict)
    decided = gate.with_levels(decided, target.levels.union(forced_levels))
    lines = summary(target, known, plan, decided)
    if not dry_run:
        updated = recording.record(path, adoption, plan, forced_levels)
        lines += known_failures_update.summary(known_path, known, updated, cases)
    click.echo("\n".join(map(plain, lines)))
    if plan.unavoidable:
        _show_failures([Graded(plan.unavoidable, Standing.FAILED)], [], choice, search)
        click.echo(
            "\nThis property fails on the plainest input, so no known failure can cover it."
            "\n`ptconform properties` fails until you fix it. Until then, leave it out of CI."
        )
    gate_line = choice.command_line("run", *["--large"] * large)
    click.echo("Nothing was written." if dry_run else plain(f"The gate is now: {gate_line}"))
    click.get_current_context().exit(1 if plan.unavoidable or decided.problems else 0)


def _forced(target: Target, patterns: tuple[str, ...]) -> frozenset[str]:
    named = features.resolved(patterns, levels.claimable)
    if both := named & target.disclaims:
        raise SetupError(f"the profile disclaims {min(both)}; take it out there first")
    return features.with_core(named) - target.disclaims


def _show_failures(
    failures: list[Graded], problems: Sequence[str], choice: TargetChoice, search: Search
) -> None:
    shown = Gate(failures, frozenset(), list(problems), full=False, strict=search.strict)
    terminal.show_causes(Report("", shown, 0.0, partial(rerun, choice, search, {}), {}))
    for problem in problems:
        click.echo(f"\n{plain(problem)}")
