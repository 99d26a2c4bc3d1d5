"""The adapter of ptref, the reference implementation."""

import bz2
import gc
import gzip
import json
import lzma
import os
import sys
from collections.abc import Callable
from typing import IO, Any

sys.path.insert(0, os.path.dirname(__file__))  # runpy does not, as Python does for a script.

import msgspec
import reference_modules
import reference_saving
from reference_replies import REFUSALS, Message, Room, answer_each, entry, graph, tensor_list

import ptref
from ptconform.values.from_graphs import Valuer
from ptref import ArchiveReader, ArchiveWriter

OPENERS: dict[str | None, Any] = {None: open, "gzip": gzip.open, "bz2": bz2.open, "xz": lzma.open}


def get_into(reader: ArchiveReader, call: Message, **options: Any) -> str:
    buffer = bytearray(call["size"])
    return buffer[: reader.get_into(call["name"], buffer, **options)].hex()


def read_calls(reader: ArchiveReader, path: str) -> dict[str, Callable[[Message], object]]:
    def extra(call: Message) -> list[str]:
        return [path] * int(call["readers"] - 1)

    def get(call: Message) -> str:
        if reader.has(call["name"]):
            room.take(2 * reader.size(call["name"]))
        return reader.get(call["name"]).hex()

    room = Room()
    return {
        "list": lambda call: reader.names(),
        "has": lambda call: reader.has(call["name"]),
        "size": lambda call: reader.size(call["name"]),
        "offset": lambda call: reader.offset(call["name"]),
        "header_offset": lambda call: reader.header_offset(call["name"]),
        "get": get,
        "get_range": lambda call: reader.get_range(
            call["name"], call["start"], call["length"]
        ).hex(),
        "get_parallel": lambda call: reader.get_parallel(call["name"], extra(call)).hex(),
        "get_into": lambda call: get_into(reader, call),
        "get_into_chunked": lambda call: get_into(reader, call, chunk_size=call["chunk_size"]),
        "get_into_parallel": lambda call: get_into(reader, call, extra_readers=extra(call)),
        "chunks": lambda call: [
            chunk.hex() for chunk in reader.chunks(call["name"], call["chunk_size"])
        ],
        "version": lambda call: reader.version,
        "serialization_id": lambda call: reader.serialization_id,
        "archive_name": lambda call: reader.archive_name,
        "skip_debug": lambda call: setattr(reader, "skip_debug", True),
    }


def write_calls(writer: ArchiveWriter) -> dict[str, Callable[[Message], object]]:
    return {
        "set_alignment": lambda call: None,  # These two took effect on opening.
        "skip_crc": lambda call: None,
        "put": lambda call: writer.put(call["name"], bytes.fromhex(call["hex"])),
        "put_deflated": lambda call: writer.put(
            call["name"], bytes.fromhex(call["hex"]), deflate=True
        ),
        "put_repeated": lambda call: writer.put(
            call["name"], bytes.fromhex(call["hex"]) * call["times"]
        ),
        "put_zeros": lambda call: writer.put(call["name"], bytes(call["size"])),
        "reserve": lambda call: writer.reserve(call["name"], call["size"]),
        "min_version": lambda call: writer.min_version(call["version"]),
        "close": lambda call: writer.close(),
    }


def read_records(request: Message) -> Message:
    with ArchiveReader(request["path"]) as reader:
        return answer_each(request["calls"], read_calls(reader, request["path"]))


def write_records(request: Message) -> Message:
    options = {call["call"]: call for call in request["calls"]}
    alignment = options.get("set_alignment", {}).get("alignment", 64)
    writer = ArchiveWriter(
        request["path"], alignment=alignment, compute_crc="skip_crc" not in options
    )
    try:
        return answer_each(request["calls"], write_calls(writer))
    finally:
        writer.discard()


def open_stream(request: Message, mode: str) -> IO[bytes]:
    stream: IO[bytes] = OPENERS[request["calls"][0].get("codec")](request["path"], mode)
    return stream


