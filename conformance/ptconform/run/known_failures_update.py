"""Bringing a known-failures file up to date by editing its text, so that comments survive."""

import json
import re
from dataclasses import replace
from pathlib import Path

import yaml

from ptconform import __version__
from ptconform.errors import SetupError
from ptconform.files import yaml_document
from ptconform.files.atomic import replace_file
from ptconform.files.yaml_document import Document
from ptconform.quoting import plain
from ptconform.run import known_failures
from ptconform.run.gate import Gate, Standing
from ptconform.run.known_failures import FORMAT, KnownFailure, KnownFailures
from ptconform.verdict import Outcome

UNEXPLAINED = "Not explained yet."

Edit = tuple[int, int, str]  # Start, end, and the text to put there.


def update(path: Path, known: KnownFailures, gate: Gate, all_ids: set[str]) -> KnownFailures:
    """Write the file as this run found things, and return what it now says."""
    entries = _entries_after(known, gate, all_ids)
    # A part of a run has not seen the newer cases.
    suite = __version__ if gate.full or known.suite is None else known.suite
    if known.document and (entries, suite) == (known.entries, known.suite):
        return known
    text = _edited_in_place(known, entries, suite) or _written_afresh(known, entries, suite)
    replace_file(path, text.encode())
    return known_failures.from_document(yaml_document.parse(path, text, scalars_as_text=True))


def summary(path: Path, before: KnownFailures, after: KnownFailures) -> list[str]:
    """What changed, with each removed entry as it stood, so that no text is lost unseen."""
    added = [name for name in after.entries if name not in before.entries]
    changed = [n for n, entry in before.entries.items() if after.entries.get(n, entry) != entry]
    removed = [index for index, name in enumerate(before.entries) if name not in after.entries]
    lines = [f"{path}: {len(added)} added, {len(changed)} changed, {len(removed)} removed"]
    for index in removed:
        if before.document and (item := before.document.node("failures", index)):
            text = before.document.text + "\n"
            stood = text[item.start_mark.index : _end_of(text, item)]
            lines += [f"  removed | {line.strip()}" for line in stood.splitlines()]
    return [plain(line) for line in lines]


def _entries_after(known: KnownFailures, gate: Gate, all_ids: set[str]) -> dict[str, KnownFailure]:
    # An id that is unknown here may be one of a newer suite, whose entry must not be lost.
    newer_file = known.suite is not None and KnownFailures({}, __version__).predates(known.suite)
    if newer_file:
        raise SetupError(
            f"the known failures are of suite {known.suite}; update them with that release"
        )
    entries = {name: entry for name, entry in known.entries.items() if name in all_ids}
    for each in gate.graded:
        name, outcome = each.result.case.id, each.result.outcome
        if each.standing is Standing.FIXED:
            del entries[name]
        elif each.fails_gate and outcome is not Outcome.PROTOCOL_ERROR:
            fresh = KnownFailure((), f"{UNEXPLAINED} {plain(each.result.verdict.summary)}")
            entry = each.entry or fresh
            # Several outcomes mean a fault that varies, so this one joins them.
            kept = entry.outcomes if len(entry.outcomes) > 1 else ()
            entries[name] = replace(entry, outcomes=(*kept, outcome))
    return entries


def _edited_in_place(
    known: KnownFailures, entries: dict[str, KnownFailure], suite: str
) -> str | None:
    """None where the file's layout defeats the edit, which reading it back shows."""
    if known.document is None:
        return None
    path, original = known.document.path, known.document.text
    text = original.replace("\r\n", "\n")
    document = yaml_document.parse(path, text if text.endswith("\n") or not text else text + "\n")
    text = document.text
    for start, end, new in sorted(
        _edits(document, known, entries, suite), key=lambda edit: edit[:2]
    )[::-1]:
        text = text[:start] + new + text[end:]
    try:
        result = known_failures.from_document(yaml_document.parse(path, text, scalars_as_text=True))
    except SetupError:
        return None
    if (result.entries, result.suite) != (entries, suite):
        return None
    return text.replace("\n", "\r\n") if "\r\n" in original else text


