"""The calls of read_cpp, as spec/protocol-modules.md gives them."""

from typing import Any, ClassVar, Literal

from ptconform.adapter.messages import ANY, TEXTS, Call, ValueType


class ReadVia(Call, frozen=True):
    source: Literal["stream", "buffer", "callback"]


class ListKeys(Call, frozen=True):
    value_type: ClassVar[ValueType] = TEXTS
    within: tuple[str, ...] = ()


class ReadKey(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY
    key: str
    within: tuple[str, ...] = ()


class TryReadKey(ReadKey, frozen=True):
    pass


class LoadTensor(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY


class LoadVector(LoadTensor, frozen=True):
    pass


class PickleLoad(LoadTensor, frozen=True):
    pass


class LoadModule(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY
    module: dict[str, Any] | None = None  # A case leaves these to be filled in.


class LoadOptimizer(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY
    kind: str = ""
    groups: tuple[int, ...] = ()


CppCall = (
    ReadVia
    | ListKeys
    | ReadKey
    | TryReadKey
    | LoadTensor
    | LoadVector
    | PickleLoad
    | LoadModule
    | LoadOptimizer
)
