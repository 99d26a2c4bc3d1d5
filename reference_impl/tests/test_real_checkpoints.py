"""Checkpoints and modules from other projects hold the tensors that their manifest lists."""

import hashlib
import io
import json
from pathlib import Path

import pytest

import ptref

REAL_FILES = Path(__file__).resolve().parents[3] / "shared" / "real_files"
MANIFEST = REAL_FILES / "manifest.json"
LISTED = json.loads(MANIFEST.read_text("utf-8")) if MANIFEST.exists() else []


def of_kind(*kinds):
    chosen = [listed for listed in LISTED if listed["kind"] in kinds]
    return pytest.mark.parametrize("listed", chosen, ids=lambda listed: listed["path"])


def described(value):
    return {
        name: {
            "dtype": tensor.dtype,
            "shape": list(tensor.shape),
            "sha256": hashlib.sha256(tensor.numpy().tobytes()).hexdigest(),
        }
        for name, tensor in ptref.tensors(value)
    }


@of_kind("zip checkpoint", "legacy stream")
def test_checkpoints_load_and_survive_saving(listed, saved):
    value = ptref.load(REAL_FILES / listed["path"])
    assert described(value) == listed["tensors"]
    for legacy in (False, True):
        again = saved(value, legacy=legacy, weights_only=False, keep_numpy=True)
        assert described(ptref.load(io.BytesIO(again))) == listed["tensors"]


@of_kind("torchscript", "lite zip")
def test_modules_load_and_survive_saving(listed, saved):
    path = REAL_FILES / listed["path"]
    if listed["tensors"] is None:
        with pytest.raises(ptref.FormatError, match=r"model\.json"):
            ptref.load(path)
        with ptref.ArchiveReader(path) as archive:
            assert all(len(archive.get(name)) == archive.size(name) for name in archive.names())
        return
    module = ptref.load(path)
    again = ptref.load(io.BytesIO(saved(module)))
    assert described(module.state_dict()) == described(again.state_dict()) == listed["tensors"]
    assert bool(module.functions) == (listed["kind"] == "lite zip")
    assert (again.sources, again.extra_files) == (module.sources, module.extra_files)
    assert all(ptref.source_ranges(again, qualifier) for qualifier in module.sources)
