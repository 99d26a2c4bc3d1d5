"""Whether an implementation will read a file, as far as its report on the cases shows.

A failed case counts against a file only if the file has all that the case's own file has.
"""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple, get_args

from msgspec import Struct

from ptconform import locations
from ptconform.catalog.weights_only import all_globals
from ptconform.file_tools.opening import OpenedFile, open_file
from ptconform.values.parts import all_parts, children, storages
from ptconform.verdict import Outcome
from ptref import AnyTensor, Tensor

# A later one overrides an earlier: what a loader refuses, it does not get to misread.
Forecast = Literal["yes", "unknown", "perhaps", "misreads", "crashes", "refuses"]

_NAMED_CASES = 3
_ANSWER_OF_OUTCOME: dict[Outcome, Forecast] = {
    Outcome.UNSUPPORTED: "refuses",
    Outcome.FALSE_REJECT: "refuses",
    Outcome.TIMEOUT: "crashes",
    Outcome.CRASH: "crashes",
    Outcome.PROTOCOL_ERROR: "crashes",
    Outcome.WRONG_VALUE: "misreads",
}
# A case has these for no reason of its own.
_INCIDENTAL = {
    *("BININT1", "BINGET", "SETITEM", "SETITEMS", "TUPLE1", "TUPLE2", "TUPLE3"),
    *("float32", "int64", "torch.FloatStorage", "torch.LongStorage"),
}
_WORDS = {"refuses": "is refused", "crashes": "crashes it", "misreads": "gives wrong data"}


class Trial(NamedTuple):
    """A case of the op `tensors` whose file has to load, and how it went."""

    id: str
    features: frozenset[str]
    outcome: Outcome


class TrackRecord(NamedTuple):
    implementation: str
    claims: frozenset[str]
    trials: list[Trial]


class Prediction(Struct):
    implementation: str
    answer: Forecast
    reasons: list[str]


def predict(record: TrackRecord, opened: OpenedFile, features: set[str]) -> Prediction:
    own = _traits(opened) | features
    passed = [case for case in record.trials if case.outcome is Outcome.PASS]
    failed = [case for case in record.trials if case.outcome in _ANSWER_OF_OUTCOME]
    alike = [case for case in failed if case.features <= own and _traits_of(case.id) <= own]
    shown = {feature for case in passed for feature in case.features}
    found: list[tuple[Forecast, str]] = []
    for feature in sorted(features - shown):
        # A case that needs something else that fails shows nothing about this feature.
        of_feature = [c for c in failed if feature in c.features and c.features <= own | shown]
        if not of_feature:
            found.append(("unknown", f"the report has no case that tells of {feature}"))
            continue
        case = min([c for c in of_feature if c in alike] or of_feature, key=_simplicity)
        answer = _ANSWER_OF_OUTCOME[case.outcome]
        found.append((answer, f"no case of {feature} passes: {case.id} {_WORDS[answer]}"))
    if not any(answer in _WORDS for answer, _ in found):
        found += _from_cases(alike, passed)
        found += _from_shares(features - record.claims, passed, failed, own)
    answers: list[Forecast] = ["yes", *(answer for answer, _ in found)]
    decisive = max(answers, key=get_args(Forecast).index)
    return Prediction(record.implementation, decisive, [reason for _, reason in found])


def _simplicity(case: Trial) -> tuple[int, int]:
    return len(case.features), len(_traits_of(case.id))


def _from_cases(alike: list[Trial], passed: list[Trial]) -> Iterator[tuple[Forecast, str]]:
    """A failure is sure to recur if no case passes that has all that the failed one has."""

    def is_sure(case: Trial) -> bool:
        peers = (each for each in passed if each.features >= case.features)
        return not any(_traits_of(each.id) >= _traits_of(case.id) for each in peers)

    sure = list(filter(is_sure, alike))
    for case in sorted(sure or alike, key=_simplicity)[:_NAMED_CASES]:
        answer = _ANSWER_OF_OUTCOME[case.outcome]
        yield answer if sure else "perhaps", f"{case.id}, which is like it, {_WORDS[answer]}"


def _from_shares(
    unclaimed: set[str], passed: list[Trial], failed: list[Trial], own: set[str]
) -> Iterator[tuple[Forecast, str]]:
    for feature in sorted(unclaimed):
        good, bad = (
            sum(feature in case.features and case.features <= own for case in cases)
            for cases in (passed, failed)
        )
        if bad > good:
            yield "perhaps", f"{feature} is not claimed, and {bad} of {good + bad} such cases fail"


@cache
def _traits_of(case_id: str) -> frozenset[str]:
    """A case whose file is too large to be kept is like no other."""
    path = locations.GOLDEN / f"{case_id}.pt"
    if ".." in case_id or not case_id.startswith("tensor/") or not os.path.isfile(path):
        return frozenset({"bulky"})
    with open_file(path) as opened:
        return frozenset(_traits(opened))


def _traits(opened: OpenedFile) -> set[str]:
    """What sets files apart, more finely than features do."""
    found: set[str] = set()
    for save in opened.saves:
        found |= save.survey.opcodes | {_of_global(str(each)) for each in save.survey.globals}
        found.add(f"the root is a {type(save.value).__name__}")
        records = (entry.full_name for entry in save.storage_entries)
        found |= {"odd storage keys" for name in records if not name.rpartition(b"/")[2].isdigit()}
        parts = list(all_parts(save.value))
        for part in parts:
            found.update(_traits_of_part(part))
        if save.is_big_endian and any(each.element.unit > 1 for each in storages(parts)):
            found.add("bytes to swap")
        held = [id(c) for p in parts for c in children(p) if _is_shareable(c)]
        memories = [part.storage.memory for part in parts if isinstance(part, Tensor)]
        found |= {"shared values"} if len(set(held)) < len(held) else set()
        found |= {"shared storages"} if len(set(memories)) < len(memories) else set()
    return found - _INCIDENTAL


def _of_global(name: str) -> str:
    """To a loader, one unknown class is like the next."""
    return name if name in all_globals() else "another global"


def _is_shareable(value: Any) -> bool:
    """All empty tuples are one."""
    return bool(value) if isinstance(value, tuple) else isinstance(value, AnyTensor | dict | list)


def _traits_of_part(part: Any) -> Iterator[str]:
    if isinstance(part, Tensor):
        yield part.dtype
        applies = {
            "no elements": 0 in part.shape,
            "no dimensions": not part.shape,
            "an offset": part.offset,
            "a stride of 0": 0 in part.stride,
            "conj": part.conj,
            "neg": part.neg,
        }
        yield from (name for name, is_so in applies.items() if is_so)
    elif isinstance(part, dict):
        yield from (f"a key of {type(key).__name__}" for key in part)
        yield from ("an odd key" for key in part if isinstance(key, str) and _is_odd(key))
    elif isinstance(part, list | tuple) and any(isinstance(i, AnyTensor | dict) for i in part):
        yield f"tensors in a {type(part).__name__}"
    yield type(part).__name__


def _is_odd(key: str) -> bool:
    return not (key.isascii() and key.replace(".", "").replace("_", "").isalnum())
