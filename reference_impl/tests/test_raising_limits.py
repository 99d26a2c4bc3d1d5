"""Each limit is named by its refusal, can be raised, and holds for a file as a whole."""

import gzip
import io
import os
import pickletools
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ptref
from ptref import FormatError, Global, Object, Tensor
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
    """For each limit, something that takes more than 1 of it."""
    plain, twice = saved(ONE), (ONE, ONE)
    layered = gzip.compress(gzip.compress(plain))
    copying = b"c__builtin__\nset\nq\0(" + b"N" * 500 + b"l\x85q\1" + b"h\0h\1R" * 100 + b"."
    return {
        **dict.fromkeys(
            ("pickle", "opcodes", "records", "data", "line", "global_name", "short_record"),
            lambda: load(plain),
        ),
        **dict.fromkeys(("inner_layer", "layers"), lambda: load(layered)),
        "copies": lambda: ptref.load(with_pickle(copying)),
        "key_depth": lambda: load(saved({((1,),): 1})),
        "alike_keys": lambda: load(saved({(-1,): 1, (-2,): 2})),
        "type_name": lambda: type_names.parse("int"),
        "type_depth": lambda: type_names.parse("List[int]"),
        "dimensions": lambda: load(saved(np.zeros((1,) * 9))),
        "repeats": lambda: ptref.tensors([twice] * 3),
        "names": lambda: ptref.tensors({"k" * 1000: ONE}),
        "expanded": ptref.JaggedTensor(ONE, MANY, None, 1, {}).unbind,
        "dense": ptref.SparseTensor(
            "sparse_coo", (1,), (replace(ONE, shape=(1, 1), stride=(1, 1)),), ONE
        ).numpy,
    }


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"listed"}))
def test_a_refusal_names_its_limit_and_the_caller_can_raise_it(name, costly):
    with ptref.limited_to(**{name: 1}):
        with pytest.raises(FormatError, match=f"past the limit {name}=1;") as refusal:
            costly[name]()
        assert refusal.value.limit == name
        for raised in (1 << 20, None):
            with ptref.limited_to(**{name: raised}):
                costly[name]()
        with ptref.unlimited():
            costly[name]()
    costly[name]()


@pytest.mark.parametrize("item", [0.001, 7, "label"])
def test_a_long_list_that_compresses_to_nothing_is_no_bomb(saved, item):
    packed = gzip.compress(saved([item] * 500_000))
    assert load(packed) == [item] * 500_000
    with ptref.limited_to(listed=1000), pytest.raises(FormatError, match="the limit opcodes="):
        load(packed)


def test_raising_the_limit_on_pickles_is_enough_for_a_large_array():
    ptref.save(np.zeros(3_000_000), file := io.BytesIO(), keep_numpy=True, weights_only=False)
    packed = gzip.compress(file.getvalue())
    with pytest.raises(FormatError, match="the limit pickle="):
        load(packed)
    with ptref.limited_to(pickle=None):
        assert load(packed).shape == (3_000_000,)


@pytest.mark.parametrize("name", ["zip", "legacy", "tar"])
def test_a_lowered_limit_on_data_holds_in_each_format_and_blames_no_damage(name, small_files):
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
    with pytest.raises(TypeError, match="none of the limits: pickle, "):
        ptref.limited_to(pickel=1)
    with pytest.raises(ValueError, match="count"):
        ptref.limited_to(pickle=-1)


def test_without_limits_a_deep_key_still_cannot_overflow_the_stack(with_pickle):
    with pytest.raises(FormatError, match="recursion"):
        ptref.load(with_pickle(b"}N" + b"\x85" * 20_000 + b"Ns."), limited=False)


def test_the_pickles_of_a_file_have_one_account():
    limits, costly = Limits.of_file(1000), b"}N" + b"2\x86" * 15 + b"Ns."
    reader.read(io.BytesIO(costly), limits=limits)
    with pytest.raises(FormatError, match="copies"):
        reader.read(io.BytesIO(costly), limits=limits)


def test_a_bomb_in_a_pipe_has_the_limits_of_its_size(saved, repacked):
    bomb = repacked(saved(None), {"data.pkl": b"N" * (24 << 20)}, zipfile.ZIP_DEFLATED)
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
