"""The calls of read_stream, as spec/protocol.md gives them."""

from typing import ClassVar

from ptconform.adapter.messages import GRAPH, HEX, TENSORS, Call, ValueType
from ptconform.building.recipe import Codec


class Decompress(Call, frozen=True):
    codec: Codec


class Read(Call, frozen=True):
    value_type: ClassVar[ValueType] = HEX
    length: int


class Load(Call, frozen=True):
    value_type: ClassVar[ValueType] = TENSORS


class LoadValue(Call, frozen=True):
    value_type: ClassVar[ValueType] = GRAPH
