"""Writing protocol 2, opcode for opcode as CPython's pickler does (SAVE-IDENTICAL).

It writes only plain data. A subclass's `reduce` says what call stands for anything else.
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


def indexed(short: bytes, long: bytes, index: int) -> bytes:
    return short + op.U8.pack(index) if index < 256 else long + op.U32.pack(index)


def integer(value: int) -> bytes:
    if 0 <= value < 1 << 8:
        return op.BININT1 + op.U8.pack(value)
    if 0 <= value < 1 << 16:
        return op.BININT2 + op.U16.pack(value)
    if -(1 << 31) <= value < 1 << 31:
        return op.BININT + op.I32.pack(value)
    length = max(value, ~value).bit_length() // 8 + 1
    head = op.LONG1 + op.U8.pack(length) if length < 256 else op.LONG4 + op.I32.pack(length)
    return head + value.to_bytes(length, "little", signed=True)


class Pickler:
    def __init__(self) -> None:
        self.out = bytearray()
        # The values are kept, so that no other can come to have the same id.
        self.memo: dict[Hashable, tuple[int, Any]] = {}
        self.unnamed = 0  # Places of the memo that are taken, but will never be fetched.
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
        if not self.recall(value):
            (self.writers.get(type(value)) or self.write_reduced)(value)

    def write_reduced(self, value: Any) -> None:
        reduced = self.reduce(value)
        if isinstance(reduced, PersistentId):
            self.write(reduced.value)
            self.emit(op.BINPERSID)
        elif isinstance(reduced, Object):
            self.write_call(reduced, value)
        else:
            self.write(reduced)

    def recall(self, value: Any) -> bool:
        """Fetch it from the memo, if it is there."""
        found = self.memo.get(value if type(value) is Global else id(value))
        if found:
            self.write_index(op.BINGET, op.LONG_BINGET, found[0])
        return found is not None

    def fetching(self, value: Any) -> bytes:
        """The opcode that would do that, or nothing."""
        found = self.memo.get(value if type(value) is Global else id(value))
        return indexed(op.BINGET, op.LONG_BINGET, found[0]) if found else b""

    def remember(self, value: Any) -> None:
        index = len(self.memo) + self.unnamed
        self.memo[value if type(value) is Global else id(value)] = (index, value)
        self.write_index(op.BINPUT, op.LONG_BINPUT, index)

    def write_index(self, short: bytes, long: bytes, index: int) -> None:
        self.out += indexed(short, long, index)

    def write_bool(self, value: bool) -> None:
        self.emit(op.NEWTRUE if value else op.NEWFALSE)

    def write_int(self, value: int) -> None:
        self.emit(integer(value))

    def write_text(self, value: str) -> None:
        data = value.encode("utf-8", "surrogatepass")
        if len(data) >= 1 << 32:
            raise FormatError("SAVE-VALUE", "text or bytes of 4 GiB must be saved as a tensor")
        self.emit(op.BINUNICODE + op.U32.pack(len(data)) + data)
        self.remember(value)

    def write_global(self, value: Global) -> None:
        old = value.to_python2()
        if not str(old).isprintable():
            raise FormatError("SAVE-VALUE", f"the name {str(old)[:80]!r} does not fit on a line")
        self.emit(op.GLOBAL + f"{old.module}\n{old.name}\n".encode())
        self.remember(value)

    def is_short_tuple(self, value: tuple[Any, ...]) -> bool:
        return len(value) < len(op.SHORT_TUPLES)

    def write_tuple(self, value: tuple[Any, ...]) -> None:
        short = self.is_short_tuple(value)
        self.emit(b"" if short else op.MARK)
        for item in value:
            self.write(item)
        if id(value) in self.memo:  # It holds itself, so writing its items has written it.
            self.write_again(value, op.POP * len(value) if short else op.POP_MARK)
            return
        self.emit(op.SHORT_TUPLES[len(value)] if short else op.TUPLE)
        if value:
            self.remember(value)

    def write_again(self, value: Any, drop: bytes) -> None:
        self.emit(drop)
        self.recall(value)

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
        self.emit(op.NEWOBJ_EX if call.kwargs else op.NEWOBJ if call.new else op.REDUCE)
        if id(value) in self.memo:
            self.write_again(value, op.POP)
        else:
            self.remember(value)
        self.write_items([(item,) for item in call.items], op.APPEND, op.APPENDS, plain=False)
        self.write_items(list(call.pairs.items()), op.SETITEM, op.SETITEMS, plain=False)
        if call.state is not None:
            self.write(call.state)
            self.emit(op.BUILD)
