"""The calls of read_module, as spec/protocol-modules.md gives them."""

from typing import ClassVar

from ptconform.adapter.messages import (
    GRAPH,
    HEX,
    NUMBER,
    TEXT,
    TEXTS,
    Call,
    ValueType,
    left_to_judge,
    list_of,
)
from ptconform.schemas import terms

_FUNCTIONS = list_of("objects", lambda each: isinstance(each, dict), terms.ref("function"))


class WithoutDebug(Call, frozen=True):
    pass


class Attributes(Call, frozen=True):
    value_type: ClassVar[ValueType] = GRAPH


class Constants(Call, frozen=True):
    value_type: ClassVar[ValueType] = GRAPH


class ExtraFile(Call, frozen=True):
    value_type: ClassVar[ValueType] = HEX
    name: str


class Source(Call, frozen=True):
    value_type: ClassVar[ValueType] = TEXT
    qualifier: str


class BytecodeVersion(Call, frozen=True):
    value_type: ClassVar[ValueType] = NUMBER


class OperatorVersion(Call, frozen=True):
    value_type: ClassVar[ValueType] = NUMBER


class Operators(Call, frozen=True):
    value_type: ClassVar[ValueType] = TEXTS


class Functions(Call, frozen=True):
    value_type: ClassVar[ValueType] = _FUNCTIONS


class DebugHandles(Call, frozen=True):
    value_type: ClassVar[ValueType] = left_to_judge(terms.list_of(terms.INTEGER))
    name: str


ModuleCall = (
    WithoutDebug
    | Attributes
    | Constants
    | ExtraFile
    | Source
    | BytecodeVersion
    | OperatorVersion
    | Operators
    | Functions
    | DebugHandles
)
