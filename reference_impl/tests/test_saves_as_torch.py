"""`save` writes the bytes that torch.save does, and torch.load opens them by default."""

import importlib
import io
import re

import ml_dtypes
import numpy as np
import pytest

import ptref
from ptref.values import dtypes

pytestmark = [pytest.mark.torch, pytest.mark.filterwarnings("ignore")]


@pytest.fixture(scope="module")
def torch():
    return importlib.import_module("torch")


def by_torch(torch, value):
    file = io.BytesIO()
    torch.save(value, file)
    return file.getvalue()


def tied(torch):
    model = torch.nn.Sequential(torch.nn.Embedding(5, 3), torch.nn.Linear(3, 5))
    model[1].weight = model[0].weight
    return model.state_dict()


def every_dtype(torch):
    names = [name for name, dtype in dtypes.BY_NAME.items() if dtype.kind != "quantized"]
    names = [name for name in names if not re.fullmatch("u?int[1-7]", name)]  # Only for modules.
    data = (torch.arange(32) % 2).to(torch.uint8)
    return {name: data.clone().view(getattr(torch, name)) for name in names if hasattr(torch, name)}


STATE_DICTS = {
    "empty": lambda torch: torch.nn.ReLU().state_dict(),
    "batch norm": lambda torch: torch.nn.BatchNorm2d(3).state_dict(),
    "transformer": lambda torch: torch.nn.TransformerEncoderLayer(4, 2, 8).bfloat16().state_dict(),
    "parameters": lambda torch: torch.nn.LSTM(2, 3).state_dict(keep_vars=True),
    "tied": tied,
    "every dtype": every_dtype,
    "views": lambda torch: {"x": (x := torch.ones(3, 4)), "t": x.t(), "0": x[1], "e": x[3:]},
    "a full batch": lambda torch: {f"w{n}": torch.ones(n % 3) for n in range(1000)},
}


@pytest.mark.parametrize("make", STATE_DICTS.values(), ids=STATE_DICTS)
def test_a_state_dict_is_saved_again_byte_for_byte(torch, make, saved):
    theirs = by_torch(torch, make(torch))
    assert saved(ptref.load(io.BytesIO(theirs))) == theirs


@pytest.mark.parametrize("name", ["model.pt", "model.pth.tar", "model", "modèle.pt", "é/model.pt"])
def test_arrays_at_a_path(torch, name, tmp_path):
    arrays = {"w": np.ones((2, 3), "f4"), "steps": np.array(7), "counts": np.ones(3, "u2")}
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    torch.save({key: torch.from_numpy(array) for key, array in arrays.items()}, path)
    theirs = path.read_bytes()
    ptref.save(arrays, path)
    assert path.read_bytes() == theirs


@pytest.mark.parametrize("legacy", [False, True])
def test_the_elements_arrive(torch, legacy, saved):
    types = ("?", "u2", "i8", "f2", "c8", ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn)
    arrays = [np.arange(6).reshape(2, 3).astype(each).T for each in types]
    loaded = torch.load(io.BytesIO(saved(arrays, legacy=legacy)), weights_only=True)
    for tensor, array in zip(loaded, arrays, strict=True):
        assert (str(tensor.dtype), tensor.tolist()) == (f"torch.{array.dtype}", array.tolist())


@pytest.mark.parametrize("legacy", [False, True])
def test_whatever_is_saved_by_default_opens_by_default(torch, every_kind, legacy, saved):
    refused = set()
    for name, value in every_kind.items():
        try:
            file = saved(value, legacy=legacy)
        except ptref.FormatError:
            refused.add(name)
        else:
            if name != "nested" or torch.__version__ < "2.16":  # It admits no nested tensor.
                torch.load(io.BytesIO(file), weights_only=True)
    assert refused - {"nested"} == {"subclass", "jagged", "wrapper", "object", "numpy"}
    assert ("nested" in refused) == legacy
