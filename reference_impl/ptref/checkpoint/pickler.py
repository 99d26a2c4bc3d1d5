"""A value as a checkpoint's pickle, and the storages that it refers to."""

import enum
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from ptref.checkpoint import soundness
from ptref.checkpoint import stencil as stencils
from ptref.checkpoint.stencil import Stencil
from ptref.checkpoint.weights_only import Admission
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.pickles.inert import Global, Object
from ptref.pickles.writer import Distinct, PersistentId, Pickler
from ptref.values import arrays, plain
from ptref.values.composite import NestedTensor
from ptref.values.dtypes import UNTYPED
from ptref.values.plain import Layout
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor

_GETATTR = Global("builtins", "getattr")
_OF_NUMPY_ALONE = (np.datetime64, np.timedelta64, np.void)  # As Python's, they would lose a part.
_LONGEST_LONG1 = 255 * 8 - 1  # In bits.


class CheckpointPickler(Pickler):
    def __init__(
        self,
        limits: Limits,
        *,
        legacy: bool = False,
        weights_only: bool = True,
        keep_devices: bool = False,
        keep_numpy: bool = False,
    ) -> None:
        super().__init__()
        self.storages: dict[Hashable, tuple[str, Storage]] = {}  # Each with its key.
        self._legacy = legacy
        self._limits = limits
        self._admission = Admission(enforced=weights_only)
        self._keep_devices = keep_devices
        self._keep_numpy = keep_numpy
        self._stand_ins: dict[int, tuple[Any, Any]] = {}  # Each with its value, to keep the id.
        self._begun: set[int] = set()  # The ids of inert objects.
        self._layouts: dict[Layout, Layout] = {}
        self._stencils: dict[Hashable, Stencil] = {}
        self.writers[Layout] = self._write_layout
        if not (legacy or keep_devices or keep_numpy):
            self.writers |= {Tensor: self._write_dense, np.ndarray: self._write_dense}

    def dump(self, value: Any) -> bytes:
        try:
            return super().dump(value)
        except RecursionError:
            message = "the value is nested more deeply than Python's recursion limit allows"
            raise FormatError("SAVE-VALUE", message) from None
        finally:
            self.writers.clear()  # They refer to it, and would keep its memo until a collection.

    def _write_layout(self, layout: Layout) -> None:
        """PyTorch has one object for each layout, so the memo has it after the first time."""
        if not self.recall(first := self._layouts.setdefault(layout, layout)):
            self.write_reduced(first)

    def _write_dense(self, value: Any) -> None:
        """By a stencil if it can, and otherwise as any other value."""
        is_array = type(value) is np.ndarray
        if is_array and (self._keep_numpy or value.dtype.kind in "SU"):
            return self.write_reduced(value)
        tensor = Tensor.from_numpy(value) if is_array else value
        storage, index = tensor.storage, len(self.memo) + self.unnamed
        stencil = self._stencil_for(tensor) if index >= stencils.FIRST_INDEX else None
        if stencil is None or (place := _place(storage)) in self.storages:
            return self.write_reduced(value)
        key = Distinct(len(self.storages))
        self.storages[place] = (key, storage)
        self.memo[id(key)] = (index, key)
        self.unnamed += stencil.puts - 1
        self.emit(stencil.filled(key, index))
        return self.remember(value)

    def _stencil_for(self, tensor: Tensor) -> Stencil | None:
        storage = tensor.storage
        is_special = tensor.is_parameter or tensor.subclass or tensor.has_attributes
        if is_special or tensor.conj or tensor.neg or storage.dtype != tensor.dtype:
            return None
        view = (tensor.offset, tuple(tensor.shape), tuple(tensor.stride))
        likeness = (tensor.dtype, storage.nbytes, view, tensor.requires_grad)
        soundness.check_storage(storage)
        if likeness not in self._stencils:
            soundness.call_for(tensor, self._limits)
            cls = Global("torch", storage.element.storage or "")
            named = (stencils.REBUILD, stencils.HOOKS, stencils.TAG, stencils.DEVICE, cls)
            if not all(map(self.fetching, named)):
                return None
            self._stencils[likeness] = Stencil(tensor, cls, self.fetching)
        return self._stencils[likeness]

    def reduce(self, value: Any) -> Any:
        if isinstance(value, Storage):
            return self._identifier(value)
        if isinstance(value, dict | list | tuple | np.ndarray):
            soundness.check_subclass(value)
        if self._keep_numpy and (kept := arrays.reduce(value)):
            return kept
        if isinstance(value, np.ndarray) and (
            value.dtype.kind not in "SU" or self._admission.enforced
        ):
            value = Tensor.from_numpy(value)
        elif isinstance(value, NestedTensor) and self._legacy:  # It needs their sizes too early.
            self._admission.exclude("a nested tensor in a legacy stream")
        is_tensor = isinstance(value, AnyTensor)
        call = soundness.call_for(value, self._limits) if is_tensor else plain.reduce(value)
        if call:
            self._admission.note_own(call)
            return call
        if isinstance(value, Object):
            self._admission.exclude(f"the inert object {value.name[:80]!r}")
        if id(value) not in self._stand_ins:  # One for each, so that what is shared stays so.
            self._stand_ins[id(value)] = (_plainer(value), value)
        plainer = self._stand_ins[id(value)][0]
        return super().reduce(value) if plainer is None else plainer

    def write_call(self, call: Object, value: Any) -> None:
        """An inert object's class expects its arrays back, and not tensors in their place."""
        before = self._keep_numpy
        self._keep_numpy |= call is value
        if call is value:
            self._begin(call)
        super().write_call(call, value)
        self._keep_numpy = before

    def _begin(self, call: Object) -> None:
        """Met again before it is in the memo, it would be called with a half-filled container."""
        if id(call) in self._begun and any(isinstance(each, list | dict) for each in call.args):
            message = f"the object {call.name[:80]!r} is within the arguments that make it"
            raise FormatError("SAVE-VALUE", f"{message}, so it might not load again")
        self._begun.add(id(call))

    def write_global(self, value: Global) -> None:
        outer, _, inner = value.name.rpartition(".")
        if outer:  # Protocol 2 has no name for a class within a class.
            self.write_call(Object(_GETATTR, (Global(value.module, outer), inner)), value)
            return
        self._admission.check_global(value)
        super().write_global(value)

    def write_int(self, value: int) -> None:
        super().write_int(value)
        if max(value, ~value).bit_length() > _LONGEST_LONG1:
            self._admission.exclude("an integer of more than 255 bytes")
            self.remember(value)

    def write_again(self, value: Any, drop: bytes) -> None:
        self._admission.exclude(f"a {type(value).__name__} that holds itself")
        super().write_again(value, drop)

    def _identifier(self, storage: Storage) -> PersistentId:
        """PyTorch gives all references to one key the first one's dtype (STORAGE-TWO-TYPES)."""
        soundness.check_storage(storage)
        if not storage.element.storage:  # Only the C++ pickler has a class for it.
            storage = replace(storage, dtype=None)
        key, _ = self.storages.setdefault(_place(storage), (Distinct(len(self.storages)), storage))
        # PyTorch cannot load an untyped storage from a legacy stream (LEGACY-UNTYPED).
        storage = replace(storage, dtype=storage.element.name) if self._legacy else storage
        cls = Global("torch", storage.element.storage or "") if storage.dtype else UNTYPED
        device = Distinct(storage.device) if self._keep_devices else stencils.DEVICE
        count = storage.nbytes // storage.element.size
        view = (None,) if self._legacy else ()
        return PersistentId(
            (stencils.TAG, cls, key, stencils.DEVICE if device == "cpu" else device, count, *view)
        )


def _place(storage: Storage) -> Hashable:
    return storage.memory, storage.start, storage.nbytes, storage.nbytes and storage.element


def _plainer(value: Any) -> Any:
    """numpy's numbers become Python's, and subclasses that add nothing to the data their bases."""
    if isinstance(value, np.ndarray | np.dtype):
        return arrays.reduce(value)
    if isinstance(value, np.generic) and not isinstance(value, _OF_NUMPY_ALONE):
        return None if isinstance(item := value.item(), np.generic) else item
    for base in () if isinstance(value, enum.Enum) else (dict, list, tuple):
        if isinstance(value, base):
            return base(value)
    return None
