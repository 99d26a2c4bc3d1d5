"""From an item's place to what is stored there: a value, or the elements of a chunk."""

import contextlib
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ptref.checkpoint import archive
from ptref.container import byte_order, payload
from ptref.container.payload import Record
from ptref.container.reader import Archive
from ptref.distributed import safetensors, zstandard
from ptref.distributed.elements import Elements
from ptref.distributed.folder import Folder, Scratch
from ptref.distributed.index import Chunk, Item, Place
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.source import Source, Stretch
from ptref.values import views
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor

_BYTES_PER_REPEAT = 64


@contextlib.contextmanager
def naming(what: object) -> Iterator[None]:
    """Within it, a refusal says which item or file it is about."""
    try:
        yield
    except FormatError as error:
        raise FormatError(error.rule, f"{what}: {error.message}", None, error.limit) from None


class Items:
    def __init__(self, folder: Folder, limits: Limits) -> None:
        self.folder = folder
        self._limits = limits
        self._images: dict[tuple[str, int], safetensors.Image] = {}
        self._paid: set[Item] = set()
        self._bytes_paid: Counter[str] = Counter()  # By file.

    def locate(self, item: Item) -> tuple[Source, Place]:
        """Its file and its place. This checks all that can be checked without reading it."""
        if (place := item.place) is None:
            raise item.refusal("DIST-PLACE", "has no place in storage_data")
        if place.file in (".", "..") or any(mark in place.file for mark in "/\\:"):
            raise item.refusal("DIST-INSIDE", "is not in a file of the checkpoint's own folder")
        if place.file not in self.folder.names:
            raise item.refusal("DIST-FILE", "cannot be read, since that file is missing")
        with naming(item):
            file = self.folder.open(place.file)
        if (end := place.offset + place.length) > file.size:
            problem = f"ends at byte {end}, but the file is cut off after {file.size}"
            raise item.refusal("DIST-FILE", problem)
        if len(place.transforms) > 1 or not all(map(zstandard.is_descriptor, place.transforms)):
            listed = [each[:80] for each in place.transforms[:4]]
            raise item.refusal("DIST-TRANSFORM", f"went through the unknown transforms {listed}")
        is_plain = not place.transforms
        if (
            is_plain
            and isinstance(item, Chunk)
            and item.nbytes > place.length * item.dtype.per_byte
        ):
            raise item.refusal("DIST-FIT", f"needs {item.nbytes} bytes, and has {place.length}")
        return file, place

    def value(self, item: Item, scratch: Scratch) -> tuple[Any, list[Memory]]:
        file, place = self.locate(item)
        with naming(item):
            limits = self._limits_for(item, file, place)
            value, memories = archive.read(self._archive(file, place, scratch, limits), limits)
            if isinstance(item, Chunk):
                _check_fit(item, value)
        return value, memories

    def elements(self, chunk: Chunk, scratch: Scratch) -> Elements:
        file, place = self.locate(chunk)
        with naming(chunk):
            limits = self._limits_for(chunk, file, place)
            if not place.transforms and safetensors.is_at(file, place.offset):
                return self._in_image(chunk, file, place, scratch)
            opened = self._archive(file, place, scratch, limits)
            view = archive.read(opened, limits)[0]
            _check_fit(chunk, view)
            if type(view) is not Tensor:
                raise FormatError("DIST-FIT", f"it is a {type(view).__name__}, and not dense")
            record = view.storage.memory.payload
            assert isinstance(record, Record)
            if record.is_compressed or byte_order.is_foreign(opened):
                return Elements(view, _copy(view.storage.pieces(), scratch, limits), 0)
            start = payload.locate(opened.source, record.entry)
            if place.transforms:
                return Elements(view, opened.source, start, record.entry)
            return Elements(view, file, place.offset + start, record.entry)

    def image(self, name: str, offset: int) -> safetensors.Image:
        """Its header is parsed once for all its chunks."""
        if (name, offset) not in self._images:
            file = self.folder.open(name)
            if not safetensors.is_at(file, offset):
                raise FormatError("DIST-MALFORMED", "it does not start as safetensors do")
            self._images[name, offset] = safetensors.read(file, offset, self._limits)
        return self._images[name, offset]

    def _in_image(self, chunk: Chunk, file: Source, place: Place, scratch: Scratch) -> Elements:
        stored = self.image(place.file, place.offset).get(chunk.name)
        if stored is None or stored.offsets not in (None, chunk.offsets):
            raise FormatError("DIST-PLACE", "the safetensors header does not have it")
        swap = stored.dtype.unit if sys.byteorder == "big" else 1
        memory = Memory(chunk.nbytes, Stretch(file, stored.start), swap)
        storage, stride = Storage(memory, None, memory.size), views.contiguous_strides(stored.shape)
        view = Tensor(storage, stored.dtype.name, 0, stored.shape, stride)
        _check_fit(chunk, view)
        if swap > 1:
            return Elements(view, _copy(memory.pieces(), scratch, self._limits), 0)
        return Elements(view, file, stored.start)

    def _archive(self, file: Source, place: Place, scratch: Scratch, limits: Limits) -> Archive:
        source = file.part(place.offset, place.offset + place.length)
        if place.transforms:
            source = _copy(zstandard.pieces(source), scratch, limits)
        opened = Archive(source, limits)
        for entry in opened.entries:
            payload.check_name(source, entry)
        return opened

    def _limits_for(self, item: Item, file: Source, place: Place) -> Limits:
        """An item counts against the checkpoint's limits once, however often it is read."""
        if item in self._paid:
            return replace(self._limits, spent=Counter())
        # Any number of items can name the same bytes, and so add up to far more than the file.
        again = max(0, min(place.length, self._bytes_paid[place.file] + place.length - file.size))
        self._limits.spend("repeats", again // _BYTES_PER_REPEAT, "the work on shared items")
        self._bytes_paid[place.file] += place.length
        self._paid.add(item)
        return self._limits


def _copy(pieces: Iterable[bytes | memoryview], scratch: Scratch, limits: Limits) -> Source:
    for piece in pieces:
        limits.spend_data(len(piece), "the bytes that its items decompress to")
        scratch.append(bytes(piece))
    return scratch.cut()


def _check_fit(chunk: Chunk, value: Any) -> None:
    if not isinstance(value, AnyTensor):
        raise FormatError("DIST-FIT", f"it holds a {type(value).__name__}, and no tensor")
    dtype, shape = getattr(value, "dtype", None), getattr(value, "shape", ())
    if (dtype, shape) != (chunk.dtype.name, chunk.sizes):
        wanted = f"the index has {chunk.dtype.name} of shape {list(chunk.sizes)}"
        raise FormatError("DIST-FIT", f"it holds {dtype} of shape {list(shape)}, but {wanted}")
