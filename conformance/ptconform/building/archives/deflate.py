"""Plain deflate encoders (RFC 1951).

zlib's output differs between its builds, and golden files must not. Other dynamic Huffman blocks
than that of `zero_runs` come from pinned streams and from PyTorch's own files.
"""

import re
import struct
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate

_WINDOW = 32768
_SHORTEST_MATCH, _LONGEST_MATCH = 4, 257
_END_OF_BLOCK, _RUN = 256, 258
_LONGEST_STORED, _CODED_TAIL = 0xFFFF, 2048
_LENGTH_BITS = [max(0, code // 4 - 1) for code in range(28)]
_DISTANCE_BITS = [max(0, code // 2 - 1) for code in range(30)]
_LENGTH_BASES = list(accumulate((1 << bits for bits in _LENGTH_BITS[:-1]), initial=3))
_DISTANCE_BASES = list(accumulate((1 << bits for bits in _DISTANCE_BITS[:-1]), initial=1))


def stored_blocks(data: bytes, block_size: int = 1000) -> bytes:
    """A stream that is longer than its data."""
    return _stored(data, block_size) + struct.pack("<BHH", 1, 0, 0xFFFF)


def mostly_stored(data: bytes) -> bytes:
    """For long noise, which no code shortens and which `fixed_huffman` would take seconds over."""
    return _stored(data[:-_CODED_TAIL], _LONGEST_STORED) + fixed_huffman(data[-_CODED_TAIL:])


def zero_runs(data: bytes) -> bytes:
    """Long runs of zeros at deflate's highest ratio, about 1,030, which zlib reaches too."""
    stream, done = [], 0
    for run in re.finditer(rb"\0{1024,}", data):
        matches = (run.end() - run.start() - 1) // _RUN
        stream += [_stored(data[done : run.start() + 1], _LONGEST_STORED), _repeats(matches)]
        done = run.start() + 1 + matches * _RUN
    return b"".join(stream) + stored_blocks(data[done:], _LONGEST_STORED)


def _repeats(matches: int) -> bytes:
    """A block whose only codes are its end, and a match of 258 at distance 1. It ends on a byte."""
    counts = _extra_bits(286 - 257, 5) + _extra_bits(2 - 1, 5) + _extra_bits(18 - 4, 4)
    # The lengths of the codes are themselves coded: 0 for the length 1, and 1 for a run of zeros.
    length_code = "".join(_extra_bits(place in (2, 17), 3) for place in range(18))
    unused = {count: "1" + _extra_bits(count - 11, 7) for count in (138, 118, 28)}
    lengths = unused[138] + unused[118] + "0" + unused[28] + "000"
    bits = "001" + counts + length_code + lengths + "10" * matches + "0"
    return _packed(bits + "000") + struct.pack("<HH", 0, 0xFFFF)  # An empty stored block.


def _packed(bits: str) -> bytes:
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def _stored(data: bytes, block_size: int) -> bytes:
    """Blocks of which none is the last."""
    blocks = (data[start : start + block_size] for start in range(0, len(data), block_size))
    return b"".join(struct.pack("<BHH", 0, len(b), len(b) ^ 0xFFFF) + b for b in blocks)


def fixed_huffman(data: bytes) -> bytes:
    """One block with the fixed codes, taking the latest match wherever there is one."""
    bits = ["110"]  # The last block, of type 1.
    latest: dict[bytes, int] = {}
    position = 0
    while position < len(data):
        key = data[position : position + _SHORTEST_MATCH]
        earlier = latest.get(key)
        latest[key] = position
        if earlier is None or position - earlier > _WINDOW:
            bits.append(_symbol(data[position]))
            position += 1
            continue
        length, limit = _SHORTEST_MATCH, min(_LONGEST_MATCH, len(data) - position)
        while length < limit and data[earlier + length] == data[position + length]:
            length += 1
        bits.append(_match(length, position - earlier))
        position += length
    return _packed("".join([*bits, _symbol(_END_OF_BLOCK)]))


@cache
def _symbol(value: int) -> str:
    if value < 144:
        return f"{0x30 + value:08b}"
    if value < 256:
        return f"{0x190 + value - 144:09b}"
    return f"{value - 256:07b}" if value < 280 else f"{0xC0 + value - 280:08b}"


@lru_cache(maxsize=4096)
def _match(length: int, distance: int) -> str:
    length_code = bisect_right(_LENGTH_BASES, length) - 1
    distance_code = bisect_right(_DISTANCE_BASES, distance) - 1
    return (
        _symbol(257 + length_code)
        + _extra_bits(length - _LENGTH_BASES[length_code], _LENGTH_BITS[length_code])
        + f"{distance_code:05b}"
        + _extra_bits(distance - _DISTANCE_BASES[distance_code], _DISTANCE_BITS[distance_code])
    )


def _extra_bits(value: int, count: int) -> str:
    return f"{value:0{count}b}"[::-1] if count else ""
