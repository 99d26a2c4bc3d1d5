"""TorchScript's names of types, such as `Dict[str, List[int]]`, as trees."""

import re
from typing import Any, NamedTuple

from ptref.errors import FormatError
from ptref.limits import past_limit
from ptref.values.typed import ScriptDict, ScriptList

_LONGEST, _DEEPEST = 1 << 16, 100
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

    def __str__(self) -> str:
        if self.name != "Tuple" and not self.parts:
            return self.name
        return f"{self.name}[{', '.join(map(str, self.parts)) or '()'}]"


def check_length(text: str) -> None:
    if len(text) > _LONGEST:
        problem = f"a type is past the limit of {_LONGEST} characters"
        raise past_limit("type_name", problem, "MODULE-VALUE")


def parse(text: str) -> TypeName:
    check_length(text)
    tokens = _TOKEN.findall(text.replace("Tuple[]", "Tuple[()]"))[::-1]

    def take(levels: int) -> TypeName:
        if not levels:
            problem = f"a type is past the limit of {_DEEPEST} levels"
            raise past_limit("type_depth", problem, "MODULE-VALUE")
        # The lite interpreter spells out a named tuple's fields, in brackets after no name.
        name = "" if tokens[-1] == "[" else tokens.pop()
        if not (name[:1].isidentifier() or name == "()" or (not name and tokens[-1:] == ["["])):
            raise ValueError
        parts: list[TypeName] = []
        while tokens[-1] == ("," if parts else "["):
            tokens.pop()
            parts.append(take(levels - 1))
        if parts and tokens.pop() != "]":
            raise ValueError
        return TypeName(_SYNONYMS.get(name, name), tuple(p for p in parts if p.name != "()"))

    try:
        if (found := take(_DEEPEST)) and not any(tokens):
            return found
    except (ValueError, IndexError, RecursionError):
        pass
    raise FormatError("MODULE-VALUE", f"{text[:80]!r} is no type")


def typed_as(value: Any, wanted: TypeName) -> Any:
    """With its type on each plain list and dict. Whether their items fit is not looked at."""
    match wanted:
        case TypeName("List", (item,)) if type(value) is list:
            return ScriptList((typed_as(each, item) for each in value), str(wanted))
        case TypeName("Dict", (_, item)) if type(value) is dict:
            return ScriptDict({k: typed_as(each, item) for k, each in value.items()}, str(wanted))
        case TypeName("Tuple", parts) if type(value) is tuple and len(value) == len(parts):
            return tuple(map(typed_as, value, parts))
        case TypeName("Optional", (item,)):
            return typed_as(value, item)
    return value
