"""ptconform list and ptconform explain"""

import re
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from ptconform import locations
from ptconform.cases.demands import needs
from ptconform.cases.kinds import SUMMARIES
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.features import Feature, all_features
from ptconform.catalog.rules import Rule, all_rules
from ptconform.errors import SetupError, suggestion
from ptconform.ops import table
from ptconform.ops.interface import Case
from ptconform.quoting import abridged, plain
from ptconform.reports.conditions import in_words
from ptconform.reports.report import Rows, labelled

if TYPE_CHECKING:
    from ptconform.properties.property import Property

_LISTED_CASES = 12
_WIDTH = 86
_BULLET = r"(?:-|\d+\.) "


@click.command("list")
@click.argument("kind", type=click.Choice(["rules", "cases", "features", "properties", "kinds"]))
def list_command(kind: str) -> None:
    """List the rules, cases, features, properties or kinds of input, one on each line.

    \b
      ptconform list cases | grep zip64
    """
    if kind == "rules":
        _print_columns((r.id, r.role, r.level, r.sentence) for r in all_rules().values())
    elif kind == "properties":
        _print_columns((name, each.statement) for name, each in _properties().items())
    elif kind == "kinds":
        _print_columns(SUMMARIES.items())
    elif kind == "features":
        _print_columns((f.id, "core" if f.core else "", f.summary) for f in all_features().values())
    else:
        _print_columns((c.id, c.op, c.expect, " ".join(c.rules)) for c in bundled_cases().values())


@click.command("explain")
@click.argument("name", metavar="ID")
def explain_command(name: str) -> None:
    """Show one rule, case, feature or property.

    \b
      ptconform explain PAD-ALIGN
      ptconform explain container/version/too-new
    """
    if rule := all_rules().get(name.upper()):
        title, rows = f"{rule.id} ({rule.role})", _rule(rule)
    elif feature := all_features().get(name):
        title, rows = feature.id, _feature(feature)
    elif case := bundled_cases().get(name):
        title, rows = case.id, _case(case)
    elif prop := _properties().get(name):
        title, rows = prop.id, [("holds", prop.statement), ("needs", ", ".join(prop.calls))]
    else:
        hint = suggestion(name, [*all_rules(), *all_features(), *bundled_cases(), *_properties()])
        raise SetupError(
            f"{name} is no rule, case, feature or property{hint or '; see `ptconform list`'}"
        )
    click.echo(title)
    for label, text in rows:
        for number, line in enumerate(_wrapped(plain(text))):
            click.echo(f"  {'' if number else label:<10}  {line}")


def _wrapped(text: str) -> list[str]:
    if text.startswith("|"):  # A row of a table.
        return [text]
    indent = " " * bullet.end() if (bullet := re.match(_BULLET, text)) else ""
    return textwrap.wrap(
        text, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _properties() -> "dict[str, Property]":
    from ptconform.properties.table import PROPERTIES  # Hypothesis is slow to import.

    return PROPERTIES


def _rule(rule: Rule) -> Rows:
    return [
        ("rule", rule.sentence),
        *labelled("reason", _blocks(rule.reason)),
        ("PyTorch", rule.pytorch),
        *labelled("details", _blocks(rule.details)),
        ("chapter", str(locations.SPEC / rule.chapter)),
        *_some_cases([case for case in bundled_cases().values() if rule.id in case.rules]),
    ]


def _feature(feature: Feature) -> Rows:
    return [
        ("summary", feature.summary),
        ("op", feature.op + " (part of its core)" * feature.core),
        ("calls", ", ".join(feature.calls)),
        ("rules", ", ".join(feature.rules)),
        *_some_cases([case for case in bundled_cases().values() if feature.id in needs(case)]),
    ]


def _case(case: Case) -> Rows:
    files = [locations.GOLDEN / f"{case.id}{suffix}" for suffix in (".pt", ".dcp", ".json")]
    return [
        ("why", case.why),
        ("op", case.op),
        ("expect", case.expect),
        ("twin", case.twin or ""),
        *(("rule", f"{name}: {all_rules()[name].sentence}") for name in case.rules),
        ("features", ", ".join(sorted(needs(case)))),
        ("factors", in_words(case.factors)),
        ("made by", table.describe(case)),
        *(("golden", str(path)) for path in files if path.exists()),
    ]


def _some_cases(cases: list[Case]) -> Rows:
    return labelled("cases", abridged([case.id for case in cases], _LISTED_CASES))


def _blocks(markdown: str) -> list[str]:
    """Each paragraph, item of a list and row of a table, on one line."""
    blocks = re.split(rf"\n\n|\n(?={_BULLET}|\|)", re.sub(r"<!--.*-->\n", "", markdown))
    return [" ".join(block.split()) for block in blocks]


def _print_columns(rows: Iterable[tuple[str, ...]]) -> None:
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
