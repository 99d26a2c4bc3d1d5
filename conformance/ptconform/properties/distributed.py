"""Generated distributed checkpoints."""

from hypothesis.strategies import DrawFn

from ptconform.building.archives.recipe import Archive
from ptconform.building.distributed.data_files import SAFETENSORS_DTYPES
from ptconform.building.distributed.items import Box
from ptconform.building.folder_recipe import FolderForm, FolderHabit, Numbers, Variant
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.ops.tensors.case import TensorsCase
from ptconform.properties import lines
from ptconform.properties.property import UNNAMED, Offered
from ptconform.properties.values import chance, pick, some

_HABITS: tuple[FolderHabit, ...] = ("one-file", "file-per-item", "shuffled", "oldest", "nones")
# Not `ranks`, which PyTorch reads wrongly, so that it could no longer confirm this property.
_VARIANTS: tuple[Variant, ...] = (*("plain",) * 5, "zstd", "safetensors", "hugging-face")
_IN_IMAGES = [name for name in lines.DTYPES if name in SAFETENSORS_DTYPES and "float4" not in name]
_MOST_CUTS = 6


def any_chunks(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader puts any tensors together from any chunks."""
    tensors, boxes, variant = {}, {}, pick(draw, _VARIANTS)
    has_images = variant in ("safetensors", "hugging-face")
    for number, _turn in enumerate(lines.at_least_once(draw, 2)):
        line = lines.whole(
            draw, lines.dtype(draw, _IN_IMAGES if has_images else lines.DTYPES), 1 + 30 * number
        )
        if (rank := len(evaluate(line).value.shape)) > 1 and chance(draw, 4):
            line += f".permute{(*range(1, rank), 0)}"
        tensors[f"t{number}"] = line
        boxes[f"t{number}"] = _boxes(draw, evaluate(line).value.shape)
    habits = tuple(habit for habit in _HABITS if variant in ("plain", "zstd") and chance(draw, 4))
    threads = pick(draw, range(1, len(tensors) + 1))
    folder = FolderForm(boxes=boxes, habits=habits, variant=variant, threads=threads)
    form = Form(format="distributed", folder=folder, archive=Archive(crc=not chance(draw, 8)))
    return TensorsCase(rules=("DIST-CHUNKS",), value=lines.named(tensors), file=form, **UNNAMED)


def _boxes(draw: DrawFn, shape: Numbers) -> tuple[Box, ...]:
    """One box after another is cut in two, so the cuts need not run through the whole tensor."""
    boxes: list[Box] = [((0,) * len(shape), shape)]
    for _ in some(draw, _MOST_CUTS) if 0 not in shape else ():
        offsets, sizes = boxes[nth := pick(draw, range(len(boxes)))]
        if axes := [axis for axis, size in enumerate(sizes) if size > 1]:
            axis = pick(draw, axes)
            first = pick(draw, range(1, sizes[axis]))
            boxes[nth] = offsets, _with(sizes, axis, first)
            rest = _with(sizes, axis, sizes[axis] - first)
            rank = len(boxes) - pick(draw, range(len(boxes) + 1))
            boxes.insert(rank, (_with(offsets, axis, offsets[axis] + first), rest))
    return tuple(boxes)


def _with(numbers: Numbers, axis: int, number: int) -> Numbers:
    return (*numbers[:axis], number, *numbers[axis + 1 :])
