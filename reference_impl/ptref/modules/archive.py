"""A module in an archive: its code, `data.pkl`, `constants.pkl`, and perhaps its bytecode."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ptref.checkpoint.archive import PICKLE, Records, open_writer
from ptref.container import byte_order, debug_filter, serialization_id, versions
from ptref.container.reader import Archive
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.memory import Memory
from ptref.modules import bytecode, declaring
from ptref.modules.allowed_values import encoded, refusal
from ptref.modules.declarations import CUSTOM_PREFIX, Classes, count_lines
from ptref.modules.dialect import BytecodeHandler, ScriptHandler
from ptref.modules.model import Module, OpaqueObject, ScriptEnum, ScriptObject, is_module
from ptref.modules.pickler import ScriptPickler, Storages
from ptref.sink import Sink
from ptref.values.composite import MetaTensor
from ptref.values.storage import Storage

CONSTANTS = "constants.pkl"

_BYTECODE = "bytecode.pkl"
_HANDLES = "mobile_debug_handles.pkl"
_CALL_STACKS = "callstack_debug_map.pkl"
_CODE, _EXTRA = "code/", "extra/"
_OWN_FOLDERS = ("data/", "constants/", "bytecode/", _EXTRA)
_OWN = (
    PICKLE,
    CONSTANTS,
    _BYTECODE,
    _HANDLES,
    byte_order.NAME,
    serialization_id.NAME,
    *versions.NAMES,
)
_FIRST_WITH_TAGS = 3
_LONGEST_STORED_CODE = 200


def debug_record(qualifier: str) -> str:
    return code_record(qualifier) + debug_filter.SUFFIX


def code_record(qualifier: str) -> str:
    return f"{_CODE}{qualifier.replace('.', '/')}.py"


def _is_code(name: str) -> bool:
    return name.startswith(_CODE) and name.endswith(".py") and name.count(".") == 1


def read(archive: Archive, limits: Limits) -> tuple[Module, list[Memory]]:
    if not archive.has(PICKLE):
        message = f"the archive has the {CONSTANTS} of TorchScript, but no {PICKLE}"
        raise FormatError("SCRIPT-ROOT", message, archive.header_offset(CONSTANTS))
    names = [name for name in archive.names() if not name.endswith("/")]
    code, extra = [*filter(_is_code, names)], [name for name in names if name.startswith(_EXTRA)]
    limits.spend("pickle", sum(archive.entry(n).work for n in code), "the bytes of its code")
    limits.spend(
        "pickle", sum(archive.entry(n).work for n in extra), "the bytes of its extra files"
    )
    sources = {
        name[len(_CODE) : -3].replace("/", "."): archive.get(name).decode(errors="surrogateescape")
        for name in code
    }
    count_lines(sources, limits)
    records = Records(archive, limits)
    reader = _Pickles(archive, records, Classes(sources))
    module = Module(reader.root(), "archive", sources, reader.constants())
    module.version = module.operator_version = archive.version
    module.extra_files = {name.removeprefix(_EXTRA): archive.get(name) for name in extra}
    if archive.has(_BYTECODE):
        reader.add_bytecode(module, any(name.startswith("bytecode/") for name in names))
    module.keep_devices = bool(reader.devices - {"cpu"})
    for name in names:
        if not (name in _OWN or name.startswith(_OWN_FOLDERS) or _is_code(name)):
            module.other_records[name] = Storage(records.unread(name), None, archive.size(name))
    return module.as_read(), records.all_memories()


class _Pickles:
    def __init__(self, archive: Archive, records: Records, classes: Classes) -> None:
        self._archive, self._records, self._classes = archive, records, classes
        self.devices: set[str] = set()  # Of the storages so far.

    def root(self) -> ScriptObject | OpaqueObject:
        with self._opened(PICKLE, "data/") as (root, _):
            if not isinstance(root, OpaqueObject) and not is_module(root):
                raise FormatError("SCRIPT-ROOT", f"{PICKLE} holds no module")
            found: ScriptObject | OpaqueObject = root
            return found

    def constants(self) -> tuple[Any, ...]:
        with self._opened(CONSTANTS, "constants/") as (constants, _):
            if not isinstance(constants, tuple):
                raise FormatError("SCRIPT-ROOT", f"{CONSTANTS} holds no tuple")
            return constants

    def add_bytecode(self, module: Module, has_own_folder: bool) -> None:
        folder = "bytecode/" if has_own_folder else "constants/"
        with self._opened(_BYTECODE, folder) as (tables, values):
            module.bytecode_version, module.functions = bytecode.parse(tables, values.budget)
        if self._archive.has(_HANDLES):
            with self._opened(_HANDLES, folder) as (tables, values):
                bytecode.add_handles(module.functions, tables, values.budget)

    @contextmanager
    def _opened(self, name: str, folder: str) -> Iterator[tuple[Any, ScriptHandler]]:
        """A refusal of what the pickle holds is at its first byte."""
        offset = self._archive.offset(name)
        handler = BytecodeHandler if name == _BYTECODE else ScriptHandler
        values = handler(self._records, folder, self._classes, offset)
        value = self._records.unpickle(name, values)
        self.devices |= values.devices
        try:
            if values.unbuilt:
                raise FormatError("SCRIPT-INCOMPLETE", f"an object in {name} is given no state")
            yield value, values
        except FormatError as error:
            error.offset = offset
            raise


def write(module: Module, sink: Sink) -> None:
    # Every pickle comes first, so that a value that cannot be saved writes nothing.
    declarer = declaring.Declarer(module.sources)
    tags = module.version >= _FIRST_WITH_TAGS
    pickler = partial(ScriptPickler, declarer, tags=tags, keep_devices=module.keep_devices)
    if module.functions and module.bytecode_version is None:
        raise refusal("an archive with functions needs a bytecode_version; or clear the functions")
    pickles, folders = _pickled(module, pickler)
    if module.version not in versions.READABLE:
        raise refusal(f"no archive can have the version {module.version}")
    archive = open_writer(sink)
    for name, content in module.extra_files.items():
        archive.put(_EXTRA + name, content)
    for folder, storages in folders.items():
        for key, storage in storages.values():
            archive.put(folder + key, storage.peek().data)
    for name, pickle in pickles.items():
        archive.put(name, pickle)
    for qualifier, text in declarer.sources.items():
        deflate = len(text) > _LONGEST_STORED_CODE
        archive.put(code_record(qualifier), encoded(text), deflate=deflate)
    for name, record in _others(module):
        archive.put(name, record.peek().data, deflate=debug_filter.matches(name))
    archive.put(*versions.record(module.version))  # The code's meaning hangs on it.
    archive.close()


def _others(module: Module) -> Iterator[tuple[str, Storage]]:
    """The lite interpreter refuses call stacks without the debug records that they point into."""
    has_debug = any(map(debug_filter.matches, module.other_records))
    return (each for each in module.other_records.items() if has_debug or each[0] != _CALL_STACKS)


def _pickled(
    module: Module, pickler: Callable[..., ScriptPickler]
) -> tuple[dict[str, bytes], dict[str, Storages]]:
    folders: dict[str, Storages] = {"data/": {}, "constants/": {}, "bytecode/": {}}
    version = module.bytecode_version
    shares = (version or 0) >= bytecode.FIRST_SHARING_CONSTANTS
    suffix = ".storage" * shares
    pickles = {
        PICKLE: pickler(folders["data/"]).dump(module.root),
        CONSTANTS: pickler(folders["constants/"], suffix).dump(tuple(module.constants)),
    }
    if version is not None:
        storages = folders["constants/" if shares else "bytecode/"]
        pickles[_BYTECODE] = pickler(storages, suffix).dump(
            bytecode.tables(version, module.functions, module.version)
        )
        if any(function.debug_handles for function in module.functions):
            pickles[_HANDLES] = pickler({}).dump(bytecode.handle_tables(module.functions))
    return pickles, folders


class _WithoutCode(declaring.Declarer):
    def class_of(self, value: ScriptObject | OpaqueObject | ScriptEnum) -> str:
        if isinstance(value, OpaqueObject) and value.class_name.startswith(CUSTOM_PREFIX):
            return value.class_name
        raise refusal(f"only a module has the code for a {type(value).__name__}")


def write_value(value: Any, sink: Sink) -> None:
    """A checkpoint in the C++ dialect, as torch::pickle_save writes it (CPP-SAVE-PICKLE)."""
    storages: Storages = {}
    pickle = ScriptPickler(_WithoutCode({}), storages).dump(value)
    if any(isinstance(each, MetaTensor) for each in storages):  # Its record would be too short.
        raise refusal("only a module can hold a meta tensor in the C++ dialect")
    archive = open_writer(sink)
    archive.put(PICKLE, pickle)
    for key, storage in storages.values():
        archive.put(f"data/{key}", storage.peek().data)
    archive.close()
