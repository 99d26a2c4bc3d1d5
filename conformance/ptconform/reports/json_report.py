"""The report for programs."""

import json
from collections import Counter
from pathlib import Path

import msgspec

from ptconform import __version__
from ptconform.cases.demands import needs
from ptconform.errors import SetupError
from ptconform.ops import table
from ptconform.reports import causes, levels, pytorch_notes
from ptconform.reports.report import PASSED_OVER, TALLIES, Report, tallies_by_feature
from ptconform.reports.stored import (
    FORMAT,
    StoredCase,
    StoredCause,
    StoredGate,
    StoredReport,
    load,
)
from ptconform.run.causes import Cause
from ptconform.run.gate import Graded


def stored(report: Report) -> StoredReport:
    gate = report.gate
    made = StoredReport(
        format=FORMAT,
        suite=__version__,
        implementation=report.implementation,
        full=gate.full,
        strict=gate.strict,
        claims=tuple(sorted(gate.claims)),
        gate=StoredGate(gate.passed, tuple(gate.problems)),
        calls_what_files_name=bool(causes.danger(gate)),
        causes=tuple(_cause(each, report) for each in report.causes),
        known_causes=tuple(_cause(each, report) for each in report.known_causes),
        levels=levels.stored(gate),
        features={name: _counts(counts) for name, counts in tallies_by_feature(gate).items()},
        cases=tuple(_case(each, report) for each in gate.graded),
    )
    return msgspec.structs.replace(made, **report.details)


def render(report: Report) -> bytes:
    # Not msgspec's encoder, which refuses the lone surrogates that a name can have.
    return json.dumps(msgspec.to_builtins(stored(report)), indent=1).encode() + b"\n"


def is_earlier(path: Path) -> bool:
    try:
        load(path)
    except SetupError:
        return False
    return True


def _cause(cause: Cause, report: Report) -> StoredCause:
    return StoredCause(
        title=cause.title,
        rule=cause.rule,
        outcome=cause.outcome,
        cases=cause.cases,
        condition=cause.condition,
        level=cause.level,
        pytorch=pytorch_notes.for_case(cause.rule, cause.cases[0]),
        rerun=dict(report.rerun(report.by_id[cause.cases[0]])).get("rerun", ""),
    )


def _counts(counts: Counter[str]) -> dict[str, int]:
    """Here `passed` counts the outcome, and `passed_over` is a part of it."""
    stated = {name: counts[name] for name in TALLIES if name != PASSED_OVER}
    if over := counts[PASSED_OVER]:
        stated |= {"passed": counts["passed"] + over, "passed_over": over}
    return stated


def _case(graded: Graded, report: Report) -> StoredCase:
    result, case, entry = graded.result, graded.result.case, graded.entry
    made = StoredCase(
        id=case.id,
        op=case.op,
        outcome=result.outcome,
        rules=case.rules,
        features=tuple(sorted(needs(case))),
        expect=case.expect,
        standing=graded.standing,
        seconds=round(result.seconds, 4),
        factors=case.factors,
        broken_rule=result.verdict.rule or "",
        detail=result.verdict.summary,
        unchecked=result.verdict.by_answer and case.expect != "accept",
        unmeasured=result.verdict.unmeasured,
        subject=result.verdict.subject,
        hint=result.verdict.cause,
        passes_alone=result.retry is not None,
        fails_after=result.retry.fails_after if result.retry else "",
        data=result.verdict.data,
        delivered=result.verdict.delivered,
        passed_over=result.verdict.passed_over,
        log=result.log,
        known_reason=entry.reason if entry else "",
        known_outcomes=entry.outcomes if entry else (),
        known_data=entry.data if entry else "",
        newer_than_known_failures=graded.newer,
    )
    if graded.tally not in ("failed", "warned"):
        return made
    rerun = dict(report.rerun(graded)).get("rerun", "")
    return msgspec.structs.replace(
        made,
        known_place=entry.place if entry else None,
        since=case.since,
        why=case.why,
        made_by=table.describe(case),
        rerun=rerun,
    )
