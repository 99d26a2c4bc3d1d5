"""A script's module as the tables of a flatbuffer, in the order that PyTorch gives them."""

from collections.abc import Iterable
from typing import Any

from ptconform.building.formats.interface import Format
from ptconform.building.modules.records import as_written, edited_sources
from ptconform.building.modules.tables import Bare, Table, serialized
from ptconform.building.recipe import Form, ModuleForm
from ptconform.files.sparse import SparseFile
from ptconform.values.model import Written, content
from ptconform.values.parts import all_parts
from ptref import (
    Device,
    Function,
    Memory,
    Module,
    OpaqueObject,
    QuantizedTensor,
    ScriptDict,
    ScriptEnum,
    ScriptList,
    ScriptObject,
    Tensor,
)
from ptref.modules.flatbuffer import schema

_STRUCTS = {bool: "Bool", int: "Int", float: "Double", complex: "ComplexDouble"}
_LISTS = {kind: name for name, kind in schema.PLAIN_LISTS.items()}


def _build(value: Any, form: Form, _folder: str) -> SparseFile:
    return SparseFile.of(serialized(_Tables(as_written(value), form.module).root(), form.module))


def _table(table_name: str, /, **fields: Any) -> Table:
    return Table(table_name, fields)


def _files(files: dict[str, Any]) -> list[Table]:
    return [_table("ExtraFile", name=name, content=each) for name, each in files.items()]


class _Tables:
    def __init__(self, module: Module, form: ModuleForm) -> None:
        self._module, self._form = module, form
        self._entries = [_table("IValue")]
        self._known: dict[Any, int] = {}
        self._memories: dict[Memory, int] = {}
        self._classes: dict[str, int] = {}
        self._functions = {each.name: each for each in module.functions}

    def root(self) -> Table:
        module, form = self._module, self._form
        is_bare = "no-sources" in form.habits
        methods, state = self._refs(module.functions), self._ref(module.root)
        mobile_size = len(self._entries)
        constants = self._refs(() if is_bare else module.constants)
        return _table(
            "Module",
            bytecode_version=form.bytecode_version or schema.VERSION,
            extra_files=_files(module.extra_files),
            methods=methods,
            state_obj=state,
            ivalues=self._entries,
            storage_data_size=len(self._memories),
            storage_data=[
                _table("StorageData", data=content(m).to_bytes()) for m in self._memories
            ],
            object_types=[self._object_type(name) for name in self._classes],
            jit_sources=_files({} if is_bare else edited_sources(module, form)),
            jit_constants=constants,
            operator_version=form.operator_version,
            mobile_ivalue_size=mobile_size,
        )

    def _refs(self, values: Iterable[Any]) -> list[int]:
        return [self._ref(value) for value in values]

    def _ref(self, value: Any) -> int:
        value = value.pickled if isinstance(value, Written) else value
        if value is None:
            return 0
        key: Any = object()
        if isinstance(value, Function) or "shared-entries" in self._form.habits:
            key = id(value)
        elif type(value) in (bool, int, float, str) and "unmerged" not in self._form.habits:
            key = repr(value)
        if key not in self._known:
            member = self._member(value)
            tag = schema.TAGS.index(
                _STRUCTS[type(value)] if isinstance(member, Bare) else member.name
            )
            self._entries.append(_table("IValue", tag=tag, value=member))
            self._known[key] = len(self._entries) - 1
        return self._known[key]

    def _member(self, value: Any) -> Table | Bare:
        match value:
            case bool() | int() | float():
                return Bare(schema.STRUCTS[_STRUCTS[type(value)]], (value,))
            case complex():
                return Bare("dd", (value.real, value.imag))
            case str():
                return _table("String", data=value)
            case Device():
                return _table("Device", str=str(value))
            case tuple():
                return _table("Tuple", items=self._refs(value))
            case ScriptList(type=kind) if kind in _LISTS:
                return _table(_LISTS[kind], items=list(value))
            case ScriptList():
                return _table("List", items=self._refs(value), annotation_str=value.type)
            case ScriptDict():
                refs = self._refs(part for pair in value.items() for part in pair)
                return _table("Dict", keys=refs[::2], values=refs[1::2], annotation_str=value.type)
            case ScriptEnum():
                return _table("EnumValue", type_name=value.class_name, value=self._ref(value.value))
            case ScriptObject():
                attributes = self._refs(value.attributes.values())
                return _table("Object", attrs=attributes, type_index=self._class(value.class_name))
            case OpaqueObject():
                setter = self._ref(self._functions.get(f"{value.class_name}.__setstate__"))
                state, index = self._ref(value.state), self._class(value.class_name)
                return _table("Object", type_index=index, state=state, setstate_func=setter)
            case Function():
                return self._function(value)
            case Tensor(conj=False, neg=False) | QuantizedTensor():
                return self._tensor(value)
        raise ValueError(f"a flatbuffer module cannot hold this {type(value).__name__}")

    def _class(self, name: str | None) -> int:
        return self._classes.setdefault(str(name), len(self._classes))

    def _object_type(self, name: str) -> Table:
        objects = (p for p in all_parts(self._module) if getattr(p, "class_name", None) == name)
        if isinstance(first := next(objects), ScriptObject):
            return _table("ObjectType", type_name=name, type=1, attr_names=list(first.attributes))
        has_setter = f"{name}.__setstate__" in self._functions
        return _table("ObjectType", type_name=name, type=3 if has_setter else 2)

    def _tensor(self, tensor: Tensor | QuantizedTensor) -> Table:
        scaling = self._scaling(tensor) if isinstance(tensor, QuantizedTensor) else None
        return _table(
            "TensorMetadata",
            storage_location_index=self._memories.setdefault(
                tensor.storage.memory, len(self._memories)
            ),
            scalar_type=schema.SCALAR_TYPES.index(tensor.dtype),
            storage_offset=tensor.offset,
            sizes=list(tensor.shape),
            strides=list(tensor.stride),
            requires_grad=tensor.requires_grad,
            quantized_schema=scaling,
        )

    def _scaling(self, tensor: QuantizedTensor) -> Table:
        scale, zero_point = tensor.scale, tensor.zero_point
        if not isinstance(scale, Tensor) or not isinstance(zero_point, Tensor):
            return _table("QuantizedSchema", scale=scale, zero_point=zero_point)
        return _table(
            "QuantizedSchema",
            qscheme=4 if zero_point.dtype == "float32" else 1,
            scales=self._tensor(scale),
            zero_points=self._tensor(zero_point),
            axis=tensor.axis,
        )

    def _function(self, function: Function) -> Table:
        def rows(arguments: Iterable[Any]) -> list[Table]:
            return [
                _table("Arg", name=name, type=kind, default_value=self._ref(default))
                for name, kind, default in arguments
            ]

        return _table(
            "Function",
            qn=function.name,
            instructions=[(schema.OPCODES.index(o), n, x) for o, x, n in function.instructions],
            operators=[
                _table("Operator", name=name, overload_name=overload, num_args_serialized=count)
                for name, overload, count in function.operators
            ],
            constants=self._refs(function.constants),
            type_annotations=list(function.types),
            register_size=function.register_size,
            schema=_table(
                "Schema", arguments=rows(function.arguments or ()), returns=rows(function.returns)
            ),
            debug_info=_table("DebugInfo", debug_handle=list(function.debug_handles)),
            class_type=self._class(function.name.rpartition(".")[0]),
        )


FORMAT = Format(
    _build,
    lambda _: "torch.jit.save_jit_module_to_flatbuffer({value}, {target})",
    "a flatbuffer file",
    holds_module=True,
)
