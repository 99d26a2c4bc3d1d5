"""A case of write_cpp: one thing to save as the C++ API does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Literal

import msgspec

import ptref
from ptconform.adapter.messages import Answer, Call
from ptconform.building.scripts import torchscript
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.judging import optimizers
from ptconform.judging.graphs import Finding
from ptconform.ops.bases import module_saving
from ptconform.ops.bases.module_saving import ModuleSavingCase, held
from ptconform.ops.bases.save_requests import storages_of
from ptconform.ops.bases.saved_checkpoints import bounded
from ptconform.ops.interface import CaseContext, Demands, Golden, Op
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.write_cpp import calls
from ptconform.ops.write_cpp.calls import (
    PickleSave,
    SaveArchive,
    SaveModule,
    SaveOptimizer,
    SaveTensor,
    SaveVector,
    WriteVia,
)
from ptconform.quoting import brief, quoted
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.values.module_graphs import optimizer_fields, without
from ptconform.verdict import Verdict
from ptref import ScriptObject

_CALLS = {
    "archive": SaveArchive,
    "tensor": SaveTensor,
    "vector": SaveVector,
    "module": SaveModule,
    "optimizer": SaveOptimizer,
    "pickle": PickleSave,
}


def _as_saved(holder: Any) -> Any:
    """Without its undefined parameters, and the children that cannot be saved."""
    if not isinstance(holder, ScriptObject):
        return holder
    own = {name: _as_saved(each) for name, each in holder.attributes.items() if each is not None}
    return replace(
        holder, attributes=own, parameters=tuple(filter(own.__contains__, holder.parameters))
    )


def _optimizer_findings(expected: Any, got: ptref.Module) -> Iterator[Finding]:
    read = ptref.optimizer_state(got)
    groups = read.get("param_groups", [])
    if (sizes := [len(group["params"]) for group in groups]) != expected.sizes:
        yield Finding("the groups", f"expected the sizes {expected.sizes}, got {brief(str(sizes))}")
        return
    assert isinstance(got.root, ScriptObject)
    holder = got.root["param_groups"]
    counts = [holder[f"param_groups/{number}"]["params/size"] for number in range(len(sizes))]
    if any((n.dtype, n.shape) != ("int64", ()) for n in (holder["param_groups/size"], *counts)):
        yield Finding("the sizes", "expected int64 tensors with no dimensions")
    names = [
        got.root.read("param_groups", f"param_groups/{number}", f"params/{index}")
        for number, size in enumerate(sizes)
        for index in range(size)
    ]
    for name in {*names, *got.root["state"].attributes}:
        if not re.fullmatch("[0-9]{1,20}", name) or int(name) >= 1 << 64:
            yield Finding("the keys", f"libtorch reads {quoted(name)} as a decimal of 64 bits")
    if len({name.lstrip("0") for name in names}) < len(names):
        yield Finding("the keys", "two parameters have the same number")
    options = [{k: v for k, v in group.items() if k != "params"} for group in groups]
    states = [read["state"].get(position) for position in range(len(names))]
    for position, (wanted, state) in enumerate(zip(expected.states, states, strict=True)):
        if wanted is None and state is not None:  # The next step would take it for a whole one.
            yield Finding(f"state[{position}]", "the parameter has no state, but an archive")
    want = optimizer_fields(expected.states, expected.options, Grapher(elements, copies=True))
    have = optimizer_fields(states, options, Grapher(bounded, copies=True))
    yield from optimizers.differences(want, have)


class SaveCppCase(ModuleSavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_cpp"

    saves: Literal["archive", "tensor", "vector", "module", "optimizer", "pickle"] = "archive"
    via: calls.Sink | None = None


def _demands(case: SaveCppCase) -> Demands:
    names = [str(_CALLS[case.saves].__struct_config__.tag), *["write_via"] * bool(case.via)]
    return module_saving.demands(case, "save-cpp", ["views", "values"], map(feature_of_call, names))


def _describe(case: SaveCppCase) -> str:
    return f"the writer, given the {case.saves} {brief(case.value, 600)}"


def _calls(case: SaveCppCase) -> list[Call]:
    value = evaluate(case.value).value
    grapher = Grapher(elements, copies=case.saves == "optimizer", flags=True)
    graph: Any
    match case.saves:
        case "pickle":
            graph = grapher.node(torchscript.typed(value))
        case "tensor":
            graph = grapher.node(value.root["0"])
        case "vector":
            graph = grapher.node(ptref.ScriptList(value.root.vector(), "List[Tensor]"))
        case "optimizer":
            graph = {"kind": value.kind, "groups": value.sizes}
            graph |= optimizer_fields(value.states, value.options, grapher)
        case _:
            graph = without(grapher.node(value.root), "class")
    save = _CALLS[case.saves](graph, storages_of(grapher))
    return [WriteVia(case.via), save] if case.via else [save]


def _findings(case: SaveCppCase, got: Any) -> Iterator[Finding]:
    expected = evaluate(case.value).value
    if case.saves == "pickle":
        yield from held(torchscript.typed(expected), got)
    elif case.saves == "optimizer":
        yield from _optimizer_findings(expected, got)
    elif case.saves == "archive":
        yield from held(expected.root, got.root, "class")
    else:  # These are loaded by name, and as neither parameters nor buffers.
        found = held(_as_saved(expected.root), got.root, "class", "parameters", "buffers")
        yield from (each for each in found if each.detail != "order")


def _attempt(case: SaveCppCase, context: CaseContext) -> Verdict:
    path = context.path_for("model.pt")
    reply = context.ask(case.op, path, _calls(case))
    answers = [reply] if isinstance(reply, Answer) else reply
    answer = next((each for each in answers if each.kind != "value"), answers[-1])
    wanted = "cpp-pickle" if case.saves == "pickle" else "script"
    return module_saving.judged(
        case,
        answer,
        path,
        wanted,
        partial(_findings, case),
        context,
        keeps_order=case.saves == "archive",
    )


OP = Op(
    case_type=SaveCppCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=lambda case: Golden({"calls": msgspec.to_builtins(_calls(case))}),
    schemas=Schemas(calls=calls_in(calls, SaveCppCase.op), has_file=False),
    writes=True,
)
