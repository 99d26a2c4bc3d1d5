"""Writing tables by their schema, through the flatbuffers runtime."""

import struct
from typing import Any

import flatbuffers

from ptref.errors import FormatError
from ptref.modules.allowed_values import encoded
from ptref.modules.flatbuffer import schema

_OFFSET = 4


def _packed(layout: str, values: Any, field: str) -> bytes:
    try:
        return struct.pack(f"<{layout}", *(values if isinstance(values, tuple) else (values,)))
    except struct.error:
        message = f"a flatbuffer module cannot hold {str(values)[:80]} in its {field}"
        raise FormatError("FLAT-KEEP", message) from None


class Builder:
    """Each method gives the offset of what it has written. What is referred to comes first."""

    def __init__(self) -> None:
        self._out = flatbuffers.Builder()
        self._tables = 0

    def table(self, table_name: str, /, **given: Any) -> int:
        self._tables += 1
        if self._tables > schema.MOST_TABLES:
            message = f"PyTorch loads no flatbuffer of more than {schema.MOST_TABLES} tables"
            raise FormatError("FLAT-KEEP", message)
        fields, out = schema.TABLES[table_name], self._out
        parts = {name: self._part(fields[name], value, name) for name, value in given.items()}
        out.StartObject(len(fields))
        for slot, name in enumerate(fields):
            if isinstance(part := parts.get(name), bytes):
                self._inline(part, len(part))
                out.Slot(slot)
            elif part is not None:
                out.PrependUOffsetTRelativeSlot(slot, part, 0)
        return int(out.EndObject())

    def bare(self, layout: str, values: tuple[Any, ...]) -> int:
        self._inline(_packed(layout, values, "values"), struct.calcsize(f"<{layout[-1]}"))
        return int(self._out.Offset())

    def finish(self, root: int) -> memoryview:
        self._out.Finish(root, schema.IDENTIFIER)
        return memoryview(self._out.Bytes)[self._out.Head() :]

    def _part(self, kind: schema.Kind, value: Any, field: str) -> bytes | int | None:
        """The bytes of a number, or an offset."""
        if isinstance(kind, list):
            return self._vector(kind[0], list(value), field)
        if kind == "string":
            data = encoded(value) if isinstance(value, str) else bytes(value)
            return int(self._out.CreateSharedString(data))
        if kind == "bytes":
            return self._elements(value, len(value), schema.DATA_ALIGNMENT)
        if kind == "union" or kind in schema.TABLES:
            return None if value is None else int(value)
        return _packed(kind, value, field)

    def _vector(self, kind: str, values: list[Any], field: str) -> int:
        if kind != "string" and kind not in schema.TABLES:
            data = b"".join(_packed(kind, value, field) for value in values)
            return self._elements(data, len(values), struct.calcsize(f"<{kind[-1]}"))
        offsets = [self._part(kind, value, field) for value in values]
        self._out.StartVector(_OFFSET, len(offsets), _OFFSET)
        for offset in reversed(offsets):
            self._out.PrependUOffsetTRelative(offset)
        return int(self._out.EndVector())

    def _elements(self, data: Any, count: int, alignment: int) -> int:
        self._out.StartVector(1, len(data), alignment)
        self._inline(data, 1)
        self._out.vectorNumElems = count
        return int(self._out.EndVector())

    def _inline(self, data: Any, alignment: int) -> None:
        """The runtime has no call for a run of bytes, other than a whole vector of them."""
        out = self._out
        out.Prep(alignment, len(data))
        out.head -= len(data)
        out.Bytes[out.head : out.head + len(data)] = data
