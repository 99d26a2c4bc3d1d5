"""The class declarations in a module's code (SCRIPT-CLASSES). Methods are noted, and not parsed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.modules.model import OpaqueObject, ScriptObject

CUSTOM_PREFIX = "__torch__.torch.classes."  # These are C++ classes, which no code declares.

_MEMORY_PER_LINE = 256
_STRING = r""" "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' """
_NAME = r"[^\W\d]\w*+"
_CLASS = re.compile(rf"class\s++({_NAME})\s*+(?:\(\s*+([\w.]*+)\s*+\))?\s*+:\s*+(?:\#.*)?")
_ROLES = re.compile(
    rf"__(parameters|buffers)__ \s*+=\s*+ \[ ((?: {_STRING} | [\s,] )*+) \] \s*+(?:\#.*)?", re.X
)
# A list goes on to its closing bracket, whatever the indent of its further lines.
_WRAPPED = re.compile(
    rf"^[ \t]++__(?:parameters|buffers)__ [ \t]*+=[ \t]*+ \[ (?: {_STRING} | [\s,] )*+ \]",
    re.X | re.M,
)
_QUOTED = re.compile(rf"__annotations__ \[ \s*+({_STRING})\s*+ \] \s*+=\s*+ ([^#]++).*", re.X)
_ANNOTATED = re.compile(rf"({_NAME})\s*+:\s*+([^=#]++)(=?).*")
_METHOD = re.compile(rf"def\s++({_NAME})")
_OTHER = re.compile(rf"(?!__parameters__|__buffers__){_NAME}\s*+=|pass\b|[@)]")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)", re.DOTALL)
_ESCAPED = dict(zip(b"abfntv", b"\a\b\f\n\t\v", strict=True))


@dataclass(slots=True)
class Declaration:
    base: str  # "Module", "Enum", "NamedTuple" and so on; empty for a plain class.
    types: dict[str, str] = field(default_factory=dict)  # Of its attributes, in order.
    parameters: tuple[str, ...] = ()
    buffers: tuple[str, ...] = ()
    methods: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)  # Those of an enum's members, as code.
    problem: str | None = None  # It matters only if the file has an object of the class.

    @property
    def is_opaque(self) -> bool:
        return "__getstate__" in self.methods and "__setstate__" in self.methods


class Classes:
    """Each source is parsed when one of its classes is first asked for."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = {_dotted(qualifier): text for qualifier, text in sources.items()}
        self._parsed: dict[str, dict[str, Declaration]] = {}

    def find(self, class_name: str) -> Declaration | None:
        qualifier, _, name = _dotted(class_name).rpartition(".")
        if qualifier not in self._parsed:
            self._parsed[qualifier] = parse(self._sources.get(qualifier, ""))
        return self._parsed[qualifier].get(name)

    def __getitem__(self, class_name: str) -> Declaration:
        declared = self.find(class_name)
        if declared is None or declared.problem:
            problem = declared.problem if declared else "it is missing"
            message = f"the code has no valid declaration of {class_name[:200]!r}: {problem}"
            raise FormatError("SCRIPT-UNDECLARED", message)
        return declared

    def instance(self, class_name: str, state: Any) -> ScriptObject | OpaqueObject:
        if class_name.startswith(CUSTOM_PREFIX) or self[class_name].is_opaque:
            return OpaqueObject(class_name, state)
        declared, shown = self[class_name], repr(class_name[:200])
        if declared.base not in ("", "Module") or not isinstance(state, dict):
            raise FormatError("SCRIPT-INCOMPLETE", f"no {shown} can be made from this state")
        for name in declared.types:
            if name not in state:
                raise FormatError("SCRIPT-INCOMPLETE", f"a {shown} lacks its {name[:200]!r}")
        attributes = {name: state[name] for name in declared.types}
        roles = (declared.parameters, declared.buffers)
        return ScriptObject(attributes, *roles, class_name, declared.base == "Module")


def _dotted(name: str) -> str:
    """A slash leads to the same record as a dot (SCRIPT-QUALIFIER)."""
    return name.replace("/", ".")


def count_lines(sources: Mapping[str, str], limits: Limits) -> None:
    lines = sum(text.count("\n") for text in sources.values())
    limits.spend("memory", _MEMORY_PER_LINE * lines, "the bytes that its code takes in memory")


def parse(source: str) -> dict[str, Declaration]:
    classes: dict[str, Declaration] = {}
    declared = None
    for is_member, line in _statements(source):
        if not is_member:
            head = _CLASS.fullmatch(line)
            declared = head and classes.setdefault(head[1], Declaration(head[2] or ""))
        elif declared and not _add(declared, line):
            declared.problem = declared.problem or f"the line {line[:80]!r} is not understood"
    for each in classes.values():  # A name without a type is no attribute.
        parameters, buffers = set(each.parameters), set(each.buffers) - set(each.parameters)
        each.parameters = tuple(name for name in each.types if name in parameters)
        each.buffers = tuple(name for name in each.types if name in buffers)
    return classes


def _statements(source: str) -> Iterator[tuple[bool, str]]:
    """The lines at the margin, and those of the first level within each."""
    level = None
    for line in _WRAPPED.sub(lambda found: found[0].replace("\n", " "), source).split("\n"):
        text = line.strip(" \t\r")
        indent = len(line) - len(line.lstrip(" \t"))
        if text and not text.startswith("#"):
            level = (level or indent) if indent else None
            if indent <= (level or 0):
                yield bool(indent), text


def _add(declared: Declaration, line: str) -> bool:
    if found := _ROLES.fullmatch(line):
        names = re.findall(_STRING, found[2], re.X)
        setattr(declared, found[1], tuple(map(_unquoted, names)))
    elif found := _QUOTED.fullmatch(line):
        declared.types[_unquoted(found[1])] = found[2].strip()
    elif found := _METHOD.match(line):
        declared.methods.append(found[1])
    elif (found := _ANNOTATED.fullmatch(line)) and not found[3]:  # With a value, it is a constant.
        declared.types[found[1]] = found[2].strip()
    elif declared.base == "Enum" and _OTHER.match(line):
        declared.values.append(line.partition("=")[2].strip())
    return bool(found or _OTHER.match(line))


def _unquoted(literal: str) -> str:
    def meant(escape: re.Match[bytes]) -> bytes:
        code = escape[1]
        return bytes([int(code, 8) if len(code) > 1 else _ESCAPED.get(code[0], code[0])])

    data = literal[1:-1].encode("utf-8", "surrogateescape")
    return _ESCAPE.sub(meant, data).decode("utf-8", "surrogateescape")
