"""The dtypes of spec/dtypes.yaml, each with the numpy type that holds its elements."""

import importlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ptref.errors import FormatError
from ptref.pickles.inert import Global

UNTYPED = Global("torch.storage", "UntypedStorage")
_OTHER_UNTYPED = (Global("torch", "UntypedStorage"), Global("torch.storage", "_UntypedStorage"))


@dataclass(frozen=True, eq=False)
class DType:
    name: str
    kind: str  # float, complex, int, uint, bool, quantized or raw
    size: int
    storage: str | None = None  # Its storage class. Without one, its storages are untyped.
    held_as: str | None = None  # The name of its numpy type, if that is not its own.
    per_byte: int = 1  # How many values one byte holds, where sizes count values.

    @property
    def cpp_storage(self) -> str:
        """The C++ pickler has a storage class for every dtype (SCRIPT-DTYPES)."""
        stem = _CPP_STEMS.get(self.name) or self.name.capitalize().replace("Uint", "UInt")
        return self.storage or f"{stem}Storage"

    @cached_property
    def storage_class(self) -> Global:
        return Global("torch", self.storage) if self.storage else UNTYPED

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        name = self.held_as or self.name
        # Importing ml_dtypes takes most of a second, so only its own types do.
        module = np if hasattr(np, name) else importlib.import_module("ml_dtypes")
        held: np.dtype[Any] = np.dtype(getattr(module, name))
        return held

    @property
    def unit(self) -> int:
        """How many bytes a change of byte order reverses (ORDER-COMPLEX)."""
        return self.size // 2 if self.kind == "complex" else self.size


_CPP_STEMS = {"complex32": "ComplexHalf", "bcomplex32": "BComplex32"}
_FLOAT8 = ("e5m2", "e4m3fn", "e5m2fnuz", "e4m3fnuz", "e8m0fnu", "e5m3fnu")
_ONE_RAW_BYTE = ("float4_e2m1fn_x2", "bits8", "bits1x8", "bits2x4", "bits4x2")
_NARROW = [f"{sign}int{bits}" for sign in ("", "u") for bits in range(1, 8)]

BY_NAME = {
    dtype.name: dtype
    for dtype in (
        DType("float64", "float", 8, "DoubleStorage"),
        DType("float32", "float", 4, "FloatStorage"),
        DType("float16", "float", 2, "HalfStorage"),
        DType("bfloat16", "float", 2, "BFloat16Storage"),
        DType("int64", "int", 8, "LongStorage"),
        DType("int32", "int", 4, "IntStorage"),
        DType("int16", "int", 2, "ShortStorage"),
        DType("int8", "int", 1, "CharStorage"),
        DType("uint8", "uint", 1, "ByteStorage"),
        DType("bool", "bool", 1, "BoolStorage"),
        DType("complex64", "complex", 8, "ComplexFloatStorage"),
        DType("complex128", "complex", 16, "ComplexDoubleStorage"),
        *(DType(f"uint{8 * size}", "uint", size) for size in (2, 4, 8)),
        DType("complex32", "complex", 4),
        DType("bcomplex32", "complex", 4),
        *(DType(f"float8_{form}", "float", 1) for form in _FLOAT8),
        *(DType(name, "raw", 1, held_as="uint8") for name in _ONE_RAW_BYTE),
        *(DType(name, "raw", 1, held_as="uint8") for name in _NARROW),
        DType("bits16", "raw", 2, held_as="uint16"),
        DType("qint8", "quantized", 1, "QInt8Storage", "int8"),
        DType("quint8", "quantized", 1, "QUInt8Storage", "uint8"),
        DType("qint32", "quantized", 4, "QInt32Storage", "int32"),
        DType("quint4x2", "quantized", 1, "QUInt4x2Storage", "uint8", per_byte=2),
        DType("quint2x4", "quantized", 1, "QUInt2x4Storage", "uint8", per_byte=4),
    )
}
BY_STORAGE = {dtype.storage: dtype for dtype in BY_NAME.values() if dtype.storage}
BY_CPP_STORAGE = {dtype.cpp_storage: dtype for dtype in BY_NAME.values()}


def holding(held: np.dtype[Any], name: str | None) -> DType | None:
    """The dtype of that name, or else of numpy's, if it has such elements in either byte order."""
    native = held if held.isnative else held.newbyteorder()
    element = BY_NAME.get(name or native.type.__name__) or BY_NAME.get(name or native.name)
    return element if element and element.numpy == native else None


def element_of(storage_dtype: str | None) -> DType:
    """An untyped storage counts bytes."""
    return BY_NAME[storage_dtype or "uint8"]


def storage_dtype(cls: Any) -> str | None:
    """The dtype of a storage class, or None if it is untyped (DTYPE-CLASS)."""
    if not isinstance(cls, Global):
        raise FormatError("STORAGE-ID", f"a storage's class is a {type(cls).__name__}")
    if cls.module in ("torch", "torch.cuda") and cls.name in BY_CPP_STORAGE:
        return BY_CPP_STORAGE[cls.name].name
    if cls == UNTYPED or cls in _OTHER_UNTYPED:
        return None
    raise FormatError("DTYPE-UNKNOWN", f"{str(cls)[:80]!r} is no storage class")
