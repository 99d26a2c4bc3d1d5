"""Naming the mistake behind wrong elements, by making each known mistake and comparing."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ptconform.catalog.dtypes import all_dtypes
from ptconform.judging.elements import Elements
from ptconform.quoting import brief
from ptconform.values.model import Blank, elements, packed_strides, swapped
from ptref import Tensor
from ptref.values.views import contiguous_strides

Cause = tuple[str, str | None]  # In words, and the rule that it breaks.
Mistake = tuple[Tensor | bytes, str, str | None]


def likely(tensor: Any, got: Elements, others: dict[str, Any], *, big_endian: bool) -> Cause | None:
    if not isinstance(tensor, Tensor):
        return None
    if tensor.shape == () and got.shape == (1,):
        return "a tensor of no dimensions was given one", "VIEW-SHAPE"
    right = elements(tensor)
    if not got.data or Elements(tensor.dtype, got.shape, right).matches(got):
        return None  # No element is wrong.
    size = math.prod(got.shape) * all_dtypes()[tensor.dtype].size
    for result, words, rule in _mistakes(tensor, right, size, others, big_endian):
        # That mistake would have read past the storage, or is too large to try.
        with contextlib.suppress(IndexError, ValueError):
            data = result if isinstance(result, bytes) else elements(result)
            if len(data) == size and Elements(tensor.dtype, got.shape, data).matches(got):
                return words, rule
    return None


def _mistakes(
    tensor: Tensor, right: bytes, size: int, others: dict[str, Any], big_endian: bool
) -> Iterator[Mistake]:
    dtype = all_dtypes()[tensor.dtype]
    flat, storage = contiguous_strides(tensor.shape), tensor.storage
    if tensor.conj:
        yield replace(tensor, conj=False), "the conj flag was ignored", "VIEW-CONJ"
    if tensor.neg:
        yield replace(tensor, neg=False), "the neg flag was ignored", "VIEW-NEG"
        yield replace(tensor, neg=False, conj=False), "both flags were ignored", "VIEW-NEG"
    if storage.start:
        moved = replace(tensor, storage=replace(storage, start=0))
        yield moved, "the storage view's offset was ignored", "LEGACY-VIEW"
    if tensor.offset:
        yield replace(tensor, offset=0), "the offset was ignored", "VIEW-OFFSET"
        in_bytes = replace(storage, start=storage.start + tensor.offset)
        moved = replace(tensor, storage=in_bytes, offset=0)
        yield moved, "the offset was taken for bytes, not elements", "VIEW-OFFSET"
        cut = replace(tensor, offset=tensor.offset * dtype.size % 2**32 // dtype.size)
        yield cut, "the offset was cut to 32 bits", "VIEW-WIDE"
    if tensor.stride != flat:
        yield replace(tensor, stride=flat), "the strides were ignored", "VIEW-STRIDES"
        both = replace(tensor, stride=flat, offset=0)
        yield both, "the offset and the strides were ignored", "VIEW-STRIDES"
        gapless = replace(tensor, stride=packed_strides(tensor))
        yield gapless, "only the order of the strides was kept, not their gaps", "VIEW-STRIDES"
    backwards = replace(tensor, shape=tensor.shape[::-1], stride=tensor.stride[::-1])
    yield backwards, "the elements are in column-major order", "VIEW-STRIDES"
    if big_endian:
        rule = "ORDER-BIG" if dtype.storage else "ORDER-UNTYPED"
        yield swapped(right, dtype.unit), "the bytes were not swapped", rule
        whole = swapped(swapped(right, dtype.unit), dtype.size)
        yield whole, "each complex number was swapped whole, not part by part", "ORDER-COMPLEX"
    else:
        yield swapped(right, dtype.unit), "the bytes were swapped, but are little-endian", None
    if not isinstance(storage.memory, Blank) and storage.nbytes == size:
        yield elements(storage), "the whole storage was given in place of the view", "VIEW-OFFSET"
    yield bytes(len(right)), "all is zero, so the data was never read", None
    yield (
        np.invert(np.frombuffer(right, np.uint8)).tobytes(),
        "a record's offset was cut to 32 bits",
        None,
    )
    for name, other in list(others.items())[:100]:
        if isinstance(other, Tensor) and other is not tensor:
            yield other, f"that is the data of {brief(ascii(name), 80)}", None
