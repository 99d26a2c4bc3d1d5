"""Pickles in every protocol, and with the habits of picklers other than CPython's."""

import sys
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from ptconform.building.recipe import Form
from ptconform.values.model import Opcodes, Written
from ptref import Global, Object
from ptref.pickles import opcodes as op
from ptref.pickles.writer import BATCH, Distinct, Pickler

_FRAME_SIZE = 1 << 16
_SMALL_FRAME_SIZE = 7
_SHORTEST_FRAME = 4
# As under Python 3.11, the text that stands for b"a" is not the "a" of a script.
_TEXT_OF_BYTE = [Distinct(chr(byte)) for byte in range(256)]


class Dialect(Pickler):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self.protocol = form.protocol
        self.habits = set(form.habits)
        self._framed = bytearray()  # All that comes before the frame in `out`.
        self._frame_size = _SMALL_FRAME_SIZE if "small-frames" in self.habits else _FRAME_SIZE
        if "marked" in self.habits or self.protocol < 2:
            self.longest_short_tuple = -1 if "marked" in self.habits else 0
        self._has_frames = self.protocol >= 4 and "unframed" not in self.habits
        self.writers |= {Written: lambda each: self.write(each.pickled), Opcodes: self._write_parts}
        if self.protocol >= 3 or "python2" in self.habits:
            self.writers[bytes] = self._write_bytes
        if self.protocol >= 4:
            self.writers[set] = self._write_set
            self.writers[frozenset] = lambda each: self._write_marked(each, [*each], op.FROZENSET)
        if self.protocol >= 5:
            self.writers[bytearray] = lambda each: self._write_sized(each, (op.BYTEARRAY8, op.U64))

    def dump(self, value: Any) -> bytes:
        self._framed += op.PROTO + op.U8.pack(self.protocol) if self.protocol >= 2 else b""
        self.write(value)
        self.emit(op.STOP)
        self._end_frame()
        return bytes(self._framed)

    def write(self, value: Any) -> None:
        # The memo goes by identity. Python 3.11 has two objects for some letters, later ones one.
        super().write(sys.intern(value) if type(value) is str and len(value) == 1 else value)
        if len(self.out) >= self._frame_size:
            self._end_frame()

    def reduce(self, value: Any) -> Any:
        if isinstance(value, bytes) and not value:
            return Object(Global("builtins", "bytes"))
        if isinstance(value, bytes) and len(value) == 1:
            return Object(Global("_codecs", "encode"), (_TEXT_OF_BYTE[value[0]], "latin1"))
        return super().reduce(value)

    def remember(self, value: Any) -> None:
        if "no-memo" in self.habits:
            return
        index = len(self.memo) + ("python2" in self.habits)  # cPickle counts from 1.
        index = 70_000 - 3 * index if "scattered-memo" in self.habits else index
        self.memo[value if type(value) is Global else id(value)] = index
        self.remembered.append(value)
        if self.protocol >= 4 and index == len(self.memo) - 1:
            self.emit(op.MEMOIZE)
        else:
            self.write_index(op.BINPUT, op.LONG_BINPUT, index)

    def write_index(self, short: bytes, long: bytes, index: int) -> None:
        if "wide" in self.habits:
            self.emit(long + op.U32.pack(index))
        else:
            super().write_index(short, long, index)

    def write_bool(self, value: bool) -> None:
        if self.protocol >= 2:
            super().write_bool(value)
        else:
            self.emit(op.INT + b"%02d\n" % value)

    def write_int(self, value: int) -> None:
        fits = -(1 << 31) <= value < 1 << 31
        if "wide" in self.habits and abs(value) < 1 << 63:
            self.emit(op.LONG1 + b"\x08" + value.to_bytes(8, "little", signed=True))
        elif not fits and "python2" in self.habits and abs(value) < 1 << 63:
            self.emit(op.INT + b"%d\n" % value)  # Its int had 64 bits, and BININT has 32.
        elif not fits and self.protocol < 2:
            self.emit(op.LONG + b"%dL\n" % value)
        else:
            super().write_int(value)

    def write_text(self, value: str) -> None:
        if "python2" in self.habits:
            self._write_sized(value, (op.SHORT_BINSTRING, op.U8), (op.BINSTRING, op.I32))
        elif self.protocol < 4:
            super().write_text(value)
        elif "wide" in self.habits:
            self._write_sized(value, (op.BINUNICODE8, op.U64))
        else:
            self._write_sized(value, (op.SHORT_BINUNICODE, op.U8), (op.BINUNICODE, op.U32))

    def write_global(self, value: Global) -> None:
        if self.protocol < 3:
            super().write_global(value)
            return
        if self.protocol == 3:
            self.emit(op.GLOBAL + f"{value.module}\n{value.name}\n".encode())
        else:
            # As the one object that has this text, so that the memo finds it again.
            texts = (each for each in self.remembered if type(each) is str)
            self.write(next((text for text in texts if text == value.module), value.module))
            self.write(value.name)
            self.emit(op.STACK_GLOBAL)
        self.remember(value)

    def write_list(self, value: list[Any]) -> None:
        if "marked" in self.habits:
            self._write_marked(value, value, op.LIST)
        else:
            super().write_list(value)

    def write_dict(self, value: dict[Any, Any]) -> None:
        if "marked" in self.habits:
            self._write_marked(value, [part for pair in value.items() for part in pair], op.DICT)
        else:
            super().write_dict(value)

    def write_items(
        self, items: Sequence[tuple[Any, ...]], one: bytes, many: bytes, *, plain: bool
    ) -> None:
        for batch in [[item] for item in items] if "one-by-one" in self.habits else [items]:
            super().write_items(batch, one, many, plain=plain)

    def write_call(self, call: Object, value: Any) -> None:
        if isinstance(value, OrderedDict) and "python2" in self.habits:
            call = Object(call.callable, ([list(pair) for pair in value.items()],), call.state)
        if call.new and self.protocol < 2:
            args = (call.callable, Global("builtins", "object"), None)
            call = Object(Global("copyreg", "_reconstructor"), args, call.state)
        super().write_call(call, value)

    def _write_parts(self, value: Opcodes) -> None:
        for part in value.parts:
            (self.emit if isinstance(part, bytes) else self.write)(part)

    def _write_marked(self, value: Any, parts: Sequence[Any], opcode: bytes) -> None:
        self._write_parts(Opcodes((op.MARK, *(Written(part, part) for part in parts), opcode)))
        self.remember(value)

    def _write_bytes(self, value: bytes) -> None:
        if "python2" in self.habits:
            self._write_sized(value, (op.SHORT_BINSTRING, op.U8), (op.BINSTRING, op.I32))
        elif "wide" in self.habits and self.protocol >= 4:
            self._write_sized(value, (op.BINBYTES8, op.U64))
        else:
            self._write_sized(value, (op.SHORT_BINBYTES, op.U8), (op.BINBYTES, op.U32))

    def _write_sized(self, value: str | bytes, *choices: tuple[bytes, Any]) -> None:
        """With the first opcode whose length is wide enough."""
        data = value.encode("utf-8", "surrogatepass") if isinstance(value, str) else value
        opcode, length = next(each for each in choices if len(data) < 1 << 8 * each[1].size)
        if len(data) >= _FRAME_SIZE:  # CPython puts it between two frames.
            self._end_frame()
            self._framed += opcode + length.pack(len(data)) + data
        else:
            self.emit(opcode + length.pack(len(data)) + data)
        self.remember(value)

    def _write_set(self, value: set[Any]) -> None:
        self.emit(op.EMPTY_SET)
        self.remember(value)
        items = [Written(item, item) for item in value]
        for start in range(0, len(items) + bool(items), BATCH):
            self._write_parts(Opcodes((op.MARK, *items[start : start + BATCH], op.ADDITEMS)))

    def _end_frame(self) -> None:
        if self._has_frames and len(self.out) >= _SHORTEST_FRAME:
            self._framed += op.FRAME + op.U64.pack(len(self.out))
        self._framed += self.out
        self.out.clear()
