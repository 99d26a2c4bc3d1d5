"""A value as torch::pickle_save writes it."""

from typing import Any

from ptconform.building.archiving import archived, byte_order
from ptconform.building.formats.interface import Format
from ptconform.building.modules.records import pickled
from ptconform.building.recipe import Form
from ptconform.files.sparse import SparseFile


def _build(value: Any, form: Form, folder: str) -> SparseFile:
    return archived([*pickled("data", value, form, {}), byte_order(form)], form, folder)


FORMAT = Format(
    _build, lambda _: "{target}.write(torch._C._pickle_save({value}))", "a cpp-pickle file"
)
