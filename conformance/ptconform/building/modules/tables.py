"""A tree of tables as a flatbuffer, front to back.

The runtime's layout may change between its releases, and golden files must not. It could not write
a faulty file either.
"""

import struct
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ptconform.building.recipe import ModuleForm, TableEdit
from ptref.modules.flatbuffer.schema import DEFAULTS, IDENTIFIER, TABLES, Kind

_WORD = struct.Struct("<I")
_UNEDITED = TableEdit(table="")
_LIKE_A_PICKLE = 0x80


@dataclass(eq=False)
class Table:
    name: str
    fields: dict[str, Any]
    edit: TableEdit = _UNEDITED


@dataclass(eq=False)
class Bare:
    """A struct that a union points at."""

    layout: str
    values: tuple[Any, ...]


def _within(value: Any) -> Iterator[Table]:
    if isinstance(value, Table):
        yield value
    for part in value.fields.values() if isinstance(value, Table) else value:
        if isinstance(part, Table | list):
            yield from _within(part)


def serialized(root: Table, form: ModuleForm) -> bytes:
    for edit in form.tables:
        table = [each for each in _within(root) if each.name == edit.table][edit.nth]
        if unknown := {*edit.set, *edit.offsets, *edit.lengths} - set(TABLES[edit.table]):
            raise ValueError(f"{edit.table} has no field {min(unknown)}")
        table.fields |= edit.set
        table.edit = edit
    return _Layout(form).of(root)


def _is_offset(kind: Kind) -> bool:
    return isinstance(kind, list) or kind in ("string", "bytes", "union", *TABLES)


def _packed(layout: str, value: Any) -> bytes:
    return struct.pack(f"<{layout}", *(value if isinstance(value, tuple | list) else [value]))


class _Layout:
    def __init__(self, form: ModuleForm) -> None:
        self._form = form
        self._out = bytearray(_WORD.size) + IDENTIFIER
        self._string_end = b"?" if "unended-strings" in form.habits else b"\0"
        self._vtables: dict[bytes, int] = {}
        # Where an offset stands, what it is to point at, and a false length for that.
        self._owed: deque[tuple[int, Kind, Any, int | None]] = deque()

    def of(self, root: Table) -> bytes:
        self._owed.append((0, root.name, root, None))
        while self._owed:
            at, kind, value, length = self._owed.popleft()
            _WORD.pack_into(self._out, at, self._placed(kind, value, length) - at)
        self._align(self._form.alignment)
        return bytes(self._out)

    def _align(self, alignment: int, ahead: int = 0) -> int:
        self._out += bytes(-(len(self._out) + ahead) % alignment)
        return len(self._out)

    def _placed(self, kind: Kind, value: Any, length: int | None) -> int:
        if isinstance(value, Table):
            return self._table(value)
        if isinstance(value, Bare):
            start = self._align(struct.calcsize(value.layout[-1]))
            self._out += _packed(value.layout, value.values)
            return start
        if kind == "string":
            value = value.encode("utf-8", "surrogateescape") if isinstance(value, str) else value
        alignment = self._form.alignment if kind == "bytes" else 8
        start = self._align(alignment, _WORD.size)
        self._out += _WORD.pack(len(value) if length is None else length)
        if not isinstance(kind, list):
            self._out += value + self._string_end * (kind == "string")
        for item in value if isinstance(kind, list) else ():
            if _is_offset(kind[0]):
                self._owed.append((len(self._out), kind[0], item, None))
            self._out += bytes(_WORD.size) if _is_offset(kind[0]) else _packed(kind[0], item)
        return start

    def _table(self, table: Table) -> int:
        habits, kinds = self._form.habits, TABLES[table.name]
        present: dict[str, bytes] = {}
        for name, kind in kinds.items():
            value, default = table.fields.get(name), DEFAULTS.get(name, 0)
            if _is_offset(kind):
                present |= {} if value is None else {name: bytes(_WORD.size)}
            elif (data := _packed(str(kind), default if value is None else value)) != _packed(
                str(kind), default
            ) or "defaults" in habits:
                present[name] = data
        if "newer-fields" in habits:
            kinds, present = kinds | {"newer": "q"}, present | {"newer": b"\xff" * 8}
        # The table is placed so that its first field, which is the widest, is aligned.
        places, body = {}, b""
        for name in sorted(present, key=lambda name: len(present[name]))[::-1]:
            places[name], body = _WORD.size + len(body), body + present[name]
        slots = [places.get(name, 0) for name in kinds]
        while slots and not slots[-1]:
            slots.pop()
        # The odd byte is half of an empty slot, so it says nothing to a reader that rounds up.
        odd = "odd-vtables" in habits
        entries = [2 * len(slots) + 4 + odd, len(body) + 4, *slots, *[0] * odd]
        vtable = struct.pack(f"<{len(entries)}H", *entries)
        if "vtables-last" not in habits:
            self._vtable(vtable)
        if "root-at-128" in habits and table.name == "Module":
            start = self._align(_LIKE_A_PICKLE)  # None of its fields has more than 4 bytes.
        else:
            start = self._align(8, _WORD.size + ("unaligned-tables" in habits))
        self._out += bytes(_WORD.size) + body
        distance = start - self._vtable(vtable)
        edit = table.edit
        struct.pack_into("<i", self._out, start, distance if edit.vtable is None else edit.vtable)
        for name in filter(lambda name: _is_offset(kinds[name]), present):
            if name in edit.offsets:
                _WORD.pack_into(self._out, start + places[name], edit.offsets[name])
            else:
                owed = (kinds[name], table.fields[name], edit.lengths.get(name))
                self._owed.append((start + places[name], *owed))
        return start

    def _vtable(self, vtable: bytes) -> int:
        """Tables of one shape share theirs."""
        if vtable not in self._vtables:
            self._vtables[vtable] = self._align(2)
            self._out += vtable
        return self._vtables[vtable]
