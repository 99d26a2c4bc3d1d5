"""A module as an archive for the lite interpreter."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ptconform.building.archives.recipe import Record
from ptconform.building.checkpoints.pickling import Stored
from ptconform.building.formats.interface import Format
from ptconform.building.modules.records import module_archive, pickled
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.needs.forms import UNNUMBERED
from ptref import Function, Memory, Module

LITE_VERSION = 8
FIRST_COUNTING = 6
_FIRST_SHARING = 5


def _constants_and_bytecode(module: Module, form: Form) -> Iterator[Record]:
    version = form.module.bytecode_version or LITE_VERSION
    constants: dict[Memory, Stored] = {}
    shares = version >= _FIRST_SHARING and "bytecode-folder" not in form.module.habits
    folder = "constants" * shares
    yield from pickled("constants", module.constants, form, constants, folder)
    tables: tuple[Any, ...] = (version, *(_entry(each, version) for each in module.functions))
    if version == UNNUMBERED:
        absent = "types" if "old" in form.module.habits else None
        tables = tuple(
            (name, tuple(pair for pair in code if pair[0] != absent))
            for name, code, _ in tables[1:]
        )
    tables = evaluate(form.module.bytecode).value if form.module.bytecode else tables
    yield from pickled("bytecode", tables, form, constants if folder else {}, folder)


def _entry(function: Function, version: int) -> tuple[Any, ...]:
    code = (
        ("instructions", tuple(map(tuple, function.instructions))),
        (
            "operators",
            tuple(each[: 2 + (version >= FIRST_COUNTING)] for each in function.operators),
        ),
        ("constants", function.constants),
        ("types", (*function.types,)),
        ("register_size", function.register_size),
    )
    both = (("arguments", function.arguments or ()), ("returns", function.returns))
    names = ("name", "type", "default_value")
    schema = ((k, tuple(tuple(zip(names, row, strict=True)) for row in rows)) for k, rows in both)
    return function.name, code, tuple(schema)


FORMAT = Format(
    partial(module_archive, _constants_and_bytecode),
    lambda _: "{value}._save_for_lite_interpreter({target})",
    "a lite file",
    holds_module=True,
)
