"""The smallest graph that PyTorch loads: it takes every stored tensor, and returns its input."""

import json
from typing import Any

from ptconform.building.exports.indexes import tensor_meta
from ptconform.building.recipe import ExportForm
from ptref import AnyTensor, MetaTensor

_INPUT = {"as_tensor": {"name": "x"}}


def _tree(kind: str | None, context: str | None, *children: Any) -> dict[str, Any]:
    return {"type": kind, "context": context, "children_spec": children}


_LEAF = _tree(None, None)
_CALL = _tree(
    "builtins.tuple", "null", _tree("builtins.tuple", "null", _LEAF), _tree("builtins.dict", "[]")
)


def text(values: dict[str, Any], form: ExportForm, minor: int) -> str:
    """`minor` is that of the schema, whose major version is 8."""
    stored = {name: each for name, each in values.items() if isinstance(each, AnyTensor)}
    inputs = {f"t{number}": name for number, name in enumerate(stored)}
    metas = {argument: _meta(name, stored[name], form) for argument, name in inputs.items()}
    metas["x"] = tensor_meta(MetaTensor("float32", (1,), (1,))) | {"device": {"type": "cpu"}}
    specs = [_spec(argument, name, stored[name], form) for argument, name in inputs.items()]
    call = {"in_spec": json.dumps([1, _CALL]), "out_spec": json.dumps([1, _LEAF])}
    module = {
        "graph": {
            "inputs": [{"as_tensor": {"name": argument}} for argument in metas],
            "outputs": [_INPUT],
            "nodes": [],
            "tensor_values": metas,
            "sym_int_values": {},
            "sym_bool_values": {},
        },
        "signature": {
            "input_specs": [*specs, {"user_input": {"arg": _INPUT}}],
            "output_specs": [{"user_output": {"arg": _INPUT}}],
        },
        "module_call_graph": [{"fqn": "", "signature": {"inputs": [], "outputs": [], **call}}],
    }
    program = {
        "graph_module": module,
        "opset_version": {"aten": 10},
        "range_constraints": {},
        "schema_version": {"major": 8, "minor": minor},
        "verifiers": ["TRAINING"],
    }
    return json.dumps(program, separators=(",", ":"))


def _meta(name: str, tensor: Any, form: ExportForm) -> dict[str, Any]:
    sizes = form.graph_shapes.get(name, tensor.shape)
    return tensor_meta(tensor) | {"sizes": [{"as_int": size} for size in sizes]}


def _spec(argument: str, name: str, tensor: AnyTensor, form: ExportForm) -> dict[str, Any]:
    arg = {"arg": {"name": argument}}
    if tensor.is_parameter:
        return {"parameter": {**arg, "parameter_name": name}}
    if name in form.constants:
        return {"tensor_constant": {**arg, "tensor_constant_name": name}}
    return {"buffer": {**arg, "buffer_name": name, "persistent": name not in form.non_persistent}}
