"""Archives that real PyTorch releases wrote, kept with their hashes and with what they hold."""

import hashlib
import io
import json
import subprocess
import tempfile
import zipfile
from pathlib import Path

from msgspec.structs import replace

from ptconform import locations
from ptconform.building.archives.contents import Held, Specimen
from ptconform.errors import SetupError
from ptconform.files.atomic import replace_file
from ptconform.files.sparse import SparseFile, SparseFolder
from ptref.container.layout import LOCAL_HEADER

_LEDGER = "SHA256SUMS"
_SCRIPT = "capture.py"


def verified(name: str) -> bytes:
    """The file `name` of the captured folder."""
    path = locations.CAPTURED / name
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SetupError(f"cannot read the captured file {path}: {error.strerror}") from None
    if _hashes().get(name) != hashlib.sha256(data).hexdigest():
        raise SetupError(f"{path} does not have the hash that {_LEDGER} gives it")
    return data


def verified_folder(name: str) -> SparseFolder:
    paths = [path for path in _hashes() if path.startswith(f"{name}/")]
    if not paths:
        raise SetupError(f"{_LEDGER} lists no captured folder {name}")
    return {path.removeprefix(f"{name}/"): SparseFile.of(verified(path)) for path in paths}


def load(name: str) -> Specimen:
    """As Python's zipfile reads it. The torch adapters confirm that real PyTorch reads the same."""
    data = verified(name)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names, payloads = archive.namelist(), map(archive.read, archive.infolist())
        records = [replace(r, data=p) for r, p in zip(placed_records(data), payloads, strict=True)]
    return Specimen(SparseFile.of(data), names[0].partition("/")[0], records)


def placed_records(data: bytes) -> list[Held]:
    """Where zipfile finds each record, without its payload."""
    records = []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for info in archive.infolist():
            header = LOCAL_HEADER.unpack(data, info.header_offset)
            offset = (
                info.header_offset + LOCAL_HEADER.size + header.name_length + header.extra_length
            )
            name = info.orig_filename.partition("/")[2].encode()
            deflated = info.compress_type == zipfile.ZIP_DEFLATED
            records.append(
                Held(name, None, info.file_size, info.header_offset, offset, None, deflated)
            )
    return records


def capture(python: str, lines: dict[str, str]) -> list[str]:
    """Make the files of the PyTorch release in that Python again, and return their names.

    `lines` has the line that saves each checkpoint to `f`, under the file's name.
    """
    hashes = _hashes()
    with tempfile.TemporaryDirectory() as scratch:
        command = [python, str(locations.CAPTURED / _SCRIPT), scratch]
        try:
            done = subprocess.run(
                command,
                input=json.dumps(lines),
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
        except OSError as error:
            raise SetupError(f"cannot run {python}: {error.strerror}") from None
        if done.returncode:
            raise SetupError(f"capturing failed:\n{done.stderr.strip()}")
        made = {
            path.relative_to(scratch).as_posix(): path.read_bytes()
            for path in Path(scratch).rglob("*.pt*")
        }
    for name, data in made.items():
        replace_file(locations.CAPTURED / name, data)
        hashes[name] = hashlib.sha256(data).hexdigest()
    rows = [f"{digest}  {name}\n" for name, digest in sorted(hashes.items())]
    replace_file(locations.CAPTURED / _LEDGER, "".join(rows).encode())
    return sorted(made)


def _hashes() -> dict[str, str]:
    lines = (locations.CAPTURED / _LEDGER).read_text("utf-8").splitlines()
    return {name: digest for digest, _, name in (line.partition("  ") for line in lines)}
