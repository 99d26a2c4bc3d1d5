"""ptconform golden"""

import sys
from functools import partial
from pathlib import Path

import click

from ptconform import locations
from ptconform.building.archives import captures
from ptconform.cases.loader import bundled_cases
from ptconform.errors import SetupError
from ptconform.files.sparse import SparseFile
from ptconform.ops.bases.checkpoint_case import lines_to_capture
from ptconform.publishing.golden import folder
from ptconform.publishing.golden.render import render
from ptconform.publishing.schemas import published
from ptconform.quoting import abridged, plain

_LISTED = 50


@click.command("golden")
@click.option(
    "--check", is_flag=True, help="Change nothing; exit 1 on a changed, missing or stray file."
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The folder; by default, golden_files.",
)
@click.option("--large", is_flag=True, help="Include the files that are too big for a repository.")
@click.option(
    "--capture", is_flag=True, help="First make one PyTorch release's captured files again."
)
@click.option("--python", metavar="EXE", help="The Python that holds that release.")
@click.option("--schemas", is_flag=True, help="The JSON Schemas of spec/schemas instead.")
def golden_command(
    *, check: bool, out: Path | None, large: bool, capture: bool, python: str | None, schemas: bool
) -> None:
    """Regenerate the golden files, or check them. Only --capture needs PyTorch.

    \b
      ptconform golden --check
      ptconform golden --out fixtures --large
      ptconform golden --schemas
    """
    if schemas and (large or capture):
        raise SetupError("--schemas cannot go with --large or --capture")
    if schemas and locations.INSTALLED and not (out or check):
        raise SetupError("an installed suite does not change its own schemas; add --out DIR")
    if (python and not capture) or (capture and check):
        raise SetupError("--python goes with --capture, and --capture cannot go with --check")
    if capture and locations.INSTALLED:
        raise SetupError(
            "--capture changes the suite's sources; run it after `pip install -e .` in a checkout"
        )
    if capture:
        lines = lines_to_capture(bundled_cases().values())
        for name in captures.capture(python or sys.executable, lines):
            click.echo(f"captured {name}")
    out = out or (published.FOLDER if schemas else _default_folder(check))
    files = _schemas if schemas else partial(render, bundled_cases().values(), large=large)
    if check:
        _check(out, files())
        return
    found = folder.regenerate(out, files, has_index=not schemas)
    _show({"removed": found.removed, "stray, left alone": found.stray})
    click.echo(f"{out}: {found.total} files, {len(found.changed) + len(found.missing)} written")


def _check(out: Path, files: folder.Files) -> None:
    found = folder.compare(out, files)
    differing = {"changed": found.changed, "missing": found.missing, "stray": found.stray}
    _show(differing)
    if counts := ", ".join(f"{len(names)} {kind}" for kind, names in differing.items() if names):
        advice = "run without --check, and delete any stray file"
        click.echo(f"{out} is out of date ({counts}); {advice}")
        click.get_current_context().exit(1)
    click.echo(f"{out}: {found.total} files, up to date")


def _show(names_by_kind: dict[str, list[str]]) -> None:
    for kind, names in names_by_kind.items():
        for name in abridged(names, _LISTED):
            click.echo(f"{kind}: {plain(name)}")


def _schemas() -> folder.Files:
    return ((name, SparseFile.of(text)) for name, text in published.files().items())


def _default_folder(check: bool) -> Path:
    """An installed package's own copy may be checked, but is never written to."""
    here = Path("golden_files")
    return here if here.is_dir() or (locations.INSTALLED and not check) else locations.GOLDEN
