"""From the table of values to a module. Each value refers only to those before it (FLAT-REFS)."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ptref.checkpoint.legacy import little_endian_memory
from ptref.container import versions
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.modules.declarations import Classes, count_lines
from ptref.modules.flatbuffer import schema
from ptref.modules.flatbuffer.tables import Buffer, Table
from ptref.modules.model import (
    Argument,
    Function,
    Instruction,
    Module,
    OpaqueObject,
    Operator,
    ScriptEnum,
    ScriptObject,
)
from ptref.pickles.inert import Global
from ptref.source import Source, Stretch
from ptref.values import dtypes
from ptref.values.plain import Device
from ptref.values.rebuild import Rebuilder
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor
from ptref.values.typed import ScriptDict, ScriptList


def read(source: Source, limits: Limits) -> tuple[Module, list[Memory]]:
    buffer = Buffer(source, limits)
    root = buffer.root()
    if (version := root["bytecode_version"]) != schema.VERSION:
        message = f"the module has the version {version}, and only {schema.VERSION} is known"
        raise root.refusal("FLAT-ODD", "bytecode_version", message)
    reader = _Reader(buffer, root, limits)
    module = reader.module()
    memories = list(reader.memories.values())
    limits.spend_data(sum(each.size for each in memories))
    return module, memories


@contextmanager
def _placed(table: Table) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        error.offset = table.position if error.offset is None else error.offset
        raise


class _Reader:
    def __init__(self, buffer: Buffer, root: Table, limits: Limits) -> None:
        self.memories: dict[int, Memory] = {}
        self._buffer, self._root = buffer, root
        self._storages, self._types = root["storage_data"], root["object_types"]
        self._sources = {each.text("name"): each.text("content") for each in root["jit_sources"]}
        count_lines(self._sources, limits)
        self._classes = Classes(self._sources)
        self._values: list[Any] = []

    def module(self) -> Module:
        root = self._root
        for entry in root["ivalues"]:
            with _placed(entry):
                self._values.append(self._value(entry))
        state = self._ref(root, "state_obj")
        if not isinstance(state, ScriptObject | OpaqueObject):
            raise root.refusal("FLAT-MALFORMED", "state_obj", "the module's state is no object")
        with _placed(root):
            self._check_declared(state)
        return Module(
            state,
            "flatbuffer",
            self._sources,
            tuple(self._refs(root, "jit_constants")),
            {each.text("name"): each["content"] for each in root["extra_files"]},
            [self._at(root, "methods", index, is_function=True) for index in root["methods"]],
            root["bytecode_version"],
            version=max(root["operator_version"], versions.LOWEST_WRITTEN),  # FLAT-VERSIONS
            operator_version=root["operator_version"],
        ).as_read()

    def _at(self, table: Table, field: str, index: int, *, is_function: bool = False) -> Any:
        if index >= len(self._values):
            message = f"{table.name}.{field} refers to the value {index}, which is not before it"
            raise table.refusal("FLAT-REFS", field, message)
        if isinstance(self._values[index], Function) != is_function:
            message = f"{table.name}.{field} refers to {'no' if is_function else 'a'} function"
            raise table.refusal("FLAT-REFS", field, message)
        return self._values[index]

    def _ref(self, table: Table, field: str) -> Any:
        return self._at(table, field, table[field])

    def _refs(self, table: Table, field: str) -> list[Any]:
        return [self._at(table, field, index) for index in table[field]]

    def _value(self, entry: Table) -> Any:
        tag = _among(schema.TAGS, entry, "tag", "FLAT-MALFORMED")
        if tag == "None":
            return None
        if isinstance(content := entry.member(tag), Table):
            return self._from_table(content)
        return complex(*content) if tag == "ComplexDouble" else content[0]

    def _from_table(self, table: Table) -> Any:
        match table.name:
            case "String":
                return table.text("data")
            case "Device":
                return _device(table)
            case "IntList" | "DoubleList" | "BoolList":
                return ScriptList(table["items"], schema.PLAIN_LISTS[table.name])
            case "List":
                return ScriptList(self._refs(table, "items"), table.text("annotation_str"))
            case "Tuple":
                return tuple(self._refs(table, "items"))
            case "Dict":
                return self._dict(table)
            case "EnumValue":
                if type(value := self._ref(table, "value")) not in (int, float, str):
                    raise table.refusal("FLAT-MALFORMED", "value", "an enum is no number or string")
                return ScriptEnum(table.text("type_name"), value)
            case "Object":
                return self._object(table)
            case "Function":
                return self._function(table)
        return self._tensor(table)

    def _dict(self, table: Table) -> ScriptDict:
        keys, values = self._refs(table, "keys"), self._refs(table, "values")
        if len(keys) != len(values) or any(isinstance(k, list | dict | tuple) for k in keys):
            problem = "a dict has not one value for each key, or has a container for a key"
            raise table.refusal("FLAT-MALFORMED", "keys", problem)
        pairs = zip(self._buffer.budget.keys(keys), values, strict=True)
        return ScriptDict(pairs, table.text("annotation_str"))

    def _object(self, table: Table) -> ScriptObject | OpaqueObject:
        kind = _among(self._types, table, "type_index", "FLAT-REFS")
        name = kind.text("type_name")
        if kind["type"] == schema.WITH_SETSTATE:
            self._at(table, "setstate_func", table["setstate_func"], is_function=True)
        if kind["type"] in (schema.CUSTOM, schema.WITH_SETSTATE):
            return OpaqueObject(name, self._ref(table, "state"))
        names, values = kind["attr_names"], self._refs(table, "attrs")
        if kind["type"] != schema.WITH_FIELDS or not len(names) == len({*names}) == len(values):
            problem = f"an object of {name[:200]!r} does not have one value for each attribute"
            raise table.refusal("FLAT-MALFORMED", "attrs", problem)
        attributes = dict(zip(names, values, strict=True))
        if self._sources and self._classes.find(name) is None:  # FLAT-UNDECLARED
            made = ScriptObject(attributes, is_module=False, stored_keys=tuple(attributes))
        elif self._sources:
            self._buffer.budget.spend(len(self._classes[name].types))
            if absent := [each for each in self._classes[name].types if each not in attributes]:
                problem = f"a {name[:200]!r} lacks its {absent[0][:200]!r}"
                raise table.refusal("FLAT-INCOMPLETE", "attrs", problem)
            for key, declared in self._classes[name].types.items():
                if declared != "Any":
                    self._check_declared(attributes[key])
            found = self._classes.instance(name, attributes)
            # The fields of an opaque class are there all the same.
            made = found if isinstance(found, ScriptObject) else ScriptObject(attributes)
        else:  # FLAT-NO-SOURCES
            tensors = {key: each for key, each in attributes.items() if isinstance(each, AnyTensor)}
            buffers = [key for key, each in tensors.items() if not each.requires_grad]
            made = ScriptObject.of(attributes, buffers)
            made.stored_keys = tuple(attributes)
        made.class_name, made.offset = name, table.position
        return made

    def _check_declared(self, value: Any) -> None:
        """Where an object may be a module, the state dict depends on its declaration."""
        if self._sources and isinstance(value, ScriptObject):
            self._classes[str(value.class_name)]

    def _function(self, table: Table) -> Function:
        rows = table["instructions"]
        if not all(0 <= opcode < len(schema.OPCODES) for opcode, _, _ in rows):
            raise table.refusal(
                "FLAT-MALFORMED", "instructions", "an instruction has no known opcode"
            )
        made = Function(
            table.text("qn"),
            tuple(Instruction(schema.OPCODES[opcode], x, n) for opcode, n, x in rows),
            tuple(map(_operator, table["operators"])),
            tuple(self._refs(table, "constants")),
            tuple(table["type_annotations"]),
            table["register_size"],
        )
        _among(self._types, table, "class_type", "FLAT-REFS")
        if signature := table["schema"]:
            made.arguments = tuple(map(self._argument, signature["arguments"]))
            made.returns = tuple(map(self._argument, signature["returns"]))
        if debug := table["debug_info"]:
            made.debug_handles = tuple(debug["debug_handle"])
        return made

    def _argument(self, table: Table) -> Argument:
        return Argument(table.text("name"), table.text("type"), self._ref(table, "default_value"))

    def _tensor(self, table: Table, *, is_part: bool = False) -> AnyTensor:
        element = dtypes.BY_NAME[
            _among(schema.SCALAR_TYPES, table, "scalar_type", "FLAT-MALFORMED")
        ]
        storage = self._storage(table, element)
        view = (storage, table["storage_offset"], table["sizes"], table["strides"])
        scaling, grad = None if is_part else table["quantized_schema"], table["requires_grad"]
        with _placed(table):
            if scaling is None:
                tensor: AnyTensor | None = Rebuilder().dense_v2((*view, grad, None), element)
            else:
                tensor = Rebuilder().quantized((*view, self._scaling(scaling), grad, None))
        if tensor is None:
            raise table.refusal("FLAT-MALFORMED", "quantized_schema", "a tensor's scaling is wrong")
        return tensor

    def _scaling(self, table: Table) -> tuple[Any, ...]:
        if table["qscheme"] == schema.PER_TENSOR:
            return Global("torch", "per_tensor_affine"), table["scale"], table["zero_point"]
        parts = (table["scales"], table["zero_points"])
        if table["qscheme"] not in (schema.PER_CHANNEL, schema.PER_CHANNEL_FLOAT) or None in parts:
            return ()
        tensors = (self._tensor(part, is_part=True) for part in parts)
        return Global("torch", "per_channel_affine"), *tensors, table["axis"]

    def _storage(self, table: Table, element: dtypes.DType) -> Storage:
        """A storage is bytes, and each tensor has its own dtype (FLAT-TENSOR)."""
        span = _among(self._storages, table, "storage_location_index", "FLAT-REFS")["data"]
        if (index := table["storage_location_index"]) not in self.memories:
            source = self._buffer.source
            self.memories[index] = little_endian_memory(source, len(span), element)
            self.memories[index].payload = Stretch(source, span.start)
        return Storage(self.memories[index], element.storage and element.name, len(span))


def _among(choices: Any, table: Table, field: str, rule: str) -> Any:
    if not 0 <= (index := table[field]) < len(choices):
        message = f"{table.name}.{field} is {index}, and must be below {len(choices)}"
        raise table.refusal(rule, field, message)
    return choices[index]


def _operator(table: Table) -> Operator:
    count = table["num_args_serialized"]
    return Operator(table.text("name"), table.text("overload_name"), None if count < 0 else count)


def _device(table: Table) -> Device:
    try:
        return Device.parse(table.text("str"))
    except ValueError:
        raise table.refusal(
            "FLAT-MALFORMED", "str", "a device is no short word and number"
        ) from None
