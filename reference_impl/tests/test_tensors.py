"""A loaded tensor has the right elements, whatever its dtype, byte order and view."""

import copy
import io
import operator
import pickle
from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest

import ptref
from ptref import FormatError, Tensor
from ptref.values import dtypes

DENSE = [dtype for dtype in dtypes.BY_NAME.values() if dtype.kind != "quantized"]
QUANTIZED = [dtype for dtype in dtypes.BY_NAME.values() if dtype.kind == "quantized"]


def of(items, dtype="i8"):
    return Tensor.from_numpy(np.array(items, dtype))


def noise(dtype, count):
    data = np.random.default_rng(0).integers(
        0, 2 if dtype.kind == "bool" else 256, count * 16, "u1"
    )
    return data.view(dtype.numpy)[:count]


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("dtype", DENSE, ids=lambda dtype: dtype.name)
def test_every_dtype_keeps_its_bits(dtype, legacy, again):
    array = noise(dtype, 12).reshape(3, 4)
    tensor = again(Tensor.from_numpy(array, dtype.name)[1:, ::2], legacy=legacy)
    assert (tensor.dtype, tensor.numpy().tobytes()) == (dtype.name, array[1:, ::2].tobytes())


@pytest.mark.parametrize("name", ["bfloat16", "float8_e4m3fn", "float8_e5m2", "float8_e8m0fnu"])
def test_narrow_floats_are_ml_dtypes_arrays(name, again):
    array = again(np.array([0.5, 2], getattr(ml_dtypes, name))).numpy()
    assert (array.dtype, array.astype("f4").tolist()) == (getattr(ml_dtypes, name), [0.5, 2])


@pytest.mark.parametrize("count", [6, 70_000], ids=["read whole", "read in parts"])
@pytest.mark.parametrize("dtype", DENSE + QUANTIZED[:3], ids=lambda dtype: dtype.name)
def test_big_endian_files(dtype, count, saved, repacked):
    array = noise(dtype, count)
    whole = Tensor.from_numpy(array, dtype.name)
    views = [whole[2:4], whole[1::2], whole]
    if dtype.kind == "quantized":
        parts = [(v.storage, v.dtype, v.offset, v.shape, v.stride) for v in views]
        views = [ptref.QuantizedTensor(*each, 1.0, 0) for each in parts]
    width = array.itemsize // (2 if "complex" in dtype.name else 1)
    swapped = array.view("u1").reshape(-1, width)[:, ::-1].tobytes()
    value = ptref.load(io.BytesIO(repacked(saved(views), {"byteorder": b"big", "data/0": swapped})))
    for tensor, expected in zip(value, (array[2:4], array[1::2], array), strict=True):
        assert tensor.numpy().dtype.isnative
        assert tensor.numpy().tobytes() == expected.tobytes()


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("rows", [3, 30_000])
def test_views_share_their_storage(rows, legacy, again):
    grid = Tensor.from_numpy(np.zeros((rows, 4), "f4"))
    row, column, whole, tied = again([grid[1], grid[:, 2], grid, grid], legacy=legacy)
    assert row.storage is column.storage is whole.storage
    assert tied is whole
    row.numpy()[2] = 7
    assert column.numpy()[1] == whole.numpy()[1, 2] == again(whole).numpy()[1, 2] == 7


@pytest.mark.parametrize(
    "index", [1, -1, slice(1, None), slice(5, 9), (0, 1, 2), (slice(None), slice(0, 3, 2), -2)]
)
def test_indexing_is_numpys(index):
    array = np.arange(24).reshape(2, 3, 4)
    np.testing.assert_array_equal(Tensor.from_numpy(array)[index], array[index], strict=True)


