"""From the pickle in `.metadata` to an index (DIST-INDEX).

Every object in it stays inert, and is known by its attributes. The others are not looked at, so
whatever a framework adds does no harm (DIST-EXTRAS).
"""

import io
from typing import Any, TypeVar

from ptref.distributed.index import Chunk, Index, Item, Path, Place, WholeTensor
from ptref.errors import FormatError
from ptref.limits import Limits, past_limit
from ptref.pickles import reader as pickles
from ptref.pickles.budget import BYTES_PER_ITEM, Budget
from ptref.pickles.inert import Global, Object
from ptref.source import Source, Window
from ptref.values import dtypes, views
from ptref.values.views import Numbers

MOST_DIMENSIONS = 64  # numpy's, which puts the chunks together.

# The memo lets two bytes repeat a list of any length. So each thing made here counts as so many
# copied items, which is far less than its own bytes earn in a real index.
_WEIGHT = 32

_T = TypeVar("_T")


def read(source: Source, limits: Limits) -> Index:
    handler = pickles.CallHandler()
    root = pickles.read(io.BufferedReader(Window(source)), handler, limits)
    return _Parser(handler.budget).index(root)


def checked_shape(numbers: Any, what: str) -> Numbers:
    if isinstance(numbers, tuple | list) and len(numbers) > MOST_DIMENSIONS:
        problem = f"{what} has {len(numbers)} dimensions, past the limit of {MOST_DIMENSIONS}"
        raise past_limit("dimensions", problem)
    try:
        return views.naturals(numbers, what)
    except FormatError:
        raise _malformed(f"{what} is not a list of integers from 0 to 2^63 - 1") from None


class _Parser:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # By name and offsets. Those are text, since a file can give many tuples the same hash.
        self._places: dict[tuple[str, str], Place] = {}

    def index(self, root: Any) -> Index:
        state = _attributes(root, "the root")
        index = Index(version=version if isinstance(version := state.get("version"), str) else None)
        entries = _mapping(state.get("state_dict_metadata"), "state_dict_metadata")
        for key, info in _mapping(state.get("storage_data"), "storage_data").items():
            self._add_place(_attributes(key, "a key of storage_data"), info)
        for name, entry in entries.items():
            index.entries[name] = self._entry(self._text(name, "a name"), entry)
        index.mentioned.update(name for name, _ in self._places)
        # Another planner than PyTorch's own may keep anything here.
        if isinstance(paths := state.get("planner_data"), dict):
            for name, path in paths.items():
                if isinstance(name, str) and isinstance(path, tuple):
                    index.mentioned.add(name)
                    if name in index.entries:
                        index.paths[name] = self._path(name, path)
        return index

    def _add_place(self, key: dict[str, Any], info: Any) -> None:
        name = self._text(key.get("fqn"), "a name in storage_data")
        what = f"the place of {name[:200]!r}"
        offsets = None if key.get("offset") is None else self._size(key["offset"], what)
        state = _attributes(info, what)
        file = self._text(state.get("relative_path"), f"the file of {name[:200]!r}")
        offset, length = checked_shape((state.get("offset"), state.get("length")), what)
        listed = state.get("transform_descriptors")
        if not isinstance(listed, list | tuple | None):
            raise _malformed(f"the transforms in {what} are not a list")
        transforms = tuple(self._text(each, f"a transform in {what}") for each in listed or ())
        self._places[name, str(offsets)] = Place(file, offset, length, transforms)

    def _entry(self, name: str, entry: Any) -> WholeTensor | Item:
        what = repr(name[:200])
        if isinstance(entry, Object) and entry.name.endswith(".BytesStorageMetadata"):
            return Item(name, self._places.get((name, str(None))))
        state = _attributes(entry, f"the entry of {what}")
        shape = self._size(state.get("size"), f"the size of {what}")
        tensor = WholeTensor(name, _dtype(state.get("properties"), what), shape, [])
        for chunk in _expect(state.get("chunks"), list, f"the chunks of {what}"):
            box = _attributes(chunk, f"a chunk of {what}")
            offsets = self._size(box.get("offsets"), f"the offsets of a chunk of {what}")
            sizes = self._size(box.get("sizes"), f"the size of a chunk of {what}")
            if not len(offsets) == len(sizes) == len(shape):
                raise _malformed(f"a chunk of {what} does not have its {len(shape)} dimensions")
            self._budget.spend(len(name) // BYTES_PER_ITEM)
            place = self._places.get((name, str(offsets)))
            tensor.chunks.append(Chunk(name, place, tensor.dtype, offsets, sizes))
        return tensor

    def _path(self, name: str, path: tuple[Any, ...]) -> Path:
        what = f"a step in the path of {name[:200]!r}"
        self._budget.spend(_WEIGHT // 2 * len(path))
        if not path or not isinstance(path[0], str):
            raise _malformed(f"the path of {name[:200]!r} does not start with a key")
        for step in path:
            if type(step) is not int or not 0 <= step < 1 << 63:
                self._budget.spend(len(_expect(step, str, what)) // BYTES_PER_ITEM)
        return path

    def _size(self, value: Any, what: str) -> Numbers:
        if isinstance(value, Object) and value.name == "torch.Size" and len(value.args) == 1:
            value = value.args[0]
        numbers = checked_shape(value, what)
        self._budget.spend(_WEIGHT + len(numbers))
        return numbers

    def _text(self, value: Any, what: str) -> str:
        text = _expect(value, str, what)
        self._budget.spend(_WEIGHT + len(text) // BYTES_PER_ITEM)
        return text


def _dtype(properties: Any, what: str) -> dtypes.DType:
    """The tuple has grown before, so only its first member is looked at (DIST-PROPERTIES)."""
    match properties.state if isinstance(properties, Object) else None:
        case (Global("torch", name), *_) | {"dtype": Global("torch", name)}:
            if name not in dtypes.BY_NAME:
                raise FormatError("DTYPE-UNKNOWN", f"{what} has the unknown dtype {name[:80]!r}")
            return dtypes.BY_NAME[name]
    raise _malformed(f"the properties of {what} have no dtype")


def _attributes(value: Any, what: str) -> dict[str, Any]:
    if not (isinstance(value, Object) and isinstance(value.state, dict)):
        raise _malformed(f"{what} is not an object with attributes")
    return value.state


def _mapping(value: Any, what: str) -> dict[Any, Any]:
    is_subclass = isinstance(value, Object) and value.name.startswith("collections.")
    return _expect(value.pairs if is_subclass else value, dict, what)


def _expect(value: Any, kind: type[_T], what: str) -> _T:
    if not isinstance(value, kind):
        raise _malformed(f"expected a {kind.__name__} for {what}, got a {type(value).__name__}")
    return value


def _malformed(problem: str) -> FormatError:
    return FormatError("DIST-MALFORMED", f"the index is malformed: {problem}")
