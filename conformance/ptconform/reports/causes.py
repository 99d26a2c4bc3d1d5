"""Causes in words, as the terminal, the summary and the annotations show them."""

from ptconform.catalog.rules import all_rules
from ptconform.ops import table
from ptconform.quoting import brief, counted, plain, plain_lines
from ptconform.reports import pytorch_notes
from ptconform.reports.report import Report, history_rows, labelled
from ptconform.run.causes import Cause
from ptconform.run.gate import Gate
from ptconform.verdict import MADE_THE_CALL, Outcome

_LOG_LINES = 4
_LONGEST_TEXT = 400
_NO_MODULE = "the adapter's Python lacks this module; install it there, or pass --python EXE"


def count(causes: list[Cause]) -> str:
    failures = counted(sum(len(cause.cases) for cause in causes), "failure")
    return f"{counted(len(causes), 'cause')} explain{'s' * (len(causes) == 1)} {failures}."


def heading(cause: Cause) -> str:
    blocks = cause.level and cause.outcome is not Outcome.WARNING
    level = f'; blocks the level "{cause.level}"' if blocks else ""
    return f"{plain(cause.title)} ({counted(len(cause.cases), 'case')}{level})"


def explanation(cause: Cause, report: Report, *, short: bool = False) -> list[str]:
    """The lines under the heading, each safe to print."""
    graded = report.by_id[cause.cases[0]]
    result, case = graded.result, graded.result.case
    log = plain_lines(result.log)[-_LOG_LINES:] if result.log else []
    rows = [
        ("PyTorch", pytorch_notes.for_case(cause.rule, case.id)),
        ("simplest", f"{result.outcome}  {case.id}"),
        ("why", case.why),
        ("made by", table.describe(case)),
        ("found", result.verdict.summary),
        ("hint", _NO_MODULE * ("ModuleNotFoundError" in result.verdict.detail)),
        ("fails on", cause.condition),
        *history_rows(graded),
        *labelled("log", log),
    ]
    kept = [(label, brief(text, _LONGEST_TEXT)) for label, text in rows if text]
    if short:
        kept = [(label, text) for label, text in kept if label in ("found", "retried")]
    rule = [] if short else [f"{cause.rule}  {all_rules()[cause.rule].sentence}"]
    return rule + [f"{label:<9} {plain(text)}" for label, text in (*kept, *report.rerun(graded))]


def danger(gate: Gate) -> str:
    """Said in every run that shows it, whatever is claimed or known."""
    called = [g.result.case.id for g in gate.graded if g.result.verdict.cause == MADE_THE_CALL]
    if not called:
        return ""
    return (
        f"DANGER: {MADE_THE_CALL}, so a file from a stranger can run any code "
        f"(GLOBAL-INERT; {counted(len(called), 'case')}, as {plain(min(called))})"
    )
