"""The workflow commands that GitHub Actions shows as annotations, once a step prints them."""

import os
import re
from pathlib import Path

from ptconform.quoting import plain
from ptconform.reports import causes
from ptconform.reports.report import Report, explanation
from ptconform.run.causes import Cause
from ptconform.run.gate import Graded

# GitHub shows so many of each level for a step, and cuts a message at so many UTF-16 units.
_MOST = 10
_MESSAGE_UNITS = 4096
_TITLE_UNITS = 255

_COMMAND = re.compile(r"::(error|warning) title=(ptconform|[a-z-]+%3A )")
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report) -> bytes:
    problems = [plain(problem) for problem in report.gate.problems]
    errors = [_command("error", "ptconform: the gate", problems[:_MOST], {})] if problems else []
    if stale := report.gate.fixed:
        first = stale[0]
        title = f"{first.result.outcome}: {plain(first.result.case.id)}"
        title += f", and {len(stale) - 1} more known failures that no longer fail" * bool(stale[1:])
        lines = explanation(first, report.rerun(first))
        errors.append(_command("error", title, lines, _place(first)))
    errors += _findings("error", report.causes, _MOST - len(errors), report)
    danger = causes.danger(report.gate)
    warnings = [_command("warning", "ptconform: danger", [danger], {})] if danger else []
    warnings += _findings("warning", report.warning_causes, _MOST - len(warnings), report)
    return "".join(errors + warnings).encode()


def is_earlier(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return all(_COMMAND.match(line) for line in iter(lambda: file.readline(1 << 16), ""))


def _findings(level: str, found: list[Cause], room: int, report: Report) -> list[str]:
    """One for each cause, so that one bug does not take all the room."""
    shown = found if len(found) <= room else found[: room - 1]
    commands = []
    for cause in shown:
        title = f"{cause.outcome}: {causes.heading(cause)}"
        place = _place(report.by_id[cause.cases[0]])
        commands.append(_command(level, title, causes.explanation(cause, report), place))
    if rest := sum(len(cause.cases) for cause in found[len(shown) :]):
        remark = f"{rest} more are in the job's summary and its log."
        commands.append(_command(level, "ptconform", [remark], {}))
    return commands


def _place(graded: Graded) -> dict[str, str]:
    """The known failure that is out of date, if there is one."""
    if graded.entry is None or graded.entry.place is None:
        return {}
    path, line = graded.entry.place
    root = os.path.join(os.path.realpath(os.environ.get("GITHUB_WORKSPACE", ".")), "")
    path = os.path.realpath(path) if "\0" not in path else path
    if not path.startswith(root):
        return {}
    return {"file": plain(path.removeprefix(root).replace(os.sep, "/")), "line": str(line)}


def _command(level: str, title: str, lines: list[str], place: dict[str, str]) -> str:
    # The longest lines give way, so that the last, which says how to rerun, stays.
    share = _MESSAGE_UNITS
    while _units(message := "\n".join(_cut(line, share) for line in lines)) > _MESSAGE_UNITS:
        share = share * 3 // 4
    properties = {"title": _cut(title, _TITLE_UNITS), **place}
    listed = ",".join(f"{key}={text.translate(_IN_PROPERTY)}" for key, text in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}\n"


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, units: int) -> str:
    if _units(text) <= units:
        return text
    return text.encode("utf-16-le")[: 2 * (units - 3)].decode("utf-16-le", "ignore") + "..."
