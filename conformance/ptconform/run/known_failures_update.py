"""Bringing a known-failures file up to date by editing its text, so that comments survive."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from ptconform import __version__
from ptconform.errors import SetupError
from ptconform.files import yaml_document, yaml_edits
from ptconform.files.atomic import replace_file
from ptconform.files.yaml_document import Document
from ptconform.files.yaml_edits import Edit, end_of, line_start, new_value
from ptconform.quoting import plain
from ptconform.run import known_failures
from ptconform.run.gate import Gate
from ptconform.run.known_failures import FORMAT, KnownFailure, KnownFailures, Row
from ptconform.run.results import Result
from ptconform.verdict import Outcome, Standing

UNEXPLAINED = "Not explained yet."


def update(path: Path, known: KnownFailures, gate: Gate, all_ids: set[str]) -> KnownFailures:
    """Write the file as this run found things, and return what it now says."""
    # A part of a run has not seen the newer cases.
    suite = __version__ if gate.full or known.suite is None else known.suite
    return write(path, known, entries_after(known, gate, all_ids), suite)


def write(
    path: Path, known: KnownFailures, entries: dict[str, KnownFailure], suite: str
) -> KnownFailures:
    """`known` is what the file said before the run, and `entries` are those of its release."""
    before = known.document
    if before and (entries, suite) == (known.entries, known.suite):
        return known
    check_unchanged(path, known)
    rows = _rows_after(known, entries)
    text = _edited_in_place(known, rows, suite) or _written_afresh(known, rows, suite)
    replace_file(path, before.encode(text) if before else text.encode())
    written = known_failures.from_document(yaml_document.parse(path, text, scalars_as_text=True))
    return written.on_release(known.release, known.releases)


def check_unchanged(path: Path, known: KnownFailures) -> None:
    before = known.document
    if path.exists() and (before is None or yaml_document.read(path).text != before.text):
        raise SetupError(f"{path} was changed during the run, and is left as it is; run again")


def summary(path: Path, before: KnownFailures, after: KnownFailures) -> list[str]:
    """What changed, with each removed entry as it stood, so that no text is lost unseen."""
    added = [name for name in after.entries if name not in before.entries]
    changed = [n for n, entry in before.entries.items() if after.entries.get(n, entry) != entry]
    gone = before.entries.keys() - after.entries.keys()
    removed = {
        i: r for i, r in enumerate(before.rows) if r.case in gone and r.holds_on(before.release)
    }
    lines = [f"{path}: {len(added)} added, {len(changed)} changed, {len(removed)} removed"]
    document = before.document and yaml_edits.editable(before.document)
    for index, row in removed.items():
        if others := _other_releases(row, before):
            lines.append(f"  kept for {', '.join(others)} | case: {row.case}")
        elif document and (item := document.node("failures", index)):
            stood = document.text[item.start_mark.index : end_of(document.text, item)]
            lines += [f"  removed | {line.strip()}" for line in stood.splitlines()]
    return [plain(line) for line in lines]


def check_not_newer(known: KnownFailures) -> None:
    """An id that is unknown here may be one of a newer suite, whose entry must not be lost."""
    if known.suite is not None and KnownFailures({}, __version__).predates(known.suite):
        raise SetupError(
            f"the known failures are of suite {known.suite}; update them with that release"
        )


def entries_after(known: KnownFailures, gate: Gate, all_ids: set[str]) -> dict[str, KnownFailure]:
    check_not_newer(known)
    entries = {name: entry for name, entry in known.entries.items() if name in all_ids}
    for each in gate.graded:
        name, outcome = each.result.case.id, each.result.outcome
        if each.standing is Standing.FIXED:
            del entries[name]
        elif each.fails_gate and outcome is not Outcome.PROTOCOL_ERROR:
            entry = each.entry or unexplained(each.result)
            # Several outcomes mean a fault that varies, so this one joins them.
            kept = entry.outcomes if len(entry.outcomes) > 1 else ()
            entries[name] = replace(entry, outcomes=(*kept, outcome))
    return entries


def unexplained(result: Result) -> KnownFailure:
    return KnownFailure((result.outcome,), f"{UNEXPLAINED} {plain(result.verdict.summary)}")


def _rows_after(known: KnownFailures, entries: dict[str, KnownFailure]) -> list[Row | None]:
    """Each row of the file, or None in its place, and then the new ones.

    A run shows nothing about the other releases, so what holds on them stays as it is.
    """
    rows: list[Row | None] = []
    unplaced = dict(entries)
    for row in known.rows:
        others = _other_releases(row, known)
        if not row.holds_on(known.release):
            rows.append(row)
        elif others and entries.get(row.case) != row.failure:
            rows.append(replace(row, releases=others))
        else:
            failure = unplaced.pop(row.case, None)
            rows.append(replace(row, failure=failure) if failure else None)
    own = (known.release,) if known.release else ()
    for index, kept in enumerate(rows):
        if kept and kept.case in unplaced and _covers(kept.failure, unplaced[kept.case]):
            rows[index] = replace(kept, releases=kept.releases + own)
            del unplaced[kept.case]
    return rows + [Row(name, failure, own) for name, failure in unplaced.items()]


def _other_releases(row: Row, known: KnownFailures) -> tuple[str, ...]:
    return tuple(name for name in row.releases or known.releases if name != known.release)


def _covers(listed: KnownFailure, found: KnownFailure) -> bool:
    return listed.outcomes == found.outcomes and {*found.excludes} <= {*listed.excludes}


def _edited_in_place(known: KnownFailures, rows: list[Row | None], suite: str) -> str | None:
    """None where the file's layout defeats the edit, which reading it back shows."""
    if known.document is None:
        return None
    path, document = known.document.path, yaml_edits.editable(known.document)
    text = yaml_edits.applied(document.text, _edits(document, known, rows, suite))
    try:
        result = known_failures.from_document(yaml_document.parse(path, text, scalars_as_text=True))
    except SetupError:
        return None
    return text if (result.rows, result.suite) == (tuple(filter(None, rows)), suite) else None


