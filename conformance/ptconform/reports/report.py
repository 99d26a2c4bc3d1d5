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
        return self._causes_of(new_failures(self.gate))

    @cached_property
    def known_causes(self) -> list[Cause]:
        """As the maintainer has grouped them. Those that have no reason yet are estimated."""
        known = {
            n: g.entry.reason for n, g in self.by_id.items() if g.entry and tally(g) == "known"
        }
        reasons = {n: text for n, text in known.items() if not text.startswith(UNEXPLAINED)}
        stated = causes.explained(self._results, reasons) if reasons else []
        return stated + self._causes_of([name for name in known if name not in reasons])

    @cached_property
    def warning_causes(self) -> list[Cause]:
        return self._causes_of([n for n, each in self.by_id.items() if tally(each) == "warned"])

    def _causes_of(self, names: list[str]) -> list[Cause]:
        return causes.find(self._results, names) if names else []

    @cached_property
    def _results(self) -> list[Result]:
        results = (each.result for each in self.gate.graded)
        return [replace(result, case=self.original(result.case)) for result in results]


def new_failures(gate: Gate) -> list[str]:
    """The ids of the cases that fail the gate by failing, and not by passing unexpectedly."""
    failed = (g for g in gate.graded if g.fails_gate and g.standing is not Standing.FIXED)
    return [each.result.case.id for each in failed]


def fixed(gate: Gate) -> list[Graded]:
    return [each for each in gate.graded if each.standing is Standing.FIXED]


def _retry_note(result: Result) -> str:
    if result.retry is None:
        return ""
    if earlier := result.retry.fails_after:
        return f"it passes on a fresh adapter, and fails again after the file of {earlier}"
    return "it passes on a fresh adapter; no one earlier file was found to bring the failure back"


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
    never = passing_over.never_delivered(each.result.verdict for each in gate.graded)
    for each in gate.graded:
        case = each.result.case
        left_out = passing_over.features_of(case.op, each.result.verdict, never)
        needed = needs(case) - {case.op} or {case.op}
        if tally(each) == "unsupported":
            needed = {case.op} - gate.claims or needed - gate.claims or needed
        for feature in needed:
            is_left_out = feature in left_out and tally(each) == "passed"
            counts[feature][PASSED_OVER if is_left_out else tally(each)] += 1
    return {name: count for name, count in counts.items() if count}


def absent_features(gate: Gate) -> list[str]:
    """Parts of a writer that fail every file. One such part hides all other faults."""
    results = [each.result for each in gate.graded]
    blamed = {
        feature_of_rule(r.verdict.rule or "") for r in results if r.outcome is Outcome.BAD_OUTPUT
    }
    writes = any(is_evidence(r) and r.case.op == "write_records" for r in results)
    return [] if writes or not gate.full else sorted(filter(None, blamed))


def outcome_and_rule(graded: Graded) -> tuple[Outcome, str]:
    """Cases that share their outcome and their rule need not each be explained."""
    return graded.result.outcome, graded.result.verdict.rule or graded.result.case.rules[0]


def outcome_counts(gate: Gate) -> str:
    outcomes = Counter(each.result.outcome for each in gate.graded)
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
    case, verdict = graded.result.case, graded.result.verdict
    rules = [
        all_rules()[name] for name in dict.fromkeys([verdict.rule or case.rules[0], case.rules[0]])
    ]
    log = plain_lines(graded.result.log)[-_LOG_LINES:] if graded.result.log else []
    rows = [
        ("why", case.why),
        ("factors", in_words(case.factors)),
        ("made by", table.describe(case)),
        ("found", verdict.summary),
        *history_rows(graded),
        *labelled("log", [line[:300] for line in log]),
        *rerun,
    ]
    lines = [f"{rule.id}  {rule.sentence}" for rule in rules]
    return lines + [f"{label:<9} {plain(text)}" for label, text in rows if text]
