"""From a module, or a value for the C++ API, to the writer of its format."""

from typing import Any

from ptref.modules import archive, bytecode
from ptref.modules.allowed_values import refusal
from ptref.modules.declarations import Classes
from ptref.modules.flatbuffer import writer as flatbuffer
from ptref.modules.model import Module, OpaqueObject, ScriptObject, is_module
from ptref.sink import Sink
from ptref.values.storage import Storage

_WRITERS = {"archive": archive.write, "flatbuffer": flatbuffer.write}


def save(value: Any, sink: Sink) -> None:
    module = Module(value) if isinstance(value, ScriptObject) else value
    try:
        if isinstance(module, Module):
            _check(module)
            _WRITERS[module.format](module, sink)
        else:
            archive.write_value(value, sink)
    except RecursionError:
        problem = "the value holds itself, or is nested more deeply than Python's recursion limit"
        raise refusal(problem) from None


def _check(module: Module) -> None:
    if module.format not in _WRITERS:
        raise refusal(f"expected a format of {', '.join(_WRITERS)}: {module.format!r}")
    if not isinstance(module.root, OpaqueObject) and not is_module(module.root):
        raise refusal("the root must be a ScriptObject that is a module")
    for field, kind, what in (
        ("extra_files", bytes | bytearray | memoryview, "bytes"),
        ("sources", str, "text"),
        ("other_records", Storage, "a Storage"),
    ):
        for name, content in getattr(module, field).items():
            if not isinstance(name, str) or not isinstance(content, kind):
                raise refusal(f"{field}[{name!r}] must be {what}, under a name of text")
    if module.bytecode_version not in (None, *bytecode.READABLE):
        raise refusal(f"no bytecode has the version {module.bytecode_version}")
    for function in module.functions:
        if function.returns and function.arguments is None:
            raise refusal(f"{function.name[:200]!r} has returns, and so needs arguments")
    _check_constants(module)
    _check_classes_of_functions(module)


def _check_constants(module: Module) -> None:
    read = module.read_constants
    if module.sources and len(module.constants) < read.count:
        raise refusal(f"the code refers to {read.count} constants, by their places")
    if module.sources and module.functions and read.have_drifted(*module.both_constants()):
        raise refusal(
            "a constant tensor was changed only in the module's constants, or only in a "
            "function's, or not alike; replace it in both"
        )


def _check_classes_of_functions(module: Module) -> None:
    """The lite interpreter finds a method by its object's class, and crashes if it finds none."""
    if not module.functions:
        return
    name = module.root.class_name
    needs_source = module.format == "archive" or module.sources
    if name is None or (needs_source and not Classes(module.sources).find(name)):
        raise refusal("the functions need the root's class, and an archive its source")
