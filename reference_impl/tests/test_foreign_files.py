"""ptref against zipfile, on archives from other projects and other ZIP tools."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from ptref import ArchiveReader, ArchiveWriter, FormatError

REAL_FILES = Path(__file__).resolve().parents[3] / "shared" / "real_files"
MANIFEST = REAL_FILES / "manifest.json"
LISTED = json.loads(MANIFEST.read_text("utf-8")) if MANIFEST.exists() else []


def assert_reads_as_zipfile_does(path):
    with zipfile.ZipFile(path) as archive, ArchiveReader(path) as reader:
        assert [f"{reader.archive_name}/{name}" for name in reader.names()] == archive.namelist()
        for name, info in zip(reader.names(), archive.infolist(), strict=True):
            assert reader.get(name) == archive.read(info)
            assert reader.size(name) == info.file_size
            assert reader.header_offset(name) == info.header_offset


@pytest.mark.parametrize("listed", LISTED, ids=lambda listed: listed["path"])
def test_files_of_other_projects(listed):
    if listed["kind"] == "legacy stream":
        with pytest.raises(FormatError, match="ZIP-NOT-ARCHIVE"):
            ArchiveReader(REAL_FILES / listed["path"])
    else:
        assert_reads_as_zipfile_does(REAL_FILES / listed["path"])


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-m", "zipfile", "-c"],
        ["zip", "-qr"],
        ["zip", "-qr0"],
        ["zip", "-qr", "-fd"],
        ["zip", "-qr", "-fz"],
        ["7z", "a", "-tzip"],
        ["jar", "cMf"],
        ["bsdtar", "-a", "-cf"],
    ],
    ids=lambda command: " ".join([Path(command[0]).name, *command[1:]]),
)
def test_archives_packed_again_by_real_tools(command, tmp_path):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    with ArchiveWriter(tmp_path / "model.pt") as writer:
        writer.put("data/0", bytes(range(256)) * 9)
        writer.put("data/1", b"")
    with zipfile.ZipFile(tmp_path / "model.pt") as archive:
        archive.extractall(tmp_path)
    subprocess.run([*command, "again.zip", "model"], cwd=tmp_path, check=True, capture_output=True)
    assert_reads_as_zipfile_does(tmp_path / "again.zip")
