"""Saves distributed checkpoints with the PyTorch of this Python, from two and four real processes.

    python capture_distributed.py FOLDER

They go to FOLDER/torch-RELEASE/distributed-NAME. It needs the packages zstandard and safetensors.
"""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
from torch.distributed.checkpoint._extension import ZStandard
from torch.distributed.checkpoint.filesystem import SerializationFormat
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.tensor import Replicate, Shard, distribute_tensor


def grid(rows: int, columns: int) -> Any:
    return torch.arange(1.0, rows * columns + 1).reshape(rows, columns)


def on_two_ranks() -> None:
    mesh = init_device_mesh("cpu", (2,))
    rows = distribute_tensor(grid(5, 3), mesh, [Shard(0)])
    columns = distribute_tensor(grid(2, 3).to(torch.bfloat16), mesh, [Shard(1)])
    training = {
        "model": {"fc.weight": rows, "one": distribute_tensor(grid(1, 3), mesh, [Shard(0)])},
        "state": {0: [columns, {"step": torch.tensor(7)}]},
        "turned": grid(2, 3).t(),
        "pair": (torch.arange(2), "text"),
        "epoch": 3,
    }
    dcp.save(training, checkpoint_id="distributed-training")

    small = {"rows": rows, "columns": columns, "same": torch.arange(3)}
    dcp.save(small, checkpoint_id="distributed-ranks", use_collectives=False)
    writers = {
        "zstd": {"_extensions": [ZStandard()]},
        "safetensors": {"serialization_format": SerializationFormat.SAFETENSORS},
    }
    for name, options in writers.items():
        writer = dcp.FileSystemWriter(f"distributed-{name}", **options)
        dcp.save({**small, "epoch": 3}, storage_writer=writer)
    writer = dcp.HuggingFaceStorageWriter("distributed-hugging-face", save_distributed=True)
    dcp.save(small, storage_writer=writer)


def on_four_ranks() -> None:
    mesh = init_device_mesh("cpu", (2, 2))
    value = {
        "both": distribute_tensor(grid(3, 5), mesh, [Shard(0), Shard(1)]),
        "replicas": distribute_tensor(grid(2, 3).long(), mesh, [Replicate(), Shard(1)]),
    }
    dcp.save(value, storage_writer=dcp.FileSystemWriter("distributed-mesh", thread_count=2))


def run_rank(rank: int, count: int, store: str) -> None:
    dist.init_process_group("gloo", Path(store).as_uri(), rank=rank, world_size=count)
    on_two_ranks() if count == 2 else on_four_ranks()
    dist.barrier()
    dist.destroy_process_group()


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)  # The index holds the path that it was saved under.
    if sys.platform == "linux":
        os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    for count in (2, 4):
        with tempfile.TemporaryDirectory() as scratch:
            arguments = (count, os.path.join(scratch, "store"))
            torch.multiprocessing.start_processes(run_rank, arguments, count, start_method="fork")


if __name__ == "__main__":
    main(Path(sys.argv[1]) / f"torch-{torch.__version__.split('+')[0]}")
