"""A full disk ends a command with status 2 and its place, and is never the adapter's failure."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from few_cases import command
from ptconform import locations
from ptconform.files import holes
from ptconform.files.sparse import SparseFile

resource = pytest.importorskip("resource")

FILE = locations.GOLDEN / "tensor" / "basic" / "one-tensor.pt"
WRITING = "container/write/one-record"


def start(*words, largest=resource.RLIM_INFINITY, **streams):
    """Unbuffered, where Python itself takes no notice of a short write."""
    done = subprocess.run(
        [sys.executable, "-B", "-u", "-m", "ptconform", *words],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (largest, largest)),
        text=True,
        check=False,
        **{"stderr": subprocess.PIPE} | streams,
    )
    return done.returncode, done.stderr


def full(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return f"cannot use the temporary folder {tmp_path.resolve()}: No space left on device"


def test_output_that_only_partly_fits(tmp_path):
    with (tmp_path / "out").open("w") as out:
        found = start("--help", largest=100, stdout=out)
    assert found == (2, "error: cannot write to standard output: File too large\n")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_output_is_not_blamed_on_the_file_that_is_checked():
    with open("/dev/full", "w") as out:
        found = start("check", FILE, stdout=out)
        assert start("--version", stdout=out, stderr=out) == (2, None)
    assert found == (2, "error: cannot write to standard output: No space left on device\n")


@pytest.mark.slow
def test_a_writer_without_room_has_not_failed(tmp_path):
    words = ["--only", "container/write/size-1048577", "--update-known-failures"]
    words += ["--known-failures", tmp_path / "k.yaml"]
    status, text = start("run", *words, largest=1 << 19, stdout=subprocess.DEVNULL)
    assert (status, "cannot use the temporary folder" in text) == (2, True)
    assert not (tmp_path / "k.yaml").exists()


@pytest.mark.parametrize(
    ("case", "free", "status"),
    [
        (WRITING, 1 << 20, 2),
        (WRITING, 1 << 30, 1),
        ("container/zip64/write-zeros-ffffffff", 1 << 30, 2),
    ],
)
def test_a_crash_counts_only_if_there_was_room(scratch, monkeypatch, case, free, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    found, text = command("run", "--large", "--only", case, "--", sys.executable, "-S", "-c", "")
    assert (found, scratch in text) == (status, status == 2)


def test_a_build_without_room_names_the_place(scratch, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    failing = [sys.executable, "-S", "-c", "1 / 0"]
    Path("p.yaml").write_text(json.dumps({"command": failing, "prepare": failing}))
    status, text = command("run", "p.yaml", "--only", WRITING)
    assert (status, scratch in text) == (2, True)


@pytest.mark.parametrize(
    ("owner", "name"), [(SparseFile, "write"), (holes, "bytes_on_disk")], ids=["case", "probe"]
)
def test_no_room_for_a_file_of_the_suite_skips_nothing(scratch, monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, full)
    status, text = command("run", "--only", "container/zip64/offset-ffffffff")
    assert (status, scratch in text) == (2, True)
