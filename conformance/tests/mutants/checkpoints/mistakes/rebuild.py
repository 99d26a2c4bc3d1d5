"""Mistakes against spec/rebuild.md."""

import math
from dataclasses import replace

import numpy as np

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.listing import OptionalKinds
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Named, Size, Special, Tensor, contiguous, tensor_of
from mutants.checkpoints.mistakes.gaps import LacksGlobal, SkipsCall
from mutants.errors import capped, require
from mutants.registry import mutant, row_mutant

VALUE = "read_value"
UTILS = "torch._utils._rebuild_"

for rule, name in [
    ("REBUILD-DENSE", UTILS + "tensor"),
    ("REBUILD-DENSE", UTILS + "tensor_v3"),
    ("REBUILD-PARAMETER", UTILS + "parameter_with_state"),
    ("REBUILD-SUBCLASS", "torch._tensor._rebuild_from_type_v2"),
    ("REBUILD-SUBCLASS", "torch._tensor._rebuild_from_type"),
    ("REBUILD-OLD", "torch.nn.parameter.Parameter"),
    ("REBUILD-OLD", "torch.Tensor"),
    ("REBUILD-DEVICE", UTILS + "device_tensor_from_cpu_tensor"),
    ("REBUILD-DEVICE", UTILS + "device_tensor_from_numpy"),
    ("REBUILD-DEVICE", UTILS + "xla_tensor"),
]:
    row_mutant(rule, SkipsCall, name, name=name)

for rule, name in [
    ("REBUILD-SPARSE", UTILS + "sparse_tensor"),
    ("REBUILD-QUANTIZED", "torch.per_channel_affine"),
    ("REBUILD-NESTED", UTILS + "nested_tensor"),
    ("REBUILD-NESTED", "torch.nested._internal.nested_tensor._rebuild_njt"),
    ("REBUILD-WRAPPER", UTILS + "wrapper_subclass"),
]:
    row_mutant(rule, LacksGlobal, name, name=name)


class Rewrites(Loader):
    """It takes the arguments of one call for `rewritten(*arguments)`."""

    def make(self, maker, arguments):
        if maker == self.maker and len(arguments) in self.counts:
            arguments = tuple(self.rewritten(*arguments))
        return super().make(maker, arguments)


def rewrites(rule, name, maker, counts, rewritten, op="tensors"):
    attributes = {"maker": maker, "counts": counts, "rewritten": staticmethod(rewritten)}
    row_mutant(rule, Rewrites, f"{maker}-{name}", op, **attributes)


class Insists(Loader):
    """It refuses one call unless `holds(*arguments)`."""

    def make(self, maker, arguments):
        made = super().make(maker, arguments)
        require(maker != self.maker or self.holds(*arguments), "other arguments")
        return made


def insists(rule, name, maker, holds):
    row_mutant(rule, Insists, f"{maker}-{name}", maker=maker, holds=staticmethod(holds))


