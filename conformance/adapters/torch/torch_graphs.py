"""From what torch.load returns to the protocol's graph."""

from __future__ import annotations

import copyreg
import ctypes
import struct
from collections import Counter, OrderedDict
from typing import Any

import torch

SEQUENCES = {list: "list", tuple: "tuple", set: "set", frozenset: "frozenset", torch.Size: "size"}
MAPPINGS: dict[type, str] = {dict: "dict", OrderedDict: "ordered_dict", Counter: "counter"}
SPARSE_INDICES = {
    "torch.sparse_coo": ("_indices",),
    "torch.sparse_csr": ("crow_indices", "col_indices"),
    "torch.sparse_bsr": ("crow_indices", "col_indices"),
    "torch.sparse_csc": ("ccol_indices", "row_indices"),
    "torch.sparse_bsc": ("ccol_indices", "row_indices"),
}
SAME_SIZE = {1: torch.uint8, 2: torch.int16, 4: torch.int32, 8: torch.int64}


def dtype_name(holder: Any) -> str:
    return str(holder.dtype).rpartition(".")[2]


def bits(number: float) -> str:
    return struct.pack(">d", number).hex()


def elements(tensor: Any) -> bytes:
    tensor = tensor.detach()
    if tensor.layout != torch.strided:
        tensor = tensor.to_dense()
    if hasattr(tensor, "resolve_neg"):
        tensor = tensor.resolve_conj().resolve_neg()
    if not tensor.is_contiguous() and hasattr(torch, "bits8"):  # Some dtypes have no copy.
        tensor = tensor.view(SAME_SIZE.get(tensor.element_size(), tensor.dtype))
    tensor = tensor.contiguous()
    return ctypes.string_at(tensor.data_ptr(), tensor.numel() * tensor.element_size())


def entry(tensor: Any, with_data: bool = True) -> dict[str, Any]:
    head = {"dtype": dtype_name(tensor), "shape": list(tensor.shape)}
    has_data = with_data and tensor.device.type != "meta"
    return {**head, "hex": elements(tensor).hex()} if has_data else head


def is_wrapper(tensor: Any) -> bool:
    return type(tensor) is not torch.Tensor and "__torch_dispatch__" in vars(type(tensor))


def dotted(thing: Any) -> str:
    return f"{thing.__module__}.{thing.__qualname__}"


