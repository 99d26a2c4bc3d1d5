"""ptconform inspect"""

import json
from functools import partial
from pathlib import Path

import click

from ptconform.cli.file_commands import INPUT, fail, limits_options, path_error, within_memory
from ptconform.errors import SetupError
from ptconform.file_tools.inspecting.document import FORMAT, inspect
from ptconform.file_tools.inspecting.text import lines
from ptconform.file_tools.opening import open_file
from ptconform.quoting import plain
from ptref import FormatError


@click.command("inspect")
@click.argument("path", metavar="FILE", type=INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
@limits_options
def inspect_command(*, path: Path, as_json: bool) -> None:
    """Show a file's format, its tree of values and its records. It reads no tensor data.

    \b
      ptconform inspect model.pt
      ptconform inspect --json model.pt | jq '.saves[0].tensors'
    """
    try:
        text, problem = within_memory(partial(_inspected, path, as_json=as_json))
    except OSError as error:
        raise SetupError(path_error(error, path)) from None
    if text:
        click.echo(text)
    if problem:
        fail(path, problem)


def _inspected(path: Path, *, as_json: bool) -> tuple[str, FormatError | None]:
    with open_file(path) as opened:
        document = inspect(opened, abridged=not as_json)
    if as_json:
        text = json.dumps({"format": FORMAT, "path": str(path), **document})
    else:
        text = "\n".join(map(plain, lines(document))) if document["saves"] else ""
    return text, opened.first_error()
