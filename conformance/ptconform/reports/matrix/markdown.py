"""The matrix as Markdown, between two comments that let it be found again."""

import re

from ptconform import __version__
from ptconform.quoting import brief, plain
from ptconform.reports.matrix.kinds import Kind
from ptconform.reports.matrix.table import Cell, Matrix, Row

START = "<!-- ptconform matrix -->"
END = "<!-- end of ptconform matrix -->"

# Markup, and what GitHub makes into a link, a mention, an emoji or mathematics.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#!:@]|(?<=www)\.", re.IGNORECASE)


def render(matrix: Matrix, *, compact: bool) -> str:
    names = [_text(column.name) for column in matrix.columns]
    shown = [group.total for group in matrix.groups] + [matrix.total]
    parts = [_table("Features", names, shown)]
    if levels := matrix.levels():
        parts[0] += f"\n| Level | {' | '.join(map(_text, levels))} |"
    for group in () if compact else matrix.groups:
        parts += [f"### {group.total.name}", _table("Feature", names, group.rows)]
        shown += group.rows
    meanings = "; ".join(f"*{kind.word}*: {kind.meaning}" for kind in matrix.kinds(shown))
    notes = [
        f"Counts of cases, by ptconform {__version__}. {meanings}.",
        "A failure counts for the likeliest of the features that its case needs.",
    ]
    for name, column in zip(names, matrix.columns, strict=True):
        if caveats := matrix.caveats(column):
            notes.append(f"For {name}: {_text('; '.join(caveats))}.")
    parts.insert(1, "\n".join(notes))
    return "\n\n".join([START, *parts, END]) + "\n"


def _table(corner: str, names: list[str], rows: list[Row]) -> str:
    lines = [[corner, *names], ["---"] * (len(names) + 1)]
    lines += [[_text(row.name), *map(_cell, row.cells)] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(cell: Cell) -> str:
    parts = []
    for kind, count in cell.counts:
        words = f"{count:,} {kind.word}" if count else kind.word
        parts.append(f"**{words}**" if kind in (Kind.WRONG, Kind.CRASHED) else words)
    return ", ".join(parts)


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", plain(brief(text, 200)))
