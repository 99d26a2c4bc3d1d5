"""Bringing a known-failures file up to date with a run."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ptconform import __version__
from ptconform.errors import SetupError
from ptconform.files import yaml_document, yaml_edits
from ptconform.files.atomic import replace_file
from ptconform.files.yaml_edits import end_of
from ptconform.quoting import brief, counted, listed, plain
from ptconform.run import causes, known_failures, known_failures_text
from ptconform.run.gate import Gate
from ptconform.run.known_failures import FORMAT, VARIES, KnownFailure, KnownFailures, Row, is_flat
from ptconform.run.results import Result
from ptconform.verdict import WITH_DATA, Outcome, Standing

UNEXPLAINED = "Not explained yet."
_NAMED = 3
_SHOWN_REMOVALS = 10


def write(
    path: Path,
    known: KnownFailures,
    entries: dict[str, KnownFailure],
    results: Sequence[Result],
    *,
    full: bool,
) -> KnownFailures:
    """Returns what the file now says.

    `known` is what it said before the run, and `entries` are those of its release.
    """
    before = known.document
    # A part of a run has not seen the newer cases.
    suite = __version__ if full or known.suite is None else known.suite
    if before and not is_flat(before) and (entries, suite) == (known.entries, known.suite):
        return known
    check_unchanged(path, known)
    rows = _by_cause(_rows_after(known, entries), known, results)
    text = known_failures_text.render(known, rows, suite)
    written = known_failures.from_document(yaml_document.parse(path, text, scalars_as_text=True))
    replace_file(path, before.encode(text) if before else text.encode())
    return written.on_release(known.release, known.releases)


def check_unchanged(path: Path, known: KnownFailures) -> None:
    before = known.document
    if path.exists() and (before is None or yaml_document.read(path).text != before.text):
        raise SetupError(f"{path} was changed during the run, and is left as it is; run again")


def summary(
    path: Path, before: KnownFailures, after: KnownFailures, all_ids: Collection[str]
) -> list[str]:
    """What changed, with removed entries as they stood, so that no text is lost unseen."""
    added = {name: entry for name, entry in after.entries.items() if name not in before.entries}
    pairs = [(old, after.entries[n]) for n, old in before.entries.items() if n in after.entries]
    changed = sum(
        old.outcomes != new.outcomes or old.data not in ("", new.data) for old, new in pairs
    )
    removed = [r for r in before.rows if r.holds_on(before.release) and r.case not in after.entries]
    lines = [f"{path}: {len(added)} added, {changed} changed, {len(removed)} removed"]
    if before.document and is_flat(before.document):
        lines.append(f"  it now has format {FORMAT}, which groups the entries by their reasons")
    if filled := Counter(new.has_hash for old, new in pairs if new.data and not old.data):
        words = {True: "a hash of their wrong data", False: f"data: {VARIES}"}
        told = [f"{filled[key]} got {what}" for key, what in words.items() if filled[key]]
        lines.append(f"  earlier entries: {', and '.join(told)}")
    lines += _additions(added, {row.failure.reason for row in before.rows})
    document = before.document and yaml_edits.editable(before.document)
    unshown = 0
    for number, row in enumerate(removed):
        if others := _other_releases(row, before):
            lines.append(f"  kept for {', '.join(others)} | case: {row.case}")
        elif document and (item := document.node(*row.at)):
            stood = document.text[item.start_mark.index : end_of(document.text, item)]
            if number < _SHOWN_REMOVALS or _has_own_words(stood):
                lines += [f"  removed | {line.strip()}" for line in stood.splitlines()]
            else:
                unshown += 1
        if row.case not in all_ids:
            lines.append(f"  no case has the id {row.case}")
    lines += [f"  and {unshown:,} more removed, which had no comment"] * bool(unshown)
    left = known_failures_text.reasons(after)
    gone = [reason for reason in known_failures_text.reasons(before) if reason not in left]
    lines += [f"  removed | {line}" for each in gone for line in f"reason: {each}".splitlines()]
    return [plain(line) for line in lines]


def _has_own_words(entry: str) -> bool:
    return "#" in entry or "reason" in entry


def _additions(added: dict[str, KnownFailure], old_reasons: set[str]) -> Iterator[str]:
    """That a failure has an earlier cause is an estimate, so the maintainer is shown which."""
    by_reason: dict[str, list[str]] = {}
    for name, entry in added.items():
        by_reason.setdefault(entry.reason, []).append(name)
    for reason, names in by_reason.items():
        if reason in old_reasons:
            yield f"  {len(names)} added to | reason: {brief(reason, 100)}"
            yield f"    {listed(names, _NAMED)}"
    if new := by_reason.keys() - old_reasons:
        yield f'  {counted(len(new), "new cause")}: write a reason in place of "{UNEXPLAINED}"'


def check_not_newer(known: KnownFailures) -> None:
    """An id that is unknown here may be one of a newer suite, whose entry must not be lost."""
    if known.suite is not None and KnownFailures({}, __version__).predates(known.suite):
        raise SetupError(
            f"the known failures are of suite {known.suite}; update them with that release"
        )


def entries_after(
    known: KnownFailures, gate: Gate, all_ids: Collection[str]
) -> dict[str, KnownFailure]:
    """Their new hashes are those of one try; see `stability`."""
    check_not_newer(known)
    entries = {name: entry for name, entry in known.entries.items() if name in all_ids}
    for each in gate.graded:
        name, outcome = each.result.case.id, each.result.outcome
        if each.standing is Standing.FIXED:
            del entries[name]
        elif each.standing is not Standing.OK and outcome is not Outcome.PROTOCOL_ERROR:
            entry = each.entry or unexplained(each.result)
            if each.standing is Standing.CHANGED and _is_estimate(entry.reason):
                entry = replace(entry, reason=unexplained(each.result).reason)
            entries[name] = _as_found(entry, each.result)
    return entries


def _is_estimate(reason: str) -> bool:
    """Whether it is still the suite's own title of a cause, which another failure outdates."""
    return bool(re.fullmatch(rf"{re.escape(UNEXPLAINED)} .* \(as in \S+\)", reason))


