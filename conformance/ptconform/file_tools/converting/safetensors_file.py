"""A converted value as a safetensors file, and what that format cannot hold of it.

The file is the length of a JSON header, the header, and the tensors' elements end to end. The
library's own writer is not used, since it needs every tensor in memory.
"""

import json
import re
from collections import OrderedDict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ptref
from ptconform.catalog.dtypes import all_dtypes
from ptconform.file_tools.converting import row_major
from ptconform.file_tools.converting.conversion import UnconvertibleError
from ptconform.file_tools.converting.losses import Loss
from ptconform.file_tools.converting.selection import Selection
from ptconform.quoting import brief
from ptref import AnyTensor, Tensor
from ptref.distributed import safetensors
from ptref.limits import Limits
from ptref.runtime.sinks import open_sink
from ptref.values.walk import NO_KEY, key_name, leading_to_tensors, named_steps

SUFFIX = ".safetensors"

_PAIRS = "float4_e2m1fn_x2"  # An element is two values, and the format's shapes count values.
_DTYPES = {dtype: code for code, dtype in safetensors.DTYPES.items()}
_METADATA = "__metadata__"
_LENGTH_BYTES = _ALIGNMENT = 8
_LONGEST_HEADER = 100_000_000  # The library refuses a longer one.
_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_PLACE = 1000


def flatten(
    value: Any, selection: Selection | None, limits: Limits
) -> tuple[dict[str, Tensor], list[Loss]]:
    """The tensors that the format can hold, by name; and all else."""
    kept: dict[str, Tensor] = {}
    losses: list[Loss] = []
    for name, tensor in ptref.tensors(value, limits):
        if what := _obstacle(name, tensor, kept):
            losses.append(_loss(name, what))
        elif isinstance(tensor, Tensor):
            kept[name] = tensor
            if tensor.has_attributes:
                losses.append(_loss(name, "the attributes of a tensor", "they are left out"))
    limits.spend_data(sum(map(row_major.size_of, kept.values())), "the bytes of its elements")
    return kept, [*losses, *_other_values(value, selection)]


def write(tensors: dict[str, Tensor], path: Path, progress: Callable[[int, int], object]) -> None:
    stored = _in_stored_order(tensors)
    header, total = _header(tensors, stored)
    with open_sink(path) as sink:
        sink.write(len(header).to_bytes(_LENGTH_BYTES, "little") + header)
        start = sink.position
        for piece in row_major.pieces(stored.values()):
            sink.write(piece)
            progress(sink.position - start, total)


def _obstacle(name: str, tensor: AnyTensor, kept: dict[str, Tensor]) -> str | None:
    if not isinstance(tensor, Tensor):
        return f"a {type(tensor).__name__.removesuffix('Tensor').lower()} tensor"
    if tensor.dtype not in _DTYPES:
        return f"a tensor of {tensor.dtype}, which safetensors lacks"
    if tensor.dtype == _PAIRS and not tensor.shape:
        return f"a tensor of {_PAIRS} with no dimensions"
    if name in kept:
        return "a tensor with the same name as an earlier one"
    if name == _METADATA or _SURROGATE.search(name):
        return "a tensor with a name that safetensors does not allow"
    return None


def _other_values(root: Any, selection: Selection | None) -> Iterator[Loss]:
    """A value without tensors is one loss, however much it holds. A shared one is named once."""
    leading, seen = leading_to_tensors(root), set()
    waiting: list[tuple[str, Any]] = [("", root)]
    while waiting:
        prefix, value = waiting.pop()
        name = prefix[:-1]
        if id(value) not in leading:
            is_empty_root = value is root and isinstance(value, dict) and not value
            is_gap = value is None and selection is not None and not selection.matching(name)
            if not (is_empty_root or is_gap):
                kind = "None" if value is None else f"a value of type {type(value).__name__}"
                yield _loss(name, f"{kind}, which is no tensor")
        elif not isinstance(value, AnyTensor) and id(value) not in seen:
            seen.add(id(value))
            yield from _beside_the_items(name, value)
            prefix = prefix[-_LONGEST_PLACE:]
            steps = reversed(list(named_steps(value)))
            waiting += [(prefix if k is NO_KEY else f"{prefix}{key_name(k)}.", v) for k, v in steps]


def _beside_the_items(name: str, container: Any) -> Iterator[Loss]:
    """A state dict's `_metadata` has only the versions of its layers, and is no loss."""
    if isinstance(container, OrderedDict) and vars(container).keys() - {"_metadata"}:
        yield _loss(name, "the attributes of an OrderedDict", "they are left out")
    if isinstance(container, dict) and leading_to_tensors(list(container)):
        yield _loss(name, "tensors as keys", "they are left out")


def _loss(name: str, what: str, instead: str = "it is left out") -> Loss:
    return Loss(brief(name) or "the root", what, instead)


def _in_stored_order(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Wide elements first, which aligns every tensor; then those of one storage together."""
    memories = dict.fromkeys(tensor.storage.memory for tensor in tensors.values())
    rank = {memory: number for number, memory in enumerate(memories)}

    def place(pair: tuple[str, Tensor]) -> tuple[int, int]:
        return -all_dtypes()[pair[1].dtype].size, rank[pair[1].storage.memory]

    return dict(sorted(tensors.items(), key=place))


def _header(tensors: dict[str, Tensor], stored: dict[str, Tensor]) -> tuple[bytes, int]:
    """It lists the tensors in their own order. With it comes the length of their data."""
    entries: dict[str, Any] = {_METADATA: {"format": "pt"}, **dict.fromkeys(tensors)}
    end = 0
    for name, tensor in stored.items():
        shape, start, end = list(tensor.shape), end, end + row_major.size_of(tensor)
        if tensor.dtype == _PAIRS:
            shape[-1] *= 2
        entry = {"dtype": _DTYPES[tensor.dtype], "shape": shape, "data_offsets": [start, end]}
        entries[name] = entry
    text = json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()
    if len(text) > _LONGEST_HEADER:
        problem = f"its header would take {len(text):,} bytes, which safetensors does not read"
        raise UnconvertibleError(problem)
    return text + b" " * (-len(text) % _ALIGNMENT), end
