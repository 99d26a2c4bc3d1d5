"""The calls of read_module, as spec/protocol-modules.md gives them."""

from typing import ClassVar

from ptconform.adapter.messages import ANY, HEX, NUMBER, TEXT, TEXTS, Call, ValueType

_OBJECTS = ValueType(
    "a list of objects", lambda v: isinstance(v, list) and all(isinstance(f, dict) for f in v)
)


class WithoutDebug(Call, frozen=True):
    pass


class Attributes(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY


class Constants(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY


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
    value_type: ClassVar[ValueType] = _OBJECTS


class DebugHandles(Call, frozen=True):
    value_type: ClassVar[ValueType] = ANY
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
