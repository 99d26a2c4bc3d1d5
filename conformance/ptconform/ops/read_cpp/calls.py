"""The calls of read_cpp, as spec/protocol-modules.md gives them."""

from typing import Any, ClassVar, Literal

from ptconform.adapter.messages import GRAPH, TENSORS, TEXTS, Call, ValueType, judged
from ptconform.schemas import terms, values
from ptconform.schemas.terms import Keys


class ReadVia(Call, frozen=True):
    source: Literal["stream", "buffer", "callback"]


class ListKeys(Call, frozen=True):
    value_type: ClassVar[ValueType] = TEXTS
    within: tuple[str, ...] = ()


class ReadKey(Call, frozen=True):
    value_type: ClassVar[ValueType] = GRAPH
    key: str
    within: tuple[str, ...] = ()


class TryReadKey(ReadKey, frozen=True):
    value_type: ClassVar[ValueType] = judged(terms.either(values.NODE, terms.NULL))


class LoadTensor(Call, frozen=True):
    value_type: ClassVar[ValueType] = GRAPH


class LoadVector(LoadTensor, frozen=True):
    pass


class PickleLoad(LoadTensor, frozen=True):
    pass


class LoadModule(Call, frozen=True):
    value_type: ClassVar[ValueType] = TENSORS
    narrowed: ClassVar[Keys] = {"module": terms.ref("outline")}
    module: dict[str, Any] | None = None  # A case leaves these to be filled in.


class LoadOptimizer(Call, frozen=True):
    value_type: ClassVar[ValueType] = judged(terms.ref("optimizer"))
    narrowed: ClassVar[Keys] = {"kind": values.OPTIMIZER_KIND}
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
