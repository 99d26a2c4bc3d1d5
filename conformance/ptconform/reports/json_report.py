"""The report for programs."""

import json

from ptconform import __version__
from ptconform.reports.report import TALLIES, Report, tallies_by_feature
from ptconform.run.gate import Graded

FORMAT = 1


def render(report: Report) -> bytes:
    gate = report.gate
    document = {
        "format": FORMAT,
        "suite": __version__,
        "implementation": report.implementation,
        "full": gate.full,
        "strict": gate.strict,
        **report.details,
        "claims": sorted(gate.claims),
        "gate": {"passed": gate.passed, "problems": gate.problems},
        "features": {
            feature: {name: counts[name] for name in TALLIES}
            for feature, counts in tallies_by_feature(gate).items()
        },
        "cases": [_case(each) for each in gate.graded],
    }
    return json.dumps(document, indent=1).encode() + b"\n"


def _case(graded: Graded) -> dict[str, object]:
    result, case = graded.result, graded.result.case
    optional = {
        "broken_rule": result.verdict.rule,
        "detail": result.verdict.summary,
        "log": result.log,
        "known_reason": graded.entry and graded.entry.reason,
        "newer_than_known_failures": graded.newer,
    }
    return {
        "id": case.id,
        "op": case.op,
        "outcome": result.outcome,
        "rules": case.rules,
        "features": sorted(case.needs()),
        "expect": case.expect,
        "standing": graded.standing,
        "seconds": round(result.seconds, 4),
        **{key: value for key, value in optional.items() if value},
    }
