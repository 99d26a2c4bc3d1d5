"""Whole-file compression that gives the same bytes on every machine, and the way back."""

import bz2
import gzip
import lzma
import struct
import zlib
from collections.abc import Callable
from typing import IO, Any

from ptconform.building.archives import deflate
from ptconform.building.archives.recipe import BULKY_BYTES
from ptconform.building.recipe import Codec
from ptconform.errors import RecipeError
from ptconform.files.sparse import SparseFile

OPENERS: dict[Codec, Callable[[Any], IO[bytes] | Any]] = {
    "gzip": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
}

_XZ_FLAGS = b"\x00\x01"  # Checked by CRC-32.
_XZ_BLOCK_HEADER = b"\x02\x00\x21\x01\x00\x00\x00\x00"  # One filter, LZMA2.
_XZ_CHUNK = 1 << 16


def compress(file: SparseFile, codec: Codec) -> bytes:
    if file.has_holes:
        raise RecipeError("a file with holes cannot be compressed")
    data = file.to_bytes()
    if codec == "gzip":
        trailer = _crc(data) + struct.pack("<I", len(data))
        encode = deflate.mostly_stored if len(data) > BULKY_BYTES else deflate.fixed_huffman
        return b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff" + encode(data) + trailer
    return bz2.compress(data) if codec == "bz2" else _xz(data)


def _crc(data: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(data))


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _xz(data: bytes) -> bytes:
    """In uncompressed chunks, since liblzma's output differs between its releases."""
    block = _XZ_BLOCK_HEADER + _crc(_XZ_BLOCK_HEADER)
    for start in range(0, len(data), _XZ_CHUNK):
        chunk = data[start : start + _XZ_CHUNK]
        block += struct.pack(">BH", 2 if start else 1, len(chunk) - 1) + chunk
    block += b"\x00"
    index = _padded(b"\x00\x01" + _varint(len(block) + 4) + _varint(len(data)))
    footer = struct.pack("<I", len(index) // 4) + _XZ_FLAGS
    parts = (b"\xfd7zXZ\x00", _XZ_FLAGS, _crc(_XZ_FLAGS), _padded(block), _crc(data))
    return b"".join((*parts, index, _crc(index), _crc(footer), footer, b"YZ"))
