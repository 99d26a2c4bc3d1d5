"""A case of read_cpp: an archive of the C++ API, and what is to be loaded from it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Annotated, Any, ClassVar

import msgspec

from ptconform.adapter.messages import Call
from ptconform.building.recipe import AS_SCRIPT, Form
from ptconform.building.scripts import tensor_methods, torchscript
from ptconform.building.scripts.cpp import SavedOptimizer
from ptconform.building.scripts.evaluator import evaluate
from ptconform.errors import RecipeError
from ptconform.judging import optimizers
from ptconform.judging.graphs import Finding
from ptconform.judging.tensors import matching
from ptconform.judging.tensors.leaves import leaves
from ptconform.ops.bases import checkpoint_case
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.bases.module_reading import ModuleReading, Right, expected_keys
from ptconform.ops.interface import Op
from ptconform.ops.read_cpp import calls
from ptconform.ops.read_cpp.calls import CppCall
from ptconform.ops.schemas import Schemas, calls_in
from ptconform.ops.tensors.case import listed_tensors
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.values.module_graphs import optimizer_fields
from ptref import AnyTensor, Global, ScriptObject, Tensor

# The C++ API shows none of these to its callers.
_UNSEEN = ("class", "parameters", "buffers", "requires_grad")


class _MissingError(Exception):
    pass


def outline(holder: ScriptObject) -> dict[str, Any]:
    """The nn::Module that has such an archive. None stands for a child that is not saved."""
    own = holder.attributes
    roles = {"parameters": holder.parameters, "buffers": holder.buffers}
    tensors = {role: [[n, own[n].dtype] for n in names] for role, names in roles.items()}
    children = [
        [name, None if each is None else outline(each)]
        for name, each in own.items()
        if isinstance(each, ScriptObject | None)
    ]
    return tensors | {"children": children}


def _loaded(wanted: dict[str, Any], holder: ScriptObject, path: str) -> Iterator[tuple[str, Any]]:
    for name, dtype in wanted["parameters"] + wanted["buffers"]:
        if not isinstance(tensor := holder.attributes.get(name), Tensor):
            raise _MissingError(path + name)
        is_same = tensor.dtype == dtype
        yield path + name, tensor if is_same else tensor_methods.to(tensor, Global("torch", dtype))
    for name, inner in wanted["children"]:
        if inner is not None:
            if not isinstance(child := holder.attributes.get(name), ScriptObject):
                raise _MissingError(path + name)
            yield from _loaded(inner, child, f"{path}{name}.")


def _tensors(state: dict[str, Any]) -> Right:
    def check(got: Any) -> list[Finding]:
        fault = matching.fault(leaves(state), matching.parse(got), by_content=False)
        return [Finding(fault.subject, fault.detail, cause=fault.cause)] if fault else []

    return Right(listed_tensors(state)["tensors"], check)


class CppCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "read_cpp"

    file: Form = AS_SCRIPT
    calls: Annotated[tuple[CppCall, ...], msgspec.Meta(min_length=1)]
    into: str | None = None  # A line for the module that is loaded, if it is not the saved one.


def _sent(case: CppCase) -> Sequence[Call]:
    return [_filled(case, call) for call in case.calls]


def _filled(case: CppCase, call: Call) -> Call:
    if call == calls.LoadModule():
        return calls.LoadModule(outline(evaluate(case.into or case.value).value.root))
    if call == calls.LoadOptimizer():
        if not isinstance(saved := evaluate(case.value).value, SavedOptimizer):
            raise RecipeError("load_optimizer needs an optimizer as the value")
        return calls.LoadOptimizer(saved.kind, (*saved.sizes,))
    return call


def _right(case: CppCase, call: Any, value: Any) -> Right:
    grapher = Grapher(elements)
    if isinstance(call, calls.PickleLoad):
        untagged = ["tag"] * (case.file.format == "zip")
        return Right.graph(grapher.node(torchscript.typed(value)), *_UNSEEN, *untagged)
    holder = value.root
    for key in getattr(call, "within", ()):
        if not isinstance(holder := holder.attributes.get(key), ScriptObject):
            return Right(must_reject=True)
    own = holder.attributes
    match call:
        case calls.ListKeys():
            return Right(list(own))
        case calls.ReadKey(key) if key in own:
            return Right.graph(grapher.node(own[key]), *_UNSEEN)
        case calls.ReadKey():
            return Right(must_reject=not isinstance(call, calls.TryReadKey))
        case calls.LoadVector():
            numbered = (own.get(str(number)) for number in range(len(own)))
            tensors = takewhile(lambda each: isinstance(each, AnyTensor), numbered)
            return Right.graph(grapher.node(list(tensors)), *_UNSEEN)
        case calls.LoadTensor() if isinstance(own.get("0"), AnyTensor):
            return Right.graph(grapher.node(own["0"]), *_UNSEEN)
        case calls.LoadTensor():
            return Right(must_reject=True)
        case calls.LoadModule(module):
            try:
                return _tensors(dict(_loaded(module or {}, holder, "")))
            except _MissingError as missing:
                return Right(must_reject=True, mention=str(missing))
        case calls.LoadOptimizer(_, groups) if value.options and groups != (*value.sizes,):
            return Right(must_reject=True)
    both = optimizer_fields(value.states, value.options, Grapher(elements, copies=True))
    return Right(both, lambda got: list(optimizers.differences(both, got)))


_READING = ModuleReading[CppCase](
    prefix="cpp",
    free=("values", "views"),
    rule_of_detail={},
    sent=_sent,
    right=_right,
)

OP = Op(
    case_type=CppCase,
    demands=_READING.demands,
    attempt=_READING.attempt,
    describe=checkpoint_case.describe,
    golden=_READING.golden,
    schemas=Schemas(calls=calls_in(calls, CppCase.op), expected=expected_keys),
)
