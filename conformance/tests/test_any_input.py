"""The searches of fuzz/, each for a moment. docs/robustness.md says how to run them at length."""

import subprocess
import sys
from pathlib import Path

import pytest

FUZZ = Path(__file__).resolve().parents[2] / "fuzz"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they fork, and set Linux's limits")

# The rest take seconds to reach their limits.
QUICK = [
    *("bomb/[pvl]*", "bomb/storage", "bomb/code", "overlap/records", "overlap/headers", "claim/*"),
    *("deep/key", "deep/type", "deep/scales", "doubling/[vtms]*", "doubling/object-as-key"),
    *("loop/*", "odd/*", "strides/*", "shared/path", "many/costly-saves", "layers/doubling*"),
    *("export/index-bomb", "export/deep-index", "export/strides"),
    *("folder/c*", "folder/[egh]*", "folder/deep-header"),
]
SEEDS = """
import pathlib, random, sys
from harnesses import HARNESSES
from mutating import Mutator
from using import use

for name, harness in HARNESSES.items():
    chance = random.Random(name)
    seeds = chance.sample(harness.seeds(), 8)
    mutator = Mutator(harness._replace(seeds=lambda: seeds))
    inputs = seeds + [mutator.mutated(seed, chance) for seed in seeds]
    folder = pathlib.Path(sys.argv[1])
    loaded = [use(harness.file(each), folder, thoroughly=True) for each in inputs]
    assert any(loaded), name
"""


def succeeds(*arguments):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=FUZZ,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_each_harness_runs_on_its_seeds(tmp_path):
    succeeds("-c", SEEDS, tmp_path)


@pytest.mark.slow
def test_hard_inputs_get_an_answer_or_a_refusal_within_a_gigabyte():
    succeeds("confined.py", "--together", *QUICK)


@pytest.mark.slow
def test_a_writer_that_is_ended_or_finds_the_disk_full_leaves_the_old_file_whole():
    succeeds("interrupting.py", 4)


@pytest.mark.torch
def test_damaged_files_that_pytorch_also_accepts_have_the_same_tensors():
    succeeds("against_torch.py", 1000)
