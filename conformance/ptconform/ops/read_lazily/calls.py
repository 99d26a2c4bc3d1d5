"""The calls of read_lazily, as spec/protocol.md gives them."""

from typing import ClassVar

from ptconform.adapter.messages import ANY, NUMBER, Call, ValueType


class Describe(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY


class Fetch(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY
    name: str


class BytesRead(Call, frozen=True):
    value_type: ClassVar[ValueType] = NUMBER


class LoadOther(Call, frozen=True):
    path: str = "other.pt"


LazyCall = Describe | Fetch | BytesRead | LoadOther
