"""ptconform inspect"""

import json
from pathlib import Path

import click

from ptconform.cli.files import INPUT, fail, input_path, no_limits_option, path_error
from ptconform.errors import SetupError
from ptconform.examining import inspecting, printing
from ptconform.examining.opening import open_file
from ptconform.quoting import plain


@click.command("inspect")
@click.argument("path", metavar="FILE", type=INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
@no_limits_option
def inspect_command(*, path: Path, as_json: bool, no_limits: bool) -> None:
    """Show a file's format, its tree of values and its records. It reads no tensor data.

    \b
      ptconform inspect model.pt
      ptconform inspect --json model.pt | jq '.saves[0].tensors'
    """
    try:
        with open_file(input_path(path), limited=not no_limits) as opened:
            document = inspecting.inspect(opened)
    except OSError as error:
        raise SetupError(path_error(error, path)) from None
    if as_json:
        click.echo(json.dumps({"format": inspecting.FORMAT, "path": str(path), **document}))
    elif document["saves"]:
        click.echo("\n".join(map(plain, printing.inspection(document))))
    if problem := opened.first_error():
        fail(path, problem)
