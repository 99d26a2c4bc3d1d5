"""A script's value in the dialect of the C++ pickler, opcode for opcode but for the memo."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ptconform.building.checkpoints.dialects import Dialect
from ptconform.building.checkpoints.pickling import Stored
from ptconform.building.recipe import Form
from ptconform.building.scripts import torchscript
from ptconform.catalog.dtypes import all_dtypes
from ptconform.values.model import KeyOf, Opcodes
from ptref import (
    AnyTensor,
    Device,
    Global,
    Memory,
    MetaTensor,
    OpaqueObject,
    QuantizedTensor,
    ScriptDict,
    ScriptEnum,
    ScriptList,
    ScriptObject,
    SparseTensor,
    Storage,
    Tensor,
)
from ptref.pickles import opcodes as op

_BUILDERS = {"int": "int", "float": "double", "bool": "bool", "Tensor": "tensor"}
_HOOKS = Opcodes((Global("collections", "OrderedDict"), op.EMPTY_TUPLE + op.REDUCE))


@dataclass(eq=False)
class _Loaded:
    """A persistent id. The memo has the storage that it gives, and not the id."""

    opcodes: Opcodes


def _marked(*parts: Any, end: bytes = op.TUPLE) -> Opcodes:
    return Opcodes((op.MARK, *parts, end))


def _called(name: str, *arguments: Any) -> Opcodes:
    return Opcodes((Global.parse(name), *arguments, op.REDUCE))


def _pairs(mapping: dict[Any, Any]) -> Opcodes:
    parts = [part for pair in mapping.items() for part in pair]
    return Opcodes((op.EMPTY_DICT, _marked(*parts, end=op.SETITEMS)))


class ScriptDialect(Dialect):
    """Several pickles can keep their storages in one `stored`."""

    def __init__(
        self, form: Form, stored: dict[Memory, Stored], suffix: str = "", prefix: str = ""
    ) -> None:
        """`suffix` ends each new key. `prefix` starts a key only in this pickle's ids."""
        super().__init__(form)
        self._form, self._stored, self._suffix, self._prefix = form, stored, suffix, prefix
        self._is_old = "old" in form.module.habits
        self._canonical: dict[Any, Any] = {}  # Equal texts are one in the memo, and so are ids.
        self.writers |= dict.fromkeys(
            (list, dict), lambda each: self.write(torchscript.typed(each))
        )

    def write(self, value: Any) -> None:
        if type(value) is str:
            value = self._canonical.setdefault(value, value)
        spelled = None if id(value) in self.memo else self._spelled(value)
        super().write(value if spelled is None else spelled)
        if spelled is not None and not isinstance(value, ScriptEnum | complex | KeyOf):
            self.remember(value)

    def write_int(self, value: int) -> None:
        if -(1 << 31) <= value < 1 << 31:
            super().write_int(value)
        else:
            self.emit(op.LONG1 + b"\x08" + value.to_bytes(8, "little", signed=True))

    def write_text(self, value: str) -> None:
        data = value.encode("utf-8", "surrogateescape")
        self.emit(op.BINUNICODE + op.U32.pack(len(data)) + data)
        self.remember(value)

    def write_global(self, value: Global) -> None:
        self.emit(op.GLOBAL + f"{value.module}\n{value.name}\n".encode())
        self.remember(value)

    def write_items(
        self, items: Sequence[tuple[Any, ...]], one: bytes, many: bytes, *, plain: bool
    ) -> None:
        if items:
            self.write(_marked(*(part for item in items for part in item), end=many))

    def _spelled(self, value: Any) -> Any:
        match value:
            case ScriptObject() | OpaqueObject():
                state = _pairs(value.attributes) if isinstance(value, ScriptObject) else value.state
                cls = Global.parse(str(value.class_name))
                return Opcodes((cls, op.EMPTY_TUPLE + op.NEWOBJ, state, op.BUILD))
            case ScriptEnum():
                return _called(value.class_name, value.value)
            case ScriptList() | ScriptDict():
                return self._container(value)
            case Device():
                return _called("torch.device", str(value), op.TUPLE1)
            case complex():
                return _called("builtins.complex", value.real, value.imag, op.TUPLE2)
            case AnyTensor():
                return self._tensor(value)
            case _Loaded():
                return value.opcodes
            case KeyOf():
                return Opcodes((self._store(value.storage, value.storage.element.name).key,))
        return None

    def _container(self, value: ScriptList | ScriptDict) -> Opcodes:
        if isinstance(value, dict):
            bare = _pairs(value)
        else:
            bare = Opcodes((op.EMPTY_LIST, _marked(*value, end=op.APPENDS)))
        if builder := _BUILDERS.get(value.type.removeprefix("List[")[:-1]):
            return _called(f"torch.jit._pickle.build_{builder}list", _marked(bare))
        tagged = _called("torch.jit._pickle.restore_type_tag", bare, value.type, op.TUPLE2)
        return bare if self._is_old else tagged

    def _tensor(self, tensor: AnyTensor) -> Opcodes:
        grad = tensor.requires_grad
        if isinstance(tensor, SparseTensor):
            head = ({"sparse_coo": 1, "sparse_csr": 2}[tensor.layout], _marked(*tensor.shape), grad)
            parts = _marked(*head, *tensor.indices, tensor.values, _HOOKS)
            return _called("torch._utils._rebuild_sparse_tensor", parts)
        if not isinstance(tensor, Tensor | QuantizedTensor | MetaTensor):
            raise ValueError(f"a module cannot hold a {type(tensor).__name__}")
        sizes = (_marked(*tensor.shape), _marked(*tensor.stride))
        view = (self._identifier(tensor), getattr(tensor, "offset", 0), *sizes)
        if not isinstance(tensor, QuantizedTensor):
            flags = {name: True for name in ("conj", "neg") if getattr(tensor, name, False)}
            parts = _marked(*view, grad, _HOOKS, *filter(None, [flags]))
            return _called("torch._utils._rebuild_tensor_v2", parts)
        axis = () if tensor.axis is None else (tensor.axis,)
        scheme = Global("torch", "per_channel_affine" if axis else "per_tensor_affine")
        scaling = _marked(scheme, tensor.scale, tensor.zero_point, *axis)
        return _called("torch._utils._rebuild_qtensor", _marked(*view, scaling, grad, _HOOKS))

    def _store(self, storage: Storage, dtype: str) -> Stored:
        number = len(self._stored)
        key = str(self._form.keys[number]) if number < len(self._form.keys) else str(number)
        made = Stored(key + self._suffix, storage, all_dtypes()[dtype].unit)
        return self._stored.setdefault(storage.memory, made)

    def _identifier(self, tensor: Tensor | QuantizedTensor | MetaTensor) -> Any:
        dtype = all_dtypes()[tensor.dtype]
        cls = Global("torch", str(dtype.storage or dtype.cpp_storage))
        if isinstance(
            tensor, MetaTensor
        ):  # The count is whole, and the record empty (SCRIPT-META).
            key = self._store(Tensor.from_numpy(np.zeros(0, np.uint8)).storage, dtype.name).key
            parts = _marked("storage", cls, key, "meta", math.prod(tensor.shape))
        else:
            key = f"{self._prefix}{self._store(tensor.storage, dtype.name).key}"
            count = tensor.storage.memory.size // dtype.size
            parts = _marked(
                "storage", cls, key, tensor.storage.device, count, *[None] * self._is_old
            )
        return self._canonical.setdefault((key, cls), _Loaded(Opcodes((parts, op.BINPERSID))))
