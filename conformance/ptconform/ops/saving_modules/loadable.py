"""What PyTorch needs of a module's file, beyond what ptref needs to read it."""

import pickletools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ptref
from ptconform.catalog.dtypes import all_dtypes
from ptconform.ops.saving_modules.unpickling import follow
from ptconform.ops.write_records.written import Breach
from ptconform.quoting import quoted
from ptconform.scripts.parts import all_parts
from ptref.container import debug_filter
from ptref.limits import USUAL, Limits
from ptref.modules import type_names
from ptref.modules.archive import code_record
from ptref.modules.declarations import CUSTOM_PREFIX, Classes, Declaration, parse
from ptref.modules.flatbuffer import schema
from ptref.modules.flatbuffer.tables import Buffer, Table
from ptref.source import Source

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
    "number", "torch.Tensor",
}
_GENERIC_WORDS = {"List", "Dict", "Tuple", "Optional", "Union", "list", "dict", "tuple"}
_KEYWORDS = {
    "False", "None", "NoneType", "True", "Ellipsis", "and", "as", "assert", "break", "class",
    "continue", "def", "del", "elif", "else", "for", "global", "if", "import", "in", "is", "not",
    "or", "pass", "raise", "return", "while", "with",
}
# PyTorch looks before it follows these, or has no cause to while they are empty.
_MAY_BE_ABSENT = {"methods", "storage_data", "attr_names", "values", "debug_handle"}
_TYPE_OF_WORD: dict[str, Any] = {
    "float": float, "bool": bool, "str": str, "complex": complex, "NoneType": type(None),
    "Device": ptref.Device, "Tensor": ptref.AnyTensor, "List": list, "Dict": dict, "Tuple": tuple,
}
# fmt: on
_CALL_STACKS = "callstack_debug_map.pkl"
_DATA_ALIGNMENT = 16
_WITHOUT_MEMBER = re.compile(r"(?m)^class .*\n(?:[ \t]*\n)*+(?:[ \t]+pass\b|\S|\Z)")
_BARE_NAME = re.compile(r"(?m)^[ \t]++([^\s:]++) *+:")
_TYPE_WORD = re.compile(r"([^\s\[\](),]+) *(\[?)")


def of_archive(archive: ptref.ArchiveReader, module: ptref.Module | None) -> Iterator[Breach]:
    rule = "MODULE-LOADABLE" if module else "CPP-SAVE-PICKLE"
    for name in filter(archive.has, ("data.pkl", "constants.pkl", "bytecode.pkl")):
        problems, offset = list(_pickle_problems(pickle := archive.get(name))), archive.offset(name)
        if not problems:
            followed = follow(pickle)
            problems = followed.problems
            yield from _misordered(followed.states, module, offset) if module else ()
        for problem in problems:
            yield Breach(rule, name, f"the C++ unpickler cannot read {problem}", offset)
    code = (name for name in archive.names() if name.startswith("code/"))
    if archive.has(_CALL_STACKS) and not any(map(debug_filter.matches, code)):
        detail = "the debug records that it needs are gone"
        yield Breach("MODULE-KEEP", _CALL_STACKS, detail, archive.offset(_CALL_STACKS))
    if module:
        yield from _of_sources(module.sources, lambda each: archive.offset(code_record(each)))
        yield from _mistyped(module)


def _mistyped(module: ptref.Module) -> Iterator[Breach]:
    classes = Classes(module.sources)
    for holder in all_parts(module):
        if isinstance(holder, ptref.ScriptObject) and (own := classes.find(str(holder.class_name))):
            for name, kind in own.types.items():
                if not _fits(type_names.parse(kind), holder.attributes.get(name)):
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


