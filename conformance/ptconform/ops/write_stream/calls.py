"""The calls of write_stream, as spec/protocol.md gives them."""

from typing import Any, ClassVar

from ptconform.adapter.messages import Call
from ptconform.schemas import terms, values
from ptconform.schemas.terms import Keys


class Compress(Call, frozen=True):
    narrowed: ClassVar[Keys] = {"codec": values.CODEC}
    codec: str


class FailAfter(Call, frozen=True):
    narrowed: ClassVar[Keys] = {"length": terms.WHOLE}
    length: int
    once: bool


class Write(Call, frozen=True):
    narrowed: ClassVar[Keys] = {"hex": terms.HEX}
    hex: str


class Save(Call, frozen=True):
    narrowed: ClassVar[Keys] = values.GRAPH
    value: dict[str, Any]
    storages: list[str]

    def __str__(self) -> str:
        return self.call


class SaveLegacy(Save, frozen=True):
    pass
