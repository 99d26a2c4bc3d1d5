"""What PyTorch needs of a module's file, beyond what ptref needs to read it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ptref
from ptconform.catalog.dtypes import all_dtypes
from ptconform.quoting import quoted
from ptconform.values.parts import all_parts
from ptconform.writer_rules.breach import Breach
from ptconform.writer_rules.cpp_unpickling import follow, opcodes
from ptref.modules import type_names
from ptref.modules.declarations import CUSTOM_PREFIX, Classes, Declaration, parse

# fmt: off
_OPCODES = {
    "PROTO", "STOP", "MARK", "NONE", "NEWTRUE", "NEWFALSE", "BININT1", "BININT2", "BININT", "LONG1",
    "BINFLOAT", "BINUNICODE", "EMPTY_TUPLE", "TUPLE", "TUPLE1", "TUPLE2", "TUPLE3", "EMPTY_LIST",
    "LIST", "APPEND", "APPENDS", "EMPTY_DICT", "DICT", "SETITEM", "SETITEMS", "BINPUT",
    "LONG_BINPUT", "BINGET", "LONG_BINGET", "GLOBAL", "REDUCE", "NEWOBJ", "BUILD", "BINPERSID",
}
_GLOBALS = {
    "torch._utils _rebuild_tensor_v2", "torch._utils _rebuild_qtensor",
    "torch._utils _rebuild_sparse_tensor", "collections OrderedDict", "builtins complex",
    "torch device", "torch per_tensor_affine", "torch per_channel_affine",
    "torch per_channel_affine_float_qparams",
}
_TYPE_WORDS = {
    "Tensor", "int", "float", "bool", "str", "complex", "None", "NoneType", "Device", "Any",
    "number", "torch.Tensor", "Generator", "Stream", "Capsule",
}
_GENERIC_WORDS = {
    "List", "Dict", "Tuple", "Optional", "Union", "list", "dict", "tuple", "Future", "Await",
    "RRef",
}
# The unpickler has its own meaning for every name in these, and looks for no class.
_RESERVED_QUALIFIERS = ("torch", "__main__")
_KEYWORDS = {
    "False", "None", "NoneType", "True", "Ellipsis", "and", "as", "assert", "break", "class",
    "continue", "def", "del", "elif", "else", "for", "global", "if", "import", "in", "is", "not",
    "or", "pass", "raise", "return", "while", "with",
}
_TYPE_OF_WORD: dict[str, Any] = {
    "float": float, "bool": bool, "str": str, "complex": complex, "NoneType": type(None),
    "Device": ptref.Device, "Tensor": ptref.AnyTensor, "List": list, "Dict": dict, "Tuple": tuple,
}
# fmt: on
_CALL_STACKS = "callstack_debug_map.pkl"
_WITHOUT_MEMBER = re.compile(r"(?m)^class .*\n(?:[ \t]*\n)*+(?:[ \t]+pass\b|\S|\Z)")
_BARE_NAME = re.compile(r"(?m)^[ \t]++([^\s:]++) *+:")
_TYPE_WORD = re.compile(r"([^\s\[\](),]+) *(\[?)")


def of_archive(archive: ptref.ArchiveReader, module: ptref.Module | None) -> Iterator[Breach]:
    rule = "MODULE-LOADABLE" if module else "CPP-SAVE-PICKLE"
    classes = Classes(module.sources if module else {})
    for name in filter(archive.has, ("data.pkl", "constants.pkl", "bytecode.pkl")):
        pickle, offset = archive.get(name), archive.offset(name)
        problems = list(_pickle_problems(pickle, classes))
        if not problems:
            followed = follow(pickle)
            problems = followed.problems
            yield from misordered(followed.states, module, offset) if module else ()
        for problem in problems:
            yield Breach(rule, name, f"the C++ unpickler cannot read {problem}", offset)
    code = (name for name in archive.names() if name.startswith("code/"))
    if archive.has(_CALL_STACKS) and not any(name.endswith(".debug_pkl") for name in code):
        detail = "the debug records that it needs are gone"
        yield Breach("MODULE-KEEP", _CALL_STACKS, detail, archive.offset(_CALL_STACKS))
    if module:
        yield from of_sources(
            module.sources, lambda each: archive.offset(f"code/{each.replace('.', '/')}.py")
        )
        yield from mistyped(module)


def mistyped(module: ptref.Module) -> Iterator[Breach]:
    classes = Classes(module.sources)
    verdicts: dict[tuple[str, type], bool] = {}  # A class can have many objects, and long types.
    for holder in all_parts(module):
        if isinstance(holder, ptref.ScriptObject) and (own := classes.find(str(holder.class_name))):
            for name, kind in own.types.items():
                if (pair := (kind, type(value := holder.attributes.get(name)))) not in verdicts:
                    verdicts[pair] = _fits(type_names.parse(kind), value)
                if not verdicts[pair]:
                    detail = f"it is no {quoted(kind)}"
                    yield Breach("MODULE-LOADABLE", quoted(name), detail, holder.offset)


def _fits(kind: type_names.TypeName, value: Any) -> bool:
    """As far as the outermost type goes."""
    if kind.name in ("Optional", "Union"):
        is_none = value is None and kind.name == "Optional"
        return is_none or any(_fits(part, value) for part in kind.parts)
    if kind.name == "int":
        return type(value) is int
    return isinstance(value, _TYPE_OF_WORD.get(kind.name, object))


def misordered(
    states: Iterable[tuple[str, list[Any]]], module: ptref.Module, offset: int
) -> Iterator[Breach]:
    """ptref goes by the declaration, and the lite interpreter by the state."""
    classes = Classes(module.sources)
    stateful = {part.class_name for part in all_parts(module) if hasattr(part, "state")}
    for name, keys in states:
        declared = found.types if name not in stateful and (found := classes.find(name)) else {}
        stored = dict.fromkeys(key for key in keys if isinstance(key, str) and key in declared)
        if stored and list(stored) != [key for key in declared if key in stored]:
            detail = "its state is not in the declared order"
            yield Breach("MODULE-ORDER", quoted(name), detail, offset)


def _pickle_problems(pickle: bytes, classes: Classes) -> Iterator[str]:
    storages = {f"torch {each.storage or each.cpp_storage}" for each in all_dtypes().values()}
    if not pickle.startswith(b"\x80\x02"):
        yield "a pickle that does not start with protocol 2"
    for opcode, argument, position in opcodes(pickle):
        if opcode not in _OPCODES:
            yield f"the opcode {opcode}"
        elif opcode == "LONG1" and pickle[position + 1] != 8:
            yield "a LONG1 of other than 8 bytes"
        elif opcode == "GLOBAL" and argument not in _GLOBALS | storages:
            qualifier, _, name = argument.rpartition(" ")
            is_known = argument.startswith(("__torch__", "torch.jit._pickle ")) or (
                qualifier not in _RESERVED_QUALIFIERS and classes.find(f"{qualifier}.{name}")
            )
            yield from [f"the global {quoted(argument)}"] * (not is_known)


def of_sources(sources: dict[str, str], offset_of: Callable[[str], int]) -> Iterator[Breach]:
    classes = Classes(sources)
    for qualifier, text in sources.items():
        subject, offset, bare = quoted(qualifier), offset_of(qualifier), {*_BARE_NAME.findall(text)}
        problems = [f"{quoted(found)} has no member" for found in _WITHOUT_MEMBER.findall(text)]
        problems += ["its last line has no end"] * (text[-1:] not in ("", "\n"))
        for declared in parse(text).values():
            problems += _type_problems(declared, classes)
            for name in declared.types:
                if name in bare and (name in _KEYWORDS or not name.isascii()):
                    yield Breach("MODULE-NAMES", subject, f"{quoted(name)} is not quoted", offset)
        yield from (Breach("MODULE-LOADABLE", subject, each, offset) for each in problems)


def _type_problems(declared: Declaration, classes: Classes) -> Iterator[str]:
    with_roles = {*declared.parameters, *declared.buffers}
    for name, kind in declared.types.items():
        for word, bracket in _TYPE_WORD.findall(kind):
            is_class = word.startswith(CUSTOM_PREFIX) or classes.find(word)
            if word not in (_GENERIC_WORDS if bracket else _TYPE_WORDS) and not is_class:
                yield f"{quoted(word + bracket)} is no type"
        if name in with_roles and not re.search("Tensor|None", kind):
            yield f"the parameter or buffer {quoted(name)} is declared as {quoted(kind)}"
