"""From a module to its table of values, in PyTorch's order: functions, state, constants."""

import re
import struct
from collections.abc import Hashable, Iterable
from typing import Any

from flatbuffers.builder import BuilderSizeError

from ptref.errors import FormatError
from ptref.modules import declaring
from ptref.modules.allowed_values import plain, refusal
from ptref.modules.declarations import CUSTOM_PREFIX
from ptref.modules.flatbuffer import schema
from ptref.modules.flatbuffer.builder import Builder
from ptref.modules.model import Argument, Function, Module, OpaqueObject, ScriptEnum, ScriptObject
from ptref.sink import Sink
from ptref.values import dtypes
from ptref.values.plain import Device
from ptref.values.quantized import QuantizedTensor
from ptref.values.storage import Storage
from ptref.values.tensor import Tensor

_PLAIN_LISTS = {kind: table for table, kind in schema.PLAIN_LISTS.items()}
# What PyTorch adds to an archive by itself, and leaves out of a flatbuffer.
_BY_PRODUCT = re.compile(
    r".*\.debug_pkl|traced_inputs/.*|(traced_inputs|callstack_debug_map|mobile_debug)\.pkl"
    r"|\.format_version|\.storage_alignment"
)
_STRUCTS = {int: "Int", bool: "Bool", float: "Double", complex: "ComplexDouble"}


def write(module: Module, sink: Sink) -> None:
    for name in (each for each in module.other_records if not _BY_PRODUCT.fullmatch(each)):
        message = f"a flatbuffer module has no place for other_records[{name[:200]!r}]"
        raise FormatError("FLAT-KEEP", message)
    try:
        data = _Writer(module).finished()
    except BuilderSizeError:
        raise _too_large() from None
    if len(data) > schema.LARGEST_FILE:
        raise _too_large()
    sink.write(data)


def _too_large() -> FormatError:
    return FormatError("FLAT-KEEP", "a flatbuffer module must be smaller than 2 GiB")


