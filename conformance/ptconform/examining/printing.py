"""What `check` has found, as lines for people. They are not yet safe to print."""

from collections.abc import Iterator

from ptconform.examining.checking import Checked, Finding, Prospect
from ptconform.examining.prediction import Prediction

_SHOWN_GLOBALS = 200
_ANSWERS = {
    "yes": "yes, as far as its cases show",
    "unknown": "unknown",
    "perhaps": "perhaps not",
    "refuses": "no, it refuses it",
    "crashes": "no, it crashes or hangs",
    "misreads": "no, it gives wrong data without an error",
}


def finding(found: Finding) -> str:
    place = "" if found.offset is None else f" at byte {found.offset}"
    more = f" (and {found.count - 1:,} more)" if found.count > 1 else ""
    return f"{found.rule}{place}: {found.message}{more}"


def needs(checked: Checked, predictions: list[Prediction]) -> Iterator[tuple[str, str]]:
    """Labels, with their texts."""
    if checked.needs:
        yield "features", " ".join(checked.needs.features)
    if checked.globals:
        rest = len(checked.globals) - _SHOWN_GLOBALS
        names = checked.globals[:_SHOWN_GLOBALS] + [f"(and {rest:,} more: see --json)"] * (rest > 0)
        is_all = not checked.count("error")
        yield "globals", " ".join(names) + ("" if is_all else " (as far as it could be read)")
    if checked.needs:
        yield "weights_only", _prospect(checked.needs.weights_only)
        yield "mmap", _prospect(checked.needs.mmap)
    elif not checked.count("error"):
        yield "note", "only its container is checked"
    for each in predictions:
        reasons = f": {'; '.join(each.reasons)}" if each.reasons else ""
        yield "read by", f"{each.implementation}: {_ANSWERS[each.answer]}{reasons}"


def _prospect(prospect: Prospect) -> str:
    rest = len(prospect.reasons) - 5
    reasons = prospect.reasons[:5] + [f"and {rest:,} more"] * (rest > 0)
    remarks = "; ".join(reasons or prospect.caveats)
    return ("yes" if prospect.works else "no") + (f": {remarks}" if remarks else "")
