"""A reader of PyTorch checkpoints, to be ported: the ZIP archive, its pickle, and the tensors.

It meets the level `everyday` of the specification, and refuses what it does not know. It calls
nothing that a file names. The words in capitals are rules, which `ptconform explain` shows.
"""

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

DTYPE_OF_CLASS = {
    "torch.DoubleStorage": "float64",
    "torch.FloatStorage": "float32",
    "torch.HalfStorage": "float16",
    "torch.BFloat16Storage": "bfloat16",
    "torch.LongStorage": "int64",
    "torch.IntStorage": "int32",
    "torch.ShortStorage": "int16",
    "torch.CharStorage": "int8",
    "torch.ByteStorage": "uint8",
    "torch.BoolStorage": "bool",
}
IN_ZIP64_FIELD = 0xFFFFFFFF


class FormatError(Exception):
    """The file is damaged, or needs more than this reader knows."""


@dataclass
class Tensor:
    dtype: str
    array: np.ndarray  # numpy has no bfloat16, so those elements are their bits, as uint16.


@dataclass
class Global:
    name: str  # Such as torch.FloatStorage. It is never imported.


def load(path: str | Path) -> Any:
    """The saved value: dicts, lists, tuples, plain values and tensors."""
    try:
        records = read_archive(Path(path).read_bytes())
        version = bytes(records.get(".data/version") or records["version"])
        require(1 <= int(version) <= 10, "the version is not 1 to 10")  # VERSION-RANGE
        require(records.get("byteorder", b"little") == b"little", "it is not little-endian")
        return run_pickle(bytes(records["data.pkl"]), lambda key: records[f"data/{key}"])
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, struct.error) as e:
        raise FormatError(f"the file is malformed: {type(e).__name__}: {e}") from None


def require(holds: object, problem: str) -> None:
    if not holds:
        raise FormatError(problem)


def read_archive(file: bytes) -> dict[str, memoryview]:
    """Each record by its name, without the archive's folder (spec/zip.md)."""
    end = len(file) - 22
    require(file.startswith(b"PK\3\4") and file.startswith(b"PK\5\6", end), "it is no plain ZIP")
    count, _size, at = struct.unpack_from("<HII", file, end + 10)
    if file.startswith(b"PK\6\7", end - 20):  # The locator of the ZIP64 end record.
        (zip64_end,) = struct.unpack_from("<Q", file, end - 12)
        count, _size, at = struct.unpack_from("<QQQ", file, zip64_end + 32)
    records: dict[str, memoryview] = {}
    folders, bytes_left = set(), len(file)  # Records that overlap could take hours to check.
    for _ in range(count):
        require(file.startswith(b"PK\1\2", at), "the directory is damaged")
        # The entry's fields, in order. Each x skips a byte of a field that no reader needs.
        method, crc, size, *lengths, header = struct.unpack_from("<10xH4xII4x3H8xI", file, at)
        folder, _, name = str(file[at + 46 : at + 46 + lengths[0]], "latin-1").partition("/")
        at += 46 + sum(lengths)  # Of the name, the extra fields and the comment.
        require(method == 0, f"{name!r} is compressed")
        require(IN_ZIP64_FIELD not in (size, header), f"{name!r} lies past 4 GiB")
        require(file.startswith(b"PK\3\4", header), f"{name!r} has no local header")
        # Only the local header's own lengths include the padding (ZIP-PAYLOAD).
        start = header + 30 + sum(struct.unpack_from("<HH", file, header + 26))
        payload = memoryview(file)[start : start + size]
        bytes_left -= size
        require(len(payload) == size and bytes_left >= 0, f"{name!r} does not fit in the file")
        require(crc in (0, zlib.crc32(payload)), f"{name!r} is damaged")  # 0 is no CRC at all.
        folders.add(folder)
        require(len(folders) == 1 and name not in records, f"{name!r} is ambiguous")
        records[name] = payload
    return records


