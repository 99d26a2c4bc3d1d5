"""The suite works once installed, away from the checkout. These tests install packages."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ptconform import locations

pytestmark = pytest.mark.install
IGNORED = shutil.ignore_patterns(".git", ".tox", ".venv", ".*_cache", "__pycache__", "dist")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_the_suite_installed_from_git(tmp_path):
    """tox's environments for other Pythons install a wheel."""
    source = shutil.copytree(locations.ROOT, tmp_path / "source", ignore=IGNORED)
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    python, ptconform = (tmp_path / "venv" / "bin" / name for name in ("python", "ptconform"))
    pip = [sys.executable, "-m", "pip", "--python", python]
    install = [*pip, "install", "--no-compile"]  # Few of the dependencies' modules are imported.
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "-m", "test"]):
        run(*git, *words, cwd=source)
    run(*install, f"git+{source.as_uri()}", cwd=tmp_path)
    shutil.rmtree(source)
    some = ["--only", "*/captured/*", "--only", "*/basic/one-*", "--only", "save/basic"]
    assert "gate: PASS" in run(ptconform, "run", *some, cwd=tmp_path)
    (bundled,) = (tmp_path / "venv").glob("lib/*/site-packages/ptconform/bundled/golden_files")
    assert contents(bundled) == contents(locations.GOLDEN)
