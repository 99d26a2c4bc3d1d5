"""From a value to the items that ranks save of it: chunks of tensors, and other values."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ptconform.building.folder_recipe import ANY_TENSOR, FolderForm, ItemEdit, Numbers
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.dtypes import all_dtypes
from ptconform.values.model import elements, packed_strides
from ptref import Memory, Storage, Tensor

ZSTD = "stream.zstd/1"

Path = tuple[str | int, ...]
Box = tuple[Numbers, Numbers]  # Offsets and sizes.


@dataclass(frozen=True, eq=False)
class Item:
    path: Path
    stored: Any
    rank: int
    thread: int
    transforms: tuple[str, ...]
    edit: ItemEdit
    whole: Tensor | None = None  # Of a chunk.
    offsets: Numbers = ()
    sizes: Numbers = ()

    @property
    def name(self) -> str:
        return name_of(self.path)


def name_of(path: Path) -> str:
    return ".".join(map(str, path))


def of(value: Any, form: FolderForm) -> list[Item]:
    if not isinstance(value, dict):
        raise ValueError("a distributed checkpoint holds a dict")
    leaves = list(_flattened(value, (), is_flat="unflattened" in form.habits))
    names = {name_of(path) for path, _ in leaves}
    if unknown := {*form.split, *form.boxes, *(e.name for e in form.edits)} - names - {ANY_TENSOR}:
        raise ValueError(f"the value has nothing of the name {min(unknown)}")
    if len(names) < len(leaves):
        raise ValueError("two paths of the value have one name")
    boxes = {path: _boxes(name_of(path), v, form) for path, v in leaves if type(v) is Tensor}
    ranks = max(map(len, boxes.values()), default=1)
    edits = {(edit.name, edit.nth): edit for edit in form.edits}
    items = []
    for number, (path, leaf) in enumerate(leaves):
        own: list[Box | None] = [*boxes[path]] if path in boxes else [None]
        for nth, box in enumerate(own):
            edit = edits.get((name_of(path), nth), ItemEdit(name=name_of(path)))
            # What all ranks hold is written by one of them, unless each has an index of its own.
            holders = [nth] if len(own) > 1 else [number % ranks]
            if len(own) == 1 and form.variant in ("ranks", "hugging-face"):
                holders = list(range(ranks))
            stored = _chunk(leaf, box) if box else leaf
            stored = evaluate(edit.stored).value if edit.stored else stored
            usual = (ZSTD,) * (form.variant == "zstd")
            transforms = usual if edit.transforms is None else edit.transforms
            listed = _listed(leaf, box, edit) if box else ()
            items += [
                Item(path, stored, rank, number % form.threads, transforms, edit, *listed)
                for rank in edit.ranks or holders
            ]
    return items


def count(value: Any, form: FolderForm) -> int:
    """Of the items, without replicas."""
    leaves = _flattened(value, (), is_flat="unflattened" in form.habits)
    return sum(len(_boxes(name_of(p), v, form)) if type(v) is Tensor else 1 for p, v in leaves)


def _listed(tensor: Tensor, box: Box, edit: ItemEdit) -> tuple[Tensor, Numbers, Numbers]:
    """What the index says of a chunk."""
    return (
        evaluate(edit.whole).value if edit.whole else tensor,
        box[0] if edit.offsets is None else edit.offsets,
        box[1] if edit.sizes is None else edit.sizes,
    )


def _flattened(value: Any, path: Path, *, is_flat: bool) -> Iterator[tuple[Path, Any]]:
    if (path and is_flat) or not _is_entered(value):
        yield path, value
        return
    steps = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in steps:
        step = str(key) if isinstance(value, dict) else key
        yield from _flattened(child, (*path, step), is_flat=is_flat)


def _is_entered(value: Any) -> bool:
    if isinstance(value, list):
        return any(type(each) is Tensor or _is_entered(each) for each in value)
    return isinstance(value, dict)


def _boxes(name: str, tensor: Tensor, form: FolderForm) -> list[Box]:
    if name in form.boxes:
        return list(form.boxes[name])
    parts = itertools.chain(
        form.split.get(name, form.split.get(ANY_TENSOR, ())), itertools.repeat(1)
    )
    cuts = itertools.product(*map(_cuts, tensor.shape, parts))
    boxes = [(tuple(at for at, _ in cut), tuple(size for _, size in cut)) for cut in cuts]
    return boxes[::-1] if "reversed" in form.habits else boxes


def _cuts(length: int, parts: int) -> list[tuple[int, int]]:
    """As DTensor cuts: parts of equal size, then a short one, then empty ones, which are equal."""
    size = math.ceil(length / parts)
    starts = sorted({min(length, size * number) for number in range(parts)})
    return [(start, min(size, length - start)) for start in starts]


def _chunk(tensor: Tensor, box: Box) -> Tensor:
    """A copy without gaps, which keeps the flags and the order of the dimensions in memory."""
    part = tensor[tuple(slice(at, at + size) for at, size in zip(*box, strict=True))]
    dtype, stride = all_dtypes()[tensor.dtype], packed_strides(part)
    rows = np.frombuffer(elements(replace(part, conj=False, neg=False)), f"V{dtype.size}")
    data = np.empty(rows.nbytes, np.uint8)
    steps = [step * dtype.size for step in stride]
    if rows.size:
        np.ndarray(part.shape, rows.dtype, data, 0, steps)[...] = rows.reshape(part.shape)
    storage = Storage(Memory.holding(data), dtype.storage and dtype.name, len(data))
    return Tensor(storage, tensor.dtype, 0, part.shape, stride, tensor.conj, tensor.neg)
