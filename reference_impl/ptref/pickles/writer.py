"""Writing protocol 2, opcode for opcode as CPython's pickler does (SAVE-IDENTICAL).

It writes only plain data. A checkpoint and a module each have a subclass, whose `reduce` says what
call stands for anything else.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from ptref.errors import FormatError
from ptref.pickles import opcodes as op
from ptref.pickles.inert import Global, Object

BATCH = 1000

_ENCODE = Global("_codecs", "encode")


class PersistentId(NamedTuple):
    """To a writer: a reference to something that is kept outside the pickle."""

    value: Any


class Distinct(str):
    """Text that the memo tells from every equal text, even of one character."""

    __slots__ = ()


class Pickler:
    longest_short_tuple = 3  # Up to this length, a tuple has an opcode of its own.

    def __init__(self) -> None:
        self.out = bytearray()
        self.memo: dict[Hashable, int] = {}  # A global is found by its name, all else by its id.
        self.remembered: list[Any] = []  # By index. While a value is here, no other can get its id.
        self.writers: dict[type, Callable[[Any], None]] = {
            type(None): lambda _: self.emit(op.NONE),
            bool: self.write_bool,
            int: self.write_int,
            float: lambda value: self.emit(op.BINFLOAT + op.DOUBLE.pack(value)),
            str: self.write_text,
            Distinct: self.write_text,
            tuple: self.write_tuple,
            list: self.write_list,
            dict: self.write_dict,
            Global: self.write_global,
        }

    def dump(self, value: Any) -> bytes:
        self.emit(op.PROTO + b"\x02")
        self.write(value)
        self.emit(op.STOP)
        return bytes(self.out)

    def reduce(self, value: Any) -> Any:
        """The call, the persistent id or the plainer value that stands for a value."""
        if isinstance(value, Object | PersistentId):
            return value
        if isinstance(value, bytes):
            return Object(_ENCODE, (value.decode("latin1"), "latin1"))
        if isinstance(value, bytearray):
            return Object(Global("builtins", "bytearray"), (bytes(value),) if value else ())
        if isinstance(value, complex):
            return Object(Global("builtins", "complex"), (value.real, value.imag))
        if type(value) in (set, frozenset):
            return Object(Global("builtins", type(value).__name__), (list(value),))
        kind = f"{type(value).__module__}.{type(value).__qualname__}"
        raise FormatError("SAVE-VALUE", f"a checkpoint cannot hold a {kind}")

    def emit(self, data: bytes) -> None:
        self.out += data

    def write(self, value: Any) -> None:
        kind = type(value)
        if (key := value if kind is Global else id(value)) in self.memo:
            self.write_index(op.BINGET, op.LONG_BINGET, self.memo[key])
        elif kind in self.writers:
            self.writers[kind](value)
        else:
            self.write_reduced(value)

    def write_reduced(self, value: Any) -> None:
        reduced = self.reduce(value)
        if isinstance(reduced, PersistentId):
            self.write(reduced.value)
            self.emit(op.BINPERSID)
        elif isinstance(reduced, Object):
            self.write_call(reduced, value)
        else:
            self.write(reduced)

    def remember(self, value: Any) -> None:
        index = self.memo[value if type(value) is Global else id(value)] = len(self.remembered)
        self.remembered.append(value)
        self.write_index(op.BINPUT, op.LONG_BINPUT, index)

    def write_index(self, short: bytes, long: bytes, index: int) -> None:
        self.out += short + op.U8.pack(index) if index < 256 else long + op.U32.pack(index)

    def write_bool(self, value: bool) -> None:
        self.out += op.NEWTRUE if value else op.NEWFALSE

    def write_int(self, value: int) -> None:
        if 0 <= value < 1 << 8:
            self.out += op.BININT1 + op.U8.pack(value)
        elif 0 <= value < 1 << 16:
            self.out += op.BININT2 + op.U16.pack(value)
        elif -(1 << 31) <= value < 1 << 31:
            self.out += op.BININT + op.I32.pack(value)
        else:
            self.write_long(value, max(value, ~value).bit_length() // 8 + 1)

    def write_long(self, value: int, length: int) -> None:
        self.out += (
            op.LONG1 + op.U8.pack(length) if length < 256 else op.LONG4 + op.I32.pack(length)
        )
        self.out += value.to_bytes(length, "little", signed=True)

    def encoded(self, text: str) -> bytes:
        return text.encode("utf-8", "surrogatepass")

    def write_text(self, value: str) -> None:
        if len(data := self.encoded(value)) >= 1 << 32:
            raise FormatError("SAVE-VALUE", "text or bytes of 4 GiB must be saved as a tensor")
        self.out += op.BINUNICODE + op.U32.pack(len(data)) + data
        self.remember(value)

    def write_global(self, value: Global) -> None:
        old = value.to_python2()
        if not str(old).isprintable():
            raise FormatError("SAVE-VALUE", f"the name {str(old)[:80]!r} does not fit on a line")
        self.emit(op.GLOBAL + f"{old.module}\n{old.name}\n".encode())
        self.remember(value)

    def write_tuple(self, value: tuple[Any, ...]) -> None:
        is_short = len(value) <= self.longest_short_tuple
        if not is_short:
            self.out += op.MARK
        for item in value:
            self.write(item)
        if id(value) in self.memo:  # It holds itself, so writing its items has written it.
            self.write_again(value, op.POP * len(value) if is_short else op.POP_MARK)
            return
        self.out += op.SHORT_TUPLES[len(value)] if is_short else op.TUPLE
        if value:
            self.remember(value)

    def write_again(self, value: Any, drop: bytes) -> None:
        self.out += drop
        self.write_index(op.BINGET, op.LONG_BINGET, self.memo[id(value)])

    def write_list(self, value: list[Any]) -> None:
        self.emit(op.EMPTY_LIST)
        self.remember(value)
        self.write_items([(item,) for item in value], op.APPEND, op.APPENDS, plain=True)

    def write_dict(self, value: dict[Any, Any]) -> None:
        self.emit(op.EMPTY_DICT)
        self.remember(value)
        self.write_items(list(value.items()), op.SETITEM, op.SETITEMS, plain=True)

    def write_items(
        self, items: Sequence[tuple[Any, ...]], one: bytes, many: bytes, *, plain: bool
    ) -> None:
        """CPython batches the items of a plain list or dict a little unlike any others."""
        ends_empty = plain and many == op.SETITEMS and bool(items)
        for start in range(0, len(items) + ends_empty, BATCH):
            batch = items[start : start + BATCH]
            single = len(items if plain else batch) == 1
            self.emit(b"" if single else op.MARK)
            for item in batch:
                for part in item:
                    self.write(part)
            self.emit(one if single else many)

    def write_call(self, call: Object, value: Any) -> None:
        self.write(call.callable)
        self.write(call.args)
        if call.kwargs:
            self.write(call.kwargs)
        self.out += op.NEWOBJ_EX if call.kwargs else op.NEWOBJ if call.new else op.REDUCE
        if id(value) in self.memo:
            self.write_again(value, op.POP)
        else:
            self.remember(value)
        if call.items:
            self.write_items([(item,) for item in call.items], op.APPEND, op.APPENDS, plain=False)
        if call.pairs:
            self.write_items(list(call.pairs.items()), op.SETITEM, op.SETITEMS, plain=False)
        if call.state is not None:
            self.write(call.state)
            self.emit(op.BUILD)
