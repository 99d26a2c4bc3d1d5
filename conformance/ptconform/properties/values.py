"""Names, payloads and numbers, weighted towards the values at which implementations break."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import chain, count
from typing import Any, TypeVar

from hypothesis import strategies as st
from hypothesis.strategies import DrawFn

from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptref.container.layout import MAX_32

Choice = TypeVar("Choice")
Payload = dict[str, Any]  # The keys of a recipe's Data.

CLOSING_NAMES = (*VERSION_NAMES, "byteorder", ID_NAME)
BOUNDARIES = (MAX_32 - 1, MAX_32, MAX_32 + 1)
DEBUG_SUFFIX = ".debug_pkl"
NEAR_SUFFIXES = (
    "debug_pkl", "_debug_pkl", ".debug.pkl", ".debug_pk", ".debug_pkl2", ".debug_pkl.bak",
    ".debug_pkl/a", ".debug_pkl ", ".debug_pkl\n",
    ".DEBUG_PKL", ".Debug_pkl", ".debug_pkL", ".pkl", ".debug",
)  # fmt: skip

# Names that mean something to a language: to its templates, its objects or its text decoder.
MAGIC_NAMES = (
    "a$$b",
    "a$&b",
    "a%sb",
    "a{0}b",
    "constructor",
    "__proto__",
    "\ufeffa",
    " a ",
    "null",
)

_USUAL_NAMES = (
    "a", "data.pkl", "data/0", "data/10", "code/__torch__.py", "constants.pkl",
    ".storage_alignment", "0",
)  # fmt: skip
_LOOKALIKES = (
    "extra/version", "version.txt", "versions", ".data/other", "serialization_id", "x/byteorder",
    f"x/{ID_NAME}", f"{ID_NAME}2", ".format_version",
)  # fmt: skip
_ODD_NAMES = ("/a", "../a", "./a", "a//b", "a\\b", "a\nb", "c:a", "a/..")
_CHARACTERS = "abzAZ019._- é权🔥ßİ\u0301\u2028\ufeff%#$&'\"*"
_STARTS = (
    "504b0708", "504b0708ffffffff", "504b0304", "504b0102", "504b0506", "504b0606", "504b0607",
    "5a5a5a5a", "46420000", "00", "0a", "ffffffff", "9d0ad96d",  # The last has a CRC of 0.
)  # fmt: skip
_LONG_SIZES = (
    255,
    256,
    257,
    511,
    512,
    1000,
    1023,
    1024,
    4095,
    4096,
    4097,
    8192,
    32768,
    65535,
    65536,
    65537,
)


def pick(draw: DrawFn, choices: Sequence[Choice]) -> Choice:
    """Shrinks to the first."""
    return choices[draw(_index(len(choices)))]


@cache
def _index(length: int) -> st.SearchStrategy[int]:
    """Making a strategy costs far more than drawing from it."""
    return st.integers(0, length - 1)


def chance(draw: DrawFn, one_in: int) -> bool:
    """Shrinks to false."""
    return pick(draw, range(one_in)) == one_in - 1


def weighted(draw: DrawFn, *options: tuple[int, Callable[[], Choice]]) -> Choice:
    return pick(draw, [make for weight, make in options for _ in range(weight)])()


def some(draw: DrawFn, most: int) -> Iterable[None]:
    """A loop of which the shrinker can drop any one turn."""
    for _ in range(most):
        if not pick(draw, range(max(2, most // 2 + 1))):
            return
        yield None


def word(draw: DrawFn) -> str:
    """Text with no slash, of 1- to 4-byte characters."""
    length = pick(draw, range(1, 11))
    if chance(draw, 6):
        planes = (range(0xA0, 0x800), range(0x800, 0xD800), range(0xE000, 0x110000))
        return "".join(chr(pick(draw, pick(draw, planes))) for _ in range(length))
    return text(draw, _CHARACTERS, length)


def text(draw: DrawFn, alphabet: str, length: int) -> str:
    return "".join(pick(draw, alphabet) for _ in range(length))


def hex_bytes(draw: DrawFn, most: int) -> str:
    return bytes(pick(draw, range(256)) for _ in range(pick(draw, range(1, most + 1)))).hex()


def name(draw: DrawFn) -> str:
    return weighted(
        draw,
        (6, lambda: pick(draw, _USUAL_NAMES)),
        (8, lambda: "n" * pick(draw, range(1, 131))),
        (6, lambda: "w" + word(draw)),
        (3, lambda: pick(draw, "é权🔥") * pick(draw, range(1, 64))),
        (3, lambda: f"d{word(draw)}/{word(draw)}f"),
        (2, lambda: pick(draw, _LOOKALIKES)),
        (2, lambda: pick(draw, MAGIC_NAMES)),
        (2, lambda: "m" + pick(draw, (DEBUG_SUFFIX, *NEAR_SUFFIXES))),
        (2, lambda: "l" * _long_length(draw)),
        (1, lambda: pick(draw, _ODD_NAMES)),
    )


def _long_length(draw: DrawFn) -> int:
    return pick(draw, (504, 1024, 4096, 40000) if chance(draw, 6) else range(131, 504))


def unused(wanted: str, taken: Iterable[str]) -> str:
    """The name, lengthened until no other differs from it in case alone."""
    folded = {other.lower() for other in (*taken, *CLOSING_NAMES)}
    candidates = chain([wanted], (f"{number}-{wanted}" for number in count(2)))
    return next(each for each in candidates if each.lower() not in folded)


def folder(draw: DrawFn) -> str:
    return weighted(
        draw,
        (4, lambda: "model"),
        (1, lambda: "f" * pick(draw, range(1, 100))),
        (
            2,
            lambda: (
                pick(draw, ("f", ".f", "f.")) + word(draw).replace("*", "").replace('"', "") + "f"
            ),
        ),
    )


def size(draw: DrawFn) -> int:
    return weighted(
        draw,
        (3, lambda: pick(draw, (1, 0, 0, 2, 3, 4, 7, 8))),
        (6, lambda: pick(draw, range(200))),
        (1, lambda: pick(draw, range(200, 5000))),
        (1, lambda: pick(draw, _LONG_SIZES)),
    )


def payload(draw: DrawFn) -> Payload:
    return weighted(
        draw,
        (5, lambda: {"noise": size(draw)}),
        (2, lambda: {"prose": size(draw)}),
        (1, lambda: {"hex": hex_bytes(draw, 12)}),
        (1, lambda: {"hex": "00" * pick(draw, range(1, 70))}),
        (2, lambda: {"hex": pick(draw, _STARTS), "noise": pick(draw, (0, 3, 4, 30))}),
        (1, lambda: {"hex": pick(draw, _STARTS[:3]), "prose": 200}),
    )


def alignment(draw: DrawFn) -> int:
    return weighted(
        draw,
        (3, lambda: pick(draw, (1, 2, 8, 16, 32, 128, 256, 512, 4096))),
        (3, lambda: pick(draw, range(1, 300))),
        (1, lambda: pick(draw, (32768, 40000, 65503, 65504))),
    )


def near_4_gib(draw: DrawFn) -> int:
    return weighted(
        draw,
        (5, lambda: pick(draw, BOUNDARIES)),
        (3, lambda: MAX_32 + pick(draw, range(-300, 300))),
        (3, lambda: MAX_32 - pick(draw, range(300, 1500))),  # The directory may lie across it.
        (1, lambda: (1 << 31) + pick(draw, (-1, 0, 1))),
        (2, lambda: (1 << 32) + pick(draw, range(1 << 16, 1 << 32, 4099))),
    )


def other_case(name: str) -> str:
    """With the case of its ASCII letters swapped."""
    return name.encode().swapcase().decode()
