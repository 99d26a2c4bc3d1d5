"""Mistakes against spec/views.md."""

import math
from dataclasses import replace

import numpy as np

from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import contiguous
from mutants.checkpoints.mistakes.gaps import OnlyInLegacy, OnlyInTar
from mutants.container.base.layout import signed
from mutants.errors import CrashError, require
from mutants.registry import mutant, row_mutant

VALUE = "read_value"


class Relocating(Loader):
    """It checks a view as it is, but takes the elements from `moved(tensor)`."""

    def positions(self, tensor):
        return super().positions(self.moved(tensor))


class IgnoresOffset(Relocating):
    def applies(self, tensor):
        return True

    def moved(self, tensor):
        return replace(tensor, offset=0) if self.applies(tensor) else tensor


class IgnoresStrides(IgnoresOffset):
    def moved(self, tensor):
        return replace(tensor, strides=contiguous(tensor.size)) if self.applies(tensor) else tensor


def span(tensor):
    return 1 + sum((n - 1) * step for n, step in zip(tensor.size, tensor.strides, strict=True))


for row, applies in {
    "scalar": lambda t: not t.size,
    "contiguous": lambda t: t.strides == contiguous(t.size),
    "named-dtype": lambda t: not t.dtype.storage,
    "parameter": lambda t: t.traits.get("parameter"),
    "half": lambda t: t.dtype.name in ("float16", "bfloat16"),
}.items():
    row_mutant("VIEW-OFFSET", IgnoresOffset, row, applies=staticmethod(applies))

for row, applies in {
    "vector": lambda t: len(t.size) == 1,
    "last-is-1": lambda t: t.strides[-1:] == (1,),
    "whole-storage": lambda t: math.prod(t.size) == t.storage.count,
    "no-gaps": lambda t: math.prod(t.size) == span(t),
    "descending": lambda t: list(t.strides) == sorted(t.strides, reverse=True),
    "first-fits": lambda t: t.strides[:1] == contiguous(t.size)[:1],
    "square": lambda t: len(t.size) == 2 and t.size[0] == t.size[1],
    "rank-past-4": lambda t: len(t.size) > 4,
    "named-dtype": lambda t: not t.dtype.storage,
    "half": lambda t: t.dtype.name in ("float16", "bfloat16"),
}.items():
    row_mutant("VIEW-STRIDES", IgnoresStrides, row, applies=staticmethod(applies))

for confined in (OnlyInLegacy, OnlyInTar):
    for rule, base in (("VIEW-OFFSET", IgnoresOffset), ("VIEW-STRIDES", IgnoresStrides)):
        mutant(rule)(type(base.__name__ + confined.__name__, (confined, base), {}))


@mutant("VIEW-OFFSET")
class OffsetIsScaledByFour(Loader):
    def byte_positions(self, tensor):
        return super().byte_positions(replace(tensor, offset=0)) + 4 * tensor.offset


