"""Which kinds of value a right answer delivered, of those that a loader may pass over."""

from typing import Any

import numpy as np

from ptconform.judging.tensors.leaves import Leaf, Leaves, forms_of
from ptconform.judging.tensors.matching import Sent, is_form_of
from ptconform.values.parts import all_parts
from ptconform.verdict import Outcome, Verdict
from ptref import (
    JaggedTensor,
    MetaTensor,
    NestedTensor,
    QuantizedTensor,
    SparseTensor,
    Storage,
    Tensor,
    WrapperTensor,
)

_FEATURES: dict[type, str] = {
    SparseTensor: "tensors.sparse",
    QuantizedTensor: "tensors.quantized",
    NestedTensor: "tensors.nested-tensors",
    JaggedTensor: "tensors.jagged",
    MetaTensor: "tensors.meta",
    WrapperTensor: "tensors.wrappers",
    Storage: "tensors.storages",
    np.ndarray: "tensors.numpy",
    np.generic: "tensors.numpy",
}


def passed(expected: Leaves, sent: list[Sent]) -> Verdict:
    """The verdict on an answer in which nothing is wrong."""
    if not expected.other_kinds:
        return Verdict(Outcome.PASS)
    spare = _beyond(expected.required, sent)
    delivered: set[str] = set()
    passed_over: set[str] = set()
    for part in expected.other_kinds:
        feature = next((name for kind, name in _FEATURES.items() if isinstance(part, kind)), None)
        if feature and (ways := _ways_to_send(part)):
            is_sent = any(all(_is_among(each, spare) for each in way) for way in ways)
            (delivered if is_sent else passed_over).add(feature)
    return Verdict(
        Outcome.PASS,
        delivered=tuple(sorted(delivered - passed_over)),
        passed_over=tuple(sorted(passed_over)),
    )


def _beyond(required: list[Leaf], sent: list[Sent]) -> list[Sent]:
    """A storage is not delivered by the tensor beside it, though both have the same elements."""
    spare = list(sent)
    for leaf in required:
        alike = (each for each in spare if is_form_of(leaf, each.elements))
        if taken := next(alike, None):
            spare.remove(taken)
    return spare


def _ways_to_send(part: Any) -> list[list[Any]]:
    """Each is the values that together give its data. The op has none for an array of text."""
    ways = [[part]] if forms_of(part) else []
    match part:
        case SparseTensor():
            ways.append([*part.indices, part.values])
        case NestedTensor() | JaggedTensor():
            ways.append(list(part.unbind()))
        case WrapperTensor():
            ways.append([each for each in all_parts(part) if isinstance(each, Tensor)])
    return [way for way in ways if way]


def _is_among(value: Any, sent: list[Sent]) -> bool:
    leaf = Leaf(None, forms_of(value), "", value)
    return any(is_form_of(leaf, each.elements) for each in sent)
