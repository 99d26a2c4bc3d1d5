"""Telling the formats apart by their first bytes, and naming what is none of them."""

import bz2
import gzip
import lzma
import re
from collections.abc import Callable
from typing import IO, Any, NamedTuple

from ptref.checkpoint.legacy import MAGIC
from ptref.container.layout import LOCAL_HEADER
from ptref.errors import FormatError
from ptref.modules.flatbuffer.schema import IDENTIFIER
from ptref.recognition import relatives

HEAD = 512
LEGACY_HEAD = 32  # The magic number ends within this in every protocol, and no save is shorter.

_BINARY_MAGIC = b"\x8a\x0a" + MAGIC.to_bytes(10, "little")
_LEGACY = re.compile(
    rb"(\x80[\x02-\x05](\x95.{8})?)?%b|L%d" % (re.escape(_BINARY_MAGIC), MAGIC), re.DOTALL
)
_TAR_MAGIC = slice(257, 262)


class Codec(NamedTuple):
    name: str
    magic: bytes
    open: Callable[[IO[bytes]], Any]


_CODECS = (
    Codec("gzip", rb"\x1f\x8b\x08", gzip.open),
    Codec("bzip2", rb"BZh[1-9]", bz2.open),
    Codec("xz", rb"\xfd7zXZ\x00|\x5d\x00\x00[\x00-\xff]{2}\xff{8}", lzma.open),
)
COMPRESSED_STREAMS = (gzip.GzipFile, bz2.BZ2File, lzma.LZMAFile)
_STARTS = (LOCAL_HEADER.magic, b"\x80\x02" + _BINARY_MAGIC, b"\x1f\x8b", b"BZh", b"\xfd7zXZ")

UNZIPPED_PART = "a part of an unzipped checkpoint"
HOW_TO_ZIP = "zip the folder that holds data.pkl again, from beside it: zip -r again.pt"
_DATA_PICKLE = rb"\x80\x02.*X\x07\0\0\0storage(q.|r.{4})?ctorch"  # With a persistent id.
_TEXT_START = rb"(\xef\xbb\xbf)?\s*"
_LFS_POINTER = _TEXT_START + rb"version https://(git-lfs|hawser)"
_HTML = _TEXT_START + rb"(?i:<!doctype html|<html|<head|<body|<!--|<script|<title|<meta|<h1)"
_OTHERS = {
    rb".{4}\x00{4}\s*\{": "a safetensors file",  # First, since its length can look like text.
    _LFS_POINTER: "a Git LFS pointer, not the file that it stands for; run `git lfs pull`",
    _HTML: "an HTML page, such as a server sends in place of a download that failed",
    _TEXT_START + rb"<[?A-Za-z]": "XML or HTML, such as a server sends when a download fails",
    _TEXT_START + rb"\{\s*\"": "JSON text, such as a server sends when a download fails",
    rb"GGUF": "a GGUF file",
    rb"\x80[\x02-\x05].{0,12}torch\.distributed\.": relatives.DISTRIBUTED_METADATA,
    rb"PYTORCH1": "a file of PyTorch's 1.0 preview",
    rb"\x93NUMPY": "a numpy .npy file",
    rb"\x89HDF": "an HDF5 file",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard; decompress it first",
    rb"7z\xbc\xaf|Rar!": "a 7-Zip or RAR archive; unpack it first",
    rb"PK\x05\x06": "a ZIP file with nothing in it",
    _DATA_PICKLE: f"{UNZIPPED_PART}; {HOW_TO_ZIP} FOLDER",
    rb"\x80[\x02-\x05]": "a plain pickle, which torch.save did not write",
    rb"\x00+\Z": "all zeros at its start, as a download is that was never finished",
    rb"[\t\n\r -~]+\Z": "plain text",
}


def is_archive(head: bytes) -> bool:
    return head.startswith(LOCAL_HEADER.magic)


def is_legacy(head: bytes) -> bool:
    return _LEGACY.match(head) is not None


def is_flatbuffer(head: bytes) -> bool:
    return head[4:8] == IDENTIFIER


def is_tar(head: bytes) -> bool:
    return head[_TAR_MAGIC] == b"ustar"


def codec_of(head: bytes) -> Codec | None:
    return next((codec for codec in _CODECS if re.match(codec.magic, head)), None)


def is_failed_download(head: bytes) -> bool:
    """What is left in the place of any kind of file."""
    return not head or any(re.match(pattern, head) for pattern in (_LFS_POINTER, _HTML))


def refusal(head: bytes) -> FormatError:
    if any(start.startswith(head) for start in _STARTS):
        return FormatError("FORMAT-UNKNOWN", f"the file is cut off after {len(head)} bytes", 0)
    named = (what for pattern, what in _OTHERS.items() if re.match(pattern, head, re.DOTALL))
    what = next(named, f"no format that is known here: it starts with {head[:8].hex(' ')}")
    rule = "FORMAT-RELATIVE" if what == relatives.DISTRIBUTED_METADATA else "FORMAT-UNKNOWN"
    return FormatError(rule, f"this is not a checkpoint. It is {what}", 0)
