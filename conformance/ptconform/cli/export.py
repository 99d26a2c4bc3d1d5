"""ptconform export"""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from ptconform.cases.loader import bundled_cases
from ptconform.errors import SetupError
from ptconform.ops.table import OPS
from ptconform.publishing.export import export_index, ledger
from ptconform.publishing.export.selection import select
from ptconform.publishing.export_layout import Filter
from ptconform.quoting import counted, plain

_REASONS = {
    "large": "left out for their size, without --large",
    "sparse": "left out as sparse files, without --extents or --large",
    "twin": "left out, as their twins need a feature that is not claimed",
}


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--op",
    "ops",
    metavar="OP",
    multiple=True,
    type=click.Choice(list(OPS)),
    help="Only the cases of this op.",
)
@click.option(
    "--feature",
    "features",
    metavar="GLOB",
    multiple=True,
    help="Only those that need this feature.",
)
@click.option(
    "--claim",
    "claims",
    metavar="GLOB",
    multiple=True,
    help="Only those that need no more than these features, and the core of their ops.",
)
@click.option(
    "--disclaim", "disclaims", metavar="GLOB", multiple=True, help="None that needs this feature."
)
@click.option("--only", metavar="GLOB", multiple=True, help="Only those whose id matches.")
@click.option("--large", is_flag=True, help="Also build the files too big for a repository.")
@click.option(
    "--extents", is_flag=True, help="Give the sparse files in the index, for your tests to build."
)
def export_command(folder: Path, **options: Any) -> None:
    """Copy out the golden files, with one JSON index and its schema.

    Each filter can be repeated. A case that may be refused comes with its valid twin. Only files
    that an earlier export wrote, and that are unchanged, are replaced or removed.

    \b
      ptconform export fixtures --op tensors
      ptconform export fixtures --claim 'tensors.dtype.*' --claim tensors.views
      ptconform export fixtures --feature '*.zip64' --large
    """
    wanted = Filter(**options)
    selection = select(bundled_cases(), wanted)
    notes = [
        f"{count} {_REASONS[reason]}"
        for reason, count in Counter(selection.left_out.values()).items()
    ]
    if not selection.cases:
        raise SetupError("no case to export: " + ("; ".join(notes) or "none passes every filter"))
    changes = ledger.update(
        folder, export_index.render(selection, wanted), export_index.OPTIONAL_FILES
    )
    if selection.only_as_twins:
        notes.insert(0, f"{len(selection.only_as_twins)} only as the twins of others")
    notes += [f"kept, since it was changed: {name}" for name in changes.kept]
    click.echo(
        f"{plain(str(folder / export_index.INDEX))}: {counted(len(selection.cases), 'case')}; "
        f"{counted(changes.written, 'file')} written, {changes.removed} removed"
    )
    for note in notes:
        click.echo(f"  {note}")
