"""A checkpoint loads from wherever it is: a path, any kind of stream, or a compressed file."""

import bz2
import gzip
import io
import lzma
import os
import pickle
import tarfile
import tempfile
import threading
import zipfile

import numpy as np
import pytest

import ptref
from ptref import FormatError
from ptref.runtime import spooling

GRID = [[0, 1, 2], [3, 4, 5]]
each_format = pytest.mark.parametrize("form", ["zip", "deflated", "legacy", "tar"])
each_codec = pytest.mark.parametrize("codec", [gzip, bz2, lzma], ids=lambda codec: codec.__name__)


class Trickle(io.RawIOBase):
    """Cannot seek, and gives little at a time, as a socket does."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[:7])


class Metered(io.BytesIO):
    taken = 0

    def read(self, length=-1):
        self.taken += len(data := super().read(length))
        return data


OPENERS = {
    "buffered": lambda path: path.open("rb"),
    "raw": lambda path: path.open("rb", buffering=0),
    "updating": lambda path: path.open("r+b"),
    "memory": lambda path: io.BytesIO(path.read_bytes()),
    "trickle": lambda path: Trickle(path.read_bytes()),
    **{
        codec.__name__: lambda path, codec=codec: codec.open(compressed(path, codec))
        for codec in (gzip, bz2, lzma)
    },
}
each_stream = pytest.mark.parametrize("opener", OPENERS.values(), ids=OPENERS)


def compressed(path, codec):
    options = {"preset": 0} if codec is lzma else {"compresslevel": 1}
    path.write_bytes(codec.compress(path.read_bytes(), **options))
    return path


def grid_of(value):
    return value["w"].numpy().tolist()


@each_format
def test_a_path(form, small_files, path):
    path.write_bytes(small_files[form])
    assert grid_of(ptref.load(path)) == grid_of(ptref.load(str(path), lazy=False)) == GRID


@each_format
@each_codec
def test_a_compressed_file_is_recognised_whatever_its_name(form, codec, small_files, path):
    path.write_bytes(small_files[form])
    assert grid_of(ptref.load(compressed(path, codec))) == GRID
    assert grid_of(ptref.load(compressed(path, gzip))) == GRID


@each_format
@each_stream
@pytest.mark.parametrize("before", [0, 5])
def test_a_stream_at_any_offset_even_once_it_is_closed(form, opener, before, small_files, path):
    path.write_bytes(bytes(before) + small_files[form])
    with opener(path) as stream:
        stream.read(before)
        value = ptref.load(stream)
        assert stream.read() == b""
    assert grid_of(value) == GRID


@each_stream
def test_several_saves_load_in_turn(opener, path):
    with path.open("wb") as file:
        for number in range(3):
            pickle.dump(number, file)
            ptref.save(np.full(number * 900, number), file, legacy=True)
        ptref.save(np.full(1, 3), file)
    with opener(path) as stream:
        tensors = []
        for number in range(3):
            assert stream.read(len(pickle.dumps(number))) == pickle.dumps(number)
            tensors.append(ptref.load(stream))
        tensors.append(ptref.load(stream))
        with pytest.raises(EOFError, match="STREAM-END"):
            ptref.load(stream)
    assert [each.numpy().tolist() for each in tensors] == [[], [1] * 900, [2] * 1800, [3]]


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs a list of descriptors")
def test_many_saves_hold_one_descriptor_until_they_are_read(small_files, path):
    path.write_bytes(small_files["legacy"] * 50)
    before = len(os.listdir("/proc/self/fd"))
    with path.open("rb") as file:
        values = [ptref.load(file) for _ in range(50)]
    assert len(os.listdir("/proc/self/fd")) <= before + 1
    assert all(grid_of(value) == GRID for value in values)
    assert len(os.listdir("/proc/self/fd")) <= before


def test_a_temporary_file_that_was_just_written():
    with tempfile.NamedTemporaryFile() as file:
        for number in range(2):
            start = file.tell()
            ptref.save(np.array(number), file, legacy=True)
            file.seek(start)
            assert (kept := ptref.load(file)).numpy() == number
    assert kept.numpy() == 1


@each_format
@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe(form, small_files, path):
    os.mkfifo(path)
    threading.Thread(target=path.write_bytes, args=[small_files[form]], daemon=True).start()
    assert grid_of(ptref.load(path)) == GRID


def test_a_stream_of_an_unknown_kind_has_to_stay_open(small_files):
    with Metered(small_files["zip"]) as stream:
        value = ptref.load(stream)
    with pytest.raises(FormatError, match="lazy=False"):
        grid_of(value)


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("wrapping", ["gzip", "buffered gzip", "member of a tar.gz"])
def test_many_tensors_are_decompressed_once(wrapping, legacy, saved):
    arrays = list(np.random.default_rng(0).random((200, 200)))
    data, file = saved(arrays, legacy=legacy), Metered()
    if wrapping == "member of a tar.gz":
        with tarfile.open(fileobj=file, mode="w:gz", compresslevel=1) as archive:
            member = tarfile.TarInfo("model.pt")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
        file.seek(0)
        archive = tarfile.open(fileobj=file)  # noqa: SIM115
        stream = archive.extractfile(archive.next())
    else:
        stream = gzip.GzipFile(fileobj=(file := Metered(gzip.compress(data, 1))))
        stream = stream if wrapping == "gzip" else io.BufferedReader(stream)
    value = ptref.load(stream)
    assert all(np.array_equal(*pair) for pair in zip(value[::-1], arrays[::-1], strict=True))
    assert file.taken < 1.5 * len(file.getvalue())


@pytest.mark.parametrize("legacy", [False, True])
def test_what_is_too_large_for_memory_goes_to_a_temporary_file(legacy, saved, monkeypatch):
    monkeypatch.setattr(spooling, "_KEPT_IN_MEMORY", 1000)
    arrays = [np.arange(count) for count in (10, 500, 3)]
    value = ptref.load(gzip.open(io.BytesIO(gzip.compress(saved(arrays, legacy=legacy)))))  # noqa: SIM115
    assert all(np.array_equal(*pair) for pair in zip(value, arrays, strict=True))


@pytest.mark.parametrize("metadata_first", [False, True])
def test_a_file_that_a_desktop_tool_packed_again(metadata_first, small_files, path):
    extras = {"__MACOSX/": b"", "__MACOSX/archive/._data.pkl": b"\0\5\x16\7"}
    with zipfile.ZipFile(io.BytesIO(small_files["zip"])) as old:
        own = {name: old.read(name) for name in sorted(old.namelist(), reverse=True)}
    own = {"archive/": b"", "archive/.DS_Store": b"Bud1", "archive/data/": b"", **own}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        new.comment = b"packed again"
        for name, data in (extras | own if metadata_first else own | extras).items():
            new.writestr(name, data)
    assert grid_of(ptref.load(path)) == GRID


@pytest.mark.parametrize("wrong", [b"model.pt", io.StringIO(), None])
def test_what_is_neither_a_path_nor_a_binary_stream(wrong):
    for use in (ptref.load, lambda target: ptref.save(1, target)):
        with pytest.raises(TypeError, match="a path or a binary stream"):
            use(wrong)
