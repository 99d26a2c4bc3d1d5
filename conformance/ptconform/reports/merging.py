"""Joining the reports of shards. Each says what it is a part of, so nothing else is needed."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ptconform import __version__
from ptconform.adapter.profile import Target
from ptconform.cases import loader
from ptconform.cases.demands import needs
from ptconform.catalog.features import all_features
from ptconform.catalog.rules import all_rules
from ptconform.errors import SetupError
from ptconform.ops.interface import Case, ReportedCase
from ptconform.reports.report import Report, Rows
from ptconform.reports.stored import StoredCase, StoredReport, StoredShardedRun
from ptconform.run import gate
from ptconform.run.gate import Gate, Graded
from ptconform.run.known_failures import KnownFailure, KnownFailures
from ptconform.run.results import Result, Retry, Run
from ptconform.verdict import Outcome, Standing, Verdict

Part = tuple[Path, StoredReport]

_COMMIT_VARIABLES = ("GITHUB_SHA", "CI_COMMIT_SHA")
_NAMED = 10


def setup(
    target: Target, claims: frozenset[str], known: KnownFailures, *, large: bool
) -> dict[str, str]:
    """What decides a shard's verdicts, beyond what every report says."""
    failures = [" ".join([name, *e.outcomes, e.data]).strip() for name, e in known.entries.items()]
    return {
        **({"release": target.release} if target.release else {}),
        "claims": _digest(claims | target.levels),
        "known failures": _digest(failures),
        "matching of tensors": "content" if target.by_content else "name",
        "--large": str(large).lower(),
        "commit": next(filter(None, map(os.environ.get, _COMMIT_VARIABLES)), ""),
    }


def sharded_run(selected: Sequence[Case], of: int, shared: dict[str, str]) -> StoredShardedRun:
    ids = _digest(case.id for case in selected)
    return StoredShardedRun(len(selected) == of, len(selected), ids, shared)


def merged(parts: Sequence[Part]) -> Report:
    """Raises SetupError unless the parts are the shards of one full run, once each."""
    for part in parts:
        _check_alone(*part)
        _check_alike(parts[0], part)
    _check_numbers(parts)
    reports = sorted((report for _, report in parts), key=_number)
    claims = frozenset(name for report in reports for name in report.claims)
    graded = [_graded(case, report, claims) for report in reports for case in report.cases]
    graded.sort(key=lambda each: each.result.case.id)
    problems = list(dict.fromkeys(text for report in reports for text in report.gate.problems))
    ids, expected = [each.result.case.id for each in graded], reports[0].shard_of
    if expected and _digest(ids) != expected.ids:
        problems.append(f"the shards do not hold each of the run's {expected.cases} cases once")
    else:
        lacking = gate.missing_evidence(Run([each.result for each in graded], claims))
        problems += [text for text in lacking if text not in problems]
    decided = Gate(graded, claims, problems, full=True, strict=reports[0].strict)
    levels = frozenset(each.name for each in reports[0].levels if each.claimed)
    decided = gate.with_levels(decided, levels)
    seconds = sum(each.result.seconds for each in graded)
    return Report(reports[0].implementation, decided, seconds, _rerun, {}, _original)


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(json.dumps(sorted(texts)).encode()).hexdigest()[:16]


def _number(report: StoredReport) -> tuple[int, int]:
    return report.shard or (1, 1)


def _check_alone(path: Path, report: StoredReport) -> None:
    if report.seed is not None:
        raise SetupError(f"{path}: this is a report of the properties, which have no shards")
    if report.suite != __version__:
        raise SetupError(f"{path}: made by ptconform {report.suite}, but this is {__version__}")
    if not (report.shard_of.full if report.shard_of else report.full and not report.shard):
        raise SetupError(f"{path}: not a shard of a full run; leave out --only and --cases")
    index, count = _number(report)
    if not 1 <= index <= count:
        raise SetupError(f"{path}: there is no shard {index}/{count}")
    for case in report.cases:
        rules = {*(case.rules or ["no rule"]), *filter(None, [case.broken_rule])}
        if odd := (rules - all_rules().keys()) | (
            {case.op, *case.features} - all_features().keys()
        ):
            raise SetupError(f"{path}: made by another suite: {case.id} names {min(odd)}")


