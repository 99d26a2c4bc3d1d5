"""Comparing the weights with what the graph says of them (EXPORT-GRAPH). Loading does not."""

from collections.abc import Iterator, Mapping
from typing import Any

from ptref.export import documents
from ptref.export.documents import TensorMeta
from ptref.export.layouts import Export, Model
from ptref.limits import Limits
from ptref.values.composite import MetaTensor, WrapperTensor
from ptref.values.tensor import Tensor


def disagreements(
    export: Export, model: Model, values: Mapping[str, Any], limits: Limits
) -> Iterator[str]:
    """A sentence for each stored input of the graph that `values` lacks, or has in another form."""
    program = documents.parse(documents.Program, export.source, model.graph, limits, "EXPORT-GRAPH")
    module = program.graph_module
    for spec in module.signature.input_specs:
        if (stored := spec.parameter or spec.buffer or spec.tensor_constant) is None:
            continue
        name = stored.parameter_name or stored.buffer_name or stored.tensor_constant_name or ""
        if name not in values:
            yield f"the graph needs {name[:80]!r}, which the archive does not hold"
        elif meta := module.graph.tensor_values.get(stored.arg.name):
            yield from _differences(name, values[name], meta)


def _differences(name: str, value: Any, meta: TensorMeta) -> Iterator[str]:
    if not isinstance(value, Tensor | MetaTensor | WrapperTensor):
        return
    if (dtype := documents.DTYPES.get(meta.dtype, f"number {meta.dtype}")) != value.dtype:
        yield f"{name[:80]!r} has the dtype {value.dtype}, but {dtype} in the graph"
    sizes = [size.as_int for size in meta.sizes]
    if None not in sizes and sizes != list(value.shape):
        yield f"{name[:80]!r} has the shape {list(value.shape)}, but {sizes[:16]} in the graph"
