"""The calls of write_cpp, as spec/protocol-modules.md gives them."""

from typing import Any, ClassVar

from ptconform.adapter.messages import Call
from ptconform.schemas import terms, values
from ptconform.schemas.terms import Keys

_OPTIMIZER = {"kind": values.OPTIMIZER_KIND, "groups": terms.list_of(terms.WHOLE)}


class WriteVia(Call, frozen=True):
    narrowed: ClassVar[Keys] = {"sink": terms.one_of(["stream", "callback"])}
    sink: str


class SaveArchive(Call, frozen=True):
    narrowed: ClassVar[Keys] = values.GRAPH
    value: Any
    storages: list[str]

    def __str__(self) -> str:
        return self.call


class SaveTensor(SaveArchive, frozen=True):
    pass


class SaveVector(SaveArchive, frozen=True):
    pass


class SaveModule(SaveArchive, frozen=True):
    pass


class SaveOptimizer(SaveArchive, frozen=True):
    narrowed: ClassVar[Keys] = values.GRAPH | {
        "value": terms.record(_OPTIMIZER) | terms.ref("optimizer")
    }


class PickleSave(SaveArchive, frozen=True):
    pass
