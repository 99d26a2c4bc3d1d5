"""The pickle machine: a stack, a memo, and one small step for each opcode.

It makes only plain data. What a call, a state or a persistent id stands for is up to a
CallHandler.
"""

import struct
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from ptref.errors import FormatError, UnreadTensorError
from ptref.limits import Limits, past_limit
from ptref.memory import PIECE
from ptref.pickles import footprint
from ptref.pickles import opcodes as op
from ptref.pickles.budget import OBJECTS, Budget
from ptref.pickles.inert import Global, Object

HIGHEST_PROTOCOL = 5
BYTES = "the bytes of its pickles"

_CALLABLE = (Global, Object)
_SHORT = 255
_LINE_PIECE = 1 << 16
_STEPS_BETWEEN_CHECKS = 1 << 8


class Stream(Protocol):
    def read(self, length: int, /) -> bytes: ...
    def readline(self, limit: int, /) -> bytes: ...
    def tell(self) -> int: ...


class CallHandler:
    """By default, every call stays an inert object."""

    budget: Budget  # Of the pickle that is being read.

    def call(self, callee: Global | Object, args: tuple[Any, ...], *, new: bool) -> Any:
        return Object(callee, args, new=new)

    def call_on(self, callee: Global | Object, value: Any) -> Any:
        """A call that has something other than a tuple for its arguments."""
        raise malformed(f"the arguments of a call are a {type(value).__name__}, not a tuple")

    def text(self, data: bytes) -> str:
        return data.decode("utf-8", "surrogatepass")

    def build(self, target: Any, state: Any) -> Any:
        """The target with its state, or another value that takes its place."""
        if not isinstance(target, Object):
            raise malformed(f"a {type(target).__name__} cannot take a state")
        if isinstance(target.state, dict) and isinstance(state, dict):  # A second adds to it.
            names, values = [*target.state, *state], [*target.state.values(), *state.values()]
            self.budget.spend(len(names))
            state = dict(zip(self.budget.keys(names), values, strict=True))
        target.state = state
        return target

    def persistent(self, identifier: Any) -> Any:
        """Whatever goes through the identifier has to count that against the budget."""
        raise FormatError("STORAGE-ID", "a persistent id stands where none can")


def malformed(problem: str) -> FormatError:
    return FormatError("PICKLE-MALFORMED", f"the pickle is malformed: {problem}")


def read(stream: Stream, handler: CallHandler | None = None, limits: Limits | None = None) -> Any:
    """The value of one pickle. The stream is left just past it (PICKLE-STOP)."""
    try:
        return _Machine(stream, handler or CallHandler(), limits or Limits.of_file(None)).run()
    except FormatError as error:
        if error.offset is None:
            error.offset = max(0, stream.tell() - 1)
        raise


