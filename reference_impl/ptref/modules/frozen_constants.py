"""A frozen module with bytecode has its weights twice, and saving must not let the two drift apart.

torch.jit.load takes the constants of the code, and the lite interpreter those of the functions.
"""

import hashlib
import operator
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from ptref.container.payload import Record
from ptref.memory import Memory
from ptref.values import walk
from ptref.values.quantized import QuantizedTensor
from ptref.values.tensor import AnyTensor, Tensor

Copies = tuple[list[Memory], list[Memory]]  # Of the same data: the code's, and the functions'.


@dataclass(frozen=True, slots=True)
class ReadConstants:
    """The constants as the file had them."""

    count: int = 0  # Of those of the code.
    tensors: tuple[Sequence[Any], Sequence[Any]] = ((), ())
    copies: list[Copies] = field(default_factory=list)

    @classmethod
    def of(cls, of_code: Sequence[Any], of_functions: Sequence[Any]) -> Self:
        tensors = (_tensors_in(of_code), _tensors_in(of_functions))
        return cls(len(of_code), tensors, _copies(*tensors))

    def have_drifted(self, of_code: Sequence[Any], of_functions: Sequence[Any]) -> bool:
        """Whether a tensor was replaced, or written into, otherwise on one side than the other."""
        if not all(self.tensors):
            return False
        now = (_tensors_in(of_code), _tensors_in(of_functions))
        kept, added = [], []
        for before, after in zip(self.tensors, now, strict=True):
            kept.append(len(before) == len(after) and all(map(operator.is_, before, after)))
            known = set(map(id, before))
            added.append({_content(each) for each in after if id(each) not in known})
        if kept[0] != kept[1] or added[0] != added[1]:
            return True
        return any(_digests(first) != _digests(second) for first, second in self.copies)


def _tensors_in(constants: Sequence[Any]) -> list[Any]:
    """Also those within containers, and in the state of a packed layer."""
    found, waiting, seen = [], list(constants), set()
    while waiting:
        if id(value := waiting.pop()) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, AnyTensor | np.ndarray):
            found.append(value)
        elif isinstance(value, walk.Holder):
            waiting += (each for _, each in value.steps())
        elif isinstance(value, dict | list | tuple):
            waiting += value.values() if isinstance(value, dict) else value
    return found


def _copies(of_code: list[Any], of_functions: list[Any]) -> list[Copies]:
    """Told without reading them: by their size, and their CRC if they have one."""
    sides = [
        {each.storage.memory for each in side if isinstance(each, Tensor | QuantizedTensor)}
        for side in (of_code, of_functions)
    ]
    groups: defaultdict[tuple[int, int], Copies] = defaultdict(lambda: ([], []))
    for side in (0, 1):
        for memory in sides[side] - sides[1 - side]:
            crc = memory.payload.entry.crc if isinstance(memory.payload, Record) else 0
            groups[memory.size, crc][side].append(memory)
    return [
        (first, second)
        for (_, crc), (first, second) in groups.items()
        if first and second and (crc or len(first) == len(second))
    ]


def _digests(memories: Iterable[Memory]) -> set[bytes]:
    return {hashlib.sha256(each.peek().data).digest() for each in memories}


def _content(value: Any) -> Hashable:
    tensor = Tensor.from_numpy(value) if isinstance(value, np.ndarray) else value
    if not isinstance(tensor, Tensor | QuantizedTensor):
        return id(tensor)
    return tensor.dtype, tuple(tensor.shape), hashlib.sha256(tensor.numpy().tobytes()).digest()
