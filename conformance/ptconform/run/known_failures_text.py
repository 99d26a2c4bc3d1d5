"""The text of a known-failures file of format 2, with the comments of the file that it replaces."""

import json
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path

import yaml

from ptconform.errors import SetupError
from ptconform.files import yaml_comments, yaml_document, yaml_edits
from ptconform.files.yaml_comments import END, Comments, Part
from ptconform.files.yaml_document import Document
from ptconform.files.yaml_edits import scalar
from ptconform.run.known_failures import FORMAT, KnownFailures, Row, is_flat

_TOP = ("---", "format", "suite", "causes")


def render(known: KnownFailures, rows: Sequence[Row], suite: str) -> str:
    """Rows with one reason make one cause. `known` is the earlier file, where their `at` points."""
    old = yaml_edits.editable(known.document or yaml_document.parse(Path(), ""))
    causes: dict[str, list[Row]] = {}
    for row in rows:
        causes.setdefault(row.failure.reason, []).append(row)
    comments = _comments(old, known, causes)
    spellings = dict(_reason_nodes(old, known))

    lines = _commented("---", comments["---"]) if _start_marker(old) else []
    lines += _commented(f"format: {FORMAT}", comments["format"])
    lines += _commented(f"suite: {suite}", comments["suite"])
    lines += _commented("causes:", comments["causes"])
    for number, (reason, members) in enumerate(causes.items()):
        spelt = _reason(reason, old.text, spellings.get(reason))
        lines += [""] * bool(number) + _commented(f"  - reason: {spelt}", comments["cause", reason])
        lines.append("    cases:")
        for row in members:
            lines += _commented(f"      - {_entry(row)}", comments[row.at])
    return "".join(f"{line}\n" for line in [*lines, *comments[END].above])


def _comments(
    old: Document, known: KnownFailures, causes: dict[str, list[Row]]
) -> defaultdict[Hashable, Comments]:
    comments = yaml_comments.by_owner(old.text, list(_parts(old, known)))
    rows = {row.at: row for members in causes.values() for row in members}
    kept = {*_TOP, END, *rows, *(("cause", reason) for reason in causes)}
    entries = {row.at for row in known.rows}
    # What stands above a part that goes may be a heading. An entry's own comments go with it.
    orphans: list[str] = []
    for owner, own in comments.items():
        if owner in kept:
            own.above, orphans = orphans + own.above, []
        else:
            orphans += own.above + ([] if owner in entries else own.beside)
    if is_flat(old):
        for reason, members in causes.items():
            first = comments[members[0].at]
            comments["cause", reason].above, first.above = first.above, []
        for row in known.rows:
            if row.at in rows and rows[row.at].failure.reason != row.failure.reason:
                comments[row.at].beside.append(f"# {row.failure.reason}")
    # What opened the file stays at its top.
    opening = comments[next(iter(comments))]
    heading, opening.above = opening.above, []
    comments["---" if _start_marker(old) else "format"].above[:0] = heading
    return comments


def _parts(old: Document, known: KnownFailures) -> Iterator[Part]:
    if marker := _start_marker(old):
        yield Part(marker.start(), "---")
    for name, (key, _) in yaml_edits.top_keys(old).items():
        yield Part(key.start_mark.index, "causes" if name == "failures" else name)
    for number, reason in enumerate(reasons(known)):
        if isinstance(cause := old.node("causes", number), yaml.MappingNode):
            yield from (Part(key.start_mark.index, ("cause", reason)) for key, _ in cause.value)
    for row in known.rows:
        if isinstance(entry := old.node(*row.at), yaml.MappingNode):
            yield Part(entry.start_mark.index, row.at, is_block=not entry.flow_style)


def reasons(known: KnownFailures) -> list[str]:
    """Of the causes as a file of format 2 lists them, with those that have no case."""
    keys = (known.document and known.document.data) or {}
    return [cause["reason"] for cause in keys.get("causes", ())]


def _start_marker(old: Document) -> re.Match[str] | None:
    return re.search(r"(?m)^---(?=\s)", old.text)


def _reason_nodes(old: Document, known: KnownFailures) -> Iterator[tuple[str, yaml.Node | None]]:
    for row in reversed(known.rows):
        yield row.failure.reason, old.node(*row.at[:2], "reason")


def _reason(reason: str, old_text: str, node: yaml.Node | None) -> str:
    """As its author spelt it, if that means the same in its new place."""
    spelt = old_text[node.start_mark.index : node.end_mark.index].rstrip("\n") if node else ""
    spelt = re.sub(r"\A([|>]\S*)[ \t]+#.*", r"\1", spelt)
    try:
        trial = f"  - reason: {spelt}\n    cases:\n"
        read = yaml_document.parse(Path(), trial, scalars_as_text=True).data
        if read == [{"reason": reason}] and not spelt.startswith("&"):
            return spelt
    except SetupError:
        pass
    return yaml.safe_dump(reason, default_style='"', width=1 << 30, allow_unicode=True).rstrip("\n")


def _commented(text: str, comments: Comments) -> list[str]:
    """One comment can stand beside it, and the others go above."""
    indent = text[: len(text) - len(text.lstrip())]
    beside = [] if "\n" in text else comments.beside[-1:]
    others = comments.beside[: len(comments.beside) - len(beside)]
    above = [line and indent + line for line in (*comments.above, *comments.within, *others)]
    return [*above, "  ".join([text, *beside])]


def _entry(row: Row) -> str:
    outcomes, excludes = row.failure.outcomes, row.failure.excludes
    by_release = {} if isinstance(row.data, str) else row.data
    hashes = ", ".join(f"{_quoted(name)}: {_data(data)}" for name, data in by_release.items())
    keys = {
        "case": scalar(row.case),
        "releases": _list(map(_quoted, row.releases)),
        "outcome": outcomes[0] if len(outcomes) == 1 else _list(outcomes),
        "data": _data(row.data) if isinstance(row.data, str) else f"{{{hashes}}}",
        "excludes": _list(map(scalar, excludes)),
    }
    return "{" + ", ".join(f"{key}: {text}" for key, text in keys.items() if text) + "}"


def _list(words: Iterable[str]) -> str:
    joined = ", ".join(words)
    return joined and f"[{joined}]"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _data(data: str) -> str:
    """Other tools would take some hashes for numbers."""
    return _quoted(data) if re.fullmatch(r"\d+(e\d+)?|0b[01]+", data) else data