class _Machine:
    def __init__(self, stream: Stream, handler: CallHandler, limits: Limits) -> None:
        start = stream.tell()
        self._length: Callable[[], int] = lambda: stream.tell() - start
        self._limits = limits
        self.budget = handler.budget = Budget(self._length, limits, limits.spent["pickle"])
        self.stream = stream
        self.handler = handler
        self.stack: list[Any] = []  # What lies above the last mark.
        self.below_marks: list[list[Any]] = []
        # A list while its places are filled in order, as nearly every pickler fills them.
        self.memo: list[Any] | dict[int, Any] = []
        self._replaced: dict[Object, Any] = {}
        self._frame_end: int | None = None

    def run(self) -> Any:
        try:
            while not self._take_steps():
                pass
            return self.stack.pop()
        except (MemoryError, RecursionError) as error:
            del self.stack, self.below_marks, self.memo  # The refusal itself needs a little.
            lacking = "memory" if isinstance(error, MemoryError) else "recursion"
            raise past_limit(
                lacking, f"the pickle is past this process's limit on {lacking}"
            ) from None
        except IndexError:
            raise malformed("an opcode finds too little on the stack, or no mark") from None
        except UnreadTensorError:
            raise malformed("a tensor stands where a plain value must") from None
        except struct.error:
            raise _cut_off() from None
        except (ValueError, OverflowError) as error:
            raise malformed(str(error)[:200]) from None
        finally:  # Also after a refusal, since the caller may go on to the file's next save.
            self._limits.spent["pickle"] += self._length()

    def _take_steps(self) -> bool:
        """Some hundred, which are then counted against the limits. True once STOP is reached."""
        read, taken = self.stream.read, bytearray()
        try:
            for _ in range(_STEPS_BETWEEN_CHECKS):
                taken += (opcode := read(1))
                if self._frame_end is not None:
                    self._check_frame(opcode, self._frame_end - self._length() + len(opcode))
                if opcode in _VALUES:
                    value = _VALUES[opcode](self)  # First, since taking a mark changes the stack.
                    self.stack.append(value)
                elif opcode in _ACTIONS:
                    _ACTIONS[opcode](self)
                elif opcode == op.STOP:
                    break
                else:
                    raise malformed(f"0x{opcode.hex()} is no opcode") if opcode else _cut_off()
        finally:
            self._note("opcodes", taken)
        self._limits.spend("opcodes", len(taken), "its opcodes")
        self._limits.spend("memory", footprint.of(taken), OBJECTS)
        self._limits.check("pickle", self._length(), BYTES)
        return opcode == op.STOP

    def frame(self) -> None:
        self._frame_end = self.number(op.U64) + self._length()

    def _check_frame(self, opcode: bytes, left: int) -> None:
        """`left` bytes of the frame lay ahead of the opcode (PICKLE-FRAMES).

        Where an opcode runs past a frame's end, Python drops the rest of the frame and goes on
        after it. A reader that went straight on would see other opcodes than PyTorch runs.
        """
        if left < 0:
            raise malformed("a frame ends within an opcode")
        if not left:
            self._frame_end = None
        elif opcode == op.FRAME or (opcode == op.STOP and left > 1):
            raise malformed("a frame is longer than its opcodes")

    def _note(self, kind: Any, found: Any) -> None:
        if self._limits.survey:
            self._limits.survey.note(kind, found)

    def number(self, layout: struct.Struct) -> Any:
        return layout.unpack(self.stream.read(layout.size))[0]

    def counted(self, layout: struct.Struct) -> bytes:
        """A length, and that many bytes. A false length costs only the bytes that are there."""
        (length,) = layout.unpack(self.stream.read(layout.size))
        if length < 0:
            raise malformed("a length is negative")
        if length <= _SHORT:  # The loop of steps sees to their sum.
            if len(data := self.stream.read(length)) < length:
                raise _cut_off()
            return data
        self._limits.check("pickle", self._length() + length, BYTES)
        pieces = []
        while length and (piece := self.stream.read(min(length, PIECE))):
            pieces.append(piece)
            length -= len(piece)
        if length:
            raise _cut_off()
        return b"".join(pieces)

    def line(self) -> bytes:
        pieces = [self.stream.readline(_LINE_PIECE)]
        while not pieces[-1].endswith(b"\n"):
            if len(pieces[-1]) < _LINE_PIECE:
                raise _cut_off()
            # A pipe has to be read byte by byte for the end of a line.
            self._limits.spend("opcodes", _LINE_PIECE, "its opcodes and the bytes of long lines")
            pieces.append(self.stream.readline(_LINE_PIECE))
        return b"".join(pieces)[:-1]

    def protocol(self) -> None:
        if (protocol := self.number(op.U8)) > HIGHEST_PROTOCOL:
            raise malformed(f"its protocol is {protocol}, and {HIGHEST_PROTOCOL} is the highest")
        self._note("protocol", protocol)

    def mark(self) -> None:
        self.below_marks.append(self.stack)
        self.stack = []

    def marked(self) -> list[Any]:
        items, self.stack = self.stack, self.below_marks.pop()
        return items

    def top(self, count: int) -> list[Any]:
        """Take the last items, in their order."""
        items = self.stack[-count:]
        if len(items) < count:
            raise IndexError
        del self.stack[-count:]
        return items

    def put(self, index: int) -> None:
        if type(self.memo) is list and index == len(self.memo):
            self.memo.append(self.stack[-1])
            return
        if type(self.memo) is list and index > len(self.memo):
            self.memo = dict(enumerate(self.memo))
        if type(self.memo) is dict:
            self._limits.spend("memory", footprint.MEMO_ENTRY, OBJECTS)
        self.memo[index] = self.stack[-1]

    def get(self, index: int) -> Any:
        try:
            value = self.memo[index]
        except LookupError:
            raise malformed(f"nothing was put at {index} in the memo") from None
        return self._replaced.get(value, value) if type(value) is Object else value

    def append(self, items: list[Any]) -> None:
        target = self.stack[-1]
        if not isinstance(target, list | Object):
            raise malformed(f"a {type(target).__name__} cannot be appended to")
        (target.items if isinstance(target, Object) else target).extend(items)

    def set_items(self, items: list[Any]) -> None:
        target = self.stack[-1]
        if not isinstance(target, dict | Object):
            raise malformed(f"a {type(target).__name__} has no items to set")
        pairs = target.pairs if isinstance(target, Object) else target
        for key, value in self.pairs(items):
            pairs[key] = value

    def pairs(self, items: list[Any]) -> Iterable[tuple[Any, Any]]:
        if len(items) % 2:
            raise malformed("a key has no value")
        return zip(self.budget.keys(items[::2]), items[1::2], strict=True)

    def add_items(self, items: list[Any]) -> None:
        if not isinstance(self.stack[-1], set):
            raise malformed(f"a {type(self.stack[-1]).__name__} is no set")
        self.stack[-1].update(self.budget.keys(items))

    def python2_string(self, length: struct.Struct) -> str | bytes:
        """Python 2 had one type for text and bytes, so what is not UTF-8 stays bytes."""
        data = self.counted(length)
        try:
            return data.decode()
        except UnicodeDecodeError:
            self._note("bytes", data)
            return data

    def named(self) -> Global:
        return self.global_of(self.line().decode(), self.line().decode())

    def global_of(self, module: Any, name: Any) -> Global:
        if not (isinstance(module, str) and isinstance(name, str)):
            raise malformed("a global's module and name are not text")
        made = self.budget.global_of(module, name).from_python2()
        self._note("global", made)
        return made

    def call(self, callee: Any, args: Any, *, new: bool = False) -> Any:
        if not isinstance(callee, _CALLABLE):
            raise malformed(f"a {type(callee).__name__} cannot be called")
        if new and isinstance(callee, Global):
            self._note("class", callee)
        if not isinstance(args, tuple):
            return self.handler.call_on(callee, args)
        return self.handler.call(callee, args, new=new)

    def call_first(self, items: list[Any]) -> Any:
        return self.call(items[0], tuple(items[1:]))

    def new_with_keywords(self) -> Any:
        callee, args, keywords = self.top(3)
        made = self.call(callee, args, new=True)
        if not isinstance(keywords, dict) or (keywords and not isinstance(made, Object)):
            raise malformed("a call has keywords that it cannot take")
        if keywords:
            made.kwargs = keywords
        return made

    def build(self) -> Any:
        target, state = self.top(2)
        built = self.handler.build(target, state)
        if built is not target:
            self._replaced[target] = built
        return built


