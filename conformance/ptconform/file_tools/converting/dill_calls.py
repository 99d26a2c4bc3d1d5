"""What dill writes in place of a plain pickle: builtin types as calls, and classes by value."""

import contextlib
from typing import Any, NamedTuple

from ptconform.file_tools.converting.costs import Costs
from ptref import Global, Object
from ptref.values import arrays

_MODULES = ("dill._dill", "dill.dill")


class ClassByValue(NamedTuple):
    name: str
    bases: tuple[Any, ...]
    members: dict[Any, Any]


def _arguments(value: Any, function: str) -> tuple[Any, ...]:
    """Those of a call to this function of dill. Any other value has none."""
    match value:
        case Object(Global(module, name), args) if module in _MODULES and name == function:
            return args
    return ()


def builtin_class(call: Object) -> str:
    """As "set" or "MethodType". Empty for a call to anything else."""
    match _arguments(call.callable, "_load_type"):
        case (str(name),):
            return name
    return ""


def set_members(value: Any) -> list[Any] | None:
    match value:
        case Object(args=(list(members),)) if builtin_class(value) in ("set", "frozenset"):
            return members
    return None


def plain_value(call: Object, costs: Costs) -> Any:
    """The bytes, number or array that it stands for, or None."""
    match builtin_class(call), *call.args[:3]:
        case ("bytes",):
            return b""
        case ("bytearray",):
            return bytearray()
        case "bytearray", bytes(data):
            costs.spend_on_bytes(len(data))
            return bytearray(data)
        case "complex", float(real), float(imaginary):
            return complex(real, imaginary)
    match _arguments(call, "_create_array"):
        case Global() as maker, tuple(args), (int(), _, _, _, data) as state, None:
            # No bytes at all are a call too.
            data = b"" if isinstance(data, Object) and builtin_class(data) == "bytes" else data
            if isinstance(data, bytes):
                costs.spend_on_bytes(len(data))
                with contextlib.suppress(ValueError):  # A shape that numpy cannot have.
                    return arrays.build(Object(maker, args[:1]), (*state[:4], data))
    return None


def class_by_value(value: Any) -> ClassByValue | None:
    match _arguments(value, "_create_type"):
        case _, str(name), tuple(bases), dict(members):
            return ClassByValue(name, bases, members)
    return None


def code_name(value: Any) -> str | None:
    """The name of a class or a function that is pickled as a call."""
    if cls := class_by_value(value):
        return cls.name
    match _arguments(value, "_create_function"):
        case _, _, str(name), *_:
            return name
    match _arguments(value, "_load_type") or _arguments(value, "_create_namedtuple"):
        case str(name), *_:
            return name
    return None
