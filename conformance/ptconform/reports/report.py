"""What every report is made from, and the parts that they share."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ptconform.catalog.features import all_features, feature_of_rule
from ptconform.catalog.rules import all_rules
from ptconform.quoting import plain, plain_lines
from ptconform.run.gate import Gate, Graded, Standing, is_evidence
from ptconform.verdict import Outcome

Rows = list[tuple[str, str]]  # Labels, with their texts.

_LOG_LINES = 8
TALLIES = ("passed", "failed", "known", "warned", "unsupported", "other")


@dataclass(frozen=True)
class Report:
    implementation: str
    gate: Gate
    seconds: float
    rerun: Callable[[Graded], Rows]  # How to see one failure again.
    details: Mapping[str, object]  # Further keys for the JSON report.


def tally(graded: Graded) -> str:
    if graded.fails_gate:
        return "failed"
    if graded.standing is Standing.KNOWN:
        return "known"
    names = {Outcome.PASS: "passed", Outcome.WARNING: "warned", Outcome.UNSUPPORTED: "unsupported"}
    return names.get(graded.result.outcome, "other")


def tallies_by_feature(gate: Gate) -> dict[str, Counter[str]]:
    """A case counts for each feature that it needs, and for its op only if it needs no other.

    An unsupported one counts only for those that are not claimed, which are why it does not fail.
    """
    counts: dict[str, Counter[str]] = {name: Counter() for name in all_features()}
    for each in gate.graded:
        case = each.result.case
        needed = case.needs() - {case.op} or {case.op}
        if tally(each) == "unsupported":
            needed = {case.op} - gate.claims or needed - gate.claims or needed
        for feature in needed:
            counts[feature][tally(each)] += 1
    return {name: count for name, count in counts.items() if count}


def absent_features(gate: Gate) -> list[str]:
    """Parts of a writer that fail every file. One such part hides all other faults."""
    results = [each.result for each in gate.graded]
    blamed = {
        feature_of_rule(r.verdict.rule or "") for r in results if r.outcome is Outcome.BAD_OUTPUT
    }
    writes = any(is_evidence(r) and r.case.op == "write_records" for r in results)
    return [] if writes or not gate.full else sorted(filter(None, blamed))


def explanation(graded: Graded, rerun: Rows) -> list[str]:
    """The lines under a failure's heading, each safe to print."""
    case, verdict = graded.result.case, graded.result.verdict
    rules = [
        all_rules()[name] for name in dict.fromkeys([verdict.rule or case.rules[0], case.rules[0]])
    ]
    log = plain_lines(graded.result.log)[-_LOG_LINES:] if graded.result.log else []
    rows = [
        ("why", case.why),
        ("made by", case.describe()),
        ("found", verdict.summary),
        ("note", graded.remark),
        ("known", graded.entry.reason.strip() if graded.entry else ""),
        *(("log" if number == 0 else "", line[:300]) for number, line in enumerate(log)),
        *rerun,
    ]
    lines = [f"{rule.id}  {rule.sentence}" for rule in rules]
    return lines + [f"{label:<9} {plain(text)}" for label, text in rows if text]
