"""The serialization id: one fold over the records' names, and one over their CRCs.

The first half follows GCC's C++ library, as PyTorch on Linux does. The specification allows any
other, but only this one gives PyTorch's bytes.
"""

import struct
from collections.abc import Iterable, Sequence

from ptref.container.layout import DESCRIPTOR_32

NAME = ".data/serialization_id"

_MASK = 2**64 - 1
_MURMUR_FACTOR = 0xC6A4A7935BD1E995
_MURMUR_SEED = 0xC70F6907
_BUCKET_COUNTS = (
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061,
    712697, 1447153, 2938679, 5967347, 12117689,
)  # fmt: skip


def compute(names: Iterable[bytes], crcs: Iterable[int]) -> str:
    """The id of records with these names and these folded values, both in write order."""
    name_half = fold(_set_order([string_hash(name) for name in names]))
    return f"{name_half:020d}{fold(crcs):020d}"


def fold(values: Iterable[int]) -> int:
    state = 0
    for value in values:
        state ^= (value + 0x9E3779B9 + (state << 6) + (state >> 2)) & _MASK
    return state


def false_crcs(data: bytes) -> list[int]:
    """What PyTorch folds by mistake when a name or payload begins like a descriptor (ID-QUIRK)."""
    if data.startswith(DESCRIPTOR_32.magic) and len(data) >= 8:
        return [int.from_bytes(data[4:8], "little")]
    return []


def string_hash(name: bytes) -> int:
    """MurmurHash64A, which is libstdc++'s hash of a string."""
    words, tail = divmod(len(name), 8)
    state = _MURMUR_SEED ^ (len(name) * _MURMUR_FACTOR & _MASK)
    for word in struct.unpack_from(f"<{words}Q", name):
        mixed = word * _MURMUR_FACTOR & _MASK
        state = (state ^ (mixed ^ mixed >> 47) * _MURMUR_FACTOR) * _MURMUR_FACTOR & _MASK
    if tail:
        state = (state ^ int.from_bytes(name[-tail:], "little")) * _MURMUR_FACTOR & _MASK
    state = (state ^ state >> 47) * _MURMUR_FACTOR & _MASK
    return state ^ state >> 47


def _set_order(hashes: Sequence[int]) -> list[int]:
    """The order in which libstdc++'s unordered set gives back what was added in this order."""
    order: list[int] = []
    for bucket_count in _BUCKET_COUNTS:
        # A full set grows, adds its members again, and takes new ones until it is full again.
        capacity = len(hashes) if bucket_count == _BUCKET_COUNTS[-1] else bucket_count
        buckets: dict[int, list[int]] = {}
        for value in [*order, *hashes[len(order) : capacity]]:
            buckets.setdefault(value % bucket_count, []).append(value)
        order = [value for bucket in buckets.values() for value in bucket][::-1]
        if len(order) == len(hashes):
            break
    return order
