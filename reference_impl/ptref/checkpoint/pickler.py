"""A value as a checkpoint's pickle, and the storages that it refers to."""

import enum
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from ptref.checkpoint import soundness
from ptref.checkpoint.weights_only import WeightsOnlyCheck
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.pickles import opcodes as op
from ptref.pickles.inert import Global, Object
from ptref.pickles.writer import Distinct, Pickler
from ptref.values import arrays, plain
from ptref.values.composite import NestedTensor
from ptref.values.dtypes import UNTYPED
from ptref.values.plain import Layout
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor

_GETATTR = Global("builtins", "getattr")
_OF_NUMPY_ALONE = (np.datetime64, np.timedelta64, np.void)  # As Python's, they would lose a part.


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
        self._weights_only = WeightsOnlyCheck(enforced=weights_only)
        self._keep_devices = keep_devices
        self._keep_numpy = keep_numpy
        self._stand_ins: dict[int, tuple[Any, Any]] = {}  # Each with its value, to keep the id.
        self._begun: set[int] = set()  # The ids of inert objects.
        self._layouts: dict[Layout, Layout] = {}
        self.writers |= {Storage: self._write_storage, Layout: self._write_layout}

    def dump(self, value: Any) -> bytes:
        try:
            return super().dump(value)
        except RecursionError:
            message = "the value is nested more deeply than Python's recursion limit allows"
            raise FormatError("SAVE-VALUE", message) from None
        finally:
            self.writers.clear()  # They refer to it, and would keep its memo until a collection.

    def _write_storage(self, storage: Storage) -> None:
        """PyTorch gives all references to one key the first one's dtype (STORAGE-TWO-TYPES)."""
        soundness.check_storage(storage)
        if storage.dtype and not storage.element.storage:  # Only C++ has a class for it.
            storage = replace(storage, dtype=None)
        element = storage.element
        key, _ = self.storages.setdefault(
            place_of(storage), (Distinct(len(self.storages)), storage)
        )
        # PyTorch cannot load an untyped storage from a legacy stream (LEGACY-UNTYPED).
        cls = element.storage_class if storage.dtype or self._legacy else UNTYPED
        device = (
            Distinct(storage.device) if self._keep_devices and storage.device != "cpu" else "cpu"
        )
        identifier = ("storage", cls, key, device, storage.nbytes // element.size)
        self.write_tuple((*identifier, None) if self._legacy else identifier)
        self.out += op.BINPERSID

    def _write_layout(self, layout: Layout) -> None:
        """PyTorch has one object for each layout, so the memo has it after the first time."""
        first = self._layouts.setdefault(layout, layout)
        (self.write if id(first) in self.memo else self.write_reduced)(first)

    def reduce(self, value: Any) -> Any:
        if isinstance(value, dict | list | tuple | np.ndarray):
            soundness.check_subclass(value)
        if self._keep_numpy and (kept := arrays.reduce(value)):
            return kept
        if isinstance(value, np.ndarray) and (
            value.dtype.kind not in "SU" or self._weights_only.enforced
        ):
            value = Tensor.from_numpy(value)
        elif isinstance(value, NestedTensor) and self._legacy:  # It needs their sizes too early.
            self._weights_only.exclude("a nested tensor in a legacy stream")
        is_tensor = isinstance(value, AnyTensor)
        call = soundness.call_for(value, self._limits) if is_tensor else plain.reduce(value)
        if call:
            self._weights_only.note_own(call)
            return call
        if isinstance(value, Object):
            self._weights_only.exclude(f"the inert object {value.name[:80]!r}")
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
        self._weights_only.check_global(value)
        super().write_global(value)

    def write_long(self, value: int, length: int) -> None:
        super().write_long(value, length)
        if length > 255:
            self._weights_only.exclude("an integer of more than 255 bytes")
            self.remember(value)

    def write_again(self, value: Any, drop: bytes) -> None:
        self._weights_only.exclude(f"a {type(value).__name__} that holds itself")
        super().write_again(value, drop)


def place_of(storage: Storage) -> Hashable:
    """Storages in one place have one key."""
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
