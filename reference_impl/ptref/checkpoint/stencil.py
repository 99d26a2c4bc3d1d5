"""The pickle of a plain tensor, made once for all that differ only in their storage's key.

A model has thousands of tensors and few shapes. The bytes are those that the pickler would write
for `reduce.reduce(tensor)`, once the memo has the globals and words that every tensor names.
"""

from collections.abc import Callable
from typing import Any

from ptref.pickles import opcodes as op
from ptref.pickles.inert import Global
from ptref.pickles.writer import integer
from ptref.values.tensor import Tensor

REBUILD = Global("torch._utils", "_rebuild_tensor_v2")
HOOKS = Global("collections", "OrderedDict")
TAG, DEVICE = "storage", "cpu"
FIRST_INDEX = 256  # From here on, every place of the memo takes four bytes.

_PUT = object()  # Stands for the next place of the memo.
_KEY = object()


class Stencil:
    """`fetch` gives the opcode that takes a value from the memo."""

    def __init__(self, tensor: Tensor, cls: Global, fetch: Callable[[Any], bytes]) -> None:
        count = tensor.storage.nbytes // tensor.storage.element.size
        identifier = [fetch(TAG), fetch(cls), _KEY, _PUT, fetch(DEVICE), integer(count)]
        parts = [
            *(fetch(REBUILD), op.MARK),
            *(op.MARK, *identifier, op.TUPLE, _PUT, op.BINPERSID),
            *(integer(int(tensor.offset)), *_numbers(tensor.shape), *_numbers(tensor.stride)),
            op.NEWTRUE if tensor.requires_grad else op.NEWFALSE,
            *(fetch(HOOKS), op.EMPTY_TUPLE, op.REDUCE, _PUT),
            *(op.TUPLE, _PUT, op.REDUCE),
        ]
        self.puts = parts.count(_PUT)
        self._pattern = b"".join(map(_as_pattern, parts))

    def filled(self, key: str, first_index: int) -> bytes:
        places = map(op.U32.pack, range(first_index, first_index + self.puts))
        return self._pattern % (op.U32.pack(len(key)) + key.encode(), *places)


def _numbers(numbers: tuple[int, ...]) -> list[Any]:
    items = [integer(int(number)) for number in numbers]
    if len(items) >= len(op.SHORT_TUPLES):
        return [op.MARK, *items, op.TUPLE, _PUT]
    return [*items, op.SHORT_TUPLES[len(items)], *[_PUT] * bool(items)]


def _as_pattern(part: Any) -> bytes:
    if isinstance(part, bytes):
        return part.replace(b"%", b"%%")
    return (op.BINUNICODE if part is _KEY else op.LONG_BINPUT) + b"%b"
