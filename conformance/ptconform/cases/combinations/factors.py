"""The factors, which of their values go together, and the name of a row of them."""

from collections.abc import Mapping
from itertools import combinations

from ptconform.catalog.dtypes import all_dtypes
from ptconform.errors import suggestion

Row = Mapping[str, str]  # Factors, each with one of its values.

# The first value of each is the plainest. No value occurs twice, so each tells its factor.
FACTORS: dict[str, tuple[str, ...]] = {
    "format": ("zip", "legacy", "tar", "script", "lite", "flatbuffer"),
    "dtype": (
        *("float32", "float16", "bfloat16", "float64", "int64", "int32", "int16", "int8", "uint8"),
        *("bool", "complex64", "complex128", "float8_e4m3fn", "uint16"),
    ),
    "view": ("whole", "offset", "permuted", "narrowed", "stepped", "expanded"),
    "size": ("tiny", "128kib", "1mib", "empty"),
    "rank": ("1d", "2d", "3d", "4d", "5d", "0d", "6d"),
    "flag": ("plain", "parameter", "grad", "conj", "neg"),
    "sharing": ("unshared", "tied", "shared"),
    "place": ("flat", "statedict", "nested", "list", "root", "pickled"),
    "order": ("little", "big"),
    "records": ("stored", "deflated"),
    "compression": ("uncompressed", "gzip"),  # One codec stands for all: none sees a tensor.
}
# Each width and each kind, and both of the 16-bit floats that most models are in.
_MAIN_DTYPES = ("float32", "float16", "bfloat16", "int64", "uint8", "bool", "complex128")
# Every triple within each of these occurs. A case of 128 KiB costs a quarter of one of 1 MiB.
TRIPLES: tuple[dict[str, tuple[str, ...]], ...] = (
    {
        "format": FACTORS["format"],
        "dtype": _MAIN_DTYPES,
        "view": FACTORS["view"],
        "size": ("tiny", "1mib"),
    },
    {
        "format": ("zip",),
        "dtype": tuple(name for name in FACTORS["dtype"] if name not in _MAIN_DTYPES),
        "view": FACTORS["view"],
        "size": ("128kib",),
    },
)
MODULE_FORMATS = ("script", "lite", "flatbuffer")
# Many implementations refuse these or fail on them, which hides the other values of its case.
RARE = frozenset({
    *FACTORS["format"][1:], "complex64", "complex128", "float8_e4m3fn", "uint16", "empty", "6d",
    "conj", "neg", "root", "pickled", "big", "deflated", "gzip",
})  # fmt: skip

_ALWAYS_NAMED = ("format", "dtype", "view", "size")
_FACTOR_OF = {value: factor for factor, values in FACTORS.items() for value in values}
_UNTYPED = tuple(name for name in FACTORS["dtype"] if not all_dtypes()[name].storage)
_COMPLEX = ("complex64", "complex128")
_DIFFERENTIABLE = ("float32", "float16", "bfloat16", "float64", *_COMPLEX)


def _all_but(factor: str, *values: str) -> tuple[str, ...]:
    return tuple(value for value in FACTORS[factor] if value not in values)


# No value on the left goes with any on the right.
_EXCLUSIONS = (
    (("legacy", "tar"), (*_UNTYPED, "big", "deflated")),
    (("tar",), ("bfloat16", "bool", *_COMPLEX, *FACTORS["flag"][1:], "pickled")),
    (MODULE_FORMATS, ("statedict", "list", "root", "pickled", "gzip")),
    (("flatbuffer",), ("conj", "neg", "big", "deflated")),
    (("conj",), _all_but("dtype", *_COMPLEX)),
    (("grad",), _all_but("dtype", *_DIFFERENTIABLE)),
    (("neg",), _all_but("dtype", *_DIFFERENTIABLE, "int64", "int32", "int16", "int8")),
    (("0d",), (*_all_but("view", "whole", "offset"), *_all_but("size", "tiny"))),
    (("1d",), ("permuted", "narrowed", "columns", "grid")),  # The last two split it in chunks.
    (("root",), ("tied", "shared")),
)
EXCLUDED = frozenset(
    frozenset((one, other)) for left, right in _EXCLUSIONS for one in left for other in right
)

# A request to save has no file yet, and holds neither a conj or neg flag nor a module.
_OF_FILES = ("format", "order", "records", "compression")
_UNSAVED = {"conj", "neg", "pickled", *(v for factor in _OF_FILES for v in FACTORS[factor][1:])}
FACTORS_OF_OP = {
    "tensors": FACTORS,
    "write_value": {factor: _all_but(factor, *_UNSAVED) for factor in FACTORS},
}


def is_valid(*values: str) -> bool:
    return EXCLUDED.isdisjoint(map(frozenset, combinations(values, 2)))


def name_of(row: Row) -> str:
    named = (f for f, values in FACTORS.items() if f in _ALWAYS_NAMED or row[f] != values[0])
    return "-".join(row[factor] for factor in named)


def row_named(name: str, op: str) -> Row:
    """A factor that the name leaves out has its plainest value. Raises ValueError."""
    if op not in FACTORS_OF_OP:
        raise ValueError(f"expected it only in a case of {' or '.join(FACTORS_OF_OP)}")
    known = [value for values in FACTORS_OF_OP[op].values() for value in values]
    named: dict[str, str] = {}
    for value in name.split("-"):
        if value not in known:
            raise ValueError(f"no factor of {op} has the value {value}{suggestion(value, known)}")
        if named.setdefault(_FACTOR_OF[value], value) != value:
            raise ValueError(f"it has two values of {_FACTOR_OF[value]}")
    row = {factor: named.get(factor, values[0]) for factor, values in FACTORS.items()}
    if not is_valid(*row.values()):
        one, other = next(pair for pair in combinations(row.values(), 2) if not is_valid(*pair))
        raise ValueError(f"{one} does not go with {other}")
    return row
