"""The calls of write_cpp, as spec/protocol-modules.md gives them."""

from typing import Annotated, Any, Literal

from ptconform.adapter.messages import Call
from ptconform.schemas import terms, values

Sink = Literal["stream", "callback"]

_OPTIMIZER = {"kind": values.OPTIMIZER_KIND, "groups": terms.list_of(terms.WHOLE)}


class WriteVia(Call, frozen=True):
    sink: Sink


class SaveArchive(Call, frozen=True):
    value: values.Node
    storages: list[values.Hex]

    def __str__(self) -> str:
        return self.call


class SaveTensor(SaveArchive, frozen=True):
    pass


class SaveVector(SaveArchive, frozen=True):
    pass


class SaveModule(SaveArchive, frozen=True):
    pass


class SaveOptimizer(SaveArchive, frozen=True):
    value: Annotated[
        Any, terms.published_as(terms.open_object(_OPTIMIZER) | terms.ref("optimizer"))
    ]


class PickleSave(SaveArchive, frozen=True):
    pass
