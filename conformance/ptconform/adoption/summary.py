"""What an adoption changes, for people."""

import textwrap
from collections import Counter
from dataclasses import replace

from ptconform.adapter.profile import Target
from ptconform.adoption import recording
from ptconform.adoption.claims import passed_over
from ptconform.adoption.plan import Plan
from ptconform.quoting import counted
from ptconform.reports import levels
from ptconform.reports.causes import danger, heading
from ptconform.run import causes
from ptconform.run.causes.naming import MOST_CASES
from ptconform.run.gate import Gate
from ptconform.run.known_failures import KnownFailures
from ptconform.run.results import Run
from ptconform.verdict import Outcome

_CAUSES_SHOWN = 5


def summary(target: Target, known: KnownFailures, plan: Plan, decided: Gate) -> list[str]:
    """`decided` is the gate as it will be."""
    claims, run = recording.new_claims(target, plan), plan.run
    lines = ["", f"New claims: {len(claims)}"]
    lines += _wrapped(claims)
    if left_out := sorted(passed_over(run.results) - run.claims - target.disclaims):
        lines += ["Not claimed, since the loader passes over their data:", *_wrapped(left_out)]
    entries = plan.entries
    before = {name: entry.outcomes for name, entry in known.entries.items()}
    changed = {name for name, entry in entries.items() if before.get(name) != entry.outcomes}
    fresh = [result for result in run.results if result.case.id in changed]
    counts = Counter(entries[result.case.id].outcomes[0] for result in fresh)
    listed = ", ".join(f"{counts[each]} {each}" for each in reversed(Outcome) if counts[each])
    found = len(plan.excluded)
    lines.append(f"New known failures: {listed or 0}" + f"; {found} from properties" * bool(found))
    lines += _first_to_fix(run, [result.case.id for result in fresh], decided)
    for kind, result in plan.excluded.items():
        name, outcome = result.case.id, result.outcome
        lines.append(f"Left out of the properties: {kind}, for a {outcome} in {name}")
    if "tensors" in run.claims and "tensors.zip64" not in run.claims | target.disclaims:
        lines.append("If the loader does not read a file whole, try --claim tensors.zip64.")
    lines += levels.lines(decided)
    met = [each.level.name for each in decided.levels if each.met]
    if met and met[-1] not in decided.claimed_levels:
        lines.append(f"To keep that level, add {met[-1]} to the profile's claims.")
    return [*lines, *filter(None, [danger(decided)]), *decided.problems]


def _wrapped(names: list[str]) -> list[str]:
    return textwrap.wrap(
        " ".join(names), 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )


def _first_to_fix(run: Run, failing: list[str], decided: Gate) -> list[str]:
    """Refusals that block the lowest level count too, though no claim makes them failures."""
    is_loader = "tensors" in run.claims
    blocking = decided.levels[0].refused if decided.levels and is_loader else []
    refused = {
        each.case.id: replace(each, verdict=replace(each.verdict, outcome=Outcome.FALSE_REJECT))
        for each in blocking
    }
    results = [refused.get(each.case.id, each) for each in run.results]
    found = causes.find(results, {*failing, *refused})
    lines = ["Fix these first:"] * bool(found)
    for number, cause in enumerate(found[:_CAUSES_SHOWN], 1):
        caveat = f"; it fails {MOST_CASES}" * (cause.condition == MOST_CASES)
        lines.append(f"  {number}. {heading(cause)}")
        lines.append(f"     {cause.rule}, as in {cause.cases[0]}{caveat}")
    if rest := found[_CAUSES_SHOWN:]:
        lines.append(f"  and {counted(len(rest), 'more cause')}")
    return lines
