"""A module as a TorchScript archive."""

from collections.abc import Iterator
from functools import partial

from ptconform.building.archives.recipe import Record
from ptconform.building.formats.interface import Format
from ptconform.building.modules.records import module_archive, pickled
from ptconform.building.recipe import Form
from ptref import Module


def _constants(module: Module, form: Form) -> Iterator[Record]:
    return pickled("constants", module.constants, form, {})


FORMAT = Format(
    partial(module_archive, _constants),
    lambda _: "torch.jit.save({value}, {target})",
    "a script file",
    holds_module=True,
)
