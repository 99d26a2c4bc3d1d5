"""The adapter of ptref, the reference implementation."""

import json
import sys
from collections.abc import Callable
from typing import Any

from ptref import ArchiveReader, ArchiveWriter, FormatError

Message = dict[str, Any]
REFUSALS = (FormatError, OSError, MemoryError)


def get_into(reader: ArchiveReader, call: Message, **options: Any) -> str:
    buffer = bytearray(call["size"])
    return buffer[: reader.get_into(call["name"], buffer, **options)].hex()


def read_calls(reader: ArchiveReader, path: str) -> dict[str, Callable[[Message], object]]:
    def extra(call: Message) -> list[str]:
        return [path] * int(call["readers"] - 1)

    return {
        "list": lambda call: reader.names(),
        "has": lambda call: reader.has(call["name"]),
        "size": lambda call: reader.size(call["name"]),
        "offset": lambda call: reader.offset(call["name"]),
        "header_offset": lambda call: reader.header_offset(call["name"]),
        "get": lambda call: reader.get(call["name"]).hex(),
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
        "put_zeros": lambda call: writer.put(call["name"], bytes(call["size"])),
        "reserve": lambda call: writer.reserve(call["name"], call["size"]),
        "min_version": lambda call: writer.min_version(call["version"]),
        "close": lambda call: writer.close(),
    }


def answer_each(calls: list[Message], known: dict[str, Callable[[Message], object]]) -> Message:
    results: list[Message] = []
    for call in calls:
        if call["call"] not in known:
            results.append({"unsupported": f"no call {call['call']}"})
            continue
        try:
            results.append({"value": known[call["call"]](call)})
        except REFUSALS as refusal:
            results.append({"rejected": str(refusal)})
    return {"results": results}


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


OPS = {"read_records": read_records, "write_records": write_records}


def answer(request: Message) -> Message:
    if request["op"] not in OPS:
        return {"unsupported": f"no op {request['op']}"}
    try:
        return OPS[request["op"]](request)
    except REFUSALS as refusal:
        return {"rejected": str(refusal)}


def serve() -> None:
    for line in filter(bytes.strip, sys.stdin.buffer):
        reply: Message = {"id": None}
        try:
            request = json.loads(line)
            reply["id"] = request["id"]
            reply |= answer(request)
        except Exception as error:  # ptref refuses in no other way, so a bug must not pass for it.
            reply["error"] = f"{type(error).__name__}: {error}"
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve()