def _edits(
    document: Document, known: KnownFailures, entries: dict[str, KnownFailure], suite: str
) -> list[Edit]:
    text = document.text
    top = (
        {key.value: (key, value) for key, value in document.root.value}
        if isinstance(document.root, yaml.MappingNode)
        else {}
    )
    first_key = document.root.start_mark.index if top and document.root else len(text)
    edits = [] if top else [(first_key, first_key, f"format: {FORMAT}\n")]
    if "suite" in top:
        edits.append(_new_value(*top["suite"], suite))
    else:
        edits.append((first_key, first_key, f"suite: {suite}\n"))

    items = top["failures"][1].value if known.entries and "failures" in top else []
    for item, (name, entry) in zip(items, known.entries.items(), strict=False):
        if name not in entries:
            edits.append((_line_start(text, item.start_mark.index), _end_of(text, item), ""))
        elif entries[name] != entry:
            for key, value in item.value:
                if key.value == "outcome":
                    edits.append(_new_outcome(text, key, value, entries[name]))

    added = {name: entry for name, entry in entries.items() if name not in known.entries}
    if items:
        line = text[_line_start(text, items[0].start_mark.index) :]
        end = _end_of(text, items[-1])
        edits.append((end, end, _listing(added, line[: len(line) - len(line.lstrip(" "))])))
    elif "failures" in top:
        end = _end_of(text, top["failures"][1])
        edits += [_new_value(*top["failures"], ""), (end, end, _listing(added, "  "))]
    else:
        edits.append((len(text), len(text), "failures:\n" + _listing(added, "  ")))
    return edits


def _new_outcome(text: str, key: yaml.Node, value: yaml.Node, entry: KnownFailure) -> Edit:
    """A list gains one item, so that the comments within it stay."""
    if not isinstance(value, yaml.SequenceNode):
        return _new_value(key, value, _outcomes(entry))
    last = value.value[-1]
    if len(entry.outcomes) == 1:
        return last.start_mark.index, last.end_mark.index, entry.outcomes[0]
    if value.flow_style:
        return last.end_mark.index, last.end_mark.index, f", {entry.outcomes[-1]}"
    dash = text[_line_start(text, last.start_mark.index) : last.start_mark.index]
    return _end_of(text, last), _end_of(text, last), f"{dash}{entry.outcomes[-1]}\n"


def _new_value(key: yaml.Node, value: yaml.Node, text: str) -> Edit:
    return (
        key.end_mark.index,
        max(_last(value).end_mark.index, key.end_mark.index + 1),
        f": {text}".rstrip(),
    )


def _last(node: yaml.Node) -> yaml.Node:
    """A block's own end lies past the comments that follow it; its last value's does not."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return node


def _line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def _end_of(text: str, node: yaml.Node) -> int:
    return text.index("\n", _last(node).end_mark.index - 1) + 1


def _written_afresh(known: KnownFailures, entries: dict[str, KnownFailure], suite: str) -> str:
    old = known.document.text if known.document else ""
    comments = "".join(f"{line}\n" for line in re.findall(r"(?m)(?:^|[ \t])(#[^\r\n]*)", old))
    return f"{comments}format: {FORMAT}\nsuite: {suite}\nfailures:\n{_listing(entries, '  ')}"


def _listing(entries: dict[str, KnownFailure], indent: str) -> str:
    lines = []
    for name, entry in entries.items():
        lines += [
            f"- case: {name}",
            f"  outcome: {_outcomes(entry)}",
            f"  reason: {_quoted(entry.reason)}",
        ]
        if entry.excludes:
            lines.append(f"  excludes: {json.dumps(entry.excludes)}")
    return "".join(f"{indent}{line}\n" for line in lines)


def _outcomes(entry: KnownFailure) -> str:
    return entry.outcomes[0] if len(entry.outcomes) == 1 else f"[{', '.join(entry.outcomes)}]"


def _quoted(text: str) -> str:
    return yaml.safe_dump(text, default_style='"', width=1 << 30, allow_unicode=True).rstrip("\n")
