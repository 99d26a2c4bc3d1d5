"""What PyTorch does, where the specification asks for something else."""

from functools import cache

from ptconform import locations
from ptconform.catalog.features import feature_of_rule
from ptconform.catalog.rules import all_rules
from ptconform.run import known_failures


def for_case(rule: str, case: str) -> str:
    """PyTorch fails this very case, has a fault under the rule, or is not bound by the rule."""
    if entry := _failures_of_pytorch().entries.get(case):
        return f"fails this case too: {' '.join(entry.reason.split())}"
    note = all_rules()[rule].pytorch
    if "Fault: " in note:
        return note[note.index("Fault: ") :]
    says_more = ". " in note  # Than the releases on which the rule was observed.
    return note if feature_of_rule(rule) and says_more else ""


@cache
def _failures_of_pytorch() -> known_failures.KnownFailures:
    return known_failures.load(locations.ADAPTERS / "torch" / "known-failures.yaml")
