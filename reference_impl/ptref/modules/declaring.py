"""The types of the values that are about to be saved, and a class for each object that needs one.

PyTorch trusts the declarations, so a value that contradicts its own is never written.
"""

import keyword
import re
from functools import cache
from typing import Any

import numpy as np

from ptref.modules import type_names
from ptref.modules.allowed_values import cannot_hold, refusal
from ptref.modules.declarations import CUSTOM_PREFIX, Classes, Declaration
from ptref.modules.model import OpaqueObject, ScriptEnum, ScriptObject
from ptref.modules.type_names import TypeName
from ptref.values.composite import MetaTensor
from ptref.values.plain import Device
from ptref.values.quantized import QuantizedTensor
from ptref.values.sparse import SparseTensor
from ptref.values.tensor import Tensor
from ptref.values.typed import ScriptDict, ScriptList

_SIMPLE: dict[type, str] = {
    type(None): "NoneType",
    **{kind: kind.__name__ for kind in (bool, int, float, complex, str, Device)},
    **dict.fromkeys((Tensor, QuantizedTensor, SparseTensor, MetaTensor, np.ndarray), "Tensor"),
}
_KEY_TYPES = ("str", "int", "float", "complex", "bool", "Tensor", "Device")
_GENERIC_TYPES = ("List", "Dict", "Tuple", "Optional", "Union", "Future", "Await", "RRef")
_OTHER_TYPES = ("Any", "number", "Generator", "Stream", "Capsule")
_UNNAMED = "__torch__.Module"
_MANGLED = re.compile(r"\.___torch_mangle_[0-9]+$")
_CONTAINERS = {"List": list, "Dict": dict, "Tuple": tuple}
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_INTEGER = re.compile(r"-?[0-9]{1,19}")
_PLAIN_STRING = re.compile(r'"[^"\\]*"')
_ESCAPES = {code: f"\\{code:03o}" for code in range(32)} | {ord("\\"): "\\\\", ord('"'): '\\"'}
# TorchScript's own keywords, and those of Python.
_RESERVED = {*keyword.kwlist, "NoneType", "Ellipsis"}
_RESERVED |= {"__parameters__", "__buffers__", "__annotations__"}


