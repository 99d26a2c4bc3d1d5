"""ptconform convert"""

import contextlib
import os
from functools import partial
from pathlib import Path

import click

import ptref
from ptconform.cli.bytes_progress import BytesProgress
from ptconform.cli.file_commands import (
    INPUT,
    fail,
    limits_options,
    path_error,
    within_memory,
)
from ptconform.errors import SetupError
from ptconform.file_tools.converting import conversion, safetensors_file
from ptconform.file_tools.converting.converter import NAMED_LOSSES
from ptconform.file_tools.converting.losses import Loss
from ptconform.file_tools.converting.selection import Selection
from ptconform.file_tools.opening import OpenedFile, is_input, open_file, with_command_advice
from ptconform.quoting import plain


@click.command("convert")
@click.argument("source", metavar="IN", type=INPUT)
@click.argument("name", metavar="OUT", type=click.Path(dir_okay=False))
@click.option("--drop", is_flag=True, help="Go on without what cannot be carried over.")
@click.option(
    "--only", "globs", metavar="GLOB", multiple=True, help="Take only the values of such names."
)
@limits_options
def convert_command(*, source: Path, name: str, drop: bool, globs: tuple[str, ...]) -> None:
    """Save any readable file again as a checkpoint that torch.load opens by default.

    Of a module or a .pt2 export, that is its weights. The folder of a distributed checkpoint is
    merged into one file. Nothing that the input names is run.
    An OUT that ends in .safetensors is written in that format.

    \b
      ptconform convert legacy.pth model.pt
      ptconform convert --drop with-objects.ckpt model.pt
      ptconform convert --only state_dict last.ckpt model.safetensors
    """
    if name in ("", "-") or name.endswith(("/", os.sep)):
        raise SetupError(f"expected the name of a file to write, got {name!r}")
    target = Path(name)
    selection = Selection(globs) if globs else None
    with contextlib.ExitStack() as stack:
        try:
            if is_input(source, target):
                what = "a file of the input" if source.is_dir() else "the input itself"
                raise SetupError(f"{target} is {what}, which would be lost; name another file")
            wanted = selection.may_take if selection else None
            opened = stack.enter_context(open_file(source, wanted=wanted))
        except OSError as error:
            raise SetupError(path_error(error, source)) from None
        try:
            within_memory(partial(_write, source, opened, target, selection, drop=drop))
        except conversion.UnconvertibleError as error:
            fail(source, error)
        except ptref.FormatError as error:
            if error.rule == "NAME-NO-STEM":
                raise SetupError(f"cannot write {target}: {error.message}") from None
            fail(source, with_command_advice(error, error.offset))
        except BrokenPipeError:
            raise
        except OSError as error:
            if error.filename not in (None, str(target)):  # A shard is opened when it is needed.
                raise SetupError(path_error(error, source)) from None
            raise SetupError(f"cannot write {target}: {error.strerror or error}") from None
    click.echo(plain(f"wrote {target}, from {source} ({opened.description})"), err=True)


def _write(
    source: Path, opened: OpenedFile, target: Path, selection: Selection | None, *, drop: bool
) -> None:
    value, losses, notes = conversion.convert(opened, selection)
    if is_flat := target.name.endswith(safetensors_file.SUFFIX):
        value, not_held = safetensors_file.flatten(value, selection, opened.saves[0].limits)
        losses += not_held
    _show_notes(notes)
    _show_losses(losses, drop=drop)
    if losses and not drop:
        fail(source, "these cannot be carried over, so nothing was written")
    with BytesProgress(target.name) as progress:
        (safetensors_file.write if is_flat else ptref.save)(value, target, progress=progress.reach)
    _show_notes(conversion.doubts_about_the_data(opened))


def _show_notes(notes: list[str]) -> None:
    for note in notes:
        click.echo(f"note: {plain(note)}", err=True)


def _show_losses(losses: list[Loss], *, drop: bool) -> None:
    verb, then = ("dropped", "so") if drop else ("cannot carry over", "with --drop,")
    for loss in losses[:NAMED_LOSSES]:
        click.echo(plain(f"{verb}: {loss.place}: {loss.what}; {then} {loss.instead}"), err=True)
    if len(losses) > NAMED_LOSSES:
        click.echo(f"and {len(losses) - NAMED_LOSSES:,} more", err=True)