@pytest.mark.parametrize(
    ("shape", "stride"), [((), ()), ((2, 2), (0, 1)), ((3, 3), (1, 1)), ((2,), (3,))]
)
def test_flags_and_odd_bools_under_any_strides(shape, stride):
    def strided(array):
        steps = [step * array.itemsize for step in stride]
        return np.lib.stride_tricks.as_strided(array[1:], shape, steps).tolist()

    numbers, odd = np.arange(6) * (1 + 2j), np.arange(6, dtype="u1") % 3
    view = {"offset": 1, "shape": shape, "stride": stride}
    flagged = replace(Tensor.from_numpy(numbers), conj=True, neg=True, **view)
    assert flagged.numpy().tolist() == strided(-numbers.conj())
    bools = replace(Tensor.from_numpy(odd.view("?")), **view)
    assert bools.numpy().view("u1").tolist() == strided(odd.clip(0, 1))


@pytest.mark.parametrize("legacy", [False, True])
def test_the_other_kinds(every_kind, legacy, again):
    value = again(every_kind, legacy=legacy, weights_only=False)
    assert value["coo"].numpy().tolist() == [[0, 0, 1], [5, 0, 0]]
    assert value["csr"].numpy().tolist() == [[0, 0, 1], [2, 3, 0]]
    assert value["bsc"].numpy().tolist() == [[0, 0, 3, 4], [1, 2, 0, 0]]
    assert value["per channel"].dequantize().tolist() == [[0, 1, 2], [4, 6, 8]]
    for kind in ("nested", "jagged"):
        assert [part.numpy().tolist() for part in value[kind].unbind()] == [[1], [2, 3]]


@pytest.mark.parametrize(
    ("layout", "shape", "indices", "values"),
    [
        ("sparse_coo", (2,), [of([[True, True]], "?")], [1, 2]),
        ("sparse_coo", (2,), [of([[-1]])], [1]),
        ("sparse_csr", (2, 1, 1), [of([[0, 1]]), of([[0]])], [[1]]),
        ("sparse_bsr", (2, 2), [of([0, 1]), of([0])], np.ones((1, 0, 2))),
    ],
    ids=["bools", "negative", "a batch is missing", "empty blocks"],
)
def test_indices_that_numpy_would_take_wrongly(layout, shape, indices, values):
    with pytest.raises(FormatError, match="REBUILD-INDICES"):
        ptref.SparseTensor(layout, shape, tuple(indices), of(values)).numpy()


def test_a_lazy_tensor_can_be_copied_and_pickled(again):
    value = again([(tensor := of([1, 2, 3])), tensor[1:]])
    for whole, part in (copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert (part.numpy().tolist(), part.storage) == ([2, 3], whole.storage)


def test_names_tell_keys_apart():
    keys = ["a", 1, None, 2.5, (1, "b"), (1, "c"), np.int64(7), np.int64(8), b"x", 1 << 20_000]
    names = [name for name, _ in ptref.tensors({"k": dict.fromkeys(keys, of(0))})]
    expected = ["a", "1", "None", "2.5", "(1, b)", "(1, c)", "7", "8", "b'x'", "<int>"]
    assert names == [f"k.{name}" for name in expected]
    assert [name for name, _ in ptref.tensors(of(0))] == [""]
    assert list(ptref.tensors(3)) == []


def test_truth_and_equality_raise_where_the_object_would_answer_for_its_elements(every_kind, again):
    loaded = again([every_kind, np.array(False), np.array(0)], weights_only=False)
    for _, tensor in ptref.tensors(loaded):
        with pytest.raises(TypeError, match="numpy"):
            bool(tensor)
        for other in (0, 0.0, False, [0], np.float32(0), loaded[2], tensor):
            for compare in (operator.eq, operator.ne):
                with pytest.raises(TypeError, match="numpy"):
                    compare(tensor, other)
        assert tensor not in ("text", None)
        assert {tensor: 1}[tensor] == 1


def test_a_tensor_is_gone_through_by_rows_and_a_scalar_is_not():
    assert [row.numpy().tolist() for row in ptref.Tensor.from_numpy([[1], [2]])] == [[1], [2]]
    for wrong in (list, lambda tensor: 0 in tensor):
        with pytest.raises(TypeError):
            wrong(ptref.Tensor.from_numpy(0))
    with pytest.raises(TypeError, match="bool"):
        ptref.Tensor.from_numpy([1, 2])[True]
