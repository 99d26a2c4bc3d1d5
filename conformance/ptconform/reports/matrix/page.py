"""The matrix as one HTML page that needs no other file."""

import base64
import hashlib
import json
from collections import Counter
from functools import cache
from importlib import resources

import jinja2

from ptconform import __version__, locations
from ptconform.locations import GOLDEN_INDEX
from ptconform.quoting import brief, counted, plain
from ptconform.reports.matrix import chapters
from ptconform.reports.matrix.blame import Mark
from ptconform.reports.matrix.kinds import Kind
from ptconform.reports.matrix.table import Cell, Matrix

GENERATOR = '<meta name="generator" content="ptconform matrix">'

# A column shares this many explained failures among its cells, or the page could have 30 MB.
# The others are still in their features' tables.
_EXPLAINED = 500
_LONGEST_TEXT = 400


def render(matrix: Matrix, title: str) -> str:
    files = resources.files(__package__)
    style, script = (files.joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_as_text,
    )
    rows = [row for group in matrix.groups for row in group.rows]
    return environment.from_string(files.joinpath("page.html").read_text("utf-8")).render(
        matrix=matrix,
        rows=rows,
        title=title,
        version=__version__,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
        # Numbers, since a feature's name in a report can be any text.
        number_of={row.name: number for number, row in enumerate(rows)},
        most=[_most_for_a_cell(cells) for cells in zip(*(row.cells for row in rows), strict=True)],
        chapters=chapters.render(),
        rule_anchor=chapters.rule_anchor,
        why_and_recipe=_why_and_recipe,
        rules_of=_rules_of,
        culprits=_culprits,
        causes_of=lambda column: (column.report.causes or ()) + column.report.known_causes,
        counted=counted,
        Kind=Kind,
    )


def _as_text(value: object) -> object:
    """Escaping leaves control codes, direction overrides and lone surrogates as they are."""
    return plain(brief(value, _LONGEST_TEXT)) if type(value) is str else value


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _most_for_a_cell(cells: tuple[Cell, ...]) -> int:
    sizes = [len(cell.faults) for cell in cells]
    limits = range(max(sizes), 1, -1)
    return next((n for n in limits if sum(min(n, size) for size in sizes) <= _EXPLAINED), 1)


def _rules_of(mark: Mark) -> list[str]:
    return list(dict.fromkeys(filter(None, (mark.case.broken_rule, *mark.case.rules[:1]))))


def _culprits(cell: Cell) -> list[tuple[str, int]]:
    return Counter(name for mark in cell.elsewhere for name in sorted(mark.features)).most_common()


@cache
def _golden_ids() -> frozenset[str]:
    cases = json.loads((locations.GOLDEN / GOLDEN_INDEX).read_bytes())["cases"]
    return frozenset(case["id"] for case in cases)


@cache
def _why_and_recipe(case: str) -> dict[str, str]:
    """What a report leaves out. The golden files have it, and are quicker than the cases."""
    if case not in _golden_ids():
        return {}
    golden = json.loads((locations.GOLDEN / f"{case}.json").read_bytes())
    return {key.replace("_", " "): golden[key] for key in ("why", "made_by") if key in golden}
