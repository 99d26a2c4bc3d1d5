"""Payloads that are the same on every machine, and different for every name."""

import hashlib

_WORDS = b"tensor storage weight bias layer stride offset self return forward 0 1".split()


def noise(seed: bytes, length: int) -> bytes:
    return hashlib.shake_128(seed).digest(length)


def prose(seed: bytes, length: int) -> bytes:
    return b" ".join(_WORDS[byte % len(_WORDS)] for byte in noise(seed, length // 2 + 1))[:length]


def series(name: str, count: int) -> list[tuple[str, bytes]]:
    """Numbered names, each with a payload that no other has."""
    return [(f"{name}{number}", number.to_bytes(3, "little")) for number in range(count)]
