"""What PyTorch needs of a flatbuffer module, beyond what ptref needs to read it."""

from collections.abc import Iterator
from typing import Any

import ptref
from ptconform.quoting import quoted
from ptconform.writer_rules.breach import Breach
from ptconform.writer_rules.module_rules import misordered, mistyped, of_sources
from ptref.limits import Limits
from ptref.modules.flatbuffer import schema
from ptref.modules.flatbuffer.tables import Buffer, Table
from ptref.source import Source

# PyTorch looks before it follows these, or has no cause to while they are empty.
_MAY_BE_ABSENT = {"methods", "storage_data", "attr_names", "values", "debug_handle"}
_DATA_ALIGNMENT = 16


def of_flatbuffer(
    source: Source, module: ptref.Module, limits: Limits | None = None
) -> Iterator[Breach]:
    buffer = Buffer(source, limits or Limits.of_file(None))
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
    yield from misordered(named, module, root.position)
    for function in (entries[index].member("Function") for index in root["methods"]):
        owners = [name for name, _ in named[function["class_type"] : function["class_type"] + 1]]
        if owners != [function.text("qn").rpartition(".")[0]]:
            detail = "its class_type is another class"
            yield Breach("MODULE-KEEP", quoted(function.text("qn")), detail, function.position)
    # Without sources it is only for the lite interpreter, which wants neither of these.
    unwanted = set() if module.sources else {"jit_sources", "jit_constants"}
    for number, table in enumerate(_tables(root)):
        if number == schema.MOST_TABLES:
            detail = f"it has more tables than the {number} that PyTorch's verifier takes"
            yield Breach("FLAT-LOADABLE", "file", detail, table.position)
        yield from _absent_fields(table, _MAY_BE_ABSENT | unwanted, kinds)
        yield from _misaligned_vectors(table, buffer)
    yield from of_sources(module.sources, lambda _: root.position)
    yield from mistyped(module)


def _tables(root: Table) -> Iterator[Table]:
    """Without recursion, since a tensor's scales can have scales, and so on."""
    waiting = [root]
    while waiting:
        yield (table := waiting.pop())
        inner: list[Any] = []
        for field, kind in schema.TABLES[table.name].items():
            if kind == "union":
                inner += [table.member(schema.TAGS[table["tag"]])] if table["tag"] else []
            elif (kind[0] if isinstance(kind, list) else kind) in schema.TABLES:
                inner += table[field] if isinstance(kind, list) else [table[field]]
        waiting += (each for each in reversed(inner) if isinstance(each, Table))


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