def _misordered(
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


def _pickle_problems(pickle: bytes) -> Iterator[str]:
    storages = {f"torch {each.storage or each.cpp_storage}" for each in all_dtypes().values()}
    if not pickle.startswith(b"\x80\x02"):
        yield "a pickle that does not start with protocol 2"
    for opcode, argument, position in _opcodes(pickle):
        if opcode not in _OPCODES:
            yield f"the opcode {opcode}"
        elif opcode == "LONG1" and pickle[position + 1] != 8:
            yield "a LONG1 of other than 8 bytes"
        elif opcode == "GLOBAL" and argument not in _GLOBALS | storages:
            is_known = argument.startswith(("__torch__", "torch.jit._pickle "))
            yield from [f"the global {quoted(argument)}"] * (not is_known)


def _opcodes(pickle: bytes) -> Iterator[tuple[str, str, int]]:
    for opcode, argument, position in pickletools.genops(pickle):
        yield opcode.name, argument if isinstance(argument, str) else "", position or 0


def _of_sources(sources: dict[str, str], offset_of: Callable[[str], int]) -> Iterator[Breach]:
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


def of_flatbuffer(source: Source, module: ptref.Module, limits: Limits = USUAL) -> Iterator[Breach]:
    buffer = Buffer(source, limits)
    root = buffer.root()
    entries, storages = root["ivalues"], root["storage_data"]
    mobile_size = root["mobile_ivalue_size"]
    for is_wrong, problem in (
        (entries[0]["tag"], "its first value is not None"),
        (root["storage_data_size"] != len(storages), "storage_data_size is not their number"),
        (
            0 < mobile_size <= max([root["state_obj"], *root["methods"]]),
            "the state or a method lies past mobile_ivalue_size",
        ),
    ):
        yield from [Breach("FLAT-LOADABLE", "file", problem, root.position)] * bool(is_wrong)
    for number, storage in enumerate(storages):
        if (span := storage["data"]) and span.start % _DATA_ALIGNMENT:
            detail = f"it is at byte {span.start}"
            yield Breach("FLAT-ALIGN", f"storage {number}", detail, span.start)
    kinds = root["object_types"]
    named = [(kind.text("type_name"), kind["attr_names"]) for kind in kinds]
    yield from _misordered(named, module, root.position)
    for function in (entries[index].member("Function") for index in root["methods"]):
        owners = [name for name, _ in named[function["class_type"] : function["class_type"] + 1]]
        if owners != [function.text("qn").rpartition(".")[0]]:
            detail = "its class_type is another class"
            yield Breach("MODULE-KEEP", quoted(function.text("qn")), detail, function.position)
    # Without sources it is only for the lite interpreter, which wants neither of these.
    unwanted = set() if module.sources else {"jit_sources", "jit_constants"}
    for table in _tables(root):
        yield from _absent_fields(table, _MAY_BE_ABSENT | unwanted, kinds)
        yield from _misaligned_vectors(table, buffer)
    yield from _of_sources(module.sources, lambda _: root.position)
    yield from _mistyped(module)


def _tables(table: Table) -> Iterator[Table]:
    yield table
    for field, kind in schema.TABLES[table.name].items():
        inner: list[Any] = []
        if kind == "union":
            inner = [table.member(schema.TAGS[table["tag"]])] if table["tag"] else []
        elif (kind[0] if isinstance(kind, list) else kind) in schema.TABLES:
            inner = table[field] if isinstance(kind, list) else [table[field]]
        for each in inner:
            yield from _tables(each) if isinstance(each, Table) else ()


def _absent_fields(table: Table, allowed: set[str], types: list[Table]) -> Iterator[Breach]:
    """PyTorch follows a vector or a string without a look."""
    if table.name == "Object" and types[table["type_index"]]["type"] != schema.WITH_FIELDS:
        return
    for field, kind in schema.TABLES[table.name].items():
        is_followed = isinstance(kind, list) or kind in ("string", "bytes")
        if is_followed and field not in allowed and table.place(field) is None:
            yield Breach("FLAT-LOADABLE", table.name, f"its {field} is left out", table.position)


def _misaligned_vectors(table: Table, buffer: Buffer) -> Iterator[Breach]:
    """A vector's count is aligned, and so are its elements unless they have 8 bytes."""
    for field, kind in schema.TABLES[table.name].items():
        at = table.place(field) if kind in (["q"], ["d"]) else None
        if at and (span := buffer.span(at, 8)) and span.start % 8:
            yield Breach(
                "FLAT-LOADABLE", table.name, f"its {field} are at byte {span.start}", span.start
            )
