"""The report for people: the causes of failures, and the gate."""

from collections import Counter
from collections.abc import Iterator

import click

from ptconform.cases.demands import needs
from ptconform.colours import styled
from ptconform.quoting import brief, counted, listed, plain
from ptconform.reports import causes, levels
from ptconform.reports.conditions import failing_conditions
from ptconform.reports.report import (
    TALLIES,
    Report,
    absent_features,
    explanation,
    is_idle,
    outcome_counts,
    standing_counts,
    tallies_by_feature,
)
from ptconform.run.gate import Gate, Graded
from ptconform.run.health import UNFILLED
from ptconform.verdict import Outcome

# One bug often fails many cases. Past this many alike, each gets one line.
_EXPLAINED_ALIKE = 2
_FEW_CASES = 10
_EXPLAINED_CAUSES = 8  # Each later one gets three lines.
_LISTED = 3
# The outcomes whose names do not say enough, with one line for each of these groups.
_MEANINGS = (
    {
        Outcome.SKIPPED: "needs a claim, --large or another system",
        Outcome.INCONCLUSIVE: "refused a bad file, but its good twin too",
        Outcome.UNSUPPORTED: "lacks the feature, which fails only under a claim",
    },
    {
        Outcome.FALSE_REJECT: "refused good input",
        Outcome.FALSE_ACCEPT: "took bad input",
        Outcome.BAD_OUTPUT: "wrote a wrong file",
        Outcome.WRONG_VALUE: "gave wrong data, and no error",
    },
)


def show(report: Report, *, verbose: bool) -> None:
    if _is_unfilled(report.gate):
        show_gate(report, verbose=verbose)
        return
    is_few = len(report.gate.graded) <= _FEW_CASES
    if verbose:
        show_findings(report, every=is_few)
        _show_features(report.gate)
        for line in failing_conditions(report.gate):
            click.echo(plain(line))
    for line in _broken_cores(report.gate):
        click.echo(plain(line))
    show_causes(report)
    if not verbose:
        _show_the_rest(report, is_few=is_few)
    _show_totals(report)
    for line in levels.lines(report.gate):
        click.echo(line)
    show_gate(report, verbose=verbose)


def _is_unfilled(gate: Gate) -> bool:
    """Then its refusals say nothing of any loader, and their rules would only mislead."""
    return any(map(UNFILLED.search, gate.problems))


def _show_totals(report: Report) -> None:
    verdicts = [result.verdict for result in report.gate.results]
    cases = f"{len(verdicts)} case{'s' * (len(verdicts) != 1)}"
    click.echo(f"\n{cases} in {report.seconds:.1f} s: {outcome_counts(report.gate)}")
    seen = {verdict.outcome for verdict in verdicts}
    for group in _MEANINGS:
        if meanings := [f"{name}: {meaning}" for name, meaning in group.items() if name in seen]:
            click.echo(f"  ({'; '.join(meanings)})")
    for reason, count in Counter(v.detail for v in verdicts if v.unmeasured).items():
        click.echo(f"{count} answered rightly but skipped: {plain(reason)}")


def show_causes(report: Report) -> None:
    if _is_unfilled(report.gate):
        return
    if report.causes:
        click.echo(f"\n{causes.count(report.causes)}")
    for number, cause in enumerate(report.causes, 1):
        click.echo(f"\n{number}. {styled(causes.heading(cause), 'red')}")
        for line in causes.explanation(cause, report, short=number > _EXPLAINED_CAUSES):
            click.echo(f"   {line}")
    if stale := report.gate.fixed:
        _explain(stale[0], report)
        if others := [plain(each.result.case.id) for each in stale[1:]]:
            named = listed(others, _LISTED)
            click.echo(f"{len(others):,} more are known to fail, but do not: {named}")
        click.echo(
            "To bring the known failures up to date, run again with --update-known-failures."
        )


def _show_the_rest(report: Report, *, is_few: bool) -> None:
    """What does not fail the gate. Whoever picks a few cases wants to know how each went."""
    graded = report.gate.graded
    others = [each for each in graded if each.tally not in ("passed", "failed")]
    if is_few and len(others) == 1 and not report.causes:
        _explain(others[0], report)
    elif is_few:
        for each in others:
            click.echo(f"{_heading(each)}  {plain(brief(each.result.verdict.summary))}")
    elif warned := [each for each in others if each.tally == "warned"]:
        rules = ", ".join(sorted({each.result.rule for each in warned}))
        click.echo(f"{counted(len(warned), 'warning')}, which --verbose shows: {rules}")
    if sum(len(cause.cases) for cause in report.causes) > len(report.causes):
        click.echo("\nAll failures: --verbose, or --json FILE")


