"""`save` writes what it is given or refuses it, and never harms the file that was there."""

import collections
import errno
import gzip
import io
import os
from dataclasses import replace

import numpy as np
import pytest

import ptref
from ptref import FormatError, Global, Object, Tensor
from ptref.runtime.sinks import _PathSink

each_format = pytest.mark.parametrize("legacy", [False, True], ids=["zip", "legacy"])
Pair = collections.namedtuple("Pair", "a b")


@each_format
def test_saving_what_was_loaded_gives_the_same_bytes(every_kind, legacy, saved):
    options = {"legacy": legacy, "weights_only": False}
    first = saved(ptref.load(io.BytesIO(saved(every_kind, **options))), **options)
    assert saved(ptref.load(io.BytesIO(first)), **options) == first


@each_format
def test_arrays_of_any_layout(legacy, again):
    grid = np.arange(12, dtype="f4").reshape(3, 4)
    arrays = [grid.T, grid[::-1, ::2], grid.astype(">f4"), grid[:0], np.array(2.5), grid > 3]
    for tensor, array in zip(again(arrays, legacy=legacy), arrays, strict=True):
        assert (tensor.shape, tensor.numpy().tolist()) == (array.shape, array.tolist())


def test_numpy_values_become_pytorchs_unless_they_are_kept(again):
    value = [np.ones(2), np.float32(2)]
    assert list(map(type, again(value))) == [Tensor, float]
    kept = again(value, keep_numpy=True, weights_only=False)
    assert list(map(type, kept)) == [np.ndarray, np.float32]


def test_devices_are_dropped_unless_they_are_kept(again):
    tensor = Tensor.from_numpy([1])
    tensor.storage.device = "cuda:1"
    assert (again(tensor).device, again(tensor, keep_devices=True).device) == ("cpu", "cuda:1")


def test_a_subclass_of_a_container_stays_shared(again):
    class Row(tuple):
        pass

    table = collections.defaultdict()
    table["self"] = table
    pair = Row((1, 2))
    for _ in range(16):
        pair = Row((pair, pair))
    table, pair = again([table, pair])
    assert table["self"] is table
    assert pair[0] is pair[1]


def with_attribute(base, *arguments, slots=False):
    cls = type("Own", (base,), {"__slots__": ("rate",)} if slots else {})
    value = np.ones(2).view(cls) if base is np.ndarray else cls(*arguments)
    value.rate = 0.1
    return value


def ordered_with(**attributes):
    vars(value := collections.OrderedDict()).update(attributes)
    return value


@pytest.mark.parametrize(
    ("value", "lost"),
    [
        *((with_attribute(base), "'rate'") for base in (dict, list, tuple, collections.Counter)),
        *((with_attribute(base, slots=True), "'rate'") for base in (dict, collections.OrderedDict)),
        (with_attribute(np.ndarray), "'rate'"),
        (ordered_with(items=1), "'items'"),
        (Pair(1, 2), "fields"),
        (os.stat_result(range(10)), "fields"),
        (collections.defaultdict(list), "default_factory"),
        ({type("Key", (dict,), {"__hash__": lambda _: 0})(): 1}, "hash"),
        (np.ma.masked_all(2), "mask"),
        (np.zeros(1, "i4,f4")[0], "numpy.void"),
    ],
    ids=lambda each: each if type(each) is str else "",
)
def test_what_would_lose_a_part_is_refused(value, lost, saved):
    for options in ({}, {"weights_only": False, "keep_numpy": lost != "numpy.void"}):
        with pytest.raises(FormatError, match=f"{lost}.*SAVE-VALUE"):
            saved([value], **options)


def test_attributes_that_can_be_kept_are(again):
    class Settings(dict):
        def __init__(self, **items):
            super().__init__(items)
            self.__dict__ = self

    ordered, settings = again([with_attribute(collections.OrderedDict), Settings(rate=0.5)])
    assert (ordered.rate, settings) == (0.1, {"rate": 0.5})


INTEGERS, FLOATS = Tensor.from_numpy([1, 0]), Tensor.from_numpy([1.0, 2.0])
SPARSE = ptref.SparseTensor("sparse_coo", (2,), (Tensor.from_numpy([[1, 0]]),), FLOATS)
FALSE_TENSORS = {
    "gradient of integers": replace(INTEGERS, requires_grad=True),
    "parameter of integers": replace(INTEGERS, requires_grad=True, is_parameter=True),
    "meta integers": ptref.MetaTensor("int64", (1,), (1,), requires_grad=True),
    "real conjugate": replace(FLOATS, conj=True),
    "negative stride": replace(FLOATS, offset=1, stride=(-1,)),
    "too few strides": replace(FLOATS, stride=()),
    "unknown dtype": replace(FLOATS, dtype="float63"),
    "no scale": replace(Tensor.from_numpy(np.zeros(2, "u1")), dtype="quint8"),
    "attributes of no dict": replace(FLOATS, attributes=[1]),
    "ragged storage": replace(FLOATS[:1], storage=replace(FLOATS.storage, nbytes=9)),
    "storage past its memory": replace(FLOATS, storage=replace(FLOATS.storage, start=8)),
    "sparse gradient": replace(SPARSE, requires_grad=True),
    "sparse index": replace(SPARSE, shape=(1,)),
    "not coalesced": replace(SPARSE, is_coalesced=True),
    "jagged offsets": ptref.JaggedTensor(FLOATS, Tensor.from_numpy([0, 3]), None, 1, {}),
}


