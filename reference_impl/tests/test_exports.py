"""What `load` promises for an export beyond its elements, which the cases judge."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

import ptref
from ptref import FormatError, ReadCounter

ROOT = Path(__file__).resolve().parents[2]
CAPTURED = sorted((ROOT / "conformance/cases/captured").glob("*/export.pt2"))


def golden(name):
    return ROOT / f"golden_files/tensor/export/{name}.pt"


@pytest.mark.parametrize("path", CAPTURED, ids=lambda path: path.parent.name)
def test_each_release_keeps_its_sharing_and_its_parameters(path):
    weights = ptref.load(path)
    assert type(weights) is dict
    assert weights["embed.weight"].storage is weights["fc.weight"].storage
    assert np.shares_memory(weights["whole"].numpy(), weights["columns"].numpy())
    trained = {name for name, each in weights.items() if each.is_parameter and each.requires_grad}
    assert trained == {"embed.weight", "fc.weight"}


def test_the_device_and_the_objects_are_kept_as_data():
    assert ptref.load(golden("on-cuda"))["w"].device == "cuda:0"
    options = ptref.load(golden("opaque-object"))["options"]
    assert (options.name, options.state) == ("argparse.Namespace", {"lr": 0.5})


@pytest.mark.parametrize("name", ["plain", "pickled-constant", "checkpoints", "flat"])
def test_a_flipped_bit_is_refused_when_its_tensor_is_read(name):
    data = bytearray(golden(name).read_bytes())
    data[data.index(np.arange(1, 7, dtype="<f4").tobytes())] ^= 1
    weights = ptref.load(io.BytesIO(data))
    with pytest.raises(FormatError, match="ZIP-CRC-CHECK"):
        [each.numpy() for each in weights.values()]
    with pytest.raises(FormatError, match="ZIP-CRC-CHECK"):
        ptref.load(io.BytesIO(data), lazy=False)


@pytest.mark.parametrize("name", ["plain", "pickled-constant"])
def test_loading_reads_neither_the_data_nor_the_graph(name, saved, repacked, path):
    large = np.arange(1 << 18, dtype="<f4")
    record = {
        "plain": {"data/weights/weight_0": large.tobytes()},
        "pickled-constant": {"data/constants/tensor_0": saved(large)},
    }
    graph = {"models/model.json": bytes(1 << 20)}
    path.write_bytes(repacked(golden(name).read_bytes(), record[name] | graph))
    with ReadCounter(path) as counter:
        weights = ptref.load(path)
    assert counter.bytes_read < 10_000
    assert weights["w"].numpy().ravel()[:6].tolist() == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bad-compiled", "AOTInductor package: the weights of 'model'.*EXPORT-COMPILED"),
        ("bad-no-model", "a save that fails.*EXPORT-NO-MODEL"),
        ("bad-record-missing", "'w': the archive has no record 'data/weights/weight_2'"),
        ("bad-view-one-too-far", "'w': a view needs 7 elements"),
    ],
)
def test_a_refusal_names_its_cause(name, message):
    with pytest.raises(FormatError, match=message):
        ptref.load(golden(name))


def test_a_name_in_both_indexes_is_refused(repacked):
    with zipfile.ZipFile(golden("every-kind")) as archive:
        index = archive.read("model/data/constants/model_constants_config.json")
    changes = {"data/constants/model_constants_config.json": index.replace(b"cache", b"steps")}
    with pytest.raises(FormatError, match="'steps' is both a weight and a constant"):
        ptref.load(io.BytesIO(repacked(golden("every-kind").read_bytes(), changes)))
