"""What every report is made from, and the parts that they share."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ptconform.cases.demands import needs
from ptconform.catalog.features import all_features, feature_of_rule
from ptconform.catalog.rules import all_rules
from ptconform.ops import table
from ptconform.ops.interface import Case
from ptconform.quoting import plain, plain_lines
from ptconform.reports.conditions import in_words
from ptconform.run import causes, passing_over
from ptconform.run.causes import Cause
from ptconform.run.gate import Gate, Graded, is_evidence
from ptconform.run.known_failures_update import UNEXPLAINED
from ptconform.run.results import Result
from ptconform.verdict import Outcome, Standing

Rows = list[tuple[str, str]]  # Labels, with their texts.

_LOG_LINES = 8
PASSED_OVER = "passed over"  # Only by feature: a case may deliver one and not another.
TALLIES = ("passed", PASSED_OVER, "failed", "known", "warned", "unsupported", "other")


@dataclass(frozen=True)
class Report:
    implementation: str
    gate: Gate
    seconds: float
    rerun: Callable[[Graded], Rows]  # How to see one failure again.
    details: Mapping[str, object]  # Further keys for the JSON report.
    original: Callable[[Case], Case] = lambda case: case  # For one that stands in for it.

    @cached_property
    def by_id(self) -> dict[str, Graded]:
        return {each.result.case.id: each for each in self.gate.graded}

    @cached_property
    def causes(self) -> list[Cause]:
        """Of the failures that fail the gate."""
        return self._causes_of(self.gate.new_failures)

    @cached_property
    def known_causes(self) -> list[Cause]:
        """As the maintainer has grouped them. Those that have no reason yet are estimated."""
        known = {n: g.entry.reason for n, g in self.by_id.items() if g.entry and g.tally == "known"}
        reasons = {n: text for n, text in known.items() if not text.startswith(UNEXPLAINED)}
        stated = causes.explained(self._results, reasons) if reasons else []
        return stated + self._causes_of([name for name in known if name not in reasons])

    @cached_property
    def warning_causes(self) -> list[Cause]:
        return self._causes_of([n for n, each in self.by_id.items() if each.tally == "warned"])

    def _causes_of(self, names: list[str]) -> list[Cause]:
        return causes.find(self._results, names) if names else []

    @cached_property
    def _results(self) -> list[Result]:
        return [replace(result, case=self.original(result.case)) for result in self.gate.results]


def _retry_note(result: Result) -> str:
    if result.retry is None:
        return ""
    if earlier := result.retry.fails_after:
        return f"it passes on a fresh adapter, and fails again after the file of {earlier}"
    return "it passes on a fresh adapter; no one earlier file was found to bring the failure back"


def tallies_by_feature(gate: Gate) -> dict[str, Counter[str]]:
    """A case counts for each feature that it needs, and for its op only if it needs no other.

    An unsupported one counts only for those that are not claimed, which are why it does not fail.
    """
    counts: dict[str, Counter[str]] = {name: Counter() for name in all_features()}
    never = passing_over.never_delivered(result.verdict for result in gate.results)
    for each in gate.graded:
        case = each.result.case
        left_out = passing_over.features_of(case.op, each.result.verdict, never)
        needed = needs(case) - {case.op} or {case.op}
        if each.tally == "unsupported":
            needed = {case.op} - gate.claims or needed - gate.claims or needed
        for feature in needed:
            is_left_out = feature in left_out and each.tally == "passed"
            counts[feature][PASSED_OVER if is_left_out else each.tally] += 1
    return {name: count for name, count in counts.items() if count}


def is_idle(feature: str, counts: Counter[str], gate: Gate) -> bool:
    """Whether its row in a table would say only that it is not there."""
    return feature not in gate.claims and counts.keys() <= {"unsupported", "other"}


def absent_features(gate: Gate) -> list[str]:
    """Parts of a writer that fail every file. One such part hides all other faults."""
    blamed = {
        feature_of_rule(r.verdict.rule or "")
        for r in gate.results
        if r.outcome is Outcome.BAD_OUTPUT
    }
    writes = any(is_evidence(r) and r.case.op == "write_records" for r in gate.results)
    return [] if writes or not gate.full else sorted(filter(None, blamed))


def outcome_counts(gate: Gate) -> str:
    outcomes = Counter(result.outcome for result in gate.results)
    return ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in Outcome if outcomes[outcome])


def standing_counts(gate: Gate) -> str:
    standings = Counter(each.standing for each in gate.graded)
    notes = [
        (standings[Standing.FAILED], "failed"),
        (sum(each.newer for each in gate.graded), "of them in cases newer than the known failures"),
        (standings[Standing.CHANGED], "failed in another way than is known"),
        (standings[Standing.FIXED], "known to fail, but did not"),
        (standings[Standing.KNOWN], "known to fail"),
    ]
    return ", ".join(f"{count} {note}" for count, note in notes if count)


def labelled(label: str, texts: list[str]) -> Rows:
    """The label stands only beside the first."""
    return [("" if number else label, text) for number, text in enumerate(texts)]


def history_rows(graded: Graded) -> Rows:
    """What a retry and the known failures say of a failure."""
    entry = graded.entry
    return [
        ("retried", _retry_note(graded.result)),
        ("note", graded.remark),
        ("known", entry.reason.strip() if entry else ""),
        ("entry", "{}:{}".format(*entry.place) if entry and entry.place else ""),
    ]


def explanation(graded: Graded, rerun: Rows) -> list[str]:
    """The lines under a failure's heading, each safe to print."""
    result, case = graded.result, graded.result.case
    rules = [all_rules()[name] for name in dict.fromkeys([result.rule, case.rules[0]])]
    log = plain_lines(result.log)[-_LOG_LINES:] if result.log else []
    rows = [
        ("why", case.why),
        ("factors", in_words(case.factors)),
        ("made by", table.describe(case)),
        ("found", result.verdict.summary),
        *history_rows(graded),
        *labelled("log", [line[:300] for line in log]),
        *rerun,
    ]
    lines = [f"{rule.id}  {rule.sentence}" for rule in rules]
    return lines + [f"{label:<9} {plain(text)}" for label, text in rows if text]