class Grapher:
    def __init__(self) -> None:
        self._seen: dict[int, Any] = {}
        self._roots: list[tuple[Any, str]] = []

    def keep_on_cpu(self, storage: Any, device: str) -> Any:
        """As map_location. Only here does torch.load show a storage's device, or a view's root."""
        self._roots.append((storage, device))
        return storage

    def node(self, value: Any) -> dict[str, Any]:
        if id(value) in self._seen:
            return {"type": "ref", "id": id(value)}
        self._seen[id(value)] = value
        return {"id": id(value), **self._fields(value)}

    def _nodes(self, values: Any) -> list[dict[str, Any]]:
        return [self.node(value) for value in values or ()]

    def _fields(self, value: Any) -> dict[str, Any]:
        kind = type(value)
        if value is None or kind is bool:
            return {"type": "none"} if value is None else {"type": "bool", "value": value}
        if kind in (int, str, torch.device, torch.layout):
            return {"type": kind.__name__, "value": str(value)}
        if kind is float:
            return {"type": "float", "bits": bits(value)}
        if kind is complex:
            return {"type": "complex", "real": bits(value.real), "imag": bits(value.imag)}
        if kind in (bytes, bytearray):
            return {"type": kind.__name__, "hex": value.hex()}
        if kind in (torch.dtype, torch.qscheme) or isinstance(value, type):
            return {"type": "global", "value": dotted(value) if kind is type else str(value)}
        if kind in SEQUENCES:
            return {"type": SEQUENCES[kind], "items": self._nodes(value)}
        if kind in MAPPINGS:
            pairs = [self._nodes(pair) for pair in value.items()]
            return {"type": MAPPINGS[kind], "pairs": pairs, **self._attributes(value)}
        if isinstance(value, torch.Tensor):
            return {**self._tensor(value), **self._traits(value)}
        if torch.is_storage(value):
            whole = torch.empty(0, dtype=value.dtype).set_(value)
            return {**self._tensor(whole), "type": "storage"}
        if kind.__module__ == "numpy":
            head = {"type": "array", "dtype": value.dtype.name, "shape": value.shape}
            return {**head, "hex": value.astype(value.dtype.newbyteorder("<")).tobytes().hex()}
        return self._object(*value.__reduce_ex__(2))

    def _object(
        self, maker: Any, args: Any, state: Any = None, items: Any = None, pairs: Any = None
    ) -> dict[str, Any]:
        if maker is vars(copyreg)["__newobj__"]:
            maker, *args = args
        return {
            "type": "object",
            "class": dotted(maker),
            "args": self._nodes(args),
            "items": self._nodes(items),
            "pairs": [self._nodes(pair) for pair in pairs or ()],
            "state": None if state is None else self.node(state),
        }

    def _attributes(self, value: Any) -> dict[str, Any]:
        attributes = getattr(value, "__dict__", None)
        return {"attributes": self.node(attributes)} if attributes else {}

    def _tensor(self, tensor: Any) -> dict[str, Any]:
        if getattr(tensor, "is_nested", False):
            return {"type": "nested", "items": [self._part(part) for part in tensor.unbind()]}
        head = entry(tensor, with_data=False)
        if is_wrapper(tensor):
            return {"type": "wrapper", **head}
        if tensor.device.type == "meta":
            return {"type": "meta", **head}
        if tensor.is_quantized:
            return {"type": "quantized", **head, **self._quantized(tensor)}
        if str(tensor.layout) in SPARSE_INDICES:
            indices = [self._part(getattr(tensor, m)()) for m in SPARSE_INDICES[str(tensor.layout)]]
            values = self._part(tensor._values() if tensor.is_sparse else tensor.values())
            parts = {"layout": str(tensor.layout), "indices": indices, "values": values}
            return {"type": "sparse", **head, **parts}
        return {**self._part(tensor), **self._place(tensor), "stride": tensor.stride()}

    def _part(self, tensor: Any) -> dict[str, Any]:
        return {"type": "tensor", **entry(tensor)}

    def _place(self, tensor: Any) -> dict[str, Any]:
        for number, (root, device) in enumerate(self._roots):
            start = tensor.data_ptr() - root.data_ptr()
            if tensor.numel() and 0 <= start < root.size() * root.element_size():
                offset = start // tensor.element_size()
                return {"storage": number, "offset": offset, "device": device}
        return {"storage": f"of {id(tensor)}", "offset": tensor.storage_offset()}

    def _quantized(self, tensor: Any) -> dict[str, Any]:
        if tensor.qscheme() == torch.per_tensor_affine:
            scale, zero_point = tensor.q_scale(), tensor.q_zero_point()
            scaling = {"scale": self._fields(scale), "zero_point": self._fields(zero_point)}
            if dtype_name(tensor) in ("quint4x2", "quint2x4"):  # int_repr leaves these packed.
                unpacked = (tensor.dequantize() / scale).round() + zero_point
                return {"hex": elements(unpacked.to(torch.uint8)).hex(), **scaling}
            return {"hex": elements(tensor.int_repr()).hex(), **scaling}
        return {
            "hex": elements(tensor.int_repr()).hex(),
            "scale": self._part(tensor.q_per_channel_scales()),
            "zero_point": self._part(tensor.q_per_channel_zero_points()),
            "axis": tensor.q_per_channel_axis(),
        }

    def _traits(self, tensor: Any) -> dict[str, Any]:
        traits = {"requires_grad": tensor.requires_grad}
        traits["parameter"] = isinstance(tensor, torch.nn.Parameter)
        if getattr(tensor, "is_nested", False):
            return traits
        if type(tensor) not in (torch.Tensor, torch.nn.Parameter):
            traits["class"] = dotted(type(tensor))
        return {**traits, **self._attributes(tensor)}