@each_format
@pytest.mark.parametrize("name", FALSE_TENSORS)
@pytest.mark.parametrize("earlier", [0, 100], ids=["first", "late"])
def test_a_tensor_that_could_not_be_loaded_as_it_is_is_refused(name, earlier, legacy, saved):
    others = [np.ones(2, kind) for _ in range(earlier) for kind in ("i8", "f8")]
    with pytest.raises(FormatError):
        saved([others, FALSE_TENSORS[name]], legacy=legacy, weights_only=False)


def test_indices_in_order_may_be_marked_coalesced(again):
    places = Tensor.from_numpy([[0, 0, 1], [1, 2, 0]])
    marked = ptref.SparseTensor("sparse_coo", (2, 3), (places,), Tensor.from_numpy([1, 2, 3]), True)
    assert again(marked).is_coalesced


def test_a_long_integer_is_written_once(saved):
    assert len(saved([1 << 80_000] * 100, weights_only=False)) < 20_000


@pytest.mark.parametrize(
    "value",
    [Object(Global("a", "B")), Global("a", "b"), frozenset(), 1 << 3000, np.dtype("f4")],
    ids=lambda value: type(value).__name__,
)
def test_what_pytorch_would_not_open_has_to_be_asked_for(value, saved, again):
    with pytest.raises(FormatError, match="weights_only=False"):
        saved(value)
    assert repr(again(value, weights_only=False)) == repr(value)


@each_format
@pytest.mark.parametrize(
    "value",
    [
        len,
        np.array([None]),
        np.ma.masked_all(2),
        Global("a\nb", "c"),
        Global("a", "\ud800"),
        replace(Tensor.from_numpy([1, 2]), offset=1),
    ],
    ids=["function", "objects", "mask", "line feed", "surrogate", "out of bounds"],
)
def test_a_value_that_cannot_be_saved_writes_nothing(value, legacy):
    file = io.BytesIO()
    with pytest.raises(FormatError, match=r"SAVE-VALUE|VIEW-BOUNDS"):
        ptref.save([np.ones(3), value], file, legacy=legacy, weights_only=False)
    assert not file.getvalue()


@each_format
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()], ids=repr)
def test_a_failure_at_any_write_leaves_the_old_file(error, legacy, path, monkeypatch):
    path.write_bytes(b"old")
    write = _PathSink.write

    def failing(sink, data):
        if next(writes_left, None) is None:
            raise error
        write(sink, data)

    monkeypatch.setattr(_PathSink, "write", failing)
    for count in range(100):
        assert (os.listdir(path.parent), path.read_bytes()) == ([path.name], b"old")
        writes_left = iter(range(count))
        try:
            ptref.save(np.ones(3), path, legacy=legacy)
            break
        except type(error):
            continue
    assert count > 3
    assert ptref.load(path).shape == (3,)


def test_a_damaged_source_is_not_saved_under_a_fresh_crc(saved, path):
    damaged = saved(np.frombuffer(b"weights!", "u1")).replace(b"weights!", b"weights?")
    path.write_bytes(damaged)
    with pytest.raises(FormatError, match="ZIP-CRC-CHECK"):
        ptref.save(ptref.load(path), path)
    assert (os.listdir(path.parent), path.read_bytes()) == ([path.name], damaged)


@each_format
def test_saving_over_the_file_that_is_being_read(legacy, path):
    array = np.arange(50_000)
    ptref.save({"a": array, "b": -array}, path, legacy=legacy)
    old = ptref.load(path)
    old["a"][:3].numpy()
    ptref.save({"first": np.ones(9), **old}, path, legacy=legacy)
    for value in (old, ptref.load(path)):
        assert np.array_equal(value["a"], array)
        assert np.array_equal(value["b"], -array)


@each_format
def test_saving_through_a_compressor(legacy, saved, path):
    with gzip.open(path, "wb") as stream:
        stream.write(b"head")
        ptref.save(np.ones(3), stream, legacy=legacy)
        stream.write(b"tail")
    expected = b"head" + saved(np.ones(3), legacy=legacy) + b"tail"
    assert gzip.decompress(path.read_bytes()) == expected


def test_a_repeated_tensor_has_the_bytes_of_the_plain_pickler(every_kind, saved):
    """With keep_devices, each is pickled from the start."""
    shapes = [(), (0,), (37,), (300, 1), (1, 2, 3), (1, 1, 37, 1), (70_000,)]
    arrays = [np.ones(shape, kind) for _ in range(9) for shape in shapes for kind in "f?i"]
    tensors = [Tensor.from_numpy(each) for each in arrays]
    others = [replace(tensors[6], requires_grad=True), tensors[-1][5::2], tensors[-1], arrays[-1]]
    value = [arrays, tensors, others, every_kind, {"cpu": "storage"}]
    for legacy in (False, True):
        options = {"weights_only": False, "legacy": legacy}
        assert saved(value, **options) == saved(value, **options, keep_devices=True)