@mutant("VIEW-OFFSET")
class ComplexOffsetIsOfParts(Relocating):
    def moved(self, tensor):
        return replace(tensor, offset=tensor.offset // 2) if tensor.dtype.part else tensor


@mutant("VIEW-OFFSET")
class TensorEndsWithItsStorage(Loader):
    def check_bounds(self, tensor):
        require(self.last_position(tensor) + 1 == self.capacity(tensor), "another length")


@mutant("VIEW-OFFSET")
class OffsetHas16Bits(Relocating):
    def moved(self, tensor):
        return replace(tensor, offset=tensor.offset & 0xFFFF)


@mutant("VIEW-STRIDES")
class StridesAreOnlyAnOrder(Relocating):
    def moved(self, tensor):
        order = sorted(range(len(tensor.size)), key=lambda d: -tensor.strides[d])
        steps = dict(zip(order, contiguous([tensor.size[d] for d in order]), strict=True))
        return replace(tensor, strides=[steps[d] for d in sorted(steps)])


@mutant("VIEW-STRIDES")
class PermutationIsNotInverted(Relocating):
    def moved(self, tensor):
        order = sorted(range(len(tensor.size)), key=lambda d: -tensor.strides[d])
        ranked = [tensor.strides[d] for d in order]
        return replace(tensor, strides=[ranked[d] for d in order])


@mutant("VIEW-STRIDES")
class StrideOfZeroIsOne(Relocating):
    def moved(self, tensor):
        return replace(tensor, strides=[step or 1 for step in tensor.strides])


@mutant("VIEW-STRIDES")
class StrideHas16Bits(Relocating):
    def moved(self, tensor):
        return replace(tensor, strides=[step & 0xFFFF for step in tensor.strides])


@mutant("VIEW-STRIDES")
class MoreElementsThanStorageAreRefused(Loader):
    def check_bounds(self, tensor):
        require(math.prod(tensor.size) <= self.capacity(tensor), "too many elements")
        super().check_bounds(tensor)


@mutant("VIEW-STRIDES")
class UnusedStrideMustFit(Loader):
    def check_bounds(self, tensor):
        require(max(tensor.strides, default=0) <= self.capacity(tensor), "a long stride")
        super().check_bounds(tensor)


@mutant("VIEW-STRIDES")
class ExtentIsSizeTimesStride(Loader):
    def check_bounds(self, tensor):
        extents = [n * step for n, step in zip(tensor.size, tensor.strides, strict=True) if n > 1]
        require(tensor.offset + max(extents, default=0) <= self.capacity(tensor), "too long")
        super().check_bounds(tensor)


class Reshapes(Loader):
    def shape_of(self, tensor):
        return self.reshaped(list(tensor.size))


for row, reshaped in {
    "squeezed": lambda size: [n for n in size if n != 1],
    "one-is-scalar": lambda size: [] if size == [1] else size,
    "reversed": lambda size: size[::-1],
    "rank-4": lambda size: [math.prod(size[:-3]), *size[-3:]] if size[4:] else size,
    "rank-32": lambda size: [math.prod(size[:-31]), *size[-31:]] if size[32:] else size,
}.items():
    row_mutant("VIEW-SHAPE", Reshapes, row, reshaped=staticmethod(reshaped))
row_mutant("VIEW-EMPTY", Reshapes, "flat", reshaped=lambda _, size: [0] if 0 in size else size)


@mutant("VIEW-SHAPE")
class ScalarIsDropped(Loader):
    def found(self, value):
        return [pair for pair in super().found(value) if pair[1].size]


@mutant("VIEW-EMPTY")
class EmptyTensorIsDropped(Loader):
    def found(self, value):
        return [pair for pair in super().found(value) if 0 not in pair[1].size]


@mutant("VIEW-EMPTY")
class EmptyViewIsCheckedLikeOthers(Loader):
    def is_empty(self, tensor):
        return False


@mutant("VIEW-EMPTY")
class OnlyFirstLengthMakesEmpty(Loader):
    def is_empty(self, tensor):
        return tensor.size[:1] == (0,)


@mutant("VIEW-EMPTY")
class OffsetOfEmptyViewMustFit(Loader):
    def is_empty(self, tensor):
        require(tensor.offset <= self.capacity(tensor), "past the storage")
        return super().is_empty(tensor)


@mutant("VIEW-EMPTY")
class EmptyViewDividesByZero(Loader):
    def elements(self, tensor):
        if 0 in tensor.size[1:]:
            raise CrashError("a division by zero")
        return super().elements(tensor)


class NarrowsLengths(Loader):
    def size_of(self, size):
        return tuple(map(self.narrowed, super().size_of(size)))


for row, narrowed in {
    "int32": lambda n: abs(signed(n, 32)),
    "float32": lambda n: int(np.float32(n)),
}.items():
    row_mutant("VIEW-WIDE", NarrowsLengths, row, narrowed=staticmethod(narrowed))


class OffsetIsRefusedFrom(Loader):
    def offset_of(self, offset):
        require(super().offset_of(offset) < 2**self.width, "too large")
        return offset


class StrideIsRefusedFrom(Loader):
    def strides_of(self, strides, size):
        strides = super().strides_of(strides, size)
        require(max(strides, default=0) < 2**self.width, "too large")
        return strides


for width in (31, 32):
    row_mutant("VIEW-WIDE", OffsetIsRefusedFrom, width, width=width)
    row_mutant("VIEW-WIDE", StrideIsRefusedFrom, width, width=width)


# Only a lazy reader meets so large a storage without --large.
@mutant("VIEW-WIDE", "read_lazily")
class BytePositionHas32Bits(Loader):
    def byte_positions(self, tensor):
        return super().byte_positions(tensor) % 2**32


@mutant("VIEW-WIDE", "read_lazily")
class ProductOfIndexAndStrideHas32Bits(Loader):
    def positions(self, tensor):
        return (super().positions(tensor) - tensor.offset) % 2**32 + tensor.offset


@mutant("VIEW-WIDE", "read_lazily")
class LegacyCountHas32Bits(Loader):
    def read_count(self, stream):
        return super().read_count(stream) % 2**32


@mutant("VIEW-BOUNDS")
class BoundsAreNotChecked(Loader):
    def check_bounds(self, tensor):
        require(self.last_position(tensor) < 2**40, "no such address")


class BoundsAreNotCheckedIf(BoundsAreNotChecked):
    def check_bounds(self, tensor):
        (BoundsAreNotChecked if self.applies(tensor) else Loader).check_bounds(self, tensor)


for row, applies in {
    "scalar": lambda t: not t.size,
    "strided": lambda t: t.strides != contiguous(t.size),
    "empty-storage": lambda t: not t.storage.count,
}.items():
    row_mutant("VIEW-BOUNDS", BoundsAreNotCheckedIf, row, applies=staticmethod(applies))


@mutant("VIEW-BOUNDS")
class BoundsAreNotCheckedInLegacy(OnlyInLegacy, BoundsAreNotChecked):
    pass


@mutant("VIEW-BOUNDS")
class BoundsAreOffByOne(Loader):
    def capacity(self, tensor):
        return super().capacity(tensor) + 1


@mutant("VIEW-BOUNDS")
class BoundsOmitTheOffset(Loader):
    def last_position(self, tensor):
        require(tensor.offset < self.capacity(tensor), "past the storage")
        return super().last_position(tensor) - tensor.offset


@mutant("VIEW-BOUNDS")
class BoundsTakeTheLongestDimension(Loader):
    def last_position(self, tensor):
        steps = zip(tensor.size, tensor.strides, strict=True)
        return tensor.offset + max(((n - 1) * step for n, step in steps), default=0)


@mutant("VIEW-BOUNDS")
class NamedDtypeIsBoundedByBytes(Loader):
    def capacity(self, tensor):
        return tensor.storage.count * tensor.dtype.per_byte


@mutant("VIEW-BOUNDS")
class LastElementMayBePartial(Loader):
    def capacity(self, tensor):
        size = tensor.storage.count * tensor.storage.dtype.size
        return -(-size // tensor.dtype.size) * tensor.dtype.per_byte


@mutant("VIEW-BOUNDS")
class StorageViewIsBoundedByItsRoot(Loader):
    def capacity(self, tensor):
        rest = tensor.storage.memory.size - tensor.storage.start
        return rest // tensor.dtype.size * tensor.dtype.per_byte


class BoundsCheckWraps(Loader):
    def check_bounds(self, tensor):
        unit = tensor.dtype.size if self.in_bytes else 1
        last = self.last_position(tensor) * unit
        require(last % 2**self.width < self.capacity(tensor) * unit, "past the storage")
        if last >= 2**self.width:
            raise CrashError("a read out of bounds")


for width in (32, 64):
    row_mutant("VIEW-BOUNDS", BoundsCheckWraps, width, width=width, in_bytes=False)
    row_mutant("VIEW-BOUNDS", BoundsCheckWraps, f"{width}-bytes", width=width, in_bytes=True)


@mutant("VIEW-MALFORMED")
class NegativeOffsetCountsFromTheEnd(Loader):
    def view(self, storage, dtype, offset, size, strides):
        if type(offset) is int and offset < 0:
            offset += storage.count
        return super().view(storage, dtype, offset, size, strides)


@mutant("VIEW-MALFORMED")
class NegativeStrideWalksBackwards(Loader):
    def strides_of(self, strides, size):
        super().strides_of([abs(s) if type(s) is int else s for s in strides], size)
        return tuple(strides) or contiguous(size)


@mutant("VIEW-MALFORMED")
class NegativeLengthIsEmpty(Loader):
    def size_of(self, size):
        return super().size_of([max(n, 0) if type(n) is int else n for n in size])


class TakesFloats(Loader):
    def whole(self, number, part):
        return int(number) if part == self.part and type(number) is float else number

    def view(self, storage, dtype, offset, size, strides):
        size, strides = (
            [self.whole(n, "size") for n in size],
            [self.whole(n, "stride") for n in strides],
        )
        return super().view(storage, dtype, self.whole(offset, "offset"), size, strides)


for part in ("offset", "size", "stride"):
    row_mutant("VIEW-MALFORMED", TakesFloats, part, part=part)


@mutant("VIEW-MALFORMED")
class SurplusStridesAreIgnored(Loader):
    def strides_of(self, strides, size):
        return super().strides_of(strides[: len(size)], size)


@mutant("VIEW-MALFORMED")
class MissingStridesAreOne(Loader):
    def strides_of(self, strides, size):
        return super().strides_of(strides and [*strides, *[1] * (len(size) - len(strides))], size)


@mutant("VIEW-MALFORMED")
class EmptyViewIsNotChecked(Loader):
    def view(self, storage, dtype, offset, size, strides):
        if 0 in size:
            offset, strides = 0, ()
        return super().view(storage, dtype, offset, size, strides)


@mutant("VIEW-KEEP", VALUE)
class EveryTensorHasItsOwnStorage(Loader):
    def label(self, storage):
        return self.labels.setdefault(object(), len(self.labels))


@mutant("VIEW-KEEP", VALUE)
class EqualStoragesAreOne(Loader):
    def label(self, storage):
        data = storage.memory.read(0, min(storage.memory.size, 256))
        return self.labels.setdefault(data, len(self.labels))


@mutant("VIEW-KEEP", VALUE)
class SharingIsByKeyAndDtype(Loader):
    def place(self, tensor):
        return super().place(tensor) | {"storage": f"{self.label(tensor.storage)}{tensor.dtype}"}


@mutant("VIEW-KEEP", VALUE)
class BareStorageIsACopy(Loader):
    def storage_fields(self, storage):
        return super().storage_fields(replace(storage, memory=replace(storage.memory)))


@mutant("VIEW-KEEP", VALUE)
class LegacyStoragesAreNotShared(OnlyInLegacy, EveryTensorHasItsOwnStorage):
    pass


@mutant("VIEW-KEEP", VALUE)
class ParameterIsACopy(Loader):
    def place(self, tensor):
        own = {"storage": f"own {id(tensor)}"} if tensor.traits.get("parameter") else {}
        return super().place(tensor) | own


@mutant("VIEW-KEEP", VALUE)
class ReportedOffsetIsInBytes(Loader):
    def place(self, tensor):
        return super().place(replace(tensor, offset=tensor.offset * tensor.dtype.size))


@mutant("VIEW-KEEP", VALUE)
class ReportedOffsetOmitsStorageView(Loader):
    def place(self, tensor):
        return super().place(tensor) | {"offset": tensor.offset}


@mutant("VIEW-KEEP", VALUE)
class ReportedStridesAreContiguous(Loader):
    def place(self, tensor):
        return super().place(tensor) | {"stride": contiguous(tensor.size)}


class IgnoresFlag(Loader):
    def applies(self, tensor):
        return True

    def flagged(self, rows, tensor):
        flags = tensor.flags - {self.flag} if self.applies(tensor) else tensor.flags
        return super().flagged(rows, replace(tensor, flags=flags))


for flag in ("conj", "neg"):
    rule = f"VIEW-{flag.upper()}"
    row_mutant(rule, IgnoresFlag, flag, flag=flag)
    for row, applies in {
        "both": lambda t: len(t.flags) == 2,
        "named-dtype": lambda t: not t.dtype.storage,
        "strided": lambda t: t.strides != contiguous(t.size),
        "parameter": lambda t: t.traits.get("parameter"),
    }.items():
        row_mutant(rule, IgnoresFlag, f"{flag}-{row}", flag=flag, applies=staticmethod(applies))
    name = f"IgnoresFlagOnlyInLegacy-{flag}"
    mutant(rule)(type(name, (OnlyInLegacy, IgnoresFlag), {"flag": flag}))


@mutant("VIEW-CONJ")
class ConjNegatesTheRealPart(Loader):
    def conjugated(self, rows, dtype):
        return self.with_signs_flipped(rows, [dtype.size // 2 - 1])


@mutant("VIEW-CONJ")
class ConjAssumesComplex64(Loader):
    def conjugated(self, rows, dtype):
        return self.with_signs_flipped(rows, slice(7, None, 8))


@mutant("VIEW-NEG")
class NegFlipsTheSignBitOfIntegers(Loader):
    def negated(self, rows, dtype):
        return super().negated(rows, dtype) if dtype.part else self.with_signs_flipped(rows, [-1])


@mutant("VIEW-NEG")
class NegLeavesTheImaginaryPart(Loader):
    def negated(self, rows, dtype):
        rows = super().negated(rows, dtype)
        return self.conjugated(rows, dtype) if dtype.part else rows


@mutant("VIEW-NEG")
class NegSetsTheSignBit(Loader):
    def negated(self, rows, dtype):
        rows = super().negated(rows, dtype)
        rows[:, -1] |= 0x80 if dtype.kind == "float" else 0
        return rows


@mutant("VIEW-NEG")
class NegSaturates(Loader):
    def negated(self, rows, dtype):
        if dtype.kind != "int":
            return super().negated(rows, dtype)
        least = -np.iinfo(dtype.numpy).max
        return (-np.maximum(rows.copy().view(dtype.numpy), least)).view(np.uint8)
