"""The data of an inert object, for when its class has to go."""

import contextlib
from datetime import date, datetime, time, timedelta, timezone
from pathlib import PurePath, PurePosixPath, PureWindowsPath
from typing import Any

from ptconform.file_tools.converting import dill_calls, quantized
from ptconform.file_tools.converting.costs import Costs
from ptref import Global, Object

_EMPTY: dict[str, type] = {"collections.defaultdict": dict, "collections.deque": list}
_WORDS = {"pairs": "items"}
_PATHS: dict[str, type[PurePath]] = {
    f"{module}.{pure}{system}Path": cls
    for module in ("pathlib", "pathlib._local")  # The second is Python 3.13's.
    for pure in ("", "Pure")
    for system, cls in (("Posix", PurePosixPath), ("Windows", PureWindowsPath))
}
_MOMENTS: dict[str, Any] = {f"datetime.{cls.__name__}": cls for cls in (date, time, datetime)}
_MOST_PATH_PARTS = 4096
_LAZY = ("torch.nn.parameter.UninitializedParameter", "torch.nn.parameter.UninitializedBuffer")
_PLAIN = (str, bytes, int, float, complex)


def described(call: Object) -> str:
    if call.name in _LAZY:
        return "a lazy weight, which is not made yet"
    if quantized.packed_state(call) is not None:
        return "packed parameters, of a C++ class"
    if name := dill_calls.code_name(call):
        return f"the code of {name[:200]}"
    name = call.name or dill_calls.code_name(call.callable)
    return f"the class {name[:200]}" if name else "an object"


def data_of(call: Object, costs: Costs) -> tuple[Any, str] | None:
    """A plain value that may still hold other objects, and what it is. None if it has no data."""
    if call.name in _LAZY:  # Its argument is only requires_grad.
        return None
    if (packed := quantized.packed_state(call)) is not None:
        return packed, "its state"
    if name := dill_calls.code_name(call):
        return name, "its name"
    attributes = attributes_of(call.state, costs)
    state = call.state if attributes is None else attributes
    named = {"pairs": call.pairs, "items": call.items, "state": state}
    named |= {"arguments": call.args, "keywords": call.kwargs}
    parts = {name: part for name, part in named.items() if not _is_empty(part)}
    if (text := _as_text(call, costs)) is not None and parts.keys() <= {"arguments"}:
        return text, "text"
    is_container = call.name in _EMPTY and len(call.args) <= 2 and all(map(_is_setting, call.args))
    if is_container and parts.keys() <= {"arguments"}:
        return _EMPTY[call.name](), "a plain container"
    if attributes and _repeats(attributes, call.pairs):
        del parts["state"]
    if not parts:
        return None
    first, *others = parts
    # What a container was made with is a setting, such as a default or a greatest length.
    if others and not (others == ["arguments"] and is_container):
        return parts, f"a dict of its {' and '.join(parts)}"
    if first == "arguments" and len(call.args) == 1 and isinstance(call.args[0], _PLAIN):
        return call.args[0], "its argument"  # Such as the value of an enum's member.
    is_attributes = first == "state" and attributes is not None
    return parts[first], f"its {'attributes' if is_attributes else _WORDS.get(first, first)}"


def attributes_of(state: Any, costs: Costs) -> dict[Any, Any] | None:
    """None for a state that only the class can make sense of."""
    match state:
        case dict():
            return state
        case (dict() | None) as own, dict(slots) if isinstance(state, tuple):
            costs.spend(len(own or ()) + len(slots))
            if all(type(name) is str for name in (*(own or ()), *slots)):
                return (own or {}) | slots
    return None


def builtin_attributes(call: Object) -> dict[str, Any] | None:
    """Those of a bound method or a partial function, whose pickles do not name them."""
    match call.name or dill_calls.builtin_class(call), call.args, call.state:
        case ("builtins.getattr", (owner, str()), None) | ("MethodType", (_, owner), None):
            return {"__self__": owner}
        case "functools.partial" | "PartialType", _, (function, args, keywords, None):
            return {"func": function, "args": args, "keywords": keywords}
    return None


def _as_text(call: Object, costs: Costs) -> str | None:
    if call.name not in _PATHS:
        return _moment(call) if call.name in _MOMENTS else None
    if len(call.args) > _MOST_PATH_PARTS or not all(type(each) is str for each in call.args):
        return None
    costs.spend(len(call.args))  # Any number of objects can share them.
    costs.spend_on_text(sum(map(len, call.args)))
    return str(_PATHS[call.name](*call.args))


def _moment(call: Object) -> str | None:
    """In ISO 8601. Only the rules of a named zone could tell its offset."""
    # The class takes its pickled bytes unchecked, and `replace` then refuses what is out of range.
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        match _MOMENTS[call.name], *call.args[:3]:
            case cls, bytes(fields):
                return str(cls(fields).replace().isoformat())
            case cls, bytes(fields), Object(Global("datetime", "timezone"), (Object() as by, *_)):
                zone = timezone(timedelta(*by.args[:3]))
                return str(cls(fields).replace(tzinfo=zone).isoformat())
    return None


def _is_empty(part: Any) -> bool:
    return part is None or (isinstance(part, dict | list | tuple) and not part)


def _repeats(state: dict[Any, Any], pairs: dict[Any, Any]) -> bool:
    """A dict whose items are also its attributes is pickled with both."""
    return len(state) <= len(pairs) and all(
        key in pairs and _is_same(pairs[key], each) for key, each in state.items()
    )


def _is_same(first: Any, second: Any) -> bool:
    """The memo does not hold numbers."""
    are_numbers = type(first) is type(second) and type(first) in (int, float)
    return first is second or (are_numbers and first == second)


def _is_setting(argument: Any) -> bool:
    return _is_empty(argument) or isinstance(argument, int | Global | Object)
