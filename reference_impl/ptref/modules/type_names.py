"""TorchScript's names of types, such as `Dict[str, List[int]]`, as trees."""

import re
from functools import lru_cache
from typing import NamedTuple

from ptref.errors import FormatError

LONGEST = 1 << 16

_TOKEN = re.compile(r" *+([A-Za-z_][\w.]*+|\(\)|.|\Z) *+", re.ASCII | re.DOTALL)
_SYNONYMS = {
    "None": "NoneType",
    "torch.Tensor": "Tensor",
    "list": "List",
    "dict": "Dict",
    "tuple": "Tuple",
}


class TypeName(NamedTuple):
    name: str
    parts: tuple["TypeName", ...] = ()


@lru_cache(maxsize=1024)
def parse(text: str) -> TypeName:
    tokens = _TOKEN.findall(text[:LONGEST].replace("Tuple[]", "Tuple[()]"))[::-1]

    def take() -> TypeName:
        # The lite interpreter spells out a named tuple's fields, in brackets after no name.
        name = "" if tokens[-1] == "[" else tokens.pop()
        if not (name[:1].isidentifier() or name == "()" or (not name and tokens[-1:] == ["["])):
            raise ValueError
        parts: list[TypeName] = []
        while tokens[-1] == ("," if parts else "["):
            tokens.pop()
            parts.append(take())
        if parts and tokens.pop() != "]":
            raise ValueError
        return TypeName(_SYNONYMS.get(name, name), tuple(p for p in parts if p.name != "()"))

    try:
        if (found := take()) and not any(tokens):
            return found
    except (ValueError, IndexError):
        pass
    raise FormatError("MODULE-VALUE", f"{text[:80]!r} is no type")
