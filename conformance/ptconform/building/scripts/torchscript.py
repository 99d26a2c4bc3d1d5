"""The words for TorchScript modules, and the code that declares their classes as PyTorch does."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ptconform.values import nn_modules
from ptconform.values.model import Written
from ptconform.values.parts import all_parts
from ptref import (
    AnyTensor,
    Argument,
    Function,
    Instruction,
    Module,
    Object,
    OpaqueObject,
    Operator,
    ScriptDict,
    ScriptEnum,
    ScriptList,
    ScriptObject,
)

_SCRIPTED = "__torch__.torch.nn.modules.module"
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_DEEPEST = 100


@dataclass(eq=False, slots=True)
class Instance(ScriptObject):
    types: dict[str, str] = field(default_factory=dict)  # Where the value does not tell it.
    body: str = ""  # What follows the attributes in its class, such as methods.


@dataclass(eq=False, slots=True)
class Stateful(OpaqueObject):
    body: str = ""


@dataclass(frozen=True, slots=True)
class Member(ScriptEnum):
    body: str = ""


def typed(value: Any) -> Any:
    """With a type on each list and dict. Those of a script become a copy."""
    if isinstance(value, AnyTensor):
        return replace(value, is_parameter=False) if value.is_parameter else value
    if type(value) is tuple:
        return tuple(map(typed, value))
    if type(value) is list:
        items = list(map(typed, value))
        return ScriptList(items, f"List[{_common(items)}]")
    if type(value) is dict:
        pairs = {key: typed(item) for key, item in value.items()}
        return ScriptDict(pairs, f"Dict[{_common(pairs)}, {_common(pairs.values())}]")
    return value


def _common(values: Iterable[Any]) -> str:
    if len(types := set(map(type_of, values))) != 1:
        raise ValueError("a list or a dict of no type, or of several, needs typed(value, type)")
    return types.pop()


def type_of(value: Any) -> str:
    match value:
        case Written():
            return type_of(value.value)
        case ScriptList() | ScriptDict():
            return value.type
        case ScriptObject() | OpaqueObject() | ScriptEnum():
            return str(value.class_name)
        case tuple():
            return f"Tuple[{', '.join(map(type_of, value)) or '()'}]"
    return "Tensor" if isinstance(value, AnyTensor) else type(value).__name__


def _members(value: ScriptObject) -> str:
    lines, types = [], getattr(value, "types", {})
    for role in ("parameters", "buffers") if value.is_module else ():
        names = "".join(f"{_quoted(name)}, " for name in getattr(value, role))
        lines.append(f"__{role}__ = [{names}]")
    for number, (name, each) in enumerate(value.attributes.items()):
        kind = types.get(name) or type_of(each)
        if _IDENTIFIER.fullmatch(name):
            lines.append(f"{name} : {kind}")
        else:
            lines += ["__annotations__ = []"] * (number == 0)
            lines.append(f"__annotations__[{_quoted(name)}] = {kind}")
    return "".join(f"  {line}\n" for line in lines)


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _declaration(value: ScriptObject | Stateful | Member) -> str:
    qualified = str(value.class_name)
    members = _members(value) if isinstance(value, ScriptObject) else ""
    base = "(Enum)" if isinstance(value, Member) else "(Module)"
    head = f"class {qualified.rpartition('.')[2]}{base * getattr(value, 'is_module', True)}:\n"
    return head + members + getattr(value, "body", "").replace("SELF", qualified)


def module(root: Any, *, code: dict[str, str] | None = None, **fields: Any) -> Module:
    """`code` has further text for the start of a source, such as functions."""
    fields["constants"] = typed(fields.get("constants", ()))
    made = Module(root, **fields)
    declarations: dict[str, str] = {}
    for part in all_parts(made):
        if isinstance(part, ScriptObject | Stateful | Member):
            text = _declaration(part)
            if declarations.setdefault(str(part.class_name), text) != text:
                raise ValueError(f"two objects of {part.class_name} differ in their declaration")
    made.sources = dict(code or {})
    for name, text in declarations.items():
        qualifier = name.rpartition(".")[0]
        is_custom = name.startswith("__torch__.torch.classes.")
        made.sources[qualifier] = made.sources.get(qualifier, "") + text * (not is_custom)
    return made


def _qualified(name: str) -> str:
    """A name is within `__torch__`, unless it starts with a dot."""
    return name[1:] if name.startswith(".") else f"__torch__.{name}"


def _instance(
    name: str, attributes: dict[str, Any], parameters: Any = (), buffers: Any = (), **rest: Any
) -> Instance:
    stored = {key: typed(each) for key, each in attributes.items()}
    return Instance(stored, (*parameters,), (*buffers,), _qualified(name), **rest)


def _member(name: str, members: dict[str, Any], chosen: str) -> Member:
    body = "".join(f"  {key} = {json.dumps(value)}\n" for key, value in members.items())
    return Member(_qualified(name), members[chosen], body)


def _typed(container: Any, kind: str) -> ScriptList | ScriptDict:
    if isinstance(container, dict):
        return ScriptDict({key: typed(item) for key, item in container.items()}, kind)
    return ScriptList(map(typed, container), kind)


def _function(name: str, steps: str, arguments: Any, returns: str, **fields: Any) -> Function:
    """`steps` is such as "STOREN 1 2; RET", with x and n where they are not 0."""
    rows = ([*step.split(), "0", "0"][:3] for step in steps.split(";"))
    made = Function(
        _qualified(name),
        tuple(Instruction(o, int(x), int(n)) for o, x, n in rows),
        **fields,
    )
    made.operators = tuple(Operator(*each) for each in made.operators)
    made.constants = typed((*made.constants,))
    first = Argument("self", made.name.rpartition(".")[0])
    made.arguments = (first, *(Argument(*each) for each in arguments))
    made.returns = (Argument("", returns),)
    return made


def scripted(source: Object) -> Module:
    """torch.jit.script of an nn.Module. Equal classes are one, and the others are numbered."""
    classes: dict[str, str] = {}
    tensors: dict[int, Any] = {}

    def convert(each: Object, depth: int) -> Instance:
        if not nn_modules.is_module(each) or depth > _DEEPEST:
            raise ValueError("torch.jit.script takes an nn.Module that does not hold itself")
        state, blank = each.state, nn_modules.new().state
        own = state["_parameters"] | state["_buffers"]
        own |= {"training": True, "_is_full_backward_hook": None}
        own |= {name: value for name, value in state.items() if name not in blank}
        own = {name: tensors.setdefault(id(value), typed(value)) for name, value in own.items()}
        own |= {name: convert(child, depth + 1) for name, child in state["_modules"].items()}
        made = Instance(own, (*state["_parameters"],), (*state["_buffers"],))
        made.types = {"_is_full_backward_hook": "Optional[bool]"}
        mangled = f".___torch_mangle_{len(classes) - 1}" * bool(classes)
        made.class_name = classes.setdefault(_members(made), f"{_SCRIPTED}{mangled}.Module")
        return made

    return module(convert(source, 0))


def without_sources(whole: Module) -> Module:
    """Every tensor attribute then counts (FLAT-NO-SOURCES)."""

    def bare(value: Any) -> Any:
        if not isinstance(value, ScriptObject):
            return value
        own = {name: bare(each) for name, each in value.attributes.items()}
        tensors = tuple(name for name, each in own.items() if isinstance(each, AnyTensor))
        return ScriptObject(own, (), tensors, value.class_name)

    return replace(whole, root=bare(whole.root), sources={}, constants=())


BY_HAND: dict[str, Any] = {
    "module": module,
    "instance": _instance,
    "stateful": lambda name, state, body="": Stateful(_qualified(name), typed(state), body),
    "member": _member,
    "typed": _typed,
    "function": _function,
}