def show_gate(report: Report, *, verbose: bool) -> None:
    gate = report.gate
    if danger := causes.danger(gate):
        click.echo(styled(danger, "red"))
    # One bug that fails every file leaves each op and each level without evidence.
    is_cut = report.causes and not verbose and len(gate.problems) > _LISTED + 1
    for problem in gate.problems[: _LISTED if is_cut else None]:
        click.echo(plain(problem))
    if is_cut:
        click.echo(f"and {len(gate.problems) - _LISTED} more problems, which --verbose shows")
    for feature in absent_features(gate):
        click.echo(f"no file passed; a writer that is not meant to have {feature} can disclaim it")
    remarks = standing_counts(gate)
    if gate.passed and not any(result.outcome is Outcome.PASS for result in gate.results):
        click.echo("no case passed; only a full run shows that the implementation does anything")
    word = styled("PASS", "green") if gate.passed else styled("FAIL", "red")
    click.echo(f"gate: {word}" + (f" ({remarks})" if remarks else ""))


def _broken_cores(gate: Gate) -> Iterator[str]:
    """A fault in what every file shares fails every case. That is the first thing to fix."""
    cores: dict[str, list[Graded]] = {}
    for each in gate.graded:
        case = each.result.case
        if case.expect == "accept" and needs(case) == {case.op}:
            cores.setdefault(case.op, []).append(each)
    for op, cases in cores.items():
        failed = [each.result.case.id for each in cases if each.is_new_failure]
        if len(cases) >= _FEW_CASES and len(failed) > 0.9 * len(cases):
            shared = ", such as finding a record (ZIP-PAYLOAD)" * (
                op in ("tensors", "read_records")
            )
            count = f"{len(failed)} of the {len(cases)} plainest cases of {op}"
            yield f"{count} fail, so their rules may mislead."
            yield f"Suspect a step that all files share{shared}."
            return


def _heading(graded: Graded) -> str:
    outcome = styled(graded.result.outcome, "red" if graded.fails_gate else "yellow")
    return f"{outcome}  {plain(graded.result.case.id)}"


def _explain(graded: Graded, report: Report) -> None:
    click.echo(f"\n{_heading(graded)}")
    for line in explanation(graded, report.rerun(graded)):
        click.echo(f"  {line}")


def show_findings(report: Report, *, every: bool) -> None:
    graded = report.gate.graded
    shown = TALLIES[1:] if every else ("failed", "warned")
    seen: Counter[tuple[Outcome, str]] = Counter()
    abridged = []
    for each in (each for each in graded if each.tally in shown):
        kind = (each.result.outcome, each.result.rule)
        seen[kind] += 1
        if seen[kind] > _EXPLAINED_ALIKE and len(graded) > 2 * _FEW_CASES:
            remark = f"  ({plain(each.remark)})" if each.remark else ""
            abridged.append(f"{_heading(each)}  {each.result.rule}{remark}")
        else:
            _explain(each, report)
    if abridged:
        click.echo("\nMore of the same kinds:\n" + "\n".join(abridged))


def _show_features(gate: Gate) -> None:
    table = tallies_by_feature(gate)
    idle = [feature for feature, counts in table.items() if is_idle(feature, counts, gate)]
    if len(idle) > _FEW_CASES:
        table = {feature: counts for feature, counts in table.items() if feature not in idle}
    width = max(map(len, ["feature", *table]))
    click.echo(f"\n{'feature':<{width}}  claimed  " + "  ".join(TALLIES))
    for feature, counts in table.items():
        cells = "  ".join(f"{counts[name] or '-':>{len(name)}}" for name in TALLIES)
        click.echo(f"{feature:<{width}}  {'yes' if feature in gate.claims else 'no':<7}  {cells}")
    if len(idle) > _FEW_CASES:
        click.echo(f"and {len(idle)} features that are not claimed, and neither passed nor failed")
