"""The comments of a YAML file, each with the part that it is about, to write them out again.

ruamel.yaml ties a comment to the item before it, so removing an item takes the next one's comment
away. It also drops those within a `[list]`.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import yaml

from ptconform.files.yaml_edits import line_start

END = "the end"


class Part(NamedTuple):
    start: int
    owner: Hashable
    is_block: bool = False  # If so, the lines that are indented as far as its start are within it.


@dataclass
class Comments:
    above: list[str] = field(default_factory=list)  # An empty one stands for an empty line.
    within: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)  # At the ends of its lines.


def by_owner(text: str, parts: Sequence[Part]) -> defaultdict[Hashable, Comments]:
    """In the order of the file, with END last. The lines of `text` end in line feeds."""
    ordered = [*sorted(parts, key=lambda part: part.start), Part(len(text), END)]
    starts = [part.start for part in ordered]
    found = defaultdict(Comments, {part.owner: Comments() for part in ordered})
    for start, comment in _comments(text):
        index = bisect_right(starts, start)
        before = ordered[index - 1] if index else None
        margin = text[line_start(text, start) : start]
        if before and margin.strip(" \t-"):
            found[before.owner].beside.append(comment.rstrip())
        elif before and before.is_block and len(margin) >= _column(text, before.start):
            found[before.owner].within.append(comment.rstrip())
        else:
            is_apart = text.startswith("\n\n", start + len(comment))
            found[ordered[index].owner].above += [comment.rstrip(), *[""] * is_apart]
    return found


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """They are what lies between the tokens, and in the first line of a `|` or `>` text."""
    position, gaps = 0, []
    for token in yaml.scan(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        start, end = token.start_mark.index, token.end_mark.index
        if getattr(token, "style", None) in ("|", ">"):
            start = text.index("\n", start)
        if end > start:
            gaps.append((position, start))
            position = end
    for start, end in [*gaps, (position, len(text))]:
        yield from ((start + m.start(), m[0]) for m in re.finditer("#.*", text[start:end]))


def _column(text: str, index: int) -> int:
    return index - line_start(text, index)
