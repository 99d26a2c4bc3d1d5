"""Values as the C++ pickler writes them, which is nearly all that its unpickler reads."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ptref.memory import Memory
from ptref.modules.allowed_values import encoded, plain, refusal
from ptref.modules.declaring import Declarer
from ptref.modules.model import OpaqueObject, ScriptEnum, ScriptObject
from ptref.pickles import opcodes as op
from ptref.pickles.inert import Global, Object
from ptref.pickles.writer import PersistentId, Pickler
from ptref.values import dtypes, sparse, typed, views
from ptref.values.composite import MetaTensor
from ptref.values.plain import Device
from ptref.values.quantized import QuantizedTensor
from ptref.values.sparse import SparseTensor
from ptref.values.storage import Storage
from ptref.values.tensor import Tensor

_BUILDER_OF = {kind: name for name, kind in typed.BUILDERS.items()}
_LAYOUT_NUMBERS = {name: number for number, name in sparse.CPP_LAYOUTS.items()}

Storages = dict[Hashable, tuple[str, Storage]]  # Each with its key.


@dataclass(eq=False)
class _Bare:
    """A list or a dict without the call that gives it a type."""

    container: Any


class ScriptPickler(Pickler):
    """Its storages are added to `storages`, under numbers that end in `suffix`."""

    def __init__(
        self,
        declarer: Declarer,
        storages: Storages,
        suffix: str = "",
        *,
        tags: bool = True,
        keep_devices: bool = False,
    ) -> None:
        super().__init__()
        self._declarer = declarer
        self._storages = storages
        self._suffix = suffix
        self._tags = tags  # Whether a list or a dict without a type is given one.
        self._keep_devices = keep_devices
        self._places: dict[Memory, Hashable] = {}
        self._entered: set[int] = set()
        self._own_names: set[Global] = set()
        for kind in (list, typed.ScriptList, dict, typed.ScriptDict):
            self.writers[kind] = self._write_tagged
        self.writers |= {
            ScriptObject: self._write_object,
            OpaqueObject: self._write_object,
            ScriptEnum: self._write_enum,
            _Bare: self._write_bare,
        }

    def write(self, value: Any) -> None:
        if id(value) in self._entered:  # The C++ unpickler memoizes only what is finished.
            raise refusal(f"a {type(value).__name__} in a module cannot hold itself")
        self._entered.add(id(value))
        super().write(value)
        self._entered.remove(id(value))

    def reduce(self, value: Any) -> Any:
        if isinstance(value, Object | PersistentId):
            return value
        match held := plain(value):
            case Tensor() | QuantizedTensor() | SparseTensor():
                return self._tensor(held)
            case MetaTensor():
                return self._meta(held)
            case Device():
                return self._call("torch.device", str(held))
            case complex():
                return self._call("builtins.complex", held.real, held.imag)
            case dict() | list() | tuple():  # It was a subclass, such as OrderedDict.
                return held
        self._declarer.type_of(held)  # It refuses what no module can hold.
        return held

    def write_long(self, value: int, length: int) -> None:
        super().write_long(plain(value), 8)  # It takes no other length.

    def encoded(self, text: str) -> bytes:
        return encoded(text)

    def write_global(self, value: Global) -> None:
        if value not in self._own_names or not str(value).isprintable():
            raise refusal(f"a module cannot name {str(value)[:80]!r}")
        self.emit(op.GLOBAL + encoded(f"{value.module}\n{value.name}\n"))
        self.remember(value)

    def write_items(
        self, items: Sequence[tuple[Any, ...]], one: bytes, many: bytes, *, plain: bool
    ) -> None:
        if items:  # It has no opcode for a single item.
            self.emit(op.MARK)
            for item in items:
                for part in item:
                    self.write(part)
            self.emit(many)

    def _name(self, dotted: str) -> Global:
        self._own_names.add(name := Global.parse(dotted))
        return name

    def _call(self, dotted: str, *args: Any) -> Object:
        return Object(self._name(dotted), args)

    def _write_bare(self, bare: _Bare) -> None:
        if isinstance(bare.container, dict):
            self.emit(op.EMPTY_DICT)
            self.write_items(list(bare.container.items()), b"", op.SETITEMS, plain=True)
        else:
            self.emit(op.EMPTY_LIST)
            self.write_items([(item,) for item in bare.container], b"", op.APPENDS, plain=True)

    def _write_tagged(self, value: Any) -> None:
        if not self._tags and type(value) in (list, dict):
            self._write_bare(_Bare(value))
            self.remember(value)
            return
        tag = self._declarer.tag_of(plain(value))
        name = f"{typed.MODULE}.{_BUILDER_OF.get(tag, typed.TAGGER)}"
        self.write_call(self._call(name, _Bare(value), *[tag] * (tag not in _BUILDER_OF)), value)

    def _write_object(self, value: ScriptObject | OpaqueObject) -> None:
        self.write(self._name(self._declarer.class_of(value)))
        self.emit(op.EMPTY_TUPLE + op.NEWOBJ)
        if isinstance(value, OpaqueObject):
            self.write(value.state)
        else:
            self.write(_Bare(self._declarer.attributes(value)))
        self.emit(op.BUILD)
        self.remember(value)

    def _write_enum(self, value: ScriptEnum) -> None:
        self.write(self._name(self._declarer.class_of(value)))
        self.write(value.value)
        self.emit(op.REDUCE)

    def _tensor(self, tensor: Tensor | QuantizedTensor | SparseTensor) -> Object:
        hooks = self._call("collections.OrderedDict")
        grad, shape = tensor.requires_grad, (*map(int, tensor.shape),)
        if isinstance(tensor, SparseTensor):
            if tensor.layout not in _LAYOUT_NUMBERS:
                raise refusal(f"a module cannot hold a {tensor.layout} tensor")
            head = (_LAYOUT_NUMBERS[tensor.layout], shape, grad)
            return self._rebuild("sparse_tensor", *head, *tensor.indices, tensor.values, hooks)
        view = (self._identifier(tensor), int(tensor.offset), shape, (*map(int, tensor.stride),))
        if isinstance(tensor, Tensor):
            flags = {name: True for name in ("conj", "neg") if getattr(tensor, name)}
            return self._rebuild("tensor_v2", *view, grad, hooks, *filter(None, [flags]))
        if isinstance(tensor.scale, Tensor):
            scheme, scaling = "per_channel_affine", (tensor.scale, tensor.zero_point, tensor.axis)
            return self._rebuild("qtensor", *view, (self._torch(scheme), *scaling), grad, hooks)
        both = (self._torch("per_tensor_affine"), float(tensor.scale), tensor.zero_point)
        return self._rebuild("qtensor", *view, both, grad, hooks)

    def _meta(self, tensor: MetaTensor) -> Object:
        """Its storage has the whole count, and an empty record (SCRIPT-META)."""
        empty = Tensor.from_numpy(np.zeros(0, np.uint8)).storage
        key, _ = self._storages.setdefault(tensor, (f"{len(self._storages)}{self._suffix}", empty))
        _, shape, stride = views.checked(0, tensor.shape, tensor.stride)
        cls = self._torch(dtypes.BY_NAME[tensor.dtype].cpp_storage)
        storage = PersistentId(("storage", cls, key, "meta", views.extent(shape, stride)))
        hooks = self._call("collections.OrderedDict")
        return self._rebuild("tensor_v2", storage, 0, shape, stride, tensor.requires_grad, hooks)

    def _torch(self, name: str) -> Global:
        return self._name(f"torch.{name}")

    def _rebuild(self, what: str, *args: Any) -> Object:
        return self._call(f"torch._utils._rebuild_{what}", *args)

    def _identifier(self, tensor: Tensor | QuantizedTensor) -> PersistentId:
        """Only the storage's class gives the dtype, so a storage cannot have two."""
        element, storage = dtypes.BY_NAME[tensor.dtype], tensor.storage
        count = storage.nbytes // element.size
        place = (storage.memory, storage.start, count, element)
        if count and self._places.setdefault(storage.memory, place) != place:
            raise refusal("an archive cannot share a storage between two dtypes; copy one tensor")
        key, _ = self._storages.setdefault(
            place,
            (f"{len(self._storages)}{self._suffix}", replace(storage, nbytes=count * element.size)),
        )
        device = storage.device if self._keep_devices else "cpu"
        return PersistentId(("storage", self._torch(element.cpp_storage), key, device, count))
