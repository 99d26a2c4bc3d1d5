"""Chunks that are kept in a safetensors image (DIST-SAFETENSORS, DIST-HUGGING-FACE)."""

import math
import re
from typing import NamedTuple, TypeVar

import msgspec

from ptref.distributed.index import Chunk, Index, Place, WholeTensor
from ptref.distributed.metadata import checked_shape
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.pickles.budget import OBJECTS
from ptref.source import Source
from ptref.values import dtypes
from ptref.values.views import Numbers

DTYPES = {
    **{f"F{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"I{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"U{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
    "BOOL": "bool",
    "BF16": "bfloat16",
    "C64": "complex64",
    "F8_E4M3": "float8_e4m3fn",
    "F8_E4M3FNUZ": "float8_e4m3fnuz",
    "F8_E5M2": "float8_e5m2",
    "F8_E5M2FNUZ": "float8_e5m2fnuz",
    "F8_E8M0": "float8_e8m0fnu",
    "F4": "float4_e2m1fn_x2",
}

START = rb".{4}\x00{4}\{"

_LENGTH = 8
_MEMORY_PER_BYTE = 32

_T = TypeVar("_T")


class _Entry(msgspec.Struct):
    dtype: str
    shape: list[int]
    data_offsets: tuple[int, int]


class _Sharding(msgspec.Struct):
    saved_offsets: list[int]


class Stored(NamedTuple):
    dtype: dtypes.DType
    shape: Numbers
    offsets: Numbers | None  # In the whole tensor, if the image tells.
    start: int  # In the file.


Image = dict[str, Stored]


def is_at(source: Source, offset: int) -> bool:
    head = source.read(offset, max(0, min(_LENGTH + 1, source.size - offset)))
    return bool(re.match(START, head, re.DOTALL))


def read(source: Source, offset: int, limits: Limits) -> Image:
    """The header of the image that starts there."""
    length = int.from_bytes(source.read(offset, _LENGTH), "little")
    if (data := offset + _LENGTH + length) > source.size:
        raise _malformed("it runs past the file's end")
    limits.spend("memory", _MEMORY_PER_BYTE * length, OBJECTS)
    header = _decode(source.read(offset + _LENGTH, length), dict[str, msgspec.Raw])
    notes = _decode(header.pop("__metadata__", b"{}"), dict[str, str])
    sharding = _decode(notes.get("DCP_SHARDING_INFO", "{}"), dict[str, _Sharding])
    image = {}
    for name, raw in header.items():
        entry, what = _decode(raw, _Entry), repr(name[:200])
        if entry.dtype not in DTYPES:
            raise FormatError("DTYPE-UNKNOWN", f"{what} has the unknown dtype {entry.dtype[:80]!r}")
        if entry.dtype == "F4" and entry.shape:  # It counts values, and PyTorch pairs of them.
            entry.shape[-1] //= 2
        dtype = dtypes.BY_NAME[DTYPES[entry.dtype]]
        shape = checked_shape(entry.shape, f"the shape of {what}")
        start, end = (data + each for each in entry.data_offsets)
        if start < data or end - start != math.prod(shape) * dtype.size:
            raise _malformed(f"the bytes of {what} do not fit its shape")
        if end > source.size:
            raise FormatError("DIST-FILE", f"the file is cut off before the end of {what}")
        told = sharding.get(name)
        offsets = checked_shape(told.saved_offsets, f"the offsets of {what}") if told else None
        image[name] = Stored(dtype, shape, offsets, start)
    return image


def index_of(images: dict[str, Image]) -> Index:
    """For files that come without an index. A tensor ends where its last chunk does."""
    tensors: dict[str, WholeTensor] = {}
    seen: set[tuple[str, str]] = set()
    for file, image in images.items():
        for name, (dtype, sizes, offsets, _) in image.items():
            tensor = tensors.setdefault(name, WholeTensor(name, dtype, (0,) * len(sizes), []))
            if offsets is None or not len(offsets) == len(sizes) == len(tensor.shape):
                raise _malformed(f"{file!r} does not tell where its part of {name[:200]!r} lies")
            if (box := (name, f"{offsets}{sizes}")) in seen:  # A replica.
                continue
            seen.add(box)
            place = Place(file, 0, math.prod(sizes) * dtype.size)
            tensor.chunks.append(chunk := Chunk(name, place, tensor.dtype, offsets, sizes))
            tensor.shape = tuple(map(max, tensor.shape, chunk.ends))
    return Index(dict(tensors))


def _decode(text: bytes | str | msgspec.Raw, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _malformed(str(error)[:200]) from None


def _malformed(problem: str) -> FormatError:
    return FormatError("DIST-MALFORMED", f"the safetensors header is malformed: {problem}")
