"""From an opened file to the value that `convert` writes. It knows no format of output."""

from typing import Any, NamedTuple

from ptconform.file_tools import damage, unverified
from ptconform.file_tools.converting.converter import Converter
from ptconform.file_tools.converting.losses import Loss
from ptconform.file_tools.opening import OpenedFile


class UnconvertibleError(Exception):
    """The file is damaged, or holds no value."""


class Conversion(NamedTuple):
    value: Any
    losses: list[Loss]
    notes: list[str]  # On what is no loss.


def convert(opened: OpenedFile) -> Conversion:
    if opened.error:
        raise UnconvertibleError(opened.error)
    first, *later = opened.saves
    if error := first.error or next(damage.in_indices(first), None):
        raise UnconvertibleError(first.locate(error))
    if first.is_container_only:
        problem = f"only a checkpoint or a module can be converted ({opened.description})"
        raise UnconvertibleError(problem)
    converter = Converter(first.parts, opened.limits)
    value, losses = converter.convert(first.value), converter.losses
    if later:
        losses.append(Loss("after the first save", f"{len(later)} more", "they are left out"))
    return Conversion(value, losses, converter.notes())


def doubts_about_the_data(opened: OpenedFile) -> list[str]:
    """The result gets CRCs of its own, so `check` can no longer tell these."""
    doubts = unverified.notes(opened)
    if unfilled := next(unverified.unfilled(opened.saves[0], lambda _: None), None):
        doubts.append(f"{unfilled.subject}: {unfilled.detail}")
    return doubts
