"""ptconform adapter"""

import runpy

import click

from ptconform import locations


@click.command("adapter")
@click.argument("name", type=click.Choice(["reference"]))
def adapter_command(name: str) -> None:
    """Be a bundled adapter, on standard input and output.

    \b
      ptconform run -- ptconform adapter reference
    """
    runpy.run_path(str(locations.ADAPTERS / name / "adapter.py"), run_name="__main__")