def _edits(
    document: Document, known: KnownFailures, rows: list[Row | None], suite: str
) -> list[Edit]:
    text = document.text
    top = yaml_edits.top_keys(document)
    first_key = document.root.start_mark.index if top and document.root else len(text)
    edits = [] if top else [(first_key, first_key, f"format: {FORMAT}\n")]
    if "suite" in top:
        edits.append(new_value(*top["suite"], suite))
    else:
        at = end_of(text, top["format"][1]) if "format" in top else first_key
        edits.append((at, at, f"suite: {suite}\n"))

    items = top["failures"][1].value if known.rows and "failures" in top else []
    for item, old, new in zip(items, known.rows, rows, strict=False):
        if new is None:
            edits.append((line_start(text, item.start_mark.index), end_of(text, item), ""))
        else:
            edits += _changes(document, item, old, new)

    added = rows[len(known.rows) :]
    if items:
        line = text[line_start(text, items[0].start_mark.index) :]
        end = end_of(text, items[-1])
        edits.append((end, end, _listing(added, line[: len(line) - len(line.lstrip(" "))])))
    elif "failures" in top:
        end = end_of(text, top["failures"][1])
        edits += [new_value(*top["failures"], ""), (end, end, _listing(added, "  "))]
    else:
        edits.append((len(text), len(text), "failures:\n" + _listing(added, "  ")))
    return edits


def _changes(document: Document, item: yaml.MappingNode, old: Row, new: Row) -> list[Edit]:
    text, keys = document.text, yaml_edits.top_keys(replace(document, root=item))
    edits = []
    if new.failure != old.failure and "outcome" in keys:
        edits.append(_new_outcome(text, *keys["outcome"], new.failure))
    if new.releases != old.releases and "releases" in keys:
        edits.append(new_value(*keys["releases"], _releases(new)))
    elif new.releases != old.releases and "case" in keys:
        key, value = keys["case"]
        at = value.end_mark.index if item.flow_style else end_of(text, value)
        pair = f"releases: {_releases(new)}"
        added = f", {pair}" if item.flow_style else f"{' ' * key.start_mark.column}{pair}\n"
        edits.append((at, at, added))
    return edits


def _new_outcome(text: str, key: yaml.Node, value: yaml.Node, entry: KnownFailure) -> Edit:
    """A list gains one item, so that the comments within it stay."""
    if not isinstance(value, yaml.SequenceNode):
        return new_value(key, value, _outcomes(entry))
    last = value.value[-1]
    if len(entry.outcomes) == 1:
        return last.start_mark.index, last.end_mark.index, entry.outcomes[0]
    if value.flow_style:
        return last.end_mark.index, last.end_mark.index, f", {entry.outcomes[-1]}"
    dash = text[line_start(text, last.start_mark.index) : last.start_mark.index]
    return end_of(text, last), end_of(text, last), f"{dash}{entry.outcomes[-1]}\n"


def _written_afresh(known: KnownFailures, rows: list[Row | None], suite: str) -> str:
    old = yaml_edits.editable(known.document).text if known.document else ""
    comments = "".join(f"{line}\n" for line in re.findall(r"(?m)(?:^|[ \t])(#[^\r\n]*)", old))
    return f"{comments}format: {FORMAT}\nsuite: {suite}\nfailures:\n{_listing(rows, '  ')}"


def _listing(rows: Sequence[Row | None], indent: str) -> str:
    lines = []
    for row in filter(None, rows):
        entry = row.failure
        lines += [
            f"- case: {row.case}",
            *[f"  releases: {_releases(row)}"] * bool(row.releases),
            f"  outcome: {_outcomes(entry)}",
            f"  reason: {_quoted(entry.reason)}",
        ]
        if entry.excludes:
            lines.append(f"  excludes: {json.dumps(entry.excludes)}")
    return "".join(f"{indent}{line}\n" for line in lines)


def _releases(row: Row) -> str:
    return json.dumps(row.releases, ensure_ascii=False)


def _outcomes(entry: KnownFailure) -> str:
    return entry.outcomes[0] if len(entry.outcomes) == 1 else f"[{', '.join(entry.outcomes)}]"


def _quoted(text: str) -> str:
    return yaml.safe_dump(text, default_style='"', width=1 << 30, allow_unicode=True).rstrip("\n")
