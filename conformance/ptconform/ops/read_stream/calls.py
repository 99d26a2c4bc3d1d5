"""The calls of read_stream, as spec/protocol.md gives them."""

from typing import ClassVar

from ptconform.adapter.messages import ANY, HEX, Call, ValueType


class Decompress(Call, frozen=True):
    codec: str


class Read(Call, frozen=True):
    value_type: ClassVar[ValueType] = HEX
    length: int


class Load(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY


class LoadValue(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY
