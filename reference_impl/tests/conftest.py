"""Small checkpoints of every format and kind of tensor, made without PyTorch."""

import bz2
import gzip
import io
import lzma
import pickle
import struct
import tarfile
import zipfile
from collections import Counter, OrderedDict
from dataclasses import replace

import ml_dtypes
import numpy as np
import pytest

import ptref
from ptref import Global, Object, Tensor
from ptref.pickles.writer import Pickler


def _saved(value, **options):
    file = io.BytesIO()
    ptref.save(value, file, **options)
    return file.getvalue()


def _repacked(archive, changes=None, method=zipfile.ZIP_STORED):
    """The archive as zipfile writes it, with other contents for the records in `changes`."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            data = (changes or {}).get(name.partition("/")[2], old.read(name))
            new.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def _tar():
    """Holds {"w": [[0, 1, 2], [3, 4, 5]]}, as float32."""
    dump = lambda value: Pickler().dump(value)  # noqa: E731
    storage = dump((1, "cpu", Global("torch", "FloatStorage"))) + struct.pack("<q6f", 6, *range(6))
    tensor = dump((2, 1, Global("torch", "FloatTensor"))) + struct.pack("<6q", 2, 2, 3, 3, 1, 0)
    members = {
        "sys_info": pickle.dumps({"protocol_version": 1000}, 2),
        "pickle": b"\x80\x02}U\x01wU\x012Qs.",
        "tensors": dump(1) + tensor,
        "storages": dump(1) + storage + dump([]),
    }
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return file.getvalue()[: len(members) * 1024]  # Without the padding at its end.


@pytest.fixture(scope="session")
def saved():
    return _saved


@pytest.fixture(scope="session")
def again():
    """Saves a value, and loads it."""
    return lambda value, **options: ptref.load(io.BytesIO(_saved(value, **options)))


@pytest.fixture(scope="session")
def with_pickle():
    """An archive around these opcodes, as a stream."""
    return lambda opcodes: io.BytesIO(_repacked(_saved(None), {"data.pkl": opcodes}))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.pt"


@pytest.fixture(scope="session")
def repacked():
    return _repacked


@pytest.fixture(scope="session")
def small_files():
    """One value in each format."""
    value = {"w": np.arange(6, dtype="f4").reshape(2, 3)}
    archive, legacy = _saved(value), _saved(value, legacy=True)
    return {
        "zip": archive,
        "deflated": _repacked(archive, method=zipfile.ZIP_DEFLATED),
        "legacy": legacy,
        "tar": _tar(),
        "gzip": gzip.compress(legacy, mtime=0),
        "bz2": bz2.compress(archive, 1),
        "xz": lzma.compress(legacy, preset=0),
    }


@pytest.fixture(scope="session")
def every_kind():
    """Each kind of tensor and value, by name."""

    def of(items, dtype="i8"):
        return Tensor.from_numpy(np.array(items, dtype))

    def quantized(dtype, shape, stride, *scaling):
        storage = Tensor.from_numpy(np.arange(6, dtype="u1"), dtype).storage
        return ptref.QuantizedTensor(storage, dtype, 0, shape, stride, *scaling)

    grid, row = of([[1, 2, 3], [4, 5, 6]], "f4"), of([1, 2, 3], "f4")
    state = OrderedDict(w=grid)
    state._metadata = {"": {"version": 1}}
    blocks, subclass = of([[[1, 2]], [[3, 4]]], "f4"), Global("lib", "Sub")
    return {
        "views": [grid, grid[:, 1:], grid[1, 2], grid[2:], replace(row, stride=(0,))],
        "state dict": state,
        "parameter": replace(row, is_parameter=True, requires_grad=True, attributes={"a": 1}),
        "subclass": replace(row, subclass=subclass),
        "dtypes": [of([1, 0], t) for t in ("?", "u2", ml_dtypes.bfloat16, ml_dtypes.float8_e5m2)],
        "flags": replace(of([1j, 2], "c8"), conj=True, neg=True),
        "coo": ptref.SparseTensor("sparse_coo", (2, 3), (of([[0, 1, 1], [2, 0, 0]]),), row),
        "csr": ptref.SparseTensor("sparse_csr", (2, 3), (of([0, 1, 3]), of([2, 0, 1])), row),
        "bsc": ptref.SparseTensor("sparse_bsc", (2, 4), (of([0, 1, 2]), of([1, 0])), blocks),
        "per tensor": quantized("quint8", (2, 3), (3, 1), 0.5, 1),
        "per channel": quantized("quint8", (2, 3), (3, 1), of([1, 2], "f8"), of([0, 1]), 0),
        "packed": quantized("quint4x2", (3, 4), (4, 1), 0.5, 1),
        "nested": ptref.NestedTensor(row, of([[1], [2]]), of([[1], [1]]), of([0, 1])),
        "jagged": ptref.JaggedTensor(row, of([0, 1, 3]), None, 1, {}),
        "meta": ptref.MetaTensor("float32", (2, 3), (3, 1)),
        "wrapper": ptref.WrapperTensor(
            "float32", 0, (3,), (1,), "strided", "cpu", subclass=subclass, attributes={"w": row}
        ),
        "object": Object(subclass, (1,), {"w": row}, [2], {"k": row.storage}, new=True),
        "plain": [None, 1.5, 2**70, b"\xff", bytearray(b"a"), {1}, 1j, Counter("a"), {(1, 2): "é"}],
        "torch": [ptref.Size([2]), ptref.Device("cuda", 1), ptref.Layout("strided")],
        "numpy": [np.array(["ab", "c"]), np.dtype("f4"), np.float32(2)],
    }
