"""The summary for a CI job's page, or a pull request. Text from outside goes only in code."""

import re
from collections.abc import Iterator
from pathlib import Path

from ptconform import __version__
from ptconform.files import outputs
from ptconform.quoting import abridged, brief, plain
from ptconform.reports import causes, levels
from ptconform.reports.report import (
    TALLIES,
    Report,
    explanation,
    is_idle,
    outcome_counts,
    standing_counts,
    tallies_by_feature,
)
from ptconform.run.causes import Cause
from ptconform.run.gate import Gate

# GitHub drops a step's summary of over 1 MiB. The rest is room for the head and the table.
_FINDINGS_BYTES = 800_000
_LISTED = 20
_LINE = 1000
_START = re.compile(r"### (PASS|FAIL): `.*`\n\nA (full run|part of a run) of ptconform \d")
_END = re.compile(r"\|\n\n</details>\s*\Z")


def render(report: Report) -> bytes:
    gate = report.gate
    scope = "A full run" if gate.full else "A part of a run"
    remarks = standing_counts(gate)
    blocks = [
        f"### {'PASS' if gate.passed else 'FAIL'}: {_code(report.implementation)}",
        f"{scope} of ptconform {__version__}: {outcome_counts(gate) or 'no case'}."
        + (f" Of these, {remarks}." if remarks else ""),
        *([_fenced(abridged(gate.problems, _LISTED))] if gate.problems else []),
        *([_fenced([danger])] if (danger := causes.danger(gate)) else []),
        *([causes.count(report.causes)] if report.causes else []),
        *([_fenced(lines)] if (lines := levels.lines(gate)) else []),
        *_findings(report),
        _features(gate),
    ]
    return ("\n\n".join(blocks) + "\n").encode()


def is_earlier(path: Path) -> bool:
    """A page that quotes one has other text before or after it."""
    head, tail = outputs.head_and_tail(path)
    return _START.match(head) is not None and _END.search(tail) is not None


def _findings(report: Report) -> Iterator[str]:
    if stale := report.gate.fixed:
        lines = explanation(stale[0], report.rerun(stale[0]))
        lines += ["", *abridged([each.result.case.id for each in stale], _LISTED)]
        yield f"#### Known failures that no longer fail\n\n{_fenced(lines)}"
    found = report.causes + report.warning_causes
    room = _FINDINGS_BYTES
    for number, cause in enumerate(found):
        label = f"{number + 1}." if number < len(report.causes) else "Warning:"
        block = f"#### {label} {_code(causes.heading(cause))}\n\n{_finding(cause, report)}"
        room -= len(block.encode())
        if room < 0:
            rest = sum(len(each.cases) for each in found[number:])
            yield f"{rest} more are in the log and the JSON report."
            return
        yield block


def _finding(cause: Cause, report: Report) -> str:
    lines = causes.explanation(cause, report)
    if others := list(cause.cases[1:]):
        lines += ["", f"{len(others)} more with this cause:", *abridged(others, _LISTED)]
    return _fenced(lines)


def _features(gate: Gate) -> str:
    rows = [["feature", "claimed", *TALLIES], ["---", "---", *["--:"] * len(TALLIES)]]
    for feature, counts in tallies_by_feature(gate).items():
        if not is_idle(feature, counts, gate):
            cells = (str(counts[name] or "") for name in TALLIES)
            rows.append([_code(feature), "yes" if feature in gate.claims else "no", *cells])
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"<details><summary>By feature</summary>\n\n{table}\n\n</details>"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    text = brief(plain(text), _LINE)
    return f"{_ticks(text, 1)} {text} {_ticks(text, 1)}"


def _fenced(lines: list[str]) -> str:
    text = "\n".join(brief(plain(line), _LINE) for line in lines)
    return f"{_ticks(text, 3)}text\n{text}\n{_ticks(text, 3)}"
