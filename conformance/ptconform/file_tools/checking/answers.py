"""From the objections to a file, the answer for each mode and release of torch.load."""

from msgspec import Struct

from ptconform.catalog.weights_only import RELEASES
from ptconform.file_tools.checking.objections import Mode, Objection


class Answer(Struct):
    works: bool
    reasons: list[str]  # Why not.
    caveats: list[str]


class Answers(Answer):
    """Those for one mode. Its own fields repeat the answer of the first release."""

    releases: dict[str, Answer]


def for_mode(mode: Mode, found: list[Objection], features: set[str]) -> Answers:
    answers = {release: _answer(mode, release, found, features) for release in RELEASES}
    first = answers[RELEASES[0]]
    later = [
        f"release {release} does not read it: {answer.reasons[0]}"
        for release, answer in answers.items()
        if first.works and not answer.works
    ]
    return Answers(first.works, first.reasons, first.caveats + later, answers)


def _answer(mode: Mode, release: str, found: list[Objection], features: set[str]) -> Answer:
    if reasons := dict.fromkeys(each.reason for each in found if each.holds(mode, release)):
        return Answer(False, list(reasons), [])
    applies = {
        "only with weights_only=False": any(each.holds("weights_only", release) for each in found),
        "without its device, it needs map_location": "tensors.devices" in features,
    }
    return Answer(True, [], [caveat for caveat, is_so in applies.items() if is_so])
