"""A case of read_module: a module's file, and calls for the things that it stores."""

from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.building.formats.lite import FIRST_COUNTING, LITE_VERSION
from ptconform.building.formats.table import MODULE_FORMATS
from ptconform.building.modules.records import edited_sources
from ptconform.building.recipe import AS_SCRIPT, Form
from ptconform.judging.modules import function_differences
from ptconform.ops.bases import checkpoint_case
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.bases.module_reading import ModuleReading, Right, expected_keys
from ptconform.ops.interface import Op
from ptconform.ops.read_module import calls
from ptconform.ops.read_module.calls import Attributes, ModuleCall
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.values.module_graphs import function_fields
from ptref import Module
from ptref.modules.flatbuffer import schema

_RULE_OF_DETAIL = {
    **dict.fromkeys(("types", "tags"), "SCRIPT-TYPES"),
    **dict.fromkeys(("identity", "views"), "SCRIPT-SHARED"),
    **dict.fromkeys(("roles", "traits"), "SCRIPT-ROLES"),
    "order": "SCRIPT-ORDER",
}


class ModuleCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_module"

    file: Form = AS_SCRIPT
    calls: Annotated[tuple[ModuleCall, ...], msgspec.Meta(min_length=1)] = (Attributes(),)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.file.format not in MODULE_FORMATS:
            raise ValueError(f"file: expected a format of {', '.join(MODULE_FORMATS)}")


def _right(case: ModuleCase, call: Any, value: Module) -> Right:
    form, habits = case.file.module, case.file.module.habits
    is_flat = case.file.format == "flatbuffer"
    grapher = Grapher(elements, copies=is_flat and "shared-entries" not in habits)
    unknown = ["parameters", "buffers"] * ("no-sources" in habits) + ["tag"] * ("old" in habits)
    match call:
        case calls.Attributes():
            return Right.graph(grapher.node(value.root), *unknown)
        case calls.Constants():
            return Right.graph(grapher.node(value.constants), *unknown)
        case calls.ExtraFile(name):
            digits = value.extra_files.get(name, b"").hex()
            plain = Right(digits)
            is_absent = name not in value.extra_files
            return Right(digits, lambda got: plain.findings(got.lower()), may_reject=is_absent)
        case calls.Source(qualifier):
            return Right(edited_sources(value, form)[qualifier])
        case calls.BytecodeVersion():
            return Right(form.bytecode_version or (schema.VERSION if is_flat else LITE_VERSION))
        case calls.OperatorVersion():
            return Right(form.operator_version if is_flat else value.version)
        case calls.DebugHandles(name):
            return Right(next([*f.debug_handles] for f in value.functions if f.name == name))
        case calls.Operators():
            found = (each for function in value.functions for each in function.operators)
            names = Right(sorted({f"{o.name}.{o.overload}".rstrip(".") for o in found}))
            return Right(names.value, lambda got: names.findings(sorted(set(got))))
    listed = [function_fields(each, Grapher(elements, copies=True)) for each in value.functions]
    if not is_flat and (form.bytecode_version or LITE_VERSION) < FIRST_COUNTING:
        for each in listed:
            each["operators"] = [[*row[:2], None] for row in each["operators"]]
    return Right(listed, lambda got: list(function_differences(listed, got)))


_READING = ModuleReading[ModuleCase](
    prefix="module",
    free=(),
    rule_of_detail=_RULE_OF_DETAIL,
    sent=lambda case: case.calls,
    right=_right,
)

OP = Op(
    case_type=ModuleCase,
    demands=lambda case: _READING.demands(case, f"module.{case.file.format}"),
    attempt=_READING.attempt,
    describe=checkpoint_case.describe,
    golden=_READING.golden,
    schemas=Schemas(calls=calls_in(calls, ModuleCase.op), expected=expected_keys),
)
