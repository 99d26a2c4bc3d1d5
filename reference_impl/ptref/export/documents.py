"""The JSON of an export: the two indexes, and the few fields of a graph that name its weights."""

import json
from typing import TypeVar

from msgspec import Struct, convert

from ptref.container import payload
from ptref.container.directory import Entry, label
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.source import Source

# These are not the numbers of c10::ScalarType, which a flatbuffer module uses (EXPORT-DTYPES).
DTYPES = {
    1: "uint8",
    2: "int8",
    3: "int16",
    4: "int32",
    5: "int64",
    6: "float16",
    7: "float32",
    8: "float64",
    9: "complex32",
    10: "complex64",
    11: "complex128",
    12: "bool",
    13: "bfloat16",
    28: "uint16",
    29: "float8_e4m3fn",
    30: "float8_e5m2",
    31: "float8_e4m3fnuz",
    32: "float8_e5m2fnuz",
    33: "float8_e8m0fnu",
    34: "uint32",
    35: "uint64",
}
STRIDED = 7

_MEMORY_PER_BYTE = 48  # Two brackets make a list of 88 bytes.

Document = TypeVar("Document")


class Number(Struct):
    as_int: int | None = None  # A symbolic size has `as_expr` instead, which is never evaluated.


class Device(Struct):
    type: str
    index: int | None = None

    def __str__(self) -> str:
        return self.type if self.index is None else f"{self.type}:{self.index}"


class TensorMeta(Struct):
    dtype: int
    sizes: list[Number]
    strides: list[Number]
    storage_offset: Number
    layout: int
    requires_grad: bool
    device: Device


class Item(Struct):
    path_name: str
    is_param: bool
    use_pickle: bool
    tensor_meta: TensorMeta | None = None


class Index(Struct):
    config: dict[str, Item]


class Argument(Struct):
    name: str


class Input(Struct):
    """A graph's input that the archive stores. It has one of the three names."""

    arg: Argument
    parameter_name: str | None = None
    buffer_name: str | None = None
    tensor_constant_name: str | None = None


class InputSpec(Struct):
    """A union. Its other members stand for what is no stored tensor."""

    parameter: Input | None = None
    buffer: Input | None = None
    tensor_constant: Input | None = None


class Signature(Struct):
    input_specs: list[InputSpec]


class Graph(Struct):
    tensor_values: dict[str, TensorMeta]


class GraphModule(Struct):
    graph: Graph
    signature: Signature


class Program(Struct):
    graph_module: GraphModule


def parse(
    kind: type[Document], source: Source, entry: Entry, limits: Limits, rule: str
) -> Document:
    """Keys that `kind` does not declare are passed over (EXPORT-UNKNOWN)."""
    limits.spend("memory", _MEMORY_PER_BYTE * entry.size, "the bytes that its JSON takes in memory")
    data = contents(source, entry, limits)
    try:
        # Old graphs hold a bare Infinity, which Python's parser takes and msgspec's does not.
        return convert(json.loads(data.decode()), kind)
    except (ValueError, RecursionError) as error:
        message = f"the record {label(entry)} of this torch.export archive is malformed"
        raise FormatError(rule, f"{message}: {str(error)[:200]}", entry.header_offset) from None


def contents(source: Source, entry: Entry, limits: Limits) -> bytes:
    limits.spend("pickle", entry.work, "the bytes of the records that it has to hold in memory")
    return payload.whole(source, entry)
