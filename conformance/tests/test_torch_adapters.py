"""Setting up the adapters to real PyTorch, and what they confirm."""

import os
import shutil
import sys
import venv
from pathlib import Path

import pytest

from ptconform import locations
from ptconform.building.archives import captures
from ptconform.cases.loader import bundled_cases
from ptconform.ops.bases.checkpoint_case import lines_to_capture

FIRST = "container/basic/one-record"


@pytest.fixture
def bare_python(tmp_path):
    venv.create(tmp_path / "bare", symlinks=os.name == "posix")
    return shutil.which(
        "python", path=os.pathsep.join(str(tmp_path / "bare" / d) for d in ("bin", "Scripts"))
    )


@pytest.mark.parametrize("adapter", ["torch", "libtorch"])
def test_without_torch_the_fix_is_given(ptconform, bare_python, adapter):
    done = ptconform("run", adapter, "--python", bare_python)
    assert (done.status, "-m pip install torch==2.13.0" in done.text) == (2, True)


@pytest.mark.torch
def test_without_a_compiler_the_fix_is_given(ptconform, tmp_path):
    done = ptconform(
        "run", "libtorch", env={"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    )
    assert (done.status, "apt-get install g++" in done.text) == (2, True)


@pytest.mark.torch
def test_libtorch_is_compiled_once(ptconform, tmp_path):
    cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    for compiler in ("", "no-such-compiler"):
        done = ptconform(
            "run", "libtorch", "--only", FIRST, env=os.environ | cache | {"CXX": compiler}
        )
        assert done.outcomes == {"basic/one-record": "pass"}


@pytest.mark.torch
def test_capturing_gives_the_committed_checkpoints_again(tmp_path, monkeypatch):
    committed = locations.CAPTURED
    monkeypatch.setattr(locations, "CAPTURED", shutil.copytree(committed, tmp_path / "c"))
    shutil.rmtree(tmp_path / "c" / "torch-2.13.0")
    made = captures.capture(sys.executable, lines_to_capture(bundled_cases().values()))
    files = filter(Path.is_file, (committed / "torch-2.13.0").iterdir())
    assert made == sorted(f"torch-2.13.0/{path.name}" for path in files)
    for name in made:
        if "legacy" not in name:  # Its keys are addresses.
            assert captures.verified(name) == (committed / name).read_bytes(), name
