"""What the commands on a user's own files have in common."""

import contextlib
import errno
import functools
import gc
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast

import click

from ptconform.errors import SetupError
from ptconform.quoting import plain
from ptref import limited_to, limits

INPUT = click.Path(path_type=Path)

_Command = TypeVar("_Command", bound=Callable[..., Any])
_Result = TypeVar("_Result")


def limits_options(command: _Command) -> _Command:
    """The command runs within the limits that they choose."""

    @click.option(
        "--limit", "chosen", metavar="NAME=N", multiple=True, help="Raise or lower one limit."
    )
    @click.option(
        "--no-limits", is_flag=True, help="Let a file that you trust cost any time and memory."
    )
    @functools.wraps(command)
    def limited(*, chosen: tuple[str, ...], no_limits: bool, **others: Any) -> None:
        figures: dict[str, int | None] = dict.fromkeys(limits.NAMES if no_limits else ())
        figures.update(map(_parse_limit, chosen))
        with limited_to(**figures):
            command(**others)

    return cast(_Command, limited)


def _parse_limit(text: str) -> tuple[str, int]:
    name, _, figure = (part.strip() for part in text.partition("="))
    if name not in limits.NAMES:
        raise SetupError(f"--limit: {name!r} is none of the limits: {', '.join(limits.NAMES)}")
    if not re.fullmatch(r"[0-9][0-9_]{0,30}", figure):
        raise SetupError(f"--limit: expected {name}=N with a whole number, got {text!r}")
    return name, int(figure.replace("_", ""))


def within_memory(work: Callable[[], _Result]) -> _Result:
    """Running out is an OSError, since it is the machine's fault as much as the file's."""
    with contextlib.suppress(MemoryError):  # Leaving the block frees what the message needs.
        return work()
    gc.collect()
    raise OSError(errno.ENOMEM, "it needs more memory than this process has")


def path_error(error: OSError, path: object) -> str:
    return f"cannot read {error.filename or path}: {error.strerror or error}"


def fail(path: Path, problem: object) -> NoReturn:
    """The file is at fault, and not the use of the command."""
    click.echo(f"error: {plain(f'{path}: {problem}')}", err=True)
    click.get_current_context().exit(1)
