"""From a module, or a value for the C++ API, to the writer of its format."""

from typing import Any

from ptref.modules import archive, declaring
from ptref.modules.flatbuffer import writer as flatbuffer
from ptref.modules.model import Module, OpaqueObject, ScriptObject
from ptref.source import PathOrStream

_WRITERS = {"archive": archive.write, "flatbuffer": flatbuffer.write}


def save(value: Any, target: PathOrStream) -> None:
    module = Module(value) if isinstance(value, ScriptObject) else value
    try:
        if isinstance(module, Module):
            _check(module)
            _WRITERS[module.format](module, target)
        else:
            archive.write_value(value, target)
    except RecursionError:
        problem = "the value holds itself, or is nested more deeply than Python's recursion limit"
        raise declaring.refusal(problem) from None


def _check(module: Module) -> None:
    if module.format not in _WRITERS:
        raise declaring.refusal(f"expected a format of {', '.join(_WRITERS)}: {module.format!r}")
    if not isinstance(module.root, OpaqueObject) and not getattr(module.root, "is_module", False):
        raise declaring.refusal("the root must be a ScriptObject that is a module")
    for name, content in module.extra_files.items():
        if not isinstance(name, str) or not isinstance(content, bytes | bytearray | memoryview):
            raise declaring.refusal(f"the extra file {name!r} must be bytes, under a name of text")
