"""Saves distributed checkpoints with the PyTorch of this Python, from two and four real processes.

    python capture_distributed.py FOLDER [NAME...]

Each goes to FOLDER/torch-RELEASE/distributed-NAME, and its hashes to FOLDER/SHA256SUMS. Without a
name it saves all, which takes release 2.13 or later, and the packages zstandard and safetensors.
An index holds a random id, so no two runs give the same bytes.
"""

from __future__ import annotations

import hashlib
import importlib
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
import torch.distributed as dist
import torch.distributed.checkpoint as dcp
from torch.distributed._tensor import Replicate, Shard, distribute_tensor
from torch.distributed.device_mesh import init_device_mesh

NAMES_BY_RANKS = {2: ["training", "ranks", "zstd", "safetensors", "hugging-face"], 4: ["mesh"]}


def grid(rows: int, columns: int) -> Any:
    return torch.arange(1.0, rows * columns + 1).reshape(rows, columns)


def value_of(name: str) -> dict[str, Any]:
    if name == "mesh":
        mesh = init_device_mesh("cpu", (2, 2))
        return {
            "both": distribute_tensor(grid(3, 5), mesh, [Shard(0), Shard(1)]),
            "replicas": distribute_tensor(grid(2, 3).long(), mesh, [Replicate(), Shard(1)]),
        }
    mesh = init_device_mesh("cpu", (2,))
    rows = distribute_tensor(grid(5, 3), mesh, [Shard(0)])
    columns = distribute_tensor(grid(2, 3), mesh, [Shard(1)]).to(torch.bfloat16)
    if name != "training":
        return {"rows": rows, "columns": columns, "same": torch.arange(3)}
    return {
        "model": {"fc.weight": rows, "one": distribute_tensor(grid(1, 3), mesh, [Shard(0)])},
        "state": {0: [columns, {"step": torch.tensor(7)}]},
        "turned": grid(2, 3).t(),
        "pair": (torch.arange(2), "text"),
    }


def writer_of(name: str) -> Any:
    path = f"distributed-{name}"
    if name == "hugging-face":
        return dcp.HuggingFaceStorageWriter(path, save_distributed=True)
    if name == "zstd":
        extension = importlib.import_module(f"{dcp.__name__}._extension")
        return dcp.FileSystemWriter(path, _extensions=[extension.ZStandard()])
    if name == "safetensors":
        kind = dcp.filesystem.SerializationFormat.SAFETENSORS
        return dcp.FileSystemWriter(path, serialization_format=kind)
    return dcp.FileSystemWriter(path, thread_count=2 if name == "mesh" else 1)


def run_rank(rank: int, count: int, store: str, names: list[str]) -> None:
    dist.init_process_group("gloo", Path(store).as_uri(), rank=rank, world_size=count)
    for name in names:
        options = {"use_collectives": False} if name == "ranks" else {}
        dcp.save(value_of(name), storage_writer=writer_of(name), **options)
    dist.barrier()
    dist.destroy_process_group()


def record_hashes(root: Path) -> None:
    ledger = root / "SHA256SUMS"
    lines = ledger.read_text("utf-8").splitlines() if ledger.exists() else []
    hashes = {line[66:]: line[:64] for line in lines if "/distributed-" not in line}
    for path in root.glob("*/distributed-*/*"):
        hashes[path.relative_to(root).as_posix()] = hashlib.sha256(path.read_bytes()).hexdigest()
    ledger.write_bytes("".join(f"{hashes[name]}  {name}\n" for name in sorted(hashes)).encode())


def main(root: Path, wanted: list[str]) -> None:
    folder = root / f"torch-{torch.__version__.split('+')[0].split('.post')[0]}"
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)  # The index holds the path that it was saved under.
    if sys.platform == "linux":
        os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    for count, known in NAMES_BY_RANKS.items():
        if names := [name for name in known if name in (wanted or known)]:
            for name in names:
                shutil.rmtree(f"distributed-{name}", ignore_errors=True)
            with tempfile.TemporaryDirectory() as scratch:
                given = (count, os.path.join(scratch, "store"), names)
                torch.multiprocessing.start_processes(run_rank, given, count, start_method="fork")
    record_hashes(root)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
