"""The folder of a distributed checkpoint as one input, which a search can keep."""

import io
import shutil
import zipfile
from collections.abc import Mapping
from pathlib import Path

MARK = b"<folder>"


def packed(files: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return MARK + file.getvalue()


def unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data.removeprefix(MARK))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def place(data: bytes, path: Path) -> int:
    """Make the input's file or folder, in place of an earlier one. Gives its bytes."""
    if path.is_dir():
        shutil.rmtree(path)
    if not data.startswith(MARK):
        return path.write_bytes(data)
    path.unlink(missing_ok=True)
    path.mkdir()
    return sum((path / name).write_bytes(content) for name, content in unpacked(data).items())
