"""ptconform merge"""

from pathlib import Path
from typing import Any

import click

from ptconform.cli.reporting import ReportFiles, finish, report_options, verbose_option
from ptconform.errors import SetupError
from ptconform.quoting import counted, plain
from ptconform.reports import merging, stored


@click.command("merge")
@click.argument(
    "paths", metavar="REPORT...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@verbose_option
@report_options
def merge_command(*, paths: tuple[Path, ...], verbose: bool, **options: Any) -> None:
    """Join the JSON reports of all shards of a run, and decide the gate as for a full run.

    A folder stands for the .json files in it, at any depth.

    \b
      ptconform run profile.yaml --shard 1/2 --json shards/1.json
      ptconform run profile.yaml --shard 2/2 --json shards/2.json
      ptconform merge shards --junit conformance.xml
    """
    files = ReportFiles(options)
    inputs = [each for path in paths for each in _reports_at(path)]
    files.check(inputs)
    report = merging.merged([(path, stored.load(path)) for path in inputs])
    click.echo(f"{plain(report.implementation)}: {counted(len(inputs), 'report')}")
    finish(report, files, verbose=verbose)


def _reports_at(path: Path) -> list[Path]:
    if not path.exists():
        raise SetupError(f"{path} does not exist; a shard writes its report with --json FILE")
    if not path.is_dir():
        return [path]
    if found := sorted(each for each in path.rglob("*.json") if each.is_file()):
        return found
    raise SetupError(f"{path} holds no .json file; a shard writes its report with --json FILE")
