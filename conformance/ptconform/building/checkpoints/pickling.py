"""A script's value as the pickle of a checkpoint, and the storages that it comes to name."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ptconform.building.archives.recipe import Holding, Patch, Record
from ptconform.building.checkpoints.dialects import Dialect
from ptconform.building.recipe import Form
from ptconform.catalog.dtypes import all_dtypes
from ptconform.values import nn_modules
from ptconform.values.model import KeyOf, content, swapped
from ptref import AnyTensor, Global, Layout, Memory, Object, Storage, Tensor
from ptref.pickles.writer import Distinct, PersistentId
from ptref.values import arrays, plain, reduce
from ptref.values.dtypes import UNTYPED

_SOURCE = ("models.py", "class Net(nn.Module):\n    pass\n")


def address(number: int) -> int:
    """A key as old formats have it. As text or as numbers, the keys sort unlike their first use."""
    return 94_000_000_000_000 + (number * 7 + 5) % 11 * 1_000_000_000_000 + number * 64


def storage_class(storage: Storage) -> Global:
    return Global("torch", str(all_dtypes()[storage.dtype].storage)) if storage.dtype else UNTYPED


@dataclass
class Stored:
    key: Any
    storage: Storage  # The first to name it, but never a view.
    unit: int  # What a big-endian machine reverses.

    def record(self, folder: str, form: Form) -> Record:
        data, name = content(self.storage.memory), f"{folder}{self.key}"
        unit = self.unit if form.big_endian else 1
        if data.extents and len(data.extents[0][1]) == data.size:
            return Holding(name=name, data=swapped(data.to_bytes(), unit))
        islands = tuple(Patch(at, swapped(part, unit).hex()) for at, part in data.extents)
        return Record(name=name, hole=data.size, islands=islands)


class CheckpointDialect(Dialect, ABC):
    # What comes before the source of a module's class in a persistent id. None if there is none.
    source_tag: tuple[str, ...] | None = None

    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self.stored: dict[Memory, Stored] = {}
        self.views: dict[Storage, int] = {}
        self._form = form
        self._layouts: dict[Layout, Layout] = {}
        self._has_source = False

    @abstractmethod
    def usual_key(self, number: int) -> Any:
        """Of the storage that is the `number`th to be used."""

    @abstractmethod
    def identifier(self, storage: Storage) -> Any:
        """What the storage's persistent id holds."""

    def write(self, value: Any) -> None:
        if value is nn_modules.MODULE and self.source_tag is not None and not self._has_source:
            self._has_source = True
            value = PersistentId((*self.source_tag, value, *_SOURCE))
        super().write(self._layouts.setdefault(value, value) if type(value) is Layout else value)

    def reduce(self, value: Any) -> Any:
        if isinstance(value, KeyOf):
            return self.store(value.storage).key
        if isinstance(value, Storage):
            return PersistentId(self.identifier(value))
        if isinstance(value, Tensor):
            self.store(value.storage).unit = all_dtypes()[value.dtype].unit
        if isinstance(value, AnyTensor):
            return reduce.reduce(value)
        return plain.reduce(value) or self._numpy(value) or super().reduce(value)

    def store(self, storage: Storage) -> Stored:
        if storage.memory not in self.stored:
            number = len(self.stored)
            key = self._form.keys[number] if self._form.keys else self.usual_key(number)
            if type(key) is str:  # Or a key "b" would be the script's "b".
                key = Distinct(key)
            whole = replace(storage, start=0, nbytes=storage.memory.size)
            unit = all_dtypes()[storage.element.name].unit
            self.stored[storage.memory] = Stored(key, whole, unit)
        return self.stored[storage.memory]

    def key_of(self, storage: Storage) -> Any:
        """Of a view, its own key."""
        if storage.is_view:
            return self.views.setdefault(storage, address(len(self.views) + 500))
        return self.store(storage).key

    def described(self, storage: Storage, key: Any) -> tuple[Any, ...]:
        device = "cpu" if storage.device == "cpu" else Distinct(storage.device)
        count = storage.memory.size // storage.element.size
        return "storage", storage_class(storage), key, device, count

    def _numpy(self, value: Any) -> Object | None:
        core = "numpy.core" if "python2" in self.habits else "numpy._core"
        if isinstance(value, np.dtype):
            return arrays.reduce_dtype(value)
        if isinstance(value, np.generic):
            return Object(Global(f"{core}.multiarray", "scalar"), (value.dtype, value.tobytes()))
        if not isinstance(value, np.ndarray):
            return None
        if self.protocol < 5:
            callee = Global(f"{core}.multiarray", "_reconstruct")
            return replace(arrays.reduce_array(value), callable=callee)
        order: Any = "C" if value.flags.c_contiguous else "F"
        args = (bytearray(value.tobytes(order)), value.dtype, value.shape, order)
        return Object(Global(f"{core}.numeric", "_frombuffer"), args)