class Declarer:
    """`sources` grows by the classes that had to be declared. With `is_fixed`, none can be."""

    def __init__(self, sources: dict[str, str], *, is_fixed: bool = False) -> None:
        self.sources = dict(sources)
        self.classes = Classes(sources)
        self._is_fixed = is_fixed
        self._names: dict[ScriptObject, str] = {}
        self._checked: dict[tuple[int, int], tuple[bool, Any, TypeName]] = {}
        self._added: dict[str, str] = {}  # The text of each new class, by its name.
        self._known_tags: set[str] = set()
        self._next_number = 0
        self._parsed = cache(type_names.parse)  # `_checked` needs one tree for each text.

    def type_of(self, value: Any) -> str:
        found = self._type_of(value.item() if isinstance(value, np.generic) else value)
        if found not in _SIMPLE.values():
            type_names.check_length(found)
        return found

    def tag_of(self, container: Any) -> str:
        """PyTorch takes the items for what their container's type says, without a look."""
        tag = self.type_of(container)
        if not self._holds(container, self._parsed(tag)):
            raise refusal(f"a {tag[:200]} has an item of another type")
        if tag not in self._known_tags:
            self._check_known(self._parsed(tag))
            self._known_tags.add(tag)
        return tag

    def _check_known(self, kind: TypeName) -> None:
        """An empty container can claim any type, and PyTorch refuses one that it cannot find."""
        name, parts = kind
        if name in _GENERIC_TYPES:
            if name == "Dict" and parts and parts[0].name not in (*_KEY_TYPES, "Any"):
                raise refusal(f"a dict in a module cannot have keys of the type {parts[0]!s:.80}")
            for part in parts:
                self._check_known(part)
        elif name not in (*_SIMPLE.values(), *_OTHER_TYPES) and not self._is_class(name):
            raise refusal(f"{name[:200]!r} is no type that the module knows")

    def _is_class(self, name: str) -> bool:
        if name.startswith(CUSTOM_PREFIX) or name in self._added:
            return True
        return "." in name if self._is_fixed else self.classes.find(name) is not None

    def _type_of(self, value: Any) -> str:
        match value:
            case ScriptList() | ScriptDict():
                self._parsed(value.type)  # It becomes a part of the code.
                return value.type
            case ScriptObject() | OpaqueObject() | ScriptEnum():
                return self.class_of(value)
            case tuple():
                return f"Tuple[{', '.join(map(self.type_of, value)) or '()'}]"
            case list():
                return f"List[{self._common(value, 'ScriptList([...], ')}]"
            case dict():
                keys, values = (self._common(v, "ScriptDict({...}, ") for v in _columns(value))
                if keys not in _KEY_TYPES:
                    raise refusal(f"a dict in a module cannot have keys of the type {keys[:80]}")
                return f"Dict[{keys}, {values}]"
        if type(value) not in _SIMPLE:
            raise cannot_hold(value)
        return _SIMPLE[type(value)]

    def _common(self, values: list[Any], remedy: str) -> str:
        types = set(map(self.type_of, values))
        if len(types - {"NoneType"}) != 1 and types != {"NoneType"}:
            problem = "has values of several types" if types else "is empty"
            raise refusal(f"a container {problem}; give its type, with ptref.{remedy}type)")
        only = min(types - {"NoneType"} or types)
        return only if len(types) == 1 else f"Optional[{only}]"

    def class_of(self, value: ScriptObject | OpaqueObject | ScriptEnum) -> str:
        if not isinstance(value, ScriptObject):
            if not self._is_fixed and not value.class_name.startswith(CUSTOM_PREFIX):
                _check_kind(value, self.classes[value.class_name])
            return value.class_name
        if value not in self._names:
            self._names[value] = self._class_for(value)
        return self._names[value]

    def attributes(self, value: ScriptObject) -> dict[str, Any]:
        """In the order of their declaration, by which bytecode finds them (MODULE-ORDER)."""
        declared = self.classes.find(self.class_of(value))
        stored_keys = value.stored_keys if self._is_fixed else ()
        names = declared.types if declared else stored_keys or value.attributes
        return {name: value.attributes[name] for name in names}

    def _class_for(self, value: ScriptObject) -> str:
        if self._is_fixed:
            if value.class_name is None:
                raise refusal("a module without sources cannot take an object of a new class")
            for name in value.attributes.keys() ^ (value.stored_keys or value.attributes):
                raise refusal(
                    f"bytecode needs the set of attributes, which now differs in {name!r}"
                )
            return value.class_name
        _check_roles(value)
        declared = self.classes.find(value.class_name or "")
        if value.class_name and declared:
            if (difference := self._difference(value, declared)) is None:
                return value.class_name
            if declared.methods:
                raise refusal(f"the code of {value.class_name[:200]!r} depends on {difference}")
        return self._declare(value)

    def _difference(self, value: ScriptObject, declared: Declaration) -> str | None:
        for name in declared.types.keys() ^ value.attributes.keys():
            return f"its set of attributes, which now differs in {name!r}"
        if declared.is_opaque or declared.base != ("Module" if value.is_module else ""):
            return "what kind of object it is"
        if (set(declared.parameters), set(declared.buffers)) != _roles(value):
            return "which attributes are parameters and buffers"
        for name, wanted in declared.types.items():
            if not self._fits(value.attributes[name], self._parsed(wanted)):
                return f"{name!r} being a {wanted[:200]}"
        return None

    def _fits(self, value: Any, wanted: TypeName) -> bool:
        name, parts = wanted
        if name in ("Optional", "Union"):
            return (value is None and name == "Optional") or any(
                self._fits(value, p) for p in parts
            )
        if isinstance(value, ScriptObject) and self.class_of(value) != value.class_name:
            return name == "Any"
        if name in _SIMPLE.values():
            return not isinstance(value, list | dict | tuple) and self.type_of(value) == name
        if name not in _CONTAINERS:
            return self._fits_class(value, name)
        if isinstance(value, ScriptList | ScriptDict):  # `tag_of` sees to its items.
            return isinstance(value, _CONTAINERS[name]) and self._parsed(value.type) == wanted
        return self._holds(value, wanted)

    def _fits_class(self, value: Any, name: str) -> bool:
        is_object = isinstance(value, ScriptObject | OpaqueObject)
        declared = self.classes.find(name)
        if name == "number":
            return isinstance(value, int | float | complex | np.number)
        if declared is None:  # Such as Any, or a C++ class.
            return "." not in name or self._is_fixed or (is_object and value.class_name == name)
        if declared.base == "Enum":
            return isinstance(value, ScriptEnum) and value.class_name == name
        if declared.base == "NamedTuple":
            fields = ", ".join(declared.types.values()) or "()"
            return self._holds(value, self._parsed(f"Tuple[{fields}]"))
        return is_object and (value.class_name == name or declared.base.endswith("Interface"))

    def _holds(self, value: Any, wanted: TypeName) -> bool:
        key, (name, parts) = (id(value), id(wanted)), wanted
        if key not in self._checked:  # A container can be met on any number of paths.
            fits = isinstance(value, _CONTAINERS.get(name, ()))
            if fits:
                rows = (
                    value.items() if name == "Dict" else [value] if name == "Tuple" else zip(value)
                )
                fits = all(len(r) == len(parts) and all(map(self._fits, r, parts)) for r in rows)
            self._checked[key] = (fits, value, wanted)
        return self._checked[key][0]

    def _declare(self, value: ScriptObject) -> str:
        for name in value.attributes:
            _is_plain(name)  # It refuses a name that is no text.
        lines = []
        for name in (*value.parameters, *value.buffers):
            if self.type_of(value.attributes.get(name, "")) not in ("Tensor", "NoneType"):
                raise refusal(f"the parameter or buffer {name!r} is no tensor")
        for role in ("parameters", "buffers") if value.is_module else ():
            names = "".join(f"{_quoted(name)}, " for name in getattr(value, role))
            lines.append(f"  __{role}__ = [{names}]")
        for number, (name, each) in enumerate(value.attributes.items()):
            if _is_plain(name):
                lines.append(f"  {name} : {self.type_of(each)}")
            else:
                lines += ["  __annotations__ = []"] * (number == 0)
                lines.append(f"  __annotations__[{_quoted(name)}] = {self.type_of(each)}")
        if not lines:
            raise refusal("an object that is no module needs an attribute")
        body = "\n".join([f"{'(Module)' * value.is_module}:", *lines, ""])
        return self._add(value.class_name, body)

    def _add(self, wanted: str | None, body: str) -> str:
        """The class keeps its name, with a number as PyTorch adds one if the name is taken."""
        if wanted and self._added.get(wanted) == body:
            return wanted
        qualifier, _, last = (wanted or _UNNAMED).rpartition(".")
        if not (wanted and self.classes.find(wanted)):
            _check_class_name(wanted or _UNNAMED)
        if not wanted or wanted in self._added or self.classes.find(wanted):
            qualifier = self._unused_qualifier(_MANGLED.sub("", qualifier))
        before = self.sources.get(qualifier, "")
        gap = "" if before.endswith("\n") or not before else "\n"
        self.sources[qualifier] = f"{before}{gap}class {last}{body}"
        self._added[f"{qualifier}.{last}"] = body
        return f"{qualifier}.{last}"

    def _unused_qualifier(self, within: str) -> str:
        while (qualifier := f"{within}.___torch_mangle_{self._next_number}") in self.sources:
            self._next_number += 1
        return qualifier


