"""What a conversion cannot carry over, and where in the value that is."""

from typing import Any, NamedTuple

# A key, and the path to its container. Most are never spelt out, so each shares its parent's.
KeyPath = tuple[Any, "KeyPath"] | None


class Loss(NamedTuple):
    place: str
    what: str
    instead: str


def keys_of(path: KeyPath) -> list[Any]:
    """From the root on."""
    keys = []
    while path:
        key, path = path
        keys.append(key)
    return keys[::-1]
