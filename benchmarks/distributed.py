"""`convert` of a distributed checkpoint, beside PyTorch's own converter. It needs torch.

python benchmarks/distributed.py [MIB]

The checkpoint has 4096 MiB by default. TMPDIR needs three times that, and PyTorch's converter
needs memory for all of it. The exit status is 1 if a target is missed.
"""

import compileall
import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch.distributed.checkpoint import FileSystemWriter
from torch.distributed.checkpoint.default_planner import DefaultSavePlanner
from torch.distributed.checkpoint.metadata import (
    ChunkStorageMetadata,
    MetadataIndex,
    TensorProperties,
)
from torch.distributed.checkpoint.planner import SavePlan, TensorWriteData, WriteItem, WriteItemType

import ptconform
import ptref
from measuring import PTCONFORM, Cost, Work, command, in_turns

MIB = 1 << 20
RANKS = 8
TENSORS = 64
ROUNDS = 3
SPEED_TARGET, MEMORY_TARGET, GROWTH_TARGET = 1.5, 300, 12

THEIRS = (
    "import sys; from torch.distributed.checkpoint.format_utils import dcp_to_torch_save; "
    "dcp_to_torch_save(*sys.argv[1:])"
)


class Shards(DefaultSavePlanner):  # type: ignore[misc]
    """What one rank holds of square tensors. Every third is split by columns, the rest by rows.

    PyTorch's own writer stores it. Real ranks would each need a process and a gigabyte.
    """

    def __init__(self, rank: int, count: int, side: int) -> None:
        super().__init__()
        self._rank, self._count, self._side = rank, count, side
        self._noise = torch.rand(side * side // RANKS)
        self.set_up_planner({}, is_coordinator=not rank)

    def create_local_plan(self) -> Any:
        return SavePlan(list(self._items()), planner_data=self._paths())

    def resolve_data(self, item: Any) -> Any:
        layer = int(item.index.fqn.rpartition(".")[2])
        return (self._noise + layer).reshape(item.tensor_data.chunk.sizes)

    def _paths(self) -> dict[str, tuple[str, str]]:
        return {f"model.layers.{n}": ("model", f"layers.{n}") for n in range(self._count)}

    def _items(self) -> Iterator[Any]:
        side, part = self._side, self._side // RANKS
        for layer, name in enumerate(self._paths()):
            order = -1 if layer % 3 == 0 else 1
            offsets = torch.Size([self._rank * part, 0][::order])
            chunk = ChunkStorageMetadata(offsets, torch.Size([part, side][::order]))
            data = TensorWriteData(chunk, TensorProperties(torch.float32), torch.Size([side, side]))
            yield WriteItem(MetadataIndex(name, offsets), WriteItemType.SHARD, tensor_data=data)


def saved(folder: Path, count: int, size: int) -> Path:
    """So many tensors, of about `size` bytes together."""
    side = max(1, math.isqrt(size // count // 4) // RANKS) * RANKS
    ranks = [Shards(rank, count, side) for rank in range(RANKS)]
    plans, index = ranks[0].create_global_plan([each.create_local_plan() for each in ranks])
    writer = FileSystemWriter(folder, sync_files=False)
    writer.set_up_storage_writer(is_coordinator=True)
    writer.prepare_local_plan(plans[0])
    pairs = zip(writer.prepare_global_plan(plans), ranks, strict=True)
    writer.finish(index, [writer.write_data(plan, rank).wait() for plan, rank in pairs])
    return folder


def converting(*words: object, out: Path) -> Work:
    return command(*words, out, before=lambda: out.unlink(missing_ok=True))


def ours(folder: Path, out: Path) -> Work:
    return converting(*PTCONFORM, "convert", folder, out=out)


def are_equal(first: Path, second: Path) -> bool:
    one, other = (torch.load(path, mmap=True)["model"] for path in (first, second))
    return list(one) == list(other) and all(torch.equal(one[name], other[name]) for name in one)


def row(what: str, own: Cost, other: Cost, result: str, *, is_met: bool) -> bool:
    costs = [
        f"{each.seconds:.2f} s, {each.cpu_seconds:.2f} s of CPU, {each.megabytes:.0f} MB"
        for each in (own, other)
    ]
    print(f"| {' | '.join([what, *costs, result, 'Yes' if is_met else 'No'])} |", flush=True)
    return is_met


def beside_pytorch(folder: Path, size: int) -> bool:
    shards = saved(folder / "shards", TENSORS, size)
    mine, theirs = folder / "ours.pt", folder / "theirs.pt"
    peer = converting(sys.executable, "-c", THEIRS, shards, out=theirs)
    own, other = in_turns(ours(shards, mine), peer, ROUNDS)
    ratio, is_equal = other.seconds / own.seconds, are_equal(mine, theirs)
    what = f"convert, {size // MIB} MiB in {RANKS} shards | dcp_to_torch_save"
    result = f"{ratio:.2f} times as fast; the tensors {'are equal' if is_equal else 'DIFFER'}"
    is_met = is_equal and ratio >= SPEED_TARGET and own.megabytes < MEMORY_TARGET
    return row(what, own, other, result, is_met=is_met)


def with_more_chunks(folder: Path, size: int) -> bool:
    """The chunks are of 16 KiB, so that their number takes the time, and not their bytes."""
    count = max(1, size // MIB // 16)
    many, few = (
        ours(saved(folder / str(n), n, n * RANKS << 14), folder / "out.pt")
        for n in (10 * count, count)
    )
    own, other = in_turns(many, few, ROUNDS)
    ratio = own.seconds / other.seconds
    what = f"convert, {10 * count * RANKS:,} chunks | {count * RANKS:,}"
    return row(what, own, other, f"{ratio:.2f} times as long", is_met=ratio <= GROWTH_TARGET)


def main() -> None:
    size = int(sys.argv[1]) * MIB if sys.argv[1:] else 4096 * MIB
    for package in (ptref, ptconform):  # As pip does, and did for the peer.
        compileall.compile_dir(package.__path__[0], quiet=1)
    print("| Work | Peer | Cost | Peer's | Result | Met |\n" + "|---" * 6 + "|")
    met = []
    for measure in (beside_pytorch, with_more_chunks):
        with tempfile.TemporaryDirectory() as folder:
            met.append(measure(Path(folder), size))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
