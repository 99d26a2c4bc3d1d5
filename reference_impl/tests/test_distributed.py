"""Distributed checkpoints: what is read of them, when, and in how much memory."""

import functools
import io
import json
import os
import random
import shutil
import sys
import tracemalloc
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ptref
from ptref import FormatError, Global, Object, Tensor
from ptref.distributed import assembly, coverage, nesting
from ptref.distributed.folder import BytesFolder
from ptref.distributed.index import Chunk, WholeTensor
from ptref.distributed.reader import Checkpoint
from ptref.distributed.zstandard import zstd
from ptref.limits import Limits
from ptref.pickles.writer import Pickler
from ptref.runtime import shards
from ptref.values.dtypes import BY_NAME

CAPTURED = Path(__file__).resolve().parents[2] / "conformance/cases/captured/torch-2.13.0"
GRID = np.arange(48, dtype="f4").reshape(6, 8)
QUARTERS = [(slice(r, r + 3), slice(c, c + 4)) for r in (0, 3) for c in (0, 4)]

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")


def new(kind, **state):
    return Object(Global("torch.distributed.checkpoint.metadata", kind), state=state, new=True)


def column_major(part):
    flat = Tensor.from_numpy(part.T)
    return replace(flat, shape=part.shape, stride=flat.stride[::-1])


def files_of(array, boxes, *, stored=Tensor.from_numpy, compressed=False, dtype=None, path=None):
    """The tensor `w`, with a file for each chunk."""
    files, chunks, places = {}, [], {}
    for rank, box in enumerate(boxes):
        ptref.save(stored(array[(*box, ...)]), item := io.BytesIO())
        data = zstd.compress(item.getvalue(), 1) if compressed else item.getvalue()
        files[name := f"__{rank}_0.distcp"] = data
        offsets = tuple(each.start for each in box)
        chunks.append(new("ChunkStorageMetadata", offsets=offsets, sizes=array[box].shape))
        place = {"relative_path": path or name, "offset": 0, "length": len(data)}
        place["transform_descriptors"] = ["stream.zstd/1"] * compressed
        places[new("MetadataIndex", fqn="w", offset=offsets)] = new("_StorageInfo", **place)
    properties = new("TensorProperties", dtype=Global("torch", dtype or array.dtype.name))
    entry = new("TensorStorageMetadata", properties=properties, size=array.shape, chunks=chunks)
    index = new("Metadata", state_dict_metadata={"w": entry}, storage_data=places)
    return files | {".metadata": Pickler().dump(index)}


@pytest.fixture
def written(tmp_path):
    def write(*arguments, **options):
        (folder := tmp_path / "checkpoint").mkdir()
        for name, data in files_of(*arguments, **options).items():
            (folder / name).write_bytes(data)
        return folder

    return write


def random_boxes(chance, shape, cuts):
    boxes = [tuple(slice(0, length) for length in shape)]
    for _ in range(cuts):
        box, axis = boxes.pop(chance.randrange(len(boxes))), chance.randrange(len(shape))
        start, stop = box[axis].start, box[axis].stop
        at = chance.randrange(start, stop)
        parts = [slice(start, at), slice(at, stop)] if at > start else [box[axis]]
        boxes += [(*box[:axis], part, *box[axis + 1 :]) for part in parts]
    return boxes


def test_a_real_checkpoint_comes_back_nested():
    loaded = ptref.load(CAPTURED / "distributed-training")
    assert loaded["model"]["fc.weight"][3:, 1].numpy().tolist() == [11, 14]
    columns, rest = loaded["state"]["0"]
    assert (columns.dtype, rest["step"].numpy().item()) == ("bfloat16", 7)
    assert (loaded["pair"][0].numpy().tolist(), loaded["pair"][1]) == ([0, 1], "text")


