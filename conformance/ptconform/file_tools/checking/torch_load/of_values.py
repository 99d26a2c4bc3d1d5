"""What torch.load objects to in the tensors and other values of a checkpoint."""

from collections.abc import Iterator
from typing import Any

from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.torch_names import DEVICES, LAYOUTS
from ptconform.catalog.weights_only import admits
from ptconform.file_tools import tensor_properties
from ptconform.file_tools.checking.torch_load.objection import MISREAD, Objection
from ptconform.file_tools.opening import Save
from ptconform.file_tools.sparse_order import ascends, is_falsely_coalesced, lines_of
from ptconform.quoting import quoted
from ptconform.values.parts import has_two_dtypes, storages
from ptref import (
    AnyTensor,
    Device,
    JaggedTensor,
    Layout,
    NestedTensor,
    QuantizedTensor,
    SparseTensor,
    Tensor,
    WrapperTensor,
)

_DEVICES = (*DEVICES, "xla")


def find(save: Save) -> Iterator[Objection]:
    yield from _of_storages(save)
    for part in save.parts:
        yield from map(Objection, _of_part(part))
        if isinstance(part, SparseTensor) and (problem := _broken_invariant(part)):
            yield Objection(f"a sparse tensor has {problem}", "weights_only", "2.16")


def _of_storages(save: Save) -> Iterator[Objection]:
    held = storages(save.parts)
    untyped = (part for part in save.parts if isinstance(part, Tensor) and not part.storage.dtype)
    if save.is_big_endian and any(all_dtypes()[each.dtype].unit > 1 for each in untyped):
        yield Objection(f"it is big-endian with an untyped storage, which {MISREAD}")
    if has_two_dtypes(held):
        are_empty = not has_two_dtypes([each for each in held if each.nbytes])
        reason = f"a storage has two dtypes, and {MISREAD}"
        yield Objection(reason, "mmap" if are_empty else None, "2.13")
    if any(each.dtype and not each.element.storage for each in held):
        yield Objection("it has a storage class that only C++ knows")
    if save.format == "legacy" and (
        any(not each.dtype for each in held) or any(isinstance(p, NestedTensor) for p in save.parts)
    ):
        yield Objection("it is a legacy stream with an untyped storage or a nested tensor")


def _of_part(part: Any) -> Iterator[str]:
    if isinstance(part, Device) and (part.type not in _DEVICES or (part.index or 0) < 0):
        yield f"it has the device {quoted(str(part))}, which PyTorch by itself does not know"
    elif isinstance(part, Layout) and part.name not in LAYOUTS:
        yield f"it has the unknown layout {quoted(part.name)}"
    elif isinstance(part, QuantizedTensor) and not _is_real(part.scale):
        yield "the scales of a quantized tensor are not floating-point numbers"
    if isinstance(part, AnyTensor) and not isinstance(part, JaggedTensor):
        yield from _of_class_and_state(part)


def _is_real(scale: Tensor | float) -> bool:
    return not isinstance(scale, Tensor) or all_dtypes()[scale.dtype].kind == "float"


def _of_class_and_state(tensor: AnyTensor) -> Iterator[str]:
    """A class of the user's own may take any state."""
    if tensor.subclass is None and not isinstance(tensor, WrapperTensor):
        state = tensor.attributes
        for half in state if isinstance(state, tuple) and len(state) == 2 else [state]:
            if not isinstance(half, dict | None) or any(type(key) is not str for key in half or ()):
                yield "a tensor's state is no dict of attributes"
            elif taken := sorted(tensor_properties.REFUSED.intersection(half or ())):
                yield f"a tensor has the attribute {taken[0]}, whose name is PyTorch's own"
    elif tensor.subclass is None or admits(str(tensor.subclass)):
        yield f"a tensor cannot have the class {tensor.subclass or 'torch.Tensor'}"


def _broken_invariant(tensor: SparseTensor) -> str | None:
    """Beyond indices that fit the size, for which the file has an error."""
    if tensor.layout == "sparse_coo":
        is_false = is_falsely_coalesced(tensor)
        return "indices that are not coalesced, though it says so" if is_false else None
    compressed, plain = tensor.indices
    if compressed.dtype != plain.dtype or plain.dtype not in ("int32", "int64"):
        return "indices that are not both int32, or both int64"
    if any(each.stride[-1] != 1 and 0 not in each.shape for each in tensor.indices):
        return "indices that are not contiguous"
    if not ascends([lines_of(compressed.numpy()), plain.numpy().ravel()]):
        return "indices that are unsorted, or repeated"
    return None
