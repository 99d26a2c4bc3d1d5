"""From the objections to a file, the answer for each mode and release of torch.load."""

from collections.abc import Iterator

from msgspec import Struct

from ptconform.catalog.weights_only import RELEASES
from ptconform.file_tools.checking.torch_load import of_archives, of_pickles, of_values
from ptconform.file_tools.checking.torch_load.objection import Mode, Objection
from ptconform.file_tools.opening import OpenedFile, Save
from ptconform.writer_rules.written import Written


class Answer(Struct):
    works: bool
    reasons: list[str]  # Why not.
    caveats: list[str]


class Answers(Answer):
    """Those for one mode. Its own fields repeat the answer of the first release."""

    releases: dict[str, Answer]


def objections_to_save(save: Save, written: Written | None, features: set[str]) -> list[Objection]:
    found = list(of_archives.find(save, features))
    if written:
        found += of_archives.in_headers(save, written)
    if save.format in of_archives.CHECKPOINTS:
        found += [*of_pickles.find(save), *of_values.find(save)]
    return found


def objections_to_file(opened: OpenedFile) -> Iterator[Objection]:
    if len(opened.saves) > 1:
        yield Objection(f"it has {len(opened.saves)} saves, and one call does not load them all")
    if opened.name.endswith(".safetensors"):
        yield Objection("its name makes torch.load take it for a safetensors file")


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
