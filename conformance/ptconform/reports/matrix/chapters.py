"""The specification as HTML, with its links leading to places within one page."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ptconform import locations
from ptconform.catalog.rules import all_rules


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    html: str


def rule_anchor(rule: str) -> str | None:
    """None for a rule of another suite."""
    return rule if rule in all_rules() else None


def render() -> list[Chapter]:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    paths = {path.name: path for path in sorted(locations.SPEC.glob("*.md"))}
    chapters = []
    for name, path in paths.items():
        # The comments are marks for the tests.
        tokens = parser.parse(re.sub(r"(?m)^<!--.*-->\n", "", path.read_text("utf-8")))
        for number, token in enumerate(tokens):
            if token.type == "heading_open":
                token.attrs = {"id": _heading_anchor(name, tokens[number + 1].content)}
                token.attrs["tabindex"] = "-1"
            if token.type in ("heading_open", "heading_close"):  # The page has the only h1.
                token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
            token.attrs.pop("style", None)  # A column's alignment. The page allows no inline style.
            if token.children:
                token.children = _linked(token.children, name, paths)
        html = parser.renderer.render(tokens, parser.options, {})
        chapters.append(Chapter(_anchor(name), tokens[1].content, html))
    return chapters


def _anchor(chapter: str, fragment: str = "") -> str:
    return f"spec-{chapter.removesuffix('.md')}" + (f".{fragment}" if fragment else "")


def _heading_anchor(chapter: str, heading: str) -> str:
    slug = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")  # As GitHub makes it.
    return _fragment_anchor(chapter, slug)


def _fragment_anchor(chapter: str, slug: str) -> str:
    rule = re.fullmatch("(.*)-(?:reader|writer)", slug)
    return (rule and rule_anchor(rule[1].upper())) or _anchor(chapter, slug)


def _linked(tokens: list[Token], chapter: str, chapters: Collection[str]) -> list[Token]:
    """A link to a file that is not in the page becomes its text."""
    kept, is_dropped = [], False
    for token in tokens:
        if token.type == "link_open":
            target, _, fragment = str(token.attrs["href"]).partition("#")
            is_inner = (target or chapter) in chapters
            is_dropped = not (is_inner or target.startswith("https:"))
            if is_inner:
                token.attrs["href"] = "#" + _fragment_anchor(target or chapter, fragment)
        if not (is_dropped and token.type in ("link_open", "link_close")):
            kept.append(token)
    return kept
