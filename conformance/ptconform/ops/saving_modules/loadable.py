"""What PyTorch needs of a module's file, beyond what ptref needs to read it."""

import io
import keyword
import pickletools
import re
from collections.abc import Iterator

import ptref
from ptconform.catalog.dtypes import all_dtypes
from ptconform.ops.write_records.written import Breach
from ptconform.quoting import quoted
from ptref.limits import USUAL
from ptref.modules.declarations import CUSTOM_PREFIX, Classes, parse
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
    "Tensor", "int", "float", "bool", "str", "complex", "None", "NoneType", "Device", "Any", "List",
    "Dict", "Tuple", "Optional", "Union", "number", "list", "dict", "tuple", "torch.Tensor",
}
# fmt: on
_DATA_ALIGNMENT = 16
_MAY_BE_ABSENT = ("quantized_schema", "scales", "zero_points", "schema", "debug_info", "value")


def of_archive(data: bytes, module: ptref.Module | None) -> Iterator[Breach]:
    rule = "MODULE-LOADABLE" if module else "CPP-SAVE-PICKLE"
    with ptref.ArchiveReader(io.BytesIO(data)) as archive:
        for name in filter(archive.has, ("data.pkl", "constants.pkl", "bytecode.pkl")):
            for problem in _pickle_problems(archive.get(name)):
                yield Breach(rule, name, f"the C++ unpickler refuses {problem}")
    yield from of_sources(module.sources) if module else ()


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


def of_sources(sources: dict[str, str]) -> Iterator[Breach]:
    classes = Classes(sources)
    for qualifier, text in sources.items():
        for found in re.finditer(r"(?m)^(?:class .*\n)(?:[ \t]*\n)*([ \t]+pass\b|\S|\Z)", text):
            yield Breach("MODULE-LOADABLE", quoted(qualifier), f"{quoted(found[0])} has no member")
        for name, declared in parse(text).items():
            for attribute, kind in declared.types.items():
                subject = quoted(f"{qualifier}.{name}")
                for word in re.findall(r"[^\s\[\](),]+", kind):
                    is_class = word.startswith(CUSTOM_PREFIX) or classes.find(word)
                    if word not in _TYPE_WORDS and not is_class:
                        yield Breach("MODULE-LOADABLE", subject, f"{quoted(word)} is no type")
                is_odd = keyword.iskeyword(attribute) or not attribute.isascii()
                if is_odd and re.search(rf"(?m)^\s+{re.escape(attribute)}\s*:", text):
                    yield Breach("MODULE-NAMES", subject, f"{quoted(attribute)} is not quoted")


def of_flatbuffer(data: bytes, module: ptref.Module) -> Iterator[Breach]:
    root = Buffer(Source(io.BytesIO(data)), USUAL).root()
    entries, storages = root["ivalues"], root["storage_data"]
    mobile_size = root["mobile_ivalue_size"]
    for is_wrong, problem in (
        (entries[0]["tag"], "its first value is not None"),
        (root["storage_data_size"] != len(storages), "storage_data_size is not their number"),
        (mobile_size > len(entries), "mobile_ivalue_size is past the values"),
        (
            0 < mobile_size <= max([root["state_obj"], *root["methods"]]),
            "the state or a method lies past mobile_ivalue_size",
        ),
    ):
        yield from [Breach("FLAT-LOADABLE", "file", problem)] * bool(is_wrong)
    for number, storage in enumerate(storages):
        if (span := storage["data"]) and span.start % _DATA_ALIGNMENT:
            yield Breach("FLAT-ALIGN", f"storage {number}", f"it is at byte {span.start}")
    yield from _absent_fields(root)
    yield from of_sources(module.sources)


def _absent_fields(table: Table) -> Iterator[Breach]:
    """PyTorch follows each of these without a look."""
    has_fields = table.name != "ObjectType" or table["type"] == schema.WITH_FIELDS
    for field, kind in schema.TABLES[table.name].items():
        is_needed = field not in _MAY_BE_ABSENT and (has_fields or field != "attr_names")
        if table.name == "Object" and field == "attrs":
            is_needed = not table["state"] and not table["setstate_func"]
        if table.place(field) is None:
            if is_needed and (isinstance(kind, list) or kind in ("string", "bytes")):
                yield Breach("FLAT-LOADABLE", table.name, f"its {field} is left out")
        elif kind == "union":
            member = table.member(schema.TAGS[table["tag"]]) if table["tag"] else None
            yield from _absent_fields(member) if isinstance(member, Table) else ()
        elif (kind[0] if isinstance(kind, list) else kind) in schema.TABLES:
            for inner in table[field] if isinstance(kind, list) else [table[field]]:
                yield from _absent_fields(inner)