insists("REBUILD-DENSE", "no-flags", "tensor_v2", lambda *all_: len(all_) == 6)
insists("REBUILD-DENSE", "no-flags", "tensor_v3", lambda *all_: len(all_) == 7)
insists("REBUILD-DENSE", "no-gradient", "tensor_v2", lambda *all_: not all_[4])
insists("REBUILD-DENSE", "hooks", "tensor_v2", lambda *all_: all_[5] is not None)
insists("REBUILD-DENSE", "no-list", "tensor_v2", lambda *all_: type(all_[2]) is not list)
insists("REBUILD-DENSE", "no-size", "tensor_v2", lambda *all_: type(all_[2]) is not Size)
insists("REBUILD-DENSE", "no-list-strides", "tensor_v2", lambda *all_: type(all_[3]) is not list)
insists("REBUILD-PARAMETER", "hooks", "parameter", lambda *all_: all_[2] is not None)
insists("REBUILD-PARAMETER", "gradient", "parameter", lambda *all_: all_[1])
insists("REBUILD-PARAMETER", "dense", "parameter", lambda *all_: isinstance(all_[0], Tensor))
insists("REBUILD-PARAMETER", "old-dtype", "parameter", lambda *all_: all_[0].dtype.storage)
insists("REBUILD-SUBCLASS", "v2", "from_type", lambda *all_: all_[0].name.endswith("_v2"))
insists("REBUILD-SUBCLASS", "tensor", "from_type", lambda *all_: all_[1].name == "torch.Tensor")
insists("REBUILD-SUBCLASS", "state", "from_type", lambda *all_: all_[3] is not None)
insists("REBUILD-OLD", "one-argument", "old_parameter", lambda *all_: len(all_) < 2)
insists("REBUILD-OLD", "some-argument", "old_parameter", lambda *all_: all_)
insists("REBUILD-OLD", "not-one", "old_parameter", lambda *all_: len(all_) != 1)
insists("REBUILD-SPARSE", "no-coalesced", "sparse_tensor", lambda _, data: len(data) == 3)
insists("REBUILD-SPARSE", "coalesced", "sparse_tensor", lambda _, data: len(data) == 4)

rewrites("REBUILD-DENSE", "no-offset", "tensor", [4], lambda s, o, n, t: (s, 0, n, t))
rewrites("REBUILD-DENSE", "no-strides", "tensor", [4], lambda s, o, n, t: (s, o, n, ()))
rewrites("REBUILD-DENSE", "last-is-dtype", "tensor_v3", [8], lambda *all_: (*all_[:6], all_[7]))
rewrites(
    "REBUILD-PARAMETER",
    "inner-gradient",
    "parameter",
    [3],
    lambda tensor, _, hooks: (tensor, False, hooks),
    VALUE,
)
rewrites(
    "REBUILD-PARAMETER",
    "always-gradient",
    "parameter",
    [3],
    lambda tensor, _, hooks: (tensor, tensor.dtype.kind == "float", hooks),
    VALUE,
)
rewrites("REBUILD-OLD", "no-gradient", "old_parameter", [2], lambda tensor, _: [tensor], VALUE)

for maker, count in [("tensor", 4), ("tensor_v2", 7), ("tensor_v3", 8), ("parameter", 3)]:
    rewrites("REBUILD-ARGUMENTS", "surplus", maker, [count + 1], lambda *all_: all_[:-1])
for maker, count in [("tensor_v2", 6), ("parameter", 3)]:
    rewrites("REBUILD-ARGUMENTS", "no-hooks", maker, [count - 1], lambda *all_: (*all_, None))
rewrites("REBUILD-ARGUMENTS", "four", "tensor_v2", [4], lambda *all_: (*all_, False, None))
rewrites(
    "REBUILD-ARGUMENTS",
    "no-dtype",
    "tensor_v3",
    [6],
    lambda *all_: (*all_, Named("global", f"torch.{all_[0].dtype.name}")),
)


@mutant("REBUILD-ARGUMENTS")
class RequiresGradMayBeANumber(Loader):
    def with_gradient(self, tensor, requires_grad):
        is_number = type(requires_grad) is int
        return super().with_gradient(tensor, bool(requires_grad) if is_number else requires_grad)


class MayRequireGrad(Loader):
    def with_gradient(self, tensor, requires_grad):
        is_overlooked = requires_grad is True and self.applies(tensor)
        return tensor if is_overlooked else super().with_gradient(tensor, requires_grad)


for row, applies in {
    "integers": lambda t: t.dtype.kind == "int",
    "any-parameter": lambda t: t.traits.get("parameter"),
}.items():
    row_mutant("REBUILD-ARGUMENTS", MayRequireGrad, row, applies=staticmethod(applies))


@mutant("REBUILD-DENSE")
class ComplexMayNotRequireGrad(Loader):
    def with_gradient(self, tensor, requires_grad):
        require(not requires_grad or tensor.dtype.kind == "float", "no gradient")
        return super().with_gradient(tensor, requires_grad)


