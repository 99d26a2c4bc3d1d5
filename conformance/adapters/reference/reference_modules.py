"""The ops on modules and on the archives of the C++ API."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from reference_replies import BoundedGrapher, Message, Room, answer_each, entry, graph

import ptref
from ptconform.values.from_graphs import Valuer
from ptconform.values.module_graphs import function_fields, optimizer_fields
from ptref import ScriptObject, Tensor
from ptref.values import dtypes

Calls = dict[str, Callable[[Message], object]]


def read_module(request: Message) -> Message:
    skip_debug = request["calls"][0]["call"] == "without_debug"
    module = ptref.load(request["path"], skip_debug=skip_debug, lazy=not skip_debug)
    if not isinstance(module, ptref.Module):
        return {"rejected": "this is a checkpoint"}
    functions = {each.name: each for each in module.functions}
    is_archive, room = module.format == "archive", Room()
    known: Calls = {
        "without_debug": lambda call: None,  # It took effect on loading.
        "attributes": lambda call: graph(module.root),
        "constants": lambda call: graph(module.constants),
        "extra_file": lambda call: room.hex(module.extra_files.get(call["name"], b"")),
        "source": lambda call: module.sources[call["qualifier"]],
        "bytecode_version": lambda call: module.bytecode_version,
        "operator_version": lambda call: module.version if is_archive else module.operator_version,
        "operators": lambda call: [
            ".".join(filter(None, each[:2])) for f in module.functions for each in f.operators
        ],
        "functions": lambda call: [
            function_fields(each, BoundedGrapher(room, copies=True)) for each in module.functions
        ],
        "debug_handles": lambda call: functions[call["name"]].debug_handles,
    }
    return answer_each(request["calls"], known)


def write_module(request: Message) -> Message:
    module, valuer = ptref.load(request["original"]), Valuer(request["storages"])
    for change in request["changes"]:
        *within, name = change["name"]
        module.root.read(*within)[name] = valuer.value(change["value"])
    ptref.save(module, request["path"])
    return {"written": True}


def write_flatbuffer(request: Message) -> Message:
    root = Valuer(request["storages"]).value(request["value"])
    extra_files = {name: bytes.fromhex(digits) for name, digits in request["extra_files"]}
    ptref.save(ptref.Module(root, "flatbuffer", extra_files=extra_files), request["path"])
    return {"written": True}


def loaded_into(outline: Message, root: ScriptObject, *path: str) -> Iterator[Message]:
    """What a caller's module does with an archive, as nn::Module::load does."""
    for name, dtype in outline["parameters"] + outline["buffers"]:
        array = root.read(*path, name, kind=Tensor).numpy().astype(dtypes.BY_NAME[dtype].numpy)
        yield {"name": ".".join((*path, name)), **entry(Tensor.from_numpy(array, dtype))}
    for name, inner in outline["children"]:
        if inner is not None:
            root.read(*path, name, kind=ScriptObject)
            yield from loaded_into(inner, root, *path, name)


def optimizer(root: ScriptObject, call: Message) -> Message:
    read, grapher = ptref.optimizer_state(root), BoundedGrapher(copies=True)
    sizes = [len(group["params"]) for group in read.get("param_groups", ())]
    if "param_groups" in read and sizes != call["groups"]:  # Only ptref's caller knows its own.
        raise ptref.FormatError("OPTIM-GROUPS", f"the file's groups have the sizes {sizes}")
    states = [read["state"].get(position) for position in range(sum(call["groups"]))]
    options = [{k: v for k, v in g.items() if k != "params"} for g in read.get("param_groups", ())]
    return optimizer_fields(states, options, grapher)


class Callbacks(io.RawIOBase):
    """What ptref takes in place of callbacks: a stream that is no file."""

    def __init__(self, file: Any) -> None:
        self.readinto, self.write, self.seek = file.readinto, file.write, file.seek  # type: ignore[method-assign]
        self.readable, self.seekable = file.readable, file.readable  # type: ignore[method-assign]


def read_cpp(request: Message) -> Message:
    path = Path(request["path"])
    with path.open("rb") as file:
        sources = {
            "stream": file,
            "buffer": io.BytesIO(path.read_bytes()),
            "callback": Callbacks(file),
        }
        source: Any = sources.get(request["calls"][0].get("source"), path)
        loaded = ptref.load(source, lazy=False)
    root: Any = loaded.root if isinstance(loaded, ptref.Module) else ScriptObject({})

    def within(call: Message) -> Any:
        return root.read(*call["within"], kind=ScriptObject)

    known: Calls = {
        "read_via": lambda call: None,  # It took effect on loading.
        "list_keys": lambda call: within(call).keys(),
        "read_key": lambda call: graph(root.read(*call["within"], call["key"])),
        "try_read_key": lambda call: (
            graph(within(call)[call["key"]]) if call["key"] in within(call) else None
        ),
        "load_tensor": lambda call: graph(root.read("0", kind=Tensor)),
        "load_vector": lambda call: graph(root.vector()),
        "load_module": lambda call: list(loaded_into(call["module"], root)),
        "load_optimizer": lambda call: optimizer(root, call),
        "pickle_load": lambda call: graph(loaded),
    }
    return answer_each(request["calls"], known)


def saved_from(module: ScriptObject) -> ScriptObject:
    """What a caller's module puts in an archive, as nn::Module::save does."""
    given = {name: each for name, each in module.attributes.items() if each is not None}
    children = {name: saved_from(m) for name, m in given.items() if isinstance(m, ScriptObject)}
    return ScriptObject.of(given | children, module.buffers)


def optimizer_archive(given: Message, valuer: Valuer) -> ScriptObject:
    def fields(row: Message) -> Message:
        return {name: valuer.value(node) for name, node in row.items()}

    positions = iter(range(sum(given["groups"])))
    groups = [
        fields(options) | {"params": [next(positions) for _ in range(size)]}
        for size, options in zip(given["groups"], given["options"], strict=True)
    ]
    state = {at: fields(row) for at, row in enumerate(given["state"]) if row is not None}
    return ptref.optimizer_archive({"state": state, "param_groups": groups}, given["kind"])


def write_cpp(request: Message) -> Message:
    def save(call: Message) -> None:
        valuer, kind = Valuer(call["storages"]), call["call"]
        makers: dict[str, Callable[[Any], Any]] = {
            "save_tensor": lambda node: ScriptObject.of_vector([valuer.value(node)]),
            "save_vector": lambda node: ScriptObject.of_vector(valuer.value(node)),
            "save_module": lambda node: saved_from(valuer.value(node)),
            "save_optimizer": lambda given: optimizer_archive(given, valuer),
        }
        value = makers[kind](call["value"]) if kind in makers else valuer.value(call["value"])
        if (sink := request["calls"][0].get("sink")) is None:
            ptref.save(value, request["path"], for_cpp=True)
            return
        with open(request["path"], "wb") as file:
            stream: Any = file if sink == "stream" else Callbacks(file)
            ptref.save(value, stream, for_cpp=True)

    kinds = ("tensor", "vector", "module", "optimizer", "archive")
    known: Calls = dict.fromkeys(["pickle_save", *(f"save_{kind}" for kind in kinds)], save)
    return answer_each(request["calls"], known | {"write_via": lambda call: None})
