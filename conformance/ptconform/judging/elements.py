"""Comparing the elements that an adapter sent with the right ones, and saying where they part."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptconform.adapter.messages import HEX, from_hex, protocol_error
from ptconform.catalog.dtypes import DType, all_dtypes
from ptconform.quoting import brief


@dataclass(frozen=True)
class Elements:
    dtype: str | None  # A loader that widens may not know it.
    shape: tuple[int, ...]
    data: bytes
    widened: str | None = None

    @property
    def sent_as(self) -> str:
        return self.widened or self.dtype or ""

    def canonical(self) -> bytes:
        """Equal for equal elements: a bool is 0 or 1, and widening keeps no NaN's bits."""
        dtype = all_dtypes().get(self.sent_as)
        if dtype is None or len(self.data) % dtype.size:
            return self.data
        if dtype.kind == "bool":
            return np.not_equal(np.frombuffer(self.data, np.uint8), 0).tobytes()
        if self.widened and dtype.kind in ("float", "complex"):
            parts = _parts(self.data, dtype).copy()
            with np.errstate(invalid="ignore"):
                parts[np.isnan(parts)] = np.nan
            return parts.tobytes()
        return self.data

    def sent_like(self, other: str | None) -> "Elements | None":
        """These, widened to another dtype; None if that would lose something."""
        if other is None:
            return self
        source, target = all_dtypes()[self.sent_as], all_dtypes().get(other)
        if target is source:
            return Elements(self.dtype, self.shape, self.data, other)
        if (
            target is None
            or "raw" in (source.kind, target.kind)
            or (source.part and not target.part)
        ):
            return None
        parts = _exact(self.canonical(), source)
        if target.part and not source.part:
            parts = np.stack([parts, np.zeros_like(parts)], axis=1).ravel()
        with np.errstate(all="ignore"):
            between = parts.astype(np.float64) if target.float or target.part else parts
            widened = between.astype(all_dtypes()[target.part or target.name].numpy).tobytes()
            is_kept = _same(parts, _exact(widened, target))
        return Elements(self.dtype, self.shape, widened, other) if is_kept else None

    def matches(self, got: "Elements") -> bool:
        if self.shape != got.shape or got.dtype not in (self.dtype, *[None] * bool(got.widened)):
            return False
        like = self.sent_like(got.widened)
        return like is not None and like.canonical() == got.canonical()


def parse(entry: dict[str, Any], subject: str) -> Elements:
    """From the keys dtype, shape, hex and as. Raises AdapterError."""
    dtype, shape, digits, widened = map(entry.get, ("dtype", "shape", "hex", "as"))
    data = b"" if digits is None else from_hex(digits)
    is_shape = isinstance(shape, list) and all(is_whole(length) for length in shape)
    for key, is_right, wanted in (
        ("shape", is_shape, "a list of whole numbers"),
        ("hex", data is not None, HEX.description),
        ("as", widened is None or isinstance(widened, str), "a dtype's name"),
        ("dtype", isinstance(dtype, str) or (dtype is None and widened), "a dtype's name"),
    ):
        if not is_right:
            got = brief(repr(entry.get(key)), 60)
            raise protocol_error(f'{subject}: "{key}" must be {wanted}, got {got}')
    lengths = tuple(map(int, shape or ()))
    return Elements(dtype or None, lengths, data or b"", widened or None)


def difference(expected: Elements, got: Elements) -> tuple[str, str]:
    """The index of the first wrong element, if one is at fault, and what is wrong."""
    if got.dtype != expected.dtype and not (got.dtype is None and got.widened):
        hint = "" if got.dtype in all_dtypes() else ", which is not PyTorch's name of a dtype"
        return "", f"expected the dtype {expected.dtype}, got {brief(str(got.dtype), 60)}{hint}"
    if got.shape != expected.shape:
        return "", f"expected the shape {list(expected.shape)}, got {brief(str(list(got.shape)))}"
    dtype = all_dtypes().get(got.sent_as)
    like = expected.sent_like(got.widened)
    if like is None or dtype is None:
        return (
            "",
            f"{expected.dtype} sent as {brief(got.sent_as, 60)}, which cannot hold these values",
        )
    want, have = like.canonical(), got.canonical()
    if len(want) != len(have):
        count = math.prod(expected.shape)
        return "", f"expected {count} elements in {len(want)} bytes, got {len(have)} bytes"
    rows = [np.frombuffer(data, f"V{dtype.size}") for data in (want, have)]
    wrong = rows[0] != rows[1]
    flat, differing = int(wrong.argmax()), int(np.count_nonzero(wrong))
    pair = [row[flat].tobytes() for row in rows]
    shown = [_shown(data, dtype) for data in pair]
    if shown[0] == shown[1]:
        shown = [f"{text} (bytes {data.hex(' ')})" for text, data in zip(shown, pair, strict=True)]
    index: list[int] = []
    for length in reversed(expected.shape):
        flat, within = divmod(flat, length)
        index.insert(0, within)
    more = f" ({differing} of {len(wrong)} elements differ)" if differing > 1 else ""
    return str(index) if index else "", f"expected {shown[0]}, got {shown[1]}{more}"


def is_whole(number: Any) -> bool:
    return type(number) is int or (type(number) is float and number.is_integer())


def _parts(data: bytes, dtype: DType) -> NDArray[Any]:
    return np.frombuffer(data, all_dtypes()[dtype.part or dtype.name].numpy)


def _exact(data: bytes, dtype: DType) -> NDArray[Any]:
    """In a type that numpy can compare. A complex number gives its two parts."""
    parts = _parts(data, dtype)
    is_narrow = (dtype.float or dtype.part) and parts.dtype.itemsize < 4
    with np.errstate(invalid="ignore"):
        return parts.astype(np.float32) if is_narrow else parts


def _same(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """numpy compares an integer with a float by rounding it, so each is converted back too."""
    equal = (first == second) & (second.astype(first.dtype) == first)
    equal &= np.signbit(first) == np.signbit(second)
    return bool(np.all(equal | (np.isnan(first) & np.isnan(second))))


def _shown(data: bytes, dtype: DType) -> str:
    if dtype.kind == "raw":
        return f"bytes {data.hex(' ')}"
    numbers = _exact(data, dtype).tolist()
    return repr(complex(*numbers) if dtype.part else numbers[0])
