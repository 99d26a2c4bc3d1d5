"""The schema and the numbering of spec/flatbuffer.md."""

# A type is a format of struct, `text`, `bytes`, a table, or `[` and the type of the elements.
_TABLES = """
Module bytecode_version:I extra_files:[ExtraFile methods:[I state_obj:I ivalues:[IValue
  storage_data_size:i storage_data:[StorageData object_types:[ObjectType jit_sources:[ExtraFile
  jit_constants:[I operator_version:I mobile_ivalue_size:I;
IValue tag:B value:union;
TensorMetadata storage_location_index:I scalar_type:b storage_offset:i sizes:[i strides:[i
  requires_grad:? quantized_schema:QuantizedSchema;
QuantizedSchema qscheme:b scale:d zero_point:i scales:TensorMetadata zero_points:TensorMetadata
  axis:i;
StorageData data:bytes; ExtraFile name:text content:string; String data:text; Device str:text;
List items:[I annotation_str:text; Tuple items:[I; Dict keys:[I values:[I annotation_str:text;
IntList items:[q; DoubleList items:[d; BoolList items:[?;
ObjectType type_name:text type:B attr_names:[text;
Object type_index:I state:I attrs:[I setstate_func:I; EnumValue type_name:text value:I;
Function qn:text instructions:[bxHi operators:[Operator constants:[I type_annotations:[text
  register_size:i schema:Schema debug_info:DebugInfo class_type:I;
Operator name:text overload_name:text num_args_serialized:i;
Schema arguments:[Arg returns:[Arg; Arg name:text type:text default_value:I;
DebugInfo debug_handle:[q
"""
_TAGS = """None Int Bool Double ComplexDouble TensorMetadata String List Tuple Dict Object IntList
DoubleList BoolList Device EnumValue Function"""
_SCALAR_TYPES = """uint8 int8 int16 int32 int64 float16 float32 float64 complex32 complex64
complex128 bool qint8 quint8 qint32 bfloat16 quint4x2 quint2x4 bits1x8 bits2x4 bits4x2 bits8 bits16
float8_e5m2 float8_e4m3fn float8_e5m2fnuz float8_e4m3fnuz uint16 uint32 uint64 uint1 uint2 uint3
uint4 uint5 uint6 uint7 int1 int2 int3 int4 int5 int6 int7 float8_e8m0fnu float4_e2m1fn_x2
bcomplex32 float8_e5m3fnu"""
_OPCODES = """OP OPN LOAD MOVE STOREN STORE DROP DROPR LOADC JF JMP LOOP RET WAIT CALL GUARD
TYPECHECK FAIL_GUARD PROFILE_OP TAIL_CALL INTERFACE_CALL GET_ATTR SET_ATTR LIST_UNPACK
TUPLE_CONSTRUCT NAMED_TUPLE_CONSTRUCT LIST_CONSTRUCT DICT_CONSTRUCT CREATE_OBJECT ISINSTANCE
TUPLE_SLICE TUPLE_INDEX RAISE_EXCEPTION DICT_INDEX UNCHECKED_CAST __IS__ UN_INITIALIZED __ISNOT__
FORMAT DEVICE DTYPE DIM __NOT__ TO_LIST NUM_TO_TENSOR IS_CUDA FORK WARN ENTER EXIT AWAITABLE"""

SCHEMA = {
    name: dict(each.split(":") for each in fields)
    for name, *fields in map(str.split, _TABLES.split(";"))
}
TAGS, SCALAR_TYPES, OPCODES = _TAGS.split(), _SCALAR_TYPES.split(), _OPCODES.split()
BARE = {"Int": "q", "Bool": "?", "Double": "d", "ComplexDouble": "dd"}
PLAIN_LISTS = {"IntList": "List[int]", "DoubleList": "List[float]", "BoolList": "List[bool]"}
DEFAULTS = {"num_args_serialized": -1}
STRINGS = ("text", "string", "bytes")
WITH_FIELDS, CPP_CLASS, WITH_SETSTATE = 1, 2, 3


def is_offset(kind):
    return kind[0] == "[" or kind in SCHEMA or kind in (*STRINGS, "union")


def retyped(table, **fields):
    return SCHEMA | {table: SCHEMA[table] | fields}


def with_slots_swapped(table, first, second):
    other = {first: second, second: first}
    names = [other.get(name, name) for name in SCHEMA[table]]
    return SCHEMA | {table: {name: SCHEMA[table][name] for name in names}}
