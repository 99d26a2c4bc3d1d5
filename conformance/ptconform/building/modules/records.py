"""The records that archives in the dialect of the C++ pickler have in common."""

from collections.abc import Callable, Iterator
from typing import Any

from ptconform.building.archives.recipe import Record
from ptconform.building.archiving import archived, byte_order
from ptconform.building.checkpoints.pickling import Stored
from ptconform.building.modules.pickling import ScriptDialect
from ptconform.building.recipe import Form, ModuleForm
from ptconform.files.sparse import SparseFile
from ptconform.values.model import Written
from ptref import Function, Memory, Module, ScriptList

_CodeParts = Callable[[Module, Form], Iterator[Record]]

_FIRST_HIDDEN = 6  # VERSION-PLACE
_LONGEST_STORED = 200
# One range, from nowhere: what PyTorch writes for code that has no method.
_NO_RANGES = (
    "FORMAT_WITH_STRING_TABLE",
    ("",),
    ((0, ((ScriptList((), "List[int]"), 0, 0), 0, 0), 0),),
)


def as_written(value: Any) -> Module:
    module = value.pickled if isinstance(value, Written) else value
    if not isinstance(module, Module):
        raise ValueError("this format takes a module, such as torch.jit.script or archive gives")
    return module


def edited_sources(module: Module, form: ModuleForm) -> dict[str, str]:
    sources = module.sources
    for old, new in form.code.items():
        if not any(old in text for text in sources.values()):
            raise ValueError(f"no source has the text {old!r}")
        sources = {name: text.replace(old, new) for name, text in sources.items()}
    if absent := set(form.without_sources) - sources.keys():
        raise ValueError(f"no source has the qualifier {min(absent)!r}")
    return {name: text for name, text in sources.items() if name not in form.without_sources}


def module_archive(code_parts: _CodeParts, value: Any, form: Form, folder: str) -> SparseFile:
    """`code_parts` gives the records that follow the sources."""
    records = [*_module(as_written(value), form, code_parts), byte_order(form)]
    return archived(records, form, folder)


def pickled(
    name: str, value: Any, form: Form, stored: dict[Memory, Stored], folder: str = ""
) -> Iterator[Record]:
    """The storages that are new to `stored`, and then the pickle."""
    is_early = "early" in form.module.habits
    known, suffix = len(stored), ".storage" * (folder == "constants" and not is_early)
    prefix = f"{folder}/" * (name == "bytecode" and is_early)
    pickle = ScriptDialect(form, stored, suffix, prefix).dump(value)
    yield from (each.record(f"{folder or name}/", form) for each in [*stored.values()][known:])
    yield Record(name=f"{name}.pkl", hex=pickle.hex())


def _text(name: str, data: bytes) -> Record:
    return Record(
        name=name, hex=data.hex(), deflate="fixed" if len(data) > _LONGEST_STORED else None
    )


def _module(module: Module, form: Form, code_parts: _CodeParts) -> Iterator[Record]:
    habits = form.module.habits
    yield from (Record(name=f"extra/{k}", hex=v.hex()) for k, v in module.extra_files.items())
    yield from pickled("data", module.root, form, {})
    for qualifier, text in edited_sources(module, form.module).items():
        name = f"code/{qualifier.replace('.', '/')}.py"
        old = "op_version_set = 1\n" + text.replace("  __buffers__ = []\n", "")
        yield _text(name, (old if "old" in habits else text).encode("utf-8", "surrogateescape"))
        if "no-debug" not in habits:
            ranges = () if "old" in habits else _NO_RANGES
            yield _text(f"{name}.debug_pkl", ScriptDialect(form, {}).dump(ranges))
    yield from code_parts(module, form)
    if "debug-handles" in habits:
        yield from pickled("mobile_debug_handles", (8, *map(_handles, module.functions)), form, {})
    number = 1 if "old" in habits else module.version
    yield Record(name=".data/version" if number >= _FIRST_HIDDEN else "version", text=f"{number}\n")


def _handles(function: Function) -> tuple[Any, ...]:
    handles = ScriptList(function.debug_handles, "List[int]")
    return function.name, (("function_debug_handles", (handles,)),)
