"""Moving bytes in pieces, each checksummed on its way. A long read is shared among threads."""

import os
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from zlib_ng import zlib_ng

from ptref import pages
from ptref.source import Source

# Small enough to be checksummed while it is still in the processor's cache, and large enough that
# threads seldom wait for each other.
PIECE = 1 << 20
THREADS = min(4, os.cpu_count() or 1)

_SHORTEST_SHARE = 1 << 21


def in_pieces(data: memoryview) -> Iterable[memoryview]:
    is_short = len(data) <= PIECE
    return [data] if is_short else (data[at : at + PIECE] for at in range(0, len(data), PIECE))


def read_into(source: Source, offset: int, buffer: memoryview) -> int:
    """Gives the CRC of what it has read."""
    count = min(THREADS, len(buffer) // _SHORTEST_SHARE)
    if count < 2 or not source.reads_in_parallel:
        return _read_share(source, offset, buffer)
    length = -(-len(buffer) // count)
    starts = range(0, len(buffer), length)
    first, *others = [(offset + start, buffer[start : start + length]) for start in starts]
    with ThreadPoolExecutor(len(others)) as pool:
        futures = [_submitted(pool, source, *share) for share in others]
        crc = _read_share(source, *first)
        for future, share in zip(futures, others, strict=True):
            own = future.result() if future else _read_share(source, *share)
            crc = zlib_ng.crc32_combine(crc, own, len(share[1]))
    return crc


def _submitted(
    pool: ThreadPoolExecutor, source: Source, offset: int, buffer: memoryview
) -> "Future[int] | None":
    try:
        return pool.submit(_read_share, source, offset, buffer)
    except RuntimeError:  # No thread can start, as while the interpreter exits.
        return None


def _read_share(source: Source, offset: int, buffer: memoryview) -> int:
    crc = 0
    for start in range(0, len(buffer), PIECE):
        pages.populate(piece := buffer[start : start + PIECE])
        source.read_into(offset + start, piece)
        crc = zlib_ng.crc32(piece, crc)
    return crc
