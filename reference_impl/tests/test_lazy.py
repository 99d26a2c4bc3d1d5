"""Only what is asked for is read, and it is what reading everything would give."""

import contextlib
import io
import os
import random
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import ptref
from ptref import FormatError, ReadCounter, Tensor
from ptref.runtime import parts
from ptref.runtime.lazy_memory import LazyMemory

each_format = pytest.mark.parametrize("legacy", [False, True], ids=["zip", "legacy"])
GRID = np.arange(1 << 19, dtype="i4").reshape(64, -1)  # 2 MiB, in rows of 32 KiB.


@each_format
@pytest.mark.parametrize("as_stream", [False, True])
def test_opening_and_listing_read_no_data(legacy, as_stream, path):
    ptref.save({"a": GRID, "b": GRID + 1}, path, legacy=legacy)
    with ReadCounter(path) as counter, path.open("rb") as file:
        found = dict(ptref.tensors(ptref.load(file if as_stream else path)))
        assert [tensor[1:].shape for tensor in found.values()] == [(63, 8192)] * 2
        assert 0 < counter.bytes_read < 2000
        found["b"].numpy()
        assert GRID.nbytes < counter.bytes_read < GRID.nbytes + 2000


@pytest.fixture
def grid_is_large(monkeypatch):
    monkeypatch.setattr(parts, "SMALL", 1 << 16)


@each_format
@pytest.mark.usefixtures("grid_is_large")
@pytest.mark.parametrize(
    ("index", "blocks"), [((5, 7), 1), (9, 8), ((slice(None), 3), 64), (slice(0, 64, 32), 16)]
)
def test_a_view_of_a_large_storage_reads_the_blocks_that_it_touches(index, blocks, legacy, path):
    ptref.save(Tensor.from_numpy(GRID)[index], path, legacy=legacy)
    tensor = ptref.load(path)
    with ReadCounter(path) as counter:
        assert np.array_equal(tensor, GRID[index])
    assert counter.bytes_read < blocks * 4096 + 100


def test_the_end_of_a_storage_of_five_gibibytes(saved, path):
    count, tail = 5 << 30, b"the end"
    small = saved(np.zeros(0x10203, "u1"), legacy=True)[: -0x10203 - 8]
    head = small.replace(b"J\x03\x02\x01\x00", b"\x8a\x08" + struct.pack("<q", count))
    with path.open("wb") as file:
        file.write(head + struct.pack("<q", count))
        file.seek(count - len(tail), io.SEEK_CUR)
        file.write(tail)
    with ReadCounter(path) as counter:
        assert ptref.load(path)[-len(tail) :].numpy().tobytes() == tail
    path.unlink()
    assert counter.bytes_read < 6000


@pytest.mark.parametrize("has_address_space", [True, False])
def test_any_views_in_any_order_on_any_thread(has_address_space, path, monkeypatch):
    if not has_address_space:
        monkeypatch.setattr(LazyMemory, "_reserve", lambda self: False)
    ptref.save(GRID, path)
    tensor, rng = ptref.load(path), random.Random(0)
    indices = [
        tuple(slice(*sorted(rng.sample(range(n), 2)), rng.choice([1, 3, 2000])) for n in GRID.shape)
        for _ in range(100)
    ]
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda index: np.array_equal(tensor[index], GRID[index]), indices))
    assert np.array_equal(tensor, GRID)


def damaged(data, place=0.9):
    data = bytearray(data)
    data[int(len(data) * place)] ^= 1
    return io.BytesIO(data)


def refused():
    return pytest.raises(FormatError, match="ZIP-CRC-CHECK")


def test_no_part_of_a_damaged_record_of_some_mebibytes_is_given(saved):
    data = saved(np.zeros(8 << 20, "u1"))
    with refused():
        ptref.load(damaged(data), lazy=False)
    with refused():
        ptref.load(damaged(data))[3].numpy()
    with refused():
        ptref.ArchiveReader(damaged(data)).get_range("data/0", 3, 1)
    with refused():
        next(ptref.ArchiveReader(damaged(data)).chunks("data/0", 1))


