"""The report for people: progress, failures, a summary by feature, and the gate."""

import contextlib
import sys
from collections import Counter
from collections.abc import Callable, Iterator

import click

from ptconform.colours import styled
from ptconform.quoting import plain
from ptconform.reports.conditions import failing_conditions
from ptconform.reports.report import (
    TALLIES,
    Report,
    absent_features,
    explanation,
    kind,
    outcome_counts,
    standing_counts,
    tallies_by_feature,
    tally,
)
from ptconform.run.gate import Gate, Graded
from ptconform.verdict import Outcome

# One bug often fails many cases. Past this many alike, each gets one line.
_EXPLAINED_ALIKE = 2
_PROGRESS_LINES = 10
_FEW_CASES = 10


@contextlib.contextmanager
def progress(
    total: int, unit: str = "cases", *, lines: bool = True
) -> Iterator[Callable[[object], None]]:
    """Gives a function to call after each step: it moves a bar on a terminal, or prints lines."""
    if sys.stdout.isatty():
        from rich import progress as bars

        columns = (bars.BarColumn(), bars.MofNCompleteColumn(), unit, bars.TimeElapsedColumn())
        with bars.Progress(*columns, transient=True) as bar:
            task = bar.add_task("", total=total)
            yield lambda _: bar.advance(task)
        return
    done = 0

    def advance(_: object) -> None:
        nonlocal done
        done += 1
        if lines and total > _FEW_CASES and done * _PROGRESS_LINES % total < _PROGRESS_LINES:
            click.echo(f"{done}/{total} {unit}")

    yield advance


def show(report: Report) -> None:
    # Whoever picks a few cases wants to know how each went.
    show_findings(report, every=len(report.gate.graded) <= _FEW_CASES)
    _show_features(report.gate)
    counts = outcome_counts(report.gate)
    total = len(report.gate.graded)
    click.echo(f"\n{total} case{'s' * (total != 1)} in {report.seconds:.1f} s: {counts}")
    verdicts = (each.result.verdict for each in report.gate.graded)
    for reason, count in Counter(v.detail for v in verdicts if v.unmeasured).items():
        click.echo(f"{count} answered rightly but skipped: {plain(reason)}")
    show_gate(report.gate)


def show_gate(gate: Gate) -> None:
    for problem in gate.problems:
        click.echo(plain(problem))
    for feature in absent_features(gate):
        click.echo(f"no file passed; a writer that is not meant to have {feature} can disclaim it")
    for line in (*_broken_cores(gate), *failing_conditions(gate)):
        click.echo(plain(line))
    remarks = standing_counts(gate)
    if gate.passed and not any(each.result.outcome is Outcome.PASS for each in gate.graded):
        click.echo("no case passed; only a full run shows that the implementation does anything")
    word = styled("PASS", "green") if gate.passed else styled("FAIL", "red")
    click.echo(f"gate: {word}" + (f" ({remarks})" if remarks else ""))


def _broken_cores(gate: Gate) -> Iterator[str]:
    """A fault in what every file shares fails every case, each under a rule of its own."""
    cores: dict[str, list[Graded]] = {}
    for each in gate.graded:
        case = each.result.case
        if case.expect == "accept" and case.needs() == {case.op}:
            cores.setdefault(case.op, []).append(each)
    for op, cases in cores.items():
        failed = [each.result.case.id for each in cases if each.fails_gate]
        if len(cases) >= _FEW_CASES and len(failed) > 0.9 * len(cases):
            shared = ", such as finding a record (ZIP-PAYLOAD)" * (
                op in ("tensors", "read_records")
            )
            count = f"{len(failed)} of the {len(cases)} plainest cases of {op}"
            yield f"{count} fail, so their rules may mislead."
            yield f"Start with {failed[0]}, and suspect a step that all files share{shared}."


def _heading(graded: Graded) -> str:
    outcome = styled(graded.result.outcome, "red" if graded.fails_gate else "yellow")
    return f"{outcome}  {plain(graded.result.case.id)}"


def show_findings(report: Report, *, every: bool) -> None:
    graded = report.gate.graded
    shown = TALLIES[1:] if every else ("failed", "warned")
    seen: Counter[tuple[str, str]] = Counter()
    abridged = []
    for each in (each for each in graded if tally(each) in shown):
        seen[kind(each)] += 1
        if seen[kind(each)] > _EXPLAINED_ALIKE and len(graded) > 2 * _FEW_CASES:
            abridged.append(
                f"{_heading(each)}  {kind(each)[1]}"
                + (f"  ({plain(each.remark)})" * bool(each.remark))
            )
            continue
        click.echo(f"\n{_heading(each)}")
        for line in explanation(each, report.rerun(each)):
            click.echo(f"  {line}")
    if abridged:
        click.echo("\nMore of the same kinds:\n" + "\n".join(abridged))


def _show_features(gate: Gate) -> None:
    table = tallies_by_feature(gate)
    idle = [f for f, counts in table.items() if f not in gate.claims and _is_idle(counts)]
    left_out = idle if len(idle) > _FEW_CASES else []
    for feature in left_out:
        del table[feature]
    width = max(map(len, ["feature", *table]))
    click.echo(f"\n{'feature':<{width}}  claimed  " + "  ".join(TALLIES))
    for feature, counts in table.items():
        cells = "  ".join(f"{counts[name] or '-':>{len(name)}}" for name in TALLIES)
        click.echo(f"{feature:<{width}}  {'yes' if feature in gate.claims else 'no':<7}  {cells}")
    if count := len(left_out):
        click.echo(f"and {count} features that are not claimed, and neither passed nor failed")


def _is_idle(counts: Counter[str]) -> bool:
    return not any(counts[name] for name in TALLIES if name not in ("unsupported", "other"))
