"""Mistakes against spec/dtypes.md."""

from dataclasses import replace

import ml_dtypes
import numpy as np

from mutants.checkpoints.base.dtypes import CLASSES, DTYPES, UNTYPED
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Named
from mutants.checkpoints.mistakes.gaps import ConfusesDtype, LacksGlobal, OnlyInLegacy, OnlyInTar
from mutants.errors import require
from mutants.registry import mutant, row_mutant

for dtype in map(DTYPES.get, ("bool", "complex128", "uint32", "float8_e5m2", "qint8")):
    rule = "DTYPE-CLASS" if dtype.storage else "DTYPE-NAMED"
    rule = "REBUILD-QUANTIZED" if dtype.kind == "quantized" else rule
    row_mutant(rule, LacksGlobal, dtype.name, name=f"torch.{dtype.storage or dtype.name}")
row_mutant("DTYPE-NAMED", LacksGlobal, "untyped", name=UNTYPED)
row_mutant("DTYPE-CLASS", LacksGlobal, "cuda-Half", name="torch.cuda.HalfStorage")

for right, wrong in [
    ("int8", "uint8"),
    ("int64", "int32"),
    ("bfloat16", "float16"),
    ("complex64", "float64"),
    ("uint16", "int16"),
    ("float8_e4m3fnuz", "float8_e4m3fn"),
]:
    rule = "DTYPE-CLASS" if DTYPES[right].storage else "DTYPE-NAMED"
    row_mutant(rule, ConfusesDtype, f"{right}-{wrong}", right=right, wrong=wrong)

for confined in (OnlyInLegacy, OnlyInTar):
    name = f"ConfusesDtype{confined.__name__}"
    mutant("DTYPE-CLASS")(
        type(name, (confined, ConfusesDtype), {"right": "int8", "wrong": "uint8"})
    )


@mutant("DTYPE-CLASS")
class ClassIsMatchedBySubstring(Loader):
    def class_dtype(self, kind):
        super().class_dtype(kind)
        return next(CLASSES[name] for name in CLASSES if name.rpartition(".")[2] in kind.name)


@mutant("DTYPE-CLASS")
class FirstClassHoldsForAllStorages(Loader):
    def class_dtype(self, kind):
        return vars(self).setdefault("first", super().class_dtype(kind))


@mutant("DTYPE-NAMED")
class NamedDtypeIsIgnored(Loader):
    def make_tensor_v3(self, *arguments):
        return self.make("tensor_v2", arguments[:6] + arguments[7:])


@mutant("DTYPE-NAMED")
class NamedOffsetIsInBytes(Loader):
    def byte_positions(self, tensor):
        start = tensor.offset * tensor.storage.dtype.size
        return super().byte_positions(replace(tensor, offset=0)) + start


@mutant("DTYPE-NAMED")
class UntypedStorageKeepsItsFirstDtype(Loader):
    def view(self, storage, dtype, offset, size, strides):
        dtype = vars(storage.memory).setdefault("dtype", dtype)
        return super().view(storage, dtype, offset, size, strides)


@mutant("DTYPE-NAMED")
class UntypedStorageMustHoldWholeElements(Loader):
    def check_bounds(self, tensor):
        require(tensor.storage.memory.size % tensor.dtype.size == 0, "a partial element")
        super().check_bounds(tensor)


@mutant("DTYPE-NAMED")
class OldDtypeCannotBeNamed(Loader):
    def make_tensor_v3(self, *arguments):
        tensor = super().make_tensor_v3(*arguments)
        require(not tensor.dtype.storage, "an unknown dtype")
        return tensor


@mutant("DTYPE-NAMED")
class PackedFloatsDoubleTheSize(Loader):
    def shape_of(self, tensor):
        shape = super().shape_of(tensor)
        if tensor.dtype.name == "float4_e2m1fn_x2" and shape:
            shape[-1] *= 2
        return shape


class Widening(Loader):
    """It sends one dtype as float32 or float64, through `widened`."""

    name = None

    def widened(self, wide, narrow):
        return wide

    def contents(self, tensor):
        if tensor.dtype.name != self.name:
            return super().contents(tensor)
        narrow = self.numbers(tensor).ravel()
        wide = narrow.astype("f4" if tensor.dtype.size < 4 else "f8")
        wide = self.widened(wide, narrow).astype(wide.dtype)
        return self.described(tensor) | {"as": wide.dtype.name, "hex": wide.tobytes().hex()}


def is_subnormal(wide, narrow):
    return (wide != 0) & (abs(wide) < float(ml_dtypes.finfo(narrow.dtype).tiny))


