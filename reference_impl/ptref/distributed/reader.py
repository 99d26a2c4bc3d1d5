"""A folder as one checkpoint.

Opening reads the index. Loading checks it against the sizes of the files, and reads the values that
are not tensors. A chunk is opened only when its elements are asked for.
"""

import contextlib
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from ptref.distributed import coverage, metadata, nesting, safetensors
from ptref.distributed.assembly import WholeMemory
from ptref.distributed.folder import Folder, Scratch
from ptref.distributed.index import Chunk, Index, Item, WholeTensor, merged
from ptref.distributed.items import Items, naming
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.values import views
from ptref.values.storage import Storage
from ptref.values.tensor import Tensor

INDEX = ".metadata"

_RANK_INDEX = re.compile(r"__(0|[1-9][0-9]{0,8})\.metadata")
_DATA = re.compile(r"__[0-9]+_[0-9]+\.distcp")
_HUGGING_FACE = re.compile(r"shard-[0-9]+-model-([0-9]{1,9})-of-([0-9]{1,9})\.safetensors")


def is_part(name: str) -> bool:
    """Whether a file of this name makes its folder a distributed checkpoint (DIST-FOLDER)."""
    return name == INDEX or any(
        each.fullmatch(name) for each in (_RANK_INDEX, _DATA, _HUGGING_FACE)
    )


def index_files(names: Collection[str]) -> list[str]:
    """The files that say what the checkpoint holds."""
    if INDEX in names:
        return [INDEX]
    ranks = sorted(int(found[1]) for found in map(_RANK_INDEX.fullmatch, names) if found)
    if missing := [rank for rank, found in enumerate(ranks) if rank != found]:
        raise FormatError("DIST-FOLDER", f"the index '__{missing[0]}.metadata' is missing")
    files = [f"__{rank}.metadata" for rank in ranks] or _hugging_face_files(names)
    if not files:
        causes = "its save was not finished, or it was copied without its hidden files"
        raise FormatError("DIST-FOLDER", f"the distributed checkpoint has no {INDEX}: {causes}")
    return files


def _hugging_face_files(names: Collection[str]) -> list[str]:
    """Without an index, only the numbers in their names can show that a file is missing."""
    found = [match for match in map(_HUGGING_FACE.fullmatch, sorted(names)) if match]
    numbers = {int(match[1]) for match in found}
    count = max((int(match[2]) for match in found), default=0)
    if missing := next((n for n in range(1, count + 1) if n not in numbers), None):
        raise FormatError("DIST-FILE", f"no rank's file number {missing} of {count} is there")
    return [match[0] for match in found]


class Checkpoint:
    """`load` gives its value. `items`, `check_entry` and `check_item` find each fault by itself."""

    def __init__(self, folder: Folder, limits: Limits) -> None:
        self.folder = folder
        self.index_files = index_files(folder.names)
        self._limits = limits
        self._items = Items(folder, limits)
        self.index = self._read_index()

    def load(self, wanted: Callable[[str], bool] | None = None) -> tuple[Any, list[Memory]]:
        """The nested value and its memories; with `wanted`, only the entries of those names."""
        values, memories, scratch = [], [], self.folder.scratch()
        for name, entry in self.index.entries.items():
            if wanted is None or wanted(name):
                value, own = self._load_entry(entry, scratch)
                values.append((self.index.paths.get(name, (name,)), value))
                memories += own
        return nesting.nested(values, self._limits), memories

    def items(self) -> Iterator[Item]:
        """Every value that is no tensor, and every chunk. Empty chunks are never needed."""
        for entry in self.index.entries.values():
            yield from entry.chunks if isinstance(entry, WholeTensor) else [entry]

    def has_safetensors(self) -> bool:
        """Whether chunks are kept in that format, which only their files' bytes show."""
        places = (item.place for item in self.items() if isinstance(item, Chunk) and item.place)
        starts = {place.file: place.offset for place in places if not place.transforms}
        for file in starts.keys() & self.folder.names:
            with contextlib.suppress(FormatError):  # `check_item` tells what is wrong with it.
                if safetensors.is_at(self.folder.open(file), starts[file]):
                    return True
        return False

    def check_entry(self, entry: WholeTensor | Item) -> None:
        """That a tensor's chunks hold each of its elements once. No file is read."""
        if isinstance(entry, WholeTensor):
            with naming(repr(entry.name[:200])):
                views.checked(0, entry.shape, entry.shape)
            coverage.check(entry, self._limits)

    def check_item(self, item: Item) -> tuple[Any, list[Memory]]:
        """Read all of it, in little memory: it is there, fits the index, and has the right CRC.

        Gives what is stored there, and its memories.
        """
        if isinstance(item, Chunk) and not item.nbytes:
            return None, []
        if isinstance(item, Chunk) and item.dtype.kind != "quantized":
            elements = self._items.elements(item, self.folder.scratch())
            with naming(item):
                elements.finish()
            return elements.view, [elements.view.storage.memory]
        value, memories = self._items.value(item, self.folder.scratch())
        with naming(item):
            for memory in memories:
                for _ in memory.pieces():
                    pass
        return value, memories

    def _read_index(self) -> Index:
        indexes, images = {}, {}
        for name in self.index_files:
            with naming(repr(name)):
                if name.endswith(INDEX):
                    indexes[name] = metadata.read(self.folder.open(name), self._limits)
                else:
                    images[name] = self._items.image(name, 0)
        return safetensors.index_of(images) if images else merged(indexes)

    def _load_entry(self, entry: WholeTensor | Item, scratch: Scratch) -> tuple[Any, list[Memory]]:
        if isinstance(entry, Item):
            return self._items.value(entry, scratch)
        self.check_entry(entry)
        if entry.dtype.kind == "quantized":  # Its scales are in the chunk, so it is never split.
            if [chunk.sizes for chunk in entry.chunks] != [entry.shape]:
                problem = f"{entry.name[:200]!r} is quantized, and not in one chunk"
                raise FormatError("DIST-FIT", problem)
            return self._items.value(entry.chunks[0], scratch)
        for chunk in entry.chunks:
            if chunk.nbytes:
                self._items.locate(chunk)
                self._limits.spend_data(chunk.nbytes, "the bytes of its whole tensors")
        memory = WholeMemory(entry, self._items)
        storage = Storage(memory, entry.dtype.storage and entry.dtype.name, memory.size)
        stride = views.contiguous_strides(entry.shape)
        return Tensor(storage, entry.dtype.name, 0, entry.shape, stride), [memory]
