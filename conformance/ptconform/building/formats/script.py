"""A module as a TorchScript archive."""

from collections.abc import Iterator
from typing import Any

from ptconform.building.archives.recipe import Record
from ptconform.building.formats.interface import Format
from ptconform.building.modules.records import module_archive, pickled
from ptconform.building.recipe import Form
from ptconform.files.sparse import SparseFile
from ptref import Module


def _constants(module: Module, form: Form) -> Iterator[Record]:
    return pickled("constants", module.constants, form, {})


def _build(value: Any, form: Form, folder: str) -> SparseFile:
    return module_archive(value, form, folder, _constants)


FORMAT = Format(
    _build, lambda _: "torch.jit.save({value}, {target})", "a script file", holds_module=True
)
