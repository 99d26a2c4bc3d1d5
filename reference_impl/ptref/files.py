"""`load` and `save`.

To follow a load, go on to `read` in `recognition/dispatch.py`. On the way there, `runtime/` only
turns the path or the stream into a `Source`.
"""

import io
import os
from collections.abc import Callable, Iterator
from typing import Any

from ptref.checkpoint import archive
from ptref.checkpoint import legacy as legacy_stream
from ptref.container import debug_filter
from ptref.limits import limits_for, unlimited
from ptref.modules import saving as modules
from ptref.modules.model import Module, ScriptObject
from ptref.runtime import opening
from ptref.runtime.repeating import RepeatingPickler
from ptref.runtime.sinks import open_sink
from ptref.runtime.sources import PathOrStream
from ptref.values.storage import Pieces, Storage

Progress = Callable[[int, int], object]


def load(
    origin: PathOrStream, *, lazy: bool = True, limited: bool = True, skip_debug: bool = False
) -> Any:
    """What a checkpoint holds, or a Module. Nothing that it names is imported or called.

    A stream is read from where it stands, and is left just past the checkpoint. With `lazy` off,
    all data is read and checked now, and the file is not needed again. With `limited` off, a file
    may decompress to any size, and cost any amount of work. With `skip_debug`, a module comes
    without its debug records.
    """
    if not limited:
        with unlimited():
            return load(origin, lazy=lazy, skip_debug=skip_debug)
    _check_kind(origin, "read")
    if isinstance(origin, str | os.PathLike):
        value, memories = opening.read_path(origin)
    else:
        value, memories = opening.read_stream(origin)
    if skip_debug and isinstance(value, Module):
        hidden = [name for name in value.other_records if debug_filter.matches(name)]
        unwanted = {value.other_records.pop(name).memory for name in hidden}
        memories = [memory for memory in memories if memory not in unwanted]
    for memory in () if lazy else memories:
        memory.fetch(0, memory.size)
    return value


def save(
    value: Any,
    target: PathOrStream,
    *,
    legacy: bool = False,
    weights_only: bool = True,
    keep_devices: bool = False,
    keep_numpy: bool = False,
    for_cpp: bool = False,
    progress: Progress | None = None,
) -> None:
    """Write a checkpoint, or a module. A file at the path is replaced only by a finished one.

    With `weights_only`, a value that `torch.load` would refuse by default is refused here.
    Every storage is said to be on the CPU, unless `keep_devices` is set. numpy's arrays become
    tensors and its scalars Python's, unless `keep_numpy` is set or an inert object holds them.
    With `for_cpp`, the checkpoint is one for torch::pickle_load. A module takes no option.
    `progress` hears how many bytes of the storages are written, and how many they have.
    """
    _check_kind(target, "write")
    if for_cpp or isinstance(value, Module | ScriptObject):
        if legacy or keep_devices or keep_numpy or progress:
            raise ValueError("legacy, progress and the keep options are only for Python's files")
        with open_sink(target) as sink:
            modules.save(value, sink)
        return
    pickler = RepeatingPickler(
        limits_for(),
        legacy=legacy,
        weights_only=weights_only,
        keep_devices=keep_devices,
        keep_numpy=keep_numpy,
    )
    pickle = pickler.dump(value)  # First, so that a value that cannot be saved writes nothing.
    storages = dict(pickler.storages.values())
    pieces = _reporting(progress, storages) if progress else Storage.pieces
    with open_sink(target) as sink:
        (legacy_stream if legacy else archive).write(pickle, storages, sink, pieces)


def _check_kind(place: object, method: str) -> None:
    is_binary = hasattr(place, method) and not isinstance(place, io.TextIOBase)
    if not (is_binary or isinstance(place, str | os.PathLike)):
        raise TypeError(f"expected a path or a binary stream, got {type(place).__name__}")


def _reporting(progress: Progress, storages: dict[str, Storage]) -> Pieces:
    done, total = 0, sum(storage.nbytes for storage in storages.values())

    def pieces(storage: Storage) -> Iterator[bytes | memoryview]:
        nonlocal done
        for piece in storage.pieces():
            yield piece
            progress(done := done + len(piece), total)

    return pieces
