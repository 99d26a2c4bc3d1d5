"""The calls that make tensors (spec/rebuild.md), and the checks on a view (spec/views.md)."""

from dataclasses import replace

import numpy as np

from mutants.checkpoints.base.calls import items_of, typed
from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import (
    Array,
    Named,
    Object,
    Special,
    Storage,
    Tensor,
    contiguous,
    is_global,
    tensor_of,
)
from mutants.errors import require

REBUILD_CALLS = {
    f"torch._utils._rebuild_{name}": name
    for name in [
        *("tensor", "tensor_v2", "tensor_v3", "parameter", "parameter_with_state"),
        *("device_tensor_from_cpu_tensor", "device_tensor_from_numpy", "xla_tensor"),
        *("sparse_tensor", "qtensor", "nested_tensor"),
        *("meta_tensor_no_storage", "wrapper_subclass"),
    ]
} | {
    "torch._tensor._rebuild_from_type_v2": "from_type",
    "torch._tensor._rebuild_from_type": "from_type",
    "torch.tensor._rebuild_from_type": "from_type",
    "torch.nested._internal.nested_tensor._rebuild_njt": "jagged",
    "torch.nn.parameter.Parameter": "old_parameter",
    "torch.Tensor": "old_tensor",
}


class Rebuilding:
    def rebuilder_of(self, name):
        return REBUILD_CALLS.get(name)

    def named_dtype(self, dtype):
        require(is_global(dtype), "no dtype")
        module, _, name = dtype.name.rpartition(".")
        require(module == "torch" and name in DTYPES, "an unknown dtype")
        return DTYPES[name]

    # Views

    def natural(self, number):
        require(type(number) is int and 0 <= number < 2**63, "no natural number")
        return number

    def offset_of(self, offset):
        return self.natural(offset)

    def size_of(self, size):
        return tuple(map(self.natural, typed(size, tuple | list)))

    def strides_of(self, strides, size):
        if not typed(strides, tuple | list):
            return contiguous(size)
        require(len(strides) == len(size), "another number of strides")
        return tuple(map(self.natural, strides))

    def view(self, storage, dtype, offset, size, strides):
        size = self.size_of(size)
        tensor = Tensor(
            storage, dtype, self.offset_of(offset), size, self.strides_of(strides, size)
        )
        if not self.is_empty(tensor):
            self.check_bounds(tensor)
        tensor.traits["device"] = storage.device
        return tensor

    def is_empty(self, tensor):
        return 0 in tensor.size

    def last_position(self, tensor):
        steps = zip(tensor.size, tensor.strides, strict=False)
        return tensor.offset + sum((length - 1) * stride for length, stride in steps)

    def capacity(self, tensor):
        size = tensor.storage.count * tensor.storage.dtype.size
        return size // tensor.dtype.size * tensor.dtype.per_byte

    def check_bounds(self, tensor):
        require(self.last_position(tensor) < self.capacity(tensor), "past the storage")

    def flags_of(self, flags, dtype):
        found = frozenset(name for name, is_set in typed(flags or {}, dict).items() if is_set)
        require("conj" not in found or dtype.kind == "complex", "conj on real numbers")
        return found

    def with_gradient(self, tensor, requires_grad):
        is_allowed = tensor.dtype.kind in ("float", "complex")
        require(not typed(requires_grad, bool) or is_allowed, "integers have no gradient")
        tensor.traits["requires_grad"] = requires_grad
        return tensor

    def with_traits(self, tensor, traits):
        return replace(typed(tensor, Tensor | Special), traits=tensor.traits | traits)

    # Dense tensors

    def make_tensor(self, storage, offset, size, strides):
        return self.view(storage, typed(storage, Storage).dtype, offset, size, strides)

    def make_tensor_v2(self, storage, offset, size, strides, requires_grad, hooks, flags=None):
        tensor = self.view(storage, typed(storage, Storage).dtype, offset, size, strides)
        tensor.flags = self.flags_of(flags, tensor.dtype)
        return self.with_gradient(tensor, requires_grad)

    def make_tensor_v3(self, storage, offset, size, strides, gradient, hooks, dtype, flags=None):
        tensor = self.view(typed(storage, Storage), self.named_dtype(dtype), offset, size, strides)
        tensor.flags = self.flags_of(flags, tensor.dtype)
        return self.with_gradient(tensor, gradient)

    def make_parameter(self, tensor, requires_grad, hooks):
        return self.with_gradient(self.with_traits(tensor, {"parameter": True}), requires_grad)

    def make_parameter_with_state(self, tensor, requires_grad, hooks, state):
        parameter = self.make_parameter(tensor, requires_grad, hooks)
        return self.with_traits(parameter, {"attributes": state})

    def inner_call(self, function, arguments):
        require(is_global(function) and self.rebuilder_of(function.name), "no rebuild call")
        return self.call(function, arguments)

    def make_from_type(self, function, kind, arguments, state):
        require(is_global(kind) or isinstance(kind, Object), "no class")
        inner = self.inner_call(function, arguments)
        if self.rebuilder_of(function.name) == "jagged":
            return inner  # The class and the state of a jagged tensor only repeat its parts.
        named = {} if kind.name == "torch.Tensor" else {"class": kind.name}
        return self.with_traits(inner, named | {"attributes": state})

    def make_old_tensor(self):
        return tensor_of(b"", DTYPES["float32"], (0,))

    def make_old_parameter(self, tensor=None, requires_grad=True):
        return self.make_parameter(tensor or self.make_old_tensor(), requires_grad, None)

    def build_tensor(self, target, state):
        if len(items_of(state, 4, 5)) == 4:
            made = self.make_tensor(*state)
        else:
            made = self.make_parameter(state[0], state[3], None)
        vars(target).update(vars(made))

    def converted(self, tensor, dtype):
        if dtype == tensor.dtype:
            return tensor
        return tensor_of(self.numbers(tensor).astype(dtype.numpy).tobytes(), dtype, tensor.size)

    def make_device_tensor_from_cpu_tensor(self, tensor, dtype, device, requires_grad):
        tensor = self.converted(typed(tensor, Tensor), self.named_dtype(dtype))
        name = device.name if isinstance(device, Named) else device
        return self.with_gradient(self.with_traits(tensor, {"device": name}), requires_grad)

    def make_device_tensor_from_numpy(self, array, dtype, device, requires_grad):
        tensor = self.array_as_tensor(typed(array, Array))
        return self.make_device_tensor_from_cpu_tensor(tensor, dtype, device, requires_grad)

    make_xla_tensor = make_device_tensor_from_numpy

    # Other kinds

    def make_sparse_tensor(self, layout, data):
        count = 1 if typed(layout, Named).name == "torch.sparse_coo" else 2
        *indices, values, size = items_of(data, 4, count + 2)[: count + 2]
        for tensor in (*indices, values):
            typed(tensor, Tensor)
        parts = {"layout": layout.name, "indices": indices, "values": values}
        return Special("sparse", values.dtype, self.size_of(size), parts, dict(values.traits))

    def make_qtensor(self, storage, offset, size, strides, scheme, requires_grad, hooks):
        integers = self.view(storage, typed(storage, Storage).dtype, offset, size, strides)
        parts = dict(zip(("scale", "zero_point", "axis"), items_of(scheme, 3, 4)[1:], strict=False))
        parts["integers"] = integers
        return Special("quantized", integers.dtype, integers.size, parts, integers.traits)

    def make_nested_tensor(self, flat, sizes, strides, offsets):
        tables = [self.numbers(typed(each, Tensor)).tolist() for each in (offsets, sizes, strides)]
        rows = zip(*tables, strict=False)
        items = [self.view(typed(flat, Tensor).storage, flat.dtype, *row) for row in rows]
        return Special("nested", flat.dtype, (), {"items": items}, dict(flat.traits))

    def make_jagged(self, fields):
        values, axis = fields["values"], fields["_ragged_idx"] - 1
        offsets = self.numbers(fields["offsets"])
        lengths = self.numbers(fields["lengths"]) if fields["lengths"] else np.diff(offsets)
        items = [
            self.view(
                values.storage,
                values.dtype,
                values.offset + start * values.strides[axis],
                (*values.size[:axis], length, *values.size[axis + 1 :]),
                values.strides,
            )
            for start, length in zip(offsets.tolist(), lengths.tolist(), strict=False)
        ]
        return Special("nested", values.dtype, (), {"items": items})

    def make_meta_tensor_no_storage(self, dtype, size, strides, requires_grad):
        meta = Special("meta", self.named_dtype(dtype), self.size_of(size))
        return self.with_gradient(meta, requires_grad)

    def make_wrapper_subclass(self, kind, dtype, size, strides, offset, layout, device, gradient):
        wrapper = Special("wrapper", self.named_dtype(dtype), self.size_of(size))
        return self.with_gradient(wrapper, gradient)
