"""A small file cannot cost much, and a large one costs only in proportion.

Each input is just large enough to pass its limit, so a test stays cheap even if the limit is gone.
"""

import bz2
import copy
import gzip
import io
import pickle
import struct
import sys
import tarfile
import tracemalloc
import zipfile
from collections import OrderedDict
from dataclasses import replace

import numpy as np
import pytest

import ptref
from ptref import FormatError, Global, Object, Tensor, limits

ONE = Tensor.from_numpy(np.zeros(1, "i8"))


def refused(cause="limit"):
    return pytest.raises(FormatError, match=f"{cause}.*PICKLE-ANY-INPUT")


def doubled(value, times):
    for _ in range(times):
        value = (value, value)
    return value


def expanded(*shape):
    return replace(ONE, shape=shape, stride=(0,) * len(shape))


def peak_of(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def calls_of(action):
    """A measure of work that does not depend on the machine."""
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        action()
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(
    "opcodes",
    [b"]" * 30_000 + b"a" * 29_999, b"N" + b"\x85" * 30_000, b"ca\nb\n" + b")R" * 30_000],
    ids=["lists", "tuples", "calls"],
)
def test_any_depth_loads_but_is_not_saved(opcodes, with_pickle, saved):
    value = ptref.load(with_pickle(opcodes + b"."))
    assert list(ptref.tensors(value)) == []
    with pytest.raises(FormatError, match="nested more deeply"):
        saved(value, weights_only=False)


def test_a_tensor_at_any_depth_is_found():
    value = ONE
    for _ in range(20_000):
        value = [value]
    assert [name for name, _ in ptref.tensors(value)] == [".".join("0" * 20_000)]


def test_containers_that_hold_themselves(again):
    items = [ONE, {}]
    items[1].update(items=items, table=items[1], w=ONE)
    items = again(items)
    assert items[1]["items"] is items
    assert [name for name, _ in ptref.tensors(items)] == ["0", "1.w"]


def test_shared_containers_without_tensors_cost_nothing(again):
    value = again({"junk": doubled(1, 80), "w": ONE})
    assert [name for name, _ in ptref.tensors(value)] == ["w"]


def test_too_many_paths_are_refused_before_any_is_walked(again):
    value = again(doubled(ONE, 80))

    def attempt():
        with refused():
            ptref.tensors(value)

    assert calls_of(attempt) < 20_000
    assert len(list(ptref.tensors(doubled(ONE, 10)))) == 1024
    with ptref.limited_to(repeats=0):
        assert len(list(ptref.tensors([ONE] * 5))) == 5


def test_too_many_paths_through_cycles():
    lists = [[ONE] for _ in range(8)]
    for each in lists:
        each.extend(lists)
    with refused(), ptref.limited_to(repeats=2000):
        ptref.tensors(lists)


def test_a_long_key_on_many_paths():
    with refused("names"), ptref.limited_to(repeats=3000):
        ptref.tensors({"k" * 1000: [ONE] * 101})


@pytest.mark.parametrize(
    ("opcodes", "cause"),
    [
        (b"}N" + b"\x85" * 101 + b"Ns", "nested"),
        (b"}N" + b"2\x86" * 22 + b"Ns", "hashed"),
        (b"}" + b"".join(b"L%d\nNs" % (n * sys.hash_info.modulus) for n in range(3000)), "hashed"),
        (b"\x8b\0\0\1\0" + b"\1" * 65_536 + b"q\0}" + b"h\0Ns" * 2000, "hashed"),
        (b"Va\nV" + b"b" * 5000 + b"\n\x93", "name"),
    ],
    ids=["deep key", "shared key", "colliding keys", "long key", "long name"],
)
def test_keys_and_names_that_would_be_slow(opcodes, cause, with_pickle):
    with refused(cause), ptref.limited_to(repeats=10_000):
        ptref.load(with_pickle(opcodes + b"."))


ITEMS, TEXT = list(range(2000)), "a" * 32_000
ARRAY = (Global("numpy", "ndarray"), (0,), b"b")
COPYING = {
    "builtins.set": ((ITEMS,), None),
    "torch.Size": (([*ITEMS, None],), None),
    "collections.Counter": ((dict.fromkeys(ITEMS),), None),
    "collections.OrderedDict": ((), dict.fromkeys(map(str, ITEMS))),
    "_codecs.encode": ((TEXT, "latin1"), None),
    "builtins.bytearray": ((TEXT.encode(),), None),
    "numpy.core.multiarray._reconstruct": (ARRAY, (1, (4000,), np.dtype("f8"), False, TEXT)),
    "torch._utils._rebuild_tensor": ((ONE.storage, 0, [1] * 250, [1] * 250), None),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", COPYING)
def test_one_value_that_is_copied_again_and_again(name, saved):
    calls = [Object(Global.parse(name), *COPYING[name]) for _ in range(4000)]
    with refused("copied"):
        ptref.load(io.BytesIO(saved(calls, weights_only=False)))


def test_sharing_alone_is_free_and_the_limit_can_be_lifted(saved, again):
    holders = [Object(Global("lib", "Row"), (ITEMS,), ITEMS) for _ in range(300)]
    assert len(again(holders, weights_only=False)) == 300
    copies = [Object(Global("_codecs", "encode"), (TEXT, "latin1")) for _ in range(300)]
    assert ptref.load(io.BytesIO(saved(copies, weights_only=False)), limited=False)[-1][0] == 97


@pytest.mark.parametrize(
    "opcodes",
    [
        b"X\xff\xff\xff\xff",
        b"\x8e" + b"\xff" * 8,
        b"\x96" + bytes(7) + b"\1",
        b"Nr\xff\xff\xff\xff",
    ],
)
def test_a_false_length_allocates_nothing(opcodes, with_pickle):
    def attempt():
        with pytest.raises(FormatError, match="cut off"):
            ptref.load(with_pickle(opcodes))

    assert peak_of(attempt) < 1 << 20


@pytest.mark.parametrize("through", [lambda file: file, gzip.open], ids=["path", "gzip.open"])
def test_a_false_count_in_a_legacy_stream(through, saved, path):
    data, count = saved(np.zeros(0x10203, "u1"), legacy=True), struct.pack("<q", 1 << 50)
    data = data.replace(b"J\x03\x02\x01\x00", b"\x8a\x08" + count, 1)
    path.write_bytes(gzip.compress(data.replace(struct.pack("<q", 0x10203), count)))
    with pytest.raises(FormatError, match="cut off"):
        ptref.load(through(path))


@pytest.mark.parametrize("size", [1 << 60, -1024])
def test_a_false_size_in_a_tar_header(size, small_files):
    header = tarfile.TarInfo("pax")
    header.type, header.size = tarfile.XHDTYPE, size
    with pytest.raises(FormatError, match="TAR-DAMAGED"):
        ptref.load(io.BytesIO(header.tobuf(tarfile.GNU_FORMAT) + small_files["tar"]))


def test_a_pickle_that_inflates_hugely_is_not_inflated(saved, repacked, monkeypatch):
    monkeypatch.setattr(limits, "MIB", 1)  # Only the ratios are left.
    bomb = {"data.pkl": pickle.dumps(bytes(24 << 20))}
    file = repacked(saved(None), bomb, zipfile.ZIP_DEFLATED)

    def attempt():
        with refused("bomb"):
            ptref.load(io.BytesIO(file))

    assert peak_of(attempt) < 1 << 20
    assert len(ptref.load(io.BytesIO(file), limited=False)) == 24 << 20


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("through", [lambda file: file, bz2.open], ids=["path", "bz2.open"])
@pytest.mark.parametrize(
    "value",
    [np.zeros(1 << 20, "u1"), "a" * 100_000, [None] * 60_000],
    ids=["data", "text", "items"],
)
def test_bombs_that_are_compressed_as_a_whole(value, through, legacy, saved, path, monkeypatch):
    monkeypatch.setattr(limits, "MIB", 1)
    path.write_bytes(bz2.compress(saved(value, legacy=legacy), 9))
    with refused("bomb"):
        ptref.load(through(path))
    ptref.load(through(path), limited=False)


def test_a_short_pickle_of_too_many_objects(saved, repacked, monkeypatch):
    monkeypatch.setattr(limits, "MIB", 1)
    file = repacked(saved(None), {"data.pkl": b"\x8f" * 50_000 + b"."}, zipfile.ZIP_DEFLATED)
    with refused("memory"):
        ptref.load(io.BytesIO(file))


def test_records_that_overlap(saved, monkeypatch):
    monkeypatch.setattr(limits, "MIB", 1)
    file = io.BytesIO()
    count, data = 20, bytes(1 << 20)
    old = zipfile.ZipFile(io.BytesIO(saved([np.frombuffer(data, "u1") for _ in range(count)])))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in ("data.pkl", "version", "data/0"):
            new.writestr(f"archive/{name}", old.read(f"archive/{name}"))
        for key in range(1, count):
            new.filelist.append(twin := copy.copy(new.filelist[-1]))
            twin.filename = f"archive/data/{key}"
    with refused("bomb"):
        ptref.load(io.BytesIO(file.getvalue()))


def test_an_expanded_view_is_never_filled_in(again):
    overlapping = {"shape": (100,) * 6, "stride": (1,) * 6}
    tensors = [
        expanded(1 << 20, 1 << 20),
        replace(expanded(1 << 20, 1 << 20), neg=True),
        replace(Tensor.from_numpy(np.ones(600, "c8")), conj=True, **overlapping),
        replace(Tensor.from_numpy(np.full(600, 2, "u1").view("?")), **overlapping),
    ]
    assert peak_of(lambda: [tensor.numpy() for tensor in again(tensors)]) < 1 << 20


MANY = 3 << 19
BYTE = Tensor.from_numpy(np.zeros(1, "u1"), "quint8").storage


@pytest.mark.parametrize(
    ("tensor", "method"),
    [
        (ptref.SparseTensor("sparse_coo", (1 << 40,), (expanded(1, 1),), ONE), "numpy"),
        (ptref.SparseTensor("sparse_coo", (1,), (expanded(1, MANY),), expanded(MANY)), "numpy"),
        (ptref.QuantizedTensor(BYTE, "quint8", 0, (MANY,), (0,), 1.0, 0), "dequantize"),
        (ptref.NestedTensor(ONE, expanded(1, MANY), expanded(1, MANY), ONE), "unbind"),
        (ptref.JaggedTensor(ONE, expanded(MANY), None, 1, {}), "unbind"),
    ],
    ids=["sparse size", "sparse indices", "quantized", "nested", "jagged"],
)
def test_work_on_every_element_of_what_is_not_there(tensor, method, again):
    loaded = again(tensor, weights_only=False)
    with refused():
        getattr(loaded, method)()


@pytest.mark.parametrize("legacy", [False, True])
def test_work_grows_in_proportion_to_the_tensors(legacy, saved):
    def job(count):
        state = OrderedDict((f"layer.{n}", np.full(2, n)) for n in range(count))
        value = ptref.load(io.BytesIO(gzip.compress(saved(state, legacy=legacy))))
        assert [each.numpy()[0] for _, each in ptref.tensors(value)] == list(range(count))

    assert calls_of(lambda: job(400)) < 4.2 * calls_of(lambda: job(100))
