"""A case of write_cpp: one thing to save as the C++ API does."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, Literal

import msgspec

import ptref
from ptconform.adapter.messages import Answer, Call
from ptconform.building.scripts import torchscript
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.features import feature_of_call
from ptconform.judging import optimizers
from ptconform.judging.graphs import Finding
from ptconform.ops.bases.module_saving import ModuleSavingCase, held
from ptconform.ops.bases.save_requests import storages_of
from ptconform.ops.bases.saved_checkpoints import bounded
from ptconform.ops.interface import Bench, Golden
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
from ptconform.values.module_graphs import optimizer_rows, without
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
    want, have = (
        {"state": optimizer_rows(s, grapher), "options": optimizer_rows(o, grapher)}
        for s, o, grapher in (
            (expected.states, expected.options, Grapher(elements, copies=True)),
            (states, options, Grapher(bounded, copies=True)),
        )
    )
    yield from optimizers.differences(want, have)


class SaveCppCase(ModuleSavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_cpp"

    saves: Literal["archive", "tensor", "vector", "module", "optimizer", "pickle"] = "archive"
    via: Literal["stream", "callback"] | None = None

    def _own_features(self) -> set[str]:
        calls = [str(_CALLS[self.saves].__struct_config__.tag), *["write_via"] * bool(self.via)]
        return set(map(feature_of_call, calls)) | self.features_of_value(
            "save-cpp", "views", "values"
        )

    def keeps_order(self) -> bool:
        return self.saves == "archive"

    def describe(self) -> str:
        return f"the writer, given the {self.saves} {brief(self.value, 600)}"

    def _calls(self) -> list[Call]:
        value = evaluate(self.value).value
        grapher = Grapher(elements, copies=self.saves == "optimizer", flags=True)
        graph: Any
        match self.saves:
            case "pickle":
                graph = grapher.node(torchscript.typed(value))
            case "tensor":
                graph = grapher.node(value.root["0"])
            case "vector":
                graph = grapher.node(ptref.ScriptList(value.root.vector(), "List[Tensor]"))
            case "optimizer":
                graph = {"kind": value.kind, "groups": value.sizes}
                graph["state"] = optimizer_rows(value.states, grapher)
                graph["options"] = optimizer_rows(value.options, grapher)
            case _:
                graph = without(grapher.node(value.root), "class")
        save = _CALLS[self.saves](graph, storages_of(grapher))
        return [WriteVia(self.via), save] if self.via else [save]

    def _findings(self, got: Any) -> Iterator[Finding]:
        expected = evaluate(self.value).value
        if self.saves == "pickle":
            yield from held(torchscript.typed(expected), got)
        elif self.saves == "optimizer":
            yield from _optimizer_findings(expected, got)
        elif self.saves == "archive":
            yield from held(expected.root, got.root, "class")
        else:  # These are loaded by name, and as neither parameters nor buffers.
            found = held(_as_saved(expected.root), got.root, "class", "parameters", "buffers")
            yield from (each for each in found if each.detail != "order")

    def attempt(self, bench: Bench) -> Verdict:
        path = bench.path_for("model.pt")
        reply = bench.ask(self.op, path, self._calls())
        answers = [reply] if isinstance(reply, Answer) else reply
        answer = next((each for each in answers if each.kind != "value"), answers[-1])
        wanted = "cpp-pickle" if self.saves == "pickle" else "script"
        return self.judged(answer, path, wanted, self._findings, bench)

    def golden(self) -> Golden:
        return Golden({"calls": msgspec.to_builtins(self._calls())})

    @classmethod
    def schemas(cls) -> Schemas:
        return Schemas(calls=calls_in(calls, cls.op), has_file=False)
