"""For each parser: its seeds among the golden files, and how an input becomes a whole file.

A parser that lies behind a checksum gets a sound file around its input, or the search would never
get past the checksum.
"""

import contextlib
import io
import pickletools
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import ptref
from folders import packed

GOLDEN = Path(__file__).resolve().parents[1] / "golden_files"
LONGEST = 1 << 14

_HOST = 2  # An input's first bytes choose the archive, and the record of it that the rest replaces.
_TAR_MEMBERS = ("storages", "tensors", "pickle")
_BETWEEN_MEMBERS = b"<member>"

Records = dict[str, bytes]


class Harness(NamedTuple):
    seeds: Callable[[], list[bytes]]
    file: Callable[[bytes], bytes] = bytes
    # Cuts an input into the pieces that are worth exchanging whole. Without it, nothing may move.
    tokens: Callable[[bytes], list[bytes]] | None = None


def format_of(data: bytes) -> str:
    if data[4:8] == b"PTMF":
        return "flatbuffer"
    if data[257:262] == b"ustar":
        return "tar"
    return "zip" if data.startswith(b"PK") else "legacy"  # With what is compressed, or unknown.


@cache
def _all_golden() -> list[bytes]:
    paths = (path for path in sorted(GOLDEN.rglob("*.pt")) if path.stat().st_size <= LONGEST)
    return list(dict.fromkeys(path.read_bytes() for path in paths))


def golden(format: str) -> list[bytes]:
    return [data for data in _all_golden() if format_of(data) == format]


@cache
def _hosts(*suffixes: str) -> list[tuple[Records, str]]:
    """Each distinct record of such a name, with the first archive that has it."""
    found: dict[bytes, tuple[Records, str]] = {}
    for data in golden("zip"):
        with contextlib.suppress(ptref.FormatError), ptref.ArchiveReader(io.BytesIO(data)) as old:
            if sum(entry.size for entry in old.entries) <= 2 * LONGEST:
                records = {name: old.get(name) for name in old.names()}
                for name in (name for name in records if name.endswith(suffixes)):
                    found.setdefault(records[name], (records, name))
    return list(found.values())


def _record_seeds(suffixes: tuple[str, ...]) -> list[bytes]:
    hosts = enumerate(_hosts(*suffixes))
    return [number.to_bytes(_HOST) + records[name] for number, (records, name) in hosts]


def _in_archive(suffixes: tuple[str, ...], data: bytes) -> bytes:
    hosts = _hosts(*suffixes)
    records, name = hosts[int.from_bytes(data[:_HOST]) % len(hosts)]
    return zipped(records | {name: data[_HOST:]})


def zipped(records: Records) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in records.items():
            archive.writestr(zipfile.ZipInfo(ascii(f"archive/{name}")[1:-1]), content)
    return file.getvalue()


def _of_records(suffixes: tuple[str, ...], tokens: Callable[[bytes], list[bytes]]) -> Harness:
    return Harness(
        partial(_record_seeds, suffixes),
        partial(_in_archive, suffixes),
        lambda data: [data[:_HOST], *tokens(data[_HOST:])],
    )


def opcodes(data: bytes) -> list[bytes]:
    """Those of any number of pickles, and then the rest. pickletools runs nothing."""
    stream, ends = io.BytesIO(data), [0]
    with contextlib.suppress(ValueError, DeprecationWarning):
        while True:
            ends += (stream.tell() for _ in pickletools.genops(stream))
    return [data[start:end] for start, end in zip(ends, [*ends[1:], len(data)], strict=True)]


def json_tokens(data: bytes) -> list[bytes]:
    """A string, a number or a word, an object without any within it, or else one byte."""
    return re.findall(rb'"[^"]*"|[-\w.]+|\{[^{}]*\}|.', data, re.DOTALL)


def _tar_seeds() -> list[bytes]:
    """Each file as it is, and as its three members, which can then change their lengths."""
    seeds = golden("tar")
    for data in golden("tar"):
        with contextlib.suppress(tarfile.TarError, KeyError):
            archive = tarfile.TarFile(fileobj=io.BytesIO(data))
            members = (archive.extractfile(name) or io.BytesIO() for name in _TAR_MEMBERS)
            seeds.append(_BETWEEN_MEMBERS.join(member.read() for member in members))
    return seeds


def _as_tar(data: bytes) -> bytes:
    if _BETWEEN_MEMBERS not in data:
        return b"".join(_with_checksums(data))
    file = io.BytesIO()
    with tarfile.TarFile(fileobj=file, mode="w") as archive:
        for name, content in zip(_TAR_MEMBERS, data.split(_BETWEEN_MEMBERS), strict=False):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


def _with_checksums(data: bytes) -> Iterator[bytes]:
    for start in range(0, len(data), tarfile.BLOCKSIZE):
        block = data[start : start + tarfile.BLOCKSIZE]
        total = sum(block[:148] + b" " * 8 + block[156:])
        yield block[:148] + b"%06o\0 " % total + block[156:] if format_of(block) == "tar" else block


def _tar_tokens(data: bytes) -> list[bytes]:
    members = data.split(_BETWEEN_MEMBERS)
    return [token for member in members for token in (*opcodes(member), _BETWEEN_MEMBERS)][:-1]


@cache
def _folders() -> list[tuple[Records, str]]:
    """Each index and each file of safetensors or Zstandard, with the folder that it is in."""
    hosts = []
    for folder in sorted(GOLDEN.rglob("*.dcp")):
        files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
        hosts += [(files, name) for name, data in files.items() if data[:2] not in (b"PK", b"")]
    return hosts


def _folder_seeds() -> list[bytes]:
    return [n.to_bytes(_HOST) + files[name] for n, (files, name) in enumerate(_folders())]


def _in_folder(data: bytes) -> bytes:
    files, name = _folders()[int.from_bytes(data[:_HOST]) % len(_folders())]
    return packed(files | {name: _unframed(data[_HOST:])})


def _unframed(pickle: bytes) -> bytes:
    """A frame's length would refuse nearly every change."""
    return pickle[:2] + pickle[11:] if pickle[:1] + pickle[2:3] == b"\x80\x95" else pickle


HARNESSES = {
    "pickle": _of_records((".pkl", ".debug_pkl"), opcodes),
    "flatbuffer": Harness(partial(golden, "flatbuffer")),
    "zip": Harness(partial(golden, "zip")),
    "declarations": _of_records((".py",), lambda data: data.splitlines(keepends=True)),
    "export-index": _of_records(("_config.json",), json_tokens),
    "legacy": Harness(partial(golden, "legacy"), tokens=opcodes),
    "distributed": Harness(
        _folder_seeds, _in_folder, lambda data: [data[:_HOST], *opcodes(data[_HOST:])]
    ),
    "tar": Harness(_tar_seeds, _as_tar, _tar_tokens),
}
