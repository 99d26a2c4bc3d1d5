"""What a checkpoint holds, and where: the tensors, their chunks, and the other values."""

import math
from dataclasses import dataclass, field

from ptref.errors import FormatError
from ptref.values.dtypes import DType
from ptref.values.views import Numbers

Path = tuple[str | int, ...]  # Text is a key of a dict, and an integer a place in a list.


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    offset: int
    length: int
    transforms: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class Item:
    """A value that is stored whole. Without a `place`, the index has forgotten where."""

    name: str
    place: Place | None

    def __str__(self) -> str:
        return f"the value {self.name[:200]!r}{self._where()}"

    def _where(self) -> str:
        return f" in {self.place.file[:200]!r}" if self.place else ""

    def refusal(self, rule: str, problem: str) -> FormatError:
        return FormatError(rule, f"{self} {problem}")


@dataclass(frozen=True, eq=False, slots=True)
class Chunk(Item):
    """A box of a tensor's elements."""

    dtype: DType
    offsets: Numbers
    sizes: Numbers

    @property
    def ends(self) -> Numbers:
        return tuple(map(sum, zip(self.offsets, self.sizes, strict=True)))

    @property
    def nbytes(self) -> int:
        return math.prod(self.sizes) * self.dtype.size

    def __str__(self) -> str:
        return f"the chunk at {list(self.offsets)} of {self.name[:200]!r}{self._where()}"


@dataclass(slots=True)
class WholeTensor:
    name: str
    dtype: DType
    shape: Numbers
    chunks: list[Chunk]  # With the empty ones.


@dataclass(slots=True)
class Index:
    entries: dict[str, WholeTensor | Item] = field(default_factory=dict)
    paths: dict[str, Path] = field(default_factory=dict)  # A name without one is a key of the root.
    version: str | None = None
    # The names that have a place or a path. One that is no entry has been lost.
    mentioned: set[str] = field(default_factory=set)


def merged(indexes: dict[str, Index]) -> Index:
    """All ranks' indexes, by file, as one. Of replicas, the first counts (DIST-RANKS)."""
    whole = Index()
    earlier: set[tuple[str, str]] = set()
    for file, index in indexes.items():
        whole.version = whole.version or index.version
        whole.paths.update(index.paths)
        whole.mentioned |= index.mentioned
        for name, entry in index.entries.items():
            first = whole.entries.setdefault(name, entry)
            if _kind(first) != _kind(entry):
                problem = f"{file!r} has {name[:200]!r} as {_kind(entry)}"
                raise FormatError(
                    "DIST-MALFORMED", f"{problem}, and an earlier rank as {_kind(first)}"
                )
            if isinstance(first, WholeTensor) and isinstance(entry, WholeTensor):
                # As text, since a file can give many tuples of integers the same hash.
                boxes = [(name, f"{chunk.offsets}{chunk.sizes}") for chunk in entry.chunks]
                if first is not entry:
                    pairs = zip(entry.chunks, boxes, strict=True)
                    first.chunks += [chunk for chunk, box in pairs if box not in earlier]
                earlier.update(boxes)
    return whole


def _kind(entry: WholeTensor | Item) -> str:
    if isinstance(entry, Item):
        return "a value that is no tensor"
    return f"{entry.dtype.name} of shape {list(entry.shape)}"
