"""What a module's file holds, whichever its format. All of it is data, and none of it can run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from ptref.errors import MissingKeyError
from ptref.modules import type_names
from ptref.modules.frozen_constants import ReadConstants
from ptref.modules.type_names import typed_as
from ptref.values import walk
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor
from ptref.values.typed import ScriptDict, ScriptList


@dataclass(frozen=True, slots=True)
class ScriptEnum:
    class_name: str
    value: int | float | str


@dataclass(eq=False, slots=True)
class OpaqueObject(walk.Holder):
    """An object that only its `__setstate__` can make from `state` (SCRIPT-SETSTATE)."""

    class_name: str
    state: Any

    def steps(self) -> Iterable[walk.Step]:
        return [(walk.NO_KEY, self.state)]


@dataclass(eq=False, slots=True)
class ScriptObject(walk.Holder):
    """A module, an archive of the C++ API, or an instance of another TorchScript class."""

    attributes: dict[str, Any]
    parameters: tuple[str, ...] = ()
    buffers: tuple[str, ...] = ()
    class_name: str | None = None  # Without one, saving declares a class for it.
    is_module: bool = True
    offset: int | None = field(default=None, repr=False)  # Of what it was read from, for errors.
    # Its keys as they were read, where the file has no declaration to keep their order.
    stored_keys: tuple[str, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, entries: Mapping[str, Any], buffers: Iterable[str] = ()) -> Self:
        """As an OutputArchive takes them: each tensor that is no buffer is a parameter."""
        if not isinstance(entries, Mapping):
            raise TypeError(f"expected a dict of keys and values, got {type(entries).__name__}")
        attributes, buffers = {key: _stored(each) for key, each in entries.items()}, (*buffers,)
        for name in (name for name in buffers if name not in attributes):
            raise ValueError(f"the buffer {name!r} is none of the keys")
        tensors = (key for key, each in attributes.items() if isinstance(each, AnyTensor))
        are_buffers = set(buffers)
        return cls(attributes, tuple(key for key in tensors if key not in are_buffers), buffers)

    @classmethod
    def of_vector(cls, tensors: Iterable[Any]) -> Self:
        """As torch::save writes a vector of tensors, or one tensor (CPP-VECTOR)."""
        return cls.of({str(number): tensor for number, tensor in enumerate(tensors)})

    def __getitem__(self, name: str) -> Any:
        return self.read(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.attributes)

    def __contains__(self, name: object) -> bool:
        return name in self.attributes

    def __setitem__(self, name: str, value: Any) -> None:
        """An array takes the device and `requires_grad` of what it replaces; a list, the type."""
        stored, old = _stored(value), self.attributes.get(name)
        if stored is not value and isinstance(old, AnyTensor):
            stored.requires_grad = old.requires_grad and value.dtype.kind in "fc"
            if isinstance(old, Tensor):
                stored.storage.device = old.device
        elif stored is value and isinstance(old, ScriptList | ScriptDict):
            stored = typed_as(value, type_names.parse(old.type))
        self.attributes[name] = stored
        # A recurrent layer runs from this list, which PyTorch's own layers keep in step too.
        names, weights = map(self.attributes.get, ("_flat_weights_names", "_flat_weights"))
        if isinstance(names, list) and isinstance(weights, list):
            for index, each in enumerate(names[: len(weights)]):
                if isinstance(each, str) and each == name:
                    weights[index] = stored

    def keys(self) -> list[str]:
        return list(self.attributes)

    def read(self, *path: str, kind: type = object) -> Any:
        """The attribute at the end of a path of keys. The error has the path (CPP-MISSING)."""
        found: Any = self
        for depth, key in enumerate(path, 1):
            holder, wanted = found, kind if depth == len(path) else ScriptObject
            found = holder.attributes.get(key)
            if key not in holder.attributes or not isinstance(found, wanted):
                what = _KIND_NAMES.get(wanted, "key" if wanted is object else wanted.__name__)
                message = f"the file has no {what} {'.'.join(path[:depth])[:1000]!r}"
                raise MissingKeyError("CPP-MISSING", message, holder.offset)
        return found

    def vector(self) -> list[AnyTensor]:
        """The tensors under "0", "1" and so on, as far as they go (CPP-VECTOR)."""
        found: list[AnyTensor] = []
        while isinstance(tensor := self.attributes.get(str(len(found))), AnyTensor):
            found.append(tensor)
        return found

    def state_dict(self) -> dict[str, AnyTensor]:
        """Its parameters, its buffers, and those of its submodules (SCRIPT-STATE-DICT)."""
        return dict(walk.find(self, _state_steps))

    def steps(self) -> Iterable[walk.Step]:
        return self.attributes.items()


_KIND_NAMES: dict[type, str] = {ScriptObject: "submodule", AnyTensor: "tensor", Tensor: "tensor"}


def is_module(value: Any) -> bool:
    return isinstance(value, ScriptObject) and value.is_module


def _stored(value: Any) -> Any:
    return Tensor.from_numpy(value) if isinstance(value, np.ndarray) else value


def _state_steps(holder: Any) -> Iterable[walk.Step]:
    if not isinstance(holder, ScriptObject):
        return ()
    own = ((name, holder.attributes.get(name)) for name in holder.parameters + holder.buffers)
    children = (step for step in holder.steps() if is_module(step[1]))
    return [*(step for step in own if isinstance(step[1], AnyTensor)), *children]


class Instruction(NamedTuple):
    opcode: str
    x: int
    n: int


class Operator(NamedTuple):
    name: str
    overload: str
    arguments: int | None = None  # How many are passed; files before version 6 do not say.


class Argument(NamedTuple):
    name: str
    type: str
    default: Any = None


@dataclass(eq=False, slots=True)
class Function:
    """A method as the lite interpreter runs it."""

    name: str  # With its class, as "__torch__.M.forward".
    instructions: tuple[Instruction, ...]
    operators: tuple[Operator, ...] = ()
    constants: tuple[Any, ...] = ()
    types: tuple[str, ...] = ()
    register_size: int = 0
    arguments: tuple[Argument, ...] | None = None  # None if it has no schema.
    returns: tuple[Argument, ...] = ()
    debug_handles: tuple[int, ...] = ()


@dataclass(eq=False, slots=True)
class Module(walk.Holder):
    """A TorchScript archive, a lite one, an archive of the C++ API, or a flatbuffer module."""

    root: ScriptObject | OpaqueObject
    format: Literal["archive", "flatbuffer"] = "archive"
    sources: dict[str, str] = field(default_factory=dict, repr=False)  # By their qualifiers.
    constants: tuple[Any, ...] = ()
    extra_files: dict[str, bytes] = field(default_factory=dict, repr=False)
    functions: list[Function] = field(default_factory=list, repr=False)
    bytecode_version: int | None = None  # None for an archive without bytecode.
    version: int = 3  # Of an archive. It decides what some operators in the code mean.
    operator_version: int = 1  # Of a flatbuffer module, likewise.
    # The rest of an archive, such as debug records and traced inputs, as bytes yet unread.
    other_records: dict[str, Storage] = field(default_factory=dict, repr=False)
    read_constants: ReadConstants = field(default_factory=ReadConstants, repr=False)
    # Loading sets it for a module from a GPU, whose code may name that device.
    keep_devices: bool = False

    def both_constants(self) -> tuple[list[Any], list[Any]]:
        return [*self.constants], [each for f in self.functions for each in f.constants]

    def as_read(self) -> Self:
        self.read_constants = ReadConstants.of(*self.both_constants())
        return self

    def state_dict(self) -> dict[str, AnyTensor]:
        return dict(walk.find(self.root, _state_steps))

    def steps(self) -> Iterable[walk.Step]:
        constants = [(f"CONSTANTS.c{number}", each) for number, each in enumerate(self.constants)]
        # A function's constants are those of the code again, where there is code.
        for function in () if self.sources else self.functions:
            constants.append((function.name, function.constants))
        return [(walk.NO_KEY, self.root), *constants]