@mutant("REBUILD-ARGUMENTS")
class ConjOnRealNumbersIsIgnored(Loader):
    def flags_of(self, flags, dtype):
        found = super().flags_of(flags, DTYPES["complex64"])
        return found if dtype.part else found - {"conj"}


@mutant("REBUILD-ARGUMENTS")
class FlagsMayBeAnything(Loader):
    def flags_of(self, flags, dtype):
        return super().flags_of(flags if isinstance(flags, dict) else None, dtype)


@mutant("REBUILD-ARGUMENTS")
class ParameterMayHoldAnything(Loader):
    def make_parameter(self, tensor, requires_grad, hooks):
        if isinstance(tensor, Tensor | Special):
            return super().make_parameter(tensor, requires_grad, hooks)
        return tensor


@mutant("REBUILD-ARGUMENTS")
class TensorServesAsStorage(Loader):
    def make(self, maker, arguments):
        if maker == "tensor_v2" and arguments and isinstance(arguments[0], Tensor):
            arguments = (arguments[0].storage, *arguments[1:])
        return super().make(maker, arguments)


class AttributeReplacesTensor(Loader):
    def make(self, maker, arguments):
        made = super().make(maker, arguments)
        state = arguments[3] if maker == self.maker and arguments[3] else {}
        return next((each for each in state.values() if isinstance(each, Tensor)), made)


row_mutant("REBUILD-PARAMETER", AttributeReplacesTensor, "parameter", maker="parameter_with_state")
row_mutant("REBUILD-SUBCLASS", AttributeReplacesTensor, "subclass", maker="from_type")


@mutant("REBUILD-SUBCLASS")
class InnerCallLosesItsFlags(Loader):
    def inner_call(self, function, arguments):
        made = super().inner_call(function, arguments)
        return replace(made, flags=frozenset()) if isinstance(made, Tensor) else made


@mutant("REBUILD-SUBCLASS")
class InnerCallIsAssumedToBeV2(Loader):
    def inner_call(self, function, arguments):
        return self.make("tensor_v2", arguments[:6])


@mutant("REBUILD-OLD")
class StateOfOldParameterIsIgnored(Loader):
    def build_tensor(self, target, state):
        if len(state) == 4:
            super().build_tensor(target, state)


@mutant("REBUILD-OLD")
class GradientOfOldParameterIsItsData(Loader):
    def build_tensor(self, target, state):
        has_gradient = len(state) == 5 and state[1]
        super().build_tensor(target, (state[1], *state[1:]) if has_gradient else state)


@mutant("REBUILD-OLD", VALUE)
class VolatileIsTakenForRequiresGrad(Loader):
    def build_tensor(self, target, state):
        super().build_tensor(target, (*state[:3], state[4], state[3]) if state[4:] else state)


@mutant("REBUILD-OLD")
class OldTensorIgnoresItsOffset(Loader):
    def build_tensor(self, target, state):
        super().build_tensor(target, state if state[4:] else (state[0], 0, *state[2:]))


@mutant("REBUILD-OLD")
class BuildReplacesTheTensorButNotItsMemo(Loader):
    def op_build(self):
        state = self.pop()
        if isinstance(self.top(), Tensor):
            self.push(replace(self.pop()))
        self.build(self.top(), state)


@mutant("REBUILD-DEVICE")
class DtypeOfDeviceCallIsIgnored(Loader):
    def converted(self, tensor, dtype):
        return tensor


@mutant("REBUILD-DEVICE")
class DeviceCallReinterprets(Loader):
    def converted(self, tensor, dtype):
        return replace(tensor, dtype=dtype)


@mutant("REBUILD-DEVICE")
class DeviceArrayIsAlwaysRowMajor(Loader):
    def array_as_tensor(self, array):
        return super().array_as_tensor(replace(array, is_column_major=False))


