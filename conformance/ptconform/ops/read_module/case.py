"""A case of read_module: a module's file, and calls for the things that it stores."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.adapter.messages import Call
from ptconform.building.formats.lite import FIRST_COUNTING, LITE_VERSION
from ptconform.building.formats.table import MODULE_FORMATS
from ptconform.building.modules.records import edited_sources
from ptconform.building.recipe import AS_SCRIPT, Form
from ptconform.judging.modules import function_differences
from ptconform.ops.bases.module_reading import ReadingCase, Right, expected_keys
from ptconform.ops.read_module import calls
from ptconform.ops.read_module.calls import Attributes, ModuleCall
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.values.module_graphs import function_fields
from ptref import Module
from ptref.modules.flatbuffer import schema


class ModuleCase(ReadingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_module"
    prefix: ClassVar[str] = "module"
    free: ClassVar[tuple[str, ...]] = ()
    settings: ClassVar[tuple[str, ...]] = ("without_debug",)
    rule_of_detail: ClassVar[dict[str, str]] = {
        **dict.fromkeys(("types", "tags"), "SCRIPT-TYPES"),
        **dict.fromkeys(("identity", "views"), "SCRIPT-SHARED"),
        **dict.fromkeys(("roles", "traits"), "SCRIPT-ROLES"),
        "order": "SCRIPT-ORDER",
    }

    file: Form = AS_SCRIPT
    calls: Annotated[tuple[ModuleCall, ...], msgspec.Meta(min_length=1)] = (Attributes(),)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.file.format not in MODULE_FORMATS:
            raise ValueError(f"file: expected a format of {', '.join(MODULE_FORMATS)}")

    def _own_features(self) -> set[str]:
        return super()._own_features() | {f"module.{self.file.format}"}

    def sent(self) -> Sequence[Call]:
        return self.calls

    def right(self, call: Any, value: Module) -> Right:
        form, habits = self.file.module, self.file.module.habits
        is_flat = self.file.format == "flatbuffer"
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

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(calls=calls_in(calls, cls.op), expected=expected_keys)
