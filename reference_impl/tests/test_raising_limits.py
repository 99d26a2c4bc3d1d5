"""Each limit is named by its refusal, can be raised, and holds for a file as a whole."""

import bz2
import gzip
import io
import lzma
import os
import pickletools
import re
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ptref
from ptref import FormatError, Global, Object, Tensor, limits
from ptref.limits import NAMES, Limits
from ptref.modules import type_names
from ptref.modules.flatbuffer import schema
from ptref.pickles import opcodes, reader

ONE = Tensor.from_numpy(np.zeros(1, "i8"))
MANY = replace(ONE, shape=(1000,), stride=(0,))


def load(data):
    return ptref.load(io.BytesIO(data))


@pytest.fixture(scope="module")
def costly(saved, with_pickle):
    """For each limit, things that take more than 1 of it."""
    plain, twice = saved(ONE), (ONE, ONE)
    copying = b"c__builtin__\nset\nq\0(" + b"N" * 200 + b"l\x85q\1" + b"h\0h\1R" * 50 + b"."
    sparse = ptref.SparseTensor(
        "sparse_coo", (1,), (replace(ONE, shape=(1, 1), stride=(1, 1)),), ONE
    )
    return {
        **{name: [lambda: load(plain)] for name in ("data", "pickle", "opcodes")},
        "memory": [lambda: load(plain), sparse.numpy],
        "repeats": [
            lambda: ptref.load(with_pickle(copying)),
            lambda: ptref.tensors([twice] * 3),
            lambda: ptref.tensors({"k" * 1000: ONE}),
            ptref.JaggedTensor(ONE, MANY, None, 1, {}).unbind,
        ],
    }


@pytest.mark.parametrize("name", NAMES)
def test_a_refusal_names_its_limit_and_the_caller_can_raise_it(name, costly):
    for work in costly[name]:
        with ptref.limited_to(**{name: 1}):
            with pytest.raises(FormatError, match=f"past the limit {name}=1;") as refusal:
                work()
            assert refusal.value.limit == name
            for raised in (1 << 20, None):
                with ptref.limited_to(**{name: raised}):
                    work()
            with ptref.unlimited():
                work()
        work()


def test_a_fixed_limit_is_named_too(saved, with_pickle):
    for name, work in {
        "layers": lambda: load(gzip.compress(gzip.compress(gzip.compress(saved(ONE))))),
        "key_depth": lambda: ptref.load(with_pickle(b"}N" + b"\x85" * 20_000 + b"Ns.")),
        "global_name": lambda: load(saved(Global("a", "b" * 5000), weights_only=False)),
        "type_name": lambda: type_names.parse("x" * 70_000),
        "type_depth": lambda: type_names.parse("List[" * 101 + "int" + "]" * 101),
    }.items():
        with pytest.raises(FormatError) as refusal, ptref.unlimited():
            work()
        assert refusal.value.limit == name


@pytest.mark.slow
@pytest.mark.parametrize(
    "value",
    [[False] * 2_600_000, [(0.5, "cat")] * 200_000, [[0, 0] for _ in range(30_000)]],
    ids=["mask", "labels", "rows"],
)
def test_plain_values_that_compress_to_nothing_are_no_bomb(saved, value):
    assert load(gzip.compress(saved(value))) == value


@pytest.mark.slow
@pytest.mark.parametrize("codec", [bz2, lzma])
def test_a_storage_of_zeros_is_no_bomb(codec, saved, path):
    size, piece = 300 << 20, bytes(1 << 20)  # A file can be compressed in several parts.
    head = saved(np.zeros(0x10203, "u1"), legacy=True)[: -0x10203 - 8]
    head = head.replace(b"J\x03\x02\x01\x00", b"J" + size.to_bytes(4, "little"))
    packed = codec.compress(head + size.to_bytes(8, "little")) + codec.compress(piece) * 300
    assert len(packed) < 1 << 17
    assert load(packed)[-3:].numpy().tolist() == [0, 0, 0]


def test_a_large_array_of_zeros_is_no_bomb():
    ptref.save(np.zeros(5_000_000), file := io.BytesIO(), keep_numpy=True, weights_only=False)
    assert load(gzip.compress(file.getvalue())).shape == (5_000_000,)


def test_a_long_text_in_the_first_protocol(with_pickle):
    assert ptref.load(with_pickle(b"V" + b"a" * 200_000 + b"\n.")) == "a" * 200_000


