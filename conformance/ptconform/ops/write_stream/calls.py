"""The calls of write_stream, as spec/protocol.md gives them."""

from typing import Annotated

from msgspec import Meta

from ptconform.adapter.messages import Call
from ptconform.building.recipe import Codec
from ptconform.schemas.values import Hex, Node


class Compress(Call, frozen=True):
    codec: Codec


class FailAfter(Call, frozen=True):
    length: Annotated[int, Meta(ge=0)]
    once: bool


class Write(Call, frozen=True):
    hex: Hex


class Save(Call, frozen=True):
    value: Node
    storages: list[Hex]

    def __str__(self) -> str:
        return self.call


class SaveLegacy(Save, frozen=True):
    pass