# Other kinds


class Generous(OptionalKinds, Loader):
    pass


@mutant("REBUILD-SPARSE")
class SparseTensorIsItsValues(Generous):
    def densified(self, sparse):
        return sparse.parts["values"]


@mutant("REBUILD-SPARSE")
class LastValueOfAPlaceWins(Generous):
    def add_at(self, dense, place, value):
        dense[place] = value


class TakesColumnsForRows(Generous):
    def by_columns(self, layout):
        return super().by_columns(layout) and not layout.endswith(self.layout)


for layout in ("csc", "bsc"):
    row_mutant("REBUILD-SPARSE", TakesColumnsForRows, layout, layout=layout)


class TakesBlocksForColumnMajor(Generous):
    def block(self, value, layout):
        return value.reshape(value.shape[::-1]).T if layout.endswith(self.layout) else value


for layout in ("bsr", "bsc"):
    row_mutant("REBUILD-SPARSE", TakesBlocksForColumnMajor, layout, layout=layout)


@mutant("REBUILD-SPARSE")
class BlocksAreTakenForSquare(Generous):
    def compressed_entries(self, layout, compressed, plain, values):
        require("_bs" not in layout or values.shape[1] == values.shape[2], "an oblong block")
        return super().compressed_entries(layout, compressed, plain, values)


@mutant("REBUILD-SPARSE")
class EmptyRowsAreNotCounted(Generous):
    def compressed_entries(self, layout, compressed, plain, values):
        return super().compressed_entries(layout, np.unique(compressed), plain, values)


@mutant("REBUILD-SPARSE")
class ValueOfCooIsOneNumber(Generous):
    def add_at(self, dense, place, value):
        super().add_at(dense, place, np.ravel(value)[0])


@mutant("REBUILD-SPARSE")
class IndicesOfCooArePairs(Generous):
    def sparse_entries(self, sparse):
        first, *others = sparse.parts["indices"]
        if not others:
            first = replace(first, strides=(1, first.size[0]))
        parts = sparse.parts | {"indices": [first, *others]}
        return super().sparse_entries(replace(sparse, parts=parts))


@mutant("REBUILD-SPARSE")
class StridesOfIndicesAreIgnored(Generous):
    def sparse_entries(self, sparse):
        indices = [replace(t, strides=contiguous(t.size)) for t in sparse.parts["indices"]]
        return super().sparse_entries(replace(sparse, parts=sparse.parts | {"indices": indices}))


@mutant("REBUILD-SPARSE")
class IndicesAreAlwaysInt64(Generous):
    def sparse_entries(self, sparse):
        indices = [replace(t, dtype=DTYPES["int64"]) for t in sparse.parts["indices"]]
        return super().sparse_entries(replace(sparse, parts=sparse.parts | {"indices": indices}))


@mutant("REBUILD-SPARSE", VALUE)
class IndicesAreExchanged(Loader):
    def make_sparse_tensor(self, layout, data):
        made = super().make_sparse_tensor(layout, data)
        made.parts["indices"].reverse()
        return made


@mutant("REBUILD-QUANTIZED")
class ZeroPointIsAdded(Generous):
    def scale_and_zero(self, quantized):
        scale, zero = super().scale_and_zero(quantized)
        return scale, -zero


@mutant("REBUILD-QUANTIZED")
class ZeroPointsOfChannelsAreIgnored(Generous):
    def scale_and_zero(self, quantized):
        scale, zero = super().scale_and_zero(quantized)
        return scale, 0 if "axis" in quantized.parts else zero


@mutant("REBUILD-QUANTIZED")
class AxisIsAlwaysZero(Generous):
    def along_axis(self, numbers, quantized):
        return np.resize(numbers, quantized.size[0]).reshape(-1, *[1] * len(quantized.size[1:]))