@pytest.mark.parametrize(
    "value",
    [b"\x8f", b"]", b"}", b"Mab", b"Gabcdefgh", b"N\x85", b"}K\1Ns", b"h\0)R", b"ca\nbc\n", b"(l"],
)
def test_the_estimate_of_memory_is_close_and_no_plain_file_reaches_it(value):
    pickle = b"ca\nb\nq\0(" + value * 5000 + b"l."
    own = Limits.of_file(len(pickle))
    tracemalloc.start()
    try:
        reader.read(io.BytesIO(pickle), limits=own)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 0.8 * peak < own.spent["memory"] < 2 * peak
    assert own.spent["memory"] < own.memory - Limits.of_file(0).memory


@pytest.mark.parametrize("name", ["zip", "legacy", "tar"])
def test_a_lowered_limit_on_data_holds_in_each_format(name, small_files):
    with ptref.limited_to(data=23), pytest.raises(FormatError, match=r"^the bytes of its data"):
        load(small_files[name])
    with ptref.limited_to(data=24):
        assert load(small_files[name])["w"].shape == (2, 3)


def test_a_walk_that_runs_out_of_memory_is_refused():
    class Hungry(dict):
        def items(self):
            raise MemoryError

    with pytest.raises(FormatError) as refusal:
        ptref.tensors([Hungry()])
    assert refusal.value.limit == "memory"


def test_the_manual_has_each_limit():
    manual = (Path(__file__).resolve().parents[2] / "docs/ptref.md").read_text("utf-8")
    assert set(NAMES) <= set(re.findall(r"(?m)^\| `(\w+)` \|", manual))


def test_a_limit_that_is_none():
    with pytest.raises(TypeError, match="none of the limits: data, "):
        ptref.limited_to(pickel=1)
    with pytest.raises(ValueError, match="count"):
        ptref.limited_to(pickle=-1)


def test_the_pickles_of_a_file_have_one_account():
    own, costly = Limits.of_file(1000), b"}N" + b"2\x86" * 12 + b"Ns."
    own.repeats = 10_000
    reader.read(io.BytesIO(costly), limits=own)
    with pytest.raises(FormatError, match="repeats"):
        reader.read(io.BytesIO(costly), limits=own)


def test_a_bomb_in_a_pipe_has_the_limits_of_its_size(saved, repacked, monkeypatch):
    bomb = repacked(saved(None), {"data.pkl": b"N" * (24 << 20)}, zipfile.ZIP_DEFLATED)
    monkeypatch.setattr(limits, "MIB", 1024)  # Lower floors.
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe:
        with open(writing, "wb") as other_end:
            other_end.write(bomb)
        with pytest.raises(FormatError, match="limit pickle="):
            ptref.load(pipe)


def test_a_meta_tensor_is_not_saved_as_nothing_could_read_it(saved):
    with pytest.raises(FormatError, match="meta"):
        saved({"w": ptref.MetaTensor("float32", (2,), (1,))}, for_cpp=True)


def test_both_spellings_of_newobj_mean_the_same(again):
    rebuild = Global("torch._utils", "_rebuild_qtensor")
    old = Object(Global("copyreg", "_reconstructor"), (rebuild, Global("builtins", "object"), None))
    for call in (old, Object(rebuild, new=True)):
        with pytest.raises(FormatError, match="REBUILD-ARGUMENTS"):
            again(call, weights_only=False)


def test_an_array_is_no_state_of_a_tensor(again):
    args = (ONE, False, {}, np.zeros(2))
    with pytest.raises(FormatError, match="REBUILD-ARGUMENTS"):
        again(
            Object(Global("torch._utils", "_rebuild_parameter_with_state"), args),
            weights_only=False,
        )


def test_a_flatbuffer_has_no_more_tables_than_pytorch_verifies(saved, monkeypatch):
    monkeypatch.setattr(schema, "MOST_TABLES", 50)
    with pytest.raises(FormatError, match="50 tables"):
        saved(ptref.Module(ptref.ScriptObject.of({"x": tuple(range(60))}), "flatbuffer"))


def test_the_opcodes_are_those_of_pickletools():
    theirs = {each.name: each.code.encode("latin1") for each in pickletools.opcodes}
    ours = {name: code for name, code in vars(opcodes).items() if isinstance(code, bytes)}
    assert ours.items() <= theirs.items()
    unused = {"STRING", "EXT1", "EXT2", "EXT4", "NEXT_BUFFER", "READONLY_BUFFER"}
    assert theirs.keys() - ours.keys() == unused


@pytest.mark.parametrize("options", [{}, {"legacy": True}])
@pytest.mark.parametrize("kept", [0, 0.3, 0.9])
def test_a_file_that_shrinks_while_it_is_copied(options, kept, path):
    ptref.save(np.ones(1 << 18), path, **options)
    copy = path.with_name("copy.pt")
    with pytest.raises(FormatError, match="changed after it was opened"):
        ptref.save(ptref.load(path), copy, progress=lambda *_: os.truncate(path, int(kept * 2**21)))
    assert os.listdir(path.parent) == [path.name]
