"""From an opened file to the value that `convert` writes. It knows no format of output."""

from dataclasses import replace
from typing import Any, NamedTuple

from ptconform.errors import SetupError
from ptconform.file_tools import damage, unverified
from ptconform.file_tools.converting.converter import Converter
from ptconform.file_tools.converting.losses import Loss
from ptconform.file_tools.converting.selection import NOTHING, Pruner, Selection
from ptconform.file_tools.opening import OpenedFile, Save
from ptref import Module, Object, OpaqueObject, ScriptObject, WrapperTensor

_OF_AN_EXPORT = "an export becomes its weights. Left behind: graph, sample inputs, extra files"


class UnconvertibleError(Exception):
    """The file is damaged, or holds no value."""


class Conversion(NamedTuple):
    value: Any
    losses: list[Loss]
    notes: list[str]  # On what is no loss.


def convert(opened: OpenedFile, selection: Selection | None = None) -> Conversion:
    if opened.error:
        raise UnconvertibleError(opened.error)
    first, *later = opened.saves
    if error := first.error or first.compiled or next(damage.against_the_graphs(first), None):
        raise UnconvertibleError(first.locate(error))
    if first.is_container_only:
        problem = f"only a checkpoint or a module can be converted ({opened.description})"
        raise UnconvertibleError(problem)
    if selection:
        first = replace(first, value=_holding_the_selected(first, selection))
    if error := next(damage.in_indices(first), None):
        raise UnconvertibleError(first.locate(error))
    converter = Converter(first.parts, first.limits)
    value, losses = converter.convert(first.value), converter.losses
    if selection:
        value = Pruner(selection, first.limits).prune(value)
        value = None if value is NOTHING else value  # All of it is among the losses.
    if later:
        losses.append(Loss("after the first save", f"{len(later)} more", "they are left out"))
    notes = converter.notes() + [_OF_AN_EXPORT] * bool(first.export)
    return Conversion(value, losses, notes)


def _holding_the_selected(save: Save, selection: Selection) -> Any:
    """Before converting, so that the rest is neither read nor counted as a loss."""

    def names_within(value: Any) -> Any:
        is_object = isinstance(value, Module | Object | ScriptObject | OpaqueObject | WrapperTensor)
        return on_trial.convert(value) if is_object else None

    # What it spends is given back, since the parts that are kept are converted again.
    limits = replace(save.limits, spent=save.limits.spent.copy())
    on_trial = Converter(save.parts, limits)
    pruner = Pruner(selection, limits, names_within)
    value = pruner.prune(save.value)
    if unmatched := [glob for glob in selection.globs if glob not in pruner.matched]:
        problem = f"--only {unmatched[0]!r} matches no name; `ptconform inspect` shows the names"
        raise SetupError(problem)
    return value


def doubts_about_the_data(opened: OpenedFile) -> list[str]:
    """The result gets CRCs of its own, so `check` can no longer tell these."""
    doubts = unverified.notes(opened)
    if missing := next(unverified.missing_data(opened.saves[0], lambda _: None), None):
        doubts.append(f"{missing.subject}: {missing.detail}")
    return doubts
