"""What an adoption changes, for people."""

import textwrap
from collections import Counter

from ptconform.adapter.profile import Target
from ptconform.adoption import recording
from ptconform.adoption.plan import Plan
from ptconform.run.known_failures import KnownFailures
from ptconform.verdict import Outcome

_SILENT = (Outcome.WRONG_VALUE, Outcome.BAD_OUTPUT)
_RULES_SHOWN = 5


def summary(target: Target, known: KnownFailures, made: Plan) -> list[str]:
    claims, run = recording.new_claims(target, made), made.baseline.run
    lines = ["", f"New claims: {len(claims)}"]
    lines += textwrap.wrap(
        " ".join(claims), 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    entries = made.baseline.entries
    before = {name: entry.outcomes for name, entry in known.entries.items()}
    changed = {name for name, entry in entries.items() if before.get(name) != entry.outcomes}
    fresh = [result for result in run.results if result.case.id in changed]
    counts = Counter(entries[result.case.id].outcomes[0] for result in fresh)
    listed = ", ".join(f"{counts[each]} {each}" for each in reversed(Outcome) if counts[each])
    found = sum(bool(each.kind) for each in made.exclusions)
    lines.append(f"New known failures: {listed or 0}" + f"; {found} from properties" * bool(found))
    silent: dict[str, list[str]] = {}
    for result in (each for each in fresh if each.outcome in _SILENT):
        silent.setdefault(result.verdict.rule or result.case.rules[0], []).append(result.case.id)
    if silent:
        lines.append("  Fix these first, since they give wrong data and no error:")
    for rule, names in sorted(silent.items(), key=lambda item: -len(item[1]))[:_RULES_SHOWN]:
        lines.append(f"  {len(names):>5}  {rule}, as in {names[0]}")
    for each in (each for each in made.exclusions if each.kind):
        name, outcome = each.finding.property.id, each.finding.result.outcome
        lines.append(f"Left out of the properties: {each.kind}, for a {outcome} in {name}")
    if "tensors" in run.claims and "tensors.zip64" not in run.claims | target.disclaims:
        lines.append("If the loader does not read a file whole, try --claim tensors.zip64.")
    return lines
