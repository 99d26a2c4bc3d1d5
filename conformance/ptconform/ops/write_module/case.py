"""A case of write_module: a module's file, to load, change and save again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import msgspec

from ptconform.building import builder
from ptconform.building.formats.lite import FIRST_COUNTING, LITE_VERSION
from ptconform.building.formats.table import MODULE_FORMATS
from ptconform.building.recipe import AS_SCRIPT, Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.files.sparse import SparseFile
from ptconform.judging.graphs import Finding
from ptconform.judging.modules import function_differences
from ptconform.ops.bases import module_saving
from ptconform.ops.bases.checkpoint_case import made_by
from ptconform.ops.bases.module_saving import ModuleSavingCase, extra_file_differences, held
from ptconform.ops.bases.save_requests import storages_of
from ptconform.ops.bases.saved_checkpoints import bounded
from ptconform.ops.interface import CaseContext, Demands, Golden, Op
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.quoting import first_difference, quoted
from ptconform.schemas import terms, values
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.values.module_graphs import function_fields
from ptconform.verdict import Verdict
from ptref import Function, Module, ScriptObject

_LAST_ALIKE = 3  # Up to this version, the operators mean the same.
# A function with its body, a line of a method, or a constant.
_CODE = re.compile(r"(?m)^def .*\n(?: .*\n)*|^(?: +def |   | *\w+ *: *Final\[).*\n")


def _changed(holder: ScriptObject, path: list[str], value: Any) -> ScriptObject:
    inner = _changed(holder.attributes[path[0]], path[1:], value) if path[1:] else value
    return replace(holder, attributes=holder.attributes | {path[0]: inner})


def _code(source: str) -> bytes:
    """A writer may declare the attributes in another way, but not touch the rest."""
    return "".join(_CODE.findall(source)).encode("utf-8", "surrogateescape")


def _without_counts(function: Function) -> Function:
    operators = tuple(each._replace(arguments=None) for each in function.operators)
    return replace(function, operators=operators)


class SaveModuleCase(ModuleSavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_module"

    file: Form = AS_SCRIPT
    changes: dict[str, str] = msgspec.field(default_factory=dict)  # A line for each dotted name.

    def __post_init__(self) -> None:
        if self.file.format not in MODULE_FORMATS:
            raise ValueError(f"file: expected a format of {', '.join(MODULE_FORMATS)}")


def _demands(case: SaveModuleCase) -> Demands:
    of_file = [f"resave.{case.file.format}", *["resave.big-endian"] * case.file.big_endian]
    return module_saving.demands(case, "resave", ["views", "values"], of_file)


def _describe(case: SaveModuleCase) -> str:
    changes = "".join(f"; set {name} = {line}" for name, line in case.changes.items())
    return f"the writer, given {made_by(case.value, case.file)}{changes}"


def _original(case: SaveModuleCase) -> SparseFile:
    return builder.build(evaluate(case.value).value, case.file, "original")


def _fields(case: SaveModuleCase) -> dict[str, Any]:
    grapher = Grapher(elements, copies=True)
    changes = [
        {"name": name.split("."), "value": grapher.node(evaluate(line).value)}
        for name, line in case.changes.items()
    ]
    return {
        "format": case.file.format,
        "changes": changes,
        "storages": storages_of(grapher),
        "extra_files": list(evaluate(case.value).value.extra_files),
    }


def _findings(case: SaveModuleCase, got: Module) -> Iterator[Finding]:
    expected = evaluate(case.value).value
    root = expected.root
    for name, line in case.changes.items():
        root = _changed(root, name.split("."), evaluate(line).value)
    yield from held(root, got.root)
    for each in held(expected.constants, got.constants, "storage"):
        yield replace(each, place=f"the constants: {each.place}")
    yield from extra_file_differences(expected, got)
    for qualifier, text in expected.sources.items():
        if (want := _code(text)) != (have := _code(got.sources.get(qualifier, ""))):
            yield Finding(f"the code of {quoted(qualifier)}", first_difference(want, have))
    if case.file.format != "script":
        yield from _function_findings(case, expected.functions, got.functions)
    old, new = expected.version, got.version
    lowest = old
    if case.file.format == "flatbuffer":
        old, new = case.file.module.operator_version, got.operator_version
        lowest = old if old > _LAST_ALIKE else 0
    if "MODULE-VERSION" in case.rules and not lowest <= new <= max(old, _LAST_ALIKE):
        yield Finding("the version", f"expected {old}, got {new}")


def _function_findings(case: SaveModuleCase, *both: Sequence[Function]) -> Iterator[Finding]:
    # A writer that compiles old bytecode anew learns the counts that it lacked.
    if (case.file.module.bytecode_version or LITE_VERSION) < FIRST_COUNTING:
        both = tuple([*map(_without_counts, side)] for side in both)
    return function_differences(
        [function_fields(f, Grapher(elements, copies=True)) for f in both[0]],
        [function_fields(f, Grapher(bounded, copies=True)) for f in both[1]],
    )


def _attempt(case: SaveModuleCase, context: CaseContext) -> Verdict:
    original, path = context.place("original.pt", _original(case)), context.path_for("model.pt")
    answer = context.ask_once(case.op, path, "written", _fields(case) | {"original": str(original)})
    return module_saving.judged(
        case, answer, path, case.file.format, partial(_findings, case), context
    )


_KEYS = {
    "format": terms.enum_of(MODULE_FORMATS),
    "changes": terms.list_of(terms.closed_object({"name": terms.TEXTS, "value": values.NODE})),
    "storages": values.STORAGES,
    "extra_files": terms.TEXTS,
}
OP = Op(
    case_type=SaveModuleCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=lambda case: Golden(_fields(case), _original(case)),
    schemas=Schemas(request=_KEYS | {"original": terms.TEXT}, result=WRITTEN, required=_KEYS),
    writes=True,
)
