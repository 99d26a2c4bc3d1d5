"""What `check` has found, as lines for people. They are not yet safe to print."""

from collections.abc import Iterator

from ptconform.file_tools.checking.answers import Answer, Answers
from ptconform.file_tools.checking.findings import CheckResult, Finding
from ptconform.file_tools.checking.prediction import Prediction

_SHOWN_GLOBALS = 200
_SHOWN_REASONS = 5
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


def details(checked: CheckResult, predictions: list[Prediction]) -> Iterator[tuple[str, str]]:
    """Labels, with their texts."""
    yield from (("note", each) for each in checked.notes)
    if checked.needs:
        yield "features", " ".join(checked.needs.features)
    if checked.globals:
        rest = len(checked.globals) - _SHOWN_GLOBALS
        names = checked.globals[:_SHOWN_GLOBALS] + [f"(and {rest:,} more: see --json)"] * (rest > 0)
        is_all = not checked.count("error")
        yield "globals", " ".join(names) + ("" if is_all else " (as far as it could be read)")
    if checked.needs:
        yield "weights_only", _by_release(checked.needs.weights_only)
        yield "mmap", _by_release(checked.needs.mmap)
    for each in predictions:
        reasons = f": {'; '.join(each.reasons)}" if each.reasons else ""
        yield "read by", f"{each.implementation}: {_ANSWERS[each.answer]}{reasons}"


def _by_release(answers: Answers) -> str:
    """It names the releases only where they differ."""
    first, *others = answers.releases.values()
    if all(each == first for each in others):
        return _word(first) + _remarks(first, ": {}")
    releases = answers.releases.items()
    return ", ".join(f"{_word(a)} on {release}{_remarks(a, ' ({})')}" for release, a in releases)


def _word(answer: Answer) -> str:
    return "yes" if answer.works else "no"


def _remarks(answer: Answer, frame: str) -> str:
    rest = len(answer.reasons) - _SHOWN_REASONS
    reasons = answer.reasons[:_SHOWN_REASONS] + [f"and {rest:,} more"] * (rest > 0)
    remarks = reasons or answer.caveats
    return frame.format("; ".join(remarks)) if remarks else ""
