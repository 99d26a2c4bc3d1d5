"""The calls that make tensors, as spec/rebuild.md lists them. None of them reads any data."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from ptref.errors import FormatError
from ptref.pickles.inert import Global, Object
from ptref.values import dtypes, sparse, views
from ptref.values.composite import JaggedTensor, MetaTensor, NestedTensor, WrapperTensor
from ptref.values.plain import Device, Layout
from ptref.values.quantized import QuantizedTensor
from ptref.values.sparse import SparseTensor
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor

TENSOR = Global("torch", "Tensor")
PARAMETER = Global("torch.nn.parameter", "Parameter")
_VARIABLES = (Global("torch.autograd.variable", "Variable"), Global("torch.autograd", "Variable"))
_PER_CHANNEL = ("per_channel_affine", "per_channel_affine_float_qparams")
_SIGNED_KINDS = ("float", "complex", "int", "uint")
_UNSIGNED_FLOATS = ("fnu", "fnuz")  # A flipped top bit is not their negative.

Arguments = tuple[Any, ...]
Kind = TypeVar("Kind", bound=AnyTensor)


def dtype_named(name: Any) -> dtypes.DType:
    if isinstance(name, Global) and name.module == "torch" and name.name in dtypes.BY_NAME:
        return dtypes.BY_NAME[name.name]
    shown = repr(str(name)[:80]) if isinstance(name, Global) else f"a {type(name).__name__}"
    raise FormatError("DTYPE-UNKNOWN", f"{shown} is no dtype that a checkpoint can hold")


class Rebuilder:
    """Each method gives None for arguments that are not its call's."""

    def whole(self, storage: Storage, element: dtypes.DType) -> Storage:
        """The storage of which this one may be a view, as tensors of this dtype must see it."""
        return storage

    def rebuild(self, name: str, args: Arguments) -> AnyTensor | None:
        """None if it is no rebuild call."""
        if name not in _CALLS:
            return None
        tensor = _CALLS[name](self, args)
        # An array is no state that PyTorch can set, and it cannot even say whether it is empty.
        if tensor is None or isinstance(tensor.attributes, np.ndarray):
            kinds = ", ".join(type(arg).__name__ for arg in args[:10])
            raise FormatError("REBUILD-ARGUMENTS", f"{name} cannot take these arguments: {kinds}")
        return tensor

    def fill(self, target: Any, state: Any) -> AnyTensor | None:
        """The oldest files make an empty tensor, and fill it with a state (REBUILD-OLD)."""
        cls = target.callable if isinstance(target, Object) else None
        holds_one = isinstance(target, Tensor) or cls in (TENSOR, PARAMETER, *_VARIABLES)
        match state:
            case Storage() as storage, *view if len(view) == 3 and _is_tensor_class(cls):
                return self.view(storage, storage.element, view)
            case Tensor() as data, _, _, bool(requires_grad), _ if holds_one:
                is_parameter = cls == PARAMETER or getattr(target, "is_parameter", False)
                return _traits(replace(data), requires_grad, is_parameter=is_parameter)
            case bool(requires_grad), _, _ if isinstance(target, Tensor):
                return _traits(target, requires_grad, is_parameter=target.is_parameter)
        return None

    def view(self, storage: Storage, element: dtypes.DType, view: Sequence[Any]) -> Tensor:
        if element.kind == "quantized":
            raise FormatError("REBUILD-ARGUMENTS", f"a {element.name} tensor has no scale")
        offset, shape, stride = views.checked(*view)
        views.check_bounds(offset, shape, stride, storage.nbytes // element.size)
        offset += storage.start and _start(storage, element)
        return Tensor(self.whole(storage, element), element.name, offset, shape, stride)

    def dense_v1(self, args: Arguments) -> Tensor | None:
        match args:
            case Storage() as storage, *view if len(view) == 3:
                return self.view(storage, storage.element, view)
        return None

    def dense_v2(self, args: Arguments, element: dtypes.DType | None = None) -> Tensor | None:
        if len(args) not in (6, 7) or type(args[0]) is not Storage or type(args[4]) is not bool:
            return None
        storage, requires_grad = args[0], args[4]
        tensor = self.view(storage, element or storage.element, args[1:4])
        tensor = _traits(tensor, requires_grad) if requires_grad else tensor
        return _flagged(tensor, args[6]) if len(args) == 7 else tensor

    def dense_v3(self, args: Arguments) -> Tensor | None:
        return self.dense_v2(args[:6] + args[7:], dtype_named(args[6])) if len(args) > 6 else None

    def parameter(self, args: Arguments) -> AnyTensor | None:
        match args:
            case AnyTensor() as data, bool(grad), _:
                return _traits(replace(data), grad, is_parameter=True)
        return None

    def parameter_with_state(self, args: Arguments) -> AnyTensor | None:
        parameter = self.parameter(args[:3]) if len(args) == 4 else None
        return None if parameter is None else replace(parameter, attributes=args[3])

    def old_parameter(self, args: Arguments) -> AnyTensor | None:
        return self.parameter((*args, True, None) if len(args) == 1 else (*args, None))

    def from_type(self, args: Arguments) -> AnyTensor | None:
        match args:
            case Global() as inner, (Global() | Object()) as cls, tuple(inner_args), state:
                # Only a subclass of a subclass would nest, and nothing bounds that recursion.
                if _CALLS.get(str(inner), Rebuilder.from_type) is not Rebuilder.from_type:
                    tensor = self.rebuild(str(inner), inner_args)
                    subclass = None if cls in (TENSOR, PARAMETER) else cls
                    assert tensor is not None
                    tensor.is_parameter |= cls == PARAMETER
                    return replace(tensor, subclass=subclass, attributes=state)
        return None

    def on_device(self, args: Arguments) -> Tensor | None:
        match args:
            case np.ndarray() as array, dtype, str() | Device() as device, bool(grad):
                # numpy has no bfloat16, so such a tensor was saved as float32.
                element = dtype_named(dtype)
                if not np.can_cast(element.numpy, array.dtype) or array.dtype.kind in "SU":
                    return None
                data = Tensor.from_numpy(array.astype(element.numpy), element.name)
            case Tensor() as data, dtype, str() | Device() as device, bool(grad):
                if data.dtype != dtype_named(dtype).name:
                    return None
            case _:
                return None
        return _traits(replace(data, storage=replace(data.storage, device=str(device))), grad)

    def sparse(self, args: Arguments) -> SparseTensor | None:
        match args:
            case Layout(sparse.COO), (Tensor() as at, Tensor() as values, shape, *rest):
                is_flag = len(rest) <= 1 and all(isinstance(r, bool | None) for r in rest)
                if len(at.shape) == 2 and is_flag:
                    size = views.naturals(shape, "size")
                    return SparseTensor(sparse.COO, size, (at,), values, *rest)
            case Layout(name), (Tensor() as first, Tensor() as second, Tensor() as values, shape):
                if name in sparse.COMPRESSED:
                    size = views.naturals(shape, "size")
                    return SparseTensor(name, size, (first, second), values)
            # As the C++ pickler has them (SCRIPT-SPARSE).
            case int(number), shape, bool(grad), *parts, _ if number in sparse.CPP_LAYOUTS:
                tensor = self.sparse((Layout(sparse.CPP_LAYOUTS[number]), (*parts, shape)))
                return None if tensor is None else _traits(tensor, grad)
        return None

    def quantized(self, args: Arguments) -> QuantizedTensor | None:
        match args:
            case Storage() as storage, _, _, _, (Global("torch", name), *rest), grad, _:
                element = storage.element
                offset, shape, stride = views.checked(*args[1:4])
                scaling = _scaling(name, rest, shape)
                if element.kind == "quantized" and scaling and grad is False:
                    count = storage.nbytes // element.size * element.per_byte
                    views.check_bounds(offset, shape, stride, count)
                    view = (offset + _start(storage, element), shape, stride)
                    whole = self.whole(storage, element)
                    return QuantizedTensor(whole, element.name, *view, *scaling)
        return None

    def nested(self, args: Arguments) -> NestedTensor | None:
        match args:
            case Tensor(), Tensor() as sizes, Tensor() as strides, Tensor(shape=(count,)):
                tabular = len(sizes.shape) == 2 and sizes.shape[0] == count
                if sizes.shape == strides.shape and (tabular or not count):
                    return NestedTensor(*args)
        return None

    def jagged(self, args: Arguments) -> JaggedTensor | None:
        match args:
            case ({"values": Tensor() as values, "offsets": Tensor() as offsets, **others},):
                rest: dict[Any, Any] = others
                lengths, dimension = rest.pop("lengths", None), rest.pop("_ragged_idx", 1)
                lists = [offsets] if lengths is None else [offsets, lengths]
                if all(map(_is_index_list, lists)) and _is_in(dimension, 1, len(values.shape) + 1):
                    return JaggedTensor(values, offsets, lengths, dimension, rest)
        return None

    def meta(self, args: Arguments) -> AnyTensor | None:
        match args:
            case dtype, shape, stride, bool(grad):
                view = views.checked(0, shape, stride)
                return _traits(MetaTensor(dtype_named(dtype).name, *view[1:]), grad)
        return None

    def wrapper(self, args: Arguments) -> AnyTensor | None:
        match args:
            case Global() as cls, dtype, shape, stride, offset, Layout(name), Device() as at, grad:
                view = views.checked(offset, shape, stride)
                made = WrapperTensor(dtype_named(dtype).name, *view, name, str(at), subclass=cls)
                return _traits(made, grad is True)
        return None


def _traits(tensor: Kind, requires_grad: bool, *, is_parameter: bool = False) -> Kind:
    dtype = getattr(tensor, "dtype", "")
    if requires_grad and dtypes.BY_NAME[dtype].kind in ("int", "uint", "bool", "quantized"):
        raise FormatError("REBUILD-ARGUMENTS", f"a {dtype} tensor cannot require a gradient")
    tensor.requires_grad, tensor.is_parameter = requires_grad, is_parameter
    return tensor


def _flagged(tensor: Tensor, flags: Any) -> Tensor:
    if flags is None:
        return tensor
    if not isinstance(flags, dict) or not all(map(_is_flag, flags, flags.values())):
        # PyTorch takes a flag for set even if it is False, and other readers do not.
        raise FormatError("VIEW-ODD", "a tensor's flags must be a dict of those that are True")
    tensor.conj, tensor.neg = "conj" in flags, "neg" in flags
    kind = dtypes.BY_NAME[tensor.dtype].kind
    signed = kind in _SIGNED_KINDS and not tensor.dtype.endswith(_UNSIGNED_FLOATS)
    if (tensor.conj and kind != "complex") or (tensor.neg and not signed):
        raise FormatError("REBUILD-ARGUMENTS", f"a {tensor.dtype} tensor cannot have that flag")
    return tensor


def _is_flag(name: Any, value: Any) -> bool:
    return value is True if name in ("conj", "neg") else (type(name), type(value)) == (str, bool)


def _scaling(scheme: str, rest: list[Any], shape: tuple[int, ...]) -> tuple[Any, ...] | None:
    match scheme, *rest:
        case "per_tensor_affine", scale, int(zero_point):
            if _is_number(scale) and _is_number(zero_point):
                return scale, zero_point, None
        case _, scales, zero_points, int(axis) if scheme in _PER_CHANNEL:
            if not _is_in(axis, 0, len(shape)):
                return None
            both = [_as_tensor(each) for each in (scales, zero_points)]
            fit = all(each is not None and each.shape == (shape[axis],) for each in both)
            if fit and type(scales) is type(zero_points):
                return *both, axis
    return None


def _as_tensor(value: Any) -> Tensor | None:
    """Old releases wrote lists."""
    if isinstance(value, list) and all(map(_is_number, value)):
        return Tensor.from_numpy(np.array(value))
    is_real = isinstance(value, Tensor) and dtypes.BY_NAME[value.dtype].kind != "complex"
    return value if is_real else None


def _is_number(value: Any) -> bool:
    return type(value) is float or _is_in(value, -(1 << 63), 1 << 63)


def _start(storage: Storage, element: dtypes.DType) -> int:
    if storage.start % element.size:
        raise FormatError("LEGACY-VIEW", "a storage view starts within one of a tensor's elements")
    return storage.start // element.size


def _is_in(number: Any, start: int, stop: int) -> bool:
    return type(number) is int and start <= number < stop


def _is_index_list(value: Any) -> bool:
    return isinstance(value, Tensor) and len(value.shape) == 1 and value.dtype in ("int32", "int64")


def _is_tensor_class(cls: Any) -> bool:
    """torch.Tensor, torch.FloatTensor, torch.cuda.LongTensor and so on."""
    in_torch = isinstance(cls, Global) and cls.module in ("torch", "torch.cuda")
    return in_torch and cls.name.endswith("Tensor")


_CALLS: dict[str, Callable[[Rebuilder, Arguments], AnyTensor | None]] = {
    "torch._utils._rebuild_tensor": Rebuilder.dense_v1,
    "torch._utils._rebuild_tensor_v2": Rebuilder.dense_v2,
    "torch._utils._rebuild_tensor_v3": Rebuilder.dense_v3,
    "torch._utils._rebuild_parameter": Rebuilder.parameter,
    "torch._utils._rebuild_parameter_with_state": Rebuilder.parameter_with_state,
    "torch._utils._rebuild_sparse_tensor": Rebuilder.sparse,
    "torch._utils._rebuild_qtensor": Rebuilder.quantized,
    "torch._utils._rebuild_nested_tensor": Rebuilder.nested,
    "torch._utils._rebuild_meta_tensor_no_storage": Rebuilder.meta,
    "torch._utils._rebuild_wrapper_subclass": Rebuilder.wrapper,
    "torch._utils._rebuild_device_tensor_from_cpu_tensor": Rebuilder.on_device,
    "torch._utils._rebuild_device_tensor_from_numpy": Rebuilder.on_device,
    "torch._utils._rebuild_xla_tensor": Rebuilder.on_device,
    "torch._tensor._rebuild_from_type": Rebuilder.from_type,
    "torch._tensor._rebuild_from_type_v2": Rebuilder.from_type,
    "torch.tensor._rebuild_from_type": Rebuilder.from_type,
    "torch.nested._internal.nested_tensor._rebuild_njt": Rebuilder.jagged,
    str(PARAMETER): Rebuilder.old_parameter,
}