@pytest.mark.parametrize("seed", range(30))
def test_any_chunks_in_any_bands_give_the_tensor_and_any_part(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(assembly, "BAND", chance.choice([8, 40, 200, 1 << 20]))
    monkeypatch.setattr("ptref.distributed.elements._SHORT", chance.choice([8, 64]))
    shape = [chance.randint(1, 7) for _ in range(chance.randint(1, 4))]
    array = np.arange(np.prod(shape), dtype=chance.choice(["u2", "f8"])).reshape(shape)
    stored = chance.choice([Tensor.from_numpy, column_major])
    files = files_of(array, random_boxes(chance, shape, 8), stored=stored, compressed=seed % 4 == 0)

    def load():
        return Checkpoint(BytesFolder(files), Limits.of_file(None)).load()[0]["w"]

    assert b"".join(load().storage.pieces()) == load().storage.peek().tobytes() == array.tobytes()
    part = tuple(slice(chance.randrange(n), None, chance.randint(1, 3)) for n in shape)
    assert load()[part].numpy().tolist() == array[part].tolist()
    start = chance.randrange(array.size)
    run = replace(load(), offset=start, shape=((array.size - start + 1) // 2,), stride=(2,))
    assert run.numpy().tolist() == array.ravel()[start::2].tolist()


def test_coverage_agrees_with_counting_every_element():
    chance, verdicts = random.Random(0), set()
    for _ in range(400):
        shape = tuple(chance.randint(1, 4) for _ in range(chance.randint(1, 3)))
        boxes = random_boxes(chance, shape, 4)[chance.randrange(2) :]
        boxes += random_boxes(chance, shape, 4)[: chance.randrange(2)]
        counts, chunks = np.zeros(shape, int), []
        for box in boxes:
            counts[box] += 1
            offsets = tuple(each.start for each in box)
            chunks.append(Chunk("w", None, BY_NAME["int8"], offsets, counts[box].shape))
        first = next((count for count in counts.ravel() if count != 1), 1)
        try:
            coverage.check(WholeTensor("w", BY_NAME["int8"], shape, chunks), Limits.of_file(None))
            rule = None
        except FormatError as error:
            rule = error.rule
        assert rule == {0: "DIST-COVER", 1: None}.get(first, "DIST-OVERLAP")
        verdicts.add(rule)
    assert len(verdicts) == 3


@pytest.mark.parametrize(
    ("part", "ranks"),
    [(np.s_[0, :2], [0]), (np.s_[:, 5], [1, 3]), (np.s_[4], [2, 3]), (np.s_[:0], [])],
)
def test_a_part_reads_only_its_chunks(written, part, ranks):
    folder = written(GRID, QUARTERS)
    counters = [ptref.ReadCounter(folder / f"__{rank}_0.distcp") for rank in range(4)]
    assert ptref.load(folder)["w"][part].numpy().tolist() == GRID[part].tolist()
    assert [rank for rank, counter in enumerate(counters) if counter.bytes_read] == ranks


def test_a_step_passes_over_the_chunks_between(written):
    folder = written(GRID, [(slice(row, row + 1), slice(0, 8)) for row in range(6)])
    counters = [ptref.ReadCounter(folder / f"__{rank}_0.distcp") for rank in range(6)]
    assert ptref.load(folder)["w"][1::3].numpy().tolist() == GRID[1::3].tolist()
    assert [rank for rank, counter in enumerate(counters) if counter.bytes_read] == [1, 4]


def test_views_share_memory_on_any_thread(written):
    tensor = ptref.load(written(GRID, QUARTERS))["w"]
    tensor[0].numpy()[0] = -1
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda row: row.numpy().tolist(), tensor))
    assert rows == [[-1, *GRID[0, 1:]], *GRID[1:].tolist()]


@pytest.mark.parametrize("stored", [Tensor.from_numpy, column_major])
def test_columns_are_copied_in_little_memory(written, stored, monkeypatch):
    monkeypatch.setattr(assembly, "BAND", 1 << 17)
    array = np.arange(1 << 22, dtype="i4").reshape(1 << 16, 64)
    boxes = [(slice(0, 1 << 16), slice(at, at + 32)) for at in (0, 32)]
    storage = ptref.load(written(array, boxes, stored=stored))["w"].storage
    tracemalloc.start()
    crc = functools.reduce(lambda crc, piece: zlib.crc32(piece, crc), storage.pieces(), 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert crc == zlib.crc32(array)
    assert peak < array.nbytes / 4


@pytest.mark.skipif(sys.platform != "linux", reason="it counts descriptors in /proc")
def test_few_of_many_files_are_open_and_none_stays(written):
    array = np.arange(400, dtype="i4").reshape(2, 200)
    folder = written(array, [(slice(0, 2), slice(at, at + 1)) for at in range(200)])
    before = len(os.listdir("/proc/self/fd"))
    tensor = ptref.load(folder)["w"]
    assert b"".join(tensor.storage.pieces()) == array.tobytes()
    assert len(os.listdir("/proc/self/fd")) - before <= 32
    tensor.numpy()
    assert len(os.listdir("/proc/self/fd")) <= before


@pytest.mark.parametrize("stored", [Tensor.from_numpy, column_major])
def test_a_flipped_bit_is_refused_with_the_name_and_the_file(written, stored):
    folder = written(GRID, QUARTERS, stored=stored)
    path = folder / "__3_0.distcp"
    path.write_bytes(path.read_bytes().replace(GRID[5, 7].tobytes(), GRID[0, 1].tobytes()))
    tensor, checkpoint = ptref.load(folder)["w"], shards.open_checkpoint(folder)
    *sound, damaged = checkpoint.items()
    for item in sound:
        checkpoint.check_item(item)
    reads = [
        tensor[3].numpy,
        tensor[3].numpy,
        lambda: list(ptref.load(folder)["w"].storage.pieces()),
    ]
    reads += [lambda: checkpoint.check_item(damaged), lambda: ptref.load(folder, lazy=False)]
    for read in reads:
        with pytest.raises(FormatError, match=r"\[3, 4\] of 'w' in '__3_0.distcp'.*ZIP-CRC-CHECK"):
            read()
    assert tensor[:3].numpy().tolist() == GRID[:3].tolist()


def test_a_file_that_changes_after_the_load_is_refused(written):
    folder = written(GRID, QUARTERS)
    lazy, eager = ptref.load(folder)["w"], ptref.load(folder, lazy=False)["w"]
    shutil.copyfile(folder / "__0_0.distcp", folder / "__1_0.distcp")
    os.utime(folder / "__1_0.distcp", (0, 0))
    with pytest.raises(FormatError, match=r"__1_0\.distcp.*LAZY-SAME"):
        lazy.numpy()
    assert eager.numpy().tolist() == GRID.tolist()


@pytest.mark.parametrize("path", ["../__0_0.distcp", "{}/__0_0.distcp", "..\\x", "C:x", ".."])
def test_no_path_leads_out(written, tmp_path, path):
    folder = written(GRID, [np.s_[0:6, 0:8]], path=path.format(tmp_path))
    shutil.copy(folder / "__0_0.distcp", tmp_path)
    with pytest.raises(FormatError, match="DIST-INSIDE"):
        ptref.load(folder)


@needs_links
@pytest.mark.parametrize(
    ("folder", "store", "is_followed"),
    [
        ("models--a--b/snapshots/1/step", "models--a--b/blobs", True),
        ("models--a--b/snapshots/1", "blobs/ab", True),
        ("models--a--b/snapshots/1", "models--other--b/blobs", False),
        ("upload/snapshots/1", "blobs", False),
        ("upload", "upload-of-another", False),
    ],
)
def test_links_lead_out_only_in_a_download_cache(tmp_path, folder, store, is_followed):
    for each in (folder, store):
        (tmp_path / each).mkdir(parents=True)
    for number, (name, data) in enumerate(files_of(GRID, QUARTERS).items()):
        (blob := tmp_path / store / str(number)).write_bytes(data)
        (tmp_path / folder / name).symlink_to(os.path.relpath(blob, tmp_path / folder))
    if is_followed:
        assert ptref.load(tmp_path / folder)["w"].numpy().tolist() == GRID.tolist()
    else:
        with pytest.raises(FormatError, match="DIST-INSIDE"):
            ptref.load(tmp_path / folder)


def test_the_chunks_of_one_image_are_no_repeats(tmp_path):
    """They all have the image's offset."""
    entries = {
        n: {"dtype": "U8", "shape": [999], "data_offsets": [i * 999, i * 999 + 999]}
        for i, n in enumerate("ab")
    }
    sharding = json.dumps({name: {"saved_offsets": [0]} for name in entries})
    header = json.dumps(entries | {"__metadata__": {"DCP_SHARDING_INFO": sharding}}).encode()
    image = len(header).to_bytes(8, "little") + header + b"a" * 999 + b"b" * 999
    (tmp_path / "shard-00001-model-00001-of-00001.safetensors").write_bytes(image)
    with ptref.limited_to(repeats=0):
        assert ptref.load(tmp_path)["b"].numpy().tobytes() == b"b" * 999


@needs_links
def test_a_pipe_is_no_shard(written):
    folder = written(GRID, QUARTERS)
    (folder / "__1_0.distcp").unlink()
    os.mkfifo(folder / "__1_0.distcp")
    with pytest.raises(FormatError, match="DIST-FILE"):
        ptref.load(folder)


def test_a_gap_among_the_ranks_is_a_missing_index(tmp_path):
    folder = shutil.copytree(CAPTURED / "distributed-ranks", tmp_path / "ranks")
    (folder / "__0.metadata").unlink()
    with pytest.raises(FormatError, match=r"'__0\.metadata' is missing"):
        ptref.load(folder)


def test_a_quantized_tensor_is_its_one_chunk(written):
    def quantized(part):
        storage = Tensor.from_numpy(part, "quint8").storage
        return ptref.QuantizedTensor(storage, "quint8", 0, part.shape, (1,), 0.5, 1)

    folder = written(np.array([1, 3], "u1"), [(slice(0, 2),)], stored=quantized, dtype="quint8")
    assert ptref.load(folder)["w"].dequantize().tolist() == [0, 1]


def test_paths_leave_gaps_and_never_enter_a_value():
    def nested(*values):
        return nesting.nested(values, Limits.of_file(None))

    assert nested((("a", 2, "b"), 1), (("a", 0), 2)) == {"a": [2, None, {"b": 1}]}
    for other in [("a",), ("a", "b"), ("a", 0)]:
        with pytest.raises(FormatError, match="runs into another value"):
            nested((("a",), {}), (other, 1))
    with pytest.raises(FormatError, match="gaps in its lists"):
        nested((("a", 1 << 40), 1))