def read_stream(request: Message) -> Message:
    with open_stream(request, "rb") as stream:
        known: dict[str, Callable[[Message], object]] = {
            "decompress": lambda call: None,  # It took effect on opening.
            "read": lambda call: stream.read(call["length"]).hex(),
            "load": lambda call: tensor_list(ptref.load(stream)),
            "load_value": lambda call: graph(ptref.load(stream)),
        }
        return answer_each(request["calls"], known)


def read_lazily(request: Message) -> Message:
    with ptref.ReadCounter(request["path"]) as counter:
        found: dict[str, Any] = dict(ptref.tensors(ptref.load(request["path"])))
        known: dict[str, Callable[[Message], object]] = {
            "describe": lambda call: [
                {"name": name, "dtype": each.dtype, "shape": each.shape}
                for name, each in found.items()
            ],
            "fetch": lambda call: entry(found[call["name"]]),
            "bytes_read": lambda call: counter.bytes_read,
            "load_other": lambda call: ptref.load(call["path"], lazy=False) and None,
        }
        return answer_each(request["calls"], known)


def save(fields: Message, target: Any, *, legacy: bool = False) -> None:
    ptref.save(Valuer(fields["storages"]).value(fields["value"]), target, legacy=legacy)


def write_value(request: Message) -> Message:
    save(request, request["path"])
    return {"written": True}


def write_stream(request: Message) -> Message:
    with open_stream(request, "wb") as file:
        first = request["calls"][0]
        stream: Any = file
        if first["call"] == "fail_after":
            stream = reference_saving.FailingStream(file, first["length"], first["once"])
        known: dict[str, Callable[[Message], object]] = {
            "compress": lambda call: None,  # These two took effect on opening.
            "fail_after": lambda call: None,
            "write": lambda call: stream.writelines([bytes.fromhex(call["hex"])]),
            "save": lambda call: save(call, stream),
            "save_legacy": lambda call: save(call, stream, legacy=True),
        }
        return answer_each(request["calls"], known)


OPS: dict[str, Callable[[Message], Message]] = {
    "tensors": lambda request: {"tensors": tensor_list(ptref.load(request["path"]))},
    "read_value": lambda request: {"value": graph(ptref.load(request["path"]))},
    "read_stream": read_stream,
    "read_lazily": read_lazily,
    "write_value": write_value,
    "write_stream": write_stream,
    "bulk_write": reference_saving.bulk_write,
    "read_module": reference_modules.read_module,
    "write_module": reference_modules.write_module,
    "write_flatbuffer": reference_modules.write_flatbuffer,
    "read_cpp": reference_modules.read_cpp,
    "write_cpp": reference_modules.write_cpp,
    "read_records": read_records,
    "write_records": write_records,
}


def answer(request: Message) -> Message:
    if request["op"] not in OPS:
        return {"unsupported": f"no op {request['op']}"}
    try:
        return OPS[request["op"]](request)
    except REFUSALS as refusal:
        return {"rejected": str(refusal)}


def reply_to(line: bytes) -> bytes:
    reply: Message = {"id": None}
    try:
        request = json.loads(line)
        reply["id"] = request["id"]
        reply |= answer(request)
    except Exception as error:  # ptref refuses in no other way, so a bug must not pass for it.
        reply["error"] = f"{type(error).__name__}: {error}"
    if "tensors" not in reply:
        return json.dumps(reply).encode()
    # msgspec is far quicker over megabytes of hex, but only json can write a lone surrogate.
    named = [each | {"name": msgspec.Raw(json.dumps(each["name"]))} for each in reply["tensors"]]
    return msgspec.json.encode(reply | {"tensors": named})


def serve() -> None:
    gc.set_threshold(500_000)  # Archives of 65,536 entries make many objects, and no cycles.
    for line in filter(bytes.strip, sys.stdin.buffer):
        sys.stdout.buffer.writelines([reply_to(line), b"\n"])
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
