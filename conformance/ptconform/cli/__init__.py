"""The command line. Exit status: 0 clean, 1 the subject failed, 2 wrong use or set-up."""

import contextlib
import importlib
import signal
import sys
from typing import Any

import click

from ptconform import __version__, interpreter
from ptconform.cli import streams, wildcards
from ptconform.errors import SetupError
from ptconform.quoting import plain_lines

_CLOSED_PIPE = 141  # As a shell reports SIGPIPE.

# A command's module is imported only when it is used.
_COMMANDS = {
    "run": ("run", "Run the suite against an implementation, and decide the gate."),
    "properties": ("properties", "Search generated inputs for a failure, and shrink it."),
    "init": ("init", "Start an adapter, with a profile and a CI workflow."),
    "adopt": ("adopt", "Propose claims, and record the rest as known failures."),
    "merge": ("merge", "Join the reports of shards, and decide the gate."),
    "matrix": ("matrix", "Compare the reports of implementations, in HTML or Markdown."),
    "check": ("check", "Say which rules a file breaks, and what it needs of a loader."),
    "inspect": ("inspect", "Show what a file holds."),
    "convert": ("convert", "Save any readable file again as a current checkpoint."),
    "export": ("export", "Copy out the golden files, with an index and its schema."),
    "golden": ("golden", "Regenerate the golden files, or check them."),
    "list": ("lookup", "List the rules, cases, features, properties or kinds of input."),
    "explain": ("lookup", "Show one rule, case, feature or property."),
    "adapter": ("adapter", "Be a bundled adapter, on standard input and output."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        with interpreter.one_blas_thread():
            module = importlib.import_module(f"{__name__}.{_COMMANDS[cmd_name][0]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt as interrupt:
            _say_if_possible("interrupted")
            ctx.exit(128 + (interrupt.args[0] if interrupt.args else signal.SIGINT))
        except BrokenPipeError:
            ctx.exit(_CLOSED_PIPE)
        except (SetupError, OSError) as error:
            click.echo("error: " + "\n".join(plain_lines(str(error))), err=True)
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="ptconform")
def ptconform() -> None:
    """The conformance suite for PyTorch's file formats.

    \b
      ptconform run                        the suite, on the reference
      ptconform init --language python     an adapter for your loader
      ptconform check model.pt             one file
    """


def _say_if_possible(text: str) -> None:
    """Standard error may be on the same full disk, or in a pipe whose reader Ctrl-C has ended."""
    with contextlib.suppress(streams.StreamError):
        click.echo(text, err=True)


def _interrupt(number: int, _: object) -> None:
    # Not SystemExit, which Hypothesis would take for a failure to shrink.
    raise KeyboardInterrupt(number)


def main() -> None:
    streams.install()
    signal.signal(signal.SIGTERM, _interrupt)
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, _interrupt)
        arguments = wildcards.expanded(arguments)
    try:
        with interpreter.few_collections():
            ptconform(arguments, prog_name="ptconform")
    except streams.StreamError as error:
        if error.is_closed_pipe:
            sys.exit(_CLOSED_PIPE)
        _say_if_possible(f"error: {error}")
        sys.exit(2)
