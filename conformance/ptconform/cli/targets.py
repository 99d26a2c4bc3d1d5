"""The arguments that say which implementation to try, and how."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from ptconform.adapter import profile
from ptconform.adapter.profile import DEFAULT_TIMEOUT, Target
from ptconform.errors import SetupError
from ptconform.quoting import shell_line
from ptconform.reports.report import Rows
from ptconform.run.gate import Graded

Decorated = TypeVar("Decorated", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

python_option = click.option(
    "--python", metavar="EXE", help="The Python that holds the implementation."
)
jobs_option = click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, profile.MOST_JOBS),
    help="Adapters to run at once; by default as the profile says, or 1.",
)
large_option = click.option(
    "--large", is_flag=True, help="Also run cases that read or write gigabytes."
)


class TargetCommand(click.Command):
    """Takes what follows `--` as a program to run. click alone would not tell it from a name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:cut])
        ctx.params["program"] = args[cut + 1 :] if cut < len(args) else None
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS]", "[NAME | PROFILE.yaml | -- CMD ARG...]"]


def _check_seconds(_: click.Context, __: click.Parameter, value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and value > 0):
        raise click.BadParameter("expected a number of seconds above 0")
    return value


def target_options(function: Decorated) -> Decorated:
    """Adds the parameters that make a TargetChoice."""
    options = [
        click.argument("names", nargs=-1),
        python_option,
        click.option(
            "--claim",
            "claims",
            metavar="FEATURE",
            multiple=True,
            help="Claim this feature too; a glob.",
        ),
        click.option(
            "--disclaim", "disclaims", metavar="FEATURE", multiple=True, help="Take a feature out."
        ),
        click.option(
            "--timeout",
            metavar="SECONDS",
            type=float,
            callback=_check_seconds,
            help=f"How long a reply may take; the profile's, or {DEFAULT_TIMEOUT:g}.",
        ),
        click.option("--match-by-content", is_flag=True, help="Ignore the names of tensors."),
        click.option("--strict", is_flag=True, help="SHOULD rules gate too."),
        click.option(
            "--known-failures",
            "known_path",
            type=FILE,
            help="Failures to expect; overrides the profile's.",
        ),
    ]
    for option in reversed(options):
        function = option(function)
    return function


@dataclass(frozen=True)
class TargetChoice:
    names: tuple[str, ...]
    program: list[str] | None = None
    python: str | None = None
    claims: tuple[str, ...] = ()
    disclaims: tuple[str, ...] = ()
    timeout: float | None = None
    match_by_content: bool = False
    strict: bool = False
    known_path: Path | None = None

    def target(self) -> Target:
        if len(self.names) + (self.program is not None) > 1:
            raise SetupError("expected one adapter name, one profile, or -- and then a command")
        if self.program is None:
            target = profile.from_name(self.names[0] if self.names else "reference", self.python)
        else:
            target = profile.from_command(self.program, self.python)
        return target.with_overrides(
            self.claims,
            self.disclaims,
            self.known_path,
            by_content=self.match_by_content,
            timeout=self.timeout,
        )

    def rerun(self, graded: Graded, case_paths: Sequence[Path] = ()) -> Rows:
        case = graded.result.case
        words = [word for path in case_paths for word in ("--cases", str(path))]
        if (retry := graded.result.retry) and retry.fails_after:
            words += ["--jobs", "1", "--only", retry.fails_after]
        words += ["--only", case.id, *["--large"] * case.large]
        return [("rerun", self.command_line("run", *words))]

    def command_line(self, subcommand: str, *arguments: str) -> str:
        """The command that tries the same target in the same way."""
        words = ["ptconform", subcommand, *self.names, *arguments]
        words += ["--python", self.python] if self.python else []
        words += [word for claim in self.claims for word in ("--claim", claim)]
        words += [word for claim in self.disclaims for word in ("--disclaim", claim)]
        words += ["--timeout", f"{self.timeout:g}"] if self.timeout else []
        words += ["--match-by-content"] * self.match_by_content + ["--strict"] * self.strict
        words += ["--known-failures", str(self.known_path)] if self.known_path else []
        return shell_line(words + (["--", *self.program] if self.program else []))