def _as_found(entry: KnownFailure, result: Result) -> KnownFailure:
    # Several outcomes mean a fault that varies, so this one joins them.
    kept = entry.outcomes if len(entry.outcomes) > 1 else ()
    outcomes = kept if result.outcome in kept else (*kept, result.outcome)
    if not WITH_DATA.intersection(outcomes):
        return replace(entry, outcomes=outcomes, data="")
    data = VARIES if entry.data == VARIES else result.verdict.data or entry.data
    return replace(entry, outcomes=outcomes, data=data)


def unexplained(result: Result) -> KnownFailure:
    reason = f"{UNEXPLAINED} {plain(result.verdict.summary)}"
    return KnownFailure((result.outcome,), reason, data=result.verdict.data)


def _rows_after(known: KnownFailures, entries: dict[str, KnownFailure]) -> list[Row]:
    """A run shows nothing about the other releases, so what holds on them stays as it is."""
    rows: list[Row] = []
    unplaced = dict(entries)
    for row in known.rows:
        others, found = _other_releases(row, known), entries.get(row.case)
        if not row.holds_on(known.release):
            rows.append(row)
        elif found and (not others or replace(found, data="") == row.failure):
            row_as_found = replace(row, failure=replace(found, data=""))
            rows.append(_with_data(row_as_found, known, row.releases, unplaced.pop(row.case).data))
        elif others:
            rows.append(_with_data(row, known, others, ""))
    own = (known.release,) if known.release else ()
    for index, row in enumerate(rows):
        if row.case in unplaced and _covers(row.failure, unplaced[row.case]):
            rows[index] = _with_data(row, known, row.releases + own, unplaced.pop(row.case).data)
    return rows + [Row(n, replace(e, data=""), own, e.data) for n, e in unplaced.items()]


def _with_data(row: Row, known: KnownFailures, releases: tuple[str, ...], data: str) -> Row:
    """The row for these releases, with `data` on the one that ran."""
    names = releases or known.releases
    each = {name: data if name == known.release else row.on(name).data for name in names}
    if data == VARIES:  # It is the same fault on the others.
        each = {name: held or VARIES for name, held in each.items()}
    distinct = set(each.values()) or {data}
    stated = distinct.pop() if len(distinct) == 1 else {n: held for n, held in each.items() if held}
    return replace(row, releases=releases, data=stated)


def _by_cause(rows: list[Row], known: KnownFailures, results: Sequence[Result]) -> list[Row]:
    """New rows take the reason of their cause, as do those of format 1 that nobody explained."""
    was_flat = known.document is None or is_flat(known.document)
    failed = {r.case.id for r in results if r.outcome.severity >= Outcome.UNSUPPORTED.severity}
    ran = {row.case: row for row in rows if row.case in failed and row.holds_on(known.release)}
    earlier = {row.at: row.failure.reason for row in known.rows}
    loose = {
        name
        for name, row in ran.items()
        if (was_flat or earlier.get(row.at) != row.failure.reason)
        and row.failure.reason.startswith(UNEXPLAINED)
        if row.failure.reason.isprintable()  # It is to stay, as a comment.
    }
    if not loose:
        return rows
    regrouped: dict[str, Row] = {}
    for cause in causes.find(results, list(ran)):
        given = {ran[name].failure.reason for name in cause.cases if name not in loose}
        # Causes can share a title, and those with one reason would become one.
        found = plain(f"{UNEXPLAINED} {cause.title} (as in {cause.cases[0]})")
        reason = given.pop() if len(given) == 1 else found
        for name in filter(loose.__contains__, cause.cases):
            regrouped[name] = replace(ran[name], failure=replace(ran[name].failure, reason=reason))
    others = [row for row in rows if row.case not in regrouped or row is not ran[row.case]]
    return [*others, *regrouped.values()]


def _other_releases(row: Row, known: KnownFailures) -> tuple[str, ...]:
    return tuple(name for name in row.releases or known.releases if name != known.release)


def _covers(listed: KnownFailure, found: KnownFailure) -> bool:
    return listed.outcomes == found.outcomes and {*found.excludes} <= {*listed.excludes}
