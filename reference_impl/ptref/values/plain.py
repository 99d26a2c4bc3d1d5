"""The values of Python and PyTorch that are pickled as calls, and hold no data of a tensor."""

import codecs
from collections import Counter, OrderedDict
from dataclasses import dataclass
from typing import Any

from ptref.pickles.budget import Budget
from ptref.pickles.inert import Global, Object


class Size(tuple[int, ...]):
    """A torch.Size."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Device:
    type: str
    index: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Device":
        if len(text) >= _LONGEST_WORD:
            raise ValueError("no device has so long a name")
        kind, _, index = text.partition(":")
        return cls(kind, int(index) if index else None)

    def __str__(self) -> str:
        return self.type if self.index is None else f"{self.type}:{self.index}"


@dataclass(frozen=True, slots=True)
class Layout:
    name: str  # As "strided" or "sparse_coo".


_LATIN_1 = ("latin1", "latin-1")
_LONGEST_WORD = 100


def call(name: str, args: tuple[Any, ...], budget: Budget) -> Any:
    """The value, or None for any other call: one with unusual arguments stays inert too."""
    match name, *args:
        case ("collections.OrderedDict",):
            return OrderedDict()
        case "collections.OrderedDict", [*pairs] if all(map(_is_pair, pairs)):  # From Python 2.
            keys = budget.keys(pair[0] for pair in pairs)
            return OrderedDict(zip(keys, (pair[1] for pair in pairs), strict=True))
        case "collections.OrderedDict", dict(items):
            return OrderedDict(zip(budget.keys(items), items.values(), strict=True))
        case "collections.Counter", dict(counts):
            return Counter(dict(zip(budget.keys(counts), counts.values(), strict=True)))
        case "_codecs.encode", str(text), str(encoding) if encoding in _LATIN_1:
            return codecs.latin_1_encode(text)[0]
        case ("builtins.bytes",):
            return b""
        case ("builtins.bytearray",):
            return bytearray()
        case "builtins.bytearray", bytes(data):
            return bytearray(data)
        case "builtins.bytearray", str(text), str(encoding) if encoding in _LATIN_1:
            return bytearray(text, "latin1")
        case "builtins.set", [*items]:
            return set(budget.keys(items))
        case "builtins.frozenset", [*items]:
            return frozenset(budget.keys(items))
        case "builtins.complex", float(real), float(imaginary):
            return complex(real, imaginary)
        case "torch.Size", [*lengths] if all(type(length) is int for length in lengths):
            return Size(lengths)
        case "torch.device", str(text) if len(text) < _LONGEST_WORD:
            return Device.parse(text)
        case "torch.device", str(kind), int(index) if ":" not in kind and abs(index) < 1 << 63:
            return Device(kind, index) if len(kind) < _LONGEST_WORD // 2 else None
        case "torch.serialization._get_layout", str(text) if text.startswith("torch."):
            return Layout(text.removeprefix("torch.")) if len(text) < _LONGEST_WORD else None
        case "builtins.getattr", Global() as outer, str(inner) if "." not in inner:
            return budget.global_of(outer.module, f"{outer.name}.{inner}")  # VALUE-INNER-CLASS
        # How protocols 0 and 1 spell NEWOBJ.
        case "copyreg._reconstructor", Global() as cls, Global("builtins", "object"), None:
            return Object(cls, new=True)
    return None


def _is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2


def reduce(value: Any) -> Object | None:
    """The reverse of `call`, for the values that a pickler does not know."""
    if isinstance(value, OrderedDict):
        attributes = getattr(value, "__dict__", None) or None
        return Object(Global("collections", "OrderedDict"), (), attributes, pairs=value)
    if isinstance(value, Counter):
        return Object(Global("collections", "Counter"), (dict(value),))
    if isinstance(value, Size):
        return Object(Global("torch", "Size"), ((*value,),))
    if isinstance(value, Device):
        index = () if value.index is None else (value.index,)
        return Object(Global("torch", "device"), (value.type, *index))
    if isinstance(value, Layout):
        return Object(Global("torch.serialization", "_get_layout"), (f"torch.{value.name}",))
    return None