def _shared(report: StoredReport) -> dict[str, str]:
    own = {
        "implementation": report.implementation,
        "number of shards": str(_number(report)[1]),
        "--strict": str(report.strict).lower(),
    }
    return own | (
        {"cases": report.shard_of.ids, **report.shard_of.setup} if report.shard_of else {}
    )


def _check_alike(first: Part, other: Part) -> None:
    ours, theirs = _shared(first[1]), _shared(other[1])
    for key in ours | theirs:
        if ours.get(key) != theirs.get(key):
            raise SetupError(
                f"{first[0]} and {other[0]} are not of the same run: they differ in the {key} "
                f"({ours.get(key) or 'none'}, and {theirs.get(key) or 'none'})"
            )


def _check_numbers(parts: Sequence[Part]) -> None:
    count = _number(parts[0][1])[1]
    paths: dict[int, Path] = {}
    for path, report in parts:
        index = _number(report)[0]
        if index in paths:
            raise SetupError(f"shard {index}/{count} is given twice: {paths[index]} and {path}")
        paths[index] = path
    if len(paths) < count:
        first = range(1, min(count, len(paths) + _NAMED) + 1)
        missing = [f"{index}/{count}" for index in first if index not in paths]
        more = ", ..." * (count - len(paths) > len(missing))
        raise SetupError(f"no report of shard {', '.join(missing)}{more}; did its job finish?")


def _original(case: Case) -> Case:
    """A bundled case tells more of its file than a report does, which helps to find causes."""
    return loader.bundled_cases().get(case.id, case)


def _graded(stored: StoredCase, shard: StoredReport, claims: frozenset[str]) -> Graded:
    case = ReportedCase(
        id=stored.id,
        rules=stored.rules,
        why=stored.why,
        expect=stored.expect,
        since=stored.since,
        factors=stored.factors,
        features=tuple(stored.features),
        of_op=stored.op,
        made_by=stored.made_by,
        rerun=stored.rerun,
    )
    detail = stored.detail.removeprefix(f"{stored.subject}: " if stored.subject else "")
    verdict = Verdict(
        stored.outcome,
        subject=stored.subject,
        detail=detail.removesuffix(f"; likely cause: {stored.hint}"),
        cause=stored.hint,
        rule=stored.broken_rule or None,
        by_answer=stored.unchecked,
        unmeasured=stored.unmeasured,
        data=stored.data,
        delivered=stored.delivered,
        passed_over=stored.passed_over,
    )
    retry = Retry(stored.fails_after) if stored.passes_alone else None
    result = Result(case, verdict, stored.seconds, stored.log, retry=retry)
    entry = KnownFailure(
        stored.known_outcomes, stored.known_reason, data=stored.known_data, place=stored.known_place
    )
    known = entry if entry.outcomes else None
    graded = Graded(result, stored.standing, known, stored.newer_than_known_failures)
    # A bare command claims the ops that it answers, and it may have done so only in other shards.
    is_claimed_elsewhere = needs(case) <= claims and not needs(case).issubset(shard.claims)
    if stored.outcome is Outcome.UNSUPPORTED and is_claimed_elsewhere:
        if graded.standing is Standing.OK:
            return replace(graded, standing=Standing.FAILED)
        if graded.standing is Standing.FIXED:
            return replace(graded, standing=Standing.CHANGED)
    return graded


def _rerun(graded: Graded) -> Rows:
    case = graded.result.case
    line = case.rerun if isinstance(case, ReportedCase) else ""
    return [("rerun", line)] if line else []
