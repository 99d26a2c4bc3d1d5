"""The files of spec/schemas/. Each stands alone, so that it can be copied."""

import json
import re
from collections.abc import Callable
from typing import Any

from ptconform import locations
from ptconform.publishing.schemas import documents, export, protocol
from ptconform.schemas import values
from ptconform.schemas.terms import Schema

FOLDER = locations.SPEC / "schemas"

_WIDTH = 110
_REFERENCE = re.compile(r'"#/\$defs/([^/"]*)')
_SCHEMAS: dict[str, tuple[Callable[[], Schema], str]] = {
    "request": (protocol.request, "A line from ptconform to an adapter. See spec/protocol.md."),
    "reply": (
        protocol.reply,
        "A line from an adapter to ptconform. $defs/OP is the reply to one op, and $defs/OP.CALL "
        "the answer to one call. See spec/protocol.md.",
    ),
    "profile": (documents.profile, "What to run, and what it claims. See docs/adapters.md."),
    "known-failures": (documents.known_failures, "The failures to excuse. See docs/ci.md."),
    "report": (documents.report, "What ptconform run --json writes. See docs/ci.md."),
    "export": (export.index, "The index that ptconform export writes. See spec/golden-files.md."),
}


def files() -> dict[str, bytes]:
    return {f"{name}.schema.json": text(name) for name in _SCHEMAS}


def text(name: str) -> bytes:
    make, description = _SCHEMAS[name]
    head = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Made by `ptconform golden --schemas`. Do not edit.",
        "title": f"ptconform {name}",
        "description": description,
    }
    return f"{_laid_out(head | _with_shared_definitions(make()))}\n".encode()


def _with_shared_definitions(schema: Schema) -> Schema:
    """Only those that it refers to."""
    shared = values.definitions()
    while missing := {*_REFERENCE.findall(json.dumps(schema))} - {*schema.get("$defs", ())}:
        schema["$defs"] = schema.get("$defs", {}) | {name: shared[name] for name in sorted(missing)}
    return schema


def _laid_out(value: Any, indent: str = "") -> str:
    """What fits on a line stays on one."""
    line, deeper = json.dumps(value), indent + " "
    if len(indent + line) <= _WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        parts = [_laid_out(each, deeper) for each in value]
    else:
        parts = [f"{json.dumps(key)}: {_laid_out(each, deeper)}" for key, each in value.items()]
    return f"{line[0]}\n{deeper}" + f",\n{deeper}".join(parts) + f"\n{indent}{line[-1]}"
