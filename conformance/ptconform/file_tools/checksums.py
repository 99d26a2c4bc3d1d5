"""Reading every entry of an archive to check its CRC, with large ones on several threads."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise

from zlib_ng import zlib_ng

from ptref import FormatError
from ptref.container import directory, layout, payload
from ptref.container.directory import Entry
from ptref.limits import MIB, Limits
from ptref.runtime.sources import THREADS
from ptref.source import Source

OnProgress = Callable[[int], object]  # Hears of so many more bytes of the file that were read.

_SHORTEST_STRETCH, _LONGEST_STRETCH = 2 * MIB, 32 * MIB  # What one thread takes at a time.


def check(
    source: Source, entries: Sequence[Entry], limits: Limits, advance: OnProgress
) -> Iterator[FormatError]:
    try:
        directory.spend_on_reading(entries, source, limits, "the bytes of its records")
    except FormatError as error:
        yield error
        return
    pool = ThreadPoolExecutor(THREADS)
    try:
        # The next entry is begun before this one is finished, so that no thread stands idle.
        begun = (_begin(source, entry, pool) for entry in entries)
        for finish, _ in pairwise(chain(begun, [_after_the_last])):
            try:
                finish(advance)
            except FormatError as error:
                yield error
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(source: Source, entry: Entry, pool: Executor) -> Callable[[OnProgress], None]:
    """Gives the function that finishes the check. Only that raises for a damaged entry."""
    if entry.method == layout.STORED and entry.crc and entry.size > _SHORTEST_STRETCH:
        with contextlib.suppress(FormatError):  # Reading it whole meets the same error.
            payload.check_readable(entry)
            offset = payload.locate(source, entry)
            whole = range(offset, offset + entry.size)
            length = min(max(entry.size // THREADS + 1, _SHORTEST_STRETCH), _LONGEST_STRETCH)
            stretches = [whole[start : start + length] for start in range(0, entry.size, length)]
            return partial(
                _combine, entry, stretches, pool.map(partial(_crc_of, source), stretches)
            )
    return partial(_read_whole, source, entry)


def _after_the_last(advance: OnProgress) -> None:
    """It only gives the last entry a successor."""


def _read_whole(source: Source, entry: Entry, advance: OnProgress) -> None:
    if entry.method == layout.STORED and not entry.crc:  # Nothing would tell that it is damaged.
        payload.check_readable(entry)
        payload.locate(source, entry)
        return
    for piece in payload.pieces(source, entry):
        advance(len(piece) * entry.compressed_size // max(1, entry.size))


def _combine(
    entry: Entry, stretches: list[range], crcs: Iterator[int], advance: OnProgress
) -> None:
    crc = 0
    for stretch, own in zip(stretches, crcs, strict=True):
        crc = zlib_ng.crc32_combine(crc, own, len(stretch))
        advance(len(stretch))
    payload.check_crc(entry, crc, stretches[0].start)


def _crc_of(source: Source, stretch: range) -> int:
    crc, buffer = 0, memoryview(bytearray(min(MIB, len(stretch))))
    for start in stretch[::MIB]:
        piece = buffer[: stretch.stop - start]
        crc = zlib_ng.crc32_combine(crc, source.read_into(start, piece), len(piece))
    return crc
