"""What a pickle names and calls, kept as data (GLOBAL-INERT)."""

from dataclasses import dataclass, field
from typing import Any

# Protocols 0 to 2 spell names as Python 2 did (PICKLE-PYTHON2).
_NEW_MODULES = {"__builtin__": "builtins", "copy_reg": "copyreg"}
_NEW_BUILTINS = {"xrange": "range", "unicode": "str", "long": "int"}
_OLD_MODULES = {new: old for old, new in _NEW_MODULES.items()}
_OLD_BUILTINS = {new: old for old, new in _NEW_BUILTINS.items()}


@dataclass(frozen=True, slots=True)
class Global:
    """The name of a class, a function or a constant, such as torch.float16."""

    module: str
    name: str
    dotted: str = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "dotted", f"{self.module}.{self.name}")

    def __hash__(self) -> int:
        return hash(self.dotted)

    @classmethod
    def parse(cls, dotted: str) -> "Global":
        module, _, name = dotted.rpartition(".")
        return cls(module, name)

    def __str__(self) -> str:
        return self.dotted

    def from_python2(self) -> "Global":
        names = _NEW_BUILTINS if self.module == "__builtin__" else {}
        return Global(_NEW_MODULES.get(self.module, self.module), names.get(self.name, self.name))

    def to_python2(self) -> "Global":
        names = _OLD_BUILTINS if self.module == "builtins" else {}
        return Global(_OLD_MODULES.get(self.module, self.module), names.get(self.name, self.name))


@dataclass(eq=False, slots=True)
class Object:
    """A call that was not made, and all that the pickle then did to its result."""

    callable: "Global | Object"
    args: tuple[Any, ...] = ()
    state: Any = None  # Usually a dict of its attributes.
    items: list[Any] = field(default_factory=list)  # What was appended to it.
    pairs: dict[Any, Any] = field(default_factory=dict)  # What was set in it.
    kwargs: dict[str, Any] = field(default_factory=dict)
    new: bool = False  # Whether the call is to the class's __new__.

    @property
    def name(self) -> str:
        """The dotted name of its class or function; empty if a call gave that too."""
        return str(self.callable) if isinstance(self.callable, Global) else ""

    def __str__(self) -> str:
        """Without its parts, which can be of any size."""
        return f"{self.name or '...'}(...)"
