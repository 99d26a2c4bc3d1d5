"""A storage: a flat run of elements, of which tensors are views."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from ptref.memory import Memory
from ptref.values import dtypes


@dataclass(eq=False, slots=True)
class Storage:
    """Storages that share data have the same `memory`."""

    memory: Memory = field(repr=False)
    dtype: str | None  # None if it is untyped.
    nbytes: int
    device: str = "cpu"  # Where it was when it was saved.
    start: int = 0  # Only a storage view of an old file starts anywhere else (LEGACY-VIEW).

    @property
    def element(self) -> dtypes.DType:
        return dtypes.element_of(self.dtype)

    @property
    def is_view(self) -> bool:
        return self.nbytes != self.memory.size

    def peek(self) -> NDArray[Any]:
        """Its bytes, without keeping any that have not been read yet."""
        return self.memory.peek()[self.start : self.start + self.nbytes]

    def pieces(self) -> Iterable[bytes | memoryview]:
        if self.is_view:  # One storage can have many, so it is kept, and not read again for each.
            return [self.memory.fetch(self.start, self.start + self.nbytes).data]
        return self.memory.pieces()

    def numpy(self) -> NDArray[Any]:
        """Its elements, or its bytes if it is untyped."""
        return self.memory.fetch(self.start, self.start + self.nbytes).view(self.element.numpy)


Pieces = Callable[[Storage], Iterable[bytes | memoryview]]  # Gives a writer a storage's bytes.
