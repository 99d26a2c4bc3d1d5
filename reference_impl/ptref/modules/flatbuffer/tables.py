"""Reading the tables of a flatbuffer by their schema (FLAT-BOUNDS).

Every stretch is checked before it is read, and nothing else is read: not the data of tensors.
"""

import struct
from typing import Any

from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.modules.flatbuffer import schema
from ptref.pickles.budget import BYTES_PER_ITEM, Budget
from ptref.source import Source

_BLOCK = 1 << 9
_ITEMS_PER_TABLE = 16  # It takes that much longer to open a table than to copy an item.
_ITEMS_PER_STRING = 4
_OFFSET = 4
_FIRST_SLOT = 4  # A vtable starts with its own length and the table's.


class Buffer:
    def __init__(self, source: Source, limits: Limits) -> None:
        self.source = source
        self.size = min(source.size, schema.LARGEST_FILE)
        # Any number of tables can point at one vector, so the work has to be counted.
        self.budget = Budget(lambda: self.size, limits)
        self._blocks: dict[int, bytes] = {}
        self._strings: dict[int, bytes] = {}

    def root(self) -> "Table":
        return Table(self, "Module", self.follow(0))

    def check(self, start: int, length: int, alignment: int, *, at: int) -> None:
        """`at` is where the offset or the length stands that led here."""
        if not 0 <= start <= start + length <= self.size:
            message = f"{length} bytes are needed at {start}, but the file has {self.size}"
            raise FormatError("FLAT-BOUNDS", f"{message}: it is cut off or damaged", at)
        if start % alignment:
            raise FormatError("FLAT-ODD", f"byte {start} is no multiple of {alignment}", at)

    def read(self, start: int, length: int, alignment: int, *, at: int) -> bytes:
        self.check(start, length, alignment, at=at)
        block, within = divmod(start, _BLOCK)
        if within + length > _BLOCK:
            return self.source.read(start, length)
        if block not in self._blocks:  # Most reads are of a few bytes, next to the last ones.
            self._blocks[block] = self.source.read(
                start - within, min(_BLOCK, self.size - start + within)
            )
        return self._blocks[block][within : within + length]

    def numbers(self, layout: str, start: int, *, at: int) -> tuple[Any, ...]:
        length, alignment = struct.calcsize(f"<{layout}"), struct.calcsize(f"<{layout[-1]}")
        return struct.unpack(f"<{layout}", self.read(start, length, alignment, at=at))

    def follow(self, at: int) -> int:
        if not (distance := int.from_bytes(self.read(at, _OFFSET, _OFFSET, at=at), "little")):
            raise FormatError("FLAT-ODD", "an offset points at itself", at)
        return at + distance

    def span(self, at: int, width: int) -> range:
        """The places of the elements of the vector whose offset stands at `at`."""
        start = self.follow(at)
        first, length = start + _OFFSET, self.numbers("I", start, at=at)[0] * width
        self.check(first, length, 1, at=start)
        return range(first, first + length, width)

    def string(self, at: int) -> bytes:
        span = self.span(at, 1)
        if span.start not in self._strings:
            self.budget.spend(len(span) // BYTES_PER_ITEM)
            data = self.read(span.start, len(span) + 1, 1, at=span.start - _OFFSET)
            if data[-1]:
                raise FormatError("FLAT-ODD", "a string does not end in a zero", span.stop)
            self._strings[span.start] = data[:-1]
        return self._strings[span.start]


class Table:
    def __init__(self, buffer: Buffer, name: str, position: int) -> None:
        self.name, self.position = name, position
        self._buffer = buffer
        buffer.budget.spend(_ITEMS_PER_TABLE)
        vtable = position - buffer.numbers("i", position, at=min(position, buffer.size))[0]
        (length,) = buffer.numbers("H", vtable, at=position)
        if length % 2:
            raise FormatError("FLAT-ODD", "a vtable has an odd length", vtable)
        buffer.check(vtable, length, 2, at=vtable)
        self._vtable = range(vtable, vtable + length)

    def place(self, field: str) -> int | None:
        """Where the field stands, unless it is absent."""
        slot = self._vtable.start + _FIRST_SLOT + 2 * list(schema.TABLES[self.name]).index(field)
        offset = self._buffer.numbers("H", slot, at=slot)[0] if slot in self._vtable else 0
        return self.position + offset if offset else None

    def __getitem__(self, field: str) -> Any:
        """Absent, a number has its default, a vector or a string is empty, and a table None."""
        kind, at = schema.TABLES[self.name][field], self.place(field)
        if isinstance(kind, list):
            return [] if at is None else self._vector(kind[0], at)
        if kind == "bytes":
            return range(0) if at is None else self._buffer.span(at, 1)
        if kind == "string":
            return b"" if at is None else self._buffer.string(at)
        if kind in schema.TABLES:
            return None if at is None else Table(self._buffer, kind, self._buffer.follow(at))
        if at is None:
            return {"?": False, "d": 0.0}.get(str(kind), schema.DEFAULTS.get(field, 0))
        return self._buffer.numbers(kind, at, at=self.position)[0]

    def text(self, field: str) -> str:
        self._buffer.budget.spend_on(data := self[field])
        return bytes(data).decode("utf-8", "surrogateescape")

    def member(self, tag: str) -> Any:
        """What an IValue points at: a table, or the numbers of a struct."""
        if (at := self.place("value")) is None:
            raise self.refusal("FLAT-MALFORMED", "tag", f"a value of the kind {tag} has no content")
        if tag in schema.STRUCTS:
            return self._buffer.numbers(schema.STRUCTS[tag], self._buffer.follow(at), at=at)
        return Table(self._buffer, tag, self._buffer.follow(at))

    def refusal(self, rule: str, field: str, problem: str) -> FormatError:
        return FormatError(rule, problem, self.place(field) or self.position)

    def _vector(self, kind: str, at: int) -> list[Any]:
        buffer, is_inline = self._buffer, kind != "string" and kind not in schema.TABLES
        span = buffer.span(at, struct.calcsize(f"<{kind}") if is_inline else _OFFSET)
        buffer.budget.spend(len(span))
        if kind == "string":
            buffer.budget.spend(_ITEMS_PER_STRING * len(span))
            buffer.budget.spend_on(strings := [buffer.string(each) for each in span])
            return [each.decode("utf-8", "surrogateescape") for each in strings]
        if not is_inline:
            return [Table(buffer, kind, buffer.follow(each)) for each in span]
        rows = struct.iter_unpack(
            f"<{kind}", buffer.read(span.start, span.stop - span.start, 1, at=at)
        )
        return [row if len(row) > 1 else row[0] for row in rows]
