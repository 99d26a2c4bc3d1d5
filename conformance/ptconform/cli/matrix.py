"""ptconform matrix"""

import os
from pathlib import Path

import click

from ptconform.cli.targets import FILE
from ptconform.errors import SetupError
from ptconform.files import outputs
from ptconform.quoting import plain
from ptconform.reports.matrix import columns, markdown, page, saving, table


@click.command("matrix")
@click.argument("reports", metavar="[NAME=]REPORT...", nargs=-1, required=True)
@click.option("--html", "html_path", type=FILE, help="Write one self-contained page.")
@click.option(
    "--markdown",
    "markdown_path",
    type=FILE,
    help="Write Markdown, or replace the matrix within this file; - is standard output.",
)
@click.option("--compact", is_flag=True, help="In Markdown, only the table of grouped features.")
@click.option("--op", "ops", metavar="OP", multiple=True, help="Only this op. Repeatable.")
@click.option("--title", default="Conformance to PyTorch's file formats", help="The page's title.")
def matrix_command(
    *,
    reports: tuple[str, ...],
    html_path: Path | None,
    markdown_path: Path | None,
    compact: bool,
    ops: tuple[str, ...],
    title: str,
) -> None:
    """Compare implementations, feature by feature, from reports of `ptconform run --json`.

    With no file to write, it prints Markdown.

    \b
      ptconform matrix torch.json mine.json --html matrix.html
      ptconform matrix "PyTorch 2.13.0=torch.json" "mine 0.4=mine.json" --compact
    """
    if str(html_path) == "-":
        raise SetupError("--html needs a file")
    if html_path and compact and not markdown_path:
        raise SetupError("--compact is for Markdown; the page always starts with that table")
    if (
        html_path
        and markdown_path
        and os.path.realpath(html_path) == os.path.realpath(markdown_path)
    ):
        raise SetupError("--html and --markdown name the same file")
    matrix = table.build(columns.load(reports), ops)
    text = markdown.render(matrix, compact=compact)
    prints = str(markdown_path) == "-" or not (html_path or markdown_path)

    # Both are made before either is written, so that a refusal changes nothing.
    made = {}
    if markdown_path and not prints:
        made[markdown_path] = saving.as_markdown(markdown_path, text)
    if html_path:
        made[html_path] = saving.as_page(html_path, page.render(matrix, title))
    for path, content in made.items():
        outputs.write(path, content)
        click.echo(f"wrote {plain(str(path))}", err=True)
    if prints:
        click.echo(text, nl=False)
