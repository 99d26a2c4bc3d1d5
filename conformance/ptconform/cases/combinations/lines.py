"""From a row to its line of PyTorch."""

import math
import zlib

from ptconform.cases.combinations.factors import MODULE_FORMATS, Row, name_of
from ptconform.catalog.dtypes import all_dtypes

# The first is a little over BULKY_BYTES, which keeps its cases out of the committed golden files.
_BYTES = {"128kib": 130 << 10, "1mib": 1 << 20}
_TINY_SHAPES = ((), (7,), (3, 5), (2, 3, 5), (2, 3, 2, 2), (2, 3, 1, 2, 2), (2, 1, 3, 1, 2, 2))
_OUTER_LENGTHS = (3, 5, 1, 7)
# By rank. That of rank 4 is channels-last.
_ORDERS = {2: (1, 0), 3: (0, 2, 1), 4: (0, 3, 1, 2), 5: (4, 0, 3, 2, 1), 6: (1, 5, 0, 4, 2, 3)}
_BEFORE, _AFTER = 3, 2  # Elements of the storage around a view, at the least.
_FLAGGED = {
    "plain": "{}",
    "grad": "{}.requires_grad_()",
    "conj": "{}.conj()",
    "neg": "{}._neg_view()",
}


def line_of(row: Row) -> str:
    dtype, shape = all_dtypes()[row["dtype"]], _shape(row)
    count, view = _view(row["view"], shape)
    if row["view"] == "expanded":  # Its storage has the size too.
        view, count = f"[:{count}]{view}", max(count, math.prod(shape))
    if row["view"] == "offset" or (row["sharing"] == "shared" and row["view"] != "whole"):
        before = _BEFORE + count // 16 * 2  # In a case of 1 MiB, past 64 KiB.
        view, count = f"[{before}:-{_AFTER}]{view}", before + count + _AFTER
    tensor = f"x{view}" if view else "x.detach()"  # A flag must not reach x.
    if row["flag"] != "parameter":
        tensor = _FLAGGED[row["flag"]].format(tensor)
    elif dtype.storage and dtype.kind in ("float", "complex"):
        tensor = f"nn.Parameter({tensor})"
    else:
        tensor = f"nn.Parameter({tensor}, requires_grad=False)"
    tensors = {"head": f"x[:{_BEFORE}]"} if row["sharing"] == "shared" else {}
    # Or a buffer that still holds the file before would have the right elements.
    seed = zlib.crc32(name_of(row).encode()) % 10_000
    bias = f"noise(3, seed={seed + 1})"  # Of another storage, which a misread length would shift.
    tensors |= {"w": "w", "bias": bias} | ({"tied": "w"} if row["sharing"] == "tied" else {})
    placed = _in_module if row["format"] in MODULE_FORMATS else _in_checkpoint
    flat = f"noise({count}, dtype=torch.{dtype.name}, seed={seed})"
    return f"x = {flat}; w = {tensor}; {placed(tensors, row)}"


def _shape(row: Row) -> tuple[int, ...]:
    """Past the size, with odd lengths only, so that every block and tile leaves a tail."""
    rank = int(row["rank"].removesuffix("d"))
    if row["size"] == "tiny":
        return _TINY_SHAPES[rank]
    if row["size"] == "empty":
        return tuple(n * (axis != rank // 3) for axis, n in enumerate(_TINY_SHAPES[rank]))
    count = _BYTES[row["size"]] // all_dtypes()[row["dtype"]].size
    outer = _OUTER_LENGTHS[: max(0, rank - 2)]
    if rank > 1:
        outer += (math.isqrt(count // math.prod(outer) // 2) | 1,)
    return (*outer, count // math.prod(outer) + 1 | 1)


def _view(kind: str, shape: tuple[int, ...]) -> tuple[int, str]:
    """The length of a flat tensor, and what follows it to make a view of this shape."""
    base, text = shape, ""
    last = ":, " * (len(shape) - 1)
    if kind == "permuted":
        order = _ORDERS[len(shape)]
        base = tuple(shape[order.index(axis)] for axis in range(len(shape)))
        text = f".permute{order}"
    elif kind == "narrowed":
        base, text = (*shape[:-1], shape[-1] + 3), f"[{last}1:-2]"
    elif kind == "stepped":
        base, text = (*shape[:-1], max(0, 2 * shape[-1] - 1)), f"[{last}::2]"
    elif kind == "expanded":
        axis = (0, 0, 2, 1, 0, 4)[len(shape) - 1]  # By rank: first, last and inner ones occur.
        base, text = (*shape[:axis], 1, *shape[axis + 1 :]), f".expand({_listed(shape)})"
    if not base:
        return 1, "[0]"
    return math.prod(base), f".reshape({_listed(base)})" * (len(base) > 1) + text


def _listed(lengths: tuple[int, ...]) -> str:
    return ", ".join(map(str, lengths))


def _dict(tensors: dict[str, str], prefix: str = "") -> str:
    return "{" + ", ".join(f'"{prefix}{name}": {each}' for name, each in tensors.items()) + "}"


def _in_checkpoint(tensors: dict[str, str], row: Row) -> str:
    match row["place"]:
        case "statedict":
            return f"OrderedDict({_dict(tensors, 'layers.0.')})"
        case "nested":
            return f'{{"model": {{"encoder": {_dict(tensors)}}}}}'
        case "list":
            return f'{{"groups": [({", ".join(tensors.values())})]}}'
        case "root":
            return "w"
        case "pickled":
            steps = (
                f"m.register_{'parameter' if name in _parameters(tensors, row) else 'buffer'}"
                f'("{name}", {each}); '
                for name, each in tensors.items()
            )
            return f"m = nn.Module(); {''.join(steps)}m"
    return _dict(tensors)


def _in_module(tensors: dict[str, str], row: Row) -> str:
    parameters = _parameters(tensors, row)
    buffers = [name for name in tensors if name not in parameters]
    layer = f'instance("Layer", {_dict(tensors)}, {parameters}, {buffers})'.replace("'", '"')
    if row["place"] == "nested":
        layer = f'instance("Net", {{"encoder": {layer}}})'
    return f"module({layer})"


def _parameters(tensors: dict[str, str], row: Row) -> list[str]:
    return [name for name, each in tensors.items() if each == "w" and row["flag"] == "parameter"]