def run_pickle(pickle: bytes, record: Callable[[str], memoryview]) -> Any:
    """The opcodes that Python writes in protocol 2 (spec/pickle.md)."""
    stack: list[Any] = []
    below_marks: list[list[Any]] = []
    memo: dict[int, Any] = {}
    at = 0

    def take(length: int) -> bytes:
        nonlocal at
        require((at := at + length) <= len(pickle), "the pickle is cut short")
        return pickle[at - length : at]

    def number(layout: str) -> Any:
        return struct.unpack(layout, take(struct.calcsize(layout)))[0]

    def line() -> str:
        return take(pickle.index(b"\n", at) + 1 - at)[:-1].decode()

    def pop(count: int) -> list[Any]:
        return [stack.pop() for _ in range(count)][::-1]

    while (opcode := take(1)) != b".":  # STOP
        match opcode:
            case b"\x80":  # PROTO
                require(number("B") == 2, "the pickle's protocol is not 2")
            case b"N" | b"\x88" | b"\x89":  # NONE, NEWTRUE, NEWFALSE
                stack.append({b"N": None, b"\x88": True, b"\x89": False}[opcode])
            case b"K" | b"M" | b"J" | b"G":  # BININT1, BININT2, BININT, BINFLOAT
                stack.append(number({b"K": "B", b"M": "<H", b"J": "<i", b"G": ">d"}[opcode]))
            case b"\x8a":  # LONG1
                stack.append(int.from_bytes(take(number("B")), "little", signed=True))
            case b"X":  # BINUNICODE
                stack.append(take(number("<I")).decode("utf-8", "surrogatepass"))
            case b"q" | b"r":  # BINPUT, LONG_BINPUT
                memo[number("B" if opcode == b"q" else "<I")] = stack[-1]
            case b"h" | b"j":  # BINGET, LONG_BINGET
                stack.append(memo[number("B" if opcode == b"h" else "<I")])
            case b"(":  # MARK
                below_marks.append(stack)
                stack = []
            case b"]" | b"}":  # EMPTY_LIST, EMPTY_DICT
                stack.append([] if opcode == b"]" else {})
            case b")" | b"\x85" | b"\x86" | b"\x87":  # EMPTY_TUPLE, TUPLE1, TUPLE2, TUPLE3
                stack.append(tuple(pop(b")\x85\x86\x87".index(opcode))))
            case b"t":  # TUPLE
                items, stack = stack, below_marks.pop()
                stack.append(tuple(items))
            case b"a" | b"e":  # APPEND, APPENDS
                items, stack = (pop(1), stack) if opcode == b"a" else (stack, below_marks.pop())
                stack[-1].extend(items)
            case b"s" | b"u":  # SETITEM, SETITEMS
                items, stack = (pop(2), stack) if opcode == b"s" else (stack, below_marks.pop())
                require(all(type(key) in (str, int) for key in items[::2]), "a key is unusual")
                stack[-1].update(zip(items[::2], items[1::2], strict=True))
            case b"c":  # GLOBAL
                stack.append(Global(f"{line()}.{line()}"))
            case b"Q":  # BINPERSID
                stack.append(make_storage(stack.pop(), record))
            case b"R":  # REDUCE
                stack.append(call(*pop(2)))
            case b"b":  # BUILD. A state dict's attributes, such as _metadata, hold no weights.
                state = stack.pop()
                require(type(state) is type(stack[-1]) is dict, "an object has a state")
            case _:
                raise FormatError(f"the opcode {opcode!r} at byte {at - 1} is not known")
    return stack.pop()


def make_storage(identifier: Any, record: Callable[[str], memoryview]) -> Tensor:
    """A storage, as a flat tensor. Its device changes no byte (spec/storages.md)."""
    tag, storage_class, key, _device, count = identifier
    dtype = DTYPE_OF_CLASS.get(storage_class.name)
    if tag != "storage" or type(key) is not str or not dtype:
        raise FormatError(f"a storage of {storage_class.name!r} is not known")
    element = np.dtype("uint16" if dtype == "bfloat16" else dtype).newbyteorder("<")
    array = np.frombuffer(record(key), element)
    require(len(array) == count, f"the storage {key!r} has another size")  # STORAGE-SIZE
    return Tensor(dtype, array)


def call(function: Global, arguments: Any) -> Any:
    """What the call would give, if it is one of these three (spec/rebuild.md)."""
    match function.name, arguments:
        case "collections.OrderedDict", ():
            return {}
        case "torch._utils._rebuild_parameter", (Tensor() as tensor, _requires_grad, _hooks):
            return tensor
        case "torch._utils._rebuild_tensor_v2", (Tensor() as storage, offset, shape, steps, _, _):
            return make_view(storage, offset, shape, steps)
    raise FormatError(f"this call of {function.name!r} is not known")


def make_view(storage: Tensor, offset: int, shape: list[int], strides: list[int]) -> Tensor:
    """Element i is at offset + sum(i[d] * strides[d]), counted in elements (VIEW-STRIDES)."""
    flat = storage.array
    require(all(n >= 0 for n in (offset, *shape, *strides)), "a view has a negative number")
    if 0 in shape:  # No element is read, so the offset may be anywhere (VIEW-EMPTY).
        return Tensor(storage.dtype, np.empty(shape, flat.dtype))
    last = offset + sum((size - 1) * step for size, step in zip(shape, strides, strict=True))
    require(last < len(flat), "a view passes its storage")  # VIEW-BOUNDS
    in_bytes = [step * flat.itemsize for step in strides]
    array = np.ndarray(shape, flat.dtype, flat, offset * flat.itemsize, in_bytes)
    return Tensor(storage.dtype, array)
