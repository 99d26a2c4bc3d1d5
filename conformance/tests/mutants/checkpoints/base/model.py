"""What a pickle can make, beyond Python's own values."""

from collections.abc import Callable
from dataclasses import dataclass, field

from mutants.checkpoints.base.dtypes import Dtype


class Size(tuple):
    pass


class Python2Text(str):
    """It stands for its UTF-8 where a call takes bytes."""


@dataclass(frozen=True)
class Named:
    type: str  # global, device or layout
    name: str


@dataclass(eq=False)
class Memory:
    size: int
    read: Callable[[int, int], bytes] | None = None  # None until a legacy stream's data is seen.
    is_big_endian: bool = False

    def fill(self, data):
        # Zeros stand for whatever a mutant would find past the end.
        self.read = lambda start, length: data[start : start + length].ljust(length, b"\0")
        return self


@dataclass(eq=False)
class Storage:
    memory: Memory
    dtype: Dtype
    count: int
    device: str = "cpu"
    start: int = 0  # In bytes. Only a storage view has one.


@dataclass(eq=False)
class Tensor:
    storage: Storage
    dtype: Dtype
    offset: int
    size: tuple
    strides: tuple
    flags: frozenset = frozenset()
    traits: dict = field(default_factory=dict)


@dataclass(eq=False)
class Special:
    """A tensor that is not dense."""

    type: str
    dtype: Dtype
    size: tuple
    parts: dict = field(default_factory=dict)
    traits: dict = field(default_factory=dict)


@dataclass(eq=False)
class NumpyDtype:
    code: str
    order: str = "<"


@dataclass(eq=False)
class Array:
    dtype: NumpyDtype | None = None
    shape: tuple = ()
    data: bytes = b""
    is_column_major: bool = False
    axes: tuple | None = None


@dataclass(eq=False)
class Object:
    name: str
    args: tuple = ()
    items: list = field(default_factory=list)
    pairs: list = field(default_factory=list)
    state: object = None


def is_global(value):
    return isinstance(value, Named) and value.type == "global"


def contiguous(size):
    strides, step = [], 1
    for length in reversed(size):
        strides.insert(0, step)
        step *= max(length, 1)
    return tuple(strides)


def tensor_of(data, dtype, size):
    storage = Storage(Memory(len(data)).fill(data), dtype, len(data) // dtype.size)
    return Tensor(storage, dtype, 0, tuple(size), contiguous(size))
