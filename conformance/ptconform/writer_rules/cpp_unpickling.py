"""Following a pickle as the C++ unpickler does, which is stricter about types than ptref.

The pickle has passed ptref, so its stack is sound. Nothing is called.
"""

import io
import pickletools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

_OPCODE_OF_BYTE = {each.code.encode("latin-1"): each for each in pickletools.opcodes}
_TUPLE_LENGTHS = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
_VIEWS = ("torch._utils _rebuild_tensor_v2", "torch._utils _rebuild_qtensor")


@dataclass
class _Unfinished:
    """What NEWOBJ leaves. Only BUILD makes an object of it, and the memo does not see that."""

    class_name: str


@dataclass
class Followed:
    problems: list[str] = field(default_factory=list)
    states: list[tuple[str, list[Any]]] = field(default_factory=list)  # A class, and the keys.


def _call_problems(name: Any, arguments: Any) -> Iterator[str]:
    if name in _VIEWS and not all(isinstance(each, tuple) for each in arguments[2:4]):
        yield "a size or strides that are no tuple"
    if name == "torch device" and len(arguments) > 1:
        yield "a device with its index as a second argument"


class _Machine:
    """A list or a dict is the list of all that was put in it."""

    def __init__(self) -> None:
        self.found = Followed()
        self._stack: list[Any] = []
        self._marks: list[int] = []
        self._memo: dict[int, Any] = {}
        self._states: dict[int, list[Any]] = {}

    def _from(self, start: int) -> list[Any]:
        items, self._stack[start:] = self._stack[start:], []
        return items

    def _last(self, count: int) -> list[Any]:
        return self._from(len(self._stack) - count)

    def step(self, opcode: str, argument: Any) -> None:
        match opcode:
            case "PROTO" | "STOP":
                pass
            case "MARK":
                self._marks.append(len(self._stack))
            case "BINPUT" | "LONG_BINPUT":
                self._memo[argument] = self._stack[-1]
            case "APPEND" | "SETITEM" | "APPENDS" | "SETITEMS":
                count = {"APPEND": 1, "SETITEM": 2}.get(opcode)
                items = self._last(count) if count else self._from(self._marks.pop())
                if isinstance(self._stack[-1], list):
                    self._stack[-1] += items
            case _:
                self._stack.append(self._made(opcode, argument))

    def _made(self, opcode: str, argument: Any) -> Any:
        problems = self.found.problems
        match opcode:
            case "BINGET" | "LONG_BINGET":
                if isinstance(self._memo[argument], _Unfinished):
                    problems.append("an object that was put in the memo before its BUILD")
                return self._memo[argument]
            case "EMPTY_LIST" | "EMPTY_DICT":
                return []
            case "LIST" | "DICT":
                return self._from(self._marks.pop())
            case "TUPLE":
                return tuple(self._from(self._marks.pop()))
            case _ if opcode in _TUPLE_LENGTHS:
                return tuple(self._last(_TUPLE_LENGTHS[opcode]))
            case "NEWOBJ":
                return _Unfinished(str(self._last(2)[0]).replace(" ", "."))
            case "BUILD":
                target, state = self._last(2)
                if isinstance(target, _Unfinished) and isinstance(state, list):
                    if id(state) in self._states:  # Any number of objects can be given one.
                        return None
                    self._states[id(state)] = state
                    self.found.states.append((target.class_name, state[::2]))
            case "REDUCE":
                problems += _call_problems(*self._last(2))
            case "BINPERSID":
                if not isinstance(identifier := self._stack.pop(), tuple):
                    problems.append("a persistent id that is no tuple")
                elif not isinstance(identifier[2], str):
                    problems.append("a storage's key that is no text")
            case _:
                return argument
        return None


def opcodes(pickle: bytes) -> Iterator[tuple[str, Any, int]]:
    """Names, arguments and places. pickletools.genops would refuse a string that is not UTF-8."""
    stream, name = io.BytesIO(pickle), ""
    while name != "STOP":
        position, opcode = stream.tell(), _OPCODE_OF_BYTE[stream.read(1)]
        if (name := opcode.name) == "BINUNICODE":
            data = stream.read(int.from_bytes(stream.read(4), "little"))
            yield name, data.decode("utf-8", "surrogateescape"), position
        else:
            yield name, opcode.arg and opcode.arg.reader(stream), position


def follow(pickle: bytes) -> Followed:
    """It may have only the opcodes that the C++ unpickler knows."""
    machine = _Machine()
    for opcode, argument, _ in opcodes(pickle):
        machine.step(opcode, argument)
    return machine.found