def _check_class_name(name: str) -> None:
    is_within = name.startswith("__torch__.") and not name.startswith(CUSTOM_PREFIX)
    if not is_within or not all(map(_is_plain, name.split("."))):
        raise refusal(f"a new class needs a name such as '__torch__.Net', not {name[:200]!r}")


def _check_roles(value: ScriptObject) -> None:
    if both := set(value.parameters) & set(value.buffers):
        raise refusal(f"{min(both)!r} cannot be both a parameter and a buffer")
    if not value.is_module and (value.parameters or value.buffers):
        raise refusal("only a module can have parameters and buffers")


def _check_kind(value: OpaqueObject | ScriptEnum, declared: Declaration) -> None:
    name = repr(value.class_name[:200])
    if isinstance(value, OpaqueObject):
        if not declared.is_opaque:
            raise refusal(f"{name} has no __getstate__ and __setstate__ for a state to go through")
    elif declared.base != "Enum" or not any(_may_be(value.value, v) for v in declared.values):
        raise refusal(f"{name} is no enum with a member of the value {value.value!r:.80}")


def _may_be(value: Any, code: str) -> bool:
    """Only plain numbers and strings are worked out."""
    if _INTEGER.fullmatch(code):
        return type(value) is int and value == int(code)
    return code[1:-1] == value if _PLAIN_STRING.fullmatch(code) else True


def _columns(mapping: dict[Any, Any]) -> tuple[list[Any], list[Any]]:
    return list(mapping), list(mapping.values())


def _roles(value: ScriptObject) -> tuple[set[str], set[str]]:
    return set(value.parameters), set(value.buffers)


def _is_plain(name: Any) -> bool:
    if not isinstance(name, str):
        raise refusal(f"an attribute's name must be text, not {type(name).__name__}")
    return _PLAIN_NAME.fullmatch(name) is not None and name not in _RESERVED


def _quoted(name: str) -> str:
    """PyTorch writes a name as it is, and then cannot read one with a quote (MODULE-NAMES)."""
    return f'"{name.translate(_ESCAPES)}"'
