"""ptconform adapter"""

import runpy
import sys

import click

from ptconform import locations


@click.command("adapter")
@click.argument("name", type=click.Choice(["reference"]))
def adapter_command(name: str) -> None:
    """Be a bundled adapter, on standard input and output.

    \b
      ptconform run -- ptconform adapter reference
    """
    sys.path.insert(0, str(locations.ADAPTERS / name))  # As for a script.
    runpy.run_path(str(locations.ADAPTERS / name / "adapter.py"), run_name="__main__")