def _cut_off() -> FormatError:
    return FormatError("PICKLE-MALFORMED", "the pickle ends before its STOP: it is cut off")


def _decimal(line: bytes) -> int:
    """Only as Python writes it, since it reads 010 as 8, and +1 as True (PICKLE-ODD)."""
    if b"%d" % (number := int(line)) != line:
        raise malformed("an integer is not in plain decimal")
    return number


def _decimal_or_bool(line: bytes) -> int:
    """Before protocol 2, these two spellings were the booleans."""
    return line == b"01" if line in (b"00", b"01") else _decimal(line)


def _index(line: bytes) -> int:
    if not 0 <= (index := int(line)) < 1 << 32:
        raise malformed("a memo index is negative, or has more than 32 bits")
    return index


def _number(layout: struct.Struct) -> Callable[[_Machine], Any]:
    return lambda m: layout.unpack(m.stream.read(layout.size))[0]


def _by_index(
    step: Callable[[_Machine, int], Any], layout: struct.Struct
) -> Callable[[_Machine], Any]:
    return lambda m: step(m, layout.unpack(m.stream.read(layout.size))[0])


# Each of these takes its argument and what it needs of the stack, and gives a value to push.
_VALUES: dict[bytes, Callable[[_Machine], Any]] = {
    op.NONE: lambda m: None,
    op.NEWTRUE: lambda m: True,
    op.NEWFALSE: lambda m: False,
    op.BININT1: _number(op.U8),
    op.BININT2: _number(op.U16),
    op.BININT: _number(op.I32),
    op.INT: lambda m: _decimal_or_bool(m.line()),
    op.LONG: lambda m: _decimal(m.line().removesuffix(b"L")),
    op.LONG1: lambda m: int.from_bytes(m.counted(op.U8), "little", signed=True),
    op.LONG4: lambda m: int.from_bytes(m.counted(op.I32), "little", signed=True),
    op.FLOAT: lambda m: float(m.line()),
    op.BINFLOAT: _number(op.DOUBLE),
    op.UNICODE: lambda m: m.line().decode("raw-unicode-escape"),
    op.SHORT_BINUNICODE: lambda m: m.handler.text(m.counted(op.U8)),
    op.BINUNICODE: lambda m: m.handler.text(m.counted(op.U32)),
    op.BINUNICODE8: lambda m: m.handler.text(m.counted(op.U64)),
    op.SHORT_BINSTRING: lambda m: m.python2_string(op.U8),
    op.BINSTRING: lambda m: m.python2_string(op.I32),
    op.SHORT_BINBYTES: lambda m: m.counted(op.U8),
    op.BINBYTES: lambda m: m.counted(op.U32),
    op.BINBYTES8: lambda m: m.counted(op.U64),
    op.BYTEARRAY8: lambda m: bytearray(m.counted(op.U64)),
    op.EMPTY_TUPLE: lambda m: (),
    op.TUPLE1: lambda m: (m.stack.pop(),),
    op.TUPLE2: lambda m: (m.stack.pop(-2), m.stack.pop()),
    op.TUPLE3: lambda m: tuple(m.top(3)),
    op.TUPLE: lambda m: tuple(m.marked()),
    op.EMPTY_LIST: lambda m: [],
    op.LIST: lambda m: m.marked(),
    op.EMPTY_DICT: lambda m: {},
    op.DICT: lambda m: dict(m.pairs(m.marked())),
    op.EMPTY_SET: lambda m: set(),
    op.FROZENSET: lambda m: frozenset(m.budget.keys(m.marked())),
    op.DUP: lambda m: m.stack[-1],
    op.GET: lambda m: m.get(_index(m.line())),
    op.BINGET: _by_index(_Machine.get, op.U8),
    op.LONG_BINGET: _by_index(_Machine.get, op.U32),
    op.GLOBAL: _Machine.named,
    op.STACK_GLOBAL: lambda m: m.global_of(*m.top(2)),
    op.REDUCE: lambda m: m.call(m.stack.pop(-2), m.stack.pop()),
    op.NEWOBJ: lambda m: m.call(*m.top(2), new=True),
    op.NEWOBJ_EX: _Machine.new_with_keywords,
    op.INST: lambda m: m.call_first([m.named(), *m.marked()]),
    op.OBJ: lambda m: m.call_first(m.marked()),
    op.BUILD: _Machine.build,
    op.PERSID: lambda m: m.handler.persistent(m.line().decode("ascii")),
    op.BINPERSID: lambda m: m.handler.persistent(m.stack.pop()),
}

# These push nothing.
_ACTIONS: dict[bytes, Callable[[_Machine], object]] = {
    op.FRAME: _Machine.frame,
    op.PROTO: _Machine.protocol,
    op.MARK: _Machine.mark,
    op.POP: lambda m: m.stack.pop() if m.stack else m.marked(),
    op.POP_MARK: _Machine.marked,
    op.APPEND: lambda m: m.append(m.top(1)),
    op.APPENDS: lambda m: m.append(m.marked()),
    op.SETITEM: lambda m: m.set_items(m.top(2)),
    op.SETITEMS: lambda m: m.set_items(m.marked()),
    op.ADDITEMS: lambda m: m.add_items(m.marked()),
    op.PUT: lambda m: m.put(_index(m.line())),
    op.BINPUT: _by_index(_Machine.put, op.U8),
    op.LONG_BINPUT: _by_index(_Machine.put, op.U32),
    op.MEMOIZE: lambda m: m.put(len(m.memo)),
}
