"""All that a user may do with a file. Any error that gets out of `use` is a finding."""

import contextlib
import io
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import folders
import ptref
from ptconform.cli import ptconform
from ptref.distributed.folder import BytesFolder
from ptref.distributed.reader import Checkpoint
from ptref.limits import Limits

_LARGEST_DENSE = 1 << 20
_refusable = contextlib.suppress(ptref.FormatError)


class _Pipe(io.BytesIO):
    def seekable(self) -> bool:
        return False


def use(data: bytes, folder: Path, *, thoroughly: bool = False) -> bool:
    """Whether it loads. The commands take far longer than ptref, so only some files meet them."""
    lot = 0 if thoroughly else zlib.crc32(data)
    if data.startswith(b"PK") and lot % 4 == 0:
        _read_records(data)
    try:
        value = _load(data, as_pipe=lot % 8 == 1)
    except ptref.FormatError:
        if lot % 256 == 0:
            _run_commands(data, folder)
        return False
    read(value, Limits.of_file(len(data)))
    if lot % 4 == 0:
        _save(value, zlib.crc32(data) // 4)
    if lot % 32 == 0:
        _run_commands(data, folder)
    return True


def _load(data: bytes, *, as_pipe: bool) -> Any:
    if data.startswith(folders.MARK):
        files = BytesFolder(folders.unpacked(data))
        return Checkpoint(files, Limits.of_file(len(data))).load()[0]
    return ptref.load(_Pipe(data) if as_pipe else io.BytesIO(data))


def _read_records(data: bytes) -> None:
    with _refusable:
        for archive in ptref.archives(io.BytesIO(data)):
            for name in archive.names():
                with _refusable:
                    whole = archive.get(name)
                    assert archive.get_range(name, 0, len(whole) // 2) == whole[: len(whole) // 2]
            assert isinstance(archive.serialization_id, str)


def read(value: Any, limits: Limits) -> None:
    with _refusable:
        for _, tensor in ptref.tensors(value, limits):
            with _refusable:
                _read_tensor(tensor, limits)
    if isinstance(value, ptref.Module):
        with _refusable:
            value.state_dict()
        with _refusable:
            ptref.optimizer_state(value, limits)
        for qualifier in value.sources:
            with _refusable:
                ptref.source_ranges(value, qualifier)


def _read_tensor(tensor: ptref.AnyTensor, limits: Limits) -> None:
    match tensor:
        case ptref.Tensor():
            tensor.numpy()
        case ptref.QuantizedTensor():
            tensor.dequantize(limits)
        case ptref.SparseTensor():
            tensor.numpy(replace(limits, memory=limits.spent["memory"] + _LARGEST_DENSE))
        case ptref.NestedTensor() | ptref.JaggedTensor():
            for part in tensor.unbind(limits):
                part.numpy()


def _save(value: Any, lot: int) -> None:
    """What ptref has agreed to write, it has to read."""
    file, options = io.BytesIO(), ({}, {"legacy": True}, {}, {"for_cpp": True})[lot % 4]
    if isinstance(value, ptref.Module):
        options = {}
        if value.functions:
            value.format = "flatbuffer" if lot % 2 else "archive"
    try:
        ptref.save(value, file, weights_only=False, **options)  # type: ignore[arg-type]
    except ptref.FormatError:
        return
    ptref.load(io.BytesIO(file.getvalue()), lazy=False)


def _run_commands(data: bytes, folder: Path) -> None:
    source, target = folder / "in.pt", folder / "out.pt"
    folders.place(data, source)
    command("check", source)
    command("inspect", source, *["--json"] * (len(data) % 2))
    if command("convert", "--drop", source, target) == 0:
        ptref.load(target, lazy=False)


def command(*arguments: object) -> int:
    """Its status, which has to be that of an answer or of a refusal."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        status = ptconform([*map(str, arguments)], standalone_mode=False) or 0
    assert status in (0, 1)
    return int(status)