class _Writer:
    def __init__(self, module: Module) -> None:
        self._module, self._out = module, Builder()
        was_bare = isinstance(module.root, OpaqueObject) or bool(module.root.stored_keys)
        is_fixed = not module.sources and (was_bare or bool(module.functions))
        self._declarer = declaring.Declarer(module.sources, is_fixed=is_fixed)
        self._functions = {function.name: function for function in module.functions}
        self._entries = [self._out.table("IValue")]
        self._by_content: dict[Hashable, int] = {}
        self._by_identity: dict[int, tuple[int | None, Any]] = {}  # None until it is finished.
        self._storages: dict[Hashable, tuple[int, Storage]] = {}
        self._types: dict[str, int] = {}
        self._objects: dict[str, ScriptObject | OpaqueObject] = {}  # One of each class.

    def finished(self) -> memoryview:
        module, out = self._module, self._out
        methods = self._refs(module.functions)
        state, mobile_size = self._ref(module.root), len(self._entries)
        constants = self._refs(module.constants)
        if sum(storage.nbytes for _, storage in self._storages.values()) > schema.LARGEST_FILE:
            raise _too_large()
        root = out.table(
            "Module",
            bytecode_version=schema.VERSION,
            extra_files=self._files(module.extra_files),
            methods=methods,
            state_obj=state,
            ivalues=self._entries,
            object_types=[self._object_type(name) for name in self._types],
            jit_sources=self._files(self._declarer.sources),
            jit_constants=constants,
            operator_version=module.operator_version,
            mobile_ivalue_size=mobile_size,
            storage_data_size=len(self._storages),
            storage_data=[
                out.table("StorageData", data=storage.peek().data)
                for _, storage in self._storages.values()
            ],
        )
        return out.finish(root)

    def _files(self, files: dict[str, Any]) -> list[int]:
        return [self._out.table("ExtraFile", name=k, content=v) for k, v in files.items()]

    def _refs(self, values: Iterable[Any]) -> list[int]:
        return [self._ref(value) for value in values]

    def _ref(self, value: Any) -> int:
        if value is None:
            return 0
        if id(value) not in self._by_identity:
            self._by_identity[id(value)] = (None, value)
            self._by_identity[id(value)] = (self._added(plain(value)), value)
        if (index := self._by_identity[id(value)][0]) is None:
            raise refusal(f"a {type(value).__name__} in a module cannot hold itself")
        return index

    def _added(self, value: Any) -> int:
        """Values that cannot change are merged, but only if they have the same bits (FLAT-KEEP)."""
        key: Hashable = None
        if type(value) in _STRUCTS:
            parts = (value.real, value.imag) if isinstance(value, complex) else (value,)
            tag = _STRUCTS[type(value)]
            key = (tag, struct.pack(schema.STRUCTS[tag], *parts))
        elif isinstance(value, str | tuple):
            key = ("String", value) if isinstance(value, str) else ("Tuple", *self._refs(value))
        if key is None or key not in self._by_content:
            tag, offset = self._content(value)
            self._entries.append(
                self._out.table("IValue", tag=schema.TAGS.index(tag), value=offset)
            )
            self._by_content[key] = len(self._entries) - 1
        return self._by_content[key]

    def _content(self, value: Any) -> tuple[str, int]:
        if tag := _STRUCTS.get(type(value)):
            parts = (value.real, value.imag) if isinstance(value, complex) else (value,)
            return tag, self._out.bare(schema.STRUCTS[tag], parts)
        name, fields = self._fields(value)
        return name, self._out.table(name, **fields)

    def _fields(self, value: Any) -> tuple[str, dict[str, Any]]:
        match value:
            case Function():
                return "Function", self._function(value)
            case Tensor() | QuantizedTensor():
                return "TensorMetadata", self._tensor(value)
            case str():
                return "String", {"data": value}
            case Device():
                return "Device", {"str": str(value)}
            case tuple():
                return "Tuple", {"items": self._refs(value)}
            case ScriptObject() | OpaqueObject():
                return "Object", self._object(value)
        is_container = isinstance(value, list | dict)
        kind = self._declarer.tag_of(value) if is_container else self._declarer.type_of(value)
        match value:
            case ScriptEnum():
                return "EnumValue", {"type_name": kind, "value": self._ref(value.value)}
            case dict():
                refs = self._refs(part for pair in value.items() for part in pair)
                return "Dict", {"keys": refs[::2], "values": refs[1::2], "annotation_str": kind}
            case list():
                if kind in _PLAIN_LISTS:
                    return _PLAIN_LISTS[kind], {"items": value}
                return "List", {"items": self._refs(value), "annotation_str": kind}
        raise FormatError("FLAT-KEEP", f"a flatbuffer module cannot hold a {type(value).__name__}")

    def _tensor(self, tensor: Tensor | QuantizedTensor) -> dict[str, Any]:
        if self._module.keep_devices and tensor.storage.device != "cpu":
            message = "a flatbuffer module has no devices; set keep_devices to False for the CPU"
            raise FormatError("FLAT-KEEP", message)
        grad = tensor.requires_grad
        if isinstance(tensor, Tensor) and (tensor.conj or tensor.neg):  # No field has these flags.
            tensor = Tensor.from_numpy(tensor.numpy(), tensor.dtype)
        scaling = self._scaling(tensor) if isinstance(tensor, QuantizedTensor) else None
        storage = tensor.storage
        place = (storage.memory, storage.start, storage.nbytes)
        index, _ = self._storages.setdefault(place, (len(self._storages), storage))
        return {
            "storage_location_index": index,
            "scalar_type": schema.SCALAR_TYPES.index(tensor.dtype),
            "storage_offset": tensor.offset,
            "sizes": tensor.shape,
            "strides": tensor.stride,
            "requires_grad": grad,
            "quantized_schema": scaling,
        }

    def _scaling(self, tensor: QuantizedTensor) -> int:
        scale, zero_point, out = tensor.scale, tensor.zero_point, self._out
        if not (isinstance(scale, Tensor) and isinstance(zero_point, Tensor)):
            return out.table("QuantizedSchema", scale=scale, zero_point=zero_point)
        is_float = dtypes.BY_NAME[zero_point.dtype].kind == "float"
        return out.table(
            "QuantizedSchema",
            qscheme=schema.PER_CHANNEL_FLOAT if is_float else schema.PER_CHANNEL,
            scales=out.table("TensorMetadata", **self._tensor(plain(scale))),
            zero_points=out.table("TensorMetadata", **self._tensor(plain(zero_point))),
            axis=tensor.axis,
        )

    def _type_index(self, class_name: str) -> int:
        return self._types.setdefault(class_name, len(self._types))

    def _object(self, value: ScriptObject | OpaqueObject) -> dict[str, Any]:
        name = self._declarer.class_of(value)
        first = self._objects.setdefault(name, value)
        if isinstance(value, OpaqueObject):
            setter = self._ref(self._functions.get(f"{name}.__setstate__"))
            if not setter and not name.startswith(CUSTOM_PREFIX):
                raise refusal(f"{name[:200]!r} needs a function __setstate__")
            fields: dict[str, Any] = {"state": self._ref(value.state), "setstate_func": setter}
        else:
            attributes = self._declarer.attributes(value)
            if not isinstance(first, ScriptObject) or [*attributes] != self._attribute_names(name):
                raise refusal(f"two objects of {name[:200]!r} differ in their attributes")
            fields = {"attrs": self._refs(attributes.values())}
        return fields | {"type_index": self._type_index(name)}

    def _attribute_names(self, class_name: str) -> list[str]:
        if isinstance(first := self._objects.get(class_name), ScriptObject):
            return [*self._declarer.attributes(first)]
        declared = self._declarer.classes.find(class_name)
        return [*declared.types] if declared else []

    def _object_type(self, name: str) -> int:
        if f"{name}.__setstate__" in self._functions and f"{name}.__getstate__" in self._functions:
            return self._out.table("ObjectType", type_name=name, type=schema.WITH_SETSTATE)
        if isinstance(self._objects.get(name), OpaqueObject):
            return self._out.table("ObjectType", type_name=name, type=schema.CUSTOM)
        names = self._attribute_names(name)
        return self._out.table(
            "ObjectType", type_name=name, type=schema.WITH_FIELDS, attr_names=names
        )

    def _function(self, function: Function) -> dict[str, Any]:
        out = self._out
        if unknown := {each[0] for each in function.instructions} - set(schema.OPCODES):
            raise FormatError("FLAT-KEEP", f"the opcode {min(unknown)[:80]!r} has no number")
        fields = {
            "qn": function.name,
            "instructions": [
                (schema.OPCODES.index(op), n, x) for op, x, n in function.instructions
            ],
            "operators": [
                out.table("Operator", name=name, overload_name=overload, **_counted(count))
                for name, overload, count in function.operators
            ],
            "constants": self._refs(function.constants),
            "type_annotations": function.types,
            "register_size": function.register_size,
            "debug_info": out.table("DebugInfo", debug_handle=function.debug_handles),
            "class_type": self._type_index(function.name.rpartition(".")[0]),
        }
        if function.arguments is not None:
            both = (map(self._argument, each) for each in (function.arguments, function.returns))
            fields["schema"] = out.table("Schema", arguments=[*next(both)], returns=[*next(both)])
        return fields

    def _argument(self, argument: Argument) -> int:
        name, kind, default = argument
        return self._out.table("Arg", name=name, type=kind, default_value=self._ref(default))


def _counted(count: int | None) -> dict[str, int]:
    return {} if count is None else {"num_args_serialized": count}