class FlushesSubnormals(Widening):
    def widened(self, wide, narrow):
        return np.where(is_subnormal(wide, narrow), wide * 0, wide)


class HalvesSubnormals(Widening):
    def widened(self, wide, narrow):
        return np.where(is_subnormal(wide, narrow), wide / 2, wide)


class LosesNegativeZero(Widening):
    def widened(self, wide, narrow):
        return wide + 0


class HasNoInfinity(Widening):
    def widened(self, wide, narrow):
        return np.where(np.isinf(wide), np.nan, wide)


class HasNoNan(Widening):
    def widened(self, wide, narrow):
        return np.where(np.isnan(wide), np.inf, wide)


class TakesTopExponentForNan(Widening):
    def widened(self, wide, narrow):
        return np.where(
            abs(wide) >= 2.0 ** (ml_dtypes.finfo(narrow.dtype).maxexp - 1), np.nan, wide
        )


class TakesLowestExponentForZero(Widening):
    def widened(self, wide, narrow):
        return np.where(narrow.view("u1") == 0, 0, wide)


for base, names in {
    FlushesSubnormals: "float32 float8_e4m3fn",
    HalvesSubnormals: "float16",
    LosesNegativeZero: "bfloat16",
    HasNoInfinity: "float16",
    HasNoNan: "float64 float8_e4m3fnuz",
    TakesTopExponentForNan: "float8_e4m3fn",
    TakesLowestExponentForZero: "float8_e8m0fnu",
}.items():
    for name in names.split():
        row_mutant("DTYPE-EXACT", base, name, name=name)


class PassesThrough(Loader):
    def elements(self, tensor):
        data = super().elements(tensor)
        if tensor.dtype.name != self.name:
            return data
        numbers = np.frombuffer(data, tensor.dtype.numpy)
        return numbers.astype(self.through).astype(numbers.dtype).tobytes()


for name, through in [
    ("int64", "float64"),
    ("int64", "int32"),
    ("float64", "float32"),
    ("bfloat16", "float16"),
]:
    row_mutant("DTYPE-EXACT", PassesThrough, f"{name}-{through}", name=name, through=through)


class ExtendsWithTheWrongSign(Loader):
    def contents(self, tensor):
        if tensor.dtype.name != self.name:
            return super().contents(tensor)
        other = self.name[1:] if self.name.startswith("u") else f"u{self.name}"
        wide = self.numbers(tensor).view(other).astype("i8")
        return self.described(tensor) | {"as": "int64", "hex": wide.tobytes().hex()}


for name in ("int8", "uint32"):
    row_mutant("DTYPE-EXACT", ExtendsWithTheWrongSign, name, name=name)


class Misjudges(Loader):
    def rows(self, tensor):
        rows = super().rows(tensor)
        return self.is_true(rows).astype("u1") if tensor.dtype.kind == "bool" else rows


for row, is_true in {
    "only-1": lambda rows: rows == 1,
    "low-bit": lambda rows: rows & 1,
    "signed": lambda rows: rows.view("i1") > 0,
}.items():
    row_mutant("DTYPE-BOOL", Misjudges, row, is_true=staticmethod(is_true))


@mutant("DTYPE-BOOL")
class OtherBytesOfBoolAreRefused(Loader):
    def rows(self, tensor):
        rows = super().rows(tensor)
        require(tensor.dtype.kind != "bool" or rows.max() <= 1, "no bool")
        return rows


@mutant("DTYPE-UNKNOWN")
class UnknownClassIsFloat32(Loader):
    def unknown_class(self, name):
        return DTYPES["float32"]


@mutant("DTYPE-UNKNOWN")
class UnknownDtypeIsBytes(Loader):
    def named_dtype(self, dtype):
        is_unknown = isinstance(dtype, Named) and dtype.name.removeprefix("torch.") not in DTYPES
        return DTYPES["uint8"] if is_unknown else super().named_dtype(dtype)


@mutant("DTYPE-UNKNOWN")
class DtypeIsMatchedByPrefix(Loader):
    def named_dtype(self, dtype):
        name = dtype.name.removeprefix("torch.") if isinstance(dtype, Named) else ""
        known = max(filter(name.startswith, DTYPES), key=len, default=None)
        return DTYPES[known] if known else super().named_dtype(dtype)


@mutant("DTYPE-UNKNOWN")
class TensorOfUnknownDtypeIsDropped(Loader):
    def make_tensor_v3(self, *arguments):
        is_known = arguments[6].name.removeprefix("torch.") in DTYPES
        return super().make_tensor_v3(*arguments) if is_known else None
