"""The files that hold the items, and where in them each item comes to lie."""

import json
import re
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from ptconform.building.archives.recipe import Archive, Record
from ptconform.building.distributed.items import Item
from ptconform.building.recipe import Form
from ptconform.files.sparse import SparseFile
from ptconform.values.model import elements

Save = Callable[[Any, Form, str], SparseFile]  # Builds an item: a ZIP checkpoint.

# No size and no checksum, as PyTorch writes it, and a window of one block. The second has a size.
_FRAME_HEADER, _SIZED_HEADER = bytes.fromhex("28b52ffd0038"), bytes.fromhex("28b52ffd8038")
_BLOCK, _RUN_BLOCK, _LONG_RUN = 1 << 17, 2, re.compile(rb"(\x00\x00\x00\x00\x00{252,})")
SAFETENSORS_DTYPES = {
    **{f"float{bits}": f"F{bits}" for bits in (16, 32, 64)},
    **{f"int{bits}": f"I{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"U{bits}" for bits in (8, 16, 32, 64)},
    **{f"float8_{bits}fnuz": f"F8_{bits.upper()}FNUZ" for bits in ("e4m3", "e5m2")},
    "bool": "BOOL",
    "bfloat16": "BF16",
    "complex64": "C64",
    "float8_e4m3fn": "F8_E4M3",
    "float8_e5m2": "F8_E5M2",
    "float8_e8m0fnu": "F8_E8M0",
    "float4_e2m1fn_x2": "F4",
}


class Place(NamedTuple):
    file: str
    offset: int
    length: int


def laid_out(
    items: list[Item], form: Form, save: Save
) -> tuple[dict[str, SparseFile], dict[Item, Place]]:
    by_file: dict[str, list[Item]] = {}
    for number, item in enumerate(items):
        by_file.setdefault(item.edit.file or _file_of(item, number, form), []).append(item)
    files, places = {}, {}
    for name, own in by_file.items():
        parts: list[bytes | SparseFile] = [SparseFile(form.folder.gap, ())]
        position = form.folder.gap
        has_image = form.folder.variant in ("safetensors", "hugging-face")
        in_image = [item for item in own if item.whole is not None and has_image]
        for item in sorted(own, key=lambda item: item.whole is not None):
            if item.whole is None or not has_image:
                parts.append(data := _archive(item, form, save))
                places[item] = Place(name, position, len(data))
                position += len(data)
        places |= {item: Place(name, position, item.stored.storage.nbytes) for item in in_image}
        files[name] = SparseFile.joined([*parts, _image(in_image, form) if has_image else b""])
    return files, places


def _file_of(item: Item, number: int, form: Form) -> str:
    if form.folder.variant == "hugging-face":
        if item.whole is None:
            raise ValueError("Hugging Face's shards hold only tensors")
        numbers = item.rank + 1, item.thread + 1, form.folder.threads
        return "shard-{:05}-model-{:05}-of-{:05}.safetensors".format(*numbers)
    rank = 0 if "one-file" in form.folder.habits else item.rank
    return f"__{rank}_{number if 'file-per-item' in form.folder.habits else item.thread}.distcp"


def _archive(item: Item, form: Form, save: Save) -> bytes:
    archive = form.archive
    if item.edit.crc is not None:
        archive = Archive(records=(Record(name="data/0", everywhere={"crc": item.edit.crc}),))
    own = Form(big_endian=form.big_endian, archive=archive)
    data = save(item.stored, own, "archive").to_bytes()
    if not any(each.startswith("stream.zstd") for each in item.transforms):
        return data
    if "frames" not in form.folder.habits:
        return _FRAME_HEADER + _blocks(data)
    half = len(data) // 2
    first = _SIZED_HEADER + struct.pack("<I", half) + _blocks(data[:half])
    return first + _FRAME_HEADER + _blocks(data[half:])


def _blocks(data: bytes) -> bytes:
    """Raw bytes and runs of zeros in turn, since a compressor's bytes change with its release."""
    parts = enumerate(_LONG_RUN.split(data))
    blocks = [(n % 2, p[at : at + _BLOCK]) for n, p in parts for at in range(0, len(p), _BLOCK)]
    encoded = []
    for number, (is_run, block) in enumerate(blocks, 1):
        header = len(block) << 3 | is_run * _RUN_BLOCK | (number == len(blocks))
        encoded += [header.to_bytes(3, "little"), block[:1] if is_run else block]
    return b"".join(encoded)


def _image(chunks: list[Item], form: Form) -> bytes:
    """The library puts the widest elements first, so the order is not the index's."""
    sharding = {chunk.name: {"saved_offsets": chunk.offsets} for chunk in chunks}
    if len(sharding) < len(chunks):
        raise ValueError("a safetensors image holds only one chunk of a tensor")
    notes = {"DCP_VERSION": "1.0", "DCP_SHARDING_INFO": json.dumps(sharding), "format": "pt"}
    header: dict[str, object] = {"__metadata__": notes}
    data = bytearray()
    for chunk in sorted(chunks, key=lambda c: (-c.stored.storage.element.size, c.name)):
        start = len(data)
        data += elements(chunk.stored)
        dtype, shape = SAFETENSORS_DTYPES[chunk.stored.dtype], [*chunk.stored.shape]
        if dtype == "F4":  # It counts values, and PyTorch pairs of them.
            shape[-1] *= 2
        header[chunk.name] = {"dtype": dtype, "shape": shape, "data_offsets": [start, len(data)]}
    text = json.dumps(header, separators=(",", ":"), ensure_ascii=False).encode()
    if "shuffled" in form.folder.habits:
        text = json.dumps(header, indent=1, sort_keys=True).encode()
    text += b" " * (-len(text) % 8)
    return struct.pack("<Q", len(text)) + text + data
