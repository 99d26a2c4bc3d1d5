"""The rules, parsed from the specification's Markdown, which is their only source."""

import re
from dataclasses import dataclass
from functools import cache

from ptconform import locations
from ptconform.errors import SetupError

_SECTION = re.compile(r"^#### (.*)\n\n((?:(?!#).*\n)*)", re.MULTILINE)
_HEADING = re.compile(r"([A-Z][A-Z0-9]*(?:-[A-Z0-9]+)+) \((reader|writer)\)")
_LEVEL = re.compile(r"\b(MUST|SHOULD|MAY)\b")
_NOTE = "> PyTorch: "


@dataclass(frozen=True)
class Rule:
    id: str
    role: str
    level: str
    sentence: str
    reason: str  # In Markdown, which may have a list.
    pytorch: str  # What PyTorch does, and on which releases that was observed.
    details: str  # The Markdown between that note and the next heading.
    chapter: str


@cache
def all_rules() -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for path in sorted(locations.SPEC.glob("*.md")):
        for rule in parse_chapter(path.name, path.read_text("utf-8")):
            if rules.setdefault(rule.id, rule) is not rule:
                raise SetupError(f"{path}: the rule {rule.id} is defined twice")
    return rules


def parse_chapter(chapter: str, markdown: str) -> list[Rule]:
    rules = []
    for heading, body in _SECTION.findall(markdown):
        paragraphs = body.split("\n\n")
        name = _HEADING.fullmatch(heading)
        levels = set(_LEVEL.findall(paragraphs[0]))
        if (
            not name
            or len(levels) != 1
            or len(paragraphs) < 3
            or not paragraphs[2].startswith(_NOTE)
        ):
            raise SetupError(
                f"{chapter}: {heading}: a rule is a heading 'ID (role)', a sentence with one of "
                f"MUST, SHOULD and MAY, a reason, and a note that starts '{_NOTE}'"
            )
        sentence, reason, note, *rest = paragraphs
        sentence, note = _one_line(sentence), _one_line(note).removeprefix(_NOTE)
        details = "\n\n".join(rest).strip()
        rules.append(Rule(name[1], name[2], levels.pop(), sentence, reason, note, details, chapter))
    return rules


def _one_line(paragraph: str) -> str:
    return " ".join(paragraph.replace("\n>", "\n").split())
