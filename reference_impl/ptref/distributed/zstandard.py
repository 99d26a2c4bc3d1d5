"""Items that are compressed, each on its own (DIST-ZSTD)."""

import sys
from collections.abc import Iterator

from ptref.errors import FormatError
from ptref.memory import PIECE
from ptref.source import Source, Window

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAGIC = b"\x28\xb5\x2f\xfd"


def is_descriptor(transform: str) -> bool:
    return transform == "stream.zstd/1" or transform.startswith("stream.zstd/1.")


def pieces(source: Source) -> Iterator[bytes]:
    """There can be several frames, and none needs to tell its size."""
    try:
        with zstd.ZstdFile(Window(source)) as stream:
            while piece := stream.read(PIECE):
                yield piece
    except (EOFError, zstd.ZstdError) as error:
        raise FormatError("DIST-TRANSFORM", f"its Zstandard stream is damaged: {error}") from None
