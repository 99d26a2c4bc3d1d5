"""The dtypes of spec/dtypes.yaml, each with the numpy type that holds its elements."""

from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np


@dataclass(frozen=True, eq=False)
class DType:
    name: str
    kind: str  # float, complex, int, uint, bool, quantized or raw
    numpy: np.dtype[Any]
    storage: str | None = None  # Its storage class. Without one, its storages are untyped.
    per_byte: int = 1  # How many values one byte holds, where sizes count values.

    @property
    def size(self) -> int:
        return self.numpy.itemsize

    @property
    def unit(self) -> int:
        """How many bytes a change of byte order reverses (ORDER-COMPLEX)."""
        return self.size // 2 if self.kind == "complex" else self.size


def _row(name: str, kind: str, storage: str = "", held_as: str = "", per_byte: int = 1) -> DType:
    held = np.dtype(getattr(ml_dtypes, held_as or name, held_as or name))
    return DType(name, kind, held, f"{storage}Storage" if storage else None, per_byte)


_FLOAT8 = ("e5m2", "e4m3fn", "e5m2fnuz", "e4m3fnuz", "e8m0fnu", "e5m3fnu")
_ONE_RAW_BYTE = ("float4_e2m1fn_x2", "bits8", "bits1x8", "bits2x4", "bits4x2")

BY_NAME = {
    dtype.name: dtype
    for dtype in (
        _row("float64", "float", "Double"),
        _row("float32", "float", "Float"),
        _row("float16", "float", "Half"),
        _row("bfloat16", "float", "BFloat16"),
        _row("int64", "int", "Long"),
        _row("int32", "int", "Int"),
        _row("int16", "int", "Short"),
        _row("int8", "int", "Char"),
        _row("uint8", "uint", "Byte"),
        _row("bool", "bool", "Bool"),
        _row("complex64", "complex", "ComplexFloat"),
        _row("complex128", "complex", "ComplexDouble"),
        *(_row(f"uint{bits}", "uint") for bits in (16, 32, 64)),
        _row("complex32", "complex"),
        _row("bcomplex32", "complex"),
        *(_row(f"float8_{form}", "float") for form in _FLOAT8),
        *(_row(name, "raw", held_as="uint8") for name in _ONE_RAW_BYTE),
        _row("bits16", "raw", held_as="uint16"),
        _row("qint8", "quantized", "QInt8", "int8"),
        _row("quint8", "quantized", "QUInt8", "uint8"),
        _row("qint32", "quantized", "QInt32", "int32"),
        _row("quint4x2", "quantized", "QUInt4x2", "uint8", per_byte=2),
        _row("quint2x4", "quantized", "QUInt2x4", "uint8", per_byte=4),
    )
}
BY_STORAGE = {dtype.storage: dtype for dtype in BY_NAME.values() if dtype.storage}
BY_NUMPY = {
    dtype.numpy: dtype for dtype in BY_NAME.values() if dtype.kind not in ("raw", "quantized")
}


def element_of(storage_dtype: str | None) -> DType:
    """An untyped storage counts bytes."""
    return BY_NAME[storage_dtype or "uint8"]