@pytest.mark.usefixtures("grid_is_large")
@pytest.mark.parametrize("has_address_space", [True, False])
@pytest.mark.parametrize(
    "views",
    [[np.s_[1:]], [np.s_[:32]], [np.s_[::2]], [np.s_[:, :4096]], [np.s_[:20], np.s_[10:32]]],
    ids=repr,
)
def test_damage_shows_when_half_is_read(views, has_address_space, saved, monkeypatch):
    if not has_address_space:
        monkeypatch.setattr(LazyMemory, "_reserve", lambda self: False)
    sound, tensor = ptref.load(io.BytesIO(saved(GRID))), ptref.load(damaged(saved(GRID)))
    assert all(np.array_equal(sound[view], GRID[view]) for view in views)
    for view in [0, *views[:-1]]:
        assert np.array_equal(tensor[view], GRID[view])
    for view in (views[-1], 0, 63):  # From then on, also what was given before.
        with refused():
            tensor[view].numpy()


@pytest.mark.usefixtures("grid_is_large")
@pytest.mark.parametrize("deflate", [False, True])
def test_ranges_and_chunks_of_a_damaged_record_end_before_its_half(deflate):
    data, step = GRID.tobytes() * 2, 1 << 16
    with ptref.ArchiveWriter(file := io.BytesIO()) as writer:
        writer.put("a", data, deflate=deflate)
    crc = zlib.crc32(data).to_bytes(4, "little")
    for content in (file.getvalue(), file.getvalue().replace(crc, b"junk")):
        reader = ptref.ArchiveReader(io.BytesIO(content))
        ranges = (reader.get_range("a", start, step * 8) for start in range(0, len(data), step * 8))
        for pieces in (ranges, reader.chunks("a", step)):
            got = bytearray()
            with contextlib.nullcontext() if crc in content else refused():
                for piece in pieces:
                    got += piece
            assert got == data if crc in content else len(got) < len(data) // 2


@pytest.mark.usefixtures("grid_is_large")
def test_the_check_reads_the_rest_of_a_record_only_once(path):
    ptref.save(GRID, path)
    tensor = ptref.load(path)
    with ReadCounter(path) as counter:
        assert all(np.array_equal(tensor[row], GRID[row]) for row in range(64))
    assert counter.bytes_read < 1.5 * GRID.nbytes + 100


@pytest.mark.usefixtures("grid_is_large")
@pytest.mark.parametrize("read_whole", [Tensor.numpy, lambda each: ptref.save(each, io.BytesIO())])
def test_a_record_that_failed_its_crc_gives_no_part(read_whole, saved):
    data = bytearray(saved(GRID))
    data[len(data) // 4] ^= 1
    tensor = ptref.load(io.BytesIO(data))
    for read in (read_whole, lambda each: each[0].numpy()):
        with pytest.raises(FormatError, match="ZIP-CRC-CHECK"):
            read(tensor)


@each_format
@pytest.mark.parametrize("length", [10, 3 << 20])
def test_a_file_that_is_written_into_gives_no_wrong_data(length, legacy, path):
    ptref.save(GRID, path, legacy=legacy)
    lazy, eager = ptref.load(path), ptref.load(path, lazy=False)
    path.write_bytes(bytes(length))
    assert np.array_equal(eager, GRID)
    with pytest.raises(FormatError, match="changed after it was opened"):
        lazy[3].numpy()


@pytest.mark.parametrize("has_crcs", [True, False])
def test_only_a_crc_can_vouch_for_a_record_of_a_changed_file(has_crcs, path, saved):
    ptref.save([np.full(4, 7, "u1"), np.full(4, 8, "u1")], path)
    with ptref.ArchiveReader(path) as reader:
        records = {name: reader.get(name) for name in reader.names()}
    with ptref.ArchiveWriter(path, compute_crc=has_crcs) as writer:
        for name, data in records.items():
            writer.put(name, data)
    kept, changed = ptref.load(path)
    path.write_bytes(path.read_bytes().replace(b"\x08" * 4, b"\x09" * 4) + b"\0")
    for refused in [changed] if has_crcs else [changed, kept]:
        for read in (Tensor.numpy, saved):
            with pytest.raises(FormatError, match="changed after it was opened"):
                read(refused)
    if has_crcs:
        assert saved(kept) == saved(np.full(4, 7, "u1"))
        assert kept.numpy().tolist() == [7] * 4


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize("index", [0, slice(None)], ids=["a part", "the whole"])
def test_a_forked_workers_writes_do_not_show_in_its_parent(index, path):
    ptref.save(GRID, path)
    array = ptref.load(path)[index].numpy()
    if not (child := os.fork()):
        array[...] = -1
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    assert np.array_equal(array, GRID[index])
