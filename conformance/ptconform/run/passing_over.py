"""Passes that show no support for a feature, since the loader left its data out."""

from collections.abc import Iterable
from typing import Protocol


class Delivery(Protocol):
    """A verdict, or a case of a stored report."""

    @property
    def delivered(self) -> tuple[str, ...]: ...
    @property
    def passed_over(self) -> tuple[str, ...]: ...


def never_delivered(answers: Iterable[Delivery]) -> frozenset[str]:
    """No pass shows these: not even one on a file whose arrays, say, the op has no way to send."""
    passed_over: set[str] = set()
    delivered: set[str] = set()
    for answer in answers:
        passed_over.update(answer.passed_over)
        delivered.update(answer.delivered)
    return frozenset(passed_over - delivered)


def features_of(op: str, answer: Delivery, never: frozenset[str]) -> frozenset[str]:
    """Those for which a pass counts as passed over. A graph can leave nothing out."""
    return frozenset() if op == "read_value" else never.union(answer.passed_over)
