"""Generated exports."""

from typing import Any

from hypothesis.strategies import DrawFn

from ptconform.building.archives.recipe import Archive
from ptconform.building.recipe import ExportForm, ExportHabit, Form
from ptconform.cases.combinations.exports import RULE_OF_LAYOUT
from ptconform.catalog.dtypes import all_dtypes
from ptconform.ops.tensors.case import TensorsCase
from ptconform.properties import lines
from ptconform.properties.property import UNNAMED, Offered
from ptconform.properties.values import chance, pick

_DTYPES = [name for name in lines.DTYPES if all_dtypes()[name].export]
_HABITS: tuple[ExportHabit, ...] = ("renumbered", "reformatted")
_KINDS = ("buffers", "parameters", "constants", "non_persistent", "pickled")


def weights(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader gives any views of shared storages in an export, of any kind and layout."""
    layout: Any = pick(draw, (*["indexed"] * 6, "checkpoints", "flat"))
    setup, tensors = lines.shared(draw, _DTYPES)
    kinds = {name: pick(draw, _KINDS[: 4 + chance(draw, 4)]) for name in lines.names_for(tensors)}
    value = lines.flat_dict(
        [
            f"nn.Parameter({tensor}, requires_grad=False)" if kind == "parameters" else tensor
            for tensor, kind in zip(tensors, kinds.values(), strict=True)
        ]
    )

    def named(kind: str) -> tuple[str, ...]:
        return tuple(name for name in kinds if kinds[name] == kind)

    is_indexed = layout == "indexed"
    if several := layout != "flat" and chance(draw, 6):
        value = f'{{"a": {value}, "b": {{"other": torch.arange(3)}}}}'
    has_crcs = layout == "flat" or not chance(draw, 8)  # Python's zipfile wrote the flat layout.
    export = ExportForm(
        layout=layout,
        several=several,
        constants=named("constants"),
        non_persistent=named("non_persistent"),
        pickled=named("pickled") * is_indexed,
        habits=(pick(draw, _HABITS),) * (is_indexed and chance(draw, 4)),
    )
    return TensorsCase(
        rules=(RULE_OF_LAYOUT[layout], "EXPORT-WEIGHTS"),
        value=setup + value,
        file=Form(format="export", export=export, archive=Archive(crc=has_crcs)),
        file_name="model.pt2",
        **UNNAMED,
    )