@mutant("REBUILD-QUANTIZED")
class AxisIsFirstOrLast(Generous):
    def along_axis(self, numbers, quantized):
        if quantized.parts["axis"]:
            return np.resize(numbers, quantized.size[-1])
        return super().along_axis(numbers, quantized)


class FlipsSignedness(Generous):
    def integers(self, quantized):
        numbers = self.numbers(quantized.parts["integers"])
        if quantized.dtype.name == self.name:
            numbers = numbers.view(self.other)
        return numbers.astype("i8")


for name, other in {"qint8": "u1", "quint8": "i1", "qint32": "u4"}.items():
    row_mutant("REBUILD-QUANTIZED", FlipsSignedness, name, name=name, other=other)


@mutant("REBUILD-QUANTIZED")
class DifferenceHasEightBits(Generous):
    def integers(self, quantized):
        zero, narrow = self.scale_and_zero(quantized)[1], quantized.dtype.numpy
        return (super().integers(quantized) - zero).astype(narrow).astype("i8") + zero


class PacksFromTheHighBits(Generous):
    def shifts(self, places, bits):
        return 8 - bits - places * bits if bits == self.width else places * bits


for width in (2, 4):
    row_mutant("REBUILD-QUANTIZED", PacksFromTheHighBits, width, width=width)


class QuantizedViewLoses(Generous):
    def make_qtensor(self, *arguments):
        made = super().make_qtensor(*arguments)
        plain = {"offset": 0, "strides": contiguous(made.size)}
        made.parts["integers"] = replace(made.parts["integers"], **{self.part: plain[self.part]})
        return made


for part in ("offset", "strides"):
    row_mutant("REBUILD-QUANTIZED", QuantizedViewLoses, part, part=part)


@mutant("REBUILD-NESTED")
class NestedTensorIsItsBuffer(Loader):
    def make_nested_tensor(self, flat, sizes, strides, offsets):
        return replace(flat, size=(flat.size[0], 1), strides=(1, 1))


@mutant("REBUILD-NESTED")
class PartsAreTakenForContiguous(Generous):
    def optional(self, value):
        return [replace(part, strides=contiguous(part.size)) for part in super().optional(value)]


@mutant("REBUILD-NESTED")
class PartsAreTakenForAdjacent(Generous):
    def make_nested_tensor(self, *arguments):
        made, offset = super().make_nested_tensor(*arguments), 0
        for part in made.parts["items"]:
            part.offset, offset = offset, offset + math.prod(part.size)
        return made


class JaggedIgnores(Generous):
    def make_jagged(self, fields):
        return super().make_jagged(fields | self.assumed)


row_mutant("REBUILD-NESTED", JaggedIgnores, "lengths", VALUE, assumed={"lengths": None})
row_mutant("REBUILD-NESTED", JaggedIgnores, "ragged-index", VALUE, assumed={"_ragged_idx": 1})


class GivesZeros(Loader):
    def optional(self, value):
        if not isinstance(value, Special) or value.type != self.type:
            return []
        data = bytes(capped(math.prod(value.size) * value.dtype.size))
        return [tensor_of(data, value.dtype, value.size)]


row_mutant("REBUILD-META", GivesZeros, "meta", type="meta")
row_mutant("REBUILD-WRAPPER", GivesZeros, "wrapper", type="wrapper")


@mutant("REBUILD-META", VALUE)
class StridesOfMetaTensorAreItsSize(Loader):
    def make_meta_tensor_no_storage(self, dtype, size, strides, requires_grad):
        return super().make_meta_tensor_no_storage(dtype, strides, size, requires_grad)


@mutant("REBUILD-WRAPPER", VALUE)
class WrapperIsItsFirstTensor(Loader):
    def make_from_type(self, function, kind, arguments, state):
        made = super().make_from_type(function, kind, arguments, state)
        inner = [each for each in (state or {}).values() if isinstance(each, Tensor)]
        return inner[0] if inner and function.name.endswith("wrapper_subclass") else made
