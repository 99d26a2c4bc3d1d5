"""Plain deflate encoders (RFC 1951).

zlib's output differs between its builds, and golden files must not. Dynamic Huffman blocks come
from pinned streams and from PyTorch's own files.
"""

import struct
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate

_WINDOW = 32768
_SHORTEST_MATCH, _LONGEST_MATCH = 4, 257
_END_OF_BLOCK = 256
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
    stream = "".join([*bits, _symbol(_END_OF_BLOCK)])
    return int(stream[::-1], 2).to_bytes((len(stream) + 7) // 8, "little")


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
