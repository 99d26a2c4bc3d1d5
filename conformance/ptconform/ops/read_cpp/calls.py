"""The calls of read_cpp, as spec/protocol-modules.md gives them."""

from typing import Annotated, Any, ClassVar, Literal

from ptconform.adapter.messages import GRAPH, TENSORS, TEXTS, Call, ValueType, left_to_judge
from ptconform.schemas import terms, values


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
    value_type: ClassVar[ValueType] = left_to_judge(terms.any_of(values.NODE, terms.NULL))


class LoadTensor(Call, frozen=True):
    value_type: ClassVar[ValueType] = GRAPH


class LoadVector(LoadTensor, frozen=True):
    pass


class PickleLoad(LoadTensor, frozen=True):
    pass


class LoadModule(Call, frozen=True):
    value_type: ClassVar[ValueType] = TENSORS
    # A case leaves these to be filled in.
    module: Annotated[dict[str, Any] | None, terms.published_as(terms.ref("outline"))] = None


class LoadOptimizer(Call, frozen=True):
    value_type: ClassVar[ValueType] = left_to_judge(terms.ref("optimizer"))
    kind: Annotated[str, terms.published_as(values.OPTIMIZER_KIND)] = ""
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
