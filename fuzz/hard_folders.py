"""Small distributed checkpoints that would cost much time or memory."""

import io
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

import ptref
from folders import packed
from ptref import Global, Object
from ptref.distributed.zstandard import zstd  # type: ignore[attr-defined]
from ptref.pickles.writer import Pickler

FILE = "__0_0.distcp"
ZSTD = ["stream.zstd/1"]

Box = tuple[tuple[int, ...], tuple[int, ...]]


def _new(kind: str, **state: Any) -> Object:
    return Object(Global("torch.distributed.checkpoint.metadata", kind), state=state, new=True)


def _saved(value: Any) -> bytes:
    ptref.save(value, file := io.BytesIO())
    return file.getvalue()


def _zeros(blocks: int) -> bytes:
    """A Zstandard frame in which four bytes stand for 128 KiB."""
    block, last = ((1 << 20 | 2 | end).to_bytes(4, "little") for end in (0, 1))
    return bytes.fromhex("28b52ffd0038") + block * (blocks - 1) + last


def folder(
    shape: tuple[int, ...],
    boxes: list[Box],
    data: bytes | None = None,
    *,
    names: int = 1,
    transforms: list[str] | None = None,
    path: tuple[Any, ...] | None = None,
) -> bytes:
    """All names have one entry, and all chunks one item."""
    data = _saved(np.zeros((1,) * len(shape), "u1")) if data is None else data
    chunks = {box: _new("ChunkStorageMetadata", offsets=box[0], sizes=box[1]) for box in boxes}
    properties = _new("TensorProperties", dtype=Global("torch", "uint8"))
    listed = [chunks[box] for box in boxes]
    entry = _new("TensorStorageMetadata", properties=properties, size=shape, chunks=listed)
    place = {"relative_path": FILE, "offset": 0, "length": len(data)}
    info = _new("_StorageInfo", **place, transform_descriptors=transforms)
    entries = {f"w{number}": entry for number in range(names)}
    places = {_new("MetadataIndex", fqn=n, offset=at): info for n in entries for at, _ in chunks}
    paths = dict.fromkeys(entries, path)
    index = _new("Metadata", state_dict_metadata=entries, storage_data=places, planner_data=paths)
    return packed({".metadata": Pickler().dump(index), FILE: data})


def _image(header: bytes) -> bytes:
    name = "shard-00001-model-00001-of-00001.safetensors"
    return packed({name: struct.pack("<Q", len(header)) + header})


_ONE: list[Box] = [((0,), (1,))]
_HUGE: list[Box] = [((0,), (1 << 32,))]
_COSTLY_ITEM = [[number] for number in range(20_000)]

HARD_FOLDERS: dict[str, Callable[[], bytes]] = {
    "folder/claimed-size": lambda: folder((1 << 32,), _HUGE),
    "folder/claimed-compressed": lambda: folder((1 << 32,), _HUGE, _zeros(1), transforms=ZSTD),
    "folder/bomb": lambda: folder((1,), _ONE, _zeros(16_000), transforms=ZSTD),
    "folder/huge-window": lambda: folder(
        (1,), _ONE, bytes.fromhex("28b52ffd00a8") + _zeros(1)[6:], transforms=ZSTD
    ),
    "folder/corners": lambda: folder((2,) * 60, [((0,) * 60, (1,) * 60)]),
    "folder/many-corners": lambda: folder((2,) * 17, [((0,) * 17, (1,) * 17)] * 1000),
    "folder/shared-chunks": lambda: folder((0,), [((0,), (0,))] * 20_000, names=2000),
    "folder/shared-item": lambda: folder(
        (1,), _ONE, zstd.compress(_saved(_COSTLY_ITEM)), names=20, transforms=ZSTD
    ),
    "folder/shared-path": lambda: folder((1,), _ONE, names=2000, path=("a",) * 50_000),
    "folder/deep-path": lambda: folder((1,), _ONE, path=("a",) * 50_000),
    "folder/gap-in-a-list": lambda: folder((1,), _ONE, path=("a", 1 << 40)),
    "folder/empty-and-huge": lambda: folder((1 << 62, 1 << 62, 0), []),
    "folder/deep-header": lambda: _image(b'{"w":' + b"[" * 200_000),
}
