"""What a module holds, beyond the values of a checkpoint."""

from dataclasses import dataclass, field


class TypedList(list):
    tag = None


class TypedDict(dict):
    tag = None


@dataclass(eq=False)
class Instance:
    name: str | None  # None until a writer names its class.
    attributes: dict = field(default_factory=dict)
    is_module: bool = True
    parameters: tuple = ()
    buffers: tuple = ()


@dataclass(eq=False)
class Opaque:
    name: str
    state: object = None
    setstate: object = None  # The function, which only a flatbuffer stores.


@dataclass(frozen=True)
class Member:
    name: str
    value: object


@dataclass(eq=False)
class Function:
    name: str
    instructions: list
    operators: list
    constants: list
    types: list
    register_size: int
    arguments: list  # Each is a name, a type and a default.
    returns: list
    handles: list | None = None
    owner: str | None = None


def tagged(container, tag):
    made = TypedDict(container) if isinstance(container, dict) else TypedList(container)
    made.tag = tag
    return made


def is_module(value):
    return isinstance(value, Instance) and value.is_module
