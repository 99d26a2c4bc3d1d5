"""Real processes save distributed checkpoints, and the builder's are like theirs."""

import io
import pickle
import subprocess
import sys

import pytest

import ptref
from ptconform import locations
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases.loader import bundled_cases
from ptconform.ops import table
from ptconform.ops.tensors.case import listed_tensors

pytestmark = pytest.mark.torch

CASES = bundled_cases()


def test_ptref_reads_what_two_and_four_processes_save_now(tmp_path):
    script = locations.CAPTURED / "capture_distributed.py"
    subprocess.run([sys.executable, script, tmp_path], check=True, timeout=300)
    folders = list(tmp_path.glob("*/distributed-*"))
    assert len(folders) == 6
    for folder in folders:
        value = evaluate(CASES[f"tensor/captured/torch-2.13.0/{folder.name}"].value).value
        expected = {t["name"]: t["hex"] for t in listed_tensors(value)["tensors"]}
        loaded = ptref.tensors(ptref.load(folder))
        assert {name: tensor.numpy().tobytes().hex() for name, tensor in loaded} == expected


def test_the_library_reads_the_images_of_the_builder():
    """PyTorch cannot confirm this variant, since it has no reader for it."""
    from safetensors.numpy import load

    case = CASES["tensor/distributed/safetensors-after-values"]
    files = {name: file.to_bytes() for name, file in table.golden(case).folder.items()}
    places = {key.fqn: info for key, info in pickle.loads(files[".metadata"]).storage_data.items()}
    assert ptref.load(io.BytesIO(files["__0_0.distcp"][: places["epoch"].length])) == 3
    assert places["w"].offset == places["steps"].offset == places["epoch"].length
    image = load(files["__0_0.distcp"][places["w"].offset :])
    assert {name: each.tolist() for name, each in image.items()} == {
        "w": [1, 2, 3, 4],
        "steps": [7, 8, 9],
    }
